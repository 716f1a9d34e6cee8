import type { Problem } from "../../../options/problem";
import { SQL_NOT_PARSED } from "../../failure-messages";
import type { Rule } from "../../rule";
import { eachProblem, type ProblemWording, quoted } from "../loading/each-problem";

function refused(reason: string, title?: string): ProblemWording {
  return { message: `Flink refuses this statement: ${reason}`, title };
}

function word({ cause, subject }: Problem<"sql-syntax">): ProblemWording {
  switch (cause) {
    case "trailing-comma":
      return refused("a list cannot end with a trailing comma", "Remove the comma");
    case "missing-comma":
      return refused(`a comma is missing before ${quoted(subject)}`, "Add the comma");
    case "option-quotes":
      return refused(
        `the key and the value of the option ${quoted(subject)} need single quotes`,
        "Use single quotes",
      );
    case "option-separator":
      return refused(`an option takes "=" between its key and its value`, `Write "="`);
    case "double-quoted-name":
      return refused(
        `the name ${quoted(subject)} takes backticks, not double quotes`,
        "Use backticks",
      );
    case "foreign-clause":
      return refused(`a column takes no ${subject.toUpperCase()}`);
    case "interval-precision":
      return refused(
        `${subject} exceeds the precision of its unit, which is 2 digits unless it is given`,
        "Give the precision",
      );
    case "hint-name":
      return refused(`there is no hint ${subject}. It is called OPTIONS`, "Change to OPTIONS");
    case "client-command":
      return refused(
        `${subject} is a command of the SQL client. In code, use the table environment's configuration`,
      );
  }
}

const table = (rows: string): string =>
  `CREATE TABLE ticks (id INT) WITH (\n  'connector' = 'datagen',\n  'number-of-rows' = ${rows}\n);\n`;

export const sqlSyntax: Rule = {
  id: "flink/sql-syntax",
  severity: "error",
  failures: [SQL_NOT_PARSED],
  docs: {
    summary: "Flink refuses the syntax of a table's definition, or of its options.",
    why: "Each key and value of an option needs single quotes, and a list takes one comma between its items and none at its end. Names take backticks. An interval such as `'120' SECOND` needs a precision, as in `SECOND(3)`. The hint is called `OPTIONS`, and `executeSql` takes no `SET`.",
    example: { file: "ticks.sql", flink: "1.20", bad: table("10"), good: table("'10'") },
    fixes:
      "Add or remove the comma, change the quotes, or give the precision. They are safe, since the statement failed before.",
    limits:
      "Only these faults are reported, and only the first in a statement. Queries are not parsed. A list that is still open or has a templated item stays silent.",
  },
  check: eachProblem("sql-syntax", word),
};
