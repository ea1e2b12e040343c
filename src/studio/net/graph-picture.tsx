import type { JSX } from "preact";
import { box } from "../../exchange/drawing/svg.js";
import type { Firing } from "../../nets/ways.js";
import { counted } from "../../text/numbers.js";
import type { GraphPicture as Picture } from "./jobs/graph.js";
import { Viewport } from "./viewport.js";

const RING = 6;
const RING_PAINT = { fill: "none", stroke: "#d9660b", "stroke-width": 5, rx: 14 };

interface Props {
  name: string;
  picture: Picture;
  /** Of the present marking. */
  identity?: string;
  onRoute(firings: readonly Firing[]): void;
}

export function GraphPicture({ name, picture, identity = "", onRoute }: Props): JSX.Element {
  const { boxes, notes, markup, width, height } = picture;
  const node = picture.identities.indexOf(identity);
  const present = boxes[node];
  const ring = present
    ? box(present, { width: present.width + 2 * RING, height: present.height + 2 * RING }, RING_PAINT)
    : "";
  const pick = (picked: Element): void => {
    const state = picked.closest("g[data-state]")?.getAttribute("data-state");
    const route = state ? picture.routes[Number(state)] : undefined;
    if (route) onRoute(route);
  };
  return (
    <Viewport
      title={`${name}, reachability graph`}
      label={`The reachability graph: ${counted(boxes.length, "node")}${present ? `. The net is at node ${node}` : ""}`}
      legend={[...notes, "Orange ring: the present marking."]}
      area={{ x: -2 * RING, y: -2 * RING, width: width + 4 * RING, height: height + 4 * RING }}
      layers={[markup, ring]}
      focus={present}
      onPick={pick}
    />
  );
}
