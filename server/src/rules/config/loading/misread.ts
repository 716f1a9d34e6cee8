import type { Problem } from "../../../options/problem";
import type { Rule } from "../../rule";
import { eachProblem, quoted, type ProblemWording } from "./each-problem";

function word(problem: Problem<"misread">): ProblemWording {
  switch (problem.cause) {
    case "byte-order-mark":
      return {
        message: `${problem.loader} ignores ${problem.key}: the file starts with a byte order mark (BOM), which becomes part of the first key`,
        title: `Remove the byte order mark (${problem.key} then takes effect)`,
      };
    case "quoted-key":
      return {
        message: `Flink ignores ${problem.key}: the quotes stay in the key, as this format is not YAML`,
        title: "Remove the quotes (the setting then takes effect)",
      };
    case "quotes-in-set":
      return {
        message:
          problem.part === "key"
            ? `Flink ignores ${problem.key}: SET takes only single quotes, and others stay in the key`
            : `The quotes stay in the value of ${problem.key}: SET takes only single quotes`,
        title: `Use single quotes (${problem.part === "key" ? "the setting then takes effect" : "the value then lacks the others"})`,
      };
    case "quoted-value":
      return {
        message: `The quotes around ${quoted(problem.value)} stay in the value of ${problem.key}: this format has no quoting`,
        title: "Remove the quotes (the value then lacks them)",
      };
    case "cut-at-hash":
      return {
        message: `Flink cuts the value of ${problem.key} at the "#": it starts a comment anywhere in a line, even in quotes`,
      };
    case "merge-key":
      return {
        message: `Flink does not merge maps: it keeps "<<" as a part of each key under it, and so ignores them`,
      };
    case "number":
      return {
        message: `Flink reads "${problem.written}" as a number, so ${problem.key} gets "${problem.value}". Quotes keep the spelling`,
        title: `Put the value in quotes (Flink then gets "${problem.written}")`,
      };
    case "spaces-deleted":
      return {
        message: `From 1.19, Flink's image deletes every space in FLINK_PROPERTIES, so ${problem.isMap ? `the value of ${problem.key} is no longer a map in YAML` : `the options in ${problem.key} run together`}`,
      };
    case "equals-in-properties":
      return {
        message: `From 1.19, Flink's image splits a line of FLINK_PROPERTIES at a colon, so ${problem.key} gets a value with a stray "="`,
        title: `Write "${problem.key}: " (the value then arrives as written)`,
      };
    case "blank-after-backslash":
      return {
        message: `The value of ${problem.key} ends on this line: a blank follows the backslash, so the next line is not joined to it`,
        title: "Remove the blanks after the backslash (the next line then joins the value)",
      };
    case "lost-backslash":
      return {
        message: `Spark reads the value of ${problem.key} as ${quoted(problem.value)}: a single backslash starts an escape`,
        title: "Double the backslashes (they then stay in the value)",
      };
    case "crlf-in-script":
      return {
        message:
          "This script has CRLF line endings: the backslash escapes the carriage return, so the command ends here, without the lines below",
        title: "Use LF line endings (continued lines then count)",
      };
  }
}

export const misread: Rule = {
  id: "config/misread",
  severity: "warning",
  docs: {
    summary: "The loader reads a key or a value otherwise than it looks.",
    why: "In `spark-defaults.conf` and `flink-conf.yaml`, quotes stay in the value, and a byte order mark becomes part of the first key. Spark takes a backslash for an escape, so `C:\\temp` holds a tab. `flink-conf.yaml` cuts a line at any `#`. `config.yaml` turns `1.10` into `1.1` even for a key that takes text, and does not merge maps with `<<`. From 1.19, Flink's image deletes the spaces in `FLINK_PROPERTIES`. Flink SQL's `SET` keeps double quotes and backticks.",
    example: {
      file: "conf/spark-defaults.conf",
      spark: "3.5",
      bad: "spark.local.dir C:\\temp\n",
      good: "spark.local.dir C:\\\\temp\n",
    },
    fixes:
      "Remove the quotes or the byte order mark, double the backslashes, or put a number in quotes. They are unsafe, as the engine gets another setting.",
    limits:
      "Quotes and numbers are reported only for the engine's own keys. A value that the engine refuses is reported as invalid instead.",
  },
  check: eachProblem("misread", word),
};
