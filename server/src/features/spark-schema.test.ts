import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { hoverAt } from "./hover";
import { classSummaries, schemaEntries } from "./inventory";

const workspace = workspaceOf(
  `
  //- Job.scala
  import org.apache.spark.sql._
  case class Line(cents: Long, tags: Map[String, Option[Int]])
  case class Order(id: Int, lines: Seq[Line], token: java.util.UUID, rest: lib.Missing) { val size = 1 }
  case class Idle(\`a*b\`: Int)
  class Plain
  object Job {
    def run(spark: SparkSession, orders: Seq[Order]) = {
      import spark.implicits._
      orders.toDS()
      (Encoders.bean(classOf[Well]), Encoders.kryo[Well])
    }
  }
  //- Well.java
  public class Well { int depth; public int getDepth() {} public Well setDepth(int depth) {} }
`,
  { spark: "3.5" },
);

function hoverOn(path: string, word: string) {
  const file = fileOf(workspace, path);
  return hoverAt(file, file.text.indexOf(word) + 1)?.markdown;
}

test("a class shows its faults with their causes, and then its schema as printSchema does", () => {
  expect(hoverOn("Job.scala", "Order(")?.split("\n")).toEqual([
    "**Spark 3.5:** `Order` cannot be encoded:",
    "",
    "- `token`: Spark has no encoder for UUID",
    "",
    "```text",
    "root",
    " |-- id: integer (nullable = false)",
    " |-- lines: array (nullable = true)",
    " |    |-- element: struct (containsNull = true)",
    " |    |    |-- cents: long (nullable = false)",
    " |    |    |-- tags: map (nullable = true)",
    " |    |    |    |-- key: string",
    " |    |    |    |-- value: integer (valueContainsNull = true)",
    " |-- token: <no encoder>",
    " |-- rest: <not known>",
    "```",
    "",
    "product encoder · 4 columns · parts unknown",
  ]);
});

test.each([
  ["Job.scala", "cents", "`Line.cents` is a column.\n\n```text\nroot\n |-- cents: long"],
  ["Job.scala", "size", "`Order.size` has no column of its own."],
  ["Job.scala", "Idle", "1 column. It is not known to reach an encoder."],
  ["Well.java", "depth;", "`Well.depth` is a column, which is never read back."],
  ["Well.java", "Well {", "`Well` loses data:\n\n- `depth`: Spark silently loses the field depth"],
  ["Well.java", "Well {", " |-- value: binary (nullable = true)"],
])("hover in %s on %s", (path, word, text) => expect(hoverOn(path, word)).toContain(text));

test("a class that is neither a product nor a bean has no hover", () => {
  expect(hoverOn("Job.scala", "Plain")).toBeUndefined();
});

test("the lens and the view have the classes that reach an encoder, faults first", () => {
  expect(classSummaries(fileOf(workspace, "Well.java")).map(({ summary }) => summary)).toEqual([
    "Spark: bean encoder · 1 column · loses depth",
    "Spark: binary encoder · the whole object in one column",
  ]);
  const names = schemaEntries(workspace).map(({ name }) => name);
  expect(names).toEqual(["Order", "Well", "Line", "Well"]);
});
