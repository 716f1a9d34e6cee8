import { expect, test } from "vitest";
import {
  check,
  DEFAULTS,
  found,
  like,
  submit,
} from "../../../../../test/support/spark-config-rules";

const REGISTRATOR = "spark.kryo.registrator com.acme.Registrator";

test("is reported once, and the fix turns Kryo on", () => {
  const fixed = check(`
    //- ${DEFAULTS}
    spark.kryoserializer.buffer.max 256m
      spark.kryo.registrationRequired true
    # ^... warning: spark.serializer is not
  `).fix("Use Kryo");
  expect(fixed[DEFAULTS]).toMatch(/spark.serializer\s+org.apache.spark.serializer.KryoSerializer/);
});

test("a buffer alone is advice", () =>
  expect(found("spark.kryoserializer.buffer.max 256m")).toEqual(like("^info")));

test.each([
  ["run.sh", submit("spark.serializer=org.apache.spark.serializer.KryoSerializer")],
  ["run.sh", submit("spark.serializer=$SERIALIZER")],
  ["run.sh", submit("$EXTRA")],
  [
    "Job.scala",
    "import org.apache.spark.sql.Encoders\nobject Job { val rides = Encoders.kryo[Ride] }",
  ],
])("is silent beside %s: %s", (path, text) =>
  expect(found(REGISTRATOR, { [path]: text })).toEqual([]),
);
