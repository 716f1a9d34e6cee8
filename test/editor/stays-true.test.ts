// What the editor shows is what a fresh check would give.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { CLICK, click, JOB, job, PROJECT, writeFiles } from "../lsp/project";
import { dependency, jarOf, pathInRepository, pom } from "../support/jars";
import { type Editor, eventually, openEditor } from "./editor";
import { ORDERS } from "./spark-job";

async function closeWithoutSaving(editor: Editor) {
  await editor.command("View: Close Editor");
  await editor.page.locator(".monaco-dialog-box .monaco-button", { hasText: "Don't Save" }).click();
}

const SCRIPT = "#!/bin/sh\nspark-submit --conf spark.executor.cores=4 job.jar\n";

test("Problems follows Don't Save, the disk and a log's closed tab", async () => {
  const editor = await openEditor({ ...PROJECT, submit: SCRIPT });
  await eventually(() => editor.problems()).toBe(1);
  // Closing a tab races with the check of its reverted text, so one try is not enough.
  for (let round = 0; round < 2; round++) {
    await editor.open("Click.java");
    await editor.insertBefore("public long", "public Click() {} ");
    await eventually(() => editor.problems()).toBe(0);
    await closeWithoutSaving(editor);
    await eventually(() => editor.problems()).toBe(1);

    await editor.open("submit");
    await editor.insertBefore("cores", "x");
    await eventually(() => editor.problems()).toBe(2);
    await closeWithoutSaving(editor);
    await eventually(() => editor.problems()).toBe(1);
  }

  await editor.write({ submit: SCRIPT.replace("cores", "coers") });
  await eventually(() => editor.problems()).toBe(2);
  await editor.open("submit");
  await eventually(() => editor.squiggles()).toBe(1);
  rmSync(join(editor.folder, "submit"));
  await eventually(() => editor.problems()).toBe(1);

  await editor.command("File: New Untitled Text File");
  await editor.page.locator('.monaco-editor.focused[data-uri^="untitled:"]').waitFor();
  await editor.page.keyboard.insertText("java.io.NotSerializableException: lib.Thing");
  await editor.page.keyboard.press("Control+A");
  await editor.command("kryolens: Explain Log in Selection");
  await eventually(() => editor.problems()).toBe(2);
  await closeWithoutSaving(editor);
  await eventually(() => editor.problems()).toBe(1);
});

test("undoing the registrator fix leaves nothing on the deleted file", async () => {
  const editor = await openEditor({
    "build.sbt": 'libraryDependencies += "org.apache.spark" %% "spark-core" % "3.5.10"\n',
    "src/main/scala/shop/Orders.scala": ORDERS,
  });
  const exists = () =>
    existsSync(join(editor.folder, "src/main/scala/shop/OrdersRegistrator.scala"));
  await editor.open("Orders.scala");
  await eventually(() => editor.squiggles("error")).toBe(1);
  await editor.quickFix("broadcast", "Generate OrdersRegistrator");
  await eventually(exists).toBe(true);
  await editor.open("OrdersRegistrator.scala");
  await eventually(() => editor.problems()).toBe(0);

  await editor.click("class");
  await editor.undoIn("OrdersRegistrator.scala");
  await eventually(exists).toBe(false);
  await editor.open("Orders.scala");
  await eventually(() => editor.squiggles("error")).toBe(1);
  await editor.hover("broadcast", "Order");
  await eventually(() => editor.problems()).toBe(1);
});

test("a lens catches up although its editor loses the focus, and a late jar is read", async () => {
  const editor = await openEditor({
    "pom.xml": pom("job", [dependency("late:1")]),
    [CLICK]: click,
    [JOB]: job(),
  });
  const lens = () => editor.page.locator(".codelens-decoration").allInnerTexts();
  await editor.open("Click.java");
  await eventually(lens).toEqual([expect.stringContaining("cannot evolve")]);
  await editor.click("public long");
  // Each loss of the focus makes the editor drop the request for lenses that it was about to make.
  await editor.page.evaluate(() => {
    const input = document.activeElement as HTMLElement;
    const flicker = setInterval(() => (input.focus(), input.blur()), 20);
    new MutationObserver((_, observer) => {
      observer.disconnect();
      setTimeout(() => clearInterval(flicker), 400);
    }).observe(document.getElementById("status.problems"), { subtree: true, childList: true });
  });
  await editor.write({ [JOB]: job("String") });
  await eventually(lens).toEqual([]);

  await editor.write({
    [CLICK]: "package shop; public class Click { public late.Money price; }",
    [JOB]: job(),
  });
  await eventually(lens).toHaveLength(1);
  expect(await editor.problems()).toBe(0);
  // The editor's home folder is the scratch folder.
  writeFiles(join(inject("editor").scratch, ".m2/repository"), {
    [pathInRepository("late:1.jar")]: jarOf({ "late.Money": { hasConstructor: false } }),
  });
  await eventually(() => editor.squiggles()).toBe(1);
});
