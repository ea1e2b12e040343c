import type { JSX } from "preact";
import type { BuiltInAgent } from "../../../../api/names.js";
import type { Position } from "../../../../api/world-parts.js";
import { Sections } from "../../../shell/sections.js";
import type { Subject } from "../../player.js";

const MEMORIES: Partial<Record<BuiltInAgent, string>> = {
  "no-backtrack": "its last move",
  explorer: "the rooms that it has visited",
  reasoner: "the rooms that it has visited, and what it sensed there",
  expert: "all that it has sensed",
};

export function Marking({ position, subject }: { position: Position; subject: Subject }): JSX.Element {
  const memory = MEMORIES[subject.agent];
  return (
    <>
      <h3>Marking {position.tokenShape && <span>{position.tokenShape}</span>}</h3>
      <ul class="marking" aria-label="Marking">
        {position.places.map(({ name, token, holdsAgent, changed }) => (
          <li key={name} aria-current={holdsAgent ? "location" : undefined} class={changed ? "changed" : undefined}>
            <span>{name}</span> {token}
          </li>
        ))}
      </ul>
      <p class="muted">
        {position.places.some(({ holdsAgent }) => holdsAgent) && "The agent's place is framed. "}
        {position.wholeMarking
          ? "Tokens that differ from the initial marking are bold."
          : "Places that aren't listed have their initial tokens."}
        {memory && ` A state is this marking and the agent's memory: ${memory}.`}
      </p>
      <Sections of={[{ facts: Object.entries(position.legend) }]} />
    </>
  );
}
