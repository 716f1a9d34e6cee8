import { encoderProblems } from "../../engines/spark/encoders/problems";
import type { Rule } from "../rule";
import { encoderReport } from "./shared/encoder-reports";
import { exampleBean } from "./shared/example-dataset";

export const encoderLosesData: Rule = {
  id: "spark/encoder-loses-data",
  severity: "error",
  docs: {
    summary: "An encoder silently drops a field or its value.",
    why: "`Encoders.bean` sees only a class's getters and setters. A setter that returns `this`, a `Boolean isX()` and a public field are none, and a record has none. Spark also takes every class that it does not know for a bean, so an `Object`, or a `HashSet` before Spark 4, becomes a struct without its content. In a case class, an `Either` or a `Try` becomes an empty struct. The job runs without a word, and the data is gone.",
    example: {
      file: "Job.java",
      spark: "3.5",
      bad: exampleBean("public Order setCount(int count) { this.count = count; return this; }"),
      good: exampleBean("public void setCount(int count) { this.count = count; }"),
    },
    fixes:
      "An unsafe fix adds the missing accessor, or makes a setter return nothing, also one that Lombok writes. Calls that chain such a setter go to a method named `with...`, and there is no fix unless every caller can be seen. Where the job uses only the objects of the Dataset and none of its columns, an unsafe fix encodes the whole class with `Encoders.kryo`.",
    limits:
      "A missing setter is reported only where rows become objects. A `transient` field, a private field without accessors, and a field that another accessor keeps are not reported. Nor is what only some values lose, such as the nanoseconds of an `Instant`.",
  },
  check: (workspace) =>
    encoderProblems(workspace)
      .filter(({ fault }) => fault.effect === "loses")
      .map(encoderReport),
};
