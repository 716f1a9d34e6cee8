import { globSync } from "tinyglobby";
import { readFileSync } from "node:fs";
import NativeParser from "tree-sitter";
import Java from "tree-sitter-java";
import { expect, test } from "vitest";
import { toolkit } from "../../../test/support/tester";
import { copyTree, LimitError } from "./cst";

function native(text: string) {
  const parser = new NativeParser();
  parser.setLanguage(Java);
  return copyTree(parser.parse(text, undefined, { bufferSize: text.length + 2 }).walk());
}

test("the wasm and the native parser agree on every Java file of the project", () => {
  const files = globSync(["examples/**/*.java", "test/**/*.java"]);
  expect(files.length).toBeGreaterThan(50);
  for (const text of files.map((path) => readFileSync(path, "utf8")))
    expect(toolkit.parse("java", text).root).toEqual(native(text));
});

test("a surrogate pair at the end of a piece does no harm", () => {
  for (let padding = 230; padding < 260; padding++) {
    const text = `class A { int ${"a".repeat(padding)}𝒳𝒳 = "😀"; }`;
    expect(toolkit.parse("java", text)).toEqual({ root: native(text), hasError: false });
  }
});

test("syntax that nests too deep is refused", () => {
  expect(() =>
    toolkit.parse("java", `class A { int a = ${"(".repeat(5000)}1${")".repeat(5000)}; }`),
  ).toThrow(LimitError);
});
