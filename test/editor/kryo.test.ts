import { expect, test } from "vitest";
import { CLICK, click, JOB, job, pom, PROJECT } from "../lsp/project";
import { eventually, openEditor } from "./editor";

test("a Kryo fallback is underlined, explained and fixed", async () => {
  const editor = await openEditor(PROJECT);
  await eventually(() => editor.warnings()).toBe(1);

  await editor.open("Click.java");
  await eventually(() => editor.squiggles()).toBe(1);
  expect(await editor.languageStatus("Flink 1.20")).toContain("pom.xml");

  const hover = await editor.hover("Click {", "flink/kryo-fallback");
  expect(hover).toMatch(/constructor/);
  expect(hover).toContain("Job.java");

  const offered = await editor.quickFix("Click {", "Make Click a POJO");
  expect(offered[0]).toContain("Make Click a POJO");
  await eventually(() => editor.text()).toContain("public Click() {");
  await eventually(() => editor.squiggles()).toBe(0);
  await editor.hover("Click {", "POJO");
});

test("a squiggle follows edits to another file, and outlives a restart", async () => {
  const editor = await openEditor(PROJECT);
  await editor.open("Click.java");
  await eventually(() => editor.squiggles()).toBe(1);

  await editor.write({ [JOB]: job("String") });
  await eventually(() => editor.squiggles()).toBe(0);

  await editor.open("Job.java");
  await editor.insertBefore("void report", "DataStream<Click> unsaved; ");
  await editor.open("Click.java");
  await eventually(() => editor.squiggles()).toBe(1);

  await editor.command("kryolens: Restart Server");
  await editor.command("kryolens: Show Output");
  await eventually(
    async () =>
      (await editor.page.locator(".output-view").innerText()).match(/Read\s\d+\sfiles/g)?.length,
  ).toBe(2);
  await eventually(() => editor.squiggles()).toBe(1);
});

test("the server starts only once the workspace uses an engine", async () => {
  const editor = await openEditor({ [CLICK]: click, "pom.xml": "<project/>" });
  await editor.open("Click.java");
  await editor.command("kryolens: Restart Server");
  await editor.page.locator(".notification-toast", { hasText: "kryolens is idle" }).waitFor();

  await editor.write({ "pom.xml": pom(), [JOB]: job() });
  await eventually(() => editor.squiggles()).toBe(1);
});
