/** The command's report, for a front end that shows the game's name and picture itself. */

import type { AnalysisOptions } from "../analysis/analyze.js";
import { analyzeSubject, type Subject, shownOdds, type Warned } from "../games/subject.js";
import { introduction, oddsReport } from "../report/odds.js";
import type { Report } from "../report/sections.js";

export type Reported<View> = View & Pick<Report, "sections">;

export async function reportOn<View extends Warned>(
  subject: Subject<View>,
  options: AnalysisOptions,
): Promise<Reported<View>> {
  const analyzed = await analyzeSubject(subject, options);
  const shown = shownOdds(subject as Subject, {}, analyzed);
  return { ...analyzed.view, sections: oddsReport(shown).sections.slice(introduction(shown).sections.length) };
}
