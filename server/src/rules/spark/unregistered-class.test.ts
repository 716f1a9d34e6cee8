import { describe, expect, test } from "vitest";
import { unregisteredClass } from "./unregistered-class";
import { check } from "../../../../test/support/tester";
import {
  checkJavaJob,
  checkScalaJob,
  KRYO,
  mark,
  scalaRegistrator,
  shuffle,
  STRICT,
} from "../../../../test/support/spark-jobs";

const rules = [unregisteredClass];
const order = ".registerKryoClasses(Array(classOf[Order]))";

test("is an error once for each class, and the fix registers it", () => {
  const work = `${shuffle("error: repartition serializes Address (in Order.to), which is not registered")}\n${shuffle()}`;
  expect(checkScalaJob(rules, STRICT + order, work).fix("Add 1 class")["Job.scala"]).toContain(
    "classOf[Order], classOf[Address]",
  );
});

test("is advice where registration is not required", () => {
  checkScalaJob(rules, order, shuffle("info: Kryo writes its name"));
});

test("is silent under Java serialization, and with a library's registrator", () => {
  checkScalaJob(rules, '.set("spark.kryo.registrationRequired", "true")', shuffle());
  checkScalaJob(rules, `${STRICT}.set("spark.kryo.registrator", "com.acme.R")`, shuffle());
});

describe("a registration by getClass", () => {
  const conf = `${STRICT}.set("spark.kryo.registrator", "R")`;
  const registrator = (value: string) =>
    scalaRegistrator(
      "class R",
      "",
      `kryo.register(classOf[Order]); kryo.register(${value}.getClass)`,
    ) +
    '\nobject Size extends Enumeration { val Small = Value }\nobject Samples { val home = Address("") }';

  test.each([
    'Order("", null)',
    'Array(Address(""))',
    "Array.empty[Address]",
    "new Array[Address](0)",
    "Map(1 -> 2)",
    "(1, 2)",
    "java.util.Collections.emptyList()",
    "Size.Small",
  ])("of %s hides no class of the project", (value) => {
    checkScalaJob(rules, conf, shuffle("error: serializes Address"), registrator(value));
  });

  test.each(['Address("")', "Samples.home", "lib.Samples.any", "List(lib.x).head"])(
    "of %s may be the class that is sent",
    (value) => {
      checkScalaJob(rules, conf, shuffle(), registrator(value));
    },
  );

  test("of a library's value may be the library's class that is sent", () => {
    const lists = "orders.map(o => java.util.Collections.singletonList(o.id))";
    checkScalaJob(rules, conf, shuffle("error: SingletonList", lists), registrator("Size"));
    const list = 'java.util.Collections.singletonList("")';
    checkScalaJob(rules, conf, shuffle("", lists), registrator(list));
  });
});

test("a registration that cannot be read hides one class, and no more", () => {
  const conf = `${STRICT}.set("spark.kryo.registrator", "R")`;
  const unread = 'kryo.register(Class.forName(sys.props("extra")))';
  const registrator = (body: string) => scalaRegistrator("class R", "", body);
  checkScalaJob(rules, conf, shuffle(), registrator(`kryo.register(classOf[Order]); ${unread}`));
  checkScalaJob(rules, conf, shuffle("error: too few for all"), registrator(unread));
  checkScalaJob(rules, conf, shuffle(), registrator(`for (_ <- 1 to 2) ${unread}`));
});

test("a local class goes by the name that its compiler gives it", () => {
  const laps = (finding: string) => `class Lap\n${shuffle(finding, "orders.map(_ => new Lap)")}`;
  checkScalaJob(rules, STRICT, laps("error: Job$Lap$1"));
  checkScalaJob(rules, `${STRICT}.set("spark.kryo.classesToRegister", "Job$Lap$1")`, laps(""));
  const java = shuffle("error: Job$1Lap", "lines.map(id -> new Lap())");
  checkJavaJob(rules, STRICT, `class Lap {}\n${java}`);
});

test("a specialized class is not the one that classOf names", () => {
  const conf = `${STRICT}.registerKryoClasses(Array(classOf[Box[Int]]))`;
  const box = "class Box[@specialized(Int) T](val item: T)";
  checkScalaJob(rules, conf, shuffle("error: Box$mcI$sp", "orders.map(_ => new Box(1))"), box);
  checkScalaJob(rules, conf, shuffle("", "orders.map(_ => new Box(1L))"), box);
});

test("a bundled class is specialized too", () => {
  const work = "orders.map(_ => new breeze.linalg.DenseVector[Double](Array(1.0)))";
  checkScalaJob(rules, STRICT, shuffle("error: DenseVector$mcD$sp", work));
});

test("a subclass behind an abstract field is an error if the job makes it, and else advice", () => {
  const conf = `${STRICT}.registerKryoClasses(Array(classOf[Payment]))`;
  const model = `abstract class Method; class Card extends Method; class Voucher extends Method
    class Payment(val method: Method)`;
  const payments = (method: string) => `orders.map(_ => new Payment(${method}))`;
  const made = payments("lib.pick(new Card)");
  checkScalaJob(rules, conf, shuffle("error: serializes Card", made), model);
  checkScalaJob(
    rules,
    conf,
    shuffle("info: may serialize Card, Voucher", payments("lib.any")),
    model,
  );
});

test("a read of many folders needs classes that Spark does not register", () => {
  const read = (path: string, finding = "") =>
    `org.apache.spark.sql.SparkSession.builder().config(conf).getOrCreate().read\n .text("${path}")${mark(finding)}`;
  checkScalaJob(rules, STRICT, read("logs/*", "warning: more than 32 folders"));
  checkScalaJob(rules, STRICT, read("logs/today.txt"));
  checkScalaJob(rules, KRYO, read("logs/*"));
});

describe("beside another job", () => {
  const options = { rules, spark: "3.5", imports: "import org.apache.spark._;" };
  const model = "//- Order.scala\ncase class Order(id: String)";
  const orders = 'sc.textFile("in").map(id => Order(id))';
  const job = (name: string, conf: string, work: string) => `//- ${name}.scala
object ${name} { def main(args: Array[String]): Unit = {
val sc = new SparkContext(new SparkConf()${conf})
${work}
} }`;

  test("a job gets neither its registrations nor its settings", () => {
    const jobs = [
      job("Registers", STRICT + order, shuffle("", orders)),
      job("Strict", STRICT, shuffle("error: serializes Order", orders)),
      job("Lenient", KRYO, shuffle("info: serializes Order", orders)),
      job("Plain", "", shuffle("", orders)),
    ];
    check([model, ...jobs].join("\n"), options);
  });

  test("a shared helper is reported for the job that calls it and lacks the class", () => {
    const helper = (finding: string) => `//- Steps.scala
object Steps { def name = "steps"
def run(sc: SparkContext) = { ${shuffle(finding, orders)} } }`;
    const project = (finding: string, work: string) =>
      [
        model,
        helper(finding),
        job("Registers", STRICT + order, "Steps.run(sc)"),
        job("Strict", STRICT, work),
      ].join("\n");
    check(project("error: the job Strict does not register", "Steps.run(sc)"), options);
    check(project("", "println(Steps.name)"), options);
  });
});
