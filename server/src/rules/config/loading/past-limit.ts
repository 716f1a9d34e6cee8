import type { Problem } from "../../../options/problem";
import type { Rule } from "../../rule";
import { eachProblem, type ProblemWording } from "./each-problem";

const UNCHECKED = "These settings are not checked";

function word(problem: Problem<"past-limit">): ProblemWording {
  switch (problem.cause) {
    case "parser":
      return { message: `This file is not checked: ${problem.reason}` };
    case "depth":
      return { message: `${UNCHECKED}: the YAML nests more than ${problem.levels} levels deep` };
    case "expansion":
      return {
        message: `${UNCHECKED}: they expand to more than ${problem.keys} keys or ${problem.levels} levels`,
      };
  }
}

export const pastLimit: Rule = {
  id: "config/past-limit",
  severity: "warning",
  docs: {
    summary:
      "A YAML, XML, Python or shell file is too deeply nested, or expands too far, so it is not checked.",
    why: "The [limits](../../limits.md) keep a generated or damaged file from stopping the check of all others.",
  },
  check: eachProblem("past-limit", word),
};
