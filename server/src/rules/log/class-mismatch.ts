import type { Rule } from "../rule";

export const classMismatch: Rule = {
  id: "log/class-mismatch",
  severity: "error",
  docs: {
    summary: "A log shows that an object was read with other classes than it was written with.",
    why: "Java serialization throws `InvalidClassException` where the two sides have different builds of a class. It fails to assign a `SerializedLambda` where the reader cannot load the class that declares the lambda, as when the job's jar does not reach the executors.",
    limits:
      "Only [`kryolens explain`](../../explain.md) reports it. The log does not tell which side has the wrong jar.",
  },
  needs: "log",
  check: () => [],
};
