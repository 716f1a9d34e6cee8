import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { localClassesIn } from "./local-classes";

test.each([
  ["new Thread() {};", 1],
  ["new Thread(\")\", ')', f(g())) /* ; */ {};", 1],
  ["new java.util.ArrayList<int[]>(() -> { f(); }) {};", 1],
  ["class Local {} record Pair(int a) {} class Sub extends Local {}", 3],
  ["if (f(new Thread(), String.class)) {}", 0],
])("%s declares %i classes", (code, count) => {
  const file = fileOf(workspaceOf(`class Main { void run() { ${code} } }`), "Main.java");
  expect(localClassesIn(file)).toHaveLength(count);
});
