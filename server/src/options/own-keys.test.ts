import { expect, test } from "vitest";
import { workspaceOf } from "../../../test/support/tester";
import { findings } from "../features/findings";
import { RULES } from "../rules";

const TYPO = '"spark.sql.shuffle.partition"';
const JOB = `//- job.py\nimport pyspark\nspark.conf.set(${TYPO}, 8)\n`;

test.each([
  ["read back where it is set", `n = spark.conf.get(${TYPO})`, 1],
  ["printed by another file", `//- b.py\nprint("n:", conf.get(${TYPO}))`, 1],
  ["read in a comment", `//- b.py\n# conf.get(${TYPO})`, 1],
  ["used by another file", `//- b.py\nn = conf.get(  # why\n  ${TYPO})`, 0],
  [
    "used through constants",
    '//- B.scala\nobject B { val P: String = "spark.sql."\nval n = c.get(B.P + "shuffle.partition") }',
    0,
  ],
])("a misspelled key that is %s", (_, more, count) => {
  const rules = RULES.filter(({ id }) => id === "config/unknown-key");
  expect(findings(workspaceOf(JOB + more, { spark: "3.5" }), rules)).toHaveLength(count);
});
