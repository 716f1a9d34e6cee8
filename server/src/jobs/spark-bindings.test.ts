import { describe, expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { kryoSetupFor } from "../engines/spark/kryo/setup";

const KRYO = '"org.apache.spark.serializer.KryoSerializer"';
const JAVA = '"org.apache.spark.serializer.JavaSerializer"';
const SERIALIZER = '"spark.serializer"';
const REGISTRATOR = '"spark.kryo.registrator"';
const IMPORTS = {
  scala: "import org.apache.spark._; import org.apache.spark.sql.SparkSession;",
  java: "import org.apache.spark.*; import org.apache.spark.api.java.*;",
};
const TYPES = `//- Types.scala
class X; class Y
class RX extends org.apache.spark.serializer.KryoRegistrator {
  def registerClasses(kryo: com.esotericsoftware.kryo.Kryo): Unit = kryo.register(classOf[X])
}
class RY extends org.apache.spark.serializer.KryoRegistrator {
  def registerClasses(kryo: com.esotericsoftware.kryo.Kryo): Unit = kryo.register(classOf[Y])
}`;

/** Returns each job's serializer and registered classes, with `?` for what is not known. */
function setups(language: "scala" | "java", shared: string, jobs: string[]) {
  const files = jobs.map((code, i) => `//- J${i}.${language}\n${code.replace("JOB", `J${i}`)}`);
  const fixture = [`//- Shared.${language}\n${shared}`, ...files, TYPES].join("\n");
  const workspace = workspaceOf(fixture, { imports: IMPORTS[language], spark: "3.5" });
  return jobs.map((_, i) => {
    const { serializer, registered, complete } = kryoSetupFor(
      fileOf(workspace, `J${i}.${language}`),
    );
    return [serializer ?? "?", ...registered, ...(complete ? [] : ["?"])].join(" ");
  });
}

const scalaJob = (code: string) =>
  `object JOB { def main(args: Array[String]): Unit = { ${code} } }`;
const helped = (params: string, body: string, ...args: string[]) =>
  setups(
    "scala",
    `object Shared { def start(${params}): SparkContext = {
      val conf = new SparkConf()\n${body}\nnew SparkContext(conf) } }`,
    args.map((each) => scalaJob(`val sc: SparkContext = Shared.start(${each})`)),
  );

describe("jobs that share a helper get their own", () => {
  test("serializer", () =>
    expect(
      helped(
        "name: String",
        `conf.set(${SERIALIZER}, name)`,
        KRYO,
        JAVA,
        "args(0)",
        `if (args.isEmpty) ${KRYO} else ${JAVA}`,
      ),
    ).toEqual(["kryo", "java", "?", "?"]));

  test.each([
    `if (kryo) conf.set(${SERIALIZER}, ${KRYO})`,
    `if (!kryo) { conf.set(${SERIALIZER}, ${JAVA}) } else { conf.set(${SERIALIZER}, ${KRYO}) }`,
    `conf.set(${SERIALIZER}, if (kryo) ${KRYO} else ${JAVA})`,
    `if (!kryo) return new SparkContext(conf)\nconf.set(${SERIALIZER}, ${KRYO})`,
  ])("branch of %s", (body) =>
    expect(helped("kryo: Boolean = true", body, "", "kryo = false", "args.isEmpty")).toEqual([
      "kryo",
      "java",
      "?",
    ]),
  );

  test("registrator", () => {
    const set = (value: string) => `conf.set(${REGISTRATOR}, ${value})`;
    expect(helped("r: Class[_]", set("r.getName"), "classOf[RX]", "classOf[RY]")).toEqual([
      "java X",
      "java Y",
    ]);
    expect(
      helped(
        "r: Option[String] = None",
        `r.foreach(name => ${set("name")})`,
        'Some("RX")',
        "",
        "args.headOption",
      ),
    ).toEqual(["java X", "java", "java ?"]);
  });

  test("classes", () => {
    expect(
      helped(
        "classes: Class[_]*",
        "if (classes.nonEmpty) conf.registerKryoClasses(classes.toArray)",
        "classOf[X]",
        "classOf[X], classOf[Y]",
        "",
        "Class.forName(args(0))",
      ),
    ).toEqual(["kryo X", "kryo X Y", "java", "kryo ?"]);
    expect(
      helped(
        "more: Seq[Class[_]]",
        "conf.registerKryoClasses((Seq(classOf[X]) ++ more).toArray)",
        "Seq(classOf[Y])",
        "Nil",
        "Seq.empty",
      ),
    ).toEqual(["kryo X Y", "kryo X", "kryo X"]);
  });
});

test("an object that inherits its main gets its own overrides", () => {
  const base = `trait Shared {
    val serializer: String = ${KRYO}
    def registrator: String = classOf[RX].getName
    def run(spark: SparkSession): Unit
    def main(args: Array[String]): Unit =
      run(SparkSession.builder().config(${SERIALIZER}, serializer).config(${REGISTRATOR}, registrator).getOrCreate())
  }`;
  const job = (members: string) =>
    `object JOB extends Shared { ${members}\ndef run(spark: SparkSession): Unit = () }`;
  expect(
    setups("scala", base, [
      job(""),
      job(`override val serializer = ${JAVA}`),
      job('override def registrator = "RY"'),
      job('override def registrator = sys.env("R")'),
      job('override val serializer = sys.env("S")'),
    ]),
  ).toEqual(["kryo X", "java X", "kryo Y", "kryo ?", "? X"]);
});

test("a Java job gets what it gives its base class", () => {
  const base = `public abstract class Shared {
    private final boolean kryo;
    Shared(boolean kryo) { this.kryo = kryo; }
    Class<?>[] classes() { return new Class<?>[] {String.class}; }
    JavaSparkContext start() {
      SparkConf conf = new SparkConf();
      if (kryo) { conf.registerKryoClasses(classes()); }
      return new JavaSparkContext(conf);
    }
  }`;
  const job = (flag: string, members = "") => `public class JOB extends Shared {
    public static void main(String[] args) { new Shared(${flag}) { ${members} }.start(); } }`;
  expect(
    setups("java", base, [
      job("true"),
      job("false"),
      job("true", "Class<?>[] classes() { return new Class<?>[] {Long.class}; }"),
    ]),
  ).toEqual(["kryo java.lang.String", "java", "kryo java.lang.Long"]);
});

describe("nothing is decided", () => {
  const tuned = `object Shared { def tune(conf: SparkConf): Unit = conf.set(${SERIALIZER}, ${KRYO}) }`;
  test("where a helper is called under a condition", () =>
    expect(
      setups(
        "scala",
        tuned,
        ["", "if (args.isEmpty)"].map((condition) =>
          scalaJob(
            `val conf = new SparkConf().setAppName("a"); ${condition} Shared.tune(conf); new SparkContext(conf)`,
          ),
        ),
      ),
    ).toEqual(["kryo", "?"]));

  test("by a flag that other code sets", () => {
    const flags = `object Shared { def start(): SparkContext = {
      val conf = new SparkConf(); if (Flags.kryo) conf.set(${SERIALIZER}, ${KRYO}); new SparkContext(conf) } }
//- Flags.scala
object Flags { var kryo = false; def parse(args: Array[String]): Unit = { kryo = args.nonEmpty } }`;
    const job = scalaJob("Flags.parse(args); val sc: SparkContext = Shared.start()");
    expect(setups("scala", flags, [job])).toEqual(["?"]);
  });

  test("by a flag that a library's callback sets", () => {
    const body = `var kryo = false; new lib.Parser().on("k", () => { kryo = true })
      if (kryo) conf.set(${SERIALIZER}, ${KRYO})`;
    expect(helped("", body, "")).toEqual(["?"]);
  });

  test("by a static field that other code sets", () => {
    const flags = `class Shared { static JavaSparkContext start() {
      SparkConf conf = new SparkConf(); if (Flags.kryo) conf.set(${SERIALIZER}, ${KRYO}); return new JavaSparkContext(conf); } }
//- Flags.java
class Flags { static boolean kryo = false; static void parse(String[] args) { kryo = args.length > 0; } }`;
    const job =
      "class JOB { public static void main(String[] args) { Flags.parse(args); JavaSparkContext sc = Shared.start(); } }";
    expect(setups("java", flags, [job])).toEqual(["?"]);
  });

  test("by the order of a match's cases", () => {
    const body = `kryo match { case false => (); case true => conf.set(${SERIALIZER}, ${KRYO}) }`;
    expect(helped("kryo: Boolean", body, "true")).not.toEqual(["java"]);
  });
});
