// A report in a webview, and what its buttons do.
import { homedir } from "node:os";
import { env, Range, Uri, ViewColumn, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { editorUrl, type PageMessage, reportPage, titleOf } from "../../server/src/runs/page";
import type { RunReport, Stage } from "../../server/src/runs/report";
import { applyAdvice } from "./apply";
import { reportingFailure } from "./failures";

export function showReport(report: RunReport, client: () => LanguageClient): void {
  const column = window.activeTextEditor ? ViewColumn.Beside : ViewColumn.Active;
  const panel = window.createWebviewPanel("kryolens.runs", titleOf(report), column, {
    enableScripts: true,
    enableForms: false,
    enableFindWidget: true,
    retainContextWhenHidden: true,
    localResourceRoots: [],
  });
  panel.webview.html = reportPage(report, { webview: true });
  // A message only chooses among what the report holds: no path or value comes from the page.
  const act = async ({ action, stage }: PageMessage): Promise<void> => {
    // Files open beside the report, which stays in view.
    const beside = panel.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
    if (action === "open") await open(report.stages[Number(stage)]?.source, beside);
    else if (action === "save-html") await save(report, "html");
    else if (action === "save-json") await save(report, "json");
    else if (report.kind === "locality") await applyAdvice(client(), report, beside);
  };
  // A double click sends two messages, and the second is dropped while the first is at work.
  const pending = new Set<PageMessage["action"]>();
  const listener = panel.webview.onDidReceiveMessage(async (message: PageMessage) => {
    if (pending.has(message.action)) return;
    pending.add(message.action);
    await reportingFailure(() => act(message));
    pending.delete(message.action);
  });
  panel.onDidDispose(() => void listener.dispose());
}

async function open(source: Stage["source"], viewColumn: ViewColumn): Promise<void> {
  if (!source) return;
  await window.showTextDocument(Uri.file(source.path), {
    selection: new Range(source.line - 1, 0, source.line - 1, 0),
    viewColumn,
  });
}

async function save(report: RunReport, format: "html" | "json"): Promise<void> {
  const folder = workspace.workspaceFolders?.[0]?.uri ?? Uri.file(homedir());
  const target = await window.showSaveDialog({
    defaultUri: Uri.joinPath(folder, `spark-${report.kind}.${format}`),
    filters: { [format.toUpperCase()]: [format] },
  });
  if (!target) return;
  const text =
    format === "json"
      ? `${JSON.stringify(report, undefined, 2)}\n`
      : reportPage(report, { sourceUrl: ({ path, line }) => editorUrl(path, line, env.uriScheme) });
  await workspace.fs.writeFile(target, Buffer.from(text));
}
