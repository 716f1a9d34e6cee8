import picomatch from "picomatch";
import { Disposable, workspace, type TextDocument, type Uri } from "vscode";
import { EVIDENCE, type Evidence } from "./evidence";

/**
 * For each kind of evidence. In a larger project, opening a file that imports an engine still
 * counts.
 */
const MAX_FILES = 2000;
const NOT_THE_USERS = "**/{node_modules,.git,.venv,site-packages}/**";

const isForeign = picomatch(NOT_THE_USERS, { dot: true });
const MATCHERS = EVIDENCE.map((evidence) => ({
  evidence,
  matches: picomatch(evidence.glob, { dot: true }),
}));

/**
 * Calls `found` once, as soon as the workspace uses Flink or Spark. Until then it watches files and
 * open documents.
 */
export function whenEngineIsUsed(found: () => void): Disposable {
  let waiting = true;
  const stop = (): void => {
    waiting = false;
    for (const listener of listeners.splice(0)) listener.dispose();
  };
  const conclude = (used: boolean): void => {
    if (!used || !waiting) return;
    stop();
    found();
  };
  const checkDocument = (document: TextDocument): void => conclude(documentShows(document));
  const checkWorkspace = (): void => void workspaceShows(() => waiting).then(conclude);
  const watch = (evidence: Evidence): Disposable[] => {
    const watcher = workspace.createFileSystemWatcher(evidence.glob);
    const checkFile = (uri: Uri): void => void fileShows(uri, evidence).then(conclude);
    return [watcher, watcher.onDidCreate(checkFile), watcher.onDidChange(checkFile)];
  };
  const listeners: { dispose(): unknown }[] = [
    ...EVIDENCE.flatMap(watch),
    workspace.onDidOpenTextDocument(checkDocument),
    workspace.onDidChangeTextDocument(({ document }) => checkDocument(document)),
    workspace.onDidChangeWorkspaceFolders(checkWorkspace),
  ];
  workspace.textDocuments.forEach(checkDocument);
  checkWorkspace();
  return new Disposable(stop);
}

function documentShows(document: TextDocument): boolean {
  const { scheme, path } = document.uri;
  if (scheme !== "file" || isForeign(path)) return false;
  return MATCHERS.some(
    ({ evidence, matches }) => matches(path) && (evidence.text?.test(document.getText()) ?? true),
  );
}

async function workspaceShows(stillWanted: () => boolean): Promise<boolean> {
  for (const evidence of EVIDENCE) {
    if (!stillWanted()) return false;
    for (const uri of await workspace.findFiles(evidence.glob, NOT_THE_USERS, MAX_FILES)) {
      if (await fileShows(uri, evidence)) return true;
    }
  }
  return false;
}

async function fileShows(uri: Uri, { text }: Evidence): Promise<boolean> {
  if (isForeign(uri.path)) return false;
  try {
    return text?.test(new TextDecoder().decode(await workspace.fs.readFile(uri))) ?? true;
  } catch {
    return false; // A file that is gone or unreadable shows nothing.
  }
}
