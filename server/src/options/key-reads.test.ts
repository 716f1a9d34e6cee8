import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { readsOfKey } from "./key-reads";

const FILLERS = Array.from({ length: 300 }, (_, i) => `//- M${i}.java\nclass M${i} {}\n`).join("");

const project = (argument: string) =>
  workspaceOf(`//- A.java
class A { String a = conf.get(${argument}); }
${FILLERS}//- Z.java
class Z {
  String APP = "shop"; String TAIL = ".limit"; String LIMIT = APP + TAIL;
  String FULL = "spark." + LIMIT;
}
`);

test.each([
  ['"spark.shop.limit"', 1],
  ['"spark." + Z.APP + ".limit"', 1],
  ['"spark." + LIMIT', 1],
  ["Z.FULL", 1],
  ["LIMIT", 0],
  ['"other." + LIMIT', 0],
])("get(%s) reads the key %i times, with its constants in a far file", (argument, count) => {
  expect(readsOfKey(project(argument), "spark.shop.limit")).toHaveLength(count);
});

test("the reads of a key stay the same through an edit that reads another, and follow its own", () => {
  const workspace = project("Z.FULL");
  const reads = () => readsOfKey(workspace, "spark.shop.limit");
  const [before, { path }] = [reads(), fileOf(workspace, "M7.java")];
  workspace.setFile(path, 'class M7 { String b = conf.get("spark.other"); }');
  expect(reads()).toBe(before);
  workspace.setFile(path, "class M7 { String b = conf.get(FULL); }");
  expect(reads().map(({ file }) => file.path)).toContain(path);
});
