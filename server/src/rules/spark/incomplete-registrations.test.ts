import { test } from "vitest";
import { checkScalaJob, KRYO, mark, shuffle, STRICT } from "../../../../test/support/spark-jobs";
import { incompleteRegistrations } from "./incomplete-registrations";

const rules = [incompleteRegistrations];
const UNKNOWN_ELEMENTS = "orders.map(order => lib.load(order))";

test("elements of an unknown class are a gap where registration is required", () => {
  checkScalaJob(rules, STRICT, shuffle("hint: may need more classes", UNKNOWN_ELEMENTS));
  checkScalaJob(rules, KRYO, shuffle("", UNKNOWN_ELEMENTS));
  checkScalaJob(rules, STRICT, shuffle());
});

test("so is an operation that only Spark has, on an unknown receiver", () => {
  const work = `lib.pairs(sc)\n .reduceByKey(_ + _)${mark("hint: is not known")}\n.distinct()`;
  checkScalaJob(rules, STRICT, work);
});
