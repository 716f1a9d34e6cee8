import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { kryolens } from "../support/cli";
import { startClient } from "./client";
import { CLICK, click, PROJECT } from "./project";

const at = (line, character) => ({ start: { line, character }, end: { line, character } });
const applied = (text, edits) =>
  TextDocument.applyEdits(TextDocument.create("", "", 0, text), edits);

const SPLIT = "src/main/java/shop/Split.java";

/** Both lambdas need the same import, so their fixes take a round each. */
const split = `package shop;

import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;

public class Split {
    void run(DataStream<String> words) {
        words.map(word -> Tuple2.of(word, 1)).print();
        words.map(word -> Tuple2.of(word, 2L)).print();
    }
}
`.replaceAll("\n", "\r\n");

test("fixing all gives what check --fix writes, and changes nothing in the server", async () => {
  const client = await startClient({ ...PROJECT, [SPLIT]: split });
  await client.open(SPLIT, split);
  const before = await client.diagnostics(SPLIT);
  expect(before).toHaveLength(2);
  const fixAll = (name, kind) => client.actions(name, at(0, 0), { only: [kind] });
  const [action] = await fixAll(SPLIT, "source.fixAll");
  expect(action.kind).toBe("source.fixAll.kryolens");
  expect(await fixAll(SPLIT, "source.fixAll.kryolens")).toEqual([action]);
  expect(await fixAll(SPLIT, "source.fixAll.eslint")).toEqual([]);
  expect(await client.actions(SPLIT, at(0, 0))).toEqual([]);
  expect(await fixAll(CLICK, "source.fixAll")).toEqual([]);
  expect(await client.diagnostics(SPLIT)).toEqual(before);

  expect(kryolens(client.folder, "check", "--fix").stdout).toContain("Applied 2 fixes to 1 file");
  const [{ textDocument, edits }, ...rest] = action.edit.documentChanges;
  expect([textDocument.version, rest]).toEqual([1, []]);
  expect(applied(split, edits)).toBe(readFileSync(join(client.folder, SPLIT), "utf8"));
});

test("a safe fix that reaches another file waits to be chosen, and then shows its line", async () => {
  const client = await startClient({
    "build.sbt": 'libraryDependencies += "org.apache.spark" %% "spark-core" % "3.5.10"\n',
    "Job.scala": `import org.apache.spark.{SparkConf, SparkContext}
case class Order(id: Int)
object Job {
  def main(args: Array[String]): Unit = {
    val conf = new SparkConf()
      .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
      .set("spark.kryo.registrationRequired", "true")
      .set("spark.kryo.registrator", "Own")
    new SparkContext(conf).broadcast(Order(1))
  }
}
`,
    "Own.scala": `class Own extends org.apache.spark.serializer.KryoRegistrator {
  def registerClasses(kryo: com.esotericsoftware.kryo.Kryo): Unit = {
    kryo.register(classOf[String])
  }
}
`,
  });
  const [{ fixes }] = JSON.parse(
    kryolens(client.folder, "check", "--format", "json").stdout,
  ).diagnostics;
  expect(fixes[0]).toEqual({ title: "Register 1 class in Own", safe: true });
  const [{ range }] = await client.diagnostics("Job.scala");
  expect(await client.actions("Job.scala", range, { only: ["source.fixAll"] })).toEqual([]);

  const [{ command }] = await client.actions("Job.scala", range);
  await client.request("workspace/executeCommand", command);
  expect(client.received("window/showDocument")).toEqual([
    { uri: expect.stringMatching(/Own\.scala$/), selection: at(3, 0), takeFocus: true },
  ]);
  await expect(
    client.request("workspace/executeCommand", { ...command, arguments: [7] }),
  ).rejects.toMatchObject({ code: -32602 });
});

test("a client without action literals gets commands, which have the server send the edit", async () => {
  const client = await startClient(PROJECT, { workspace: { applyEdit: true } });
  expect(client.offered.codeActionProvider).toBe(true);
  const actions = await client.actions(CLICK, at(2, 14));
  expect(new Set(actions.map(({ command }) => command))).toEqual(new Set(["kryolens.applyFix"]));
  expect(client.offered.executeCommandProvider.commands).toContain("kryolens.applyFix");
  await client.request("workspace/executeCommand", actions[0]);
  const [{ edit }] = client.received("workspace/applyEdit");
  expect(applied(click, Object.values(edit.changes)[0])).toContain("public Click() {");

  const unable = await startClient(PROJECT, {});
  expect(await unable.actions(CLICK, at(2, 14))).toEqual([]);
});
