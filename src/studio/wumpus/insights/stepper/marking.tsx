import type { JSX } from "preact";
import type { BuiltInAgent } from "../../../../api/names.js";
import type { Position } from "../../../../api/world-parts.js";
import { Sections } from "../../../shell/sections.js";
import { isTextbook, type Subject } from "../../player.js";

const MEMORIES: Partial<Record<BuiltInAgent, string>> = {
  "no-backtrack": "its last move",
  explorer: "the rooms that it has visited",
  reasoner: "the rooms that it has visited, and what it sensed there",
  expert: "all that it has sensed",
};

const TEXTBOOK_KEY = {
  arrow: "held, lost, or the room of the Wumpus that it killed",
  bag: "the rooms whose treasure it has taken",
  ending: "empty while the game goes on",
};

function tokenKey({ rules = {} }: Subject): Record<string, string> {
  const isLonger = rules.return || (rules.arrows ?? 1) > 1;
  return {
    agent: "0 elsewhere, 1 here with no arrow, 2 here and armed, 3 here and the game is over",
    wumpus: "0 nothing, 1 stench, 2 Wumpus",
    pit: "0 nothing, 1 breeze, 2 pit",
    treasure: `0 nothing, 2 treasure${rules.return ? "; 1 more at the start, where it must be brought" : ""}`,
    ...(isLonger && { "5th, 6th": "the agent's spare arrows, and 1 if it carries treasure" }),
  };
}

export function Marking({ position, subject }: { position: Position; subject: Subject }): JSX.Element {
  const textbook = isTextbook(subject);
  const memory = MEMORIES[subject.agent];
  return (
    <>
      <h3>Marking {!textbook && <span>(agent, wumpus, pit, treasure)</span>}</h3>
      <ul class="marking" aria-label="Marking">
        {position.places.map(({ name, token, holdsAgent, changed }) => (
          <li key={name} aria-current={holdsAgent ? "location" : undefined} class={changed ? "changed" : undefined}>
            <span>{name}</span> {token}
          </li>
        ))}
      </ul>
      <p class="muted">
        {!textbook && "The agent's place is framed. "}
        {position.wholeMarking
          ? "Tokens that differ from the initial marking are bold."
          : "Places that aren't listed have their initial tokens."}
        {memory && ` A state is this marking and the agent's memory: ${memory}.`}
      </p>
      <Sections of={[{ facts: Object.entries(textbook ? TEXTBOOK_KEY : tokenKey(subject)) }]} />
    </>
  );
}
