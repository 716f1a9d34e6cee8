import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { TIMES } from "../../../../test/fuzz/times";
import { Random } from "../../../../test/oracle/shapes/random";
import { toolkit } from "../../../../test/support/tester";
import type { Parse } from "../cst";
import { lex } from "../lexer";
import { readScala } from ".";
import { plainImportsIn } from "./plain-imports";
import { plainMethodsIn } from "./plain-methods";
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

const PLAIN_METHODS = [
  "def bare: Int",
  "def procedure(a: Int)",
  "def run() { go() }",
  "@tag @a.B final override def marked = a.b",
  "protected[shop] def scoped[K: Ordering, V >: Null <: A[K] with B: Tag](k: K)(implicit v: V) = f(k)",
  "private[this] def takes(f: (A, B) => C, g: => () => A, h: ((A, B)) => (C), rest: a.B*): (A, B) = f(a)",
  "def <<:(other: Map[_, Either[A, *]]): A => B => C = g(other)",
];
const OTHER_METHODS = [
  "def default(a: Int = 1) = f(a)",
  "def short = a",
  '@deprecated("x")\n  def old = f(1)',
  "def this(a: Int) = this(a, 1)",
  "def same: this.type = f(1)",
  "def bounded(a: A[_ <: B]) = f(a)",
  "inline def fast = f(1)",
  "extension (a: A)\n    def twice = f(a)",
  "object Inner:\n    def indented = f(1)",
];
const classWith = (members: string[]) => `trait A {\n  ${members.join("\n  ")}\n}\n`;
const METHODS = classWith(
  OTHER_METHODS.flatMap((other, i) => [PLAIN_METHODS[i] ?? "run()", other]),
);

function plainMethodsOf(text: string) {
  const { tokens, isBalanced } = scan(lex("scala", text));
  const found = isBalanced ? [...plainMethodsIn(tokens, skippableBodies(tokens)).values()] : [];
  return found.flat().map(({ method }) => text.slice(method.start, method.end));
}

test("only plain methods are read without the parser", () => {
  expect(plainMethodsOf(`${METHODS}package b {\n  def loose = f(1)\n}\n`)).toEqual(PLAIN_METHODS);
});

/** An indented block ends at the next token, which a body that is parsed alone does not have. */
const plain = (facts: object): unknown =>
  JSON.parse(
    JSON.stringify({ ...facts, damage: undefined }, (key, value) => {
      if (key === "end" || key === "late") return undefined;
      if (typeof value === "string") return value.replace(/^<\d+-\d+>$/, "<hidden>");
      return typeof value === "function" ? value() : value instanceof Map ? [...value] : value;
    }),
  );

function expectSameFacts(text: string) {
  expect(plain(readScala(toolkit.parse, text, lex("scala", text))), text).toEqual(
    plain(readScala(toolkit.parse, text)),
  );
}

test("leaving out bodies and plain methods changes no fact", () => {
  const files = globSync("{test,examples}/**/*.scala").map((path) => readFileSync(path, "utf8"));
  const tricky = [TRICKY, METHODS].flatMap((text) => [text, text.replaceAll("\n", "\r\n")]);
  [...tricky, ...files].forEach(expectSameFacts);
});

test("a damaged header that still passes for plain is read as the parser reads it", () => {
  const random = new Random("headers");
  const tokens = PLAIN_METHODS.map((method) => method.match(/\w+|[<>=:]+|\S/g) ?? []);
  let passed = 0;
  for (let i = 0; i < 2000 * TIMES; i++) {
    const own = random.pick(tokens);
    const at = random.below(Math.max(own.lastIndexOf("="), 1));
    const added = random.pick([[], [random.pick(random.pick(tokens))], ["\n "]]);
    const damaged = own.toSpliced(at, random.below(2), ...added).join(" ");
    const text = classWith(["val before: Int", damaged, "val after: Int"]);
    if (plainMethodsOf(text).length === 0) continue;
    // Where the damage has made a broken body, only the parser alone loses the header too.
    if (readScala(toolkit.parse, text, lex("scala", text)).damaged) continue;
    expectSameFacts(text);
    passed++;
  }
  expect(passed).toBeGreaterThan(200);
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

test.each([
  ["def half(count: )", false],
  ["def", true],
])("around the half-typed %s, that the bodies are parsed at once is %s", (member, expected) => {
  const text = classWith(["def before = { first(1) }", member, "def after = { second(2) }"]);
  const seen: string[] = [];
  const parse: Parse = (grammar, code) => (seen.push(code), toolkit.parse(grammar, code));
  expect(readScala(parse, text, lex("scala", text)).damage.early).toHaveLength(1);
  expect(seen.join().includes("first(1)")).toBe(expected);
  expectSameFacts(text);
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
