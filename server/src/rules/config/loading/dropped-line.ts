import type { Rule } from "../../rule";
import { eachProblem } from "./each-problem";

export const droppedLine: Rule = {
  id: "config/dropped-line",
  severity: "warning",
  docs: {
    summary: "The loader skips a line, so its setting has no effect.",
    why: "`flink-conf.yaml` is not YAML. Flink splits each line at the first colon and space, skips a line that has none, and ignores indentation, so a nested key loses its parents. Hadoop skips a property without a name or a value, and one that repeats a final property.",
    example: {
      file: "conf/flink-conf.yaml",
      flink: "1.18",
      bad: "parallelism.default:4\n",
      good: "parallelism.default: 4\n",
    },
    fixes:
      "Write the colon and the space, write nested keys in full, or remove a key that has no value. They are unsafe, as a setting starts to apply.",
  },
  check: eachProblem("dropped-line"),
};
