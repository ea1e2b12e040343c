/** A level's `require`. */

import type { Result } from "../../analysis/analyze.js";
import { verdictOn } from "../../analysis/requirements.js";
import { parseRequirement } from "../../math/range.js";
import { verdictText } from "../../report/comparison.js";
import { colours } from "../../report/sections.js";
import { isModuleName } from "../../text/file-names.js";
import { quoted } from "../../text/safe.js";
import type { Subject } from "../subject.js";
import type { Scenario } from "./scenario.js";
import type { AgentOptions } from "./setup.js";
import type { Difficulty, Simulation } from "./views.js";

type World = Subject<Difficulty, Simulation>;
type Asked = AgentOptions & { agents?: readonly AgentOptions["agent"][]; given?: unknown; avoid?: unknown };

/** A level that names no player is for any. Code and tables can't be told apart by name, so any stands for the level's own. */
function isMeantFor(level: Scenario, { policy, maximize, minimize, ...options }: AgentOptions): boolean {
  const agent = (maximize ?? minimize) === undefined ? options.agent : "optimal";
  if ((level.agent ?? level.policy) === undefined || (agent ?? policy) == null) return true;
  if (agent == null) return level.policy !== undefined;
  const names = level.agent?.split(",") ?? [];
  return typeof agent === "string" ? names.includes(agent) : names.some(isModuleName);
}

/** The verdicts; or else a warning, unless the level's own agent is among those that are compared. */
function verdictsOn(level: Scenario, asked: Asked, result: Result, { warnings }: Difficulty): Partial<Difficulty> {
  const isReshaped = [asked.given ?? [], asked.avoid ?? []].flat().length > 0;
  if (!isReshaped && isMeantFor(level, asked))
    return { required: level.require?.map((text) => verdictOn(result, parseRequirement(text))) };
  if (!isReshaped && asked.agents?.some((agent) => isMeantFor(level, { agent }))) return {};
  const meant = isReshaped
    ? "all its games, with nothing given or avoided"
    : `its own player, ${quoted(level.agent ?? level.policy ?? "")}`;
  const message = `The level's range was not checked: it is for ${meant}.`;
  return { warnings: [...warnings, { code: "range-not-checked", message }] };
}

export function withOwnRanges(subject: World, level: Scenario, asked: Asked): World {
  if (!level.require?.length) return subject;
  return {
    ...subject,
    async view(result) {
      const view = await subject.view(result);
      return Object.assign(view, verdictsOn(level, asked, result, view));
    },
    portray(origin) {
      const portrayal = subject.portray(origin);
      return {
        ...portrayal,
        sections(view) {
          const own = portrayal.sections?.(view) ?? {};
          const paragraphs = view.required ? [`${colours.bold("Required:")} ${verdictText(view.required)}`] : [];
          return { ...own, last: [...(own.last ?? []), { paragraphs }] };
        },
      };
    },
  };
}
