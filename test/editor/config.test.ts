import { expect, test } from "vitest";
import { eventually, openEditor } from "./editor";

test("a config file is explained, fixed and completed", async () => {
  const editor = await openEditor({
    "spark-defaults.conf": "spark.executor.memory 2048m\nspark.executor.coers 4\n",
  });
  await editor.open("spark-defaults.conf");
  await eventually(() => editor.squiggles()).toBe(1);
  expect(await editor.hover("executor.memory", "2 GiB")).toContain("Default");

  await editor.quickFix("executor.coers", "Change to spark.executor.cores");
  await eventually(() => editor.text()).toContain("spark.executor.cores 4");

  await editor.page.keyboard.press("Control+End");
  await editor.page.keyboard.type("spark.locality.wait.ra");
  await editor.complete("spark.locality.wait.rack");
  await eventually(() => editor.text()).toContain("spark.locality.wait.rack");
});
