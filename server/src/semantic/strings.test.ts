import { expect, test } from "vitest";
import { toolkit } from "../../../test/support/tester";
import { HOLE } from "../documents/templates";
import { Workspace } from "../project/workspace";
import { parsed } from "./classpath/classes";
import { fragmentOf } from "./strings";
import { typedFileOf } from "./typing/typed-file";

const AROUND = {
  java: (code) => `class A { static final String K = "key"; void f(String t) { run(${code}); } }`,
  scala: (code) => `object A { val K = "key"; def f(t: String): Unit = { run(${code}) } }`,
};

function read(extension, code) {
  const workspace = new Workspace(toolkit);
  const [path, source] = [`/p/A.${extension}`, AROUND[extension](code)];
  workspace.setFile(path, source);
  const typed = typedFileOf(parsed(workspace.file(path)!));
  const fragment = fragmentOf(typed, typed.callsNamed("run")[0].expr.args[0]);
  const spanOf = (word) => {
    const start = fragment.text.indexOf(word);
    return { start, end: start + word.length };
  };
  return { path, source, fragment, spanOf };
}

test.each([
  ["java", String.raw`"a\tb \"q\" " + t + " word"`, `a\tb "q" ${HOLE} word`],
  ["java", String.raw`"\u0041 " + 1 + K + " word"`, "A 1key word"],
  ["java", '"""\r\n    a \\\r\n    b  \r\n      word\r\n    """', "a b\n  word\n"],
  ["java", 'String.format("%s 5%% word%n", t)', `${HOLE} 5% word\n`],
  ["java", '"%d word".formatted(1).trim()', `${HOLE} word`],
  ["scala", 's"""a $$ ${t}\n   |\'word\'""".stripMargin', `a $ ${HOLE}\n'word'`],
  ["scala", String.raw`"""a\n""" + "\nword"`, "a\\n\nword"],
])("%s: %s maps back", (extension, code, text) => {
  const { path, source, fragment, spanOf } = read(extension, code);
  expect(fragment.text).toBe(text);
  const start = source.indexOf("word");
  expect(fragment.edit(spanOf("word"), "x")).toEqual({
    file: path,
    start,
    end: start + 4,
    text: "x",
  });
  expect(fragment.offsetAt(path, start + 1)).toBe(spanOf("word").start + 1);
});

test("a span over two literals has a place, and no edit", () => {
  const { source, fragment, spanOf } = read("java", '"wo" + "rd"');
  const { start, end } = fragment.locate(spanOf("word"))!;
  expect([source.slice(start, end), fragment.edit(spanOf("word"), "x")]).toEqual([
    'wo" + "rd',
    undefined,
  ]);
});

test("an edit never changes a constant that is a part, nor ends its literal", () => {
  const { fragment, spanOf } = read("java", 'K + " word"');
  expect(fragment.edit(spanOf("key"), "x")).toBeUndefined();
  expect(fragment.edit(spanOf("word"), 'x"')).toBeUndefined();
});
