import { expect, test } from "vitest";
import { startClient } from "./client";

const SPARK = "conf/spark-defaults.conf";
const FLINK = "conf/config.yaml";
const FILES = {
  [SPARK]:
    "spark.executor.memory 2048m\r\nspark.extraListeners shop.Audit\r\nspark.speculation t\r\n",
  [FLINK]: "parallelism.default: 2\ntaskmanager:\n  numberOf\n",
  "Audit.java": "package shop;\npublic class Audit {}\n",
};
const at = (line, character) => ({ position: { line, character } });

test("a setting is explained, leads to its class, and names its engine", async () => {
  const client = await startClient(FILES);
  expect((await client.ask("textDocument/hover", SPARK, at(0, 3))).contents.value).toMatch(
    /`2048m` is 2 GiB[^]*\(https:/,
  );
  expect(await client.ask("textDocument/definition", SPARK, at(1, 25))).toMatchObject([
    { uri: expect.stringMatching(/Audit\.java$/), range: { start: { line: 1, character: 13 } } },
  ]);
  expect(await client.request("kryolens/engines", { uri: client.uri(SPARK) })).toMatchObject([
    { label: expect.stringMatching(/^Spark/) },
  ]);
});

test("nested keys and values are completed", async () => {
  const client = await startClient(FILES);
  const keys = await client.ask("textDocument/completion", FLINK, at(2, 10));
  const slots = keys.find(({ label }) => label === "numberOfTaskSlots");
  expect(slots.textEdit).toMatchObject({
    newText: "numberOfTaskSlots: ",
    range: { start: { line: 2, character: 2 } },
  });
  expect((await client.request("completionItem/resolve", slots)).documentation.value).toContain(
    "Default: 1",
  );
  const values = await client.ask("textDocument/completion", SPARK, at(2, 19));
  expect(values.map(({ label }) => label).sort()).toEqual(["false", "true"]);
});
