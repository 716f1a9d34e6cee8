import { expect, test } from "vitest";
import { check, DEFAULTS } from "../../../../../test/support/spark-config-rules";

test("a buffer above its maximum, each in its own unit", () => {
  const fixed = check(`
    //- ${DEFAULTS}
    spark.serializer org.apache.spark.serializer.KryoSerializer
    spark.kryoserializer.buffer 131072
    #                           ^^^^^^ warning: above spark.kryoserializer.buffer.max (127)
    spark.kryoserializer.buffer.max 127
  `).fix("Set spark.kryoserializer.buffer.max");
  expect(fixed[DEFAULTS]).toContain("buffer.max 128m");
});
