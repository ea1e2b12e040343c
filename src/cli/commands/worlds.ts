import { type Command, InvalidArgumentError, Option } from "commander";
import { lazyAction } from "../failure.js";
import { addChoiceFlags, addJobFlags, NET_AIMS, parseSeed, parseSize, wholeNumberFrom } from "../flags.js";
import { addNetFlags, addSetFlag } from "../net-flags.js";
import { addWorldFlags } from "../world-flags.js";

export function addConvertCommand(program: Command): void {
  const command = program
    .command("convert")
    .description("Write a world from any supported file as netodds YAML, or as a net for CPN Tools or in PNML.")
    .argument("<file>", "the world, or - for standard input")
    .option("-o, --output <file>", "write this .yaml, .cpn or .pnml file, not YAML to standard output");
  addWorldFlags(command).action(lazyAction(() => import("../worlds.js"), "convertFile"));
}

export function addWhatIfCommand(program: Command): void {
  const command = program
    .command("what-if")
    .description("Show, for each room, the chance of winning if a pit were added there or removed.")
    .argument("<file>", "the world, or - for standard input")
    .option("--json", "print the result as one line of JSON, with every room");
  addChoiceFlags(addNetFlags(addWorldFlags(command)), NET_AIMS);
  addJobFlags(command).action(lazyAction(() => import("../worlds.js"), "reportChanges"));
}

const DESIGN_EXAMPLES = `
Examples:
  netodds design --size 6x6 --pits 4 --win 0.245..0.255 --count 5 -o levels
  netodds design --from sketch.yaml --pits 3 --win 60%..70% --agent reasoner
  netodds design --size 5x5 --pits 1..4 --curve 80%..20% --count 10 -o levels
  netodds design --size 5x5 --pits 2 --win 30%..40% --rules keys.mjs --marks key=1,door=2`;

function parsePits(text: string): number | number[] {
  const [, first, last] = /^(\d+)\.\.(\d+)$/.exec(text) ?? [];
  return first ? [first, last].map(wholeNumberFrom(0)) : wholeNumberFrom(0)(text);
}

function parseMarks(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const marks = new Map(Object.entries(earlier));
  for (const item of text.split(",")) {
    const [, name, count] = /^\s*([^=]*[^=\s])\s*=\s*(\d+)\s*$/.exec(item) ?? [];
    if (!name || marks.has(name))
      throw new InvalidArgumentError("Name each mark once, with how many to place, as in key=1,door=2.");
    marks.set(name, Number(count));
  }
  return Object.fromEntries(marks);
}

export function addDesignCommand(program: Command): void {
  const command = program
    .command("design")
    .description("Find Wumpus worlds of a chosen difficulty, or a pack along a curve.")
    .option("--win <low..high>", "the chance of winning, such as 0.2..0.3 or 20%..30%")
    .option("--score <low..high>", "instead, the mean score under --rules textbook, such as 900..950")
    .option("--curve <first..last>", "instead, a pack whose chances go evenly from one to the other, such as 80%..20%")
    .option("--tolerance <chance>", "how far a level may be from the curve (default: 2%, or less if levels are close)")
    .requiredOption("--pits <count>", "how many pits to place; 0 is allowed, and along a curve FIRST..LAST", parsePits)
    .option("--marks <name=count>", "marks to place too, for --rules FILE.mjs, such as key=1,door=2", parseMarks)
    .option("--size <WxH>", "start at 1,1 on an empty board, and also place a Wumpus and a treasure", parseSize)
    .option("--from <file>", "keep all that this sketch has, and add the pits and marks")
    .option("--min-steps <count>", "the fewest steps that a win may take", wholeNumberFrom(0))
    .option("--count <count>", "how many distinct worlds to find (default: 1, or 10 along a curve)", wholeNumberFrom(1))
    .option(
      "--effort <count>",
      "the most worlds to try, for each level of a pack (default: 20,000; fewer if they are slow)",
      wholeNumberFrom(1),
    )
    .option("--max-states <count>", "skip a world with more states (default: 100,000 or more)", wholeNumberFrom(1))
    .option("--seed <number>", "repeat an earlier search (default: drawn and reported)", parseSeed)
    .option("-o, --output <folder>", "save each world there as YAML, beside what the folder holds")
    .option("--json", "print a line of JSON for each world, as analyze does");
  addSetFlag(addWorldFlags(command), "give the module of --rules a parameter, which is saved with each world");
  addJobFlags(command, ["method", "maxSeconds", "jobs", "timings"]).addHelpText("after", DESIGN_EXAMPLES);
  for (const name of ["start", "world", "input-format"]) {
    command.options.find((option) => option.name() === name)?.conflicts("size");
  }
  const search = lazyAction(() => import("../design.js"), "designWorlds");
  command.action((flags) => {
    if ((flags.win ?? flags.score ?? flags.curve) === undefined)
      command.error("error: required option '--win <low..high>' or '--curve <first..last>' not specified");
    return search(undefined, flags);
  });
}

const CEILING_EXAMPLES = `
Examples:
  netodds ceiling
  netodds ceiling --size 4x3 --pit-chance 10% --json`;

export function addCeilingCommand(program: Command): void {
  const command = program
    .command("ceiling")
    .description("Find the best chance that any agent has in the textbook's random worlds.")
    .addOption(new Option("--size <WxH>", "the size of the worlds").argParser(parseSize).default([4, 4], "4x4"))
    .addOption(new Option("--pit-chance <chance>", "for each room but the start").default("1/5", "1/5"))
    .option("--json", "print the result as JSON")
    .option("--max-states <count>", "refuse, with status 3, a size that needs more states", wholeNumberFrom(1));
  addJobFlags(command, ["maxSeconds", "timings"])
    .addHelpText("after", CEILING_EXAMPLES)
    .action((flags) => lazyAction(() => import("../worlds.js"), "printCeiling")(undefined, flags));
}
