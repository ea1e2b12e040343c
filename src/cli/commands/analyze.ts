import { type Command, InvalidArgumentError, Option } from "commander";
import type { Search } from "../../api/find.js";
import { USUAL_KIND } from "../../api/kinds.js";
import { exactParameter } from "../../api/names.js";
import { parseRequirement, type Requirement } from "../../math/range.js";
import type { Page } from "../../report/page.js";
import type { Plotted } from "../../report/plots.js";
import { InputError } from "../../text/errors.js";
import { isModuleName } from "../../text/file-names.js";
import { quoted } from "../../text/safe.js";
import type { AnalysisFlags } from "../analysis.js";
import { action, reportFailure } from "../failure.js";
import { addChoiceFlags, addJobFlags, addQuestionFlags, asArgument, NET_AIMS } from "../flags.js";
import type { GameFlags } from "../game-options.js";
import { addNetFlags } from "../net-flags.js";
import { outlivingOutput } from "../standard-output.js";
import { addWorldFlags } from "../world-flags.js";

const EXAMPLES = `
Examples:
  netodds analyze cave.yaml --within 10
  netodds analyze cave.yaml --agent all
  netodds analyze lake.txt --agent optimal --save-policy best.csv
  netodds analyze lake.txt --policy q.npy --within 100
  netodds analyze tournament/ --rules textbook --agent expert,optimal --csv > odds.csv
  netodds analyze levels/ --require 20%..40% --report levels.html
  netodds analyze risk.mjs --set attackers=2..10 --set defenders=5
  netodds analyze duel.mjs --ever "value(hero)<3" --avoid "lead>=3"
  netodds analyze duel.mjs --given win --distribution steps --plot steps.svg
  netodds analyze duel.mjs --find skill=0.1..0.8 --so-that win=50%
  netodds analyze monopoly.mjs --long-run
  netodds analyze pig-choices.mjs --minimize turns --save-policy pig.csv
  netodds analyze huge-cave.yaml --method bounded --jobs 2
  echo '{size: 4, treasure: [4, 4], pits: [2, 3]}' | netodds analyze - --json`;

interface AnalyzeFlags extends GameFlags, AnalysisFlags {
  find?: string;
  soThat?: string;
}

function parsePlot(path: string): string {
  if (/\.svg$/i.test(path)) return path;
  throw new InvalidArgumentError("A plot is SVG. Give a name that ends in .svg.");
}

function parseReport(path: string): string {
  if (/\.html?$/i.test(path)) return path;
  throw new InvalidArgumentError("A report is a web page. Give a name that ends in .html.");
}

/** The flags of every command that gives odds. */
export function addAnalysisFlags(command: Command): Command {
  return addQuestionFlags(command)
    .option(
      "--require <name=low..high>",
      "exit with 1 if an outcome, a reward, steps, time or another figure is outside this range; with no name, the target",
      (text, earlier: Requirement[] = []) => [...earlier, asArgument(() => parseRequirement(text))],
    )
    .option("--plot <file>", "draw the distributions, the sweep, or the worlds' curve, as SVG", parsePlot)
    .option("--report <file>", "also write the results with their maps and charts as one HTML page", parseReport)
    .option("--json", "print a line of JSON for each result, with every digit")
    .addOption(new Option("--csv", "print a row for each result, for a spreadsheet").conflicts("json"));
}

export function addAnalyzeCommand(program: Command): void {
  const command = program
    .command("analyze")
    .description("Compute the odds of Wumpus worlds or of your own nets, exactly or within proven bounds.")
    .argument("<path...>", "world files, folders of them, nets, or - for standard input");
  addWorldFlags(addAnalysisFlags(command), { allowsAll: true });
  addJobFlags(addChoiceFlags(addNetFlags(command, { sweeps: true }), NET_AIMS, { saves: true }))
    .option("--find <name=low..high>", "search a net's parameter, to 9 digits or with a step such as n=1..99:1")
    .option("--so-that <figure=value>", "for where this outcome, reward or other figure crosses the value")
    .addHelpText("after", EXAMPLES)
    .action(action(analyzePaths));
}

/** The flags, with the parameter that is searched for set to its first value, which makes the file a net. */
async function withSearch(flags: AnalyzeFlags): Promise<[AnalyzeFlags, Search?]> {
  const { find, soThat, set = [] } = flags;
  if (find === undefined && soThat === undefined) return [flags];
  if (find === undefined || soThat === undefined)
    throw new InputError("usage", "--find and --so-that go together, as in --find p=0..1 --so-that win=50%.");
  const search = (await import("../../api/find.js")).parseSearch(find, soThat);
  if (set.some(([name]) => name === search.parameter))
    throw new InputError("usage", `${quoted(search.parameter)} is both set and searched for. Leave out its --set.`);
  return [{ ...flags, set: [...set, [search.parameter, [exactParameter(search.span.first)]]] }, search];
}

async function analyzePaths(sources: string[], given: AnalyzeFlags): Promise<void> {
  // Loaded here, so that --help and other commands don't pay for them.
  const [
    { errorOf, kindsOf, listItems, withVariants },
    { optionsOf },
    { analyzeAlone, pageText, writingFiles },
    { open },
    { HOST },
  ] = await Promise.all([
    import("../inputs.js"),
    import("../game-options.js"),
    import("../analysis.js"),
    import("../../api/load.js"),
    import("../host.js"),
  ]);
  const [flags, search] = await withSearch(given);
  const listed = await listItems(sources, flags);
  if (search && kindsOf(listed).has(USUAL_KIND) && !isModuleName(flags.rules))
    throw new InputError(
      "usage",
      "--find searches a parameter of a net, or of --rules. To find a world of some difficulty, use netodds design.",
    );
  const options = await optionsOf(flags, kindsOf(listed));
  const items = await withVariants(listed, options);
  const [forOne] =
    Object.entries({ "--save-policy": flags.savePolicy, "--each-state": flags.eachState, "--find": search }).find(
      ([, value]) => value !== undefined,
    ) ?? [];
  const [only] = items.length === 1 && (!flags.csv || forOne || flags.plot || flags.report) ? items : [];
  if (only && "place" in only) {
    const place = { source: only.place.source };
    const work =
      "fault" in only
        ? Promise.reject(errorOf(only))
        : analyzeAlone(place, flags, options, async (all) =>
            search ? (await import("../../api/find.js")).openFound(only, search, all, HOST) : open(only, all, HOST),
          );
    return work.catch(async (thrown) => {
      const error = reportFailure(thrown, { json: flags.json, ...place });
      if (flags.csv && flags.report) await (await import("../batch.js")).printFailureRow(only, error);
    });
  }
  if (forOne)
    throw new InputError(
      "usage",
      `${forOne} is for one game. Give one file, with one --world, one --agent, and one value for each --set.`,
    );
  if (
    flags.plot !== undefined &&
    [...kindsOf(items)].some((kind) => kind !== USUAL_KIND) &&
    (sources.length > 1 || !flags.set)
  )
    throw new InputError(
      "usage",
      "--plot draws one game's distributions, one net's sweep, or the curve of several worlds. Give one net, or only worlds.",
    );
  const { analyzeBatch } = await import("../batch.js");
  const files = [
    {
      path: flags.plot,
      text: async ({ plots }: { plots: Plotted[] }) => [await (await import("../../api/analysis.js")).plot(plots)],
    },
    { path: flags.report, text: pageText },
  ];
  const batch = async (): Promise<void> =>
    void (await writingFiles<Page & { plots: Plotted[] }>(files, () => analyzeBatch(items, flags, options)));
  // The page is still wanted if `head` has seen enough of the table.
  return flags.report === undefined ? batch() : outlivingOutput(batch, () => {});
}
