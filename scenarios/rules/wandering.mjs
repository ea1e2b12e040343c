// A net of its own. After each move of the unarmed agent, each Wumpus wanders next door with the chance `restless`.
export default ({ size: [width, height], start, wumpus, pits, treasure, walls }, { restless = 1 / 2 } = {}) => {
  const has = (rooms, [x, y]) => rooms.some((room) => room[0] === x && room[1] === y);
  const isOpen = ([x, y]) => x >= 1 && x <= width && y >= 1 && y <= height && !has(walls, [x, y]);
  const around = ([x, y]) =>
    [-1, 0, 1].flatMap((dx) => (dx ? [0] : [-1, 1]).map((dy) => [x + dx, y + dy])).filter(isOpen);
  const wanderings = (lair) => [
    [lair, (1 - restless) * around(lair).length],
    ...around(lair).map((room) => [room, restless]),
  ];

  return {
    // `turn` counts through the Wumpuses, and then it is the agent's.
    places: { agent: [start], lairs: [wumpus], turn: [wumpus.length] },
    transitions: {
      walk: {
        player: true,
        bind: { agent: "from" },
        take: { turn: [wumpus.length] },
        choose: { to: ({ from }) => around(from) },
        give: { agent: ({ to }) => [to], turn: [0] },
      },
      wander: {
        bind: { lairs: "lairs", turn: "n" },
        guard: ({ n }) => n < wumpus.length,
        draw: { next: ({ lairs, n }) => (around(lairs[n]).length > 0 ? wanderings(lairs[n]) : [[lairs[n], 1]]) },
        give: { lairs: ({ lairs, n, next }) => [lairs.with(n, next)], turn: ({ n }) => [n + 1] },
      },
    },
    stops: {
      eaten: ({ agent, lairs }) => has(lairs[0], agent[0]),
      pit: ({ agent }) => has(pits, agent[0]),
      win: ({ agent }) => has(treasure, agent[0]),
    },
    measures: { x: ({ agent }) => agent[0][0], y: ({ agent }) => agent[0][1] },
  };
};
