import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { eventually, FULL, LITERALS, startClient } from "./client";
import { CLICK, click, JOB, job, PROJECT } from "./project";

const position = { line: 2, character: 14 };
const range = { start: position, end: position };
const applied = (text, edits) =>
  TextDocument.applyEdits(TextDocument.create("", "", 0, text), edits);

test("a hover is Markdown, or plain text for a client without it", async () => {
  const [rich, plain] = await Promise.all([startClient(PROJECT), startClient(PROJECT, {})]);
  const hover = async (client) =>
    (await client.ask("textDocument/hover", CLICK, { position })).contents;
  expect(await hover(rich)).toEqual({ kind: "markdown", value: expect.stringContaining("Kryo") });
  expect(await hover(plain)).toEqual({
    kind: "plaintext",
    value: expect.stringMatching(/^[^*`\\]*Kryo[^*`\\]*$/),
  });
  expect(await rich.ask("textDocument/hover", "Missing.java", { position })).toBeNull();
});

test("the preferred fix comes first, and resolves to a versioned edit that settles the finding", async () => {
  const text = click.replaceAll("\n", "\r\n");
  const client = await startClient(PROJECT);
  await client.open(CLICK, text);
  const [fix, ...rest] = await client.actions(CLICK, range);
  expect(fix).toMatchObject({
    title: expect.stringMatching(/^Make Click a POJO/),
    isPreferred: true,
  });
  expect(fix.edit).toBeUndefined();
  expect(rest.filter((action) => action.isPreferred)).toEqual([]);
  expect(await client.actions(CLICK, range, { only: ["source"] })).toEqual([]);

  const [change] = (await client.request("codeAction/resolve", fix)).edit.documentChanges;
  expect(change.textDocument).toEqual({ uri: client.uri(CLICK), version: 1 });
  await client.change(CLICK, 2, { text: applied(text, change.edits) });
  expect(await client.diagnostics(CLICK)).toEqual([]);
  await expect(client.request("codeAction/resolve", fix)).rejects.toThrow("The code has changed");
});

test("a class's name offers a test that pins it as free of Kryo", async () => {
  const client = await startClient(PROJECT);
  const [action] = await client.actions(CLICK, range, { only: ["refactor"] });
  expect(action.title).toBe(
    "Generate a test that pins Click as free of Kryo (the build names no JUnit)",
  );
  expect(action.edit.documentChanges[0]).toEqual({
    kind: "create",
    uri: expect.stringMatching(/ClickSerializationTest\.java$/),
  });
});

test("silencing a rule in the project creates kryolens.json, and the last quick fix shows the rule's page", async () => {
  const client = await startClient(PROJECT);
  const actions = await client.actions(CLICK, range, { only: ["quickfix"] });
  const [create, fill] = (await client.request("codeAction/resolve", actions.at(-2))).edit
    .documentChanges;
  expect(create).toEqual({
    kind: "create",
    uri: expect.stringMatching(/project\/kryolens\.json$/),
  });
  expect(fill.textDocument).toEqual({ uri: create.uri, version: null });
  await client.open("kryolens.json", applied("", fill.edits));
  expect(await client.diagnostics(CLICK)).toEqual([]);

  const { command } = actions.at(-1);
  await client.request("workspace/executeCommand", command);
  expect(client.received("window/showDocument")[0].uri).toMatch(
    /docs\/rules\/flink\/kryo-fallback\.md$/,
  );
  await expect(
    client.request("workspace/executeCommand", { ...command, arguments: ["no/such-rule"] }),
  ).rejects.toThrow("rule's id");
});

test("a simple client gets its edits at once, and no action that it cannot carry out", async () => {
  const client = await startClient(PROJECT, { textDocument: { codeAction: LITERALS } });
  const actions = await client.actions(CLICK, range);
  expect(applied(click, Object.values(actions[0].edit.changes)[0])).toContain("public Click() {");
  expect(
    actions
      .flatMap(({ edit }) => Object.keys(edit.changes))
      .filter((uri) => !uri.endsWith(".java")),
  ).toEqual([]);
});

test("settings override the build, and a bad one is named", async () => {
  const client = await startClient({ ...PROJECT, [JOB]: job("String") }, FULL, {
    engineNotifications: true,
  });
  const engines = () => client.request("kryolens/engines", { uri: client.uri(CLICK) });
  const configure = (settings) => {
    client.settings = settings;
    return client.notify("workspace/didChangeConfiguration", { settings: null });
  };
  expect(await engines()).toEqual([
    {
      label: "Flink 1.20",
      reason: expect.stringContaining("pom.xml"),
      uri: expect.stringMatching(/pom\.xml$/),
    },
  ]);
  expect(await client.diagnostics(CLICK)).toEqual([]);

  await configure({ flinkVersion: "2.0.1", allTypes: true });
  expect(await engines()).toMatchObject([{ label: "Flink 2.0" }]);
  expect(await client.diagnostics(CLICK)).toHaveLength(1);
  await eventually(() => client.received("kryolens/enginesChanged")).not.toEqual([]);

  await configure({ flinkVersion: 1.2 });
  expect(await engines()).toMatchObject([{ label: "Flink 1.20" }]);
  expect(client.received("window/showMessage")[0].message).toContain(
    "kryolens.flinkVersion is ignored",
  );
});

test("a client that cannot be asked for settings sends them", async () => {
  const client = await startClient({ ...PROJECT, [JOB]: job("String") }, {}, { allTypes: true });
  expect(await client.diagnostics(CLICK)).toHaveLength(1);
  await client.notify("workspace/didChangeConfiguration", {
    settings: { kryolens: { allTypes: false } },
  });
  expect(await client.diagnostics(CLICK)).toEqual([]);
});
