import { expect, test } from "vitest";
import { registrationNotRequired } from "./registration-not-required";
import { checkScalaJob, KRYO, markedKryo, shuffle } from "../../../../test/support/spark-jobs";

test("registration is not required", () => {
  const lax = markedKryo("info: is not set");
  const complete = `${lax}.set("spark.kryo.classesToRegister", "Order,Address")`;
  checkScalaJob([registrationNotRequired], complete, shuffle()).fix("Require registration");
  expect(checkScalaJob([registrationNotRequired], lax, shuffle()).titles()).toEqual([]);
  checkScalaJob(
    [registrationNotRequired],
    `${KRYO}.set("spark.kryo.registrationRequired", "false")`,
    shuffle(),
  );
});
