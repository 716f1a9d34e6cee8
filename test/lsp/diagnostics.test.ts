import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { ErrorCodes } from "vscode-languageserver/node";
import { eventually, startClient } from "./client";
import { CLICK, click, JOB, job, PROJECT } from "./project";

test("a pulled finding has its range, its use and its rule's page", async () => {
  const client = await startClient(PROJECT);
  const report = await client.ask("textDocument/diagnostic", CLICK);
  const range = { start: { line: 2, character: 13 }, end: { line: 2, character: 18 } };
  expect(report.items).toMatchObject([
    { source: "kryolens", code: "flink/kryo-fallback", severity: 2, range },
  ]);
  expect(fileURLToPath(report.items[0].relatedInformation[0].location.uri)).toBe(
    fileURLToPath(client.uri(JOB)),
  );
  expect(existsSync(fileURLToPath(report.items[0].codeDescription.href))).toBe(true);
  expect(
    await client.ask("textDocument/diagnostic", CLICK, { previousResultId: report.resultId }),
  ).toMatchObject({
    kind: "unchanged",
  });

  await eventually(() => client.received("workspace/diagnostic/refresh")).not.toEqual([]);
  expect(client.received("textDocument/publishDiagnostics")).toEqual([]);
  expect(client.received("$/progress").map(({ value }) => value.kind)).toEqual(["begin", "end"]);
});

test("a workspace pull reports files that are not open, and clears them", async () => {
  const client = await startClient(PROJECT);
  const [report, ...others] = (
    await client.request("workspace/diagnostic", { previousResultIds: [] })
  ).items;
  expect([fileURLToPath(report.uri), report.items.length, others]).toEqual([
    fileURLToPath(client.uri(CLICK)),
    1,
    [],
  ]);

  const previousResultIds = [
    { uri: client.uri(CLICK), value: report.resultId },
    { uri: "untitled:Untitled-1", value: "old" },
  ];
  expect((await client.request("workspace/diagnostic", { previousResultIds })).items).toEqual([]);
  await client.open(JOB, job("String"));
  expect((await client.request("workspace/diagnostic", { previousResultIds })).items).toMatchObject(
    [{ uri: report.uri, items: [] }],
  );
});

test("a client that cannot pull has findings pushed, and withdrawn", async () => {
  const client = await startClient(PROJECT, {});
  const pushed = (name) =>
    client.received("textDocument/publishDiagnostics").findLast(({ uri }) => uri.endsWith(name));
  expect(client.offered.diagnosticProvider).toBeUndefined();
  await eventually(() => pushed(CLICK)?.diagnostics.length).toBe(1);
  await client.open(CLICK, click);
  await eventually(() => pushed(CLICK)).toMatchObject({ uri: client.uri(CLICK), version: 1 });
  await client.open(JOB, job("String"));
  await eventually(() => [pushed(CLICK).diagnostics, pushed(JOB)?.diagnostics]).toEqual([[], []]);
});

test("a request that fails leaves the server running, and it exits cleanly", async () => {
  const client = await startClient(PROJECT);
  await expect(client.request("textDocument/hover", {})).rejects.toThrow();
  await client.notify("textDocument/didOpen", {});
  expect(await client.diagnostics(CLICK)).toHaveLength(1);
  await client.request("shutdown");
  await expect(client.diagnostics(CLICK)).rejects.toMatchObject({
    code: ErrorCodes.InvalidRequest,
  });
  await client.notify("exit");
  expect((await client.exited)[0]).toBe(0);
});
