import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { editedText } from "../../features/edits";
import { findings } from "../../features/findings";
import { skippedIn } from "../../features/skipped";
import { ScalaEditor } from "../../fixes/scala-editor";
import type { Workspace } from "../../project/workspace";
import { parsed } from "../classpath/classes";
import { symbolOf } from "./types";

const unitOf = (workspace: Workspace, path = "All.scala") => parsed(fileOf(workspace, path));

/** Lists each class of a file, with the classes of its fields. */
function classesIn(workspace: Workspace, path?: string) {
  return unitOf(workspace, path).classes.map((each) =>
    [each.name, ...each.fields().map(({ type }) => symbolOf(type)?.name ?? "?")].join(" "),
  );
}

test.each([
  ["package a { class A }\npackage b { class B }", ["a.A", "b.B"]],
  ["package p\npackage a { class A }\nclass Out", ["p.a.A", "p.Out"]],
  ["class Out\npackage a.b { class A }", ["Out", "a.b.A"]],
  [
    "package a { package b { class B }; class A; package c { class C } }",
    ["a.b.B", "a.A", "a.c.C"],
  ],
  ["package a { class A }\npackage a { class B }", ["a.A", "a.B"]],
  ["package a:\n  class A\npackage b:\n  class B\n", ["a.A", "b.B"]],
  [
    "package p\npackage object a { class A }\nclass Out",
    ["p.a.package$", "p.a.package$A", "p.Out"],
  ],
  ["package p\nclass Out\npackage object a {}", ["p.Out", "p.a.package$"]],
])("each class lies in its own package, where other files find it: %j", (text, names) => {
  for (const eol of ["\n", "\r\n"]) {
    const workspace = workspaceOf("//- Other.scala\nclass Other");
    workspace.setFile("/project/All.scala", text.replaceAll("\n", eol));
    const { classPath } = unitOf(workspace, "Other.scala");
    const topLevel = names.filter((name) => !/\$./.test(name));
    const found = topLevel.map((name) => {
      const dot = name.lastIndexOf(".");
      return classPath.topLevel(name.slice(0, Math.max(dot, 0)), name.slice(dot + 1))?.name;
    });
    expect(found).toEqual(topLevel);
    expect(classesIn(workspace).sort()).toEqual(names.toSorted());
  }
});

const NAMESAKES = `
  //- All.scala
  package p
  import java.util.UUID
  class Shared
  package a {
    import java.util.Date
    class Item
    class A(val item: Item, val date: Date, val shared: Shared, val id: UUID)
    package inner { class Inner(val item: Item, val date: Date) }
  }
  package b {
    import java.sql.Date
    class Item
    class B(val item: Item, val date: Date, val other: a.Item, val unseen: A)
  }
  //- User.scala
  import p.b._
  class User(val item: Item, val other: p.a.Item, val none: p.b.A)`;

test("a package block sees its own classes and imports, and those around it", () => {
  const workspace = workspaceOf(NAMESAKES);
  expect(classesIn(workspace, "User.scala")).toEqual(["User p.b.Item p.a.Item ?"]);
  expect(classesIn(workspace).filter((each) => each.includes(" "))).toEqual([
    "p.a.A p.a.Item java.util.Date p.Shared java.util.UUID",
    "p.a.inner.Inner p.a.Item java.util.Date",
    "p.b.B p.b.Item java.sql.Date p.a.Item ?",
  ]);
});

test("an edit that moves only a brace moves a class to another package", () => {
  const workspace = workspaceOf("//- All.scala\npackage a { class A; class B }\nclass C");
  expect(classesIn(workspace)).toEqual(["C", "a.A", "a.B"]);
  workspace.setFile("/project/All.scala", "package a { class A }; class B\nclass C");
  expect(classesIn(workspace)).toEqual(["B", "C", "a.A"]);
});

test("a fix puts an import where every block sees it", () => {
  const blocks = "package a {\n  import java.sql.Date\n  class A\n}\npackage b { class B }\n";
  const workspace = workspaceOf("");
  workspace.setFile("/project/All.scala", `package p\n${blocks}`);
  const editor = new ScalaEditor(unitOf(workspace));
  expect(editor.name("java.sql.Date")).toBe("java.sql.Date");
  expect(editor.name("java.util.UUID")).toBe("UUID");
  expect(editedText(editor.unit.text, editor.edits())).toBe(
    `package p\n\nimport java.util.UUID\n${blocks}`,
  );
});

test("the code of every block is checked, and none is skipped", () => {
  const job = (name: string, parent: string) => `package ${name} {
      import org.apache.spark.rdd.RDD
      class Grader(least: Int) ${parent} {
        def count(weights: RDD[Int]): Long = weights.filter(grams => grams >= least).count()
      }
    }`;
  const text = [job("a", "extends Serializable"), job("b", "")].join("\n");
  const workspace = workspaceOf(`//- All.scala\n${text}`, { spark: "3.5" });
  const found = findings(workspace);
  expect(found.map(({ rule }) => rule)).toEqual(["spark/closure-not-serializable"]);
  expect(found[0].at.start).toBeGreaterThan(unitOf(workspace).text.indexOf("package b"));
  expect(workspace.files().flatMap(skippedIn)).toEqual([]);
});
