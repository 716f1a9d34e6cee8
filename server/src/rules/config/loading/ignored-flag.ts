import type { Problem } from "../../../options/problem";
import type { Rule } from "../../rule";
import { eachProblem, type ProblemWording } from "./each-problem";

function word(problem: Problem<"ignored-flag">): ProblemWording {
  const { launcher, flag } = problem;
  const isSpark = launcher === "spark-submit";
  if (problem.cause === "after-application") {
    const application = isSpark ? "the application" : "the jar";
    return {
      message: `${launcher} does not read ${flag}: all that follows ${application} goes to the job as its arguments. Move it before ${application}`,
    };
  }
  const advice = problem.isList ? ". Give one list, with commas" : "";
  return {
    message: `${launcher} keeps only the ${isSpark ? "last" : "first"} ${flag}, so this one has no effect${advice}`,
    title: "Join the lists (the job then gets both)",
  };
}

export const ignoredFlag: Rule = {
  id: "config/ignored-flag",
  severity: "warning",
  docs: {
    summary: "A flag of `spark-submit` or `flink run` has no effect.",
    why: "The launcher's flags end at the application: what follows goes to the job's `main`. Of a repeated flag, Spark keeps the last and Flink the first, so a second `--py-files` drops the first list.",
    example: {
      file: "submit.sh",
      spark: "3.5",
      bad: "spark-submit job.py --conf spark.task.maxFailures=8\n",
      good: "spark-submit --conf spark.task.maxFailures=8 job.py\n",
    },
    fixes: "Join two lists. It is unsafe, as the job gets more files.",
    limits:
      "After the application, a flag that a job may well define itself, such as `--name` or `-p`, is left alone.",
  },
  check: eachProblem("ignored-flag", word),
};
