import type { Problem } from "../../../options/problem";
import type { Rule } from "../../rule";
import { eachProblem, quoted, type ProblemWording } from "./each-problem";

const DROPS = "Flink drops this line";
const MAX_KEYS = 3;

function separatorNeeded(written: string): string {
  if (written.includes("\u00A0")) return "a colon and a plain space, not a no-break space";
  if (!written.includes(":")) return "a colon and a space before its value";
  return `a space after the colon${written.includes("\t") ? ", not a tab" : ""}`;
}

function word(problem: Problem<"dropped-line">): ProblemWording {
  switch (problem.cause) {
    case "no-value":
      return {
        message: `${DROPS}: ${problem.key} has no value`,
        title: "Remove the line (the key stays unset)",
      };
    case "no-pair":
      return {
        message: `${DROPS}: ${quoted(problem.line)} is not a key, a colon, a space and a value`,
      };
    case "wrong-separator":
      return {
        message: `${DROPS}: ${problem.key} needs ${separatorNeeded(problem.separator)}`,
        title: `Write "${problem.key}: " (the setting then takes effect)`,
      };
    case "list":
      return {
        message: `Flink drops ${problem.key}: this format has no YAML lists, so write the items on its line, as "a;b"`,
      };
    case "nesting": {
      const { keys } = problem;
      const listed =
        keys.slice(0, MAX_KEYS).join(", ") + (keys.length > MAX_KEYS ? " and the rest" : "");
      return {
        message: `${DROPS}, and reads those under it as keys of their own: this format has no nesting. Write ${listed || "each key"} in full`,
        title: "Write the keys in full (they then take effect)",
      };
    }
    case "taken-for-value": {
      const { parent, name } = problem;
      return {
        message: `Flink takes this for the value of ${parent}: ${parent}.${name} needs a colon and a space before its value`,
        title: `Write "${name}: " (the setting then takes effect)`,
      };
    }
    case "after-final":
      return {
        message: `Hadoop drops this duplicate of ${problem.key}: an earlier property is final`,
      };
    case "property-without-value":
      return { message: `Hadoop drops ${problem.key}: it has no <value>` };
    case "property-without-name":
      return { message: "Hadoop drops this property: it has no <name>" };
  }
}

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
  check: eachProblem("dropped-line", word),
};
