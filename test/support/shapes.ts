// Chains that are not flat grids, as rows of [target, weight]. With n states, DONE is n and FAILED is n + 1.
const [DONE, FAILED] = [-1, -2];

function rowsOf(states, edgesOf) {
  const numbered = (target) => (target < 0 ? states - 1 - target : target);
  return Array.from({ length: states }, (_, state) =>
    edgesOf(state).flatMap((edge) => (edge ? [[numbered(edge[0]), edge[1]]] : [])),
  );
}

/** A walk in a box, which it leaves by a far face. With equal weights, "done" has one chance in `dimensions`. */
export function cube(side, weigh = (weight, _isOutward) => weight, dimensions = 3) {
  return rowsOf(side ** dimensions, (state) =>
    Array.from({ length: dimensions }, (_, axis) => {
      const stride = side ** axis;
      const at = Math.floor(state / stride) % side;
      const beyond = axis === 0 ? DONE : FAILED;
      return [at > 0 && [state - stride, weigh(1, false)], [at < side - 1 ? state + stride : beyond, weigh(1, true)]];
    }).flat(),
  );
}

/** Three queues in a row. Does one overflow before all are empty again? */
export function queues(side, weigh = (weight, _isOutward) => weight) {
  const area = side * side;
  return rowsOf(side * area, (state) => {
    const [first, second, third] = [state % side, Math.floor(state / side) % side, Math.floor(state / area)];
    return [
      [first < side - 1 ? state + 1 : DONE, weigh(9, true)],
      first > 0 && [second < side - 1 ? state - 1 + side : DONE, weigh(10, false)],
      second > 0 && [third < side - 1 ? state - side + area : DONE, weigh(10, false)],
      third > 0 && [state === area ? FAILED : state - area, weigh(10, false)],
    ];
  });
}

/** Each state has a next one and two scattered ones, so that no small set of states splits the rest. */
export function tangle(states, weigh = (weight, _isOutward) => weight) {
  return rowsOf(states, (state) => [
    ...[state + 1, state * 48271 + 11, state * state + state * 16807 + 5].map((target, index) => [
      target % states,
      weigh(1 + ((state * (index + 3)) % 9), false),
    ]),
    state % 50 === 49 && [state % 100 === 49 ? DONE : FAILED, weigh(5, true)],
  ]);
}

/** Parts that are mended 30 times as fast as they break, until all are broken at once. */
export function repair(parts, weigh = (weight, _isOutward) => weight) {
  const allBroken = 2 ** parts - 1;
  return rowsOf(allBroken, (state) =>
    Array.from({ length: parts }, (_, part) => {
      const [next, isBroken] = [state ^ (1 << part), (state >> part) & 1];
      return [next === allBroken ? DONE : next, isBroken ? weigh(30, false) : weigh(1, true)];
    }),
  );
}

/** A ring of valleys, each of which holds a walk for about `depth` to the fourth steps. */
export function valleys(count, depth) {
  const states = 8 * count;
  return rowsOf(states, (state) => [
    [(state + 1) % states, state % 8 < 4 ? depth : 1],
    [(state + states - 1) % states, state % 8 > 4 ? depth : 1],
    state === 0 && [DONE, 1],
    state === 8 && [FAILED, 1],
  ]);
}

/** PRISM's explicit files for such rows. */
export function explicitFiles(rows) {
  const states = rows.length;
  const lines = rows.map((row, state) => {
    const total = row.reduce((sum, [, weight]) => sum + weight, 0);
    return row.map(([target, weight]) => `${state} ${target} ${weight}/${total}\n`).join("");
  });
  const transitions = rows.reduce((sum, row) => sum + row.length, 2);
  return {
    tra: `${states + 2} ${transitions}\n${lines.join("")}${states} ${states} 1\n${states + 1} ${states + 1} 1\n`,
    lab: `0="init" 1="done"\n0: 0\n${states}: 1\n`,
  };
}
