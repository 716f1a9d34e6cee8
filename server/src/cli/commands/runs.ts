import { type Command, InvalidArgumentError, Option } from "commander";
import { parseTime } from "../../options/spark/quantities";
import { DEFAULT_THRESHOLDS } from "../../runs/report";
import { formatDuration, formatShare } from "../../runs/units";
import { formatOption, pathsArgument } from "../options";
import type { ListOptions, LocalityOptions, RunReportOptions } from "../runs";

const DAY = 86_400_000;
const SOURCES = "where the job's sources are";
const RUN = "an application's id, or ID/ATTEMPT";

function percentage(text: string): number {
  const digits = /^(\d+(?:\.\d+)?) ?%$|^(\d+)$/.exec(text.trim());
  const value = Number(digits?.[1] ?? digits?.[2]);
  // A bare 0.7 could mean 70% or 0.7%.
  if (!(value <= 100))
    throw new InvalidArgumentError("Give a percentage from 0 to 100, such as 70 or 12.5%.");
  return value / 100;
}

function time(text: string): number {
  const value = Number(/^\d+$/.test(text) ? Number(text) * 1000 : parseTime(text));
  if (!(value >= 0 && value <= DAY))
    throw new InvalidArgumentError("Give a time of up to a day, such as 500ms, 3s or 2min.");
  return value;
}

function limit(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1.");
  return Number(text);
}

function shareOption(flag: string, meaning: string, share: number): Option {
  return new Option(`--${flag} <percent>`, meaning)
    .argParser(percentage)
    .default(share, formatShare(share));
}

function subcommand(
  runs: Command,
  name: string,
  description: string,
  ...formats: string[]
): Command {
  return runs
    .command(name)
    .description(description)
    .requiredOption(
      "--server <url>",
      "the History Server, with any path prefix; a token is read from KRYOLENS_HISTORY_TOKEN",
    )
    .option("--timeout <time>", "how long to wait for each reply (default: 60s)", time)
    .addOption(formatOption("text", "json", ...formats));
}

function report(runs: Command, name: string, description: string): Command {
  return subcommand(runs, name, description, "html").option(
    "--no-source",
    "do not look for the stages' source files",
  );
}

export function addRuns(program: Command, root: string): void {
  const runs = program.command("runs").description("report on Spark runs from a History Server");

  subcommand(runs, "list", "list the latest applications")
    .option("--limit <count>", "how many applications to list (default: 100)", limit)
    .action(async (options: ListOptions) => (await import("../runs")).list(options));

  report(runs, "compare", "put two runs side by side, and say whether Kryo helped")
    .argument("<a>", RUN)
    .argument("<b>", RUN)
    .addArgument(pathsArgument(SOURCES))
    .action(async (a: string, b: string, paths: string[], options: RunReportOptions) =>
      (await import("../runs")).compare(root, [a, b], paths, options),
    );

  const { minLocal, maxAny, maxFetchWait, maxSchedulerDelay } = DEFAULT_THRESHOLDS;
  report(runs, "locality", "show where a run's tasks ran, and recommend spark.locality.wait")
    .argument("<run>", RUN)
    .addArgument(pathsArgument(SOURCES))
    .addOption(
      shareOption(
        "min-local",
        "flag an input stage with fewer tasks node-local or better",
        minLocal,
      ),
    )
    .addOption(shareOption("max-any", "flag an input stage with more tasks at ANY", maxAny))
    .addOption(
      shareOption(
        "max-fetch-wait",
        "flag a stage with more of its run time in fetch wait",
        maxFetchWait,
      ),
    )
    .addOption(
      new Option(
        "--max-scheduler-delay <time>",
        "flag a stage with a longer median scheduler delay",
      )
        .argParser(time)
        .default(maxSchedulerDelay, formatDuration(maxSchedulerDelay)),
    )
    .action(async (id: string, paths: string[], options: LocalityOptions) =>
      (await import("../runs")).locality(root, id, paths, options),
    );
}
