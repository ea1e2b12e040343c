/** The page of --report, for the library. */

import type { AnalysisOptions } from "../analysis/analyze.js";
import { combinationsOf, type SweepOptions } from "../formats/parameters.js";
import { InputError } from "../text/errors.js";
import { printable } from "../text/safe.js";
import { type Analyzed, analyzeOpened } from "./analysis.js";
import { type AnyGame, isNet, type PlayerOptions, subjectOf } from "./any-game.js";
import { kindNamed, USUAL_KIND } from "./kinds.js";

export interface ReportPageOptions extends Omit<PlayerOptions, "parameters">, AnalysisOptions, SweepOptions {}

/** Analyzes a game, a list of worlds or of nets, or a sweep of the `parameters`, and gives the text of one HTML page. */
export async function reportPage(
  games: AnyGame | readonly AnyGame[] | ((parameters: never) => AnyGame | Promise<AnyGame>),
  given: ReportPageOptions = {},
): Promise<string> {
  const isSweep = typeof games === "function";
  const { parameters, ...rest } = given;
  const settings = isSweep ? combinationsOf({ parameters }) : [];
  const all = isSweep
    ? await Promise.all(settings.map((setting) => games(setting as never)))
    : ([games].flat() as AnyGame[]);
  if (new Set(all.map(isNet)).size !== 1)
    throw new InputError("bad-option", "reportPage() needs at least one game. Give only worlds, or only nets.");
  const results: Analyzed[] = [];
  for (const [index, game] of all.entries()) {
    const [subject, options] = await subjectOf("reportPage", game, isSweep ? rest : (given as typeof rest));
    const origin = {
      source: all.length > 1 && !isSweep ? `game ${index + 1}` : "code",
      format: "netodds",
      parameters: settings[index],
    };
    results.push(
      await analyzeOpened({ subject, origin, warnings: [] }, { ...options, distribution: all.length === 1 }),
    );
  }
  const { compare } = await kindNamed(isNet(all[0]) ? "net" : USUAL_KIND);
  return (await import("../report/page.js")).pageHtml({
    reports: [
      all.length > 1
        ? compare(
            results.map((result) => result.summary(false)),
            { failed: 0 },
          )
        : results[0].report(),
    ],
    exhibits: results.map((result, index) => result.exhibit(isSweep ? "" : `${index}`)),
    notices: [...new Set(results.flatMap(({ warnings }) => warnings.map(({ message }) => printable(message))))],
  });
}
