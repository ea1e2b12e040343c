import { type Colour, colourKey } from "../nets/multisets.js";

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

/** `Map.groupBy`, which Node 20 lacks. */
export function groupedBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

/** No count goes below 0. */
export function without(tokens: readonly Colour[], removed: readonly Colour[]): Colour[] {
  const owed = new Map<string, number>();
  for (const key of removed.map(colourKey)) owed.set(key, (owed.get(key) ?? 0) + 1);
  return tokens.filter((token) => {
    const key = colourKey(token);
    const count = owed.get(key) ?? 0;
    owed.set(key, count - 1);
    return count <= 0;
  });
}
