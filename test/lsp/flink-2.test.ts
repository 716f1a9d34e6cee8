import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { FULL, startClient } from "./client";
import { pom } from "./project";

const OLD = "conf/flink-conf.yaml";
const FILES = { "pom.xml": pom("2.0.0"), [OLD]: "parallelism.default: 2\n" };
const start = { line: 0, character: 0 };

const conversions = async (client) =>
  (await client.actions(OLD, { start, end: start })).filter(({ title }) =>
    title.startsWith("Convert to config.yaml"),
  );

test("the conversion moves the file, and then edits its unsaved text", async () => {
  const client = await startClient(FILES);
  const unsaved = "parallelism.default: 2#two\r\nown.version: 1.10\r\n";
  await client.open(OLD, unsaved);
  const [action] = await conversions(client);
  const [move, change, ...rest] = (await client.request("codeAction/resolve", action)).edit
    .documentChanges;
  expect(move).toEqual({
    kind: "rename",
    oldUri: client.uri(OLD),
    newUri: expect.stringMatching(/conf\/config\.yaml$/),
  });
  expect([change.textDocument, rest]).toEqual([{ uri: move.newUri, version: null }, []]);
  expect(TextDocument.applyEdits(TextDocument.create("", "", 0, unsaved), change.edits)).toBe(
    "parallelism.default: 2 #two\r\nown.version: '1.10'\r\n",
  );
});

test("it is not offered beside a config.yaml, or to a client that cannot rename", async () => {
  const workspace = {
    ...FULL.workspace,
    workspaceEdit: { documentChanges: true, resourceOperations: ["create"] },
  };
  for (const client of [
    await startClient({ ...FILES, "conf/config.yaml": "" }),
    await startClient(FILES, { ...FULL, workspace }),
  ]) {
    expect(await client.diagnostics(OLD)).toMatchObject([{ code: "config/unread-file" }]);
    expect(await conversions(client)).toEqual([]);
  }
});
