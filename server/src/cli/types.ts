import { withoutFrameNames } from "../documents/notebooks/scala-frame";
import { reasonOf } from "../host/text";
import { treeLines, type TreeNode } from "../features/serializer-tree";
import { type EncodedClass, encodedClassesIn } from "../features/encoded-classes";
import { columnsOf, schemaFaults, schemaLines, schemaSummary } from "../features/spark-schema";
import { usesEngine } from "../project/engines";
import { type TypeVerdict, typeVerdicts } from "../features/types";
import type { Overrides, SourceFile } from "../project/workspace";
import { placeOf } from "./diagnostics";
import { openProject, versionsOf } from "./project";
import { count, jsonText, note, print, printable, shownPath } from "./terminal";

export interface TypesOptions extends Overrides {
  readonly format: "text" | "json";
}

const MOST_NODES = { text: 60, json: 500 };
const MOST_SCHEMA_LINES = 200;

/** One class, as each engine sees it. */
interface Row {
  readonly file: SourceFile;
  readonly flink: TypeVerdict;
  readonly spark: readonly EncodedClass[];
}

function rowsIn(file: SourceFile, limit: number): Row[] {
  try {
    const encoded = encodedClassesIn(file);
    return typeVerdicts(file, limit).map((flink) => ({
      file,
      flink,
      spark: encoded.filter(({ symbol }) => symbol.name === flink.class),
    }));
  } catch (error) {
    note(`skipped ${shownPath(file.path)}: ${reasonOf(error)}`);
    return [];
  }
}

function treeJson({
  name,
  type,
  serializer,
  bytes,
  wire,
  kryo,
  evolution,
  parts,
  omitted,
}: TreeNode): object {
  return {
    name,
    type,
    serializer,
    bytes,
    wire,
    kryo,
    evolution,
    parts: parts.map(treeJson),
    omitted,
  };
}

function rowJson({ file: { workspace }, flink, spark }: Row): object {
  const { file, line } = placeOf(workspace, flink.at);
  return {
    class: withoutFrameNames(flink.class),
    file,
    line,
    kind: flink.kind,
    kryoPaths: flink.kryoPaths,
    tree: flink.tree ? treeJson(flink.tree) : null,
    encoders: spark.map(({ style, isReached, encoding }) => ({
      kind: style,
      reached: isReached,
      schema: schemaLines(columnsOf(encoding)).join("\n"),
      faults: schemaFaults(encoding),
    })),
  };
}

function flinkLines(rows: readonly Row[], files: readonly SourceFile[]): string[] {
  const verdicts = rows.map(({ flink }) => flink);
  const width = verdicts.reduce((widest, { kind }) => Math.max(widest, kind.length), 0);
  const lines = verdicts.flatMap((row) => {
    const fields = row.kryoPaths.filter(Boolean);
    const heading = `${row.kind.padEnd(width)}  ${row.class}${fields.length > 0 ? `  (Kryo: ${fields.join(", ")})` : ""}`;
    const tree = row.tree && row.kind !== "generic" ? treeLines(row.tree) : [];
    return [heading, ...tree.map((line) => " ".repeat(width + 2) + line)];
  });
  const withKryo = verdicts.filter(({ kryoPaths }) => kryoPaths.length > 0).length;
  const versions = versionsOf(files, "flink").join(" and ") || "the newest supported Flink";
  const total = count(rows.length, "class", "classes");
  return [...lines, "", `${total}, ${withKryo} with Kryo. Checked against ${versions}.`];
}

function sparkLines(rows: readonly Row[], files: readonly SourceFile[]): string[] {
  const encoded = rows.flatMap(({ spark }) => spark);
  const lines = encoded.flatMap((each) => [
    `${each.symbol.name}  ${schemaSummary(each)}${each.isReached ? "" : " · not known to reach an encoder"}`,
    ...schemaLines(columnsOf(each.encoding), MOST_SCHEMA_LINES).map((line) => `  ${line}`),
    "",
  ]);
  const faulty = encoded.filter((each) => each.isReached && schemaFaults(each.encoding).length > 0);
  const versions = versionsOf(files, "spark").join(" and ") || "the newest supported Spark";
  const total = count(encoded.length, "schema", "schemas");
  return [...lines, `${total}, ${faulty.length} in use with a fault. Checked against ${versions}.`];
}

export async function types(
  root: string,
  paths: readonly string[],
  options: TypesOptions,
): Promise<void> {
  const project = await openProject(root, paths, options);
  const files = project.files().filter(({ path }) => /\.(?:java|scala)$/.test(path));
  const rows = files.flatMap((file) => rowsIn(file, MOST_NODES[options.format]));
  if (options.format === "json") {
    print([jsonText({ types: rows.map(rowJson) })]);
    return;
  }
  const hasSpark =
    rows.some(({ spark }) => spark.length > 0) || files.some((file) => usesEngine(file, "spark"));
  const forFlink = rows.filter(({ file }) => !hasSpark || usesEngine(file, "flink"));
  const flink = !hasSpark || forFlink.length > 0 ? flinkLines(forFlink, files) : [];
  const spark = hasSpark ? sparkLines(rows, files) : [];
  const gap = flink.length > 0 && hasSpark ? [""] : [];
  print([...flink, ...gap, ...spark].map(withoutFrameNames).map(printable));
}
