import { describe, expect, test } from "vitest";
import { ipynb } from "../../../../test/support/notebooks";
import { check, toolkit } from "../../../../test/support/tester";
import { applyEdits } from "../../features/edits";
import { findings } from "../../features/findings";
import { skippedIn } from "../../features/skipped";
import { cellSpanAt } from "../../project/notebooks";
import { Workspace } from "../../project/workspace";

const TYPO = "spark.sql.shufle.partitions";
const KEY = "spark.sql.shuffle.partitions";
const SET = `spark.conf.set("${TYPO}", 8)`;
const DATABRICKS = { "application/vnd.databricks.v1+notebook": { language: "python" } };
const SCALA = { language_info: { name: "scala" } };

function open(text: string, name = "a.ipynb") {
  const path = `/project/${name}`;
  const workspace = new Workspace(toolkit, { spark: "3.5" });
  workspace.setFile(path, text);
  const offers = () =>
    findings(workspace).flatMap((each) => [...each.fixes(), ...each.silencers()]);
  return {
    workspace,
    /** Each finding's cell and the code that it covers. */
    found: () =>
      findings(workspace).map(({ at }) => {
        const { cell, start, end } = cellSpanAt(workspace, at)!;
        return `${cell.number} ${cell.source.text.slice(start, end)}`;
      }),
    skipped: () => skippedIn(workspace.file(path)!).map(({ reason }) => reason),
    titles: () => offers().map(({ title }) => title),
    apply(title: RegExp) {
      applyEdits(
        workspace,
        offers()
          .find((fix) => title.test(fix.title))!
          .edits(),
      );
      return workspace.file(path)!.text;
    },
  };
}

describe("a Jupyter notebook", () => {
  test("shares names between cells, and has a session", () => {
    const cells = [
      { cell_type: "markdown", source: SET },
      `key = "${TYPO}"`,
      "spark.conf.set(key, 8)",
    ];
    expect(open(ipynb(cells)).found()).toEqual([expect.stringMatching(/^[23] /)]);
  });

  test.each([
    `%pip install x\n${SET}`,
    `!echo "it's (" \\\n  more\nfiles = !ls\nif files:\n    %cd /tmp\n${SET}`,
    `pip install pyspark\nspark.read?\n${SET}`,
    `%%time\n${SET}`,
    `%time ${SET}`,
    `%%pyspark\n${SET}`,
    `%python\n${SET}`,
    `%sql SELECT 1\n${SET}`,
    `  x = 1\n  ${SET}`,
    `x = (7\n  % 2)\ny = """\n%like\n!"""\n${SET}`,
    `x = "é😀\\t"\r\n${SET}\r\n`,
    `%%sql\nSET ${TYPO}=8`,
    `%%spark -c sql\nSET ${TYPO}=8`,
    `%scala\n${SET}`,
    `%%configure -f\n{"driverMemory": "1g", "conf": {"${TYPO}": "8", "spark.speculation": true}}`,
  ])("finds and fixes a key in %j", (source) => {
    const text = ipynb(["%%sql\nSELECT 1", source]);
    const notebook = open(text);
    expect(notebook.found()).toEqual([`2 ${TYPO}`]);
    expect(notebook.skipped()).toEqual([]);
    expect(notebook.apply(/^Change/)).toBe(text.replace(TYPO, KEY));
  });

  test.each(["%%bash", "%%writefile job.py", "%%local", "%md", "%sh ls", "%r", "%%configure"])(
    "passes over a cell under %s",
    (magic) => {
      const notebook = open(ipynb(["spark.range(1)", `${magic}\n${SET}\n(`], DATABRICKS));
      expect([notebook.found(), notebook.skipped()]).toEqual([[], []]);
    },
  );

  test("in another language is not read, and says so", () => {
    const notebook = open(ipynb([SET], { kernelspec: { language: "R" } }));
    expect(notebook.found()).toEqual([]);
    expect(notebook.skipped()).toEqual(["the notebook's language is not Python, Scala or SQL"]);
  });

  test("goes on after a broken cell, and says so", () => {
    const notebook = open(ipynb(["x = foo(1,", SET]));
    expect(notebook.found()).toEqual([`2 ${TYPO}`]);
    expect(notebook.skipped()).toEqual(["a statement has a syntax error"]);
  });

  test.each(["Call help() for more, please", "spark.read.csv(", "def f() = {", "val x = 1 }"])(
    "in Scala goes on after the cell %j",
    (broken) => {
      const cells = ["val a = 1", "spark.range(a)", broken, "val a = 2\nprintln(a)", SET];
      const notebook = open(ipynb(cells, SCALA));
      expect(notebook.found()).toEqual([`5 ${TYPO}`]);
      expect(notebook.skipped()).toEqual(["a statement has a syntax error"]);
    },
  );

  test("in Scala names a class as its cell does", () => {
    const cells = [
      "case class Row(id: Int)",
      "case class Row(id: java.util.UUID)",
      'spark.table("t").as[Row]',
    ];
    const [finding, ...others] = findings(open(ipynb(cells, SCALA)).workspace);
    expect([finding?.message, others]).toEqual([expect.stringContaining(". Row reaches"), []]);
  });

  test("in nbformat 3 is read too", () => {
    const cells = [{ cell_type: "code", language: "python", input: [SET] }];
    expect(open(JSON.stringify({ worksheets: [{ cells }] })).found()).toEqual([`1 ${TYPO}`]);
  });

  test("in Scala takes the latest definition of a name", () => {
    const set = 'spark.conf.set("spark.sql.shuffle.partitions", n)';
    expect(open(ipynb(['val n = "many"', 'val n = "8"', set], SCALA)).found()).toEqual([]);
    expect(open(ipynb(['val n = "8"', 'val n = "many"', set], SCALA)).found()).toHaveLength(1);
  });

  test.each([
    [/on this line/, "# kryolens-ignore config/unknown-key"],
    [/in this file/, "# kryolens-ignore-file config/unknown-key"],
  ])("is silenced %s in the finding's cell", (title, comment) => {
    const notebook = open(ipynb(["x = 1", `%%time\n${SET}`]));
    expect(notebook.apply(title)).toBe(ipynb(["x = 1", `%%time\n${comment}\n${SET}`]));
    expect(notebook.found()).toEqual([]);
  });

  test("offers no comment inside %%configure", () => {
    const titles = open(ipynb([`%%configure\n{"conf": {\n"${TYPO}": "8"}}`])).titles();
    expect(titles.filter((title) => title.includes("in this") || title.includes("line"))).toEqual(
      [],
    );
  });

  test("keeps a comment to its cell, unless it is for the whole file", () => {
    const sql = `%%sql\nSET ${TYPO}=8`;
    expect(open(ipynb(["# kryolens-ignore config/unknown-key", SET])).found()).toHaveLength(1);
    expect(open(ipynb(["# kryolens-ignore-file config/unknown-key", sql])).found()).toEqual([]);
  });

  test("takes its programs along when it goes", () => {
    const { workspace } = open(ipynb([SET]));
    workspace.deleteFile("/project/a.ipynb");
    expect(workspace.files()).toEqual([]);
  });
});

describe("a Databricks source file", () => {
  test.each([
    ["py", "#", SET],
    ["scala", "//", SET],
    ["sql", "--", `SET ${TYPO}=8`],
  ])("in .%s has cells in each language", (extension, comment, own) => {
    const magic = (...lines: string[]) =>
      lines.map((line) => `${comment} MAGIC ${line}`).join("\n");
    const cells = [
      magic("%md", SET),
      `${comment} DBTITLE 1,Tune\n${magic("%sql", `SET ${TYPO}=8`)}`,
      magic("%python", SET),
      magic("%scala", SET),
      own,
    ];
    const lf = `${comment} Databricks notebook source\n${cells.join(`\n\n${comment} COMMAND ----------\n\n`)}\n`;
    for (const text of [lf, `\uFEFF${lf.replaceAll("\n", "\r\n")}`]) {
      const notebook = open(text, `a.${extension}`);
      expect(notebook.found()).toEqual([2, 3, 4, 5].map((number) => `${number} ${TYPO}`));
      const eol = text === lf ? "\n" : "\r\n";
      const line = `${comment} MAGIC SET`;
      expect(notebook.apply(/on this line/)).toBe(
        text.replace(line, `${comment} MAGIC -- kryolens-ignore config/unknown-key${eol}${line}`),
      );
      expect(notebook.found()).toHaveLength(3);
    }
  });

  test("is on Databricks, where a value may be auto", () => {
    check(`
      //- a.py
      # Databricks notebook source
      spark.conf.set("${KEY}", "auto")
      spark.conf.set("${TYPO}", "8")
      #               ^... warning: did you mean
    `);
  });
});

describe("%run", () => {
  test("may replace any Python name that came before it", () => {
    const imports = "from pyspark.sql.functions import *";
    const use = "spark.range(1).rdd.map(lambda x: upper(x))";
    const foundIn = (...cells: string[]) => open(ipynb(cells, DATABRICKS)).found();
    expect(foundIn("%run ./helpers", imports, use)).toHaveLength(1);
    expect(foundIn(imports, "%run ./helpers", use)).toEqual([]);
    expect(foundIn(imports, "a = 1\n%run helpers.py", use)).toEqual([]);
  });

  test("may bring a Scala encoder", () => {
    const cells = ["case class Visit(id: java.util.UUID)", "Seq(Visit(null)).toDS()"];
    expect(open(ipynb(cells, SCALA)).found()).toEqual([]);
    const withSpark = ["spark.version", ...cells];
    expect(open(ipynb(withSpark, SCALA)).found()).toEqual(["2 id"]);
    expect(open(ipynb(["%run ./encoders", ...withSpark], SCALA)).found()).toEqual([]);
  });
});

test("a Scala function takes along the values of cells", () => {
  const foundIn = (definition: string, fn: string) => {
    const cells = [
      "class Meter { def read(n: Int) = n }",
      definition,
      `sc.parallelize(Seq(1)).map(${fn})`,
    ];
    return open(ipynb(cells, SCALA)).found();
  };
  expect(foundIn("val meter = new Meter", "n => meter.read(n)")).toEqual(["3 meter"]);
  expect(foundIn("val meter = new Meter\ndef f(n: Int) = meter.read(n)", "n => f(n)")).toEqual([
    "3 f(n)",
  ]);
  expect(foundIn("@transient lazy val meter = new Meter", "n => meter.read(n)")).toEqual([]);
  expect(foundIn("object Meters { val one = new Meter }", "n => Meters.one.read(n)")).toEqual([]);
  expect(foundIn("val step = 2", "n => n + step")).toEqual([]);
});
