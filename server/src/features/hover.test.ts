import { expect, test } from "vitest";
import { FLINK_IMPORTS } from "../../../test/support/flink";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { findings } from "./findings";
import { hoverAt } from "./hover";
import { classesLeftOut } from "./types";

const workspace = workspaceOf(
  `
  //- Order.java
  public class Order { public long id; public List<String> tags; transient int cache; Line first() { return tags; } }
  //- Line.java
  public class Line { public Line(int a_b) {} public int n; DataStream<Order> orders() {} } // class Fake
`,
  { flink: "1.20", imports: FLINK_IMPORTS },
);
const file = fileOf(workspace, "Order.java");

test.each([
  [
    "Order {",
    "`Order` is a POJO, but 1 part falls back to Kryo:\n\n- `tags`: Flink 1.20 extracts no serializer for a collection such as List\\<String\\>",
  ],
  ["id;", "`Order.id` has a serializer of Flink's own."],
  ["tags; }", "`Order.tags` falls back to Kryo"],
  ["cache", "`Order.cache` is transient"],
  ["Line first", "`Line` falls back to Kryo: it has no public no-argument constructor."],
])("hover on %s", (word, text) => {
  expect(hoverAt(file, file.text.indexOf(word) + 1)?.markdown).toContain(`**Flink 1.20:** ${text}`);
});

test("the verdict and the cause come before any count of bytes", () => {
  expect(hoverAt(file, file.text.indexOf("Order {"))?.markdown.split("\n").slice(3)).toEqual([
    "",
    "```text",
    "├ id: long            LongSerializer  9 bytes",
    "└ tags: List<String>  KryoSerializer",
    "```",
    "",
    "PojoSerializer · 11+ bytes (1 header + fields) · can gain and lose fields",
  ]);
});

const SPARK_JOB = `import org.apache.spark.sql._
  case class Order(token: java.util.UUID)
  object Job { val encoder = Encoders.product[Order] }`;

test.each([
  [
    "Main.java",
    "no-argument constructor",
    workspaceOf("public class Main { public int n; Main(DataStream<Main> all) {} }", {
      flink: "1.20",
      imports: FLINK_IMPORTS,
    }),
  ],
  ["Order.java", "extracts no serializer", workspace],
  ["Job.scala", "has no encoder", workspaceOf(`//- Job.scala\n${SPARK_JOB}`, { spark: "3.5" })],
])("the hover in %s gives its cause only where no diagnostic does", (path, cause, project) => {
  const { at, message } = findings(project).find((each) => each.at.file.endsWith(path))!;
  const hover = (shown: string[]) => hoverAt(fileOf(project, path), at.start, shown)!.markdown;
  expect(message).toContain(cause);
  expect(hover(["Another finding"])).toContain(cause);
  expect(hover([message])).not.toContain(cause);
  expect(hover([message])).not.toContain("falls back");
});

test.each([
  ["", ["Spark"]],
  [
    "def run(all: org.apache.flink.streaming.api.datastream.DataStream[Order]) = ()",
    ["Flink", "Spark"],
  ],
])("a class of Spark's gets Flink's verdict only if it reaches Flink: %j", (use, engines) => {
  const fixture = `//- Job.scala\n${SPARK_JOB}\nobject Other { ${use} }`;
  const job = fileOf(workspaceOf(fixture, { spark: "3.5", flink: "1.20" }), "Job.scala");
  const { markdown } = hoverAt(job, job.text.indexOf("Order"))!;
  expect(markdown.match(/(?<=^\*\*)\w+/gm)).toEqual(engines);
});

test("a key has no hover that only repeats its diagnostic", () => {
  const project = workspaceOf("//- flink-conf.yaml\npipeline.strict-pojo-validation: true", {
    flink: "1.20",
  });
  const conf = fileOf(project, "flink-conf.yaml");
  const messages = findings(project).map(({ message }) => message);
  expect(hoverAt(conf, 3)?.markdown).toContain("pipeline.generic-types");
  expect(hoverAt(conf, 3, messages)).toBeUndefined();
});

test("a keyword has no hover", () => {
  expect(hoverAt(file, file.text.indexOf("transient") + 1)).toBeUndefined();
});

test("classes that do not reach Flink are counted", () => {
  expect(classesLeftOut(workspace)).toBe(1);
});
