import type { Rule } from "../rule";

export const otherFailure: Rule = {
  id: "log/other-failure",
  severity: "error",
  docs: {
    summary: "A log holds a failure that no other rule explains.",
    why: "A log with a failure must not read as clean. The finding gives the root cause. It stands on the field or the class that could not be serialized, or on the deepest stack frame in the project, or else on the log.",
    limits:
      "Only [`kryolens explain`](../../explain.md) reports it. An exception that was logged as a warning, or a task that was retried with success, is `info`.",
  },
  needs: "log",
  check: () => [],
};
