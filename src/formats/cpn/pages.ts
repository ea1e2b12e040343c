/** A net's pages as its file draws them. */

import type { DrawnArc, NetPage } from "../../draw/diagram.js";
import type { Point } from "../../draw/svg.js";
import { quoted } from "../../text/safe.js";
import { childNamed, childrenNamed, type XmlElement } from "../../text/xml.js";
import { type ArcByIds, type NodeWithId, pageOf } from "../pages.js";
import { type CpnFile, labelOf, netFault } from "./file.js";
import { endOf, pageName } from "./hierarchy.js";

const ARC_KINDS: Record<string, DrawnArc["kind"]> = {
  ptot: "input",
  ttop: "output",
  bothdir: "double",
  inhibitor: "inhibitor",
  reset: "reset",
};

/** Our labels take more room than those of CPN Tools. */
const SPREAD = 1.6;

export function kindOf(arc: XmlElement): DrawnArc["kind"] {
  const { orientation = "" } = arc.attributes;
  if (Object.hasOwn(ARC_KINDS, orientation.toLowerCase())) return ARC_KINDS[orientation.toLowerCase()];
  throw netFault(
    `This arc has the orientation ${quoted(orientation)}, which netodds can't run. Use an ordinary, inhibitor or reset arc.`,
    arc,
  );
}

/** In the file, y grows upward. */
export function positionOf(element: XmlElement): Point {
  const { x = "", y = "" } = childNamed(element, "posattr")?.attributes ?? {};
  return { x: SPREAD * (Number.parseFloat(x) || 0), y: -SPREAD * (Number.parseFloat(y) || 0) };
}

function drawnNode(element: XmlElement, notes: readonly string[]): NodeWithId {
  const [name, ...lines] = [element, ...notes.map((note) => childNamed(element, note))].map((part) =>
    labelOf(part).replace(/\s+/g, " "),
  );
  const isMarked = labelOf(childNamed(element, "initmark")) !== "";
  return [element.attributes.id, { ...positionOf(element), name, notes: lines, isMarked }];
}

function drawnArc(arc: XmlElement, places: ReadonlyMap<string, Point>): ArcByIds {
  const [source, target] = [endOf(arc, "placeend"), endOf(arc, "transend")];
  const [place, bends] = [places.get(source) as Point, childrenNamed(arc, "bendpoint").map(positionOf)];
  const distance = ({ x, y } = place): number => Math.hypot(x - place.x, y - place.y);
  if (distance(bends[0]) > distance(bends.at(-1))) bends.reverse();
  const annot = childNamed(arc, "annot");
  const labelAt = annot && positionOf(annot);
  // Programs that write such files leave a label that they don't place at the origin.
  const isPlaced = labelAt && (labelAt.x !== 0 || labelAt.y !== 0);
  return { source, target, kind: kindOf(arc), inscription: labelOf(annot), bends, ...(isPlaced && { labelAt }) };
}

/** For a net that has been flattened, which checks the ends of its arcs. */
export function pagesOf(file: CpnFile): NetPage[] {
  return childrenNamed(file.net, "page").map((page) => {
    const places = childrenNamed(page, "place").map((place) => drawnNode(place, ["type", "initmark"]));
    const transitions = childrenNamed(page, "trans").map((node) => drawnNode(node, ["cond", "priority", "code"]));
    const positions = new Map(places);
    const arcs = childrenNamed(page, "arc").map((arc) => drawnArc(arc, positions));
    return pageOf(pageName(page), places, transitions, arcs);
  });
}
