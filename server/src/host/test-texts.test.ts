import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/scratch";
import { toolkit } from "../../../test/support/tester";
import { declaredNames } from "../project/outline";
import { Workspace } from "../project/workspace";
import { loadFolder } from "./files";
import { releaseTestTexts } from "./test-texts";

test("a test's text is read again when it is needed, and other code's is kept", () => {
  const names = ["src/main/java/Job.java", "src/test/java/JobTest.java"];
  const folder = scratch({ [names[0]]: "class Job {}", [names[1]]: "class JobTest {}" });
  const workspace = new Workspace(toolkit);
  loadFolder(workspace, folder);
  releaseTestTexts(workspace, [], 0);
  for (const name of names) writeFileSync(join(folder, name), "// from the disk");
  expect(workspace.files().map(declaredNames)).toEqual([["Job"], ["JobTest"]]);
  expect(workspace.files().map(({ text }) => text)).toEqual(["class Job {}", "// from the disk"]);
});
