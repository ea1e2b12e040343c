/** Groups, counts and products of lists. */

/** `Map.groupBy`, which Node 20 lacks. */
export function groupedBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** How often each occurs, in the order in which they first do. */
export function tallied<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** All tuples, with the last part changing fastest. */
export function combinations<Item>(parts: readonly (readonly Item[])[]): Item[][] {
  let tuples: Item[][] = [[]];
  for (const items of parts) tuples = tuples.flatMap((start) => items.map((item) => [...start, item]));
  return tuples;
}

/** The keys of all lists, each after the one that it follows in the first list that has it. */
export function mergedOrder(lists: Iterable<readonly string[]>): string[] {
  const order: string[] = [];
  const known = new Set<string>();
  for (const list of lists) {
    for (const [index, key] of list.entries()) {
      if (!known.has(key)) order.splice(order.indexOf(list[index - 1]) + 1, 0, key);
      known.add(key);
    }
  }
  return order;
}
