import { describe, expect, test } from "vitest";
import { workspaceOf } from "../../../../../test/support/tester";
import { applyEdits } from "../../../features/edits";
import { findings } from "../../../features/findings";
import { encoderCannotRead } from "../../../rules/spark/encoder-cannot-read";
import { encoderLosesData } from "../../../rules/spark/encoder-loses-data";
import { noEncoder } from "../../../rules/spark/no-encoder";

const rules = [noEncoder, encoderCannotRead, encoderLosesData];

/** Returns the fixes of a project that has a finding, and its first file after the first fix. */
function fixesIn(files: Record<string, string>, eol = "\n") {
  const workspace = workspaceOf("", { spark: "3.5" });
  for (const [path, text] of Object.entries(files))
    workspace.setFile(`/project/${path}`, text.replaceAll("\n", eol));
  const found = findings(workspace, rules);
  expect(found).not.toEqual([]);
  const fixes = found.flatMap((finding) => finding.fixes());
  applyEdits(workspace, fixes[0]?.edits() ?? []);
  return {
    titles: fixes.map(({ title, safe }) => `${safe ? "safe" : "unsafe"}: ${title}`),
    text: workspace.file(`/project/${Object.keys(files)[0]}`).text.replaceAll(eol, "\n"),
    textOf: (path: string) => workspace.file(`/project/${path}`).text,
  };
}

describe("a bean", () => {
  const JOB = `import org.apache.spark.sql.*;
class Job { Object run(Dataset<Row> rows, SparkSession spark, java.util.List<Well> wells) {
  spark.createDataset(wells, Encoders.bean(Well.class)).show();
  return rows.as(Encoders.bean(Well.class)).first();
} }`;
  const well = (members: string, others: Record<string, string> = {}, eol = "\n") =>
    fixesIn(
      { "Well.java": `public class Well {\n${members}\n}\n`, "Job.java": JOB, ...others },
      eol,
    );
  const GETTER = "  private int depth;\n  public int getDepth() { return depth; }\n";
  const SETTER = "  public void setDepth(int depth) { this.depth = depth; }\n";
  const FLUENT = `${GETTER}  public Well setDepth(int depth) {\n    this.depth = depth;\n    return this;\n  }`;

  test.each(["\n", "\r\n"])("loses the result of a setter that nobody uses (%j)", (eol) => {
    expect(well(FLUENT, {}, eol).text).toContain(
      "public void setDepth(int depth) {\n    this.depth = depth;\n  }\n}",
    );
  });

  test("keeps a chained setter under another name, also for the tests", () => {
    const path = "src/test/java/Use.java";
    const code = "class Use { Well make(Well w) { w.setDepth(1); return w.setDepth(2); } }";
    expect(well(FLUENT, { [path]: code }).textOf(path)).toContain(
      "w.setDepth(1); return w.withDepth(2);",
    );
  });

  test.each([
    "class Use { Object make() { return Missing.well().setDepth(1); } }",
    "class Use { java.util.function.BiFunction<Well, Integer, Well> f = Well::setDepth; }",
    "class Use extends Well { public Well setDepth(int depth) { return this; } }",
  ])("has no fix for a setter with a use out of sight: %s", (code) => {
    expect(well(FLUENT, { "Use.java": code }).titles).toEqual([]);
  });

  test("writes out a setter that Lombok chains, unless Lombok adds a check to it", () => {
    const lombok = (field: string, use: string) =>
      fixesIn({
        "Well.java": `@lombok.Data @lombok.experimental.Accessors(chain = true)\npublic class Well {\n  ${field}\n}\n`,
        "Job.java": JOB,
        "Use.java": `class Use { Object make(Well w) { ${use} } }`,
      });
    const plain = lombok("private int depth;", "w.setDepth(1); return w;");
    expect(plain.text).toContain("public void setDepth(int depth) {");
    expect(plain.text).not.toContain("withDepth");
    const chained = lombok("private int depth;", "return w.setDepth(1);");
    expect(chained.text).toContain("public Well withDepth(int depth) {");
    expect(chained.textOf("Use.java")).toContain("return w.withDepth(1);");
    expect(lombok("@lombok.NonNull private String name;", "return w;").titles).toEqual([]);
  });

  test("gains a constructor, which is safe only where every field can be set", () => {
    const constructor = "  public Well(int depth) { this.depth = depth; }\n";
    expect(well(GETTER + SETTER + constructor).titles).toEqual([
      "safe: Mend Well: add a no-argument constructor",
    ]);
    expect(well(`${GETTER + SETTER + constructor}  private Object cache;`).titles).toEqual([
      "unsafe: Mend Well: add a no-argument constructor (fields without a setter stay unset)",
    ]);
    expect(well(GETTER + constructor).text).toContain("public void setDepth(int depth) {");
  });

  test.each(["java.util.UUID id", "Well next", "java.util.List<Well> others"])(
    "gains no column that would fail: %s",
    (field) => expect(well(`${GETTER + SETTER}  public ${field};`).titles).toEqual([]),
  );
});

describe("a case class", () => {
  const job = (members: string, code: string, top = "") => ({
    "Job.scala": `import org.apache.spark.sql.SparkSession
${top}
class Job(spark: SparkSession, rate: Int) {
${members}
  def run(loads: Seq[Load]): Unit = {
    import spark.implicits._
    ${code}
    ()
  }
}
`,
  });
  const inner = (members: string, top = "", others = {}) =>
    fixesIn({ ...job(members, "loads.toDS().show()", top), ...others });

  test.each(["\n", "\r\n"])("moves out with its comments (%j)", (eol) => {
    const members = "  // One trip.\n  case class Load(\n    kilos: Int\n  ) // in kg\n";
    const { titles, text } = fixesIn(job(members, "loads.toDS().show()"), eol);
    expect(titles).toEqual(["safe: Move Load out of Job"]);
    expect(text).toContain("rate: Int) {\n  def run");
    expect(text).toContain("}\n\n// One trip.\ncase class Load(\n  kilos: Int\n) // in kg\n");
  });

  test.each([
    ["  case class Load(kilos: Int) { def price = kilos * rate }", ""],
    ["  type Kilos = Int\n  case class Load(kilos: Kilos)", ""],
    ["  import java.sql.Date\n  case class Load(day: Date)", ""],
    ["  case class Load(kilos: Int)", "object Load"],
    ["  case class Load(kilos: Int)", "object Use { def of(job: Job) = job.Load(1) }"],
  ])("stays where a move would break a name: %s %s", (members, top) => {
    expect(inner(members, top).titles).toEqual([]);
  });

  const opaque = (code: string) => fixesIn(job("", code, "case class Load(id: java.util.UUID)"));

  test("gets one implicit Kryo encoder for the uses of a block", () => {
    const { text } = opaque("val all = loads.toDS().cache()\n    all.map(it => it).collect()");
    expect(text.match(/implicit val.*/g)).toEqual([
      "implicit val loadEncoder: Encoder[Load] = Encoders.kryo[Load]",
    ]);
  });

  test.each([
    'loads.toDS().select("id")',
    'loads.toDS().filter("id IS NULL").count()',
    'loads.toDS().write.parquet("out")',
    "loads.toDF().show()",
    "spark.emptyDataFrame.as[Load].count()",
    "println(loads.toDS())",
    "loads.toDS().map(it => (it, 1)).count()",
  ])("gets no Kryo where its columns may matter: %s", (code) => {
    expect(opaque(code).titles).toEqual([]);
  });
});
