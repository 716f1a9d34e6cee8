import { encoderProblems } from "../../engines/spark/encoders/problems";
import type { Rule } from "../rule";
import { encoderReport } from "./shared/encoder-reports";
import { exampleProduct } from "./shared/example-dataset";

export const encoderCannotRead: Rule = {
  id: "spark/encoder-cannot-read",
  severity: "error",
  failures: [/Error while decoding: |EXPRESSION_DECODING_FAILED/],
  docs: {
    summary: "Spark can write a type to rows, and fails where they become objects again.",
    why: "`show` and `write` work, so the fault stays hidden until `collect`, `first`, `map` or a UDF needs the objects. Spark cannot build a bean that is not public or has no public constructor without arguments, a record, a `UUID` or an `Optional` in a bean, an abstract class such as `Either`, or a sorted collection.",
    example: {
      file: "Job.scala",
      spark: "3.5",
      bad: exampleProduct("tags: scala.collection.immutable.SortedSet[String]", "collect"),
      good: exampleProduct("tags: Set[String]", "collect"),
    },
    fixes:
      "A fix makes the bean public and gives it a public constructor without arguments, with any setter that it then needs. It is safe if the bean has all its setters. Where the job uses only the objects of the Dataset and none of its columns, an unsafe fix encodes the whole class with `Encoders.kryo`.",
    limits:
      "It is reported only where the project turns such rows into objects. A function that directly follows another one gets its objects without rows between them, and does not count.",
  },
  check: (workspace) =>
    encoderProblems(workspace)
      .filter(({ fault }) => fault.effect === "throws" && fault.stage === "read")
      .map(encoderReport),
};
