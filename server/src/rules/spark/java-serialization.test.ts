import { expect, test } from "vitest";
import { javaSerialization } from "./java-serialization";
import { notSerializable } from "./not-serializable";
import { checkScalaJob, KRYO, shuffle } from "../../../../test/support/spark-jobs";

const rules = [notSerializable, javaSerialization];

test("is advice once for each job", () => {
  const found = checkScalaJob(
    rules,
    "",
    `${shuffle("info: with Java serialization")}\n${shuffle()}`,
  );
  expect(found.fix("Use Kryo")["Job.scala"]).toContain(KRYO);
});
