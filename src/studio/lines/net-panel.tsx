import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { PREDICATE_MEANINGS } from "../../lines/net-drawing.js";
import type { NetStep } from "../../lines/net-game.js";
import type { NetToken } from "../../lines/net-layout.js";
import type { Position } from "./jobs.js";
import { NetDiagram, prefersStillness, TOKEN_ROLES, TRAVEL_MILLISECONDS } from "./net-diagram.js";

const STEP_MILLISECONDS = TRAVEL_MILLISECONDS + 120;
const TOKENS = Object.keys(TOKEN_ROLES) as NetToken[];

/** The legend's words for a negation lean on the line before them. Here each must stand alone. */
const MEANINGS: Record<string, string> = {
  ...PREDICATE_MEANINGS,
  "W6,8": "the move is invalid: the player chooses again",
  "W7,11": "the move is invalid: the field stays as it was",
  "W9,14": "the moved ball completes no line",
  "W10,15": "there is no line, and new balls land",
  "W15,21": "the field allows no move, and is final",
};

/** How many of the steps have been shown. New steps cut the old ones short, so the game never waits for the net. */
function useShownCount(steps: readonly NetStep[]): number {
  const [shown, setShown] = useState({ steps, count: 1 });
  const count = prefersStillness() ? steps.length : shown.steps === steps ? shown.count : 1;
  useEffect(() => {
    if (count >= steps.length) return;
    const timer = setTimeout(() => setShown({ steps, count: count + 1 }), STEP_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [steps, count]);
  return count;
}

function placesAfter({ steps, places }: Position, count: number): Position["places"] {
  const earlier = { ...places };
  for (const { moves } of steps.slice(count).reverse()) for (const { token, from } of moves) earlier[token] = from;
  return earlier;
}

export function NetPanel({ position }: { position: Position }): JSX.Element {
  const count = useShownCount(position.steps);
  const shown = position.steps.slice(0, count);
  const taken = shown.flatMap(({ moves }) => moves);
  const at = placesAfter(position, count);
  // κ goes round l18 at every step, which is worth saying once.
  const held = new Map(
    taken.flatMap((move) => (move.predicate && move.predicate in MEANINGS ? [[move.predicate, move] as const] : [])),
  );
  return (
    <section class="card" aria-label="The generalized net">
      <div class="net-heading">
        <h2>The generalized net</h2>
        <span class="muted">Step {shown.at(-1)?.time}</span>
      </div>
      <ul class="net-places" aria-label="Tokens">
        {TOKENS.map((token) => (
          <li key={token} data-role={TOKEN_ROLES[token[0] as NetToken]}>
            <b>{token}</b> {TOKEN_ROLES[token]} <span class="muted">{at[token] ? `in ${at[token]}` : "outside"}</span>
          </li>
        ))}
      </ul>
      <NetDiagram at={at} taken={taken} moving={shown.at(-1)?.moves ?? []} />
      <h3 class="net-subheading">Predicates that just held</h3>
      <ul class="net-predicates" aria-label="Predicates that just held">
        {[...held].map(([name, { token, from, to }]) => (
          <li key={name} data-role={TOKEN_ROLES[token[0] as NetToken]}>
            <b>
              {name[0]}
              <sub>{name.slice(1)}</sub>
            </b>
            <span>{MEANINGS[name]}</span>
            <span class="muted">
              {token} {from} → {to}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
