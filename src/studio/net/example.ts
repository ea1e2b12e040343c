import type { NetSetup } from "./setup.js";

const at = (x: number, y: number): string => `<posattr x="${x}" y="${y}"/>`;
const label = (tag: string, text: string): string => `<${tag}><text>${text.replaceAll("<", "&lt;")}</text></${tag}>`;

const place = (name: string, position: string, set: string, marking = ""): string =>
  `<place id="${name}">${position}<text>${name}</text>${label("type", set)}${label("initmark", marking)}</place>`;

const transition = (name: string, position: string, guard: string): string =>
  `<trans id="${name}">${position}<text>${name}</text>${label("cond", guard)}</trans>`;

const arc = (orientation: string, from: string, to: string, text: string, bends: string[] = []): string => {
  const [placeId, transitionId] = orientation === "PtoT" ? [from, to] : [to, from];
  const ends = `<transend idref="${transitionId}"/><placeend idref="${placeId}"/>`;
  const points = bends.map((bend) => `<bendpoint>${bend}</bendpoint>`).join("");
  return `<arc orientation="${orientation}">${ends}${label("annot", text)}${points}</arc>`;
};

const DECLARATIONS = [
  "<ml>val goal = 5;</ml>",
  "<ml>val sides = 3;</ml>",
  "<color><id>UNIT</id><unit/></color>",
  "<color><id>INT</id><int/></color>",
  "<color><id>THROW</id><product><id>INT</id><id>INT</id></product></color>",
  "<var><type><id>INT</id></type><id>s</id><id>d</id></var>",
];

const PAGE = [
  place("Score", at(0, 0), "INT", "1`0"),
  place("Thrown", at(230, 0), "THROW"),
  place("Won", at(0, -130), "UNIT"),
  place("Lost", at(230, -130), "UNIT"),
  transition("Throw", at(80, 0), "[s < goal]"),
  transition("Add", at(115, 65), "[d > 1]"),
  transition("Stop", at(0, -70), "[s >= goal]"),
  transition("Bust", at(230, -70), ""),
  arc("PtoT", "Score", "Throw", "s"),
  arc("TtoP", "Throw", "Thrown", "(s, discrete(1, sides))"),
  arc("PtoT", "Thrown", "Add", "(s, d)", [at(290, 0), at(290, 65)]),
  arc("TtoP", "Add", "Score", "s + d", [at(-55, 65), at(-55, 0)]),
  arc("PtoT", "Score", "Stop", "s"),
  arc("TtoP", "Stop", "Won", ""),
  arc("PtoT", "Thrown", "Bust", "(s, 1)"),
  arc("TtoP", "Bust", "Lost", ""),
];

/** Throw a die and add it up until the goal is reached, unless a 1 comes first. */
export const EXAMPLE: NetSetup = {
  file: {
    name: "Dice.cpn",
    text: `<workspaceElements><cpnet><globbox>${DECLARATIONS.join("\n")}</globbox>
<page id="Dice"><pageattr name="Dice"/>${PAGE.join("\n")}</page></cpnet></workspaceElements>`,
    beside: [],
  },
  parameters: {},
  outcomes: [
    ["win", "Won"],
    ["bust", "Lost"],
  ],
};
