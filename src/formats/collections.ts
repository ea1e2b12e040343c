import { type Colour, colourKey } from "../nets/colour.js";
import { tallied } from "../text/collections.js";

/** Hands out names, with a number after any that is taken. */
export class DistinctNames {
  private readonly uses: Map<string, number>;

  constructor(reserved: readonly string[] = []) {
    this.uses = new Map(["__proto__", ...reserved].map((name) => [name, 1]));
  }

  claim(wanted: string): string {
    let name = wanted;
    while (this.uses.has(name)) {
      const count = (this.uses.get(wanted) as number) + 1;
      this.uses.set(wanted, count);
      name = `${wanted}_${count}`;
    }
    this.uses.set(name, 1);
    return name;
  }
}

/** No count goes below 0. */
export function without<Token extends Colour>(tokens: readonly Token[], removed: readonly Token[]): Token[] {
  const owed = tallied(removed.map(colourKey));
  return tokens.filter((token) => {
    const key = colourKey(token);
    const count = owed.get(key) ?? 0;
    owed.set(key, count - 1);
    return count <= 0;
  });
}
