// Writes settings into Java, Scala and Python, among the branches, loops, chains, constants and
// reads that a seed chooses. Each program has a function `run(n)`, which gives its settings. `n`
// picks the branches.
import type { Random } from "../../shapes/random";
import type { Pair } from "./faults";
import { notes, type Writer } from "./surroundings";

interface Language {
  readonly comment: string;
  readonly end: string;
  /** Each has `@` in place of one statement. */
  readonly controls: readonly string[];
  constant(value: string): string;
  /** Gives `conf` a value. */
  declare(value: string): string;
  program(constant: string, body: string): string;
  sessionProgram(builder: string, body: string): string;
  readonly fresh: string;
  readonly session: string;
}

const JAVA: Language = {
  comment: "//",
  end: ";",
  controls: [
    "if (n > 0) @",
    "if (n > 0)\n  @\nelse\n  n++;",
    "if (n > 0) {\n  @\n}",
    "for (int i = 0; i < n; i++) @",
    "while (n-- > 1)\n  @",
    "switch (n) {\n  case 1:\n    @\n    break;\n  default:\n}",
    "switch (n) {\n  case 1 -> @\n  default -> {}\n}",
    "try {\n  @\n} finally {\n  n++;\n}",
    "{\n  Runnable later = () -> @\n  if (n > 0) later.run();\n}",
  ],
  constant: (value) => `static final String VALUE = "${value}";`,
  declare: (value) => `SparkConf conf = ${value}`,
  fresh: "new SparkConf(false)",
  session: "spark.conf()",
  program: (constant, body) =>
    `import org.apache.spark.SparkConf;\nclass Job {\n${constant}\nstatic Object run(int n) {\n${body}\nreturn conf.getAll();\n}\n}\n`,
  sessionProgram: (builder, body) =>
    `import org.apache.spark.sql.SparkSession;\nclass Job {\nstatic void start(int n) {\nSparkSession spark = ${builder};\n${body}\n}\n}\n`,
};

const SCALA: Language = {
  comment: "//",
  end: "",
  controls: [
    "if (n > 0) @",
    "if (n > 0)\n  @\nelse\n  println(n)",
    "if (n > 0) {\n  @\n}",
    "for (_ <- 0 until n) @",
    "while (n > 5)\n  @",
    "n match {\n  case 1 =>\n    @\n  case _ =>\n}",
    "n match {\n  case 1 =>\n    @\n    println(n)\n  case _ => println(n)\n}",
    "try @\nfinally println(n)",
    "(0 until n).foreach { _ =>\n  @\n}",
  ],
  constant: (value) => `val VALUE = "${value}"`,
  declare: (value) => `val conf = ${value}`,
  fresh: "new SparkConf(false)",
  session: "spark.conf",
  program: (constant, body) =>
    `import org.apache.spark.SparkConf\nobject Job {\n${constant}\ndef run(n: Int): Object = {\n${body}\nconf.getAll\n}\n}\n`,
  sessionProgram: (builder, body) =>
    `import org.apache.spark.sql.SparkSession\nobject Job {\ndef start(n: Int): Unit = {\nval spark = ${builder}\n${body}\n}\n}\n`,
};

const indented = (body: string) => body.replace(/^/gm, "    ");

const PYTHON: Language = {
  comment: "#",
  end: "",
  controls: [
    "if n > 0: @",
    "if n > 0:\n  @\nelse:\n  n += 1",
    "for _ in range(n):\n  @",
    "n += 0; @",
    "match n:\n  case 1:\n    @",
    "try:\n  @\nfinally:\n  n += 1",
  ],
  constant: (value) => `VALUE = "${value}"`,
  declare: (value) => `conf = ${value}`,
  fresh: "SparkConf()",
  session: "spark.conf",
  program: (constant, body) =>
    `from pyspark import SparkConf\n${constant}\ndef run(n):\n${indented(`${body}\nreturn conf.getAll()`)}\n`,
  sessionProgram: (builder, body) =>
    `from pyspark.sql import SparkSession\ndef start(n):\n${indented(`spark = ${builder.replace("builder()", "builder")}\n${body}`)}\n`,
};

function placer(language: Language, random: Random, note: ReturnType<typeof notes>) {
  return (call: string, chance: number) => {
    const statement = call + language.end + note(` ${language.comment} `);
    return (
      note(`${language.comment} `, "\n") +
      random.mostly("@", chance, language.controls).replace("@", statement)
    );
  };
}

function confWriter(language: Language): Writer {
  return (pairs, random) => {
    const note = notes(random);
    const place = placer(language, random, note);
    const [key, value] = pairs[0];
    const usesConstant = random.chance(0.3);
    const calls = pairs.map(
      (pair: Pair, index) =>
        `.set("${pair[0]}", ${usesConstant && index === 0 ? "VALUE" : `"${pair[1]}"`})`,
    );
    const linked = random.chance(0.4) ? 1 + random.below(calls.length) : 0;
    const chain = calls
      .slice(0, linked)
      .map((call) => `${note(` ${language.comment} `)}\n  ${call}`);
    const lines = calls.slice(linked).map((call) => place(`conf${call}`, 0.4));
    // The settings under spark.app show what the program has read.
    const reads = [
      `conf.set("spark.app.copy", conf.get("${key}", "unset"))`,
      `conf.set("spark.app.id", ${usesConstant ? "VALUE" : '"none"'})`,
    ];
    for (const read of reads)
      if (random.chance(0.25)) lines.splice(random.below(lines.length + 1), 0, place(read, 0.3));
    const made =
      language === PYTHON
        ? `(${language.fresh}${chain.join("")})`
        : language.fresh + chain.join("");
    const body = [language.declare(made) + language.end, ...lines].join("\n");
    return language.program(usesConstant ? language.constant(value) : "", body);
  };
}

/**
 * One program for each control structure, and one without, that changes a running session too late.
 */
function lateSettings(language: Language, random: Random) {
  return ["@", ...language.controls].map((control) => {
    const note = notes(random);
    const builder = `SparkSession.builder().appName("shop").getOrCreate()`;
    const statement = `${language.session}.set("spark.executor.memory", "4g")${language.end}${note(` ${language.comment} `)}`;
    return language.sessionProgram(
      builder,
      `${control.replace("@", statement)}\nspark.stop()${language.end}`,
    );
  });
}

const LANGUAGES = { "Job.java": JAVA, "Job.scala": SCALA, "job.py": PYTHON };

export const PROGRAMS = Object.entries(LANGUAGES).map(([file, language]) => ({
  file,
  write: confWriter(language),
  late: (random: Random) => lateSettings(language, random),
}));
