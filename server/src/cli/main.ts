import { dirname } from "node:path";
import { Command, CommanderError } from "commander";
import { description, version } from "../../../package.json";
import { addCheck } from "./commands/check";
import { addConfig } from "./commands/config";
import { addExplain } from "./commands/explain";
import { addLsp } from "./commands/lsp";
import { addMeasure } from "./commands/measure";
import { addRegistrations } from "./commands/registrations";
import { addRuns } from "./commands/runs";
import { addTypes } from "./commands/types";
import { note } from "./terminal";

const COULD_NOT_RUN = 2;

const program = new Command("kryolens")
  .description(description)
  .version(version)
  .exitOverride()
  .configureOutput({
    outputError: (message) =>
      note(
        message
          .replace(/^error: /, "")
          .trim()
          .replaceAll("\n", " "),
      ),
  });

for (const add of [
  addCheck,
  addExplain,
  addTypes,
  addRegistrations,
  addRuns,
  addConfig,
  addMeasure,
  addLsp,
])
  add(program, dirname(__dirname));

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  note(`cannot write the output: ${error.message}`);
  process.exitCode = COULD_NOT_RUN;
});

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError))
    note(error instanceof Error ? error.message : String(error));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
});
