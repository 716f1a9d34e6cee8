import { describe, expect, test } from "vitest";
import { check } from "../../../../test/support/tester";
import { tooLate } from "../config/spark/too-late";
import type { Rule } from "../rule";
import { brokenRegistrator } from "./broken-registrator";
import { javaSerialization } from "./java-serialization";
import { kryoBufferForModel } from "./kryo-buffer-for-model";
import { kryoCannotSerialize } from "./kryo-cannot-serialize";
import { kryoWithMemoryOnly } from "./kryo-with-memory-only";
import { kryoWithoutRdds } from "./kryo-without-rdds";
import { notSerializable } from "./not-serializable";
import { registrationNotRequired } from "./registration-not-required";
import { unregisteredClass } from "./unregistered-class";
import { unusedRegistrator } from "./unused-registrator";

const KRYO = '.set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")';
const STRICT = `${KRYO}.set("spark.kryo.registrationRequired", "true")`;
const WIRED = `${KRYO}.set("spark.kryo.registrator", "R")`;

/** A mark for what starts in the third column of the line above. */
const mark = (finding: string) => (finding ? `\n//^... ${finding}` : "");

function scala(rules: Rule[], conf: string, work: string, more = "", spark = "3.5") {
  const imports =
    "import org.apache.spark._; import org.apache.spark.serializer._; import com.esotericsoftware.kryo.Kryo;";
  const main = `object Job { def main(args: Array[String]): Unit = {
val conf = new SparkConf()${conf}
val sc = new SparkContext(conf)
val orders = sc.textFile("in").map(id => Order(id, Address(id)))
${work}
} }`;
  const model = "case class Address(city: String); case class Order(id: String, to: Address)";
  return check(`//- Job.scala\n${model}\n${main}\n${more}`, { rules, imports, spark });
}

function java(rules: Rule[], conf: string, work: string, more = "") {
  const imports = `import org.apache.spark.*; import org.apache.spark.api.java.*; import org.apache.spark.serializer.*;
    import com.esotericsoftware.kryo.Kryo;`;
  const main = `public class Job { public static void main(String[] args) {
JavaRDD<String> lines = new JavaSparkContext(new SparkConf()${conf}).textFile("in");
${work}
} }`;
  return check(`//- Job.java\n${main}\n${more}`, { rules, imports, spark: "3.5" });
}

const shuffle = (finding = "", rdd = "orders") =>
  `${rdd}\n .repartition(2)${mark(finding)}\n.count();`;
const scalaRegistrator = (
  header: string,
  finding = "",
  body = "kryo.register(classOf[Order]); kryo.register(classOf[Address])",
) =>
  `${header.replace(" R", "\n  R")} extends KryoRegistrator {${mark(finding)}\ndef registerClasses(kryo: Kryo): Unit = { ${body} }\n}`;

describe("spark/unregistered-class", () => {
  const rules = [unregisteredClass];
  const order = ".registerKryoClasses(Array(classOf[Order]))";

  test("is an error once for each class, and the fix registers it", () => {
    const work = `${shuffle("error: repartition serializes Address (in Order.to), which is not registered")}\n${shuffle()}`;
    expect(scala(rules, STRICT + order, work).fix("Add 1 class")["Job.scala"]).toContain(
      "classOf[Order], classOf[Address]",
    );
  });

  test("is advice where registration is not required", () => {
    scala(rules, order, shuffle("info: Kryo writes its name"));
  });

  test("is silent under Java serialization, and with a library's registrator", () => {
    scala(rules, '.set("spark.kryo.registrationRequired", "true")', shuffle());
    scala(rules, `${STRICT}.set("spark.kryo.registrator", "com.acme.R")`, shuffle());
  });
});

describe("spark/kryo-cannot-serialize", () => {
  const rules = [kryoCannotSerialize, unregisteredClass];
  const ids = "lines.map(id -> new Id(id))";

  test("a record fails, unless it has a serializer", () => {
    java(
      rules,
      STRICT,
      shuffle("error: cannot handle a Java record", ids),
      "record Id(String id) {}",
    );
    const registrator =
      "class R implements KryoRegistrator { public void registerClasses(Kryo k) { k.register(Id.class, new Own()); } }";
    java(rules, WIRED, shuffle("", ids), `record Id(String id) {}\n${registrator}`);
  });
});

describe("spark/unused-registrator", () => {
  const rules = [unusedRegistrator, unregisteredClass];

  test("stands for the classes that it would register, and the fix wires it in", () => {
    const found = scala(
      rules,
      STRICT,
      shuffle(),
      scalaRegistrator("class R", "error: R never runs"),
    );
    expect(found.fix("Wire R")["Job.scala"]).toContain('.set("spark.kryo.registrator", "R")');
  });

  test("a setting in a comment does not count", () => {
    scala(
      rules,
      `${KRYO} // .set("spark.kryo.registrator", "R")`,
      "",
      scalaRegistrator("class R", "warning: R never runs"),
    );
  });

  test("is silent once wired in, and in a library", () => {
    scala(rules, WIRED, shuffle(), scalaRegistrator("class R"));
    check(
      `//- R.scala\nimport org.apache.spark.serializer._\n${scalaRegistrator("class R", "", "")}`,
      { rules },
    );
  });
});

describe("spark/broken-registrator", () => {
  const rules = [brokenRegistrator];

  test.each([
    ["object R", "it is an object", "Make R a class", "class\n  R"],
    [
      "class R(track: Boolean)",
      "no constructor without",
      "Add a public constructor",
      "def this() = this(false)",
    ],
    ["class R private ()", "must both be public", "Make the constructor", "R ()"],
  ])("Scala's %s", (header, message, title, fixed) => {
    expect(
      scala(rules, WIRED, "", scalaRegistrator(header, `error: ${message}`)).fix(title)[
        "Job.scala"
      ],
    ).toContain(fixed);
  });

  const file = (modifier: string, members: string, finding: string) =>
    `//- R.java\n${modifier} class\n  R implements KryoRegistrator {${mark(finding)}\n${members}\npublic void registerClasses(Kryo k) {}\n}`;

  test.each([
    ["", "", "must both be public", "Make R public", "public class"],
    ["public", "R() {}", "must both be public", "Make R public", "public R() {}"],
    [
      "public",
      "public R(int n) {}",
      "no constructor without",
      "Add a public constructor",
      "this(0);",
    ],
  ])("Java's %s class with %s", (modifier, members, message, title, fixed) => {
    expect(
      java(rules, WIRED, "", file(modifier, members, `error: ${message}`)).fix(title)["R.java"],
    ).toContain(fixed);
  });

  test("no fix breaks the code that depends on the registrator's shape", () => {
    const used = `${scalaRegistrator("object R", "error: it is an object")}\nobject Tool { def run(k: Kryo) = R.registerClasses(k) }`;
    expect(scala(rules, WIRED, "", used).titles()).toEqual([]);
    const implicits = scalaRegistrator(
      "class R(n: Int)(implicit name: String)",
      "error: no constructor",
    );
    expect(scala(rules, WIRED, "", implicits).titles()).toEqual([]);
    expect(
      java(
        rules,
        WIRED,
        "",
        file("public", "public R(int n) throws Exception {}", "error: no constructor"),
      ).titles(),
    ).toEqual([]);
  });

  test.each([
    ["k.setReferences(track);", 0],
    ["prepare(k);", 0],
    ["System.out.println(Outer.this);", 0],
    ["k.register(Outer.class, ID); own();", 1],
  ])("an inner class with %s has %i fixes", (statement, count) => {
    const outer = `//- Outer.java\npublic class Outer { boolean track; static int ID; void prepare(Kryo k) {} public class
  R implements KryoRegistrator {${mark("error: inner class")}\nvoid own() {} public void registerClasses(Kryo k) { ${statement} } } }`;
    expect(java(rules, WIRED.replace('"R"', '"Outer$$R"'), "", outer).titles()).toHaveLength(count);
  });

  test("a sound one draws nothing", () => {
    java(rules, WIRED, "", file("public", "", ""));
    scala(rules, WIRED, "", scalaRegistrator("private[this] class R"));
  });
});

describe("Java serialization", () => {
  const rules = [notSerializable, javaSerialization];

  test("fails on a Scala class in a pair", () => {
    const work = shuffle(
      "error: serializes Box, which is not Serializable",
      "orders.map(o => (o.id, new Box(1)))",
    );
    const found = scala(rules, "", work, "class Box(val n: Int)");
    expect(found.fix("Make Box")["Job.scala"]).toContain(
      "class Box(val n: Int) extends Serializable",
    );
    expect(found.fix("Use Kryo")["Job.scala"]).toContain(KRYO);
  });

  test("fails on a Java class, but not under Kryo or an unknown serializer", () => {
    const boxes = "lines.map(id -> new Box())";
    const found = java(rules, "", shuffle("error: not Serializable", boxes), "class Box {}");
    expect(found.fix("Make Box")["Job.java"]).toContain("class Box implements Serializable {}");
    java(rules, KRYO, shuffle("", boxes), "class Box {}");
    java(rules, '.set("spark.serializer", args[0])', shuffle("", boxes), "class Box {}");
  });

  test("is advice once for each job", () => {
    const found = scala(rules, "", `${shuffle("info: with Java serialization")}\n${shuffle()}`);
    expect(found.fix("Use Kryo")["Job.scala"]).toContain(KRYO);
  });
});

describe("advice", () => {
  const marked = (finding: string) =>
    `.set(\n "spark.serializer",${mark(finding)}\n"org.apache.spark.serializer.KryoSerializer")`;

  test("registration is not required", () => {
    const lax = marked("info: is not set");
    const complete = `${lax}.set("spark.kryo.classesToRegister", "Order,Address")`;
    scala([registrationNotRequired], complete, shuffle()).fix("Require registration");
    expect(scala([registrationNotRequired], lax, shuffle()).titles()).toEqual([]);
    scala(
      [registrationNotRequired],
      `${KRYO}.set("spark.kryo.registrationRequired", "false")`,
      shuffle(),
    );
  });

  test("a model with the default buffer", () => {
    const model = "import org.apache.spark.mllib.feature.Word2Vec";
    scala([kryoBufferForModel], marked("info: overflows"), "", model, "3.3").fix(
      "Raise the maximum",
    );
    scala([kryoBufferForModel], KRYO, "", model, "3.4");
    scala([kryoBufferForModel], KRYO, "", "", "3.3");
  });

  test("a cache of plain objects", () => {
    const found = scala(
      [kryoWithMemoryOnly],
      KRYO,
      `orders\n .cache()${mark("info: does not shrink")}`,
    );
    expect(found.fix("Store it")["Job.scala"]).toContain("StorageLevel.MEMORY_ONLY_SER)");
    scala([kryoWithMemoryOnly], "", "orders.cache()");
  });

  test.each([
    ["is cached again", KRYO, "cache()", "orders.persist()"],
    ["has a level of the project's", KRYO, "persist(Levels.MEMORY_ONLY)", ""],
    ["holds classes that must be registered", STRICT, "cache()", ""],
  ])("an RDD that %s keeps its level", (_, conf, call, more) => {
    const levels =
      "object Levels { val MEMORY_ONLY = org.apache.spark.storage.StorageLevel.MEMORY_ONLY }";
    expect(
      scala(
        [kryoWithMemoryOnly],
        conf,
        `orders\n .${call}${mark("info: does not shrink")}\n${more}`,
        levels,
      ).titles(),
    ).toEqual([]);
  });

  test("only DataFrames", () => {
    const job = (finding: string, work: string) => `//- Job.scala
object Job { def main(args: Array[String]): Unit = {
org.apache.spark.sql.SparkSession.builder()${marked(finding).replace("set", "config")}.getOrCreate().read${work}
} }`;
    const options = { rules: [kryoWithoutRdds] };
    check(job("info: only DataFrames", '.json("in").show()'), options);
    check(job("", '.json("in").rdd.count()'), options);
    check(job("", '.format("hudi").load("in").show()'), options);
  });
});

describe("a SparkConf that a context has copied", () => {
  test("takes no more settings", () => {
    scala(
      [tooLate],
      "",
      `conf\n .registerKryoClasses(Array(classOf[Order]))${mark("warning: has no effect")}\nsc.stop()`,
    );
    java(
      [tooLate],
      "",
      `SparkConf c = new SparkConf(); new JavaSparkContext(c); c.set(\n "spark.ui.port", "1");${mark("warning: copied")}`,
    );
  });

  test("unless it is used again", () => {
    scala([tooLate], "", 'sc.stop(); conf.set("spark.ui.port", "1"); new SparkContext(conf)');
  });
});
