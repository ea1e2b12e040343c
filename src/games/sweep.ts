import { MAX_SWEEP } from "../formats/parameters.js";
import { LimitError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";

type Parameters = Readonly<Record<string, number | string>>;

export interface SweepOptions {
  /** For each parameter, its value, or a list of values to try. */
  parameters?: Readonly<Record<string, Parameters[string] | readonly Parameters[string][]>>;
}

/** Every combination of the parameters' values. The last parameter changes fastest. */
export function combinationsOf({ parameters = {} }: SweepOptions): Parameters[] {
  const lists = Object.entries(parameters).map(([name, values]) => ({ name, values: [values].flat() }));
  if (lists.reduce((count, { values }) => count * values.length, 1) > MAX_SWEEP)
    throw new LimitError(
      "sweep-too-large",
      `There are more than ${grouped(MAX_SWEEP)} combinations. Try fewer values.`,
    );
  return lists.reduce<Parameters[]>(
    (earlier, { name, values }) => earlier.flatMap((others) => values.map((value) => ({ ...others, [name]: value }))),
    [{}],
  );
}
