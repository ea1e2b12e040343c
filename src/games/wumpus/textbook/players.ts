/** The agents of the textbook's game. */

import { GOES_ON } from "../../../markov/model.js";
import type { Colour } from "../../../nets/colour.js";
import { type AgentFunctions, UserAgent } from "../agents/user-agent.js";
import { Expert } from "./expert/expert.js";
import { Seat, type TextbookNet } from "./net.js";
import { ACTIONS, type Action, type Senses } from "./senses.js";

/** An agent of your own, whose candidates are picked among evenly. */
export type TextbookAgent<Memory extends Colour = Colour> = AgentFunctions<Senses, Action, Memory>;

/** An agent with its memory, which changes in place and fits in a word. */
export interface TextbookPlayer {
  begin(): void;
  /** As a mask over ACTIONS, never empty. */
  candidates(): number;
  /** After an action that did not end the game. */
  after(action: number): void;
  save(): number;
  load(word: number): void;
}

export function forgetful(candidates: () => number): TextbookPlayer {
  return { begin() {}, candidates, after() {}, save: () => 0, load() {} };
}

export const ANY_ACTION: number = 2 ** ACTIONS.length - 1;

/** The net has no chance in it, so an agent that has none either is known by the one game that it plays. */
export function scripted(actions: readonly number[]): TextbookPlayer {
  let taken = 0;
  const load = (word: number): void => {
    taken = word;
  };
  return {
    begin: () => load(0),
    candidates: () => 1 << actions[taken],
    after: () => load(taken + 1),
    save: () => taken,
    load,
  };
}

/** The expert is handed its percepts, and nothing else. */
export function expertsGame(world: TextbookNet, pitChance: number): number[] {
  const [seat, expert] = [new Seat(world), new Expert(pitChance)];
  const actions: number[] = [];
  while (seat.outcome === GOES_ON) {
    actions.push(ACTIONS.indexOf(expert.act(seat.senses())));
    seat.act(actions[actions.length - 1]);
  }
  return actions;
}

/** What it has just heard is part of its state, since its next action may depend on that. */
export function usersPlayer(functions: TextbookAgent, seat: Seat): TextbookPlayer {
  const agent = new UserAgent(
    functions,
    ACTIONS,
    () => seat.senses(),
    () => seat.world.agentRoom(seat.game),
  );
  return {
    begin: () => agent.begin(),
    candidates: () => agent.candidates(),
    after: (action) => agent.remember(action),
    save: () => 4 * agent.save() + 2 * Number(seat.heard.bump) + Number(seat.heard.scream),
    load(word) {
      agent.load(word >> 2);
      seat.heard = { bump: (word & 2) !== 0, scream: (word & 1) !== 0 };
    },
  };
}
