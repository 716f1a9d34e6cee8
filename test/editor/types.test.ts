import { expect, test } from "vitest";
import { LAST_CLICK, lastClick, PROJECT } from "../lsp/project";
import { eventually, openEditor } from "./editor";

test("the lens and the Flink and Spark types view show the serializer, and follow a fix", async () => {
  const editor = await openEditor({ ...PROJECT, [LAST_CLICK]: lastClick });
  const textsOf = async (locator) =>
    (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
  const lenses = () => textsOf(editor.page.locator(".codelens-decoration"));
  const rows = editor.page
    .locator(".pane", { hasText: "Flink and Spark types" })
    .locator(".monaco-list-row");

  await editor.open("Click.java");
  await eventually(lenses).toEqual(["Flink: Kryo · cannot evolve"]);
  await editor.command("Focus on Flink and Spark types View");
  await eventually(() => textsOf(rows)).toEqual([
    expect.stringMatching(/^Types ?1 in all, 1 with Kryo/),
    expect.stringMatching(/^Click ?Kryo · cannot evolve/),
    expect.stringMatching(/^States ?1 in all, 1 with Kryo/),
    expect.stringMatching(/^last ?value state of LastClick · Kryo/),
  ]);

  await editor.quickFix("Click {", "Make Click a POJO");
  await eventually(lenses).toEqual([
    expect.stringContaining("PojoSerializer · no Kryo · 12+ bytes"),
  ]);
  await rows.filter({ hasText: "PojoSerializer" }).locator(".monaco-tl-twistie").click();
  await eventually(() => textsOf(rows)).toContainEqual(
    expect.stringMatching(/^at: long ?LongSerializer · 9 bytes/),
  );

  await editor.write({ ".vscode/settings.json": '{ "kryolens.codeLens": false }' });
  await eventually(lenses).toEqual([]);

  await rows.filter({ hasText: "value state" }).click();
  await eventually(() => editor.text()).toContain("class LastClick");
});
