import {
  dumpGraph as uncheckedDumpGraph,
  stateSpace as uncheckedStateSpace,
  toGraph as uncheckedToGraph,
  verify as uncheckedVerify,
} from "./any-game.js";
import { solveChain as uncheckedSolveChain } from "./exchange/chains/solve-chain.js";
import { readNet as uncheckedReadNet } from "./exchange/read-net.js";
import { startLines as uncheckedStartLines } from "./lines/game.js";
import { trainLines as uncheckedTrainLines } from "./lines/learning/train.js";
import {
  analyzeLines as uncheckedAnalyzeLines,
  compareLines as uncheckedCompareLines,
  simulateLines as uncheckedSimulateLines,
} from "./lines/odds/api.js";
import { checking, checkingAsync } from "./options.js";
import { analyzeNet as uncheckedAnalyzeNet, simulateNet as uncheckedSimulateNet } from "./own-nets.js";
import { analyze as uncheckedAnalyze } from "./wumpus/analyze.js";
import { design as uncheckedDesign } from "./wumpus/design/design.js";
import { readWorlds as uncheckedReadWorlds } from "./wumpus/formats/index.js";
import { simulate as uncheckedSimulate } from "./wumpus/simulate.js";
import { ceiling as uncheckedCeiling } from "./wumpus/textbook/ceiling/ceiling.js";
import { whatIf as uncheckedWhatIf } from "./wumpus/what-if/what-if.js";

export type { BestPlay } from "./analysis/best-play.js";
export type { Policy, PolicyRow } from "./analysis/policy.js";
export type { DumpOptions, GraphOptions, Verification, VerifyOptions } from "./any-game.js";
export type { ChainOdds, SolveChainOptions } from "./exchange/chains/solve-chain.js";
export type { ImportedNet, NetFormat, ReadNetOptions } from "./exchange/read-net.js";
export {
  type BoardInput,
  checkMove,
  detectLine,
  findPath,
  hasValidMoves,
  validMoves,
} from "./lines/api.js";
export type { Cell, Move } from "./lines/board.js";
export type { MoveVerdict } from "./lines/check.js";
export type { LinesComparison } from "./lines/compare.js";
export type { LinesGame, LinesTurn } from "./lines/game.js";
export type { TrainedLinesPlayer } from "./lines/learning/trained.js";
export type { Refusal } from "./lines/moves.js";
export type { LinesOdds } from "./lines/odds/analyze.js";
export type { LinesRules, LinesSettings } from "./lines/rules.js";
export type { LinesSimulation } from "./lines/simulate.js";
export type { LinesPlayer } from "./lines/user-player.js";
export type { StepStatistics } from "./markov/absorption.js";
export type { Check, ObservedLengths, PrintedNumber } from "./markov/estimates/observations.js";
export type { Progress } from "./markov/monitor.js";
export type { Quantity } from "./math/quantity.js";
export { defineNet, type PetriNet } from "./nets/compile.js";
export type { NetDefinition, TransitionDefinition } from "./nets/definition.js";
export type { Colour } from "./nets/multisets.js";
export type { SpaceReport } from "./nets/space-report.js";
export type { AnalyzeNetOptions, NetOdds, NetSimulation, SimulateNetOptions } from "./own-nets.js";
export { InputError, LimitError, NetoddsError, type Notice } from "./text/errors.js";
export type { AgainstBest } from "./wumpus/against-best.js";
export type { Agent, Percept } from "./wumpus/agents/custom.js";
export type { AgentName, Direction } from "./wumpus/agents/names.js";
export type { AnalyzeOptions, Difficulty, LengthDistribution } from "./wumpus/analyze.js";
export { worldNet } from "./wumpus/definition.js";
export type { Design, DesignOptions } from "./wumpus/design/design.js";
export type { ReadOptions, WorldFile } from "./wumpus/formats/index.js";
export type { MovePanel } from "./wumpus/moves.js";
export type { WorldObservations as Observations } from "./wumpus/results.js";
export type { RuleSettings, WorldRules } from "./wumpus/rules.js";
export type { Layout, Room, Scenario, ScenarioInput } from "./wumpus/scenario.js";
export type { SimulateOptions, Simulation } from "./wumpus/simulate.js";
export type { RoomLoss, TableLosses } from "./wumpus/table-losses.js";
export type { Ceiling, CeilingOptions } from "./wumpus/textbook/ceiling/ceiling.js";
export type { TextbookAgent } from "./wumpus/textbook/players.js";
export type { Action, Senses } from "./wumpus/textbook/senses.js";
export type { WhatIf, WhatIfOptions } from "./wumpus/what-if/what-if.js";

export const analyze: typeof uncheckedAnalyze = checkingAsync("analyze", 1, uncheckedAnalyze);
export const analyzeNet: typeof uncheckedAnalyzeNet = checkingAsync("analyzeNet", 1, uncheckedAnalyzeNet);
export const analyzeLines: typeof uncheckedAnalyzeLines = checkingAsync("analyzeLines", 1, uncheckedAnalyzeLines);
export const simulate: typeof uncheckedSimulate = checkingAsync("simulate", 1, uncheckedSimulate);
export const simulateNet: typeof uncheckedSimulateNet = checkingAsync("simulateNet", 1, uncheckedSimulateNet);
export const simulateLines: typeof uncheckedSimulateLines = checkingAsync("simulateLines", 1, uncheckedSimulateLines);
export const compareLines: typeof uncheckedCompareLines = checkingAsync("compareLines", 2, uncheckedCompareLines);
export const trainLines: typeof uncheckedTrainLines = checkingAsync("trainLines", 1, uncheckedTrainLines);
export const startLines: typeof uncheckedStartLines = checking("startLines", 1, uncheckedStartLines);
export const verify: typeof uncheckedVerify = checkingAsync("verify", 2, uncheckedVerify);
export const stateSpace: typeof uncheckedStateSpace = checkingAsync("stateSpace", 1, uncheckedStateSpace);
export const toGraph: typeof uncheckedToGraph = checkingAsync("toGraph", 1, uncheckedToGraph);
export const dumpGraph: typeof uncheckedDumpGraph = checking("dumpGraph", 1, uncheckedDumpGraph);
export const solveChain: typeof uncheckedSolveChain = checkingAsync("solveChain", 1, uncheckedSolveChain);
export const readNet: typeof uncheckedReadNet = checkingAsync("readNet", 1, uncheckedReadNet);
export const whatIf: typeof uncheckedWhatIf = checkingAsync("whatIf", 1, uncheckedWhatIf);
export const design: typeof uncheckedDesign = checkingAsync("design", 0, uncheckedDesign);
export const ceiling: typeof uncheckedCeiling = checkingAsync("ceiling", 0, uncheckedCeiling);
export const readWorlds: typeof uncheckedReadWorlds = checking("readWorlds", 1, uncheckedReadWorlds);
