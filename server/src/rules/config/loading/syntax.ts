import type { Rule } from "../../rule";
import { eachProblem } from "./each-problem";

export const syntax: Rule = {
  id: "config/syntax",
  severity: "error",
  docs: {
    summary: "A file of settings cannot be loaded.",
    why: "Broken YAML or XML stops the load, so none of the file applies. Flink's `config.yaml` also fails on a key without a value, a duplicate in one mapping, a tab after a colon and a second document. Spark's properties fail on a `\\u` without four hexadecimal digits, as in `C:\\users`.",
    example: {
      file: "conf/config.yaml",
      flink: "2.2",
      bad: "taskmanager:\n  numberOfTaskSlots: 2\n   memory.process.size: 4g\n",
      good: "taskmanager:\n  numberOfTaskSlots: 2\n  memory.process.size: 4g\n",
    },
    fixes:
      "Replace tabs, remove a key that has no value, or double backslashes. A fix is safe where nothing else can be meant: every width of a tab nests the keys alike, the key is a section whose lines are commented out, or the value is a Windows path.",
    limits:
      "Of broken YAML or XML, only the first fault is reported. A fault in a line with a placeholder, or in a file whose lines a template controls, stays silent. XML entities and includes are not followed.",
  },
  check: eachProblem("syntax"),
};
