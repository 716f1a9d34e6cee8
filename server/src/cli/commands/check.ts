import { type Command, Option } from "commander";
import type { CheckOptions } from "../check";
import { formatOption, pathsArgument, versionOption } from "../options";

export function addCheck(program: Command, root: string): void {
  program
    .command("check")
    .description("report findings, and fix them on request")
    .addArgument(pathsArgument())
    .addOption(formatOption("text", "json", "sarif", "github"))
    .addOption(versionOption("flink"))
    .addOption(versionOption("spark"))
    .option(
      "--against <ref>",
      "report what would not restore from a savepoint of this git branch, tag or commit",
    )
    .addOption(
      versionOption(
        "flink",
        "from-flink",
        "report what would not restore from a savepoint of this Flink version",
      ),
    )
    .option("--all-types", "check every class, and not only those that reach Flink")
    .option("--fix", "apply the safe fixes")
    .addOption(
      new Option("--diff", "print what --fix would change, and write nothing").conflicts([
        "fix",
        "format",
        "writeBaseline",
      ]),
    )
    .option(
      "--unsafe-fixes",
      "with --fix or --diff, take the preferred fix of every finding, even if it changes a serializer",
    )
    .option("--baseline <file>", "report only the findings that this file does not accept")
    .addOption(
      new Option("--write-baseline <file>", "accept the present findings in this file").conflicts(
        "baseline",
      ),
    )
    .option("--unused-suppressions", "report the kryolens-ignore comments that silence nothing")
    .option("--show-skipped", "list what could not be checked, with its place and the reason")
    .action(async (paths: string[], options: CheckOptions) => {
      if (options.unsafeFixes && !options.fix && !options.diff)
        throw new Error("--unsafe-fixes needs --fix or --diff");
      const { check } = await import("../check");
      process.exitCode = await check(root, paths, options);
    });
}
