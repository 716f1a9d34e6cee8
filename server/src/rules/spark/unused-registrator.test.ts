import { expect, test } from "vitest";
import { check } from "../../../../test/support/tester";
import { unregisteredClass } from "./unregistered-class";
import { unusedRegistrator } from "./unused-registrator";
import {
  checkScalaJob,
  KRYO,
  scalaRegistrator,
  shuffle,
  STRICT,
  WIRED,
} from "../../../../test/support/spark-jobs";

const rules = [unusedRegistrator, unregisteredClass];

test("stands for the classes that it would register, and the fix wires it in", () => {
  const found = checkScalaJob(
    rules,
    STRICT,
    shuffle(),
    scalaRegistrator("class R", "error: R never runs"),
  );
  expect(found.fix("Wire R")["Job.scala"]).toContain('.set("spark.kryo.registrator", "R")');
});

test("a setting in a comment does not count", () => {
  checkScalaJob(
    rules,
    `${KRYO} // .set("spark.kryo.registrator", "R")`,
    "",
    scalaRegistrator("class R", "warning: R never runs"),
  );
});

test("is silent once wired in, and in a library", () => {
  checkScalaJob(rules, WIRED, shuffle(), scalaRegistrator("class R"));
  check(
    `//- R.scala\nimport org.apache.spark.serializer._\n${scalaRegistrator("class R", "", "")}`,
    { rules },
  );
});
