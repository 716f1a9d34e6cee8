import { expect, test } from "vitest";
import { toolkit } from "../../../test/support/tester";
import type { JvmLanguage } from "./lexer";
import { errorsIn, parseRecovering } from "./recovery";

const AROUND: Record<JvmLanguage, (line: string) => string> = {
  java: (line) => `class A {\n  void f() {\n    a();\n    ${line}\n    b();\n  }\n  int c;\n}\n`,
  scala: (line) => `class A {\n  def f = {\n    a()\n    ${line}\n    b()\n  }\n  val c = 1\n}\n`,
};

test.each<[JvmLanguage, string]>([
  ["java", "if (x) { y("],
  ["java", 'String s = "abc'],
  ["java", "/* never closed"],
  ["scala", "xs.map { x => y("],
  ["scala", 'val s = "abc'],
  ["scala", "val = 1"],
])("in %s, only the statement %s is lost", (language, line) => {
  for (const eol of ["\n", "\r\n"]) {
    const text = AROUND[language](line).replaceAll("\n", eol);
    const { root, errors, isLocal } = parseRecovering(toolkit.parse, language, text);
    expect(isLocal).toBe(true);
    expect(errors.map(({ start, end }) => text.slice(start, end))).toEqual([line]);
    expect(errorsIn(root)).toEqual(errors);
  }
});

test("a method that has lost its brace takes its annotation along, and nothing else", () => {
  const lost = "@Override\n  void f() {\n    a();";
  const text = `class A {\n  int a;\n  ${lost}\n  int c;\n}\n`;
  const { errors } = parseRecovering(toolkit.parse, "java", text);
  expect(errors.map(({ start, end }) => text.slice(start, end))).toEqual([lost]);
});

test("where the layout is no guide, the tree is a guess", () => {
  const recovered = parseRecovering(toolkit.parse, "java", "class A { int a; void f( { } int b; }");
  expect(recovered.isLocal).toBe(false);
  expect(recovered.errors).not.toEqual([]);
});
