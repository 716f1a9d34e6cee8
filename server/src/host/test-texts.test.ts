import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/scratch";
import { toolkit } from "../../../test/support/tester";
import { skim } from "../project/identifiers";
import { declaredNames } from "../project/outline";
import { filesWithWords } from "../project/words";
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

function released(files: Record<string, string>, unsaved: string[] = []) {
  const folder = scratch(files);
  const workspace = new Workspace(toolkit);
  loadFolder(workspace, folder);
  releaseTestTexts(
    workspace,
    unsaved.map((name) => join(folder, name)),
    0,
  );
  return workspace;
}

const TEST = "src/test/scala/JobTest.scala";

test("an unsaved text is kept, and a test that is gone has no code", () => {
  const other = "src/test/scala/OtherTest.scala";
  const files = released({ [TEST]: "class JobTest", [other]: "class OtherTest" }, [TEST]).files();
  for (const { path } of files) rmSync(path);
  expect(files.map(({ text }) => text)).toEqual(["class JobTest", ""]);
});

test("a change on disk is taken in, even if the new text was read before it was announced", () => {
  const workspace = released({ [TEST]: "class JobTest" });
  const [file] = workspace.files();
  writeFileSync(file.path, "class Renamed");
  workspace.setFile(file.path, file.text);
  expect(declaredNames(file)).toEqual(["Renamed"]);
});

test("a search of all files keeps no released text", () => {
  const [file] = released({ [TEST]: "class JobTest" }).files();
  expect(skim(file, (tokens) => tokens.nameAt(1))).toBe("JobTest");
  expect(filesWithWords(/Job/)(file.workspace)).toEqual([file]);
  expect(file.content.peek()).toBe("");
});
