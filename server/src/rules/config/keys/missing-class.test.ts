import { expect, test } from "vitest";
import { OPTIONS, SPARK } from "../../../../../test/support/key-rules";
import { check } from "../../../../../test/support/tester";

test("a class is missed only in a package of the project", () => {
  const { fix } = check(
    `
    //- ${SPARK}
    spark.extraListeners com.other.Audit,shop.Audits
    #                                    ^^^^^^^^^^^ warning: did you mean shop.Audit?
    //- Audit.java
    package shop; public class Audit {}
  `,
    OPTIONS,
  );
  expect(fix("Change to shop.Audit")[SPARK]).toBe(
    "spark.extraListeners com.other.Audit,shop.Audit\n",
  );
});
