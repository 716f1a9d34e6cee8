import { expect, test } from "vitest";
import { check } from "../../../../test/support/tester";
import { notSerializable } from "./not-serializable";
import { parentNotSerializable } from "./parent-not-serializable";

const options = { rules: [parentNotSerializable, notSerializable], spark: "3.5" };
const KRYO = '.set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")';

/** `work` follows `ns.`, and `finding` is expected on the name that starts it. */
function scala(classes: string, work: string, finding = "", conf = "") {
  const [before, after] = work.includes("|") ? work.split("|") : ["ns", work];
  const main = `object Job { def main(args: Array[String]): Unit = {
val ns = new SparkContext(new SparkConf()${conf}).parallelize(1 to 2)
${before}
 .${after}${finding && `\n//^... error: ${finding}`}
} }`;
  return check(`//- Job.scala\n${classes}\n${main}`, {
    ...options,
    imports: "import org.apache.spark._;",
  });
}

const LETTER = `class Tracked { var barcode: String = null; var hops = 0 }
class Letter(n: Int) extends Tracked with Serializable { barcode = "L" + n; val grams = n }`;
const BUILT = "ns.map(n => new Letter(n))|";

test("a field that is set, sent and read is lost, and the fix is unsafe", () => {
  const message =
    "collect serializes Letter, whose parent Tracked is not Serializable, so barcode loses its value";
  const { findings, fix } = scala(
    LETTER,
    `${BUILT}collect().map(l => l.barcode + l.hops)`,
    message,
  );
  expect(findings[0].fixes()).toMatchObject([{ safe: false }]);
  expect(fix("Make Tracked Serializable (the fields")["Job.scala"]).toContain(
    "class Tracked extends Serializable {",
  );
});

test("nothing is lost under Kryo, or where the field is not read afterwards or is set again", () => {
  scala(LETTER, `${BUILT}collect().map(_.barcode)`, "", KRYO);
  scala(LETTER, `${BUILT}filter(_.barcode != null).collect().map(_.grams)`);
  scala(LETTER, `${BUILT}collect().map { l => l.barcode = "new"; l.barcode }`);
});

test("a stored object loses its fields whether or not they are read, also inside another", () => {
  const work = 'ns.map(n => Bag(new Letter(n)))|saveAsObjectFile("out")';
  scala(`${LETTER}\ncase class Bag(letter: Letter)`, work, "barcode loses", KRYO);
});

test("a captured object is written by Java serialization under Kryo too", () => {
  scala(
    LETTER,
    "val letter = new Letter(1); ns|map(_ + letter.barcode).count()",
    "The function for map captures Letter",
    KRYO,
  );
  const other =
    "val (sent, kept) = (1, 2); val a = new Letter(sent); val b = new Letter(kept); b.hops = 3; ns";
  scala(LETTER, `${other}|map(_ + a.hops).count()`);
});

test("a job may keep what only its driver needs in a parent", () => {
  check(
    `
    //- Job.java
    abstract class Base { JavaSparkContext context; int rate; void configure(int given) { rate = given; } }
    class Job extends Base implements java.io.Serializable {
      int own = 2;
      Job(JavaSparkContext given) { context = given; }
      void quiet(JavaRDD<Integer> ns) { ns.map(n -> n * own).count(); context.stop(); }
      void run(JavaRDD<Integer> ns) {
        configure(3);
        ns.map(n -> n * rate).count();
        // ^^^ error: rate loses its value
      }
    }
  `,
    { ...options, imports: "import org.apache.spark.api.java.*;" },
  );
});

test("a function object, and a constructor that another package cannot call", () => {
  const { fix } = check(
    `
    //- base/Step.java
    package base;
    public class Step { Step() {} protected Step(String name) {} }
    //- Job.java
    import org.apache.spark.api.java.*; import org.apache.spark.api.java.function.*;
    class Twice extends base.Step implements Function<Integer, Integer> {
      Twice() { super("twice"); }
      public Integer call(Integer n) { return n * 2; }
    }
    class Job {
      static void run(JavaRDD<Integer> ns) { ns.map(new Twice()); }
      //                                        ^^^ error: has no usable constructor without arguments
    }
  `,
    options,
  );
  expect(fix("Make Step Serializable")["base/Step.java"]).toContain(
    "public class Step implements Serializable {",
  );
});

test("an unknown parent draws nothing", () => {
  scala("class Letter(n: Int) extends lib.Tracked(n) with Serializable", `${BUILT}collect()`);
  scala(
    "class Tracked(n: Int) extends lib.Entity\nclass Letter(n: Int) extends Tracked(n) with Serializable",
    `${BUILT}collect()`,
  );
});

test.each([
  ["class Base { val size = 4 }\nclass Letter(n: Int) extends Base", "Make Letter Serializable"],
  ["class Base(n: Int)\nclass Letter(n: Int) extends Base(n)", "Make Letter and Base Serializable"],
  [
    "class Letter(n: Int) { @transient val code = n }",
    "Make Letter Serializable (the transient field code arrives empty)",
  ],
  [
    "class Base { var id = 0 }\nclass Card extends Base with Serializable\nclass Letter(n: Int) extends Base",
    "Make Letter and Base Serializable (it changes how Card is written)",
  ],
  [
    "class Base { var id: Any = 0 }\nclass Card extends Base with Serializable\nclass Letter(n: Int) extends Base",
    undefined,
  ],
  ["class Letter(n: Int) extends java.util.Timer", undefined],
  ["class Letter(n: Int) { val worker = new Thread() }", undefined],
])("the fix for %j", (classes, title) => {
  const { findings } = scala(classes, `${BUILT}collect()`, "which is not Serializable");
  const fixes = findings[0].fixes().filter((fix) => fix.title.startsWith("Make"));
  expect(fixes).toMatchObject(title ? [{ title, safe: !title.includes("(") }] : []);
});
