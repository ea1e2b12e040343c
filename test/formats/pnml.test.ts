import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { netSubject } from "../../src/games/nets/subject.js";
import { analyzeNet, InputError, LimitError, readNet, stateSpace } from "../../src/index.js";

const tag = (name, ...parts) => `<${name}>${parts.join("")}</${name}>`;
const label = (name, text) => tag(name, tag("text", text));
const value = (name, text) => tag(name, tag("value", text));
const at = (x, y) => `<graphics><position x="${x}" y="${y}"/></graphics>`;
const place = (id, tokens = 0, more = "") => `<place id="${id}">${label("initialMarking", tokens)}${more}</place>`;
const transition = (id, more = "") => `<transition id="${id}">${more}</transition>`;
const arc = (from, to, more = "") => `<arc id="${from}-${to}" source="${from}" target="${to}">${more}</arc>`;
const typed = (type, weight = 1) => `<type value="${type}"/>${label("inscription", weight)}`;
const pnml = (...parts) => `<pnml>\n<net id="n">\n${parts.join("\n")}\n</net></pnml>`;
const tool = (name, data) => `<toolspecific tool="${name}">${data}</toolspecific>`;
const prom = (properties) =>
  tool(
    "StochasticPetriNet",
    Object.entries(properties)
      .map(([key, text]) => `<property key="${key}">${text}</property>`)
      .join(""),
  );
const PROM_NET = prom({ executionPolicy: "race (enabling memory)" });
const pm4py = (properties) => prom(properties).replace(">", ' version="0.2">');
const exponential = (parameter, more) => ({
  distributionType: "EXPONENTIAL",
  distributionParameters: parameter,
  ...more,
});
const woped = (probability) => tool("WoPeD", tag("probability", probability));
const inNet = (text, ...parts) => text.replace("</net>", `${parts.join("")}</net>`);
const afterNet = (text, ...parts) => text.replace("</pnml>", `${parts.join("")}</pnml>`);
/** Gives elements further attributes, by their ids. */
const marked = (text, attributes) =>
  Object.entries(attributes).reduce((old, [id, more]) => old.replace(`id="${id}"`, `id="${id}" ${more}`), text);
const choice = (a, b, arcA = "", arcB = "") =>
  pnml(
    transition("a", a),
    transition("b", b),
    place("start", 1),
    place("A", 0, label("name", "Left side")),
    place("B"),
    arc("start", "a", arcA),
    arc("start", "b", arcB),
    arc("a", "A"),
    arc("b", "B"),
  );

const op = (name, ...terms) => tag(name, ...terms.map((term) => tag("subterm", term)));
const structured = (name, term) => tag(name, tag("structure", term));
const [x, y] = ["x", "y"].map((name) => `<variable refvariable="${name}"/>`);
const [red, green, blue] = ["r", "g", "b"].map((name) => `<useroperator declaration="${name}"/>`);
const [C, PAIR] = ["C", "Pair"].map((name) => `<usersort declaration="${name}"/>`);
const DOT = '<useroperator declaration="dot"/>';
const ALL = tag("all", C);
const times = (count, term) => op("numberof", `<numberconstant value="${count}"/>`, term);
const COLOURS = tag("cyclicenumeration", ...["r", "g", "b"].map((id) => `<feconstant id="${id}" name="${id}"/>`));
const symmetric = ({
  sort = C,
  from = sort,
  to = sort,
  marking = ALL,
  take = x,
  give = x,
  guard = "",
  base = COLOURS,
}) =>
  pnml(
    transition("t", guard && structured("condition", guard)),
    `<place id="P">${structured("type", from)}${structured("hlinitialMarking", marking)}</place>`,
    `<place id="Q">${structured("type", to)}</place>`,
    arc("P", "t", structured("hlinscription", take)),
    arc("t", "Q", structured("hlinscription", give)),
    structured(
      "declaration",
      tag(
        "declarations",
        `<namedsort id="C">${base}</namedsort><namedsort id="Pair">${tag("productsort", C, C)}</namedsort>`,
        `<variabledecl id="x">${C}</variabledecl><variabledecl id="y">${C}</variabledecl>`,
        '<namedsort id="unused"><string/></namedsort>',
        `<partition id="heat">${C}<partitionelement id="warm">${red}</partitionelement>`,
        `<partitionelement id="cold">${green}${blue}</partitionelement></partition>`,
      ),
    ),
  );

const netOf = async (text) => (await readNet(text)).net;
const endings = async (text) => (await analyzeNet(await netOf(text))).endings.map(({ marking }) => marking);
const sizeOf = async (text) => {
  const { nodes, arcs } = await stateSpace(await netOf(text));
  return [nodes, arcs];
};

const PIPE = choice(value("rate", "0.5") + value("timed", true), value("rate", "2") + value("timed", true));
const PLAIN = choice("", "");
const rate = (text) => `distribution="exponential" rate="${text}"`;
const delay = (text, weight) => `distribution="constant" value="${text}" weight="${weight}"`;
const NORMAL = prom({ distributionType: "NORMAL", distributionParameters: "5;1" });
const IN_TURN = inNet(
  choice(prom({ weight: 1 }), prom({ weight: 2 })),
  ...[transition("c", NORMAL), transition("d", NORMAL), arc("A", "c"), arc("B", "d")],
);
const SUBPROCESS = inNet(
  choice(tool("WoPeD", tag("subprocess", true)), "", woped(0.7), woped(0.3)),
  `<page id="a"><net>${place("start")}${place("A")}${transition("t")}${arc("start", "t")}${arc("t", "A")}</net></page>`,
);
const PAGES = pnml(
  `<page id="one">${place("p", 4, at(0, 0))}${transition("t", at(100, 0))}${place("q", 0, at(200, 50))}`,
  arc("p", "t", label("inscription", 2) + at(50, 40)) + arc("t", "q"),
  `<page id="two"><referencePlace id="r" ref="q">${at(0, 0)}</referencePlace>`,
  `${transition("u", at(90, 0))}${arc("r", "u")}</page></page>`,
);

test.each([
  ["no weights", choice("", ""), "1/2"],
  ["PIPE's weights", choice(value("rate", "0.1"), value("rate", "0.2")), "1/3"],
  ["PIPE's priorities", choice(value("priority", 2), value("priority", 1)), "1"],
  ["PIPE's race", PIPE, "1/5"],
  ["immediate before timed", choice(value("timed", true) + value("priority", 9), ""), "0"],
  ["ProM's weights", choice(prom({ weight: 3 }), prom({ weight: 1 })), "3/4"],
  ["ProM's priorities", choice(prom({ priority: 1 }), prom({ priority: 2 })), "0"],
  ["a weight of 0", choice(prom({ weight: 0 }), prom({})), "0"],
  ["ProM's means", inNet(choice(pm4py(exponential(1)), pm4py(exponential(9))), PROM_NET), "9/10"],
  ["ProM's older means", choice(prom(exponential(0.5, { priority: 3 })), prom(exponential(2))), "4/5"],
  [
    "ProM's preselection",
    inNet(choice(prom(exponential(1, { weight: 3 })), NORMAL), prom({ executionPolicy: "global preselection" })),
    "3/4",
  ],
  ["delays that take turns", IN_TURN, "1/3"],
  ["PM4Py's weights", choice(pm4py(exponential(5, { weight: 3 })), pm4py({ priority: 1 })), "3/4"],
  ["PM4Py's other delays", choice(pm4py({ distributionType: "UNIFORM" }), ""), "1/2"],
  ["PM4Py's zero", choice(pm4py({ weight: 0 }), pm4py({})), "0"],
  ["PM4Py's zeros", choice(pm4py({ weight: 0 }), pm4py({ weight: 0 })), "1/2"],
  ["WoPeD's arcs", choice("", "", woped(0.3), woped(0.7)), "3/10"],
  ["WoPeD's unset arcs", choice("", "", woped("0.0"), woped("0.0")), "1/2"],
  [
    "WoPeD's unset arc after a set one",
    choice("", "", woped(0.3), woped(0.7)).replace('target="A">', `$&${woped(0)}`),
    "3/10",
  ],
  ["WoPeD's way into a subprocess", SUBPROCESS, "7/10"],
  [
    "PIPE's rate parameter",
    inNet(choice('<toolspecific tool="PIPE" rateDefinition="r"/>', ""), '<definition id="r" expression="4"/>'),
    "4/5",
  ],
  ["TAPAAL's weights", afterNet(marked(PLAIN, { a: 'weight="w"' }), '<constant name="w" value="3"/>'), "3/4"],
  ["TAPAAL's infinite weight", marked(PLAIN, { a: 'weight="inf"', b: 'weight="9"' }), "1"],
  ["TAPAAL's rates", marked(PLAIN, { a: `${rate(4)} weight="9"`, b: rate(1) }), "4/5"],
  ["TAPAAL's delay of 0", marked(PLAIN, { a: delay("0.0", 0), b: rate(1) }), "1"],
  [
    "TAPAAL's delays when they are off",
    afterNet(marked(PLAIN, { a: delay(1, 1), b: delay(1, 1) }), '<feature isStochastic="false"/>'),
    "1/2",
  ],
  ["TAPAAL's arc weights", marked(PLAIN, { "start-b": 'type="timed" inscription="[0,inf)" weight="2"' }), "1"],
  [
    "TAPAAL's inhibitor",
    marked(inNet(PLAIN, '<place id="k" initialMarking="1"/>', arc("k", "b")), { "k-b": 'type="tapnInhibitor"' }),
    "1",
  ],
  ["an inactive component", afterNet(PLAIN, '<net id="off" active="false"/>'), "1/2"],
  ["a module", PLAIN.replace(/<net.*<\/net>/s, "<module>$&</module>"), "1/2"],
  ["harmless markup", choice(tag("silent", true), label("type", "AND") + label("description", "text")), "1/2"],
])("chances: %s", async (_, text, exact) => {
  const odds = await analyzeNet(await netOf(text), { outcomes: { left: '"Left side"' } });
  expect(odds.probability.left.exact).toBe(exact);
});

const timed = (text, more = "") => value("rate", text) + value("timed", true) + more;
const thrice = (text) => text.replace("<text>1<", "<text>3<");

test.each([
  ["PIPE's formula", thrice(choice(timed("#(start) / 2"), timed(0))), "11/3"],
  ["PIPE's servers", thrice(choice(timed(1, value("infiniteServer", true)), timed(0))), "11/6"],
  ["PIPE's arcs", thrice(choice(timed(1), timed(0), value("inscription", "Default,ceil(#(start, Default) / 2)"))), "2"],
  ["ProM's means", choice(prom(exponential(2)), prom(exponential(6))), "3/2"],
  ["TAPAAL's rates", marked(PLAIN, { a: rate(4), b: rate(1) }), "1/5"],
  ["other delays", IN_TURN, undefined],
  ["PM4Py's delays", choice(pm4py(exponential(5)), pm4py({})), undefined],
  [
    "preselection",
    inNet(choice(prom(exponential(1)), prom(exponential(2))), prom({ executionPolicy: "global preselection" })),
    undefined,
  ],
])("time: %s", async (_, text, exact) => {
  const { net, warnings } = await readNet(text);
  expect((await analyzeNet(net)).time?.all.mean.exact).toBe(exact);
  expect(warnings.map(({ code }) => code)).toEqual(exact ? [] : ["untimed"]);
});

const finals = (...markings) =>
  tag(
    "finalmarkings",
    ...markings.map((counts) =>
      tag(
        "marking",
        ...Object.entries(counts).map(([id, count]) => `<place idref="${id}">${tag("text", count)}</place>`),
      ),
    ),
  );
const reopening = (text) => inNet(text, transition("again"), arc("A", "again"), arc("again", "start"));

test.each([
  ["ends a run that could go on", inNet(reopening(PLAIN), finals({ A: 1, B: 0 })), "1/2"],
  ["may follow the net", afterNet(PLAIN, finals({ B: 1 })), "1/2"],
  ["may be one of several", inNet(PLAIN, finals({ A: 1 }, { B: 1 })), "1"],
  ["may be a place's label", PLAIN.replace('<place id="B">', `$&${label("finalMarking", 1)}`), "1/2"],
  ["needs its counts", inNet(PLAIN, finals({ A: 2 })), "0"],
  ["needs all else empty", inNet(PLAIN, place("left", 1), finals({ A: 1 })), "0"],
  ["overlooks a companion", inNet(PLAIN, place("k", 0, value("capacity", 1)), finals({ A: 1 })), "1/2"],
  ["of zeros is none", inNet(PLAIN, finals({ A: 0 })), undefined],
])("a final marking %s", async (_, text, exact) =>
  expect((await analyzeNet(await netOf(text))).probability.final?.exact).toBe(exact),
);

const filling = (more, ...arcs) => pnml(place("p", 0, more), transition("t"), arc("t", "p"), ...arcs);
const emptying = (...arcs) => pnml(place("p", 3), place("once", 1), transition("t"), arc("once", "t"), ...arcs);

test.each([
  ["pages and references", PAGES, [6, 6]],
  ["an inhibitor", filling("", arc("p", "t", typed("inhibitor"))), [2, 1]],
  ["a weighted inhibitor", filling("", arc("p", "t", typed("inhibitor", 3))), [4, 3]],
  ["a capacity", filling(value("capacity", 2)), [3, 2]],
  ["a test that fails", emptying(arc("p", "t", typed("test", 4))), [1, 0]],
  ["a test of tokens that are taken", emptying(arc("p", "t", typed("test", 3)), arc("p", "t")), [2, 1]],
  [
    "PIPE's classes",
    pnml(place("p", "Default,5,Red,2"), transition("t"), arc("p", "t", value("inscription", "Red,1"))),
    [3, 2],
  ],
  [
    "WoPeD's subprocess",
    pnml(
      place("p", 1) +
        place("q") +
        transition("s", tool("WoPeD", tag("subprocess", true))) +
        arc("p", "s") +
        arc("s", "q"),
      `<page id="s"><net>${place("p")}${place("m")}${place("q")}${transition("t")}${transition("u")}`,
      `${arc("p", "t")}${arc("t", "m")}${arc("m", "u")}${arc("u", "q")}</net></page>`,
    ),
    [3, 2],
  ],
  ["TAPAAL's plain token", symmetric({ sort: "<dot/>", marking: DOT, take: DOT, give: DOT }), [2, 1]],
  ["a variable", symmetric({}), [8, 12]],
  ["a multiple", symmetric({ marking: op("add", ALL, red), take: times(2, x) }), [2, 1]],
  ["a multiple of none", symmetric({ marking: red, take: op("add", red, times(0, x)) }), [4, 3]],
  ["a free variable", symmetric({ marking: red, give: y }), [4, 3]],
  ["an order", symmetric({ guard: op("lessthan", x, blue) }), [4, 4]],
  [
    "a repeat in a tuple",
    symmetric({ from: PAIR, to: C, marking: tag("all", PAIR), take: op("tuple", x, x) }),
    [8, 12],
  ],
  [
    "a partition",
    symmetric({
      guard: op(
        "equality",
        `<partitionelementof refpartition="heat">${tag("subterm", x)}</partitionelementof>`,
        '<useroperator declaration="cold"/>',
      ),
    }),
    [4, 4],
  ],
])("sizes: %s", async (_, text, size) => expect(await sizeOf(text)).toEqual(size));

test("a reset arc empties its place before the output", async () => {
  const [marking] = await endings(emptying(arc("p", "t", label("arctype", "reset")), arc("t", "p")));
  expect(marking).toMatch(/p: 1`\(\)/);
});

test.each([
  [op("predecessor", x), '1`"b"'],
  [op("successor", x), '1`"g"'],
  [op("subtract", ALL, x), '1`"b" ++ 1`"g"'],
  [times(3, x), '3`"r"'],
])("terms: %s", async (give, tokens) =>
  expect((await endings(symmetric({ marking: red, give })))[0]).toContain(tokens),
);

test("the first part of a product changes fastest, which seeds rely on", async () => {
  const { net } = await readNet(symmetric({ from: PAIR, to: C, marking: tag("all", PAIR), take: op("tuple", x, y) }));
  expect(net.definition.places.P.slice(0, 4).join(" ")).toBe("r,r g,r b,r r,g");
});

const HUGE = '<finiteintrange start="1" end="1000000000"/>';
const number = (n) => `<finiteintrangeconstant value="${n}">${HUGE}</finiteintrangeconstant>`;
const SWAP = symmetric({
  base: HUGE,
  sort: PAIR,
  marking: op("tuple", number(5), number(7)),
  take: op("tuple", x, y),
  give: op("tuple", y, x),
});

test("tokens bind variables of a huge sort, which can't be listed", async () => {
  expect((await endings(SWAP))[0]).toContain("1`(7,5)");
  await expect(readNet(symmetric({ base: HUGE, marking: number(1), give: y }))).rejects.toThrow(LimitError);
  await expect(readNet(pnml(place("p", 1e12)))).rejects.toThrow(LimitError);
});

test.each([
  [choice("<delay><interval><cn>1</cn><cn>2</cn></interval></delay>", ""), "a time interval", 3],
  [choice(prom(exponential(1)), NORMAL), '"normal" that may race with "a"', 4],
  [IN_TURN.replace("<text>1<", "<text>2<"), '"normal" that may race with "d"', 12],
  [marked(PLAIN, { b: rate(1) }), '"constant" that may race with "b"', 3],
  [choice(prom(exponential(0)), prom({})), "mean delay of 0", 3],
  [choice(prom({}), ""), "neither immediate nor timed", 4],
  [choice(prom({}), prom({})).replace("<text>1<", "<text>0<"), "no initial marking", 2],
  [choice(prom({ servers: 2 }), ""), '"servers" from the tool', 3],
  [choice(prom({}) + value("rate", 2), prom({})), "two tools", 3],
  [inNet(reopening(choice(pm4py({}), "")), finals({ A: 1 })), "out of the final marking", 12],
  [inNet(PLAIN, finals({ nowhere: 1 })), '"nowhere"', 12],
  [choice("", "", woped(0.7), woped(0)), "add up to 17/10", 5],
  [choice("", "", woped(1), woped(0)), "100% beside one of 0%", 5],
  [marked(PLAIN, { a: 'speed="2"' }), 'the attribute "speed"', 3],
  [marked(PLAIN, { n: 'semantics="step"' }), 'the attribute "semantics"', 2],
  [PLAIN.replace("<initialMarking", '$& times="2"'), 'the attribute "times"', 5],
  [marked(PLAIN, { start: 'initialMarking="2"' }), "Keep one", 5],
  [marked(PLAIN, { start: 'invariant="&lt;= 3"' }), "age invariant", 5],
  [marked(PLAIN, { "start-a": 'inscription="[1,2]"' }), "time interval", 8],
  [marked(PLAIN, { a: 'player="1"' }), "opposing player", 3],
  [marked(PLAIN, { a: 'guard="x>1"' }), "data guard", 3],
  [marked(symmetric({}), { "P-t": 'weight="2"' }), "in a coloured net", 6],
  [inNet(PLAIN, '<token id="Red" enabled="false"/>'), "disabled class", 2],
  [choice(label("type", "XOR"), ""), '"XOR"', 3],
  [choice(tool("Yasper", label("emitor", true)), ""), "emitor", 3],
  [choice(tool("Yasper", tag("processingTime", label("mean", 2))), ""), '"processingTime"', 3],
  [choice("", "", tool("Yasper", label("connectionWeight", 2))), '"connectionWeight"', 8],
  [choice(value("rate", "#(nowhere)"), ""), "names no place", 3],
  [pnml(transition("t", value("timed", true) + value("infiniteServer", true)), place("p")), "infinite server", 3],
  [choice(tool("Other", tag("priority", 2)), ""), '"priority" from the tool "Other"', 3],
  [choice("<script/>", ""), 'the element "script"', 3],
  [choice("", "", typed("stopwatch")), '"stopwatch"', 8],
  [choice(label("condition", "x > 1"), "").replace(/<initialMarking>.*?<\/initialMarking>/g, ""), "text alone", 3],
  [symmetric({ give: op("mod", x, x) }), 'the operator "mod"', 7],
  [symmetric({ give: op("tuple", x, x) }), "another sort", 7],
  [symmetric({ base: C }), "defined by itself", 8],
  [pnml(place("p"), place("p")), "shares its id", 4],
  [pnml(place("p"), '<referencePlace id="r" ref="r"/>'), "circle", 4],
  [pnml(place("p", -1)), "whole number", 3],
])("refusal %#", async (text, words, line) => {
  const message = expect.stringContaining(words);
  await expect(readNet(text, { source: "f.pnml" })).rejects.toMatchObject({ message, line, source: "f.pnml" });
});

test("the branches of WoPeD's XOR go by its name", async () => {
  const xor = label("name", "check") + tool("WoPeD", '<operator id="t" type="104"/>');
  const branches = ["t_op_2", "t_op_1"].map((id) => transition(id, xor) + arc("p", id));
  const { deadTransitions } = await stateSpace(await netOf(pnml(place("p"), ...branches)));
  expect(deadTransitions).toEqual(["check (2)", "check (1)"]);
});

test("pages are drawn where the file has them", async () => {
  const { drawNet } = await netSubject(await netOf(PAGES), {});
  const svg = await drawNet("svg");
  const [p, q] = [...svg.matchAll(/<ellipse cx="([-\d.]+)" cy="([-\d.]+)"/g)].map((found) =>
    found.slice(1).map(Number),
  );
  expect([q[0] - p[0], q[1] - p[1]]).toEqual([200, 50]);
  expect(svg).toMatch(/>one<.*>two</s);
  const viz = await (await import("@viz-js/viz")).instance();
  expect(viz.render(await drawNet("dot"), { format: "svg" })).toMatchObject({ status: "success", errors: [] });
});

test("damaged files give only the user's errors", async () => {
  const samples = [
    PIPE,
    PAGES,
    SUBPROCESS,
    inNet(IN_TURN, PROM_NET, finals({ A: 1 })),
    marked(PLAIN, { a: rate(2), b: delay(0, 1) }),
    SWAP,
    symmetric({ guard: op("lessthan", x, blue), give: op("subtract", ALL, times(2, y)) }),
  ];
  const piecesOf = (text) => text.match(/<(\w+)[^<>]*>(?:(?!<\1\b).)*?<\/\1>|<[^<>]*\/>|"[^"<>]*"|(?<=>)[^<>]+/g);
  const leavesOf = (text) => text.match(/<[^<>]*\/>|"[^"<>]*"|(?<=>)[^<>\n]+|<subterm>.*?<\/subterm>/g);
  const spares = [...samples.flatMap(leavesOf), "", '""', '"__proto__"', '"constructor"', "1e999", "-1", ALL, PAIR];
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...spares)), { minLength: 1, maxLength: 2 });
  let read = 0;
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...samples), edits, async (sample, changes) => {
      const pieces = [...piecesOf(sample), ...leavesOf(sample)];
      const text = changes.reduce((old, [index, spare]) => old.replace(pieces[index % pieces.length], spare), sample);
      try {
        const net = await netOf(text);
        read++;
        await stateSpace(net, { maxStates: 100 });
      } catch (error) {
        if (!(error instanceof InputError || error instanceof LimitError) || error.code === "function-failed")
          throw error;
      }
    }),
    { seed: 16, numRuns: 1500 },
  );
  expect(read).toBeGreaterThan(100);
});

test("the command takes PNML in .xml, on threads, and without --set", () => {
  const folder = mkdtempSync(join(tmpdir(), "pnml-"));
  const file = join(folder, "race.xml");
  writeFileSync(file, `<?xml version="1.0"?><!-- <other> -->${PIPE}`);
  const run = (...args) =>
    JSON.parse(spawnSync(process.execPath, ["dist/bin/netodds.js", ...args, "--json"], { encoding: "utf8" }).stdout);
  try {
    expect(run("analyze", file, "--outcome", "right=B")).toMatchObject({
      name: "race",
      format: "pnml",
      probability: { right: { exact: "4/5" } },
      time: { all: { mean: { exact: "2/5" } } },
    });
    expect(run("simulate", file, "--runs", "1000000", "--jobs", "2").counts.deadlock).toBe(1_000_000);
    expect(run("space", file, "--set", "n=2").error.code).toBe("unknown-parameter");
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test.each([
  ["a variable", x, "3/5"],
  ["its copies", times(2, x), "3/4"],
  ["beside a constant", op("add", x, red), "3/5"],
  ["and its successor", op("add", x, op("successor", x)), "1"],
])("a symmetric net counts the ways to pick equal tokens: %s", async (_, take, chance) => {
  const { net } = await readNet(symmetric({ marking: op("add", times(3, red), times(2, green)), take }));
  const { probability } = await analyzeNet(net, { outcomes: { red: "Q has r", other: "Q" } });
  expect(probability.red.exact).toBe(chance);
});
