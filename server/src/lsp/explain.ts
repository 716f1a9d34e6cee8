import { Readable } from "node:stream";
import {
  LSPErrorCodes,
  ResponseError,
  WorkDoneProgress,
  type CancellationToken,
} from "vscode-languageserver/node";
import type {
  WorkDoneProgressBegin,
  WorkDoneProgressEnd,
  WorkDoneProgressReport,
} from "vscode-languageserver/node";
import { Input } from "../base/cells";
import { type Log, openLog, scanLog, whyUnread } from "../host/log";
import type { LogScan } from "../logs/scanner";
import { explain, type Explanation } from "../features/explain";
import type { Finding } from "../features/findings";
import type { Workspace } from "../project/workspace";
import { pathOf } from "./documents";
import {
  CLEAR_LOG_REQUEST,
  EXPLAIN_REQUEST,
  type ExplainAnswer,
  type ExplainParams,
} from "./protocol";
import type { Feature, Session } from "./session";

/** A server has one workspace, and shows one log at a time. */
const shown = new Input<
  { readonly workspace: Workspace; readonly explanation: Explanation } | undefined
>(undefined);

export function loggedFindings(workspace: Workspace): Finding[] {
  const log = shown.get();
  return log?.workspace === workspace ? log.explanation.findings() : [];
}

/**
 * Explains a log, and keeps its findings among the diagnostics until they are mended or cleared.
 */
export const explainLogs: Feature = (session) => {
  const { connection, workspace, documents } = session;
  const answer = session.handler(
    ({ name, scan }: { name: string; scan: LogScan }): ExplainAnswer => {
      const explanation = explain(workspace, scan, name);
      const placed = explanation.findings().map(({ at }) => documents.location(at));
      session.update(() => shown.set({ workspace, explanation }));
      return { placed, unplaced: explanation.unplaced, warning: explanation.warning };
    },
  );
  const scan = session.handler((params: ExplainParams, token) =>
    scanWithProgress(session, params, token),
  );
  connection.onRequest(EXPLAIN_REQUEST, async (params: ExplainParams, token: CancellationToken) =>
    answer({ name: params.name, scan: await scan(params, token) }, token),
  );
  connection.onRequest(CLEAR_LOG_REQUEST, () => session.update(() => shown.set(undefined)));
  return {};
};

async function logOf({ uri, text }: ExplainParams): Promise<Log> {
  if (typeof text === "string")
    return { stream: Readable.from([text], { objectMode: false }), share: () => undefined };
  const path = uri && pathOf(uri);
  if (!path) throw new Error("it is not a file on disk");
  return openLog(path);
}

async function scanWithProgress(
  { connection, workspace }: Session,
  params: ExplainParams,
  token: CancellationToken,
): Promise<LogScan> {
  const { name, workDoneToken } = params;
  const tell = (
    value: WorkDoneProgressBegin | WorkDoneProgressReport | WorkDoneProgressEnd,
  ): void => {
    if (workDoneToken !== undefined)
      void connection.sendProgress(WorkDoneProgress.type, workDoneToken, value);
  };
  tell({ kind: "begin", title: `Reading ${name}`, percentage: 0 });
  try {
    const log = await logOf(params);
    token.onCancellationRequested(() => log.stream.destroy());
    return await scanLog(workspace, log, (message, percentage) =>
      tell({ kind: "report", message, percentage }),
    );
  } catch (error) {
    if (token.isCancellationRequested)
      throw new ResponseError(LSPErrorCodes.RequestCancelled, "The request was cancelled.");
    throw new ResponseError(
      LSPErrorCodes.RequestFailed,
      `kryolens cannot read ${name}: ${whyUnread(error)}.`,
    );
  } finally {
    tell({ kind: "end" });
  }
}
