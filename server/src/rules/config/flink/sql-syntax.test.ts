import { expect, test } from "vitest";
import { checked } from "../../../../../test/support/loading-rules";
import { check } from "../../../../../test/support/tester";
import { applyEdits } from "../../../features/edits";
import { findings } from "../../../features/findings";
import { sqlSyntax } from "./sql-syntax";

const rules = [sqlSyntax];
const table = (columns: string, options = "") =>
  `CREATE TABLE t (${columns}) WITH ('connector' = 'datagen'${options});`;
const watermark = (interval: string) =>
  table(`a TIMESTAMP(3), WATERMARK FOR a AS a - INTERVAL ${interval}`);

test.each([
  [table("a INT", ","), ",", table("a INT")],
  [table("a INT,"), ",", table("a INT")],
  [table("a INT b INT"), "b", table("a INT, b INT")],
  [table("a INT", " 'k' = 'v'"), "'k'", table("a INT", ", 'k' = 'v'")],
  [table("a INT", `, a.b-c = 5, "d" = "e"`), "a.b-c", table("a INT", ", 'a.b-c' = '5', 'd' = 'e'")],
  [table("a INT", ", 'k': 'v'"), ":", table("a INT", ", 'k' = 'v'")],
  [table(`"a" INT`), `"a"`, table("`a` INT")],
  [watermark("'120' SECOND"), "INTERVAL '120' SECOND", watermark("'120' SECOND(3)")],
  [
    `${table("a INT")} SELECT * FROM t /*+ OPTION('a'='b') */`,
    "OPTION",
    `${table("a INT")} SELECT * FROM t /*+ OPTIONS('a'='b') */`,
  ],
])("%s", (text, marked, fixed) => {
  const { workspace } = checked("a.sql", text);
  const found = findings(workspace, rules);
  expect(found.map(({ at }) => text.slice(at.start, at.end))).toEqual([marked]);
  applyEdits(workspace, found[0].fixes()[0].edits());
  expect(workspace.files()[0].text).toBe(fixed);
});

test.each([
  table("a INT", ", ${MORE}"),
  table("a INT, {{ columns }}", ", 'k' = ${V},"),
  table("a INT", ", 'k' = 'da'\n'ta'"),
  table("a DOUBLE PRECISION, b INTERVAL DAY TO SECOND"),
  watermark("'120' SECOND(3)"),
  "CREATE TABLE t (a INT,) WITH (fillfactor = 70);",
])("%s is left alone", (text) => {
  expect(findings(checked("a.sql", text).workspace, rules)).toEqual([]);
});

test("a table environment takes no SET", () => {
  check(
    `
    //- job.py
    from pyflink.table import TableEnvironment
    tables.execute_sql("SET 'pipeline.name' = 'a'")
    #                   ^^^ error: a command of the SQL client
    `,
    { rules },
  );
});
