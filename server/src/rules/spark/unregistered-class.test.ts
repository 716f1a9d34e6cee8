import { describe, expect, test } from "vitest";
import { unregisteredClass } from "./unregistered-class";
import {
  checkScalaJob,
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
