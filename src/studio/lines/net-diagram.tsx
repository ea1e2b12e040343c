import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import {
  linesNetPage,
  type NetToken,
  PLACE_RADIUS,
  type PlaceLayout,
  placeLayouts,
  routeOf,
  TOKENS,
} from "../../api/lines-parts.js";
import { pageMarkup } from "../../draw/net-painter.js";
import { placePage } from "../../draw/page-layout.js";
import type { Point } from "../../draw/svg.js";
import type { TokenMove } from "../../nets/generalized-net.js";
import { prefersStillness } from "../shell/browser.js";

export const roleOf = (token: string): string => TOKENS[token[0] as NetToken].role;

export const TRAVEL_MILLISECONDS = 520;

const MARGIN = 6;

const translation = ({ x, y }: Point): string => `translate(${x}px, ${y}px)`;

/** Spaced by distance, for an even speed round the corners. */
function keyframesOf(way: readonly Point[]): Keyframe[] {
  let length = 0;
  const distances = way.map(({ x, y }, at) => {
    if (at > 0) length += Math.hypot(x - way[at - 1].x, y - way[at - 1].y);
    return length;
  });
  return way.map((point, at) => ({ transform: translation(point), offset: distances[at] / length }));
}

interface TokenProps {
  places: Record<string, PlaceLayout>;
  token: string;
  place: string;
  move?: TokenMove;
}

function Token({ places, token, place, move }: TokenProps): JSX.Element {
  const element = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    if (!move || prefersStillness()) return;
    const timing = { duration: TRAVEL_MILLISECONDS, easing: "ease-in-out" };
    const animation = element.current?.animate(keyframesOf(routeOf(move, places)), timing);
    return () => animation?.cancel();
  }, [places, move]);
  return (
    <g
      ref={element}
      class="net-token"
      data-role={roleOf(token)}
      data-token={token}
      data-place={place}
      style={{ transform: translation(places[place]) }}
    >
      <circle r={PLACE_RADIUS} />
      <text y={5}>
        {token[0]}
        <tspan dy={3}>{token.slice(1)}</tspan>
      </text>
    </g>
  );
}

interface Props {
  players: number;
  at: Record<string, string | undefined>;
  /** Every move since the player's, whose ways are drawn bold, and those of the present step. */
  taken: readonly TokenMove[];
  moving: readonly TokenMove[];
}

export function NetDiagram({ players, at, taken, moving }: Props): JSX.Element {
  const places = useMemo(() => placeLayouts({ players }), [players]);
  const page = placePage(linesNetPage({ players }, taken));
  const { x, y, width, height } = page.area;
  const viewBox = [x - MARGIN, y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN].join(" ");
  // On a phone the net is larger than its frame, which follows the tokens.
  const frame = useRef<HTMLDivElement>(null);
  const lead = places[moving.find(({ from, to }) => from !== to)?.to ?? ""];
  useLayoutEffect(() => {
    if (!lead || !frame.current) return;
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = frame.current;
    frame.current.scrollTo(
      ((lead.x - x) / width) * scrollWidth - clientWidth / 2,
      ((lead.y - y) / height) * scrollHeight - clientHeight / 2,
    );
  }, [lead]);
  return (
    <div ref={frame} class="net-frame">
      <svg class="net-diagram" viewBox={viewBox} role="img" aria-label="The generalized net of Lines">
        <g dangerouslySetInnerHTML={{ __html: pageMarkup(page) }} />
        {Object.entries(at).map(([token, place]) => {
          const move = moving.find((other) => other.token === token);
          return place && <Token key={token} places={places} token={token} place={place} move={move} />;
        })}
      </svg>
    </div>
  );
}
