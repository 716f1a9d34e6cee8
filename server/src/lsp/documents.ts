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
import { locate, type Location, type Span } from "../base/text";
import { isJupyter, writtenPath } from "../documents/notebooks/notebook";
import { cellSpanAt, checkedAt, savedPosition, writtenAt } from "../project/notebooks";
import { notebookOf, type SourceFile, type Workspace } from "../project/workspace";
import type { OpenNotebook } from "./open-notebook";

const BOM = "\uFEFF";

/** The workspace's name for a URI, if it is a file's. */
export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  if (parsed.scheme !== "file") return undefined;
  const isLocal = parsed.authority.toLowerCase() === "localhost";
  return (isLocal ? parsed.with({ authority: "" }) : parsed).fsPath.replaceAll(sep, "/");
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
  private readonly onDisk = new Set<string>();
  /** The saved texts of the open documents. The workspace holds those of all other files. */
  private readonly covered = new Map<string, string | undefined>();
  private readonly opened = new Map<string, TextDocument>();
  /** The open documents without unsaved edits. Such a one counts only while its file exists. */
  private readonly unedited = new Set<string>();
  private readonly notebooks = new Map<string, OpenNotebook>();

  constructor(private readonly workspace: Workspace) {}

  savedPaths(): string[] {
    return [...this.onDisk];
  }

  openPaths(): string[] {
    return [...this.opened.keys()];
  }

  /** `undefined` for a file that is gone. */
  setSaved(path: string, text: string | undefined): void {
    if (text === undefined) this.onDisk.delete(path);
    else this.onDisk.add(path);
    this.publish(path, text);
  }

  open(path: string, { uri, languageId, version, text }: TextDocumentItem): void {
    this.opened.set(path, TextDocument.create(uri, languageId, version, text));
    this.unedited.delete(path);
    this.republish(path);
  }

  edit(path: string, changes: TextDocumentContentChangeEvent[], version: number): void {
    const document = this.opened.get(path);
    if (document) TextDocument.update(document, changes, version);
    this.unedited.delete(path);
    this.republish(path);
  }

  close(path: string): void {
    this.opened.delete(path);
    this.unedited.delete(path);
    this.republish(path);
  }

  /** `undefined` for a notebook that is closed. Call it again after each change. */
  setNotebook(path: string, notebook: OpenNotebook | undefined): void {
    const isAsSaved = notebook && !this.notebooks.has(path) && this.onDisk.has(path);
    if (isAsSaved) this.unedited.add(path);
    else this.unedited.delete(path);
    if (notebook) this.notebooks.set(path, notebook);
    else this.notebooks.delete(path);
    this.republish(path);
  }

  notebook(path: string): OpenNotebook | undefined {
    return this.notebooks.get(path);
  }

  notebookPaths(): string[] {
    return [...this.notebooks.keys()];
  }

  /** For the URI of a cell, this is its notebook. */
  file(uri: string): SourceFile | undefined {
    const owner = [...this.notebooks].find(([, notebook]) => notebook.cellUris().includes(uri));
    const path = owner?.[0] ?? pathOf(uri);
    return path === undefined ? undefined : this.workspace.file(path);
  }

  /** Returns a file's URI, in the client's own spelling if it has given one. */
  uri(path: string): string {
    const written = writtenPath(path);
    const open = this.notebooks.get(written) ?? this.opened.get(written);
    return open?.uri ?? URI.file(written).toString();
  }

  /** `null` for a file that is not open. */
  version(path: string): number | null {
    return this.opened.get(path)?.version ?? null;
  }

  /** Returns the place in a written file that a range of a document or of a cell means. */
  place(uri: string, { start, end }: Range): Location | undefined {
    const file = this.file(uri);
    if (!file) return undefined;
    const notebook = this.notebooks.get(file.path);
    if (!notebook) {
      const { shown, hidden } = this.view(file);
      const span = { start: shown.offsetAt(start) + hidden, end: shown.offsetAt(end) + hidden };
      return locate(file.path, span);
    }
    const cell = notebookOf(file)?.cells.find((each) => notebook.documentOf(each)?.uri === uri);
    const shown = cell && notebook.documentOf(cell);
    return shown && cell.source.locate({ start: shown.offsetAt(start), end: shown.offsetAt(end) });
  }

  /** Returns the file and the offset that the analysis has for a position of the client's. */
  cursor(uri: string, position: Position): { file: SourceFile; offset: number } | undefined {
    const place = this.place(uri, { start: position, end: position });
    const at = place && checkedAt(this.workspace, place);
    const file = at && this.workspace.file(at.file);
    return file && { file, offset: at.start };
  }

  /** In a notebook editor, this is a range of a cell. */
  location(place: Location): { uri: string; range: Range } {
    const at = writtenAt(this.workspace, place);
    const inCell = this.inCell(at);
    if (!inCell) return { uri: this.uri(at.file), range: this.rangeInFile(at) };
    const { document, start, end } = inCell;
    const range = { start: document.positionAt(start), end: document.positionAt(end) };
    return { uri: document.uri, range };
  }

  range(at: Location): Range {
    return this.location(at).range;
  }

  /** Returns the document of the open cell that holds a place, and the span in its text. */
  inCell(at: Location): (Span & { document: TextDocument }) | undefined {
    const notebook = this.notebooks.get(at.file);
    const file = notebook && this.workspace.file(at.file);
    if (!file) return undefined;
    // What concerns the whole notebook is shown at the start of its code.
    const [first] = notebookOf(file)?.cells ?? [];
    const span = cellSpanAt(this.workspace, at) ?? (first && { cell: first, start: 0, end: 0 });
    const document = span && notebook.documentOf(span.cell);
    return document && { document, start: span.start, end: span.end };
  }

  private rangeInFile({ file: path, start, end }: Location): Range {
    const file = this.workspace.file(path);
    if (!file) return { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
    const { shown, hidden } = this.view(file);
    const positionOf = (offset: number): Position => {
      if (!isJupyter(path)) return shown.positionAt(offset - hidden);
      const { line, column } = savedPosition(file, offset);
      return { line, character: column };
    };
    return { start: positionOf(start), end: positionOf(end) };
  }

  /** The text as the client has it, and how much of the file's start it lacks. */
  private view(file: SourceFile): { shown: TextDocument; hidden: number } {
    const shown = this.opened.get(file.path) ?? shownByEditors(file);
    return { shown, hidden: file.text.length - shown.getText().length };
  }

  private republish(path: string): void {
    const isCovered = this.covered.has(path);
    this.publish(path, isCovered ? this.covered.get(path) : this.workspace.file(path)?.text);
  }

  private publish(path: string, saved: string | undefined): void {
    if (this.opened.has(path) || this.notebooks.has(path)) this.covered.set(path, saved);
    else this.covered.delete(path);
    const typed = this.opened.get(path)?.getText();
    const asText =
      typed !== undefined && saved?.startsWith(BOM) && !typed.startsWith(BOM)
        ? BOM + typed
        : (typed ?? saved);
    if (typed !== undefined && asText === saved) this.unedited.add(path);
    const isDeleted = saved === undefined && this.unedited.has(path);
    const text = isDeleted ? undefined : (this.notebooks.get(path)?.text() ?? asText);
    if (text === undefined) this.workspace.deleteFile(path);
    else this.workspace.setFile(path, text);
  }
}
