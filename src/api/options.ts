/** The options of the library's functions. One that was passed over would give the answer to another question. */

import * as v from "valibot";
import { questionOptions } from "../analysis/questions/index.js";
import { GRAPH_FORMATS, PRISM_FILES } from "../formats/graph/formats.js";
import { Deadline, withDeadline } from "../markov/monitor.js";
import { METHODS } from "../markov/solve/methods.js";
import { isMapping } from "../text/document.js";
import { InputError } from "../text/errors.js";
import { quoted, shown } from "../text/safe.js";
import { suggestion } from "../text/suggest.js";

const flag = v.boolean("Give true or false.");
const number = v.number("Give a number.");
const text = v.string("Give text.");
const texts = v.union([text, v.array(text)], "Give text, or a list of texts.");
const numeral = v.union([number, text], 'Give a number, or text such as "1/3".');
const callback = v.function("Give a function.");
const oneOf = (choices: readonly string[]): v.GenericSchema =>
  v.picklist(choices, `Choose from ${choices.join(", ")}.`);
/** Data with a reader of its own, which can say more. */
const data = v.unknown();

const LIMITS = {
  maxStates: number,
  maxSeconds: number,
  maxMemory: number,
  signal: v.looseObject({ throwIfAborted: callback }, "Give an AbortSignal."),
  onProgress: callback,
};
const SOLVING = { ...LIMITS, method: oneOf(METHODS) };
const AIM = { maximize: text, minimize: text, policy: data, as: texts, seats: v.record(text, data, "Give an object.") };
const NET = { outcomes: data, target: text, ...AIM };
const PARAMETERS = v.record(text, numeral, "Give an object.");
const WORLD = { rules: data, agent: data, weights: data, pitChance: data, ...NET, parameters: PARAMETERS };
const TAKEN = {
  count: number,
  nothing: flag,
  file: flag,
  number: numeral,
  numbers: v.array(numeral, "Give a list of numbers."),
  expression: text,
  expressions: texts,
  names: texts,
};
const [QUESTIONS, SIMULATED] = [false, true].map((isSimulation) =>
  Object.fromEntries(questionOptions(isSimulation).map(([name, { takes }]) => [name, TAKEN[takes]])),
);
const SAMPLING = { runs: number, seed: number, alpha: number };
const SIMULATION = { ...SOLVING, ...SAMPLING, ...SIMULATED, maxSteps: number, trace: flag };
const VERIFICATION = { ...SOLVING, alpha: number, precision: number, maxSteps: number };
const GRAPH = { ...LIMITS, decimal: flag };
const DUMP = { ...GRAPH, format: oneOf(GRAPH_FORMATS), file: oneOf(PRISM_FILES), net: flag, bare: flag };
const LINES_GAMES = { ...LIMITS, ...SAMPLING, ...SIMULATED, board: data, maxMoves: number };

/** By function. Where it takes several kinds of game, each has its own. */
const SCHEMA = {
  "analyze()": { ...WORLD, ...SOLVING, ...QUESTIONS, policyTable: flag },
  "analyzeNet()": { ...NET, ...SOLVING, ...QUESTIONS },
  "analyzeLines()": { ...AIM, ...SOLVING, ...QUESTIONS, board: data, players: number },
  "solveChain()": { ...AIM, ...SOLVING, ...QUESTIONS, target: data, reward: data, start: data, rates: flag },
  "simulate()": { ...WORLD, ...SIMULATION, contestant: data },
  "grade()": { ...SIMULATION, agent: data, pitChance: data, contestant: data },
  "simulateNet()": { ...NET, ...SIMULATION, until: numeral, warmUp: numeral, check: flag },
  "startNet()": {
    ...NET,
    ...SOLVING,
    policy: v.never("Give a seat its policy in seats."),
    discount: numeral,
    you: text,
    seed: number,
  },
  "simulateLines()": { ...LINES_GAMES, player: data, players: data, team: flag, policy: data },
  "compareLines()": LINES_GAMES,
  "trainLines()": { ...LIMITS, board: data, seed: number, rounds: number, resume: data, net: flag, onRound: callback },
  "startLines()": { board: data, seed: number, players: data, team: flag },
  "verify() of a world": { ...WORLD, ...VERIFICATION },
  "verify() of a net": { ...NET, ...VERIFICATION },
  "stateSpace() of a world": { ...WORLD, ...SOLVING },
  "stateSpace() of a net": { ...SOLVING, outcomes: data, target: text },
  "toGraph() of a world": { ...WORLD, ...GRAPH },
  "toGraph() of a net": { ...NET, ...GRAPH },
  "dumpGraph() of a world": { ...WORLD, ...DUMP },
  "dumpGraph() of a net": { ...NET, ...DUMP },
  "reportPage() of a world": { ...WORLD, ...SOLVING, ...QUESTIONS },
  "reportPage() of a net": { ...NET, ...SOLVING, ...QUESTIONS },
  "whatIf()": { ...WORLD, ...SOLVING },
  "design()": {
    ...WORLD,
    ...SOLVING,
    ...{ size: data, from: data, pits: data, win: data, score: data, curve: data, tolerance: numeral },
    marks: v.record(text, number, "Give how many of each, as in { key: 1 }."),
    ...{ minSteps: number, count: number, effort: number, seed: number },
  },
  "ceiling()": { ...LIMITS, size: data, pitChance: data },
  "readResults() of a world": WORLD,
  "readResults() of a net": NET,
  "convert()": { format: oneOf(["yaml", "cpn", "pnml"]) },
  "load()": { source: text, format: text, start: data, world: number, parameters: data, readBeside: callback },
  "readNet()": { source: text, parameters: data, readBeside: callback },
  "readWorlds()": { source: text, format: data, start: data, readBeside: callback },
} satisfies Record<string, v.ObjectEntries>;

type Caller = keyof typeof SCHEMA;

function refuseOption(caller: Caller, key: string): never {
  const takers = Object.entries(SCHEMA).flatMap(([name, entries]) => (Object.hasOwn(entries, key) ? [name] : []));
  const elsewhere = takers.length > 0 ? ` It is for ${takers.slice(0, 3).join(", ")}.` : "";
  const fix = suggestion(key, Object.keys(SCHEMA[caller]));
  throw new InputError("bad-option", `${caller} has no option ${quoted(key)}.${elsewhere} ${fix}`);
}

/** The same options, less those that are null or undefined. The time of the job starts here. */
export function checked<Options extends object>(caller: Caller, options: Options): Options {
  if (!isMapping(options))
    throw new InputError("bad-option", `The options of ${caller} are ${shown(options)}. Give an object.`);
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value != null));
  // A job of several calls passes its deadline on.
  const own = Object.fromEntries(Object.entries(given).filter(([, value]) => !(value instanceof Deadline)));
  const [issue] = v.safeParse(v.partial(v.strictObject(SCHEMA[caller] as v.ObjectEntries)), own).issues ?? [];
  if (!issue) return withDeadline(given) as Options;
  const key = String(issue.path?.[0].key);
  if (issue.type === "strict_object") refuseOption(caller, key);
  throw new InputError("bad-option", `The option ${quoted(key)} is ${shown(given[key])}. ${issue.message}`);
}
