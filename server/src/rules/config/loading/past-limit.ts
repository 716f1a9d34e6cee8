import type { Rule } from "../../rule";
import { eachProblem } from "./each-problem";

export const pastLimit: Rule = {
  id: "config/past-limit",
  severity: "warning",
  docs: {
    summary:
      "A YAML, XML, Python or shell file is too deeply nested, or expands too far, so it is not checked.",
    why: "The [limits](../../limits.md) keep a generated or damaged file from stopping the check of all others.",
  },
  check: eachProblem("past-limit"),
};
