import { edgesOf } from "../../analysis/edges.js";
import { severalSeats, type UnsolvedView } from "../../analysis/graph.js";
import { type CsvRecord, CsvTable, csvText } from "../../text/csv.js";
import { decimalText, numeratorAndDenominator, outcomeOf, rateText, stayText, type WriteOptions } from "./elements.js";

const DECIMAL = { decimal: true };

function* edgeRecords(view: UnsolvedView, { decimal }: WriteOptions): Generator<CsvRecord> {
  for (const edge of edgesOf(view)) {
    const { source, target, choice, seat } = edge;
    const outcome = outcomeOf(view.chain, target);
    const fraction = decimal ? undefined : numeratorAndDenominator(edge);
    yield {
      source,
      target,
      transition: csvText(edge.transition),
      outcome: outcome && csvText(outcome),
      probability: decimalText(edge),
      numerator: fraction?.[0],
      denominator: fraction?.[1],
      choice: choice && csvText(choice),
      best: edge.best?.toString(),
      seat: seat && csvText(seat),
      time: stayText(view, source, DECIMAL),
      rate: rateText(edge, DECIMAL),
    };
  }
}

/** A row for each edge. The fraction takes two columns, since a spreadsheet would read 1/2 as a date. */
export function writeCsv(view: UnsolvedView, options: WriteOptions): Generator<string> {
  const columns = ["source", "target", "transition", "outcome", "probability"];
  if (!options.decimal) columns.push("numerator", "denominator");
  if (view.choices) columns.push("choice");
  if (view.best) columns.push("best");
  if (severalSeats(view)) columns.push("seat");
  if (view.time) columns.push("time");
  if (view.time?.hasRates) columns.push("rate");
  return CsvTable.lines(edgeRecords(view, options), columns);
}
