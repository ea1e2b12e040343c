import { meanText, percentage } from "../../../math/display.js";
import { type Report, sourceLabel, WIDTH } from "../../../report/sections.js";
import { counted, grouped } from "../../../text/numbers.js";
import { printable } from "../../../text/safe.js";
import type { BriefOptions } from "../design/brief.js";
import type { Design } from "../design/design.js";
import type { MarkLegend } from "../marks.js";
import type { Difficulty } from "../views.js";
import { worldMap } from "./map.js";

/** A module may have another target than "win". */
function oddsOfWin({ probability, steps, target = "win" }: Difficulty & { target?: string }): {
  chance: string;
  least?: number | null;
} {
  return { chance: percentage(probability[target as "win"]), least: steps[target as "win"]?.min };
}

export function designedWorldReport(world: Difficulty & { source: string | null }, legend?: MarkLegend): Report {
  const { name, agent, scenario, shortestWin, source, score } = world;
  const { chance, least } = oddsOfWin(world);
  const drawn = { ...scenario, legend };
  const odds = `the ${printable(agent)} agent ${score ? `scores ${meanText(score)} and ` : ""}wins ${chance}`;
  return {
    title: name,
    details: `${odds}${least != null ? `, in ${counted(least, "step")} or more` : ""}`,
    sections: [
      {
        picture: worldMap(drawn, shortestWin ?? [], WIDTH),
        note: source === null ? undefined : `Saved as ${sourceLabel(source)}`,
      },
    ],
  };
}

export function searchSummary({ seed, tried, skipped }: Design): string {
  const skips = skipped > 0 ? `, of which ${grouped(skipped)} were past --max-states and skipped` : "";
  return `Tried ${counted(tried, "world")}${skips}. Seed ${seed}.`;
}

/** Why fewer worlds were found than were asked for, and what to try. */
export function missMessage(
  { worlds, nearest, missed }: Design,
  count: number,
  { win, score, minSteps }: Pick<BriefOptions, "win" | "score" | "minSteps">,
): string {
  const range = score ?? win;
  const advice = `Widen ${score ? "--score" : "--win"}, change --pits or raise --effort.`;
  if (worlds.length > 0 ? missed.length > 0 : missed.some((miss) => miss.nearest)) {
    const misses = missed.map(
      (miss) =>
        `level ${miss.level} in ${miss.range}${miss.nearest ? ` (nearest: ${oddsOfWin(miss.nearest).chance})` : ""}`,
    );
    return `Found no ${misses.join(", no ")}. Raise --tolerance or --effort, or change --pits${minSteps ? " or --min-steps" : ""}.`;
  }
  if (worlds.length > 0) {
    const fault = `Found only ${grouped(worlds.length)} of ${grouped(count)} distinct worlds in ${range}.`;
    return `${fault} ${advice}`;
  }
  if (nearest) {
    const result = score ? `scores ${meanText(nearest.score)}` : `is won ${oddsOfWin(nearest).chance} of the time`;
    const fault = `Found no world in ${range}; the nearest ${result}.`;
    return `${fault} ${advice}`;
  }
  if (!minSteps) return "Found no winnable world. Use fewer --pits, or open a way to the treasure.";
  return `Found no winnable world whose wins take ${counted(minSteps, "step")} or more. Lower --min-steps or change --pits.`;
}
