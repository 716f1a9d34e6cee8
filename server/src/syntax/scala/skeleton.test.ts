import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { toolkit } from "../../../../test/support/tester";
import type { Parse } from "../cst";
import { lex } from "../lexer";
import { readScala } from ".";
import { plainImportsIn } from "./plain-imports";
import { scan } from "./scanner";
import { skippableBodies } from "./skeleton";

const TRICKY = `object A {
  def braces(a: Int = 1): Int = { a + 1 }
  def procedure() { run() }
  def chain =
    xs.map(f)
      .sum
  def choice = if (a) { b }
  else { c }
  def misleading = f(1)
    statement()
  def first = f(2); def second = f(3)
  def importing = { import a.b; b }
  def undefined: Int
  val value = { def local(a: Int) = a + 2; local(1) }
}
object B:
  def indented =
    val a = 1
    a
  def last = f(4)
`;

test("a body is skipped only where its end is certain", () => {
  const bodies = skippableBodies(scan(lex("scala", TRICKY)).tokens);
  expect(bodies.map(({ start, end }) => TRICKY.slice(start, end).replace(/\s+/g, " "))).toEqual([
    "{ a + 1 }",
    "{ run() }",
    "xs.map(f) .sum",
    "if (a) { b } else { c }",
    "f(3)",
    "val a = 1 a",
    "f(4)",
  ]);
});

/** An indented block ends at the next token, which a body that is parsed alone does not have. */
const plain = (facts: object): string =>
  JSON.stringify({ ...facts, damage: undefined }, (key, value) => {
    if (key === "end") return undefined;
    if (typeof value === "string") return value.replace(/^<\d+-\d+>$/, "<hidden>");
    return typeof value === "function" ? value() : value instanceof Map ? [...value] : value;
  });

test("skipping bodies changes no fact", () => {
  const files = globSync("{test,examples}/**/*.scala").map((path) => readFileSync(path, "utf8"));
  for (const text of [TRICKY, TRICKY.replaceAll("\n", "\r\n"), ...files])
    expect(plain(readScala(toolkit.parse, text, lex("scala", text)))).toBe(
      plain(readScala(toolkit.parse, text)),
    );
});

test("a body is parsed once, when it is asked for", () => {
  const seen: string[] = [];
  const parse: Parse = (grammar, text) => (seen.push(text), toolkit.parse(grammar, text));
  const { methods } = readScala(parse, TRICKY, lex("scala", TRICKY)).classes[0];
  const parsesOfSum = (): number => seen.filter((text) => text.includes(".sum")).length;
  expect(parsesOfSum()).toBe(0);
  const chain = methods.find(({ name }) => name === "chain");
  expect(chain?.body?.()).toBe(chain?.body?.());
  expect(parsesOfSum()).toBe(1);
});

test("the imports that are read without the parser are those that it would give", () => {
  const text = [
    "package a",
    "import b.c.D",
    "import b.c._",
    "import b.{E, F}",
    "import b.{G => H, _}",
    "import b.I, b.J",
    "import b.k",
    "  .L",
    "import b.given",
    "import b.M // a comment",
    "@deprecated class N",
    "",
  ].join("\n");
  const { imports } = readScala(toolkit.parse, text, lex("scala", text));
  expect(imports).toEqual(readScala(toolkit.parse, text).imports);
  expect(plainImportsIn(text, scan(lex("scala", text)).tokens)).toHaveLength(4);
});
