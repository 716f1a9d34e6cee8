import type { Command } from "commander";
import type { ExplainOptions } from "../explain";
import { formatOption, pathsArgument, versionOption } from "../options";

export function addExplain(program: Command, root: string): void {
  program
    .command("explain")
    .description("put the failures in a Flink or Spark log on the code and settings at fault")
    .argument("<logfile>", "the log, plain or .gz, or - for standard input")
    .addArgument(pathsArgument())
    .addOption(formatOption("text", "json", "sarif", "github"))
    .addOption(versionOption("flink"))
    .addOption(versionOption("spark"))
    .option(
      "--against <ref>",
      "the git branch, tag or commit that wrote the savepoint, to name a lost operator",
    )
    .option("--fix", "apply the safe fixes")
    .option(
      "--unsafe-fixes",
      "with --fix, apply the preferred fix of every finding, even if it changes a serializer",
    )
    .action(async (logFile: string, paths: string[], options: ExplainOptions) => {
      if (options.unsafeFixes && !options.fix) throw new Error("--unsafe-fixes needs --fix");
      const { explainLog } = await import("../explain");
      process.exitCode = await explainLog(root, logFile, paths, options);
    });
}
