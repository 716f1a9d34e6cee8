// Spark's real readers and writers judge the findings on options. `npm test` tries a fixed part of
// the probes that follow from the catalog, and `npm run oracle:spark-options` tries them all.
import { describe, expect, test } from "vitest";
import { sparkJars } from "../../../scripts/catalogs/spark/jars";
import { askSpark } from "../../../scripts/catalogs/spark/run";
import { jars } from "../../../scripts/support/maven";
import { findings } from "../../../server/src/features/findings";
import { SourceCatalog } from "../../../server/src/options/spark-sources/catalog";
import { sourceData } from "../../../server/src/options/spark-sources/data";
import type { Use } from "../../../server/src/options/spark-sources/variant";
import { CONFIG_RULES } from "../../../server/src/rules/config";
import { errorsIn, straysOfLog } from "../../support/logged-failures";
import { savedAnswers } from "../../support/saved-answers";
import { toolkit, workspaceOf } from "../../support/tester";

interface Probe {
  format?: string;
  use?: Use;
  options?: Record<string, string>;
  mode?: string;
  sql?: string;
}

const STRIDE = process.env.ALL_OPTIONS ? 1 : 41;
const LIBRARIES = ["org.apache.kafka:kafka-clients:3.4.0", "org.apache.derby:derby:10.14.2.0"];
const VALUES = {
  boolean: ["TRUE", "false", "yes"],
  integer: ["7000", "1,000"],
  double: ["1.0", "half"],
  character: ["|", "||"],
};
/** These pass the check of their option, and then need a library that Spark does not ship. */
const NEEDS_LIBRARY = /^(?:lzo|brotli)$/;

const FIXED: Probe[] = [
  { format: "csv", use: "read", options: { headers: "true" } },
  { format: "csv", use: "read", options: { separator: " " } },
  { format: "csv", use: "read", options: { HEADER: "yes" } },
  { format: "csv", use: "write", options: { mode: "overwrite" } },
  { format: "csv", use: "write", options: { dateFormat: "YYYY-MM-dd" } },
  { format: "csv", use: "write", options: { dateFormat: "yyyy'W'MM" } },
  { format: "csv", use: "write", mode: "overwite" },
  { format: "csv", use: "write", mode: "ErrorIfExists" },
  { format: "json", use: "writeStream", mode: "update" },
  { format: "kafka", use: "readStream", options: { "kafka.auto.offset.reset": "none" } },
  { format: "kafka", use: "readStream", options: { endingOffsets: "latest" } },
  { format: "kafka", use: "read", options: { startingOffsets: "beginning" } },
  { format: "kafka", use: "read", options: { startingOffsets: "Earliest" } },
  { sql: "SET spark.sql.sources.partitionOverwriteMode='dynamic'" },
  { sql: "SET spark.hadoop.fs.probe=1" },
];

function probesOf(version: "3.5" | "4.1"): Probe[] {
  const formats = ["csv", "json", "text", "parquet", "orc", "avro", "jdbc"];
  return [...formats, ...(version === "3.5" ? [] : ["xml"])].flatMap((format) => {
    const catalogFor = (use: Use) =>
      new SourceCatalog(sourceData(toolkit), { format, use, form: "options" }, version, false);
    const all = catalogFor("table").keys();
    return (["read", "write"] as const).flatMap((use) =>
      all.flatMap(({ key, type, values, default: usual }) => {
        const valid = (values ?? []).filter((value) => !NEEDS_LIBRARY.test(value));
        const unusual =
          type === "boolean"
            ? String(usual !== "true")
            : (valid.at(-1) ?? (key === "extension" ? "tsv" : "1"));
        const tried = catalogFor(use).find(key)
          ? (VALUES[type] ?? (values ? [...valid, "snapy"] : []))
          : [unusual];
        return tried.map((value) => ({ format, use, options: { [key]: value } }));
      }),
    );
  });
}

/** Spark loads every source that it finds, and Hive's needs jars that are not fetched. */
async function classpathOf(version: "3.5" | "4.1"): Promise<string[]> {
  const spark = (await sparkJars(version)).filter((jar) => !/spark-(?:hive|connect)_/.test(jar));
  return [...spark, ...(await jars(LIBRARIES))];
}

function codeOf({ format, use, options = {}, mode, sql }: Probe): string {
  if (sql) return `spark.sql(${JSON.stringify(sql)})`;
  const links = Object.entries(options).map(([key, value]) => `.option("${key}", "${value}")`);
  const modes = mode ? `.${use === "write" ? "mode" : "outputMode"}("${mode}")` : "";
  return `spark.${use}.format("${format}")${links.join("")}${modes}`;
}

describe.each(["3.5", "4.1"] as const)("on Spark %s", (version) => {
  test("an error is a failure, a warning changes nothing, and the rest runs", async () => {
    const probes = [...FIXED, ...probesOf(version).filter((_, i) => i % STRIDE === 0)];
    const source = `//- job.py\nimport pyspark\n${probes.map(codeOf).join("\n")}\n`;
    const workspace = workspaceOf(source, { spark: version });
    const { text } = workspace.files().find(({ path }) => path.endsWith("job.py"));
    const severities = new Map(
      findings(workspace, CONFIG_RULES).map(({ at, severity }) => [
        text.slice(0, at.start).split("\n").length - 2,
        severity,
      ]),
    );
    const plainOf = ({ format, use, sql }: Probe): string =>
      JSON.stringify(sql ? { sql: "SET a=1" } : { format, use });
    const plain = [
      ...new Set(probes.filter((_, i) => severities.get(i) === "warning").map(plainOf)),
    ];
    const questions = [...probes, ...plain.map((each): Probe => JSON.parse(each))];
    const answers = await savedAnswers(version, questions, async (open) =>
      askSpark<string[]>(
        version,
        [new URL("spark/SourceOracle.java", import.meta.url)],
        open.map((each) => ({ options: {}, ...each })),
        await classpathOf(version),
      ),
    );
    const wrong = probes.flatMap((probe, i) => {
      const [severity, isThrown] = [severities.get(i), answers[i].startsWith("thrown: ")];
      const unchanged = answers[probes.length + plain.indexOf(plainOf(probe))];
      const isRight =
        isThrown === (severity === "error") && (severity !== "warning" || answers[i] === unchanged);
      return isRight ? [] : `${codeOf(probe)}: ${severity}, but ${answers[i].slice(0, 200)}`;
    });
    console.log(`Spark ${version}: ${probes.length - wrong.length} of ${probes.length} agree`);
    expect(wrong).toEqual([]);

    const strays = probes.flatMap((probe, i) => {
      if (severities.get(i) !== "error") return [];
      const job = workspaceOf(`//- job.py\nimport pyspark\n${codeOf(probe)}\n`, { spark: version });
      return [straysOfLog(job, answers[i].replace("thrown: ", ""), errorsIn(job))];
    });
    console.log(`Spark ${version}: ${strays.length} logs`);
    expect(strays.flat()).toEqual([]);
  }, 900_000);
});
