import { sep } from "node:path";
import type {
  Position,
  Range,
  TextDocumentContentChangeEvent,
  TextDocumentItem,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { memo } from "../base/memo";
import type { Location } from "../base/text";
import type { SourceFile, Workspace } from "../project/workspace";

const BOM = "\uFEFF";

/** The workspace's name for a URI, if it is a file's. */
export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === "file" ? parsed.fsPath.replaceAll(sep, "/") : undefined;
}

const shownByEditors = memo((file: SourceFile) =>
  TextDocument.create("", "", 0, file.text.replace(/^\uFEFF/, "")),
);

/**
 * Lays the open documents over the files on disk, and translates between the client's positions and
 * the workspace's offsets. An editor hides a byte order mark and writes it back on saving, so the
 * analysis gets it from the file on disk.
 */
export class Documents {
  private readonly saved = new Map<string, string>();
  private readonly opened = new Map<string, TextDocument>();

  constructor(private readonly workspace: Workspace) {}

  savedPaths(): string[] {
    return [...this.saved.keys()];
  }

  openPaths(): string[] {
    return [...this.opened.keys()];
  }

  /** `undefined` for a file that is gone. */
  setSaved(path: string, text: string | undefined): void {
    if (text === undefined) this.saved.delete(path);
    else this.saved.set(path, text);
    this.publish(path);
  }

  open(path: string, { uri, languageId, version, text }: TextDocumentItem): void {
    this.opened.set(path, TextDocument.create(uri, languageId, version, text));
    this.publish(path);
  }

  edit(path: string, changes: TextDocumentContentChangeEvent[], version: number): void {
    const document = this.opened.get(path);
    if (document) TextDocument.update(document, changes, version);
    this.publish(path);
  }

  close(path: string): void {
    this.opened.delete(path);
    this.publish(path);
  }

  file(uri: string): SourceFile | undefined {
    const path = pathOf(uri);
    return path === undefined ? undefined : this.workspace.file(path);
  }

  /** Returns a file's URI, in the client's own spelling if it has given one. */
  uri(path: string): string {
    return this.opened.get(path)?.uri ?? URI.file(path).toString();
  }

  /** `null` for a file that is not open. */
  version(path: string): number | null {
    return this.opened.get(path)?.version ?? null;
  }

  offset(file: SourceFile, position: Position): number {
    const { shown, hidden } = this.view(file);
    return shown.offsetAt(position) + hidden;
  }

  range({ file: path, start, end }: Location): Range {
    const file = this.workspace.file(path);
    if (!file) return { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
    const { shown, hidden } = this.view(file);
    return { start: shown.positionAt(start - hidden), end: shown.positionAt(end - hidden) };
  }

  /** The text as the client has it, and how much of the file's start it lacks. */
  private view(file: SourceFile): { shown: TextDocument; hidden: number } {
    const shown = this.opened.get(file.path) ?? shownByEditors(file);
    return { shown, hidden: file.text.length - shown.getText().length };
  }

  private publish(path: string): void {
    const saved = this.saved.get(path);
    const typed = this.opened.get(path)?.getText();
    const text =
      typed !== undefined && saved?.startsWith(BOM) && !typed.startsWith(BOM)
        ? BOM + typed
        : (typed ?? saved);
    if (text === undefined) this.workspace.deleteFile(path);
    else this.workspace.setFile(path, text);
  }
}
