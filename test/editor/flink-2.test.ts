import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pom, PROJECT } from "../lsp/project";
import { eventually, openEditor } from "./editor";

test("a quick fix turns flink-conf.yaml into config.yaml", async () => {
  const old = "# Cluster\nparallelism.default: 2\nown.version: 1.10\n";
  const editor = await openEditor({
    ...PROJECT,
    "pom.xml": pom("2.0.0"),
    "conf/flink-conf.yaml": old,
  });
  await editor.open("flink-conf.yaml");
  await editor.quickFix("parallelism", "Convert to config.yaml");
  await eventually(() => editor.text()).toContain(
    "# Cluster\nparallelism.default: 2\nown.version: '1.10'",
  );
  expect(readdirSync(join(editor.folder, "conf"))).toEqual(["config.yaml"]);
});
