import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addAnalyzeCommand } from "./commands/analyze.js";
import { addGraphCommand, addSpaceCommand } from "./commands/inspection.js";
import { addLinesCommands } from "./commands/lines.js";
import { addPlayCommand } from "./commands/play.js";
import { addSimulateCommand } from "./commands/simulate.js";
import { addSolveCommand } from "./commands/solve.js";
import { addStudioCommand } from "./commands/studio.js";
import { addVerifyCommand } from "./commands/verify.js";
import { addCeilingCommand, addConvertCommand, addDesignCommand, addWhatIfCommand } from "./commands/worlds.js";
import { EXIT_BAD_INPUT, reportFailure } from "./failure.js";
import { handleOutputErrors, outlastingModules } from "./standard-output.js";
import { printError, printJson } from "./terminal.js";
import { expectOutputFiles } from "./user-code.js";

const OUTPUT_OPTIONS = ["output", "savePolicy", "runsCsv", "log", "plot", "eachState", "report"];

function createProgram(): Command {
  const program = new Command("netodds")
    .description(`${manifest.description}.`)
    .version(manifest.version)
    .showHelpAfterError("Add --help to see the usage.")
    .configureOutput({
      // These messages repeat what the user typed.
      outputError: (message) => printError(message.trim().replace(/^error: /, "")),
    })
    .hook("preAction", (_, action) => {
      if (OUTPUT_OPTIONS.some((name) => action.opts()[name] !== undefined)) expectOutputFiles();
    })
    .exitOverride();
  addAnalyzeCommand(program);
  addSimulateCommand(program);
  addVerifyCommand(program);
  addPlayCommand(program);
  addGraphCommand(program);
  addSpaceCommand(program);
  addSolveCommand(program);
  addConvertCommand(program);
  addWhatIfCommand(program);
  addDesignCommand(program);
  addCeilingCommand(program);
  addLinesCommands(program);
  addStudioCommand(program);
  return program;
}

handleOutputErrors();
const json = process.argv.includes("--json");
const command = createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (!(error instanceof CommanderError)) {
      reportFailure(error, { json });
    } else if (error.exitCode !== 0) {
      process.exitCode = EXIT_BAD_INPUT;
      if (json) printJson({ error: { code: "usage", message: error.message.replace(/^error: /, "") } });
    }
  });
void outlastingModules(command);
