import { expect, test } from "vitest";
import { javaSerialization } from "./java-serialization";
import { notSerializable } from "./not-serializable";
import { checkJavaJob, checkScalaJob, KRYO, shuffle } from "../../../../test/support/spark-jobs";

const rules = [notSerializable, javaSerialization];

test("fails on a Scala class in a pair", () => {
  const work = shuffle(
    "error: serializes Box, which is not Serializable",
    "orders.map(o => (o.id, new Box(1)))",
  );
  const found = checkScalaJob(rules, "", work, "class Box(val n: Int)");
  expect(found.fix("Make Box")["Job.scala"]).toContain(
    "class Box(val n: Int) extends Serializable",
  );
  expect(found.fix("Use Kryo")["Job.scala"]).toContain(KRYO);
});

test("fails on a Java class, but not under Kryo or an unknown serializer", () => {
  const boxes = "lines.map(id -> new Box())";
  const found = checkJavaJob(rules, "", shuffle("error: not Serializable", boxes), "class Box {}");
  expect(found.fix("Make Box")["Job.java"]).toContain("class Box implements Serializable {}");
  checkJavaJob(rules, KRYO, shuffle("", boxes), "class Box {}");
  checkJavaJob(rules, '.set("spark.serializer", args[0])', shuffle("", boxes), "class Box {}");
});
