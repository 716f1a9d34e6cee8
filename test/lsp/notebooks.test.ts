import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ipynb } from "../support/notebooks";
import { eventually, FULL, LITERALS, startClient } from "./client";

const SET = 'spark.conf.set("spark.sql.shufle.partitions", 8)';
const KEY = { start: { line: 1, character: 16 }, end: { line: 1, character: 43 } };
const LITERAL = { start: { line: 1, character: 15 }, end: { line: 1, character: 44 } };

test("a notebook's cells get diagnostics, hovers and fixes while it is open", async () => {
  const saved = ipynb([{ source: `x = 1\n${SET}`, outputs: [{ text: ["a\n", "b\n"] }] }]);
  const eager = { ...FULL, textDocument: { diagnostic: {}, codeAction: LITERALS } };
  const client = await startClient({ "a.ipynb": saved }, eager);
  const line = saved.split("\n").findIndex((each) => each.includes("shufle"));
  const onDisk = [{ range: { start: { line } }, message: expect.stringMatching(/^Cell 1: /) }];
  expect(await client.diagnostics("a.ipynb")).toMatchObject(onDisk);

  const uri = client.uri("a.ipynb");
  const cell = (id: string) => `${uri.replace("file:", "vscode-notebook-cell:")}#${id}`;
  const item = (id: string, languageId: string, text: string) => ({
    uri: cell(id),
    languageId,
    version: 1,
    text,
  });
  const shown = (id: string) =>
    client.received("textDocument/publishDiagnostics").findLast((each) => each.uri === cell(id))
      ?.diagnostics;
  const change = (cells: object) =>
    client.notify("notebookDocument/didChange", {
      notebookDocument: { uri, version: 2 },
      change: { cells },
    });
  await client.notify("notebookDocument/didOpen", {
    notebookDocument: {
      uri,
      notebookType: "jupyter-notebook",
      version: 1,
      cells: [
        { kind: 1, document: cell("prose") },
        { kind: 2, document: cell("code") },
      ],
    },
    cellTextDocuments: [item("prose", "markdown", SET), item("code", "python", `x = "é"\n${SET}`)],
  });
  await eventually(() => shown("code")).toMatchObject([{ range: KEY }]);
  expect(await client.diagnostics("a.ipynb")).toEqual([]);

  const textDocument = { uri: cell("code") };
  const actions = await client.request("textDocument/codeAction", {
    textDocument,
    range: KEY,
    context: { diagnostics: [] },
  });
  const lineStart = { line: 1, character: 0 };
  expect(actions.slice(0, 2).map(({ edit }) => edit.documentChanges)).toEqual(
    [
      { range: LITERAL, newText: '"spark.sql.shuffle.partitions"' },
      {
        range: { start: lineStart, end: lineStart },
        newText: "# kryolens-ignore config/unknown-key\n",
      },
    ].map((edit) => [{ textDocument: { ...textDocument, version: 1 }, edits: [edit] }]),
  );

  await change({
    structure: {
      array: { start: 0, deleteCount: 1, cells: [{ kind: 2, document: cell("sql") }] },
      didOpen: [item("sql", "sql", "SET spark.sql.ansi.enabled=maybe")],
      didClose: [{ uri: cell("prose") }],
    },
    textContent: [
      {
        document: { ...textDocument, version: 2 },
        changes: [{ range: KEY, text: "spark.sql.shuffle.partitions" }],
      },
    ],
  });
  await eventually(() => [shown("sql")?.length, shown("code")]).toEqual([1, []]);
  const position = { line: 1, character: 26 };
  const hover = await client.request("textDocument/hover", { textDocument, position });
  expect(hover.range.start).toEqual(KEY.start);
  const items = await client.request("textDocument/completion", { textDocument, position });
  expect(items[0].textEdit.range.start).toEqual(KEY.start);

  await client.notify("notebookDocument/didClose", {
    notebookDocument: { uri },
    cellTextDocuments: [],
  });
  await eventually(() => shown("sql")).toEqual([]);
  expect(await client.diagnostics("a.ipynb")).toMatchObject(onDisk);
});

test("fixing all in a cell leaves the other cells to their own turn", async () => {
  const code = "from pyspark import StorageLevel\nlevel = StorageLevel.MEMORY_ONLY_SER";
  const client = await startClient({ "a.ipynb": ipynb([code, code]) });
  const uri = client.uri("a.ipynb");
  const cells = [1, 2].map((id) => `${uri.replace("file:", "vscode-notebook-cell:")}#${id}`);
  await client.notify("notebookDocument/didOpen", {
    notebookDocument: {
      uri,
      notebookType: "jupyter-notebook",
      version: 1,
      cells: cells.map((document) => ({ kind: 2, document })),
    },
    cellTextDocuments: cells.map((uri) => ({ uri, languageId: "python", version: 1, text: code })),
  });
  const start = { line: 0, character: 0 };
  for (const uri of cells) {
    const [{ edit }] = await client.request("textDocument/codeAction", {
      textDocument: { uri },
      range: { start, end: start },
      context: { diagnostics: [], only: ["source.fixAll"] },
    });
    expect(edit.documentChanges).toMatchObject([
      { textDocument: { uri }, edits: [{ range: { start: { line: 1 } }, newText: "MEMORY_ONLY" }] },
    ]);
  }
});

test("a notebook that is deleted while it is open and unedited loses its findings", async () => {
  const client = await startClient({ "a.ipynb": ipynb([SET]) });
  const uri = client.uri("a.ipynb");
  const cell = `${uri.replace("file:", "vscode-notebook-cell:")}#1`;
  await client.notify("notebookDocument/didOpen", {
    notebookDocument: {
      uri,
      notebookType: "jupyter-notebook",
      version: 1,
      cells: [{ kind: 2, document: cell }],
    },
    cellTextDocuments: [{ uri: cell, languageId: "python", version: 1, text: SET }],
  });
  const shown = () => client.received("textDocument/publishDiagnostics").at(-1)?.diagnostics;
  await eventually(shown).toHaveLength(1);
  rmSync(join(client.folder, "a.ipynb"));
  await client.watched({ "a.ipynb": 3 });
  await eventually(shown).toEqual([]);
});
