import type { Problem } from "../../../options/problem";
import type { Rule } from "../../rule";
import { eachProblem, quoted, type ProblemWording } from "./each-problem";

function word({ key, comment }: Problem<"comment-in-value">): ProblemWording {
  return {
    message: `${quoted(comment)} becomes part of the value of ${key}: a comment needs a line of its own here`,
    title: "Move the comment to its own line (the value then ends before it)",
  };
}

export const commentInValue: Rule = {
  id: "config/comment-in-value",
  severity: "warning",
  docs: {
    summary: "A comment at the end of a line becomes part of the value.",
    why: "In Spark's properties files, a comment starts only at the start of a line. The same holds for `FLINK_PROPERTIES` in Flink's Docker image, from 1.19.",
    example: {
      file: "conf/spark-defaults.conf",
      spark: "3.5",
      bad: "spark.eventLog.dir hdfs:///logs # kept for 30 days\n",
      good: "# kept for 30 days\nspark.eventLog.dir hdfs:///logs\n",
    },
    fixes: "Move the comment to its own line. It is unsafe, as the value changes.",
    limits:
      "In a properties file, a `#` is taken as meant where it is in quotes, follows no blank, or comes before a digit. A value that the engine refuses is reported as invalid instead.",
  },
  check: eachProblem("comment-in-value", word),
};
