import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT } from "../lsp/project";
import { type Editor, eventually, openEditor } from "./editor";
import { ORDERS } from "./spark-job";

const activeTab = (editor: Editor) =>
  editor.page.locator(".editor-group-container.active .tab.active .label-name").innerText();

test("a file that a fix creates is shown, and one Undo takes it away", async () => {
  const editor = await openEditor(PROJECT);
  const exists = (name) => existsSync(join(editor.folder, name));
  await editor.open("Click.java");
  await eventually(() => editor.squiggles()).toBe(1);

  const [pojo] = await editor.quickFix("Click {", "in the project");
  expect(pojo).toBe("Make Click a POJO (unsafe: state that Kryo wrote will not restore)");
  await eventually(() => activeTab(editor)).toBe("kryolens.json");
  await eventually(() => editor.text()).toContain('"flink/kryo-fallback": "off"');
  await eventually(() => editor.warnings()).toBe(0);
  await editor.undoIn("kryolens.json");
  await eventually(() => exists("kryolens.json")).toBe(false);
  await eventually(() => activeTab(editor)).toBe("Click.java");
  await eventually(() => editor.squiggles()).toBe(1);

  await editor.quickFix("Click {", "free of Kryo (the build names no JUnit)");
  await eventually(() => activeTab(editor)).toBe("ClickSerializationTest.java");
  await editor.page.locator(".notification-toast", { hasText: "names no JUnit" }).waitFor();
  expect(exists("src/test/java/shop/ClickSerializationTest.java")).toBe(true);
  await editor.undoIn("ClickSerializationTest.java");
  await eventually(() => exists("src/test/java/shop/ClickSerializationTest.java")).toBe(false);

  await editor.write({ "kryolens.json": '{ "exclude": [] }\n' });
  await editor.open("Click.java");
  await eventually(
    async () => await editor.page.locator(".explorer-folders-view").innerText(),
  ).toContain("kryolens.json");
  await editor.quickFix("Click {", "in the project");
  await eventually(() => editor.text()).toMatch(/"exclude".*"off"/);
  await editor.undoIn("kryolens.json");
  await eventually(() => editor.text()).toBe('{ "exclude": [] }\n');
  await eventually(() => editor.warnings()).toBe(1);
});

test("a fix of two files is undone at once, safe fixes run on save, and a line is silenced alone", async () => {
  const editor = await openEditor({
    ".vscode/settings.json": '{ "editor.codeActionsOnSave": { "source.fixAll": "explicit" } }',
    "build.sbt": 'libraryDependencies += "org.apache.spark" %% "spark-core" % "3.5.10"\n',
    "shop/Orders.scala": ORDERS,
    "etl/cache.py": "from pyspark import StorageLevel\n\nlevel = StorageLevel.MEMORY_ONLY_SER\n",
    "etl/run.sh":
      "spark-submit \\\n  --conf spark.executor.memroy=1g \\\n  --conf spark.driver.memroy=1g \\\n  cache.py\n",
    "etl/app.yaml": "kind: SparkApplication\nspec:\n  sparkConf:\n    spark.speculation: tr\n",
  });
  const { page, folder } = editor;
  await editor.open("Orders.scala");
  await eventually(() => editor.squiggles("error")).toBe(1);
  await editor.quickFix("broadcast", "Generate OrdersRegistrator");
  await eventually(() => activeTab(editor)).toBe("OrdersRegistrator.scala");
  await eventually(() => editor.text()).toContain("kryo.register(classOf[Order])");
  await editor.undoIn("OrdersRegistrator.scala");
  await eventually(() => existsSync(join(folder, "shop/OrdersRegistrator.scala"))).toBe(false);
  await eventually(() => editor.text()).toBe(ORDERS);

  await editor.open("cache.py");
  await eventually(() => editor.squiggles("error")).toBe(1);
  await editor.insertBefore("= StorageLevel", ": object ");
  await eventually(() => editor.squiggles("error")).toBe(1);
  await editor.save(() =>
    expect(readFileSync(join(folder, "etl/cache.py"), "utf8")).toContain(
      "level : object = StorageLevel.MEMORY_ONLY\n",
    ),
  );

  await editor.open("run.sh");
  await eventually(() => editor.squiggles()).toBe(2);
  await editor.quickFix("driver.memroy", "on this line");
  await eventually(() => editor.text()).toContain("# kryolens-ignore[spark.driver.memroy] config/");
  await eventually(() => editor.squiggles()).toBe(1);

  await editor.open("app.yaml");
  await editor.click("spark.speculation");
  await page.keyboard.press("End");
  await editor.complete("true");
  await eventually(() => editor.text()).toContain('spark.speculation: "true"');
});
