import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { sectionsHtml, withoutFlags } from "../../report/html.js";
import type { Report } from "../../report/sections.js";
import { useWidth } from "./browser.js";

/** Sections of the command's reports. */
export function Sections({ of }: { of: Report["sections"] }): JSX.Element {
  const [frame, width] = useWidth();
  const html = useMemo(() => (width > 0 ? sectionsHtml(of.map(withoutFlags), width) : ""), [of, width]);
  return <div class="report" ref={frame} dangerouslySetInnerHTML={{ __html: html }} />;
}
