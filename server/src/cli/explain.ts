import { Lines } from "../base/lines";
import { secretSpans, starred } from "../base/secrets";
import { openLog, scanLog, whyUnread } from "../host/log";
import type { LogScan } from "../logs/scanner";
import { explain, type Unplaced } from "../features/explain";
import type { Overrides, Workspace } from "../project/workspace";
import { loadEarlier, type RefComparison } from "./against";
import { type Diagnostic, diagnosticOf } from "./diagnostics";
import { lineHash } from "./formats/line-hash";
import { openProject } from "./project";
import { findingLines, fixOnRequest, printReport, type ReportOptions } from "./report";
import { note, printable, shownPath } from "./terminal";

export type ExplainOptions = Overrides & ReportOptions & RefComparison;

const STDIN = "-";
const ERASE_LINE = "\r\x1B[K";

async function scan(workspace: Workspace, logFile: string, name: string): Promise<LogScan> {
  const show = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(ERASE_LINE + printable(text));
  };
  try {
    const log =
      logFile === STDIN
        ? { stream: process.stdin, share: () => undefined }
        : await openLog(logFile);
    return await scanLog(workspace, log, (done) => show(`Reading ${name}: ${done}`));
  } catch (error) {
    throw new Error(`cannot read ${name}: ${whyUnread(error)}`, { cause: error });
  } finally {
    show("");
  }
}

function onLogLine(file: string, { line, text, ...finding }: Unplaced): Diagnostic {
  const place = { file, line: line + 1, column: 1, endLine: line + 1, endColumn: text.length + 1 };
  const shown = starred(text, secretSpans(text, "line"));
  return {
    ...place,
    ...finding,
    related: [],
    fixes: [],
    source: { ...place, text: shown },
    lineHash: () => lineHash(new Lines(shown), 0),
  };
}

/** Returns the exit status. */
export async function explainLog(
  root: string,
  logFile: string,
  paths: readonly string[],
  options: ExplainOptions,
): Promise<number> {
  const project = await openProject(root, paths, options);
  const { workspace } = project;
  if (options.against !== undefined) await loadEarlier(workspace, paths, options);
  const file = logFile === STDIN ? STDIN : shownPath(logFile);
  const name = logFile === STDIN ? "standard input" : file;
  const explanation = explain(workspace, await scan(workspace, logFile, name), name);
  if (explanation.warning) note(explanation.warning);
  const fixed = fixOnRequest(project, () => explanation.findings(), options);
  const diagnostics = [
    ...explanation.findings().map((finding) => diagnosticOf(workspace, finding)),
    ...explanation.unplaced.map((each) => onLogLine(file, each)),
  ];
  return printReport(diagnostics, options, () => [
    ...fixed,
    ...findingLines(`Read ${name}`, diagnostics, options),
  ]);
}
