import { join } from "node:path";
import { expect, test } from "vitest";
import { kryoParts, pathOf } from "../../server/src/engines/flink/types/type-info";
import { verdictFor } from "../../server/src/engines/flink/types/verdicts";
import { classType } from "../../server/src/semantic/symbols/types";
import { classPathOf } from "../../server/src/semantic/classpath/classes";
import { Workspace } from "../../server/src/project/workspace";
import { dependency, pathInRepository, pom, repository } from "../support/jars";
import { toolkit } from "../support/tester";
import { withProgram } from "./flink";
import { generateShapes } from "./shapes/generator";
import { comparison, describeComparison } from "./verdicts";

const LIBRARY = {
  "lib/Box.java":
    "package lib; public class Box<T> { private T item; public T getItem() { return item; } public void setItem(T item) {} }",
  "lib/Point.java": "package lib; public record Point(int x, java.util.List<String> tags) {}",
  "lib/Outer.java":
    "package lib; public class Outer { public int id; public class Inner { public int id; } }",
  ...generateShapes({ seed: 2, from: 0, count: 120 }),
};

/** Each holds a class of the jar. */
const HELD = [
  "lib.Box<String>",
  "lib.Box<java.util.UUID>",
  "lib.Box<lib.Box<?>>",
  "lib.Box",
  "lib.Point",
  "lib.Outer.Inner",
];
const USERS = {
  ...Object.fromEntries(
    HELD.map((type, i) => [
      `job/U${i}.java`,
      `package job; public class U${i} { public ${type} held; }`,
    ]),
  ),
  "job/Sub.java": "package job; public class Sub extends lib.Box<lib.Outer> {}",
};

const hasUnknownPart = ({ kind, parts = [] }) =>
  kind === "unknown" || parts.some(({ info }) => hasUnknownPart(info));

test("classes that javac compiled into a jar get Flink's verdict", () =>
  withProgram({ ...LIBRARY, ...USERS }, "1.20", async (program) => {
    const { caches, folder, skipped } = repository({ "lib:1.jar": "" });
    await program.pack(join(folder, pathInRepository("lib:1.jar")));
    const workspace = new Workspace({ ...toolkit, caches });
    workspace.overrides.set({ flink: "1.20" });
    workspace.setFile("/project/pom.xml", pom("job", [dependency("lib:1")]));
    for (const [path, text] of Object.entries(USERS))
      workspace.setFile(`/project/src/main/java/${path}`, text);

    const from = workspace.file("/project/src/main/java/job/Sub.java");
    const answers = await program.verdicts("1.20");
    const comparisons = answers.map((flink) => {
      const [packageName, top, ...nested] = flink.class.split(/[.$]/);
      const symbol = nested.reduce(
        (outer, name) => outer.memberClass(name),
        classPathOf(from).topLevel(packageName, top),
      );
      const verdict = verdictFor(from, classType(symbol));
      const kryoPaths =
        verdict.kind === "error" ? [] : kryoParts(verdict).map(({ trail }) => pathOf(trail));
      return comparison("1.20", flink, {
        kind: hasUnknownPart(verdict) ? "unknown" : verdict.kind,
        kryoPaths,
      });
    });
    expect(skipped).toEqual([]);
    expect(
      comparisons.filter(({ result }) => result === "disagrees").map(describeComparison),
    ).toEqual([]);

    const agreed = comparisons
      .filter(({ result }) => result === "agrees")
      .map(({ flink }) => flink);
    expect(agreed.filter((each) => each.class.startsWith("job."))).toHaveLength(
      Object.keys(USERS).length,
    );
    expect(agreed.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["pojo", "generic", "tuple", "enum"]),
    );
    // What carries @TypeInfo is unknown, since the factory's code is not read.
    expect(agreed.length / comparisons.length).toBeGreaterThan(0.9);
  }));
