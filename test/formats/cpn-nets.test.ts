import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { toCpn } from "../../src/games/wumpus/formats/write-cpn.js";
import { toScenario } from "../../src/games/wumpus/scenario.js";
import { analyze, analyzeNet, NetoddsError, readNet, simulateNet, stateSpace } from "../../src/index.js";
import { Random } from "../../src/math/random.js";
import { netodds } from "../cli/command.js";
import { colour, cpn, kind, ml, philosophers, range, variables } from "../support/cpn.js";
import { CLASSIC } from "../support/worlds.js";

const folder = mkdtempSync(join(tmpdir(), "netodds-cpn-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const onePage = (declarations, places, transitions, more) => cpn(declarations, { P: { places, transitions } }, more);

/** Each dead marking without its empty places and its page, with its probability. */
async function endings(text, options) {
  const odds = await analyzeNet((await readNet(text, options)).net);
  const held = (marking) =>
    marking
      .split("; ")
      .filter((place) => !place.endsWith("empty"))
      .join("; ")
      .replace(/P'(\w+) 1/g, "$1");
  return Object.fromEntries(odds.endings.map(({ marking, probability }) => [held(marking), probability.exact]));
}

/** What one firing puts on a place. */
const given = (declarations, set, inscription, more = {}) =>
  onePage(
    declarations,
    { Go: ["UNIT", "()"], Out: [set] },
    { T: { in: { Go: "()" }, out: { Out: inscription }, ...more } },
  );

const DICE = ml("val dice = Random.rand (1, 2);");
const globref = (name, value) => `<globref><id>${name}</id>${ml(value)}</globref>`;
const monitor = (code, disabled = false) =>
  `<monitorblock><monitor disabled="${disabled}"><declaration>${ml(code)}</declaration></monitor></monitorblock></cpnet>`;
const INTS = [colour("INTS", kind("list", "INT")), variables("INTS", "rest")];

test.each([
  [5, 11, 30],
  [10, 123, 680],
])("%i philosophers have %i markings and %i arcs", async (seats, nodes, arcs) => {
  expect(await stateSpace((await readNet(philosophers(3), { parameters: { seats } })).net)).toMatchObject({
    nodes,
    arcs,
  });
});

test.each([
  ["discrete(1, 2) + discrete(1, 2)", { "Out: 1`2": "1/4", "Out: 1`3": "1/2", "Out: 1`4": "1/4" }],
  ["if bernoulli 0.1 = 1 then discrete(~1, 0) else 0", { "Out: 1`~1": "1/20", "Out: 1`0": "19/20" }],
  ["binomial(2, 0.25)", { "Out: 1`0": "9/16", "Out: 1`1": "3/8", "Out: 1`2": "1/16" }],
  ["DIE.ran() div 3", { "Out: 1`0": "1/3", "Out: 1`1": "1/2", "Out: 1`2": "1/6" }],
  ["Random.randRange (0, 2) dice div 2", { "Out: 1`0": "2/3", "Out: 1`1": "1/3" }],
  ["if 0.25 >= Random.randReal dice then 0 else 1", { "Out: 1`0": "1/4", "Out: 1`1": "3/4" }],
  ["if uniform(2.0, 12.0) < 5.0 then 0 else 1", { "Out: 1`0": "3/10", "Out: 1`1": "7/10" }],
  ["if uniform(2.0, 2.0) < 2.0 orelse uniform(0.0, 1.0) > 1.0 then 0 else 1", { "Out: 1`1": "1" }],
  [
    "let val u = uniform(0.0, 1.0) in if u < 0.2 then 0 else if u <= 0.5 then 1 else if u < 0.1 then 2 else 3 end",
    { "Out: 1`0": "1/5", "Out: 1`1": "3/10", "Out: 1`3": "1/2" },
  ],
  ["if (1.0 - uniform(0.0, 1.0)) * 100.0 / ~2.0 > ~5.0 then 0 else 1", { "Out: 1`0": "1/10", "Out: 1`1": "9/10" }],
  ["floor (uniform(~1.5, 0.5))", { "Out: 1`~2": "1/4", "Out: 1`~1": "1/2", "Out: 1`0": "1/4" }],
  ["trunc (uniform(~1.5, 0.5))", { "Out: 1`~1": "1/4", "Out: 1`0": "3/4" }],
  ["ceil (2.0 * uniform(0.0, 1.0))", { "Out: 1`1": "1/2", "Out: 1`2": "1/2" }],
  ["round (uniform(0.0, 2.0))", { "Out: 1`0": "1/4", "Out: 1`1": "1/2", "Out: 1`2": "1/4" }],
  ["2`DIE.size() ++ 1`DIE.ord 4 -- 1`6", { "Out: 1`3 ++ 1`6": "1" }],
])("an output arc %s", async (inscription, expected) => {
  expect(await endings(given([colour("DIE", range("1", "6")), DICE], "INT", inscription))).toEqual(expected);
});

test.each([
  ["[]", "Out: 1`[]"],
  ["tl [1]", "Out: 1`[]"],
  ["empty", ""],
  ["if false then [[1]] else []", ""],
  ["map (fn x => [x]) (tl [1])", ""],
  ["[[1], []]", "Out: 1`[] ++ 1`[1]"],
])("on a place of lists, the type tells what %s is", async (inscription, marking) => {
  expect(await endings(given(INTS, "INTS", inscription))).toEqual({ [marking]: "1" });
});

test("tokens are written as CPN Tools writes them, and conditions read them so", async () => {
  const declarations = [
    colour("S", "<string/>"),
    colour("BIG", "<intinf/>"),
    colour(
      "U",
      `<union><unionfield><id>Some</id><type><id>S</id></type></unionfield><unionfield><id>Nothing</id></unionfield></union>`,
    ),
    colour("R", `<record>${kind("recordfield", "z", "U")}${kind("recordfield", "a", "BIG")}</record>`),
  ];
  const text = given(declarations, "R", 'R.set_a {a = 0, z = Some "x y"} ~4000000000');
  expect(await endings(text)).toEqual({ 'Out: 1`{z=Some("x y"),a=~4000000000}': "1" });
  const { probability } = await analyzeNet((await readNet(text)).net, {
    outcomes: { hit: 'Out has {z = Some("x y"), a = ~4000000000}' },
  });
  expect(probability.hit.exact).toBe("1");
});

test("variables are bound by patterns, by guards and from small colour sets, and code gives more", async () => {
  const declarations = [...INTS, colour("BIT", range("0", "1")), variables("BIT", "b"), variables("INT", "k")];
  const transition = {
    in: { In: "n :: rest" },
    guard: "[rest <> [], m = 10 * hd rest, n > 0]",
    code: "input (m, b); output (k); action m + b;",
    out: { Out: "k" },
  };
  const text = onePage(declarations, { In: ["INTS", "1`[1, 2] ++ 1`[0, 5]"], Out: ["INT"] }, { T: transition });
  expect(await endings(text)).toEqual({ "In: 1`[0,5]; Out: 1`20": "1/2", "In: 1`[0,5]; Out: 1`21": "1/2" });
});

test("priorities, inhibitor arcs, and reset arcs, which act after the output arcs", async () => {
  const text = onePage(
    [],
    { Heap: ["INT", "3`1"], Go: ["UNIT", "()"], Out: ["INT"] },
    {
      Clear: { in: { Go: "()" }, reset: { Heap: undefined }, out: { Heap: "7", Out: "8" }, priority: "P_HIGH" },
      Waste: { in: { Go: "()" } },
      Move: { in: { Heap: "n" }, inhibit: { Go: undefined }, out: { Out: "n" }, priority: "1" },
    },
  );
  expect(await endings(text)).toEqual({ "Out: 1`8": "1" });
});

test.each([
  ["none", "1/2", "2/5"],
  ["fair_be", "1/2", "1/4"],
  ["global_fairness", "1/3", "1/3"],
])("with the option %s, another transition has %s and the commoner token %s", async (name, other, common) => {
  const text = onePage(
    [],
    { Go: ["UNIT", "()"], Bag: ["INT", "4`1 ++ 1`2"], Out: ["INT"] },
    {
      Pick: { in: { Go: "()" }, both: { Bag: "n" }, out: { Out: "n" } },
      Other: { in: { Go: "()" }, out: { Out: "0" } },
    },
    `<options><option name="${name}"><value><boolean>true</boolean></value></option></options>`,
  );
  const { probability } = await analyzeNet((await readNet(text)).net, {
    outcomes: { other: "Out has 0", common: "Out has 1", rare: "Out has 2" },
  });
  expect([probability.other.exact, probability.common.exact]).toEqual([other, common]);
});

// A has 3`1 ++ 2`2, and B has 1`1 ++ 5`2.
test.each([
  [{ A: "n" }, "3/5"],
  [{ A: "1`n ++ 1`1" }, "3/5"],
  [{ A: "n", B: "n`2" }, "3/5"],
  [{ A: "2`n" }, "3/4"],
  [{ A: "1`n ++ 1`m" }, "3/5"],
  [{ A: "n", B: "2" }, "3/5"],
  [{ A: "n", B: "n" }, "3/13"],
  [{ A: "n", B: "3 - n" }, "15/17"],
])("equal tokens count in %j, whatever the order of the arcs", async (arcs, expected) => {
  const places = { Go: ["UNIT", "()"], A: ["INT", "3`1 ++ 2`2"], B: ["INT", "1`1 ++ 5`2"], Out: ["INT"] };
  for (const order of [Object.entries(arcs), Object.entries(arcs).reverse()]) {
    const text = onePage([], places, { T: { in: { Go: "()", ...Object.fromEntries(order) }, out: { Out: "n" } } });
    const { probability } = await analyzeNet((await readNet(text)).net, { outcomes: { one: "Out has 1" } });
    expect(probability.one.exact).toBe(expected);
  }
});

test("code may pass a uniform draw to several arcs, which see the same one", async () => {
  const arc = "if u < 0.3 then 1`1 else empty";
  const text = onePage(
    [colour("REAL", "<real/>"), variables("REAL", "u")],
    { Go: ["UNIT", "()"], A: ["INT"], B: ["INT"] },
    { T: { in: { Go: "()" }, code: "output (u); action uniform(0.0, 1.0);", out: { A: arc, B: arc } } },
  );
  expect(await endings(text)).toEqual({ "A: 1`1; B: 1`1": "3/10", "": "7/10" });
});

test("a reference that nothing assigns is a constant, which a parameter can set", async () => {
  const declarations = [...INTS, globref("size", "2"), globref("none", "tl [1]"), ml("fun resize n = size := n;")];
  const text = given(declarations, "INTS", "!size :: !none");
  expect(await endings(text)).toEqual({ "Out: 1`[2]": "1" });
  expect(await endings(text, { parameters: { size: 3 } })).toEqual({ "Out: 1`[3]": "1" });
  for (const harmless of [monitor("fun obs () = count := 1"), monitor("fun init () = resize 1", true)])
    expect(await endings(text.replace("</cpnet>", harmless))).toEqual({ "Out: 1`[2]": "1" });
  expect(await endings(given([ml("val r = ref 5;")], "INT", "!r"))).toEqual({ "Out: 1`5": "1" });
});

test("markings, arcs and guards may be long", async () => {
  const sum = Array.from({ length: 3000 }, (_, value) => `1\`${value}`).join("++");
  const guard = Array(1000).fill("n = 0").join(" orelse ");
  const text = onePage(
    [],
    { All: ["INT", `1\`0++${sum}`], Out: ["INT"] },
    { T: { in: { All: `${sum}++1\`n` }, guard, out: { Out: "n" } } },
  );
  expect(await endings(text)).toEqual({ "Out: 1`0": "1" });
});

test("a file that is used twice is read twice", async () => {
  const text = given([ml('use "a.sml"; val k = 1; use "a.sml";')], "INT", "k");
  expect(await endings(text, { readBeside: () => "val k = 2;" })).toEqual({ "Out: 1`2": "1" });
  await expect(endings(text, { readBeside: () => 'use "a.sml";' })).rejects.toThrow(/uses itself/);
});

const PIPELINE = cpn(
  [],
  {
    Top: {
      places: { A: ["INT", "1"], B: ["INT"], C: ["INT"], Log: ["INT"] },
      transitions: {
        First: { subpage: "Double", ports: { In: "A", Out: "B" } },
        Second: { subpage: "Double", ports: { In: "B", Out: "C" } },
      },
    },
    Double: {
      places: { In: ["INT", "99"], Out: ["INT"], Own: ["UNIT", "()"], Seen: ["INT"] },
      transitions: { Step: { in: { In: "n", Own: "()" }, out: { Out: "2 * n", Seen: "n" } } },
    },
  },
  '<fusion><fusion_elm idref="Top.Log"/><fusion_elm idref="Double.Seen"/></fusion>',
);

test("instances have their own places, and share sockets and fusion sets", async () => {
  expect(await endings(PIPELINE)).toEqual({ "Top'C 1: 1`4; Top'Log 1: 1`1 ++ 1`2": "1" });
  expect((await stateSpace((await readNet(PIPELINE)).net)).shortestFirings.deadlock).toEqual([
    "Double'Step 1",
    "Double'Step 2",
  ]);
});

test("inst() is the number of the page's instance, also in a function and a guard", async () => {
  const text = PIPELINE.replace("</globbox>", `${ml("fun own () = 10 * inst ();")}</globbox>`);
  expect(await endings(text.replace("2 * n", "own () + n"))).toEqual({ "Top'C 1: 1`31; Top'Log 1: 1`1 ++ 1`11": "1" });
  const firstOnly = text.replace("<text>Step</text>", "$&<cond><text>inst () = 1</text></cond>");
  expect((await stateSpace((await readNet(firstOnly)).net)).shortestFirings.deadlock).toEqual(["Double'Step 1"]);
});

test("a declaration that is never used can't make a net fail", async () => {
  const unused = [
    ml('val log = TextIO.openOut "x";'),
    ml("fun broken ("),
    ml("val spin = let fun f x = f x in f 0 end;"),
    colour("T", "<timed/><int/>"),
  ];
  expect(await endings(given(unused, "INT", "1"))).toEqual({ "Out: 1`1": "1" });
});

test.each([
  [given([ml("val r = ref 0;")], "INT", "(r := 1; !r)"), "unsupported", /"P".*"T".*references/],
  [given([ml("val r = ref 0; val _ = r := 1;")], "INT", "!r"), "unsupported", /may assign/],
  [given([globref("r", "0"), ml("fun set n = r := n; set 1;")], "INT", "!r"), "unsupported", /"r".*may assign/],
  [given([globref("r", "0"), ml("val s = r; inc s;")], "INT", "!r"), "unsupported", /may assign/],
  [given([globref("r", "0"), ml("while !r < 3 do r := !r + 1;")], "INT", "!r"), "unsupported", /may assign/],
  [
    given([globref("r", "0")], "INT", "!r").replace("</cpnet>", monitor("fun obs _ = inc r")),
    "unsupported",
    /may assign/,
  ],
  [given([ml("val own = inst ();")], "INT", "own"), "bad-inscription", /"inst"/],
  [given([colour("R", "<real/>")], "R", "uniform(0.0, 1.0)"), "needs-simulation", /very value/],
  [given([], "INT", "floor (uniform(0.0, 1.0) + uniform(0.0, 1.0))"), "needs-simulation", /very value/],
  [given([], "INT", "floor (Math.ln (uniform(0.0, 1.0)))"), "needs-simulation", /very value/],
  [given([ml("val u = uniform(0.0, 1.0);")], "INT", "if u < 0.5 then 0 else 1"), "unsupported", /draws at random/],
  [given([], "INT", "Random.randRange (1, 6) (Random.rand (1, 2))"), "unsupported", /repeats/],
  [
    given([DICE, ml("val twin = Random.rand (1, 2);")], "INT", "length (map (Random.randRange (1, 6)) [dice, twin])"),
    "unsupported",
    /repeats/,
  ],
  [given([ml('use "far/away.sml";')], "INT", "1"), "unread-use", /"far\/away.sml"/],
  [given([ml('use (folder ^ "a.sml");')], "INT", "1"), "unread-use", /computed name/],
  [
    given([ml("val k = 1;"), ml("functor F () = struct end val (j, k) = (2, 3);")], "INT", "k"),
    "bad-inscription",
    /can't be read/,
  ],
  [given([], "INT", "1 @+ 5"), "bad-inscription", /no time stamps/],
  [given([ml("fun wait () = exponential 2.0;")], "INT", "round (wait ())"), "needs-simulation", /"T" draws from/],
  [given([], "INT", "IntInf.toInt (time ())"), "needs-simulation", /"T" reads the clock/],
  [given([], "INT", "1", { code: 'action print "x";' }), "unsupported", /input or output/],
  [given([], "INT", "1", { guard: "[discrete(1, 2) = 1]" }), "unsupported", /draws at random/],
  [given([colour("D", range("1", "6"))], "D", "7"), "bad-inscription", /7 is not in the colour set "D"/],
  [given([], "INT", "hd []"), "bad-inscription", /exception Empty/],
  [given([], "INT", "n"), "colour-set-too-large", /variable "n"/],
  [given([ml("fun f x = 1 + f x;")], "INT", "f 0"), "evaluation-limit", /too deeply/],
])("fault %# is refused by name, with a line", async (text, code, message) => {
  await expect(endings(text)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
    line: expect.any(Number),
  });
});

test("a use inside an expression is refused", async () => {
  await expect(endings(given([ml('val _ = use "a.sml";')], "INT", "1"))).rejects.toMatchObject({ code: "unread-use" });
});

test("damaged files give a result or an error of ours", async () => {
  const random = new Random(1, 0);
  const codes = new Set();
  for (let round = 0; round < 400; round++) {
    const parts = [PIPELINE, philosophers(3)][round % 2].split(round % 4 < 2 ? /(?<=>)(?=<)/ : /\b/);
    const at = random.below(parts.length);
    parts[at] = ["", parts[random.below(parts.length)], parts[at] + parts[at]][random.below(3)];
    try {
      await simulateNet((await readNet(parts.join(""))).net, { runs: 1, maxSteps: 5, seed: 1 });
    } catch (error) {
      expect(error).toBeInstanceOf(NetoddsError);
      codes.add(error.code);
    }
  }
  expect(codes.size).toBeGreaterThan(3);
});

describe("a world that is written as a .cpn", () => {
  const references = JSON.parse(readFileSync("test/reference/wumpus.json", "utf8")).filter(
    ({ agent = "random", weights }) => agent === "random" && !weights,
  );
  const textOf = (world) => toCpn(toScenario(world));

  test.each([
    ...references,
    { name: "a variant", scenario: { ...CLASSIC, rules: { arrows: 2, miss: "1/3", return: true } } },
  ])("gives the same graph and fractions: $name", async ({ scenario }) => {
    const world = await analyze(scenario, { method: "exact" });
    const { net } = await readNet(textOf(scenario));
    const written = await analyzeNet(net, { method: "exact" });
    expect([written.states, written.edges, written.deadStates]).toEqual([world.states, world.edges, world.deadStates]);
    expect([written.probability.endless, written.steps.all.mean]).toEqual([
      world.probability.endless,
      world.steps.all.mean,
    ]);
    const { bounds } = await stateSpace(net);
    const winning = Object.entries(bounds).flatMap(([place, { upperMultiset }]) =>
      Array.from(upperMultiset.matchAll(/\(3,[01],[01],[123][,\d]*\)/g), ([token]) => `"${place}" has ${token}`),
    );
    const win =
      winning.length > 0
        ? (await analyzeNet(net, { method: "exact", outcomes: { win: winning.join(" or ") } })).probability.win.exact
        : "0";
    expect(win).toBe(world.probability.win.exact);
  });

  test("stays a world, until a guard is changed", () => {
    const text = textOf(CLASSIC);
    const run = (content, ...flags) =>
      JSON.parse(netodds(["analyze", saved("world.cpn", content), "--json", ...flags]).stdout);
    expect(run(text)).toMatchObject({
      agent: "random",
      warnings: [],
      probability: { win: { exact: "1231653469/3488912875" } },
    });
    const edited = text.replace(/(<cond\b.*?<text\b[^>]*>)[^<]*/s, "$1[false]");
    expect(run(edited)).toMatchObject({ warnings: [{ code: "edited-net" }], target: "deadlock" });
    const winning = ["--outcome", "win=R10 has (3,1,1,2)"];
    expect(run(text, ...winning).probability.win.exact).toBe("1231653469/3488912875");
    expect(run(edited, ...winning).probability.win.exact).not.toBe("1231653469/3488912875");
    expect(run(text.replace(/(<cond\b.*?<text\b[^>]*>)[^<]*/s, "$1[mystery]")).error.code).toBe("unknown-name");
  });
});

describe("the command", () => {
  test("reads a .sml file beside the net, and no other", () => {
    saved("more.sml", "val answer = 42;");
    const run = (name) => netodds(["analyze", saved("uses.cpn", given([ml(`use "${name}";`)], "INT", "answer"))]);
    expect(run("more.sml")).toMatchObject({ status: 0, stdout: expect.stringContaining("1`42") });
    expect(run(join(folder, "more.sml"))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("net's own folder"),
    });
  });

  test("gives a net with no definition, which a module can't pass on", async () => {
    const { net } = await readNet(PIPELINE);
    expect(() => net.definition).toThrow(expect.objectContaining({ code: "no-definition" }));
    const module = `import { readNet } from "${new URL("../../dist/lib/index.js", import.meta.url)}";
      export default (await readNet(${JSON.stringify(PIPELINE)})).net;`;
    expect(netodds(["analyze", saved("passed.mjs", module)])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("the .cpn file itself"),
    });
  });

  test("replays a simulation report", () => {
    const report = (value) =>
      `CPN Tools simulation report\n\n1\t0\tStep @ (1:Double)\n - n = 1\n2\t0\tStep @ (2:Double)\n - n = ${value}\n`;
    const run = (value) =>
      netodds(["verify", saved("pipeline.cpn", PIPELINE), "--results", saved("report.txt", report(value))]);
    expect(run(2)).toMatchObject({ status: 0, stdout: expect.stringContaining("Every firing is legal") });
    expect(run(3)).toMatchObject({ status: 1, stdout: expect.stringContaining("not enabled with n = 3") });
  });
});
