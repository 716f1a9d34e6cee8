import { expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver/node";
import { startClient } from "./client";
import { CLICK, click, PROJECT } from "./project";

const disabled = (name: string) =>
  `java.lang.UnsupportedOperationException: Generic types have been disabled in the ExecutionConfig and type ${name} is treated as a generic type.\n`;
const LOG = disabled("shop.Click") + disabled("lib.Thing");

test("a logged failure takes the place of the static finding, follows edits, and is cleared", async () => {
  const client = await startClient({ ...PROJECT, "job.log": LOG });
  const answer = await client.request("kryolens/explain", {
    name: "job.log",
    uri: client.uri("job.log"),
    workDoneToken: "t",
  });
  expect(answer).toMatchObject({
    placed: [{}],
    unplaced: [{ line: 1, rule: "flink/kryo-fallback", severity: "error" }],
  });
  expect(
    client
      .received("$/progress")
      .filter(({ token }) => token === "t")
      .at(-1).value.kind,
  ).toBe("end");

  const found = await client.diagnostics(CLICK);
  expect(found).toMatchObject([
    { severity: 1, message: expect.stringContaining("(line 1 of job.log)") },
  ]);
  expect((await client.actions(CLICK, found[0].range))[0].title).toContain("POJO");
  await client.open(CLICK, `\n\n${click}`);
  expect(await client.diagnostics(CLICK)).toMatchObject([
    { severity: 1, range: { start: { line: found[0].range.start.line + 2 } } },
  ]);

  await client.request("kryolens/clearLog", {});
  expect(await client.diagnostics(CLICK)).toMatchObject([{ severity: 2 }]);
});

test("a request that is cancelled or fails changes nothing", async () => {
  const client = await startClient({ ...PROJECT, "job.log": LOG.repeat(100_000) });
  const source = new CancellationTokenSource();
  const params = { name: "job.log", uri: client.uri("job.log"), workDoneToken: "t" };
  const asked = client.cancellable("kryolens/explain", params, source.token);
  await expect
    .poll(() => client.received("$/progress").some(({ token }) => token === "t"), {
      interval: 5,
      timeout: 60_000,
    })
    .toBe(true);
  source.cancel();
  await expect(asked).rejects.toThrow("cancelled");
  const missing = client.request("kryolens/explain", {
    name: "none.log",
    uri: client.uri("none.log"),
  });
  await expect(missing).rejects.toThrow("cannot read none.log: no such file");
  expect(await client.diagnostics(CLICK)).toMatchObject([{ severity: 2 }]);
});
