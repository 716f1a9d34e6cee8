import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { toolkit } from "../../../../test/support/tester";
import { readJava } from ".";
import { skeletonOf } from "./skeleton";

const TRICKY = `/* class X { */ package a;
import static a.B.*;
import a.b.C; import a.b.D;
@Tag(values = {"}", "{"}, type = C.class)
public enum Tricky implements Runnable {
  A(1) { public void run() { char c = '}'; } }, B(new int[] {2}[0]);
  static final Runnable R = new Runnable() { public void run() { /* } */ } }, S = () -> { int n; };
  int[] sizes = {1}; String block = """
    } \\""" {
    """;
  static { int n; }
  Tricky(int n) { this.n = n; }
  @Tag(a = 1) <T> T of(@Tag({1}) T/**/value) throws Exception { class Local { int n; } return value; } // }
  record Pair(int a, int b) { Pair { int c; } int sum() { return a + b; } }
}
`;

const MEMBERS = `class A {
  @a.Tag protected static volatile java.util.Map<? super int[], List<? extends A[][]>> map ;
  /** Docs */ A(final @Tag A a, @Tag long[]... more) throws a.B, C {} A() {;} ;
  int n, m; int old()[] {} void f(int a[]) {} void g(A this) {} A.B<C>.D inner;
  void open(Record record, int module) {} native void // why
    late(); List<?>[] lists; int größe;
  interface I { int of(int n); default void run() {} } @interface T { int value(); }
  enum E { X, Y; E() {} int n; } record R(int a) { R {} R() { this(1); } }
}`;

/** Returns the facts as plain data, with the code of each method. */
const plain = (facts) =>
  JSON.parse(
    JSON.stringify({ ...facts, damage: undefined }, (key, value) =>
      key === "late"
        ? undefined
        : typeof value === "function"
          ? value()
          : value instanceof Map
            ? [...value]
            : value,
    ),
  );

function expectSameFacts(text) {
  expect(plain(readJava(toolkit.parse, text))).toEqual(plain(readJava(toolkit.parse, text, null)));
}

test("leaving out comments, imports, bodies and plain members changes no fact", () => {
  const texts = [
    TRICKY,
    MEMBERS,
    ...globSync("{test,examples}/**/*.java").map((path) => readFileSync(path, "utf8")),
  ];
  for (const text of texts.flatMap((each) => [each, each.replaceAll("\n", "\r\n")])) {
    expect(skeletonOf(text)).toBeDefined();
    expectSameFacts(text);
  }
});

test.each([
  "int",
  "int;",
  "void f(int) {}",
  "void f(int a,) {}",
  "void f(int... a, int b) {}",
  "List<A a;",
  "List<> a;",
  "int[ a;",
  "int class;",
  "A();",
  "void f() throws {}",
  "int a int b;",
])("the half-typed member %s is read as the parser reads it", (member) => {
  expectSameFacts(`class A {\n  int before;\n  ${member}\n  void after() {}\n}\n`);
});

test.each([
  ["int f(int)", "void after() { run(); }"],
  ["native long create()", "static { load(); }"],
  ["interface In", "A(int n) { if (n > 0) { return; } }"],
])("the half-typed member %s takes no code from %s", (member, next) => {
  expectSameFacts(`class A {\n  int before() { return 1; }\n  ${member}\n  ${next}\n}\n`);
});

test("a half-typed member does not make the parser read the bodies around it", () => {
  const seen = [];
  const parse = (grammar, text, skip, spans) => {
    seen.push(spans?.map(({ start, end }) => text.slice(start, end)).join("") ?? text);
    return toolkit.parse(grammar, text, skip, spans);
  };
  const { damage } = readJava(parse, "class A {\n  int f() { return secret; }\n  int g(int)\n}\n");
  expect(damage.early).toHaveLength(1);
  expect(seen.join()).not.toContain("secret");
});

test("only what is not plain is left", () => {
  const text =
    "// Licence\nimport a.B;\nclass A { int n; int f() { return n; } <T> T g() { h(); } }";
  const left = skeletonOf(text).spans.map(({ start, end }) => text.slice(start, end));
  expect(left.join("").trim()).toBe("class A { <T> T g() {} }");
});

test.each([
  "class A { void f() { }",
  "class A { } }",
  'class A { String s = "; }',
  "class A { /* }",
])("%s is left to the parser", (text) => {
  expect(skeletonOf(text)).toBeUndefined();
});
