/** The paper's game and its variants. */

import type { Monitor } from "../../markov/monitor.js";
import { NOTHING, type Section } from "../../report/sections.js";
import { fix, option } from "../../text/advice.js";
import { InputError } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { printable } from "../../text/safe.js";
import type { PlayableWorld } from "./agents/agent-model.js";
import { DIRECTIONS } from "./agents/names.js";
import { perceptAt } from "./agents/user-agent.js";
import { type Firing, worldGame } from "./game.js";
import { optimalPanels, optimalTable, tablePanels } from "./moves.js";
import { WumpusNet } from "./net.js";
import { readResults } from "./results.js";
import type { MoveOptions, Moves, Rulebook } from "./rulebook.js";
import type { Variant } from "./rules.js";
import { formatRoom } from "./scenario.js";
import type { PlayedWorld, Setup } from "./setup.js";
import { arrowsOf, isCarrying, STOPPED, type Status, withAgent } from "./status.js";

function traceTable(firings: readonly Firing[], arrows: number): Section {
  const tokens = [withAgent([0, 0, 0, 0], arrows, false), ...firings.map(({ token }) => token as unknown as Status)];
  const eventsOf = (before: Status, now: Status): (string | false)[] => [
    arrowsOf(now) < arrowsOf(before) && `spends ${arrows > 1 ? "an" : "the"} arrow`,
    isCarrying(now) && !isCarrying(before) && "picks up treasure",
  ];
  const rows = firings.map(({ transition, from, to, place, token }, index) => {
    if (transition === "bump") return [grouped(index + 1), NOTHING, `stays at ${formatRoom(from)}`, "", "bumps"];
    const events = token[0] === STOPPED ? ["stops"] : eventsOf(tokens[index], tokens[index + 1]).filter(Boolean);
    return [
      grouped(index + 1),
      transition,
      `${formatRoom(from)} → ${formatRoom(to)}`,
      `${place}: 1\`(${token})`,
      events.join(", "),
    ];
  });
  return { header: ["step", "fires", "move", "new token"], rows, align: ["right"] };
}

export async function paperRules(
  world: PlayedWorld,
  setup: Setup & { rules: Variant },
  options: MoveOptions,
  monitor: Monitor,
): Promise<Rulebook> {
  const { rules, agent, policy } = setup;
  if (options.policyTable && agent !== "optimal") {
    const fixes = [fix`play with ${option("agent", "optimal")}`];
    throw new InputError("no-table", {
      reason: "In a world, only the optimal agent's moves are saved as a table.",
      fixes,
    });
  }
  const solved =
    agent === "optimal"
      ? await (await import("./agents/optimal.js")).optimalGame(world, setup, options, monitor)
      : undefined;
  const game = solved ?? worldGame(world, setup);
  const { layout } = game;
  return {
    game,
    interview: {
      answers: DIRECTIONS,
      maxSteps: game.maxSteps,
      perceptIn: (playable) =>
        perceptAt((playable as PlayableWorld).walker.surroundings, (playable as PlayableWorld).walker.place),
    },
    async movesIn({ probability, warnings }, asked) {
      const { policyTable, omit = [] } = asked;
      const moves: Moves = {};
      if (solved && policyTable) moves.policyTable = optimalTable(solved.best, layout);
      if (solved && !omit.includes("moves")) moves.moves = optimalPanels(solved.best, layout);
      if (policy && !omit.includes("moves")) moves.moves = tablePanels(policy, layout, rules);
      // Best play is compared with all the games.
      if (policy && !omit.includes("best") && asked.given === undefined)
        moves.best = await (await import("./against-best.js")).againstBest(
          layout,
          setup,
          policy,
          probability.win,
          asked,
          warnings,
        );
      return moves;
    },
    readResults: (files) => readResults(files, layout, rules),
    async drawNet(format, isBare) {
      const { drawWumpusNet } = await import("./net-drawing.js");
      return drawWumpusNet(new WumpusNet(layout, rules), printable(game.name), format, isBare);
    },
    stepper: async () =>
      new (await import("./stepping/paper-steps.js")).PaperSteps(game.createPlayable() as PlayableWorld),
    traceTable: (firings) => traceTable(firings, rules.arrows),
  };
}
