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
