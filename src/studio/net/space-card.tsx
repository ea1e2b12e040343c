import type { ComponentChildren, JSX } from "preact";
import type { SpaceReport } from "../../nets/space-report.js";
import {
  boundsSection,
  deadSections,
  livenessSection,
  shortestSection,
  statisticsSection,
} from "../../report/space.js";
import { shortened } from "../../text/safe.js";
import { Folded } from "../shell/parts.js";
import { Sections } from "../shell/sections.js";

const MULTISET_CHARACTERS = 200;

const multiset = (tokens: string): string => shortened(tokens, MULTISET_CHARACTERS);

/** What `netodds space` reports. `children` are the controls for the graph's file. */
export function SpaceCard({ space, children }: { space: SpaceReport; children: ComponentChildren }): JSX.Element {
  return (
    <section class="card" aria-label="State space">
      <h2>State space</h2>
      <Sections of={[statisticsSection(space), livenessSection(space, "marking")]} />
      <Folded title="Bounds">
        {() => <Sections of={[{ ...boundsSection(space, Infinity, multiset), title: "Place" }]} />}
      </Folded>
      <Folded title="Shortest firing sequences">
        {() => <Sections of={[{ ...shortestSection(space, "marking", " → "), title: undefined }]} />}
      </Folded>
      {space.deadMarkings.length > 0 && (
        <Folded title="Chances of the dead markings">{() => <Sections of={deadSections(space, "marking")} />}</Folded>
      )}
      {children}
    </section>
  );
}
