import { describe, expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { entryPointsIn } from "../../jobs/entry-points";
import { parsed } from "../classpath/classes";
import { findMethods } from "../symbols/members";
import { show } from "../symbols/types";
import { type AbstractValue, textOfValue } from "./abstract-values";
import { isInLoop } from "./guards";
import { type Walk, walkMethods, walkProgram } from "./walk";

function start(path: string, code: string) {
  const workspace = workspaceOf(`//- ${path}\n${code}`, {
    imports: path.endsWith(".java") ? "import java.util.*; import java.util.function.*;" : "",
  });
  return { file: fileOf(workspace, path), scope: { workspace, isRelevant: () => true } };
}

function shown(value: AbstractValue): string {
  if (value.kind === "either") return value.options.map(shown).join("|");
  return value.kind === "class" ? show(value.named) : (textOfValue(value) ?? "?");
}

/** Lists what is handed to `Lib.see`, with `?` after a call that may not run and `*` in a loop. */
function seenIn({ calls, gaps }: Walk): string[] {
  const seen = calls
    .filter(({ name }) => name === "see")
    .map(({ args, guard }) => shown(args[0]) + (isInLoop(guard) ? " *" : guard ? " ?" : ""));
  return [...seen, ...gaps.map(({ reason }) => reason)];
}

function run(path: string, code: string): string[] {
  const { file, scope } = start(path, code);
  return seenIn(walkProgram(entryPointsIn(file)[0], scope));
}

describe("Java", () => {
  const main = (body: string, members = "") =>
    run("A.java", `class A { public static void main(String[] args) { ${body} } ${members} }`);

  test.each([
    [
      "binds arguments in each call",
      `f("a"); f("b");`,
      `static void f(String s) { Lib.see(s + "-x"); }`,
      ["a-x", "b-x"],
    ],
    [
      "runs constructors and overrides",
      `new C("c").run();`,
      `abstract static class B { final String p; B(String p) { this.p = p; }
         abstract String name(); void run() { Lib.see(p + name() + getClass().getSimpleName()); } }
       static class C extends B { C(String p) { super(p + "1"); } String name() { return "n"; } }`,
      ["c1nC"],
    ],
    [
      "takes only the arm that a constant picks",
      `f(true); f(args.length > 0);`,
      `static void f(boolean b) { if (b) Lib.see("yes"); else Lib.see("no"); }`,
      ["yes", "yes ?", "no ?"],
    ],
    ["merges arms", `String s = "a"; if (args.length > 0) s = "b"; Lib.see(s);`, "", ["b|a"]],
    [
      "guards what follows a return, but not a throw",
      `if (args.length > 1) throw new Error(); Lib.see("a"); if (args.length > 0) return; Lib.see("b");`,
      "",
      ["a", "b ?"],
    ],
    ["unrolls a known list", `for (String s : List.of("a", "b")) Lib.see(s);`, "", ["a", "b"]],
    ["forgets a counter", `for (int i = 0; i < 3; i++) Lib.see("n" + i);`, "", ["? *"]],
    ["forgets an increment", `int i = 0; i++; Lib.see("n" + i);`, "", ["?"]],
    ["forgets an append", `String s = "a"; s += "b"; Lib.see(s);`, "", ["?"]],
    [
      "calls lambdas and method references",
      `String p = "p"; f(s -> Lib.see(p + s)); f(A::g);`,
      `static void f(Consumer<String> c) { c.accept("x"); } static void g(String s) { Lib.see(s); }`,
      ["px", "x"],
    ],
    [
      "follows setters and getters",
      `C c = new C(); c.set("b"); Lib.see(c.get());`,
      `static class C { String v = "a"; void set(String v) { this.v = v; } String get() { return v; } }`,
      ["b"],
    ],
    [
      "distrusts an object that a library has seen",
      `C c = new C(); Lib.fill(c); Lib.see(c.v);`,
      `static class C { String v = "a"; }`,
      ["?"],
    ],
    ["stops at recursion", `f();`, `static void f() { Lib.see("a"); f(); }`, ["a", "recursion"]],
    [
      "says when the target is unknown",
      `I i = Lib.load(); i.run();`,
      `interface I { void run(); }`,
      ["unknown target"],
    ],
  ])("%s", (_, body, members, expected) => expect(main(body, members)).toEqual(expected));

  test("bounds work that doubles at each level", () => {
    const levels = Array.from(
      { length: 30 },
      (_, i) => `static void f${i}() { f${i + 1}(); f${i + 1}(); }`,
    );
    expect(main("f0();", `${levels.join(" ")} static void f30() {}`)).toEqual(["limit"]);
  });

  test("binds type arguments from a function object's method", () => {
    const { file, scope } = start(
      "F.java",
      `class F extends Base<Long> { F() { super(); } Class<Long> type() { return Long.class; } }
       abstract class Base<T> { abstract Class<T> type(); void open() { Lib.see(type()); make(); }
         void make() { new HashSet<T>(); } }`,
    );
    const [symbol] = parsed(file).classes;
    const walk = walkMethods(symbol, findMethods(symbol, "open"), scope);
    expect(seenIn(walk)).toEqual(["Long"]);
    expect(show(walk.calls.at(-1)!.type)).toBe("HashSet<Long>");
  });
});

describe("Scala", () => {
  test.each([
    [
      "binds named arguments and interpolates",
      'object A { def f(a: String, b: String) = Lib.see(s"$a-$b")\n def main(args: Array[String]): Unit = f(b = "2", a = "1") }',
      ["1-2"],
    ],
    ["runs the body of an App", `object A extends App { val p = "a"\n Lib.see(p + "b") }`, ["ab"]],
    [
      "runs an inherited main",
      `trait Job { def name: String\n def main(args: Array[String]): Unit = Lib.see(name) }
       object A extends Job { val name = "a" }`,
      ["a"],
    ],
    [
      "reads a config object",
      `class Base(val job: String) { val uid = job + "-x" }
       class Config extends Base("j")
       class Task(config: Config) { def process(): Unit = { Lib.see(config.uid) } }
       object A { def main(args: Array[String]): Unit = new Task(new Config).process() }`,
      ["j-x"],
    ],
    [
      "guards the arms of a match",
      `object A { def main(args: Array[String]): Unit = args(0) match {
         case "a" => Lib.see("a")
         case _ => Lib.see("b") } }`,
      ["a ?", "b ?"],
    ],
  ])("%s", (_, code, expected) => expect(run("A.scala", code)).toEqual(expected));
});

test("a walk ends at a gap that makes it useless", () => {
  const { file, scope } = start(
    "Job.java",
    `class Job {
      static void again() { again(); }
      public static void main(String[] args) { Lib.see("before"); again(); Lib.see("after"); }
    }`,
  );
  const [entry] = entryPointsIn(file);
  const seenWith = (isHopeless) => seenIn(walkProgram(entry, { ...scope, isHopeless }));
  expect(seenWith(() => false)).toEqual(["before", "after", "recursion"]);
  expect(seenWith(() => true)).toEqual(["before", "recursion", "limit"]);
});
