import { statSync } from "node:fs";
import { posix } from "node:path";
import { isReadable } from "../host/selection";
import { loadFolder } from "../host/files";
import { readText } from "../host/text";
import { isRelevant, mayBeScript } from "../documents/kinds";
import { loadSurroundings } from "../host/project";
import { foldersFrom, isWithin } from "../project/paths";
import type { Documents } from "./documents";

/**
 * With more changes at once, as after switching branches, one walk of everything is quicker than a
 * walk to each.
 */
const MANY = 100;

/** Reads from the workspace folders just the files that the CLI would. */
export class Disk {
  roots: readonly string[] = [];

  constructor(
    private readonly documents: Documents,
    private readonly warn: (message: string) => void,
  ) {}

  changeFolders(added: readonly string[], removed: readonly string[]): void {
    this.roots = [...this.roots.filter((root) => !removed.includes(root)), ...added];
    for (const folder of [...removed, ...added]) this.read(folder);
  }

  /** Catches up with whatever has happened at these paths, of files or folders. */
  reread(paths: readonly string[]): void {
    const scopes = [
      ...new Set(
        paths.map((path) => (posix.basename(path) === ".gitignore" ? posix.dirname(path) : path)),
      ),
    ];
    const known = scopes.every(isRelevant) ? undefined : this.knownFolders();
    const wanted = scopes.filter(
      (path) => this.dependsOnTextOf(path) || known?.has(path) || isFolder(path),
    );
    for (const scope of wanted.length > MANY ? this.roots : wanted) this.read(scope);
  }

  /** A script that has been read counts even if it has lost its first line, or is gone. */
  dependsOnTextOf(path: string): boolean {
    return (
      posix.basename(path) === ".gitignore" ||
      isReadable(path) ||
      (mayBeScript(path) && this.documents.savedPaths().includes(path))
    );
  }

  private knownFolders(): Set<string> {
    const parents = new Set(this.documents.savedPaths().map((path) => posix.dirname(path)));
    return new Set([...parents].flatMap((folder) => [...foldersFrom(folder)]));
  }

  private read(scope: string): void {
    const found = new Map<string, string>();
    for (const root of this.roots.filter(
      (each) => isWithin(each, scope) || isWithin(scope, each),
    )) {
      const into = {
        file: () => undefined,
        setFile: (path: string, text: string) => void found.set(path, text),
      };
      const skipped = [
        ...loadFolder(into, root, scope),
        ...(scope === root ? loadSurroundings(into, root) : []),
      ];
      for (const { path, reason } of skipped) this.warn(`Skipped ${path}: ${reason}.`);
    }
    // An open document counts wherever it lies, and its byte order mark is only to be seen on disk.
    for (const path of this.documents
      .openPaths()
      .filter((each) => isWithin(scope, each) && !found.has(each))) {
      try {
        found.set(path, readText(path));
      } catch {
        // It has not been saved yet, or cannot be read. The editor's text stands alone.
      }
    }
    for (const path of this.documents.savedPaths()) {
      if (isWithin(scope, path) && !found.has(path)) this.documents.setSaved(path, undefined);
    }
    for (const [path, text] of found) this.documents.setSaved(path, text);
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
