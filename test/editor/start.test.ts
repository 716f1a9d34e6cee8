import { test } from "vitest";
import { eventually, openEditor } from "./editor";

test.each([
  ["conf/config.yaml", "rest:\n  port: eighty\n"],
  ["orders.sql", "CREATE TABLE orders USING csv OPTIONS (haeder 'true');\n"],
  [".ci/submit", "#!/bin/sh\nspark-submit --conf spark.executor.coers=4 job.jar\n"],
])("a lone %s starts the server, without being opened", async (name, text) => {
  const editor = await openEditor({ [name]: text });
  await eventually(() => editor.problems()).toBe(1);
});
