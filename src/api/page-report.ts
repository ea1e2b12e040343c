/** The command's report, for a front end that shows the game's name and picture itself. */

import type { AnalysisOptions } from "../analysis/analyze.js";
import { analyzeSubject, type Subject, shownOdds, type Warned } from "../games/subject.js";
import { oddsSections } from "../report/odds.js";
import type { Report } from "../report/sections.js";
import { InputError } from "../text/errors.js";
import { type Asked, askedOneByOne, questionsOf, type Refused } from "./page-questions.js";

export type Reported<View> = View & Pick<Report, "sections"> & { refused: Refused[] };

/** A question that is at fault is left out and named, and the others are answered. */
export async function reportOn<View extends Warned>(
  subject: Subject<View>,
  options: AnalysisOptions,
): Promise<Reported<View>> {
  const all = askedOneByOne(options);
  const unasked = { ...options, ...Object.fromEntries(all.map(([name]) => [name, undefined])) };
  const attempt = (list: readonly Asked[]): Promise<Awaited<ReturnType<typeof analyzeSubject<View>>> | InputError> =>
    analyzeSubject(subject, { ...unasked, ...questionsOf(list) }).catch((error) =>
      error instanceof InputError ? error : Promise.reject(error),
    );
  const refused: Refused[] = [];
  let analyzed = await attempt(all);
  if (analyzed instanceof InputError && all.length > 0) {
    const sound: Asked[] = [];
    for (const asked of all) {
      const found = await attempt([...sound, asked]);
      if (found instanceof InputError) {
        const { code, message, reason, fixes } = found;
        refused.push({ asked, fault: { code, message, advice: { reason, fixes } } });
      } else {
        sound.push(asked);
        analyzed = found;
      }
    }
    if (sound.length === 0) analyzed = await attempt([]);
  }
  if (analyzed instanceof InputError) throw analyzed;
  const sections = oddsSections(shownOdds(subject as Subject, {}, analyzed));
  return { ...analyzed.view, sections, refused };
}
