import type { LoadFailure, Problem } from "../../../options/problem";
import { SQL_NOT_PARSED } from "../../failure-messages";
import type { Rule } from "../../rule";
import { eachProblem, type ProblemWording } from "./each-problem";

function inFlink(reason: string, title?: string): ProblemWording {
  return { message: `Flink cannot load this file: ${reason}`, title };
}

function wordSetStatement({
  form,
  key,
  value,
}: Extract<LoadFailure, { cause: "set-statement" }>): ProblemWording {
  const refused = (reason: string, title?: string): ProblemWording => ({
    message: `Flink cannot parse this statement: ${reason}`,
    title,
  });
  switch (form) {
    case "unquoted-value":
      return refused(
        `after a quoted key, the value of ${key} needs single quotes too`,
        `Write '${value}'`,
      );
    case "spaced-value":
      return refused(
        `the value of ${key} has a space, so it needs single quotes`,
        "Put the key and the value in single quotes",
      );
    case "no-equals":
      return refused("SET takes the form 'key' = 'value'");
    case "no-semicolon":
      return refused(`a semicolon is missing after the value of ${key}`, "Add the semicolon");
    case "several-pairs":
      return refused(`SET takes one key, so it must end after the value of ${key}`);
  }
}

function word(problem: Problem<"syntax">): ProblemWording {
  const risk = (text: string): string => (problem.repair?.safe ? "" : ` (${text})`);
  switch (problem.cause) {
    case "invalid": {
      const { loader, reason } = problem;
      const fault = loader ? `${loader} cannot load this file` : "This is not valid YAML";
      return { message: `${fault}: ${reason}` };
    }
    case "malformed-escape":
      return {
        message: String.raw`Spark cannot load this file: the backslash in \u starts an escape, which needs four hexadecimal digits`,
        title: `Double the backslashes${risk("they then stay in the value")}`,
      };
    case "tab": {
      const guess = `${problem.width ?? 0} for each, which decides the parent of a key`;
      return inFlink(
        "it takes a space here, not a tab",
        `Replace the tabs with spaces${risk(guess)}`,
      );
    }
    case "second-document":
      return inFlink("it holds more than one YAML document");
    case "no-mapping":
      return inFlink("a key needs a colon and a space before its value");
    case "too-many-aliases":
      return inFlink(`it has more than ${problem.limit} aliases of lists and maps`);
    case "duplicate-key":
      return inFlink(`${problem.key} is a duplicate key in this mapping`);
    case "key-is-no-text":
      return inFlink(`the key ${problem.key} needs quotes, as YAML reads it as a ${problem.type}`);
    case "no-value":
      return inFlink(
        `${problem.key} has no value`,
        `Remove ${problem.key}${risk("its default then applies")}`,
      );
    case "set-statement":
      return wordSetStatement(problem);
  }
}

export const syntax: Rule = {
  id: "config/syntax",
  severity: "error",
  failures: [
    { pattern: /Error parsing YAML configuration/, subject: "Flink YAML" },
    { pattern: /Malformed \\uxxxx encoding/, subject: "backslash" },
    { pattern: /\bWstx(?:Parsing|UnexpectedChar|EOF)Exception: /, subject: "Hadoop" },
    { pattern: SQL_NOT_PARSED, subject: "statement" },
  ],
  docs: {
    summary: "A file of settings cannot be loaded.",
    why: "Broken YAML or XML stops the load, so none of the file applies. Flink's `config.yaml` also fails on a key without a value, a duplicate in one mapping, a tab after a colon, a second document and bytes that are not UTF-8. Spark's properties fail on a `\\u` without four hexadecimal digits, as in `C:\\users`. Flink SQL refuses a `SET` that is only half in single quotes, or whose bare value has a space.",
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
  check: eachProblem("syntax", word),
};
