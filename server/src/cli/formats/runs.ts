// The reports on runs, as tables for a terminal.
import { cacheSizeText } from "../../runs/caches";
import {
  type ComparedStage,
  type CompareReport,
  LEVELS,
  type LocalityReport,
  type Metric,
  METRICS,
  type Metrics,
  type Run,
  type Stage,
} from "../../runs/report";
import {
  formatChange,
  formatCount,
  formatDuration,
  formatShare,
  formatValue,
} from "../../runs/units";

const ABSENT = "-";
const ALL_METRICS = Object.keys(METRICS) as Metric[];

/** `align` has an `l` or an `r` for each column. */
function table(align: string, rows: readonly (readonly string[])[]): string[] {
  const widths = Array.from(align, (_, column) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  const padded = (cell: string, column: number): string =>
    align[column] === "r" ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0);
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}

/** Joins the parts that are not empty, with a blank line between them. */
function paragraphs(parts: readonly (readonly string[])[]): string[] {
  return parts
    .filter((part) => part.length > 0)
    .flatMap((part, index) => (index > 0 ? ["", ...part] : part));
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/**
 * Returns a stage's name with the path of its source in place of the file's name, so that a
 * terminal can link it.
 */
function stageName({ name, source }: Stage): string {
  return source ? `${name.slice(0, name.indexOf(" at "))} at ${source.path}:${source.line}` : name;
}

function runRow({ id, name, started, duration, finished, sparkVersion, user }: Run): string[] {
  const start = `${started.slice(0, 19).replace("T", " ")} UTC`;
  return [id, start, finished ? formatDuration(duration) : "unfinished", sparkVersion, user, name];
}

const RUN_HEADER = ["Run", "Started", "Duration", "Spark", "User", "Name"];

export function listLines(runs: readonly Run[]): string[] {
  return runs.length > 0
    ? table("llrlll", [RUN_HEADER, ...runs.map(runRow)])
    : ["The server lists no application."];
}

function metricTable(
  metrics: readonly Metric[],
  a: Metrics | undefined,
  b: Metrics | undefined,
): string[] {
  const rows = metrics.map((metric) => {
    const { label, unit } = METRICS[metric];
    const values = [a, b].map((side) => (side ? formatValue(side[metric], unit) : ABSENT));
    return [label, ...values, a && b ? formatChange(a[metric], b[metric]) : ""];
  });
  return indented(table("lrrr", [["", "A", "B", "Change"], ...rows]));
}

function stageLines(stage: ComparedStage): string[] {
  const { a, b } = stage;
  const ids =
    a?.stageId === b?.stageId
      ? [a?.stageId]
      : [a && `${a.stageId} of A`, b && `${b.stageId} of B`].filter(Boolean);
  const used = ALL_METRICS.filter(
    (metric) => (a?.metrics[metric] ?? 0) > 0 || (b?.metrics[metric] ?? 0) > 0,
  );
  return [
    `Stage ${ids.join(", ")}: ${stageName(stage)}`,
    ...metricTable(used, a?.metrics, b?.metrics),
  ];
}

export function compareLines({
  a,
  b,
  verdict,
  notComparable,
  stages,
  settings,
  notes,
}: CompareReport): string[] {
  const differences = settings.flatMap((each) => [
    each.key,
    `  A: ${each.a ?? "(not set)"}`,
    `  B: ${each.b ?? "(not set)"}`,
  ]);
  const caches = Object.entries({ A: a, B: b }).flatMap(([side, run]) =>
    (run.caches ?? []).map((cache) => [
      side,
      `RDD ${cache.rddId} ${cache.name}`,
      cache.storageLevel,
      cacheSizeText(cache),
    ]),
  );
  const failures = [a, b].flatMap(({ failure }) => failure ?? []);
  return paragraphs([
    failures,
    table("lllrlll", [
      ["", ...RUN_HEADER],
      ["A", ...runRow(a)],
      ["B", ...runRow(b)],
    ]),
    [...verdict.sentences.slice(failures.length), ...indented(notComparable)],
    ["In total", ...metricTable(ALL_METRICS, a.totals, b.totals)],
    caches.length > 0 ? ["Caches", ...indented(table("lllr", caches))] : [],
    settings.length > 0
      ? ["Settings that differ", ...indented(differences)]
      : ["No setting differs."],
    ...stages.map(stageLines),
    notes,
  ]);
}

export function localityLines({
  run,
  failure,
  summary,
  stages,
  recommendation,
  notes,
}: LocalityReport): string[] {
  const header = [
    "Stage",
    "Reads",
    "Tasks",
    "PROCESS",
    "NODE",
    "NO_PREF",
    "RACK",
    "ANY",
    "Fetch wait",
    "Sched. delay",
    "Median task",
    "Name",
  ];
  const rows = stages.map((stage) => [
    `${stage.flags.length > 0 ? "! " : ""}${stage.stageId}`,
    stage.reads,
    formatCount(stage.tasks),
    ...LEVELS.map((level) => (stage.levels[level] > 0 ? formatShare(stage.shares[level]) : ABSENT)),
    `${formatDuration(stage.fetchWait)} (${formatShare(stage.fetchWaitShare)})`,
    formatDuration(stage.schedulerDelay),
    formatDuration(stage.medianTaskTime),
    stageName(stage),
  ]);
  const flagged = stages.filter(({ flags }) => flags.length > 0);
  return paragraphs([
    failure ? [failure] : [],
    table("llrlll", [RUN_HEADER, runRow(run)]),
    summary.filter((sentence) => sentence !== failure),
    stages.length > 0 ? table("rlrrrrrrrrrl", [header, ...rows]) : [],
    ...flagged.map((stage) => [
      `Stage ${stage.stageId}: ${stageName(stage)}`,
      ...indented(stage.flags.map(({ message }) => message)),
    ]),
    recommendation ? [recommendation.message] : [],
    notes,
  ]);
}
