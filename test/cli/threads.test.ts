import { afterEach, expect, test } from "vitest";
import { buffersIn, packError, unpackError } from "../../src/cli/messages.js";
import { ThreadPool } from "../../src/cli/threads.js";
import { Monitor } from "../../src/markov/monitor.js";
import { PLAN_FRONTS } from "../../src/markov/solve/bounded/fronts.js";
import { InputError, LimitError } from "../../src/text/errors.js";

const WORKER = new URL("../../dist/bin/worker.js", import.meta.url);
const pool = new ThreadPool(2, undefined, WORKER);
const triangle = () => ({ size: 3, rowStart: Int32Array.of(0, 1, 2, 3), column: Int32Array.of(1, 2, 0) });

afterEach(() => pool.close());

test("a task gives the same output on a thread, and its input is moved there", async () => {
  const input = triangle();
  const output = await pool.run(PLAN_FRONTS, input);
  expect(input.column).toHaveLength(0);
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

test("every typed array of an output is moved, even if nested or sharing a buffer", () => {
  const [shared, nested] = [Float64Array.of(1, 2, 3), Int32Array.of(4)];
  const output = {
    whole: shared,
    part: shared.subarray(1),
    levels: [{ byName: new Map([["x", nested]]) }],
    none: null,
  };
  const received = structuredClone(output, { transfer: buffersIn(output) });
  expect([shared.length, nested.length]).toEqual([0, 0]);
  expect([...received.part]).toEqual([2, 3]);
});
