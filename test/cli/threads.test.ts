import { afterEach, expect, test } from "vitest";
import { packError, shared, unpackError } from "../../src/cli/messages.js";
import { ThreadPool } from "../../src/cli/threads.js";
import { explore } from "../../src/markov/explore.js";
import { GOES_ON } from "../../src/markov/model.js";
import { Monitor } from "../../src/markov/monitor.js";
import { PLAN_FRONTS } from "../../src/markov/solve/bounded/fronts.js";
import { InputError, LimitError } from "../../src/text/errors.js";

const WORKER = new URL("../../dist/bin/worker.js", import.meta.url);
const pool = new ThreadPool(2, undefined, WORKER);
const triangle = () => ({ size: 3, rowStart: Int32Array.of(0, 1, 2, 3), column: Int32Array.of(1, 2, 0) });

afterEach(() => pool.close());

test("a task gives the same output on a thread", async () => {
  const output = await pool.run(PLAN_FRONTS, triangle());
  expect(output).toEqual(await PLAN_FRONTS.run(triangle(), new Monitor()));
});

test("a thread stops at the job's deadline", async () => {
  const late = new ThreadPool(1, { at: 0, seconds: 7 }, WORKER);
  await expect(late.run(PLAN_FRONTS, triangle())).rejects.toMatchObject({ code: "out-of-time" });
  late.close();
});

test("a task that no worker knows is named", async () => {
  await expect(pool.run({ name: "juggle", run() {} }, null)).rejects.toThrow('"juggle" is not registered');
});

test("closing the pool fails the tasks that have not finished", async () => {
  const output = pool.run(PLAN_FRONTS, triangle());
  pool.close();
  await expect(output).rejects.toThrow(/terminat/i);
});

test("a reply that comes after the pool is closed is dropped", async () => {
  const single = new ThreadPool(1, undefined, WORKER);
  await single.run(PLAN_FRONTS, triangle());
  const late = single.run(PLAN_FRONTS, triangle());
  // Holds this thread, still within the first reply, until the second waits for it.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
  single.close();
  await expect(late).rejects.toThrow(/terminat/i);
  await new Promise((resolve) => setTimeout(resolve, 20));
});

test.each([InputError, LimitError])("an error keeps its class, code and place between threads", (ErrorClass) => {
  const sent = new ErrorClass("some-code", "The cause.", { source: "cave.yaml", line: 7 });
  const received = unpackError(structuredClone(packError(sent)));
  expect(received).toBeInstanceOf(ErrorClass);
  expect(received).toMatchObject({ code: "some-code", message: "The cause.", source: "cave.yaml", line: 7 });
});

test("typed arrays are copied to shared memory once, without the rest of their buffers", () => {
  const numbers = Float64Array.of(1, 2, 3);
  const data = { levels: [{ part: numbers.subarray(1) }], none: null };
  const copy = shared(data);
  expect(copy).toEqual(data);
  expect(copy.levels[0].part.buffer).toEqual(expect.any(SharedArrayBuffer));
  expect([copy.levels[0].part.buffer.byteLength, numbers.length]).toEqual([16, 3]);
  expect(shared(copy).levels[0].part).toBe(copy.levels[0].part);
});

test("a search that has its states numbered on a thread finds the same chain", async () => {
  // The frontier of this walk in a box grows wide, and then narrow again.
  const model = {
    outcomes: ["end"],
    rewards: [],
    initial: new Int32Array(3),
    expand(state, _, sink) {
      const axes = [0, 1, 2].filter((axis) => state[axis] < 40);
      for (const axis of axes) sink.step(state.with(axis, state[axis] + 1), 3, 1 + axis, axis);
      return axes.length > 0 ? GOES_ON : 0;
    },
  };
  const threaded = (options) => explore(model, { executor: pool, ...options }, new Monitor(), { edgesBeforeThread: 0 });
  const [alone, beside] = [await explore(model, {}, new Monitor()), await threaded()];
  expect(pool.seconds).toHaveProperty("number-targets");
  for (const part of ["rowStart", "target", "weight"])
    expect(`${beside.chain[part]}` === `${alone.chain[part]}`).toBe(true);
  expect(beside.states.numberOf(Int32Array.of(40, 40, 40), 3)).toBe(41 ** 3 - 1);
  await expect(threaded({ maxStates: 41 ** 3 - 1 })).rejects.toMatchObject({ code: "too-many-states" });
});

test("beside a thread, a search stops soon after its limit", async () => {
  let expanded = 0;
  const model = {
    outcomes: [],
    rewards: [],
    initial: Int32Array.of(0, 0),
    expand([, own], _, sink) {
      expanded++;
      for (let next = 1; next <= 10_000; next++) sink.step(Int32Array.of(own, next), 2, 1, 0);
      return GOES_ON;
    },
  };
  const search = explore(model, { executor: pool, maxStates: 50_000 }, new Monitor(), { edgesBeforeThread: 0 });
  await expect(search).rejects.toMatchObject({ code: "too-many-states" });
  expect(expanded).toBeLessThan(50);
});
