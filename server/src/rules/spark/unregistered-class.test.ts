import { expect, test } from "vitest";
import { unregisteredClass } from "./unregistered-class";
import { checkScalaJob, shuffle, STRICT } from "../../../../test/support/spark-jobs";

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
