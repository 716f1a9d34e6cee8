import type { Rule } from "../../rule";
import { eachProblem } from "./each-problem";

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
  check: eachProblem("comment-after-backslash"),
};
