import { expect, test } from "vitest";
import { pom } from "../lsp/project";
import { eventually, openEditor } from "./editor";

const JOB = `import org.apache.flink.table.api.TableEnvironment;

public class Ticks {
  void define(TableEnvironment tables) {
    tables.executeSql("""
        CREATE TABLE ticks (id INT) WITH (
          'connector' = 'datagen',
          'rows-per-secnod' = '5',
          'number' = '100'
        )""");
  }
}
`;

test("an option in a Java text block is fixed, explained and completed", async () => {
  const editor = await openEditor({ "pom.xml": pom(), "src/main/java/Ticks.java": JOB });
  await editor.open("Ticks.java");
  await eventually(() => editor.squiggles("error")).toBe(2);

  await editor.quickFix("secnod", "Change to rows-per-second");
  await eventually(() => editor.text()).toContain("'rows-per-second' = '5'");
  expect(await editor.hover("per-second", "10000")).toContain("integer");

  await editor.click("100'");
  await editor.page.keyboard.press("End");
  for (let i = 0; i < "' = '100'".length; i++) await editor.page.keyboard.press("ArrowLeft");
  await editor.complete("number-of-rows");
  await eventually(() => editor.text()).toContain("'number-of-rows' = '100'");
  await eventually(() => editor.squiggles("error")).toBe(0);
});
