import type { Rule } from "../rule";

export const resultTooLarge: Rule = {
  id: "log/result-too-large",
  severity: "error",
  docs: {
    summary: "A log shows that the results of an action exceeded `spark.driver.maxResultSize`.",
    why: "Spark aborts a job whose tasks send the driver more than this limit, 1g by default. A `collect` or a broadcast join of too much data does that.",
    limits:
      "Only [`kryolens explain`](../../explain.md) reports it. There is no fix, since a higher limit may only make the driver run out of memory.",
  },
  needs: "log",
  check: () => [],
};
