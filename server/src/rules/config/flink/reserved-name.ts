import { describeVersions } from "../../../project/supported";
import type { Rule } from "../../rule";
import { eachProblem } from "../loading/each-problem";

const table = (name: string): string =>
  `CREATE TABLE visits (\n  ${name} STRING\n) WITH ('connector' = 'datagen');\n`;

export const reservedName: Rule = {
  id: "flink/reserved-name",
  severity: "error",
  failures: [/(?:SQL parse failed\.|ParseException:) Encountered "([^"]+)"/],
  docs: {
    summary: "A table, a column or a row's field is named by a word that Flink SQL reserves.",
    why: "The statement does not parse until the name is in backticks. The words differ by version: `value` and `user` are always reserved, while `model` and `variant` are only in some releases. The lists come from each release's parser.",
    example: { file: "visits.sql", flink: "1.20", bad: table("user"), good: table("`user`") },
    fixes:
      "A safe fix adds backticks throughout the definition. Queries that use the name need them too.",
    limits: "Only the names that `CREATE TABLE` declares are checked.",
  },
  check: eachProblem("reserved-name", ({ name, versions }) => ({
    message: `"${name}" is a reserved word in the SQL of ${describeVersions("flink", versions)}, so this statement does not parse without backticks around it`,
    title: `Write \`${name}\``,
  })),
};
