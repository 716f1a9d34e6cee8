import { test } from "vitest";
import { eventually, openEditor } from "./editor";

const LOG = `ERROR Executor: Exception in task 0.0 in stage 0.0 (TID 0)
org.apache.spark.SparkException: Kryo serialization failed: Buffer overflow. Available: 0, required: 6291456.
java.lang.UnsupportedOperationException: Generic types have been disabled in the ExecutionConfig and type lib.Thing is treated as a generic type.
`;

test("a selected log is explained, mended and cleared", async () => {
  const editor = await openEditor({
    "conf/spark-defaults.conf": "spark.kryoserializer.buffer.max 32m\n",
    "job.log": LOG,
  });
  await editor.open("spark-defaults.conf");
  await editor.hover("buffer", "64");
  await editor.open("job.log");
  await editor.click("ERROR");
  await editor.page.keyboard.press("Control+A");
  await editor.command("kryolens: Explain Log in Selection");
  await eventually(() => editor.text()).toContain("buffer.max 32m");
  await eventually(() => editor.squiggles("error")).toBe(1);

  await editor.quickFix("32m", "to 128m");
  await eventually(() => editor.text()).toContain("buffer.max 128m");
  await eventually(() => editor.squiggles("error")).toBe(0);

  await editor.open("job.log");
  await eventually(() => editor.squiggles("error")).toBe(1);
  await editor.command("kryolens: Clear Log Findings");
  await eventually(() => editor.squiggles("error")).toBe(0);
});
