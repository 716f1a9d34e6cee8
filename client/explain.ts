// The commands that explain a log. The server reports what has a place in the workspace, and this
// file the rest.
import { randomUUID } from "node:crypto";
import { posix } from "node:path";
import {
  commands,
  Diagnostic,
  DiagnosticSeverity,
  Disposable,
  env,
  languages,
  ProgressLocation,
  Range,
} from "vscode";
import { type Uri, window, workspace } from "vscode";
import { type LanguageClient, WorkDoneProgress } from "vscode-languageclient/node";
import { withoutLinks } from "../server/src/base/notifications";
import {
  CLEAR_LOG_REQUEST,
  EXPLAIN_REQUEST,
  type ExplainAnswer,
  type ExplainParams,
} from "../server/src/lsp/protocol";

interface Log extends ExplainParams {
  /** The document that holds the log, asked for only if a failure has to be shown in it. */
  readonly document: () => Uri | Thenable<Uri>;
  readonly firstLine?: number;
}

async function chosenFile(given?: Uri): Promise<Log | undefined> {
  const uri =
    given ??
    (
      await window.showOpenDialog({ title: "Explain a Flink or Spark log", openLabel: "Explain" })
    )?.[0];
  return uri && { name: posix.basename(uri.path), uri: uri.toString(), document: () => uri };
}

async function clipboard(): Promise<Log> {
  const text = await env.clipboard.readText();
  const document = async (): Promise<Uri> =>
    (await workspace.openTextDocument({ content: text, language: "log" })).uri;
  return { name: "the clipboard", text, document };
}

function selection(): Log | undefined {
  const editor = window.activeTextEditor;
  if (!editor || editor.selection.isEmpty) {
    void window.showInformationMessage("Select a part of a log first.");
    return undefined;
  }
  const { document, selection: range } = editor;
  return {
    name: "the selection",
    text: document.getText(range),
    document: () => document.uri,
    firstLine: range.start.line,
  };
}

/** Returns undefined if the request is cancelled or fails. */
function ask(
  client: LanguageClient,
  { name, uri, text }: Log,
): Thenable<ExplainAnswer | undefined> {
  const options = {
    location: ProgressLocation.Notification,
    title: withoutLinks(`Reading ${name}`),
    cancellable: true,
  };
  return window.withProgress(options, async (progress, token) => {
    const workDoneToken = randomUUID();
    let done = 0;
    const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (value) => {
      if (value.kind !== "report") return;
      progress.report({ message: value.message, increment: (value.percentage ?? done) - done });
      done = value.percentage ?? done;
    });
    try {
      return await client.sendRequest<ExplainAnswer>(
        EXPLAIN_REQUEST,
        { name, uri, text, workDoneToken },
        token,
      );
    } catch (error) {
      if (!token.isCancellationRequested)
        void window.showErrorMessage(withoutLinks((error as Error).message));
      return undefined;
    } finally {
      listener.dispose();
    }
  });
}

function onLogLine(
  { line, rule, severity, message }: ExplainAnswer["unplaced"][number],
  firstLine = 0,
): Diagnostic {
  const range = new Range(firstLine + line, 0, firstLine + line, Number.MAX_SAFE_INTEGER);
  const lesser =
    severity === "warning" ? DiagnosticSeverity.Warning : DiagnosticSeverity.Information;
  const level = severity === "error" ? DiagnosticSeverity.Error : lesser;
  return Object.assign(new Diagnostic(range, message, level), { source: "kryolens", code: rule });
}

/** `idle` is what to say while there is no client. */
export function offerExplain(current: () => LanguageClient | undefined, idle: string): Disposable {
  const inLog = languages.createDiagnosticCollection("kryolens-log");
  const explaining =
    (choose: (uri?: Uri) => Log | undefined | Promise<Log | undefined>) => async (uri?: Uri) => {
      const client = current();
      if (!client) return void window.showInformationMessage(idle);
      const log = await choose(uri);
      const answer = log && (await ask(client, log));
      if (!answer) return;
      const { placed, unplaced, warning } = answer;
      inLog.clear();
      if (unplaced.length > 0)
        inLog.set(
          await log.document(),
          unplaced.map((each) => onLogLine(each, log.firstLine)),
        );
      if (warning) void window.showWarningMessage(withoutLinks(`${warning}.`));
      const [first] = placed;
      const convert = client.protocol2CodeConverter;
      if (first || unplaced.length > 0)
        await commands.executeCommand("workbench.actions.view.problems");
      else
        void window.showInformationMessage(
          withoutLinks(`kryolens found no serialization failure in ${log.name}.`),
        );
      if (first)
        await window.showTextDocument(convert.asUri(first.uri), {
          selection: convert.asRange(first.range),
        });
    };
  return Disposable.from(
    inLog,
    // The next untitled document gets the same URI. A change of language fires this event too.
    workspace.onDidCloseTextDocument(({ uri, isClosed }) => {
      if (isClosed && uri.scheme === "untitled") inLog.delete(uri);
    }),
    commands.registerCommand("kryolens.explainFile", explaining(chosenFile)),
    commands.registerCommand("kryolens.explainClipboard", explaining(clipboard)),
    commands.registerCommand("kryolens.explainSelection", explaining(selection)),
    commands.registerCommand("kryolens.clearLog", async () => {
      inLog.clear();
      await current()?.sendRequest(CLEAR_LOG_REQUEST, {});
    }),
  );
}
