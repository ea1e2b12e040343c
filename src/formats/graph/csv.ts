import { edgesOf } from "../../analysis/edges.js";
import { severalSeats, type UnsolvedView } from "../../analysis/graph.js";
import { csvText } from "../../text/csv.js";
import { decimalText, numeratorAndDenominator, outcomeOf, rateText, stayText, type WriteOptions } from "./elements.js";

const DECIMAL = { decimal: true };

/** A row for each edge. The fraction takes two columns, since a spreadsheet would read 1/2 as a date. */
export function* writeCsv(view: UnsolvedView, { decimal }: WriteOptions): Generator<string> {
  const hasSeats = severalSeats(view) !== undefined;
  const more = `${decimal ? "" : ",numerator,denominator"}${view.choices ? ",choice" : ""}${view.best ? ",best" : ""}`;
  yield `source,target,transition,outcome,probability${more}${hasSeats ? ",seat" : ""}${view.time ? ",time" : ""}${view.time?.hasRates ? ",rate" : ""}\n`;
  for (const edge of edgesOf(view)) {
    const outcome = csvText(outcomeOf(view.chain, edge.target) ?? "");
    const fraction = decimal ? "" : `,${numeratorAndDenominator(edge).join(",")}`;
    const choice = view.choices ? `,${csvText(edge.choice ?? "")}${view.best ? `,${edge.best ?? ""}` : ""}` : "";
    const seat = hasSeats ? `,${csvText(edge.seat ?? "")}` : "";
    const time = view.time ? `,${stayText(view, edge.source, DECIMAL)}` : "";
    const rate = view.time?.hasRates ? `,${rateText(edge, DECIMAL) ?? ""}` : "";
    yield `${edge.source},${edge.target},${csvText(edge.transition)},${outcome},${decimalText(edge)}${fraction}${choice}${seat}${time}${rate}\n`;
  }
}
