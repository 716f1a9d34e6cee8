import type { Rule } from "../../rule";
import { eachProblem } from "./each-problem";

export const misread: Rule = {
  id: "config/misread",
  severity: "warning",
  docs: {
    summary: "The loader reads a key or a value otherwise than it looks.",
    why: "In `spark-defaults.conf` and `flink-conf.yaml`, quotes stay in the value, and a byte order mark becomes part of the first key. Spark takes a backslash for an escape, so `C:\\temp` holds a tab. `flink-conf.yaml` cuts a line at any `#`. `config.yaml` turns `1.10` into `1.1` even for a key that takes text, and does not merge maps with `<<`. From 1.19, Flink's image deletes the spaces in `FLINK_PROPERTIES`.",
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
  check: eachProblem("misread"),
};
