import { createContext, type JSX } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";

const REVOKE_MILLISECONDS = 60_000;
/** A file's name may have 255 bytes, and a character takes up to four. */
const NAME_CHARACTERS = 50;

/** The name of the world, net or game on show, with which those of its files begin. */
export const GameName = createContext("");

/** Such as "The-vault-map.svg". The words are the user's, so whatever a file system dislikes is replaced. */
export function fileName(game: string, content: string, extension: string): string {
  const words = `${[...game].slice(0, NAME_CHARACTERS).join("")} ${content}`.match(/[\p{L}\p{M}\p{N}]+/gu);
  return `${words?.join("-") ?? "Untitled"}.${extension}`;
}

export function download(name: string, parts: BlobPart[]): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_MILLISECONDS);
}

/** What the page's style sheets may set on a drawing. */
const PAINT = [
  ...[
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-opacity",
    "stroke-dasharray",
    "stroke-linecap",
    "stroke-linejoin",
  ],
  ...["color", "opacity", "visibility", "display", "stop-color", "paint-order"],
  ...["font-family", "font-size", "font-style", "font-weight", "text-anchor", "dominant-baseline"],
];
const NOT_INHERITED: Record<string, string> = { opacity: "1", display: "inline", "stop-color": "rgb(0, 0, 0)" };

function copyPaint(from: Element, to: Element, parent?: CSSStyleDeclaration): void {
  const style = getComputedStyle(from);
  for (const name of PAINT) {
    const value = style.getPropertyValue(name);
    const isNeeded =
      name === "display" ? value === "none" : value !== (NOT_INHERITED[name] ?? parent?.getPropertyValue(name));
    if (isNeeded) to.setAttribute(name, value);
    else to.removeAttribute(name);
  }
  // Only what a style sheet has moved: an attribute is already in the copy.
  if (parent && style.transform !== "none" && !from.hasAttribute("transform"))
    to.setAttribute("transform", style.transform);
  for (const name of ["class", "style", "tabindex"]) to.removeAttribute(name);
  for (const [index, child] of [...from.children].entries()) copyPaint(child, to.children[index], style);
}

/** A drawing on the page as a file of its own, in the light theme whatever the page's is, since it is for paper. */
function standaloneSvg(drawing: SVGSVGElement): string {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const { width, height } = drawing.viewBox.baseVal?.width ? drawing.viewBox.baseVal : drawing.getBoundingClientRect();
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  document.documentElement.classList.add("on-paper");
  copyPaint(drawing, copy);
  document.documentElement.classList.remove("on-paper");
  return `${new XMLSerializer().serializeToString(copy)}\n`;
}

interface SaveSvgProps {
  /** Of what is saved, such as "game length". */
  name: string;
  /** Further words for the file's name. */
  detail?: string;
  /** The drawing is still being worked out, so a click saves it once it is whole. */
  isComing?: boolean;
  /** The drawing on the page, or the text of a file. */
  drawing(): SVGSVGElement | string | null | undefined;
  disabled?: boolean;
}

export function SaveSvg({ name, detail = "", isComing, drawing, disabled }: SaveSvgProps): JSX.Element {
  const game = useContext(GameName);
  const [isAsked, setAsked] = useState(false);
  useLayoutEffect(() => {
    if (!isAsked || isComing) return;
    setAsked(false);
    const found = drawing();
    if (found)
      download(fileName(game, `${name} ${detail}`, "svg"), [typeof found === "string" ? found : standaloneSvg(found)]);
  }, [isAsked, isComing]);
  return (
    <button
      type="button"
      class="save-svg"
      aria-label={`Save SVG: ${name}`}
      aria-busy={isAsked}
      disabled={disabled}
      onClick={() => setAsked(true)}
    >
      {isAsked && isComing ? "Saving…" : "Save SVG"}
    </button>
  );
}
