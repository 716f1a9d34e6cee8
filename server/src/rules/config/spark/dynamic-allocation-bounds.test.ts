import { expect, test } from "vitest";
import { check, DEFAULTS, found, like } from "../../../../../test/support/spark-config-rules";

test("a minimum above the maximum", () => {
  const fixed = check(`
    //- ${DEFAULTS}
    spark.dynamicAllocation.enabled true
    spark.dynamicAllocation.minExecutors 10
    #                                    ^^ error: above spark.dynamicAllocation.maxExecutors (4)
    spark.dynamicAllocation.maxExecutors 4
  `).fix("Set spark.dynamicAllocation.maxExecutors");
  expect(fixed[DEFAULTS]).toContain("maxExecutors 10");
});

test("a fixed count matters only while dynamic allocation is on", () => {
  const counts = "spark.executor.instances 8; spark.dynamicAllocation.maxExecutors 4";
  expect(found(counts)).toEqual([]);
  expect(found(`${counts}; spark.dynamicAllocation.enabled true`)).toEqual(
    like("^warning: spark.executor.instances"),
  );
});

test("a first count below the minimum is ignored", () => {
  const lines = "enabled true; initialExecutors 1; minExecutors 2".replace(
    /\w+ \w+/g,
    "spark.dynamicAllocation.$&",
  );
  expect(found(lines)).toEqual(like("^warning: .*Spark ignores it"));
});
