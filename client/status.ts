import { Disposable, languages, LanguageStatusSeverity, Uri, window } from "vscode";
import type { Command, DocumentSelector, LanguageStatusItem } from "vscode";
import { State, type LanguageClient } from "vscode-languageclient/node";
import {
  ENGINES_CHANGED,
  ENGINES_REQUEST,
  type EngineStatus,
  SKIPPED_REQUEST,
  type SkippedItem,
} from "../server/src/lsp/protocol";

const RESTART: Command = { title: "Restart", command: "kryolens.restart" };
const OPEN_SETTINGS: Command = {
  title: "Set version",
  command: "workbench.action.openSettings",
  arguments: ["kryolens"],
};

/**
 * A language status item with the engine version that the active file is judged by, why, and how
 * much of the file was skipped.
 */
export function showStatus(client: LanguageClient, selector: DocumentSelector): Disposable {
  const item = languages.createLanguageStatusItem("kryolens.engines", selector);
  item.name = "kryolens";
  let latest = 0;
  const update = async (): Promise<void> => {
    const ticket = ++latest;
    const uri = window.activeTextEditor?.document.uri;
    if (client.state !== State.Running) showServerState(item, client.state);
    if (client.state !== State.Running || !uri) return;
    const document = { uri: client.code2ProtocolConverter.asUri(uri) };
    const [engines, skipped] = await Promise.all([
      client.sendRequest<EngineStatus[]>(ENGINES_REQUEST, document),
      client.sendRequest<SkippedItem[]>(SKIPPED_REQUEST, document),
    ]);
    if (ticket !== latest) return;
    showEngines(item, engines);
    showSkipped(item, skipped);
  };
  const refresh = (): void =>
    void update().catch((error: unknown) =>
      client.error("The engine version is unknown.", error, false),
    );
  refresh();
  return Disposable.from(
    item,
    client.onDidChangeState(refresh),
    client.onNotification(ENGINES_CHANGED, refresh),
    window.onDidChangeActiveTextEditor(refresh),
  );
}

function showServerState(item: LanguageStatusItem, state: State): void {
  const stopped = state === State.Stopped;
  item.text = "kryolens";
  item.detail = stopped ? "stopped" : "starting";
  item.busy = !stopped;
  item.severity = stopped ? LanguageStatusSeverity.Error : LanguageStatusSeverity.Information;
  item.command = RESTART;
}

function showEngines(item: LanguageStatusItem, engines: readonly EngineStatus[]): void {
  const source = engines.find((engine) => engine.uri)?.uri;
  item.text = engines.map((engine) => engine.label).join(", ") || "kryolens";
  item.detail =
    asText(engines.map((engine) => engine.reason).join("; ")) ||
    "this module uses neither Flink nor Spark";
  item.busy = false;
  item.severity = LanguageStatusSeverity.Information;
  item.command = source
    ? { title: "Open", command: "vscode.open", arguments: [Uri.parse(source)] }
    : OPEN_SETTINGS;
}

const MOST_SKIPPED_SHOWN = 3;

function showSkipped(item: LanguageStatusItem, skipped: readonly SkippedItem[]): void {
  if (skipped.length === 0) return;
  const reasons = skipped
    .slice(0, MOST_SKIPPED_SHOWN)
    .map(({ location, reason }) => `line ${location.range.start.line + 1}: ${asText(reason)}`);
  item.text += `, ${skipped.length} skipped`;
  item.detail = [...reasons, item.detail].join("; ");
}

/**
 * The item renders `[label](target)` as a link and `$(name)` as an icon, and a reason quotes the
 * user's paths.
 */
function asText(text: string): string {
  return text.replace(/([\]$])\(/g, "$1\u200B(");
}
