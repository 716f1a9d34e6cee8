import { workspacePath } from "../host/files";
import {
  compareRuns,
  HistoryError,
  type HistoryOptions,
  listRuns,
  localityOfRun,
} from "../host/history";
import { editorUrl, reportPage } from "../runs/page";
import type { RunReport, Thresholds } from "../runs/report";
import { withSources } from "../runs/sources";
import { fileOfCallSite } from "../features/call-sites";
import { compareLines, listLines, localityLines } from "./formats/runs";
import { openProject } from "./project";
import { jsonText, print, printable, shownPath } from "./terminal";

interface ServerOptions {
  server: string;
  timeout?: number;
}

export interface ListOptions extends ServerOptions {
  format: "text" | "json";
  limit?: number;
}

export interface RunReportOptions extends ServerOptions {
  format: "text" | "json" | "html";
  source: boolean;
}

export type LocalityOptions = RunReportOptions & Thresholds;

/** Where the command line takes what an error asks for. */
const FLAGS: Partial<Record<HistoryError["remedy"], string>> = {
  token: " The token is read from KRYOLENS_HISTORY_TOKEN.",
  patience: " --timeout sets a longer wait.",
};

/** On a terminal, progress is one line that rewrites itself, and is gone at the end. */
async function ask<T>(
  { server, timeout }: ServerOptions,
  request: (options: HistoryOptions) => Promise<T>,
): Promise<T> {
  const onProgress = (message: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${printable(message)}`);
  };
  try {
    return await request({
      server,
      timeout,
      token: process.env.KRYOLENS_HISTORY_TOKEN,
      onProgress,
    });
  } catch (error) {
    if (error instanceof HistoryError) error.message += FLAGS[error.remedy] ?? "";
    throw error;
  } finally {
    onProgress("");
  }
}

async function located(
  root: string,
  report: RunReport,
  paths: readonly string[],
): Promise<RunReport> {
  const { workspace } = await openProject(root, paths, {});
  const files = report.stages.map(
    ({ callSite }) => callSite && fileOfCallSite(workspace, callSite),
  );
  return withSources(
    report,
    files.map((file) => file && shownPath(file.path)),
  );
}

async function show(
  root: string,
  read: RunReport,
  paths: readonly string[],
  { format, source }: RunReportOptions,
): Promise<void> {
  const report = source ? await located(root, read, paths) : read;
  if (format === "json") print([jsonText(report)]);
  else if (format === "html")
    print([
      reportPage(report, { sourceUrl: ({ path, line }) => editorUrl(workspacePath(path), line) }),
    ]);
  else
    print(
      (report.kind === "compare" ? compareLines(report) : localityLines(report)).map(printable),
    );
}

export async function list(options: ListOptions): Promise<void> {
  const runs = await ask(options, (history) => listRuns({ ...history, limit: options.limit }));
  print(options.format === "json" ? [jsonText({ runs })] : listLines(runs).map(printable));
}

export async function compare(
  root: string,
  [a, b]: [string, string],
  paths: string[],
  options: RunReportOptions,
): Promise<void> {
  await show(
    root,
    await ask(options, (history) => compareRuns(a, b, { ...history, root })),
    paths,
    options,
  );
}

export async function locality(
  root: string,
  id: string,
  paths: string[],
  options: LocalityOptions,
): Promise<void> {
  const { minLocal, maxAny, maxFetchWait, maxSchedulerDelay } = options;
  const thresholds = { minLocal, maxAny, maxFetchWait, maxSchedulerDelay };
  await show(
    root,
    await ask(options, (history) => localityOfRun(id, { ...history, thresholds })),
    paths,
    options,
  );
}
