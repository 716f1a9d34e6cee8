import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { FULL, startClient } from "./client";
import { CLICK, click, JOB, job, pom, PROJECT, writeFiles } from "./project";

const [CREATED, CHANGED, DELETED] = [1, 2, 3];

test("an open document wins over the disk until it is closed", async () => {
  const client = await startClient(PROJECT);
  await client.open(CLICK, click);
  const at = { line: 5, character: 0 };
  await client.change(CLICK, 2, { range: { start: at, end: at }, text: "public Click() {}" });
  expect(await client.diagnostics(CLICK)).toEqual([]);
  await client.watched({ [CLICK]: CHANGED });
  expect(await client.diagnostics(CLICK)).toEqual([]);
  await client.close(CLICK);
  expect(await client.diagnostics(CLICK)).toHaveLength(1);
});

test("a client that watches no files still has its saved edits kept", async () => {
  const client = await startClient(PROJECT, {});
  await client.open(JOB, job("String"));
  expect(await client.diagnostics(CLICK)).toEqual([]);
  writeFiles(client.folder, { [JOB]: job("String") });
  await client.close(JOB);
  expect(await client.diagnostics(CLICK)).toEqual([]);
});

test("files and folders change, move and go on disk", async () => {
  const client = await startClient(PROJECT);
  expect(await client.diagnostics(CLICK)).toHaveLength(1);
  writeFiles(client.folder, { [JOB]: job("String") });
  await client.watched({ [JOB]: CHANGED });
  expect(await client.diagnostics(CLICK)).toEqual([]);

  const other = JOB.replace("Job", "Other");
  writeFiles(client.folder, { [other]: job().replace("Job", "Other") });
  await client.watched({ [other]: CREATED });
  expect(await client.diagnostics(CLICK)).toHaveLength(1);

  const moved = CLICK.replace("java/", "jobs/");
  renameSync(join(client.folder, "src/main/java"), join(client.folder, "src/main/jobs"));
  await client.watched({ "src/main/java": DELETED, "src/main/jobs": CREATED });
  expect([
    (await client.diagnostics(CLICK)).length,
    (await client.diagnostics(moved)).length,
  ]).toEqual([0, 1]);

  rmSync(join(client.folder, "src"), { recursive: true });
  await client.watched({ src: DELETED });
  expect(await client.diagnostics(moved)).toEqual([]);
});

test("an open document goes with its file, unless it has unsaved edits", async () => {
  const client = await startClient(PROJECT);
  await client.open(CLICK, click);
  expect(await client.diagnostics(CLICK)).toHaveLength(1);
  rmSync(join(client.folder, CLICK));
  await client.watched({ [CLICK]: DELETED });
  expect(await client.diagnostics(CLICK)).toEqual([]);
  await client.change(CLICK, 2, { text: `${click}\n` });
  expect(await client.diagnostics(CLICK)).toHaveLength(1);
});

test.each([
  ["rootPath", (folder) => ({ rootUri: null, rootPath: folder })],
  [
    "a URI with a host",
    (folder) => ({ rootUri: `file://localhost${pathToFileURL(folder).pathname}` }),
  ],
])("the project may be named by %s", async (_, rootOf) => {
  const client = await startClient(PROJECT, FULL, undefined, rootOf);
  expect(await client.diagnostics(CLICK)).toHaveLength(1);
});

test("a file that git ignores stays out, also when it is new", async () => {
  const client = await startClient({
    ...PROJECT,
    [JOB]: job("String"),
    ".gitignore": "scratch/\n",
  });
  expect(await client.diagnostics(CLICK)).toEqual([]);
  writeFiles(client.folder, { "scratch/Old.java": job().replace("Job", "Old") });
  await client.watched({ scratch: CREATED, "scratch/Old.java": CREATED });
  expect(await client.diagnostics(CLICK)).toEqual([]);
  writeFiles(client.folder, { ".gitignore": "" });
  await client.watched({ ".gitignore": CHANGED });
  expect(await client.diagnostics(CLICK)).toHaveLength(1);
});

test("workspace folders come and go", async () => {
  const client = await startClient({ "README.md": "" });
  writeFiles(join(client.folder, "../second"), PROJECT);
  const second = [{ uri: client.uri("../second"), name: "second" }];
  expect(await client.diagnostics(`../second/${CLICK}`)).toEqual([]);
  await client.notify("workspace/didChangeWorkspaceFolders", {
    event: { added: second, removed: [] },
  });
  expect(await client.diagnostics(`../second/${CLICK}`)).toHaveLength(1);
  await client.notify("workspace/didChangeWorkspaceFolders", {
    event: { added: [], removed: second },
  });
  expect(await client.diagnostics(`../second/${CLICK}`)).toEqual([]);
});

test("two workspace folders with the same class names each keep their own classes and Flink", async () => {
  const withList = click.replace(
    "public long at;",
    "public long at; public java.util.List<String> tags; public Click() {}",
  );
  const client = await startClient({ ...PROJECT, [CLICK]: withList });
  writeFiles(join(client.folder, "../second"), {
    ...PROJECT,
    "pom.xml": pom("2.0.0"),
    [CLICK]: withList,
  });
  writeFiles(join(client.folder, "../third"), PROJECT);
  const added = ["second", "third"].map((name) => ({ uri: client.uri(`../${name}`), name }));
  await client.notify("workspace/didChangeWorkspaceFolders", { event: { added, removed: [] } });
  const messages = async (folder) =>
    (await client.diagnostics(`${folder}${CLICK}`)).map(({ message }) => message);
  expect(await Promise.all(["", "../second/", "../third/"].map(messages))).toEqual([
    [expect.stringContaining("Click.tags falls back")],
    [],
    [expect.stringContaining("constructor")],
  ]);
});

test("positions count a byte order mark only where the client has it", async () => {
  const text = "/* 😀 */ " + click.replaceAll("\n", " ");
  const column = text.indexOf("Click");
  const client = await startClient({ ...PROJECT, [CLICK]: `\uFEFF${text}` });
  const start = async () => (await client.diagnostics(CLICK))[0].range.start;
  expect(await start()).toEqual({ line: 0, character: column });
  await client.open(CLICK, text);
  expect(await start()).toEqual({ line: 0, character: column });
  expect(
    (await client.ask("textDocument/hover", CLICK, { position: await start() })).range.start,
  ).toEqual(await start());
  await client.change(CLICK, 2, { text: `\uFEFF${text}` });
  expect(await start()).toEqual({ line: 0, character: column + 1 });
});
