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

const plain = (facts) =>
  JSON.stringify(facts, (key, value) =>
    typeof value === "function" ? value() : value instanceof Map ? [...value] : value,
  );
const whole = (grammar, text) => toolkit.parse(grammar, text);

test("leaving out comments, imports and bodies changes no fact", () => {
  const texts = [
    TRICKY,
    ...globSync("{test,examples}/**/*.java").map((path) => readFileSync(path, "utf8")),
  ];
  const withoutImports = (facts) =>
    plain({ ...facts, damage: undefined, imports: [...new Set(facts.imports.map(plain))] });
  for (const text of texts.flatMap((each) => [each, each.replaceAll("\n", "\r\n")])) {
    expect(skeletonOf(text)).toBeDefined();
    const expected = withoutImports(readJava(whole, text));
    expect(withoutImports(readJava(toolkit.parse, text))).toBe(expected);
  }
});

test("only the declarations are left", () => {
  const text = "// Licence\nimport a.B;\nclass A { int f(int n) { return n; } }";
  const left = skeletonOf(text).spans.map(({ start, end }) => text.slice(start, end));
  expect(left.join("").trim()).toBe("class A { int f(int n) {} }");
});

test.each([
  "class A { void f() { }",
  "class A { } }",
  'class A { String s = "; }',
  "class A { /* }",
])("%s is left to the parser", (text) => {
  expect(skeletonOf(text)).toBeUndefined();
});
