// Classes whose Spark function reads the field `rate`, in generated surroundings.
import type { Random } from "../../shapes/random";
import type { Language, Probe } from "./probes";

export interface CaptureProbe extends Probe {
  /** Some copy of the field gives the right output. */
  hasPlace: boolean;
}

/**
 * Puts an expression or a statement in place of `HERE`. `BUMP` is a positive number, and raises the
 * field where that can change.
 */
type Surroundings = Record<string, string>;

const EXPRESSIONS: Record<Language, string[]> = {
  java: [
    "xs.map(x -> x * rate).collect()",
    "xs.map(x -> x * this /* own */ .rate + rate).reduce((a, b) -> a + b)",
    "xs\n  // keeps some\n  .filter(x -> x * 3 > rate)\n  .map(x -> names[0] + x * rate)\n  .collect()",
  ],
  scala: [
    "xs.map(_ * rate).collect().toList",
    'xs.map { x => s"$rate-${x * this /* own */ .rate}" }.collect().toList',
    "xs\n  // keeps some\n  .filter { case x => x * 3 > rate }\n  .map(x => this.names(0) + x * rate)\n  .collect().toList",
    "(for (x <- xs) yield x + rate).reduce(_ + _)",
  ],
};

/** Each makes one statement of an expression. */
const STATEMENTS: Record<Language, Surroundings> = {
  java: {
    plain: "out.add(HERE);",
    ternary: "out.add(mode > 0 ? HERE : null);",
    "arrow switch": "switch (BUMP * 0) {\n  case 0 -> out.add(HERE); // zero\n  default -> {}\n}",
    "switch with a value":
      "out.add(switch (BUMP * 0) {\n  case 0 ->\n    HERE;\n  default -> 0;\n});",
    "void lambda": "Arrays.asList(1, 2).forEach(k -> out.add(HERE));",
    "lambda with a value":
      "{\n  Supplier<Object> later = () ->\n    HERE;\n  out.add(BUMP);\n  out.add(later.get());\n}",
    condition: 'if (String.valueOf(HERE).contains("2")) out.add(BUMP);',
    "twice in a block": "{\n  out.add(HERE);\n  out.add(BUMP);\n  out.add(HERE);\n}",
  },
  scala: {
    plain: "out += HERE",
    "local def": "locally {\n  def later =\n    HERE\n  out += BUMP\n  out += later\n}",
    "lazy val": "locally {\n  lazy val later = HERE\n  out += BUMP\n  out += later\n}",
    function: "locally {\n  val later = () => HERE // not yet\n  out += BUMP\n  out += later()\n}",
    "by name": "out += twice(HERE)",
    enumerator: "for {\n  k <- List(1, 2)\n  found = HERE\n} out += found",
    guard:
      'mode match {\n  case _ if String.valueOf(HERE).contains("2") => out += BUMP\n  case _ =>\n}',
    "forward reference": "locally {\n  out += early()\n  out += HERE\n  def early() = mode\n}",
    "write in the statement": "out += List(BUMP, HERE)",
    "twice in a block": "locally {\n  out += HERE\n  out += BUMP\n  out += HERE\n}",
  },
};

/** Each makes one statement of another. `#` is the depth. */
const CONTROLS: Record<Language, Surroundings> = {
  java: {
    for: "for (int i# = 0; i# < 2; i# += Math.min(1, BUMP))\n  HERE",
    "for each": "for (int k# : Arrays.asList(BUMP, 2)) HERE",
    while: "while (turns[#]++ < 2 && BUMP > 0) // twice\n  HERE",
    do: "do\n  HERE\nwhile (turns[#]++ < 1 && BUMP > 0);",
    label:
      "outer#:\nfor (int i# = 0; i# < 2; i#++) {\n  out.add(BUMP);\n  HERE\n  continue outer#;\n}",
    if: "if (BUMP > 0)\n  // taken\n  HERE",
    else: "if (BUMP < 0) out.add(0);\nelse HERE",
    switch:
      "switch (mode) {\n  case 0:\n  case 1:\n    out.add(BUMP);\n    HERE\n    break;\n  default:\n}",
    "first in a case": "switch (BUMP * 0) { case 0: HERE\n}",
    try: "try {\n  throw new IllegalStateException();\n} catch (IllegalStateException e#) {\n  out.add(BUMP); /* caught */ HERE\n}",
  },
  scala: {
    for: "for (k# <- 1 to 2 if BUMP > 0)\n  HERE",
    while: "while ({ turns(#) += 1; turns(#) < 3 } && BUMP > 0) // twice\n  HERE",
    if: "if (BUMP > 0)\n  // taken\n  HERE",
    else: "if (BUMP < 0) out += 0\nelse HERE",
    match: "mode match {\n  case 1 =>\n    out += BUMP\n    HERE\n  case _ =>\n}",
    "case on a line": "BUMP match { case _ => HERE\n}",
    "function in braces": "List(1, 2).foreach { k# =>\n  out += BUMP\n  HERE\n}",
    "function on a line": "List(BUMP, 2).foreach { k# => HERE\n}",
    "function in parentheses": "List(BUMP, 2).foreach(k# =>\n  HERE\n)",
    try: "try {\n  out += BUMP\n} finally\n  HERE",
  },
};

/**
 * Whole bodies, and members after `|`. In those that start with `!`, no copy gives the right
 * output.
 */
const BODIES: Record<Language, Surroundings> = {
  java: {
    "write before the action":
      "!JavaRDD<Integer> ys = xs.map(x -> x * rate);\nrate = 5;\nout.add(ys.collect());",
    "write after the action":
      "JavaRDD<Integer> ys = xs.map(x -> x * rate);\nrate = ys.reduce((a, b) -> a + b);\nout.add(rate);",
    "write in a method":
      "!JavaRDD<Integer> ys = xs.map(x -> x * rate);\nraise();\nout.add(ys.collect());|void raise() { rate++; }",
    "action in a loop":
      "!JavaRDD<Integer> ys = xs.map(x -> x * rate);\nfor (int i = 0; i < 2; i++) { out.add(ys.collect()); rate++; }",
    "loop condition": "!while (xs.filter(x -> x > rate).count() > 0) out.add(rate++);",
    returned:
      "!JavaRDD<Integer> ys = scaled(xs);\nrate = 5;\nout.add(ys.collect());|JavaRDD<Integer> scaled(JavaRDD<Integer> xs) { return xs.map(x -> x * rate); }",
    "set by the constructor":
      "out.add(scaled(xs).collect());|public Probe() { rate = 4; }\nJavaRDD<Integer> scaled(JavaRDD<Integer> xs) { return xs.map(x -> x * rate); }",
    "changed by the function": "!xs.foreach(x -> out.add(x));",
    "element changed by the function": "!xs.foreach(x -> turns[0] += x);\nout.add(turns[0]);",
    constant:
      "out.add(xs.map(x -> { switch (x) { case top: return 0; default: return x; } }).collect());|final int top = 3;",
  },
  scala: {
    "write before the action":
      "!val ys = xs.map(x => x * rate)\nrate = 5\nout += ys.collect().toList",
    "write after the action":
      "val ys = xs.map(x => x * rate)\nrate = ys.reduce(_ + _)\nout += rate",
    "write in a local method":
      "!def raise(): Unit = rate += 1\nval ys = xs.map(_ * rate)\nraise()\nout += ys.collect().toList",
    "loop condition": "while (xs.filter(_ > rate).count() > 0) { out += rate; rate += 1 }",
    returned:
      "!val ys = scaled(xs)\nrate = 5\nout += ys.collect().toList|def scaled(xs: RDD[Int]) = xs.map(_ * rate)",
    "def without braces":
      "rate = 5\nout += sum(xs)|def sum(xs: RDD[Int]): Int = if (rate > 0)\n  xs.map(_ * rate).reduce(_ + _)\nelse 0",
    "class body":
      "out += new Part(xs).total|}\nclass Part(xs: RDD[Int]) {\nval step = 2\nvar total = 0\ntotal = xs.map(_ * step).reduce(_ + _)",
    "not yet initialized":
      "!out += new Part(xs).ys.collect().toList|}\nclass Part(xs: RDD[Int]) {\nval ys = scaled\nval step = 2\ndef scaled = xs.map(_ * step)",
    "changed by the function": "!xs.foreach(x => out += x)",
    "constant pattern":
      "!out += xs.map { case `top` => 0; case x => x * top }.collect().toList|val top = 3",
  },
};

/** The lines of `inner` take the indentation of the line that they go into. */
function nest(outer: string, inner: string) {
  return outer.replace(
    /^( *)(.*)HERE/gm,
    (_, indent, before) => indent + before + inner.replaceAll("\n", `\n${indent}`),
  );
}

function classOf(language: Language, body: string, members: string, isMutable: boolean) {
  const java = `public class Probe {
  private ${isMutable ? "" : "final "}int rate = 1;
  private final String names[] = {"n"};
  private final int[] turns = new int[3];
  private final List<Object> out = new ArrayList<>();

  public Object run(JavaRDD<Integer> xs) {
    int mode = 1;
    HERE
    return out;
  }
  MEMBERS
}`;
  const scala = `class Probe {
  ${isMutable ? "var" : "val"} rate = 1
  private val names = Array("n")
  private val turns = Array(0, 0, 0)
  private val out = ArrayBuffer[Any]()

  def twice(work: => Any): Any = List(work, BUMP, work)

  def run(xs: RDD[Int]): Any = {
    val mode = 1
    HERE
    out.toList
  }
  MEMBERS
}`;
  const bump = !isMutable
    ? "Math.abs(1)"
    : language === "java"
      ? "(++rate)"
      : "({ rate += 1; rate })";
  return nest(nest({ java, scala }[language], body).replace("MEMBERS", "HERE"), members).replaceAll(
    "BUMP",
    bump,
  );
}

/** Every surrounding comes up at least `rounds` times in each language. */
export function captureProbes(random: Random, rounds: number): CaptureProbe[] {
  return (["java", "scala"] as const).flatMap((language) => {
    const eol = () => random.pick(["\n", "\r\n"]);
    const [statements, controls] = [STATEMENTS, CONTROLS].map((each) =>
      Object.keys(each[language]),
    );
    const generate = (statement: string, outer: string[]): CaptureProbe => {
      const first = nest(STATEMENTS[language][statement], random.pick(EXPRESSIONS[language]));
      const body = outer.reduce(
        (inner, name, depth) => nest(CONTROLS[language][name].replaceAll("#", `${depth}`), inner),
        first,
      );
      const code = classOf(language, body, "", random.chance(0.8));
      return {
        name: [statement, ...outer].join(" in "),
        language,
        code,
        eol: eol(),
        hasPlace: true,
      };
    };
    const round = () => [
      ...statements.map((name) =>
        generate(name, random.chance(0.5) ? [random.pick(controls)] : []),
      ),
      ...controls.map((name) =>
        generate("plain", random.chance(0.5) ? [name, random.pick(controls)] : [name]),
      ),
    ];
    const written = Object.entries(BODIES[language]).map(([name, text]) => {
      const [body, members = ""] = text.replace(/^!/, "").split("|");
      return {
        name,
        language,
        code: classOf(language, body, members, true),
        eol: eol(),
        hasPlace: !text.startsWith("!"),
      };
    });
    return [...Array.from({ length: rounds }, round).flat(), ...written];
  });
}
