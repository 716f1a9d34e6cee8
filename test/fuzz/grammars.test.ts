// The parsers of code, SQL, data, types and notebooks, on damaged input. None may throw or hang, or
// name a place outside its text.
import { expect, test } from "vitest";
import { Fragment } from "../../server/src/documents/fragment";
import { readNotebook } from "../../server/src/documents/notebooks/notebook";
import { parseTypeString } from "../../server/src/engines/flink/table/type-string";
import { parseDdl } from "../../server/src/engines/spark/ddl/parse";
import { readShorthand } from "../../server/src/syntax/aws-shorthand";
import { withinLimits } from "../../server/src/syntax/cst";
import type { FileFacts } from "../../server/src/syntax/facts";
import { readHcl } from "../../server/src/syntax/hcl";
import { readJava } from "../../server/src/syntax/java";
import { readJson } from "../../server/src/syntax/json";
import { lex } from "../../server/src/syntax/lexer";
import { readPython } from "../../server/src/syntax/python";
import { readScala } from "../../server/src/syntax/scala";
import { assignmentsIn } from "../../server/src/syntax/sql/assignments";
import { setFaultsIn } from "../../server/src/syntax/sql/set-forms";
import { optionsClausesIn } from "../../server/src/syntax/sql/source-options";
import { tableStatementsIn } from "../../server/src/syntax/sql/table-statements";
import { sqlTokensIn } from "../../server/src/syntax/sql/tokens";
import { parseXml, parseXmlLeniently } from "../../server/src/syntax/xml";
import { readYaml, readYamlAboveFault } from "../../server/src/syntax/yaml-data";
import { toolkit } from "../support/tester";
import { distinctResults, requireInside } from "./damaged";
import { MONOREPO } from "./history";

const { parse } = toolkit;

const fragmentOf = (text: string) =>
  new Fragment([{ kind: "plain", text, file: "a", start: 0, end: text.length }]);

/** Returns the spans anywhere in a parser's result. */
function spansIn(result: unknown) {
  const found = new Set([result]);
  for (const each of found)
    if (each && typeof each === "object") for (const part of Object.values(each)) found.add(part);
  return [...found].flatMap((each) => {
    const { start, end } = Object(each);
    return typeof start === "number" && typeof end === "number" ? [{ start, end }] : [];
  });
}

/** Asking for the losses also parses the bodies that were skipped. */
const code = (read: (text: string) => FileFacts) => (text: string) =>
  withinLimits<unknown>(
    () => {
      const { imports, classes, damage } = read(text);
      return [imports, classes, damage.losses()];
    },
    () => undefined,
  );

const JAVA = `package shop;
import java.util.*;
import static java.util.Map.entry;
@Deprecated public class A<T extends Comparable<T>> implements B {
  private static final long ID = 1L; // {
  protected transient Map<String, ? extends List<int[]>> tags;
  enum Kind { ONE { }, TWO; }
  record Pair(int a, String... b) { }
  public A(@Nullable final T first) throws Exception { this.first = '}'; }
  abstract <U> U[] map(List<? super U> all, int... rest);
  String text() { return """
      { \\""" """ + "}"; }
}
`;

const SCALA = `package shop
import a.b.C
import a.{D => E, _}
/* a /* nested */ comment */
case class Sale(id: Long, \`a b\`: Seq[_ <: C] = Nil) extends E { self =>
  def total(rate: Double)(implicit c: C): Double = { val f = 'a; s"\${id + 1} }".length * rate }
  def run() { for { x <- 1 to 2; if x > '}' } yield x match { case y @ (1 | 2) => y } }
  def page = <a href={id.toString}>it's {id}</a>
  def sum(all: Int*): Int =
    all
      .map(_ + 1).sum
}
package object inner { type T = ({ type L[A] = Map[A, A] })#L[Int] }
`;

const SQL = `SET 'table.exec.state.ttl' = '1 h'; RESET pipeline.name; -- why
CREATE TEMPORARY TABLE IF NOT EXISTS a.\`b c\` (
  id DECIMAL(10, 2) NOT NULL, tags MAP<STRING, ROW<a INT, b ARRAY<TIMESTAMP_LTZ(3)>>>,
  at_time TIMESTAMP(3) METADATA FROM 'timestamp' VIRTUAL, twice AS id * 2,
  WATERMARK FOR at_time AS at_time - INTERVAL '5' SECOND, PRIMARY KEY (id) NOT ENFORCED
) PARTITIONED BY (id) WITH ('connector' = 'kafka', 'topic' = 'it''s') LIKE d (EXCLUDING OPTIONS);
ALTER TABLE d SET ('format' = 'json');
INSERT INTO d SELECT * FROM e /*+ OPTIONS('scan.startup.mode' = 'latest-offset') */;
CREATE TABLE f USING csv OPTIONS (header 'true', sep = "\\t");
`;

const JSON_TEXT = `{ // why
  "new_cluster": {"spark_conf": {"spark.executor.memory": "2g", "a\\u0041\\n": 1.5e3}},
  "args": ["--conf", true, null, [{}],]
}`;

const YAML = `base: &base { a: 1, "b\\tc": ['it''s', ~] }
jobs:
  - <<: *base
    script: |
      spark-submit \\
        a.py
    note: >-
      one
      two
---
? key
: !!str plain
  text
`;

const TERRAFORM = `resource "a" "b" { # why
  conf = { "spark.x" = "\${var.y}\\n", z : [1, true, f(a, "b")] }
  all  = [for each in var.z : each if each != ""]
  text = <<-EOT
    spark.executor.memory %{ if a }2g%{ endif }
  EOT
}
`;

const CELLS = [
  "import pyspark\n!pip install a\nx = %time f(1)\n",
  '%%configure -f\n{"conf": {"spark.executor.memory": "2g"}}',
  "%%sql\nSET spark.sql.shuffle.partitions = 2",
  "%scala\nval a = 1",
  "%scala\nval a = 2",
];

const JUPYTER = JSON.stringify(
  {
    nbformat: 4,
    metadata: { kernelspec: { language: "python" } },
    cells: CELLS.map((cell) => ({ cell_type: "code", source: cell.split(/(?<=\n)/) })),
  },
  null,
  1,
);

const DATABRICKS = `# Databricks notebook source\n${CELLS.map((cell) =>
  cell.startsWith("%") ? cell.replace(/^/gm, "# MAGIC ") : cell,
).join("\n\n# COMMAND ----------\n\n")}\n`;

/** Returns where each cell is in the file. */
const notebook = (path: string) => (text: string) =>
  readNotebook(path, text).cells.map(({ source }) =>
    source.locate({ start: 0, end: source.text.length }),
  );

function readSql(text: string) {
  const tokens = sqlTokensIn(text);
  return [
    tableStatementsIn(text, tokens),
    setFaultsIn(text, tokens),
    assignmentsIn(text),
    optionsClausesIn(text),
  ];
}

test.each<[string, string, (text: string) => unknown]>([
  ["Java", JAVA, code((text) => readJava(parse, text))],
  ["Scala", SCALA, code((text) => readScala(parse, text, lex("scala", text)))],
  ["Python", MONOREPO.get("batch/report.py"), code((text) => readPython(parse, text))],
  ["SQL", SQL, readSql],
  ["JSON", JSON_TEXT, (text) => readJson(fragmentOf(text))],
  ["YAML", YAML, (text) => readYaml(fragmentOf(text)) ?? readYamlAboveFault(fragmentOf(text))],
  ["Terraform", TERRAFORM, (text) => readHcl(fragmentOf(text))],
  [
    "the AWS CLI's shorthand",
    `Type=Spark,Name="a b",Args=[--conf,'spark.a=1,2',b.py],Properties={a=b,c=[d]}`,
    (text) => readShorthand(fragmentOf(text)),
  ],
  [
    "XML",
    '<?xml version="1.0"?>\n<!-- c -->\n<a b="&lt;">\n<c>d &amp; <![CDATA[<e>]]></c>\n<f/>\n</a>\n',
    (text) => [parseXml(text), parseXmlLeniently(text)],
  ],
  [
    "Spark's type strings",
    "id DECIMAL(10, 2) NOT NULL COMMENT 'a', `b c` MAP<STRING, STRUCT<d: ARRAY<INT>>>, e INTERVAL DAY TO SECOND",
    (text) => [parseDdl(text, "schema", "3.5"), parseDdl(text, "type", "4.0")],
  ],
  [
    "Flink's type strings",
    "ROW<id DECIMAL(10, 2) NOT NULL 'a', `b c` MAP<STRING, INT ARRAY>, d TIMESTAMP(3) WITH LOCAL TIME ZONE, e INTERVAL DAY(2) TO SECOND(3)>",
    parseTypeString,
  ],
  ["Jupyter notebooks", JUPYTER, notebook("/a.ipynb")],
  ["Databricks notebooks", DATABRICKS, notebook("/a.py")],
])("%s", (_, seed, parser) => {
  const read = (text: string) => {
    const result = parser(text);
    const spans = spansIn(result);
    requireInside(text, spans);
    return JSON.stringify(spans.length > 0 ? spans : result);
  };
  expect(distinctResults([seed], 150, read)).toBeGreaterThan(10);
});
