import { expect, test } from "vitest";
import { brokenRegistrator } from "./broken-registrator";
import {
  checkJavaJob,
  checkScalaJob,
  mark,
  scalaRegistrator,
  WIRED,
} from "../../../../test/support/spark-jobs";

const rules = [brokenRegistrator];

test.each([
  ["object R", "it is an object", "Make R a class", "class\n  R"],
  [
    "class R(track: Boolean)",
    "no constructor without",
    "Add a public constructor",
    "def this() = this(false)",
  ],
  ["class R private ()", "must both be public", "Make the constructor", "R ()"],
])("Scala's %s", (header, message, title, fixed) => {
  expect(
    checkScalaJob(rules, WIRED, "", scalaRegistrator(header, `error: ${message}`)).fix(title)[
      "Job.scala"
    ],
  ).toContain(fixed);
});

const file = (modifier: string, members: string, finding: string) =>
  `//- R.java\n${modifier} class\n  R implements KryoRegistrator {${mark(finding)}\n${members}\npublic void registerClasses(Kryo k) {}\n}`;

test.each([
  ["", "", "must both be public", "Make R public", "public class"],
  ["public", "R() {}", "must both be public", "Make R public", "public R() {}"],
  [
    "public",
    "public R(int n) {}",
    "no constructor without",
    "Add a public constructor",
    "this(0);",
  ],
])("Java's %s class with %s", (modifier, members, message, title, fixed) => {
  expect(
    checkJavaJob(rules, WIRED, "", file(modifier, members, `error: ${message}`)).fix(title)[
      "R.java"
    ],
  ).toContain(fixed);
});

test("no fix breaks the code that depends on the registrator's shape", () => {
  const used = `${scalaRegistrator("object R", "error: it is an object")}\nobject Tool { def run(k: Kryo) = R.registerClasses(k) }`;
  expect(checkScalaJob(rules, WIRED, "", used).titles()).toEqual([]);
  const implicits = scalaRegistrator(
    "class R(n: Int)(implicit name: String)",
    "error: no constructor",
  );
  expect(checkScalaJob(rules, WIRED, "", implicits).titles()).toEqual([]);
  expect(
    checkJavaJob(
      rules,
      WIRED,
      "",
      file("public", "public R(int n) throws Exception {}", "error: no constructor"),
    ).titles(),
  ).toEqual([]);
});

test.each([
  ["k.setReferences(track);", 0],
  ["prepare(k);", 0],
  ["System.out.println(Outer.this);", 0],
  ["k.register(Outer.class, ID); own();", 1],
])("an inner class with %s has %i fixes", (statement, count) => {
  const outer = `//- Outer.java\npublic class Outer { boolean track; static int ID; void prepare(Kryo k) {} public class
  R implements KryoRegistrator {${mark("error: inner class")}\nvoid own() {} public void registerClasses(Kryo k) { ${statement} } } }`;
  expect(checkJavaJob(rules, WIRED.replace('"R"', '"Outer$$R"'), "", outer).titles()).toHaveLength(
    count,
  );
});

test("a sound one draws nothing", () => {
  checkJavaJob(rules, WIRED, "", file("public", "", ""));
  checkScalaJob(rules, WIRED, "", scalaRegistrator("private[this] class R"));
});
