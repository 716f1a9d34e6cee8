import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../../test/support/tester";
import { completionsAt } from "../../../features/completion";
import { findings } from "../../../features/findings";
import { applyEdits } from "../../../features/edits";
import { addSetting, removeSetting, renameSetting } from "../../../fixes/settings";
import type { FlinkSqlType } from "../../../syntax/sql/data-types";
import { tableVariantOf } from "../../flink-connectors/variant";
import { completionContextAt, readingOf, tablesIn } from "../../groups";
import type { MergedOptions } from "../../table";

function open(name: string, text: string) {
  const workspace = workspaceOf(`//- ${name}\n`, { flink: "1.20" });
  workspace.setFile(`/project/${name}`, text);
  return fileOf(workspace, name);
}

function shown({ options, hasAllOptions }: MergedOptions): string {
  const pairs = [...options].map(
    ([key, { value }]) => `${key}=${typeof value === "string" ? value : "?"}`,
  );
  return [...pairs, ...(hasAllOptions ? [] : ["…"])].join();
}

function summary(name: string, text: string): string[] {
  return tablesIn(open(name, text)).map((table) =>
    [
      `${table.name ?? "?"} ${shown(table)}`,
      ...table.uses.map((use) => `${use.direction} ${shown(use)}`),
    ].join(" | "),
  );
}

function spelled({ name, parameters, children, isNotNull }: FlinkSqlType): string {
  const inner = [...parameters, ...children.map((each) => `${each.name} ${spelled(each.type)}`)];
  return `${name}${inner.length > 0 ? `(${inner.join()})` : ""}${isNotNull ? "!" : ""}`;
}

const T = "CREATE TABLE t (a INT) WITH ('connector' = 'c', 'k' = 'v');\n";
const java = (body: string) =>
  `import org.apache.flink.table.api.*;\nclass A { static final String K = "v";\nvoid f(TableEnvironment e, String x) {\n${body}\n} }`;
const scala = (body: string) =>
  `import org.apache.flink.table.api._\nobject A { def f(e: TableEnvironment, x: String): Unit = {\n${body}\n} }`;
const python = (body: string) =>
  `from pyflink.table import TableEnvironment, TableDescriptor\n${body}\n`;

test("columns, keys and watermarks", () => {
  const [table] = tablesIn(
    open(
      "a.sql",
      `CREATE TEMPORARY TABLE IF NOT EXISTS db.\`t\` (
        a INTEGER NOT NULL COMMENT 'x, y', b NUMERIC(5, 2), c TIMESTAMP(3) WITH LOCAL TIME ZONE,
        d MAP<STRING, ROW<x INT, \`y\` INT ARRAY>>, e AS a < 1, f BIGINT METADATA FROM 'offset' VIRTUAL,
        CONSTRAINT k PRIMARY KEY (a, b) NOT ENFORCED, WATERMARK FOR c AS c - INTERVAL '1' SECOND
      ) DISTRIBUTED BY HASH(a) INTO 4 BUCKETS PARTITIONED BY (b) WITH ('connector' = 'c')`,
    ),
  );
  expect(
    table.columns.map(({ name, kind, type }) => `${name} ${type ? spelled(type) : kind}`),
  ).toEqual([
    "a INT!",
    "b DECIMAL(5,2)",
    "c TIMESTAMP_LTZ(3)",
    "d MAP(key STRING,value ROW(x INT,y ARRAY(element INT)))",
    "e computed",
    "f BIGINT",
  ]);
  expect(table).toMatchObject({
    name: "t",
    hasAllColumns: true,
    hasAllOptions: true,
    primaryKey: { columns: ["a", "b"], isEnforced: false },
    watermark: { column: "c" },
    partitionKeys: ["b"],
  });
  expect(table.columns[5]).toMatchObject({ metadataKey: "offset", isVirtual: true });
});

test.each([
  [
    `${T}INSERT INTO t SELECT * FROM u x, t /*+ options('h' = '1') */`,
    ["t connector=c,k=v | write connector=c,k=v | read connector=c,k=v,h=1"],
  ],
  [
    `${T}SELECT * FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(a), INTERVAL '1' DAY))`,
    ["t connector=c,k=v | read connector=c,k=v"],
  ],
  [
    `${T}WITH t AS (SELECT 1) SELECT * FROM t; SHOW COLUMNS FROM t; DROP TABLE t; SELECT * FROM t`,
    ["t connector=c,k=v"],
  ],
  [
    `${T}ALTER TABLE t SET ('n' = '1'); ALTER TABLE t RESET ('k'); ALTER TABLE t RENAME TO u; SELECT * FROM u`,
    ["u connector=c,n=1 | read connector=c,n=1"],
  ],
  [`${T}CREATE TABLE u WITH ('k' = 'w') LIKE t`, ["t connector=c,k=v", "u connector=c,k=w"]],
  [
    `${T}CREATE TABLE u WITH ('connector' = 'd') LIKE t (EXCLUDING ALL)`,
    ["t connector=c,k=v", "u connector=d"],
  ],
  ["CREATE TABLE u WITH ('connector' = 'd') LIKE other", ["u connector=d,…"]],
  ["CREATE TABLE u WITH ('connector' = 'd') AS SELECT 1", ["u connector=d | write connector=d"]],
  [
    "CREATE TABLE u (a INT) WITH ('connector' = 'd', 'a' = '${A}', 'b' = '<topic>',\n{{ more }}\n)",
    ["u connector=d,a=?,b=?,…"],
  ],
  [
    "CREATE TABLE u (a INT) WITH (\n{% if a %}\n'connector' = 'c'\n{% else %}\n'connector' = 'd'\n{% endif %}\n)",
    ["u connector=?,…"],
  ],
  [
    "CREATE TABLE u (a INT) WITH ('connector' = 'd',\n 'sca\n 'a' = 'b',\n 'c' = 'd')",
    ["u connector=d,…"],
  ],
  ["USE CATALOG lake; CREATE TABLE u (a INT) WITH ('topic' = 'd')", ["u topic=d,…"]],
  ["CREATE TABLE u (a INT) WITH (connector = 'kafka') FORMAT PLAIN ENCODE JSON", []],
  ["CREATE TABLE u (a INT) WITH ('connector' = 'confluent', 'changelog.mode' = 'append')", []],
  ["CREATE TABLE u (a INT) USING csv TBLPROPERTIES ('connector' = 'kafka')", []],
  ["CREATE TABLE u (a INT) ROW FORMAT SERDE 's' WITH SERDEPROPERTIES ('connector' = 'x')", []],
])("the script %j", (text, expected) => {
  expect(summary("a.sql", text)).toEqual(expected);
  expect(
    summary("a.sql", `\uFEFF${text.replaceAll("\n", "\r\n").replaceAll(", ", ",\t")}`),
  ).toEqual(expected);
});

const HEAD = "CREATE TABLE t (a INT) WITH ('connector' = 'c',";

test.each([
  [
    "A.java",
    java(`e.executeSql("${HEAD}" + " 'k' = '" + K + "', 'x' = '" + x + "')"); e.from("t");`),
    "t connector=c,k=v,x=? | read connector=c,k=v,x=?",
  ],
  [
    "A.java",
    java(`e.executeSql("""\n  ${HEAD}\n  'k' = '%s')""".formatted(x));`),
    "t connector=c,k=?",
  ],
  [
    "A.java",
    java(`String ddl = "${HEAD} 'k' = '%s', %s)"; e.executeSql(String.format(ddl, x, x));`),
    "t connector=c,k=?,…",
  ],
  [
    "A.java",
    java(
      `String with = "WITH ('connector' = 'c')"; e.executeSql("CREATE TABLE t (a INT) " + with);`,
    ),
    "t connector=c",
  ],
  [
    "A.java",
    java(
      `String head = "CREATE TABLE t (a INT)", with = " WITH ('connector' = 'c')"; e.executeSql(head + with);`,
    ),
    "t connector=c",
  ],
  ["A.java", java(`log(" WITH ('connector' = 'c', 'k' = '" + x + "')");`), "? connector=c,k=?,…"],
  [
    "A.java",
    java(`e.executeSql(String.join("\\n", "${HEAD}", "'k' = 'v')"));`),
    "t connector=c,k=v",
  ],
  [
    "A.java",
    java(`e.executeSql("${HEAD} 'k' = 'MODE')".replace("MODE", x));`),
    "t connector=c,k=?",
  ],
  [
    "A.java",
    java(
      `StringBuilder b = new StringBuilder(); b.append("${HEAD}"); b.append("'k' = '").append(K).append("')"); e.executeSql(b.toString());`,
    ),
    "t connector=c,k=v",
  ],
  [
    "A.java",
    java(
      `StringBuilder b = new StringBuilder("${HEAD}"); if (x != null) b.append("'x' = '1',"); b.append("'k' = 'v')");`,
    ),
    "t connector=c,k=v,…",
  ],
  ["A.java", java(`String s = "${HEAD}"; s += "'k' = 'v')"; e.executeSql(s);`), "t connector=c,…"],
  [
    "A.scala",
    scala(
      `e.executeSql(s"""${HEAD}\n  | 'k' = '$x')\n  |""".stripMargin)\ne.executeSql("INSERT INTO t VALUES (1)")`,
    ),
    "t connector=c,k=? | write connector=c,k=?",
  ],
  [
    "a.py",
    python(`e.execute_sql(f"""${HEAD} 'k' = '{x}', 'n' = '1')""")`),
    "t connector=c,k=?,n=1",
  ],
  [
    "a.py",
    python(`def ddl():\n  return """${HEAD} 'k' = '{0}')""".format(x)`),
    "t connector=c,k=?",
  ],
  [
    "a.py",
    python(`e.execute_sql("${HEAD}"\n  " 'k' = '%s')" % x)\ne.from_path("t")`),
    "t connector=c,k=? | read connector=c,k=?",
  ],
  [
    "A.java",
    java(
      `e.createTable("t", TableDescriptor.forConnector("c").option("k", K).format(FormatDescriptor.forFormat("json").option("n", "1").build()).build());`,
    ),
    "t connector=c,k=v,format=json,json.n=1",
  ],
  [
    "A.java",
    java(`e.from(TableDescriptor.forConnector("c").option(Options.RATE, 5L).build());`),
    "? connector=c,… | read connector=c,…",
  ],
  [
    "A.scala",
    scala(
      `val d = TableDescriptor.forConnector("c").format("csv").build()\ne.createTemporaryTable("t", d)`,
    ),
    "t connector=c,format=csv",
  ],
  [
    "a.py",
    python(
      `e.create_table("t", TableDescriptor.for_connector("c").option("k", "v").build())\nx.execute_insert("t")`,
    ),
    "t connector=c,k=v | write connector=c,k=v",
  ],
])("%s: %j", (name, text, expected) => {
  expect(summary(name, text)).toEqual([expected]);
});

test.each([
  ["A.java", `class A { static final String DDL = "${HEAD} 'k' = 'v')"; }`],
  ["A.scala", `object A { val Ddl = "${HEAD} 'k' = 'v')" }`],
  ["a.py", `DDL = "${HEAD} 'k' = 'v')"`],
])("a constant by itself in %s", (name, text) => {
  expect(summary(name, text)).toEqual(["t connector=c,k=v"]);
});

test("completion offers the required options first, and those of the format", () => {
  const text = "CREATE TABLE t (a INT) WITH ('', 'connector' = 'kafka', 'value.format' = 'csv')";
  const labels = completionsAt(open("a.sql", text), text.indexOf("''") + 1)!.items.map(
    ({ label }) => label,
  );
  expect(labels.slice(0, 4)).toContain("properties.bootstrap.servers");
  expect(labels).toContain("value.csv.field-delimiter");
});

test("Scala's f string", () => {
  const text = scala(`e.executeSql(f"${HEAD} 'k' = '$x%5s', 'n' = '1')")`);
  expect(summary("A.scala", text)).toEqual(["t connector=c,k=?,n=1"]);
});

test("only a table of the default catalog needs a connector", () => {
  const script = "CREATE TABLE t (a INT) WITH ('topic' = 'a'); SELECT * FROM t;";
  const messages = (text: string) =>
    findings(open("a.sql", text).workspace).map(({ message }) => message);
  expect(messages(script)).toEqual([expect.stringContaining("connector")]);
  expect(messages(`USE CATALOG lake; ${script}`)).toEqual([]);
});

test("a descriptor's schema", () => {
  const schema = `Schema.newBuilder().column("a", DataTypes.ARRAY(DataTypes.TIMESTAMP(3)).notNull()).column("b", "DECIMAL(5, 2)").primaryKey("a").watermark("b", "b").build()`;
  const [table] = tablesIn(
    open("A.java", java(`e.from(TableDescriptor.forConnector("c").schema(${schema}).build());`)),
  );
  expect(table.columns.map(({ type }) => type && spelled(type))).toEqual([
    "ARRAY(element TIMESTAMP(3))!",
    "DECIMAL(5,2)",
  ]);
  expect(table).toMatchObject({
    hasAllColumns: true,
    primaryKey: { columns: ["a"] },
    watermark: { column: "b" },
  });
});

test("a value that every use replaces is not judged", () => {
  const [own, hint] = readingOf(
    open("a.sql", `${T}SELECT * FROM t /*+ OPTIONS('k' = 'w') */`),
  ).groups;
  expect([own.settings[1].value, hint.settings[0].value]).toEqual([undefined, "w"]);
});

test.each([
  ["a.sql", "CREATE TABLE t (a INT) WITH (\n  'sc‸\n  'connector' = 'c'\n);", "sc", undefined],
  ["a.sql", `${HEAD} '‸')`, "", undefined],
  ["a.sql", `${HEAD} 'k' = 'ea‸rl')`, "earl", "k"],
  ["a.sql", `${T}SELECT * FROM t /*+ OPTIONS('s‸') */`, "s", undefined],
  ["A.java", java(`e.executeSql("""\n  ${HEAD}\n  'sc‸\n  )""");`), "sc", undefined],
  ["A.java", java(`e.executeSql("${HEAD}" + " 'k' = '‸')");`), "", "k"],
  [
    "A.java",
    java(`e.from(TableDescriptor.forConnector("c").option("ro‸", "").build());`),
    "ro",
    undefined,
  ],
  ["a.py", python(`e.execute_sql(f"""${HEAD} 'k' = '{x}', 'sc‸' = '')""")`), "sc", undefined],
])("completion in %s: %j", (name, marked, typed, key) => {
  const file = open(name, marked.replace("‸", ""));
  const { span, schema, ...context } = completionContextAt(file, marked.indexOf("‸"))!;
  expect([file.text.slice(span.start, span.end), context.key]).toEqual([typed, key]);
  expect(tableVariantOf(schema)?.connector).toBe("c");
});

test.each([
  ["a.sql", `${HEAD}\r\n  'a' = '1',\r\n  'b' = '2'\r\n);`],
  ["A.java", java(`e.executeSql("${HEAD}"\n + " 'a' = '1',"\n + " 'b' = '2'"\n + ")");`)],
  ["A.java", java(`e.executeSql("""\n  ${HEAD}\n  'a' = '1',\n  'b' = '2'\n  )""");`)],
  ["a.py", python(`e.execute_sql('''${HEAD} 'a' = '1', 'b' = '2' )''')`)],
])("changes read back in %s: %j", (name, text) => {
  const file = open(name, text);
  const group = () => tablesIn(file)[0].group;
  applyEdits(file.workspace, renameSetting(group().settings[2], "c")!);
  applyEdits(file.workspace, addSetting(group(), "d", "it's")!);
  applyEdits(file.workspace, removeSetting(group().settings[1])!);
  expect(shown(tablesIn(file)[0])).toBe("connector=c,c=2,d=it's");
  expect(readingOf(file).problems).toEqual([]);
});

test("a script that is cut off anywhere draws no problem", () => {
  const script = `SET 'pipeline.name' = 'a b';\nCREATE TABLE orders (\n  order_id INT,\n  user_ts TIMESTAMP(3),\n  WATERMARK FOR user_ts AS user_ts,\n  PRIMARY KEY (order_id) NOT ENFORCED\n) WITH (\n  'connector' = 'c',\n  'k' = 'v'\n);\nSELECT * FROM orders /*+ OPTIONS('a' = 'b') */;`;
  const file = open("a.sql", script);
  for (let end = 0; end < script.length; end++) {
    file.content.set(script.slice(0, end));
    expect(readingOf(file).problems, file.text).toEqual([]);
  }
});
