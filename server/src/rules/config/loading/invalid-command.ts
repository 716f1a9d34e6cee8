import type { Problem } from "../../../options/problem";
import type { Rule } from "../../rule";
import { eachProblem, type ProblemWording, quoted } from "./each-problem";

function word(problem: Problem<"invalid-command">): ProblemWording {
  const { launcher } = problem;
  const isSpark = launcher === "spark-submit";
  switch (problem.cause) {
    case "unknown-flag": {
      const { flag, meant } = problem;
      const advice = meant === undefined ? "" : `. Did you mean ${meant}?`;
      return {
        message: `${launcher} has no flag ${flag}, so the job does not start${advice}`,
        title: `Change to ${meant ?? ""} (the flag then takes effect)`,
      };
    }
    case "flag-with-blank":
      return {
        message: `${launcher} gets ${problem.flag} and its value as one word, which is no flag that it knows. Make them two`,
      };
    case "switch-with-value":
      return {
        message: `${problem.flag} takes no value, so ${launcher} takes this word for the jar`,
      };
    case "conf-without-equals":
      return {
        message: `${launcher} refuses --conf without "=": write --conf ${problem.key}=VALUE, with no blanks`,
      };
    case "stray-word": {
      const advice = problem.isSetting
        ? `each setting needs its own ${isSpark ? "--conf" : "-D"}`
        : `a blank ends the value of ${problem.flag}`;
      return {
        message: `${launcher} takes ${quoted(problem.word)} for the ${isSpark ? "application" : "jar"}: ${advice}`,
        title: "Remove the blank (the word then joins the list)",
      };
    }
  }
}

export const invalidCommand: Rule = {
  id: "config/invalid-command",
  severity: "error",
  failures: [
    /Unrecognized option:? '?(-[\w-]+)/,
    { pattern: /Spark config without '=': /, subject: "conf" },
    /JAR file does not exist: (\S+)/,
    // Flink takes a misspelled `-parallelism` for `-p` with a value, and its number for the jar.
    { pattern: /JAR file does not exist: \d+$/m, subject: "parallelism" },
    { pattern: /The parallelism must be a positive number: \D/, subject: "parallelism" },
  ],
  docs: {
    summary: "`spark-submit` or `flink run` cannot start the job with this command line.",
    why: "`spark-submit` stops at a flag that it does not know, and at a `--conf` without `=`. `flink run` takes an unknown flag for the jar. Both take the first word that belongs to no flag for the application, so a blank inside a list or a value starts the wrong thing.",
    example: {
      file: "submit.sh",
      spark: "3.5",
      bad: "spark-submit --executor-memroy 4g job.jar\n",
      good: "spark-submit --executor-memory 4g job.jar\n",
    },
    fixes:
      "Correct the flag, or remove the blank from a list. They are unsafe, as both are guesses.",
    limits:
      "A flag of any supported version is accepted. Nothing is judged after a variable that may hold the application, or in the command of a wrapper script.",
  },
  check: eachProblem("invalid-command", word),
};
