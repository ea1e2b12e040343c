import fc from "fast-check";
import { expect, test } from "vitest";
import bats from "../../scenarios/rules/bats.mjs";
import keys from "../../scenarios/rules/keys.mjs";
import wandering from "../../scenarios/rules/wandering.mjs";
import { analyze, convert, readWorlds, reportPage, simulate, whatIf, worldNet } from "../../src/index.js";

const read = (text) => readWorlds(text).worlds[0];
const drawn = (...rows) => read(JSON.stringify({ legend: { K: "key", D: "door", B: "bats" }, map: rows }));
const has = (rooms = [], room) => rooms.some((other) => `${other}` === `${room}`);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const best = (values) => Math.max(...values);

const VAULT = drawn("K . P # G", ". . . # .", "A . . D .");

function roomsOf({ size: [width, height], walls }) {
  const all = Array.from({ length: width * height }, (_, at) => [(at % width) + 1, Math.floor(at / width) + 1]);
  const open = all.filter((room) => !has(walls, room));
  return { open, around: ([x, y]) => open.filter(([a, b]) => Math.abs(a - x) + Math.abs(b - y) === 1) };
}

/** Value iteration. `worth` gives a state's chance from those of others. */
function iterated(start, worth) {
  const known = new Map();
  const entryOf = (state) => known.get(`${state}`) ?? known.set(`${state}`, { state, value: 0 }).get(`${state}`);
  entryOf(start);
  for (let round = 0; round < 400; round++)
    for (const entry of known.values()) entry.value = worth(entry.state, (state) => entryOf(state).value);
  return (state = start) => entryOf(state).value;
}

const ending = (world, room) => (has(world.pits, room) ? 0 : has(world.treasure, room) ? 1 : undefined);

test("keys and doors agree with a plain calculation, also from each room", async () => {
  const { around } = roomsOf(VAULT);
  const chance = iterated([VAULT.start, false], ([room, key], from) => {
    const open = around(room).filter((to) => key || !has(VAULT.marks.door, to));
    return ending(VAULT, room) ?? mean(open.map((to) => from([to, key || has(VAULT.marks.key, to)])));
  });
  const { probability, fromRooms, shortestWin, scenario, warnings } = await analyze(VAULT, { rules: keys });
  expect(probability.win.value).toBeCloseTo(chance(), 9);
  expect(fromRooms.map(({ situation, rooms }) => [situation, rooms.length])).toEqual([
    ["key = 0", 7],
    ["key = 1", 11],
  ]);
  for (const [key, { rooms }] of fromRooms.entries())
    for (const { room, least, most } of rooms)
      for (const end of [least, most]) expect(end).toBeCloseTo(chance([room, key === 1]), 9);
  expect([shortestWin.length, shortestWin[2], shortestWin.at(-1)]).toEqual([11, [1, 3], [5, 3]]);
  expect([scenario.marks, warnings]).toEqual([{ key: [[1, 3]], door: [[4, 1]] }, []]);
});

test.each([
  ["random", mean],
  ["optimal", best],
])("bats and a wandering Wumpus agree with plain calculations, for the %s agent", async (agent, pick) => {
  const roost = drawn(". P # G", ". B # .", "A . # .");
  const { open, around } = roomsOf(roost);
  const landings = open.filter((room) => !has(roost.marks.bats, room));
  const flown = iterated(
    roost.start,
    (room, from) =>
      ending(roost, room) ?? (has(roost.marks.bats, room) ? mean(landings.map(from)) : pick(around(room).map(from))),
  );
  expect((await analyze(roost, { rules: bats, agent })).probability.win.value).toBeCloseTo(flown(), 9);

  const prowl = drawn(". W G", "A . P");
  const near = roomsOf(prowl).around;
  const stalked = iterated([prowl.start, prowl.wumpus[0]], ([room, lair], from) => {
    const after = (to) => (next) => (has([next], to) ? 0 : from([to, next]));
    const stepTo = (to) =>
      has([lair], to) ? 0 : (ending(prowl, to) ?? (2 * after(to)(lair) + mean(near(lair).map(after(to)))) / 3);
    return pick(near(room).map(stepTo));
  });
  const odds = await analyze(prowl, { rules: wandering, agent, parameters: { restless: 1 / 3 } });
  expect(odds.probability.win.value).toBeCloseTo(stalked(), 9);
  const misspelt = analyze(prowl, { rules: wandering, parameters: { restles: 1 / 3 } });
  await expect(misspelt).rejects.toThrow(/no parameter "restles".*"restless"/);
});

test("best moves are shown for the paper's transitions, and for a variable `to`", async () => {
  for (const rules of [bats, wandering]) {
    const [{ rooms }] = (await analyze(drawn("G #", ". P", "A P"), { rules, maximize: "win" })).fromRooms;
    expect(rooms).toEqual([1, 2].map((y) => ({ room: [1, y], least: 1, most: 1, moves: ["north"] })));
  }
});

test("the paper's net as a module has the built-in odds, and is simulated", async () => {
  const world = drawn(". W G", "A . P");
  const [own, builtIn] = [await analyze(world, { rules: worldNet }), await analyze(world)];
  expect([own.probability.win, own.steps.all]).toEqual([builtIn.probability.win, builtIn.steps.all]);
  expect((await simulate(VAULT, { rules: keys, runs: 500, seed: 1 })).consistent).toBe(true);
});

test("what-if under a module refuses a policy", async () => {
  const refused = whatIf(VAULT, { rules: keys, policy: "state,choice" });
  await expect(refused).rejects.toThrow(/markings of one world/);
});

test("long states are listed by what tells them apart", async () => {
  const page = await reportPage(VAULT, { rules: keys, agent: "optimal" });
  expect(page).toContain("R1: 1`(2,0,0,0); …");
});

test("what-if under a module agrees with analyzing each changed world", async () => {
  const cells = fc.shuffledSubarray([..."AGWPKDB.."], { minLength: 9 });
  const settings = fc.constantFrom(
    { rules: keys },
    { rules: bats, agent: "optimal" },
    { rules: wandering, parameters: { restless: 0.25 }, target: "eaten" },
  );
  const agrees = async (symbols, options) => {
    const world = drawn(...symbols.join("").match(/.../g));
    const { rooms } = await whatIf(world, { ...options, method: "exact" });
    expect(rooms).toHaveLength(8);
    for (const { room, win } of rooms) {
      const pits = has(world.pits, room) ? [] : [...world.pits, room];
      const { probability, target } = await analyze({ ...world, pits }, { ...options, method: "exact" });
      expect(win.exact).toBe(probability[target].exact);
    }
  };
  await fc.assert(fc.asyncProperty(cells, settings, agrees), { seed: 3, numRuns: 6 });
});

test.each([
  [VAULT, {}, /marks "key", "door", which the built-in rules would ignore/],
  [VAULT, { rules: "textbook" }, /would ignore/],
  [{ size: 2, rules: "keys.mjs" }, {}, /which a file never runs/],
  [{ size: 2, rules: "keys.mjs" }, { rules: {} }, /which a file never runs/],
  [{ size: 2 }, { rules: "keys.mjs" }, /name alone never runs/],
  [{ size: 2 }, { maximize: "win" }, /not for the built-in rules/],
  [{ size: 2, rules: { slip: 0.5 } }, { rules: keys }, /slip 1\/2, which a module would ignore/],
  [{ size: 2, agent: "reasoner" }, { rules: keys }, /would ignore the agent "reasoner"/],
  [{ size: 2, weights: { north: 2 } }, { rules: keys }, /would ignore the weights/],
])("nothing is passed over: %#", (world, options, message) => expect(analyze(world, options)).rejects.toThrow(message));

test("rooms that the rules never look at get a warning", async () => {
  const { warnings } = await analyze(drawn("A K B G"), { rules: keys });
  expect(warnings).toMatchObject([{ code: "unread-rooms", message: expect.stringContaining('"bats"') }]);
});

test.each([
  ["legend: {p: portal}\nmap: A p", /"p" is taken/],
  ["legend: {K: key, k: knife}\nmap: A K", /twice/],
  ["legend: {key: K}\nmap: A K", /no symbol/],
  ["legend: {H: pit}\nmap: A H", /built in/],
  ["legend: {K: key}\nmarks: {key: [1, 1]}\nmap: A K", /both on the map/],
  ["marks: {key: [3, 1]}\nmap: 'A . #'", /mark "key" at \(3,1\) is inside a wall/],
  ["marks: {key: [3, 1]}\nsize: 2", /off the 2x2 board/],
  ["marks: [1, 1]\nsize: 2", /Write it like/],
])("faulty marks are refused: %j", (text, message) => expect(() => read(text)).toThrow(message));

test.each([3, 50])("marks and a module's parameters survive YAML at size %i, and nets refuse them", async (size) => {
  const marks = JSON.parse('{"hole": [[1, 1]], "a, <b>": [[2, 2]], "__proto__": [[2, 2]], "yes": [[3, 1]]}');
  const rules = { module: "my rules/keys.mjs", parameters: { p: 1 / 3, word: "a, b" } };
  const world = { size, treasure: [2, 2], marks, rules };
  const again = read(await convert(world));
  expect([Object.entries(again.marks), again.rules, again.pits]).toEqual([Object.entries(marks), rules, []]);
  for (const format of ["cpn", "pnml"]) await expect(convert(world, format)).rejects.toThrow(/can't hold marks/);
});

test("a legend is saved whole, and a mark with no symbol takes none of its own", async () => {
  const yaml = await convert(read("legend: {K: key, Q: key, D: door}\nmarks: {dust: [3, 1]}\nmap: A Q ."));
  expect(yaml).toContain("legend: {K: key, Q: key, D: door, U: dust}\nmap: |\n  A Q U\n");
});
