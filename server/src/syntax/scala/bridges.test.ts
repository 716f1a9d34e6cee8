import { expect, test } from "vitest";
import { toolkit } from "../../../../test/support/tester";
import { tokensOf } from "../cst";
import type { Expr } from "../facts";
import { readScala } from ".";

const inMethod = (code: string): string => `object A {\n  def f = ${code}\n  def g = 1\n}\n`;

function bodyOf(code: string): Expr | undefined {
  const facts = readScala(toolkit.parse, inMethod(code));
  expect(facts.damaged).toBe(false);
  expect(facts.classes[0].methods.map(({ name }) => name)).toEqual(["<init>", "f", "g"]);
  return facts.classes[0].methods[1].body?.();
}

test.each([
  'df.filter($"a" === $"b")',
  's"${$(inputCol)} and $$"',
  "xs.map { x: Int => x }",
  "xs.map { _: Int => 1 }",
  "xs.map { implicit x: Int => x }",
  "xs.map { _ => }",
  "xs.map { x => val a = 1; a }",
  "xs.map { (a, b) => val c = a; c }",
  "xs.map { a => b: Int => val c = a; c }",
  "x match { case () => 1; case Right(()) => 2; case Nil() => 3 }",
  "for (x ← xs) yield xs.map(y ⇒ y)",
  "订单.金额 + 𠀀",
  '<a href={url}>see http://b <c d="e"/></a>',
  "{\n    end > start\n  }",
  "{ a; end to b }",
  "spans.map { case (start, end) => end - start }",
  's"${end - start} ms"',
  "{ xs.map { x => x } toVector: Seq[Int] }",
  "for { a <- as\n      ; b <- bs } yield a",
  "run(x =>\n      val y = x\n      y,\n    2)",
  "run(\n    make =\n      open();\n      1\n    ,\n    2)",
  "{\n    /* first */ val a = 1\n    a\n  }",
  "for {\n    v <- a ++ // more\n      (b)\n  } yield v",
  "for {\n    c <- all if a ||\n      b\n    p <- q\n  } yield p",
  "{\n    extension.map(f)\n  }",
  "{\n    extension match { case 1 => 2 }\n  }",
  's"${enum.name} ${extension}"',
  "open(x) { export =>\n    read(export)\n  }",
  "{\n    val given = 1\n    given.size\n  }",
  "a.first _ andThen b.second",
  "{\n    val a = 1\n    row: Row => {\n      a\n    }\n  }",
  "v match {\n    case 1 => name: String => a(name)\n    case _ => name: String => b\n  }",
])("the expression %s parses", (code) => {
  expect(bodyOf(code)).toBeDefined();
  expect(bodyOf(code.replaceAll("\n", "\r\n"))).toBeDefined();
});

test.each([
  "private enum A { case B }",
  "private[a] enum A:\n  case B",
  "trait A { self: B => }",
  "trait A { _: B[_] =>\n  val a: Int\n}",
  "object A:\n  def f =\n    1\n  end f // done\n  def + =\n    2\n  end +\nend A",
  "trait A {\n  def f(a: Int)\n  protected def g(a: Int)\n}",
  "class A(b: List[X] forSome { type X })",
  "given Order[A] with {\n  def f = 1\n}",
  "given order: Order[A] with {\n  def f = 1\n}",
  "object A {\n    def f =\n      1\n  def g = 2\n\n   def h = 3\n}",
  "\ufeff// Licence\nclass A",
  "@Read(using = classOf[B])\ncase class A(b: Int)",
  'class A[T] @javax.Inject() @Named("a") (val b: B)(implicit c: C) extends D',
  "class A(val b: Int)(override implicit val c: C)",
  "class A extends B[C]()(1)(2) with D",
  "enum A:\n  case B\nexport a.b\nextension (a: A) def b = if a then -1 else 1",
  "import a.given\nimport a.{given, *}\ndef f(using a: A) = g(using a)",
])("the declaration %s parses", (code) => {
  expect(toolkit.parse("scala", code).hasError).toBe(false);
});

test.each(["xs.map { x: => x }", 'df.filter($"a)', "{ val = 1 }"])(
  "%s is still an error",
  (code) => {
    expect(toolkit.parse("scala", inMethod(code)).hasError).toBe(true);
  },
);

test("a typed block function keeps its parameter's type and all of its statements", () => {
  expect(bodyOf("xs.foreach { rows: Iterator[Row] => val a = 1; send(a) }")).toMatchObject({
    args: [
      {
        kind: "lambda",
        params: [{ name: "rows", type: { path: ["Iterator"], args: [{ path: ["Row"] }] } }],
        body: { kind: "block", items: [{ kind: "local", name: "a" }, { name: "send" }] },
      },
    ],
  });
});

test("a self type is no function", () => {
  const [symbol] = readScala(toolkit.parse, "trait A { self: B =>\n  def f = 1\n}").classes;
  expect(symbol.methods.map(({ name }) => name)).toEqual(["<init>", "f"]);
});

test("a column is an interpolated string, and a parameter's value is a call", () => {
  expect(bodyOf('$"a$b"')).toMatchObject({ kind: "other", broken: false, items: [{ name: "b" }] });
  expect(bodyOf("$(size)")).toMatchObject({ kind: "call", name: "$", args: [{ name: "size" }] });
});

test("tokens keep their places in the original text", () => {
  const text = "/* a */ 甲.map /* b */ { x: Int ⇒ // c\n  $(x) }";
  const tokens = tokensOf(toolkit.parse("scala", text).root);
  const written = tokens.map(({ start, end }) => text.slice(start, end)).filter(Boolean);
  expect(written.join(" ")).toBe("甲 . map { x : Int ⇒ $ ( x ) }");
});

test("a constructor's annotation leaves its parameters alone", () => {
  const [symbol] = readScala(toolkit.parse, "class A @Inject()(b: B, c: C)").classes;
  expect(symbol.fields.map(({ name }) => name)).toEqual(["b", "c"]);
});

test("a keyword of Scala 3 keeps its spelling as a name", () => {
  expect(bodyOf("extension.size")).toMatchObject({ name: "size", target: { name: "extension" } });
});
