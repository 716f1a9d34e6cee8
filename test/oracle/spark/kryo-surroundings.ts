// Seeded Spark projects around a fault: the ways to make a context, with branches, loops, comments
// and neighbours.
import type { Random } from "../shapes/random";

export type Language = "java" | "scala";
type Settings = [key: string, value: string][];

export const SERIALIZER = "org.apache.spark.serializer.KryoSerializer";

/** What a job is made of. `PKG` stands for the project's package. */
export interface Parts {
  settings: Settings;
  /** More calls on the `SparkConf`. */
  links?: string;
  /** Statements on `sc` that leave the job's result in `result`. */
  work?: string;
  files?: Record<string, string>;
}

/** `own`: only this job gets the settings. `defaults` and `helper`: the neighbour gets them too. */
export interface Start {
  name: string;
  holder: "own" | "defaults" | "helper";
  /** It has one `SparkConf` of its own, which takes `links`. */
  hasConf?: boolean;
  /**
   * Statements that declare `sc`. `SETS` is a chain of `set` calls, and `CONFIGS` one of `config`
   * calls.
   */
  java: string;
  scala: string;
}

export const STARTS: Start[] = [
  {
    name: "a chain",
    holder: "own",
    hasConf: true,
    java: "SparkConf conf = new SparkConf()SETS; // why\nJavaSparkContext sc = new JavaSparkContext(conf);",
    scala: "val conf = new SparkConf()SETS // why\nval sc = new SparkContext(conf)",
  },
  {
    name: "an argument",
    holder: "own",
    hasConf: true,
    java: "JavaSparkContext sc = new JavaSparkContext(/* why */ new SparkConf()SETS);",
    scala: "val sc = SparkContext.getOrCreate(/* why */ new SparkConf()SETS)",
  },
  {
    name: "bodies without braces",
    holder: "own",
    hasConf: true,
    java: `SparkConf conf = new SparkConf()SETS;\nfor (String arg : args)\n  conf.set("spark.app.name", arg);
if (args.length > 0) conf.set("spark.ui.port", "1"); // why\nJavaSparkContext sc = new JavaSparkContext(conf);`,
    scala: `val conf = new SparkConf()SETS\nfor (arg <- args)\n  conf.set("spark.app.name", arg)
if (args.length > 0) conf.set("spark.ui.port", "1") // why\nval sc = new SparkContext(conf)`,
  },
  {
    name: "a switch or a match",
    holder: "own",
    java: `JavaSparkContext sc;\nswitch (args.length) {\n  case 1:\n    sc = new JavaSparkContext(new SparkConf().setAppName("one")SETS);
    break;\n  default: // why\n    sc = new JavaSparkContext(new SparkConf()SETS);\n}`,
    scala: `val sc = args.length match {\n  case 1 => new SparkContext(new SparkConf().setAppName("one")SETS)
  case _ => // why\n    new SparkContext(new SparkConf()SETS)\n}`,
  },
  {
    name: "a choice of two",
    holder: "own",
    java: `SparkConf conf = args.length > 0 ? new SparkConf().setAppName("one")SETS : new SparkConf()SETS;
JavaSparkContext sc = new JavaSparkContext(conf);`,
    scala: `val conf = if (args.length > 0) new SparkConf().setAppName("one")SETS else new SparkConf()SETS
val sc = new SparkContext(conf)`,
  },
  {
    name: "a builder",
    holder: "own",
    java: `SparkSession spark = SparkSession.builder()CONFIGS\n    .appName("job") // why\n    .getOrCreate();
JavaSparkContext sc = new JavaSparkContext(spark.sparkContext());`,
    scala: `val spark = SparkSession.builder()CONFIGS\n  .appName("job") // why\n  .getOrCreate()\nval sc = spark.sparkContext`,
  },
  {
    name: "a builder with a conf",
    holder: "own",
    hasConf: true,
    java: `SparkConf conf = new SparkConf()SETS;
JavaSparkContext sc = new JavaSparkContext(SparkSession.builder().config(conf).getOrCreate().sparkContext());`,
    scala:
      "val conf = new SparkConf()SETS\nval sc = SparkSession.builder.config(conf).getOrCreate().sparkContext",
  },
  {
    name: "a conf that a shared helper starts",
    holder: "own",
    hasConf: true,
    java: "SparkConf conf = new SparkConf()SETS;\nJavaSparkContext sc = Helper.start(conf);",
    scala: "val conf = new SparkConf()SETS\nval sc = Helper.start(conf)",
  },
  {
    name: "no conf",
    holder: "defaults",
    java: "JavaSparkContext sc = new JavaSparkContext(/* why */);",
    scala: "val sc = new SparkContext",
  },
  {
    name: "a master and a name",
    holder: "defaults",
    java: 'JavaSparkContext sc = new JavaSparkContext("local", "job" /* why */);',
    scala: 'val sc = new SparkContext("local", "job") // why',
  },
  {
    name: "a conf from a shared helper",
    holder: "helper",
    java: "JavaSparkContext sc = new JavaSparkContext(Helper.conf());",
    scala: "val sc = new SparkContext(Helper.conf())",
  },
];

/** The rows are computed, since a few literal ones draw no advice to use Kryo. */
const WORK = {
  java: `int result = sc.parallelize(Arrays.asList("1 2 3"), 1).flatMap(line -> Arrays.asList(line.split(" ")).iterator()).map(id -> new Order(Integer.parseInt(id))).repartition(1).map(order -> order.id).reduce(Integer::sum);`,
  scala:
    "val result = sc.parallelize(1 to 3, 1).map(id => Order(id)).repartition(1).collect().map(_.id).sum",
};

/** Registering the class of `unused`, which no value has, would fail on Java 17. */
const MODEL = {
  java: `package PKG;
public class Order implements java.io.Serializable {
  final int id;
  final Note note = new Note();
  java.text.SimpleDateFormat unused;
  Order(int id) { this.id = id; }
  private static class Note implements java.io.Serializable {}
}
`,
  scala: `package PKG
object Size extends Enumeration { val Small, Large = Value }
case class Order(id: Int, size: Size.Value = Size.Large, unused: java.text.SimpleDateFormat = null)
`,
};

function program(language: Language, name: string, body: string) {
  const lines = body.replace(/^/gm, "    ");
  const used = (names: string[]) =>
    names.filter((each) => new RegExp(`\\b${each.split(".").at(-1)}\\b`).test(body));
  const imports = used([
    "java.util.Arrays",
    ...[
      "SparkConf",
      "SparkContext",
      "api.java.JavaSparkContext",
      "sql.SparkSession",
      "storage.StorageLevel",
    ].map((each) => `org.apache.spark.${each}`),
  ]);
  const header = ["package PKG", ...imports.map((each) => `import ${each}`)];
  return language === "java"
    ? `${header.join(";\n")};\n\npublic class ${name} {\n  public static void main(String[] args) {\n${lines}\n  }\n}\n`
    : `${header.join("\n")}\n\nobject ${name} {\n  def main(args: Array[String]): Unit = {\n${lines}\n  }\n}\n`;
}

/** It makes the `SparkConf` where it holds the settings, and otherwise the context. */
function helper(language: Language, { holder }: Start, sets: string) {
  const members = {
    java: [
      `static SparkConf conf() { return new SparkConf()${sets}; }`,
      "static JavaSparkContext start(SparkConf conf) { return new JavaSparkContext(conf); }",
    ],
    scala: [
      `def conf(): SparkConf = new SparkConf()${sets}`,
      "def start(conf: SparkConf): SparkContext = new SparkContext(conf)",
    ],
  }[language].slice(holder === "helper" ? 0 : 1);
  const header =
    language === "java"
      ? "import org.apache.spark.api.java.JavaSparkContext;\nclass"
      : "import org.apache.spark.SparkContext;\nobject";
  return `package PKG;\nimport org.apache.spark.SparkConf;\n${header} Helper {\n  ${members.join("\n  ")}\n}\n`;
}

/**
 * It names no class of Spark's where a helper holds its settings, and fails if it starts with other
 * Kryo settings than it has today.
 */
function neighbour(language: Language, { holder, java }: Start, settings: Settings) {
  const isJava = language === "java";
  const make = java.includes("Helper")
    ? `Helper.start(${holder === "helper" ? "Helper.conf()" : "new SparkConf()"})`
    : `new ${isJava ? "Java" : ""}SparkContext()`;
  const kept = new Map(holder === "own" ? [] : settings);
  const keys = [
    "serializer",
    "kryo.registrator",
    "kryo.classesToRegister",
    "kryo.registrationRequired",
    "kryoserializer.buffer.max",
  ];
  const checks = keys.map((key) => {
    const read = `sc.getConf${isJava ? "()" : ""}.get("spark.${key}", "")`;
    return `if (!${read}.equals("${kept.get(`spark.${key}`) ?? ""}")) throw new IllegalStateException("${key}");`;
  });
  return program(
    language,
    "Neighbour",
    [`${isJava ? "var" : "val"} sc = ${make};`, ...checks].join("\n"),
  );
}

/** The job throws unless its result is right. `Neighbour` is another job of the same project. */
export function projectAround(
  random: Random,
  language: Language,
  start: Start,
  parts: Parts,
): Record<string, string> {
  const { settings, links = "", work = WORK[language], files = {} } = parts;
  const gap = random.pick(["", "\n    ", " // note\n    "]);
  const chain = (method: string) =>
    settings.map(([key, value]) => `${gap}.${method}("${key}", "${value}")`).join("");
  const opening = start[language]
    .replaceAll("SETS", chain("set") + links)
    .replaceAll("CONFIGS", chain("config"));
  const check = 'if (result != 6) throw new IllegalStateException("wrong result: " + result);';
  const sources = {
    Job: program(language, "Job", [opening, work, check].join("\n")),
    Order: MODEL[language],
    Neighbour: neighbour(language, start, settings),
    ...(start.java.includes("Helper") && { Helper: helper(language, start, chain("set")) }),
    ...files,
  };
  const all = {
    ...Object.fromEntries(
      Object.entries(sources).map(([name, text]) => [
        `src/main/${language}/PKG/${name}.${language}`,
        text,
      ]),
    ),
    "build.sbt":
      'scalaVersion := "2.12.18"\nlibraryDependencies += "org.apache.spark" %% "spark-sql" % "3.5.5"\n',
    "conf/spark-defaults.conf": `# why\n${start.holder === "defaults" ? settings.map((pair) => `${pair.join(" ")}\n`).join("") : ""}`,
  };
  const eol = random.pick(["\n", "\r\n"]);
  return Object.fromEntries(
    Object.entries(all).map(([path, text]) => [path, text.replaceAll("\n", eol)]),
  );
}
