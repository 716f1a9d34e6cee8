import { expect, test } from "vitest";
import { eventually, startClient } from "./client";
import { CLICK, click, job, PROJECT } from "./project";

const others = Array.from({ length: 40 }, (_, i) => [
  `src/main/java/shop/Job${i}.java`,
  job("String").replace("class Job", `class Job${i}`),
]);
const LARGE = { ...PROJECT, ...Object.fromEntries(others) };

test("in a large project, a file is answered while the progress still shows", async () => {
  const client = await startClient(LARGE);
  const progress = () => client.received("$/progress").map(({ value }) => value.kind);
  await client.open(CLICK, click);
  const first = await client.diagnostics(CLICK);
  const hover = await client.ask("textDocument/hover", CLICK, { position: first[0].range.start });
  expect(hover.contents.value).toContain("Kryo");
  expect(progress()).not.toContain("end");
  expect(first).toHaveLength(1);

  await eventually(() => client.received("workspace/diagnostic/refresh")).not.toEqual([]);
  expect([...new Set(progress())]).toEqual(["begin", "report", "end"]);
  expect(await client.diagnostics(CLICK)).toEqual(first);
});

test("a client that cannot pull is sent the first look, and later what it lacked", async () => {
  const client = await startClient(LARGE, {});
  const pushed = () =>
    client.received("textDocument/publishDiagnostics").map(({ diagnostics }) => diagnostics.length);
  await client.open(CLICK, `${click}// kryolens-ignore flink/no-such-rule\n`);
  await eventually(pushed).toEqual([1, 2]);
});

const TOTALS = "src/main/java/shop/Totals.java";
const REPORT = "src/main/java/shop/Report.java";
const STREAM = "org.apache.flink.streaming.api.datastream.DataStream<String>";

/** It adds no operator itself, so only a walk of the job shows that it may give a uid twice. */
const report = (calls: string) =>
  `package shop;\nclass Report { static void add(${STREAM} lines) { ${calls} } }\n`;

const WITH_HELPERS = {
  ...LARGE,
  [TOTALS]: `package shop;
    class Totals {
      static void add(${STREAM} lines) { lines.print().uid("totals"); }
      public static void main(String[] args) {
        Report.add(org.apache.flink.streaming.api.environment.StreamExecutionEnvironment
          .getExecutionEnvironment().fromData("a"));
      }
    }`,
  [REPORT]: report("Totals.add(lines);"),
};

test("an edited file is answered ahead of the jobs, and what they add does not flicker", async () => {
  const client = await startClient(WITH_HELPERS, {});
  const pushed = (version: number) =>
    client
      .received("textDocument/publishDiagnostics")
      .filter((each) => each.uri.endsWith(REPORT) && each.version === version)
      .map(({ diagnostics }) => diagnostics.map(({ code }) => code));
  await eventually(() => client.received("window/logMessage")).not.toEqual([]);
  const twice = report("Totals.add(lines); Totals.add(lines);");
  await client.open(REPORT, twice);
  await eventually(() => pushed(1)).toEqual([[], ["flink/duplicate-uid"]]);
  await client.change(REPORT, 2, { text: `\n${twice}` });
  await eventually(() => pushed(2)).toEqual([["flink/duplicate-uid"]]);
  await client.change(REPORT, 3, { text: WITH_HELPERS[REPORT] });
  await eventually(() => pushed(3)).toEqual([[]]);
});
