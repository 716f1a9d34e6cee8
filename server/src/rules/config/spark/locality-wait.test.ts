import { expect, test } from "vitest";
import { check, DEFAULTS } from "../../../../../test/support/spark-config-rules";

test("a bare wait is milliseconds", () => {
  const fixed = check(`
    //- ${DEFAULTS}
    spark.locality.wait 3
    #                   ^ info: milliseconds
    spark.locality.wait.node 3000
    spark.locality.wait.rack 2min
    #                        ^^^^ info: may idle
  `).fix("Change to 3s");
  expect(fixed[DEFAULTS]).toContain("wait 3s");
});
