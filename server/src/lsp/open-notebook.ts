import {
  type DidChangeNotebookDocumentParams,
  type DidOpenNotebookDocumentParams,
  type NotebookCell,
  NotebookCellKind,
  type TextDocumentItem,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { CodeCell } from "../documents/notebooks/cells";

interface Metadata {
  readonly metadata?: Metadata;
  readonly custom?: Metadata;
}

/** A notebook in a notebook editor, which holds each cell as a document of its own. */
export class OpenNotebook {
  readonly uri: string;
  private cells: readonly NotebookCell[];
  private metadata: Metadata | undefined;
  private readonly documents = new Map<string, TextDocument>();

  constructor({ notebookDocument, cellTextDocuments }: DidOpenNotebookDocumentParams) {
    this.uri = notebookDocument.uri;
    this.cells = notebookDocument.cells;
    this.metadata = notebookDocument.metadata;
    this.openCells(cellTextDocuments);
  }

  change({ metadata, cells = {} }: DidChangeNotebookDocumentParams["change"]): void {
    const { structure, data = [], textContent = [] } = cells;
    this.metadata = metadata ?? this.metadata;
    if (structure) {
      const { start, deleteCount, cells: added = [] } = structure.array;
      this.cells = this.cells.toSpliced(start, deleteCount, ...added);
      for (const { uri } of structure.didClose ?? []) this.documents.delete(uri);
      this.openCells(structure.didOpen ?? []);
    }
    this.cells = this.cells.map(
      (cell) => data.find(({ document }) => document === cell.document) ?? cell,
    );
    for (const { document, changes } of textContent) {
      const cell = this.documents.get(document.uri);
      if (cell) TextDocument.update(cell, changes, document.version);
    }
  }

  /** Returns the notebook in nbformat, with each cell's source as one string. */
  text(): string {
    const cells = this.cells.map(({ kind, document: uri }) => {
      const document = this.documents.get(uri);
      if (kind !== NotebookCellKind.Code || !document) return { cell_type: "markdown" };
      const metadata = { vscode: { languageId: document.languageId } };
      return { cell_type: "code", metadata, source: document.getText() };
    });
    // VS Code keeps the file's own metadata one level down, and its older versions two.
    const outer = this.metadata?.custom ?? this.metadata;
    return JSON.stringify({
      cells,
      metadata: { ...(outer?.metadata ?? outer), widgets: undefined },
    });
  }

  cellUris(): string[] {
    return this.cells.map(({ document }) => document);
  }

  documentOf({ number }: CodeCell): TextDocument | undefined {
    return this.documents.get(this.cells[number - 1]?.document ?? "");
  }

  private openCells(items: readonly TextDocumentItem[]): void {
    for (const { uri, languageId, version, text } of items)
      this.documents.set(uri, TextDocument.create(uri, languageId, version, text));
  }
}
