// npm run oracle:udf-types
// Runs a Java UDF for each class of result under each `DataType`, and compares the failures with
// the findings of `spark/udf-data-type`.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { SparkMinor } from "../../../scripts/support/releases";
import { findings } from "../../../server/src/features/findings";
import { loadToolkit } from "../../../server/src/host/toolkit";
import { Workspace } from "../../../server/src/project/workspace";
import { udfDataType } from "../../../server/src/rules/spark/udf-data-type";
import { savedAnswers } from "../../support/saved-answers";
import { runJobs } from "./harness";

const RESULTS = `id>0 id.byteValue() id.shortValue() id.intValue() id+1 id*1.5f id/2.0 "a"+id
  "a".charAt(0) java.sql.Date.valueOf("2024-05-06") java.time.LocalDate.of(2024,5,6)
  java.sql.Timestamp.from(java.time.Instant.now()) java.time.Instant.now()
  java.math.BigDecimal.valueOf(id) java.math.BigInteger.valueOf(id) java.time.LocalDateTime.now()
  java.util.UUID.randomUUID()`.split(/\s+/);
const TYPES = `BooleanType ByteType ShortType IntegerType LongType FloatType DoubleType StringType
  DateType TimestampType createDecimalType(20,2)`.split(/\s+/);

const PROBES = RESULTS.flatMap((result) =>
  TYPES.map((type) => `run(functions.udf((Long id) -> ${result}, DataTypes.${type}));`),
);

const SOURCE = `import java.nio.file.*;
import org.apache.spark.sql.*;
import org.apache.spark.sql.types.DataTypes;

public class UdfProbe {
  static SparkSession spark;
  static StringBuilder output = new StringBuilder();

  static void run(org.apache.spark.sql.expressions.UserDefinedFunction udf) {
    try {
      spark.range(1, 2, 1, 1).select(udf.apply(functions.col("id"))).collectAsList();
      output.append("ran\\n");
    } catch (Exception error) {
      output.append("failed\\n");
    }
  }

  public static void main(String[] args) throws Exception {
    spark = SparkSession.builder().getOrCreate();
    ${PROBES.join("\n    ")}
    Files.writeString(Path.of(spark.conf().get("spark.probe.output")), output);
  }
}
`;

async function outcomesOn(spark: SparkMinor): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "kryolens-udfs-"));
  try {
    const settings = { "spark.probe.output": join(folder, "outcomes") };
    const files = { "UdfProbe.java": SOURCE };
    const [{ status, cause }] = await runJobs(spark, [{ main: "UdfProbe", files, settings }]);
    if (status !== "ran") throw new Error(`${status}: ${cause}`);
    return readFileSync(join(folder, "outcomes"), "utf8");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function main() {
  const toolkit = await loadToolkit(fileURLToPath(new URL("../../..", import.meta.url)));
  for (const spark of ["3.5", "4.1"] as const) {
    const workspace = new Workspace(toolkit, { spark });
    workspace.setFile("/project/UdfProbe.java", SOURCE);
    const found = findings(workspace, [udfDataType]);
    const [output] = await savedAnswers(spark, [SOURCE], async () => [await outcomesOn(spark)]);
    const outcomes = output.split("\n");
    const judged = PROBES.map((probe, i) => {
      const start = SOURCE.indexOf(probe);
      const isReported = found.some(
        ({ at }) => start <= at.start && at.start < start + probe.length,
      );
      return { probe, isReported, fails: outcomes[i] === "failed" };
    });
    // The class of a result may be unknown, so only a finding has to be right.
    const falseAlarms = judged.filter(({ isReported, fails }) => isReported && !fails);
    for (const { probe } of falseAlarms) console.log(`False alarm: ${probe}`);
    if (falseAlarms.length > 0) process.exitCode = 1;
    const failing = judged.filter(({ fails }) => fails);
    const missed = failing.filter(({ isReported }) => !isReported).length;
    console.log(
      `Spark ${spark}: ${PROBES.length} UDFs, ${failing.length} fail, ${missed} of them missed`,
    );
  }
}

void main();
