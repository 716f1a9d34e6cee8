import type { Problem } from "../../../options/problem";
import type { Rule } from "../../rule";
import { eachProblem, type ProblemWording } from "./each-problem";

const FAULTS = {
  blank: "The backslash escapes a blank, not the line break",
  comment: "A comment follows the backslash",
  "continued-comment": "A comment cannot be continued",
};

function word({ cause }: Problem<"comment-after-backslash">): ProblemWording {
  const change =
    cause === "blank"
      ? "Remove the blanks after the backslash"
      : "Move the comment above the command";
  return {
    message: `${FAULTS[cause]}, so the command ends here, without the lines below`,
    title: `${change} (the lines below then count)`,
  };
}

export const commentAfterBackslash: Rule = {
  id: "config/comment-after-backslash",
  severity: "warning",
  docs: {
    summary: "A comment follows the backslash that should continue a shell command.",
    why: "The backslash escapes the blank after it, not the line break. The command ends on that line, and never gets the arguments below it.",
    example: {
      file: "submit.sh",
      spark: "3.5",
      bad: "spark-submit \\\n  --conf spark.task.maxFailures=8 \\ # flaky nodes\n  job.jar\n",
      good: "# flaky nodes\nspark-submit \\\n  --conf spark.task.maxFailures=8 \\\n  job.jar\n",
    },
    fixes: "Move the comment out of the way. It is unsafe, as the command gets more arguments.",
    limits: "Only the commands of Flink and Spark are checked.",
  },
  check: eachProblem("comment-after-backslash", word),
};
