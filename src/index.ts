export type { BestPlay } from "./analysis/best-play.js";
export type { ChoiceWorth, Match, MatchMove } from "./analysis/match.js";
export type { Policy, PolicyRow } from "./analysis/policy.js";
export type { Distribution } from "./analysis/questions/distributions.js";
export type { StateOdds, StateTable } from "./analysis/questions/each-state.js";
export type { LongRun } from "./analysis/questions/long-run.js";
export type { Estimate } from "./analysis/sampler.js";
export type { Verification } from "./analysis/verify.js";
export { plot } from "./api/analysis.js";
export type { DumpOptions, GraphOptions, LoadedFile, VerifyOptions } from "./api/any-game.js";
export { dumpGraph, load, readResults, stateSpace, toGraph, verify } from "./api/any-game.js";
export { analyzeLines, compareLines, replayLines, simulateLines, startLines, trainLines } from "./api/lines.js";
export type { AnalyzeNetOptions, SimulateNetOptions, StartNetOptions } from "./api/nets.js";
export { analyzeNet, find, readNet, simulateNet, solveChain, startNet, sweep } from "./api/nets.js";
export { type ReportPageOptions, reportPage } from "./api/report-page.js";
export type { Grade } from "./api/worlds.js";
export { analyze, ceiling, convert, curve, design, grade, readWorlds, simulate, whatIf } from "./api/worlds.js";
export type { ImportedNet, NetFormat, ReadNetOptions } from "./formats/read-net.js";
export type { ChainOdds, SolveChainOptions } from "./games/chains/subject.js";
export type { Cell, Move } from "./games/lines/board.js";
export type { LinesComparison } from "./games/lines/compare.js";
export type { LinesSimulation } from "./games/lines/estimates.js";
export type { LinesGame, LinesTurn } from "./games/lines/game.js";
export {
  type BoardInput,
  checkMove,
  detectLine,
  findPath,
  hasValidMoves,
  validMoves,
} from "./games/lines/game.js";
export type { TrainedLinesPlayer } from "./games/lines/learning/trained.js";
export type { MoveVerdict, Refusal } from "./games/lines/moves.js";
export type { LinesOdds, LinesRaceOdds } from "./games/lines/odds/subject.js";
export type { LinesRules, LinesSettings } from "./games/lines/rules.js";
export type { LinesPlayer } from "./games/lines/user-player.js";
export type { NetOdds, NetSimulation } from "./games/nets/subject.js";
export type { AgainstBest } from "./games/wumpus/against-best.js";
export type { AgentName, Direction } from "./games/wumpus/agents/names.js";
export type { Agent, Percept } from "./games/wumpus/agents/user-agent.js";
export type { Contestant } from "./games/wumpus/contestant.js";
export { placeOf, worldNet } from "./games/wumpus/definition.js";
export type { Design, DesignOptions } from "./games/wumpus/design/design.js";
export type { ReadOptions, WorldFile } from "./games/wumpus/formats/index.js";
export type { ModuleOdds, ModuleSimulation } from "./games/wumpus/module-rules.js";
export type { MovePanel } from "./games/wumpus/moves.js";
export type { WorldObservations as Observations } from "./games/wumpus/results.js";
export type { RoomOdds, RoomPanel } from "./games/wumpus/room-odds.js";
export type { RuleSettings, RulesFunction, WorldRules } from "./games/wumpus/rules.js";
export type { Layout, Room, Scenario, ScenarioInput } from "./games/wumpus/scenario.js";
export type { AnalyzeOptions, SimulateOptions } from "./games/wumpus/subject.js";
export type { RoomLoss, TableLosses } from "./games/wumpus/table-losses.js";
export type { Ceiling, CeilingOptions } from "./games/wumpus/textbook/ceiling/ceiling.js";
export type { TextbookAgent } from "./games/wumpus/textbook/players.js";
export type { Action, Senses } from "./games/wumpus/textbook/senses.js";
export type { Difficulty, LengthDistribution, Simulation } from "./games/wumpus/views.js";
export type { WhatIf, WhatIfOptions } from "./games/wumpus/what-if.js";
export type { StepStatistics } from "./markov/absorption.js";
export type { Check, ObservedLengths, PrintedNumber } from "./markov/estimates/observations.js";
export type { Progress } from "./markov/monitor.js";
export type { Quantity } from "./math/quantity.js";
export type { Colour } from "./nets/colour.js";
export { defineNet, type PetriNet } from "./nets/compile.js";
export type { NetDefinition, TransitionDefinition } from "./nets/definition.js";
export type { SpaceReport } from "./nets/space-report.js";
export type { Curve } from "./report/curve.js";
export { InputError, LimitError, NetoddsError, type Notice } from "./text/errors.js";
