import { reasonOf } from "../host/files";
import { treeLines, type TreeNode } from "../features/serializer-tree";
import { typeVerdicts } from "../features/types";
import type { Overrides, SourceFile } from "../project/workspace";
import { placeOf } from "./diagnostics";
import { openProject, versionsOf } from "./project";
import { count, jsonText, note, print, printable, shownPath } from "./terminal";

export interface TypesOptions extends Overrides {
  readonly format: "text" | "json";
}

const MOST_NODES = { text: 60, json: 500 };

function verdictsIn(file: SourceFile, limit: number): ReturnType<typeof typeVerdicts> {
  try {
    return typeVerdicts(file, limit);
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

export async function types(
  root: string,
  paths: readonly string[],
  options: TypesOptions,
): Promise<void> {
  const project = await openProject(root, paths, options);
  const files = project.files().filter(({ path }) => /\.(?:java|scala)$/.test(path));
  const rows = files
    .flatMap((file) => verdictsIn(file, MOST_NODES[options.format]))
    .map((verdict) => {
      const { file, line } = placeOf(project.workspace, verdict.at);
      return {
        class: verdict.class,
        file,
        line,
        kind: verdict.kind,
        kryoPaths: verdict.kryoPaths,
        tree: verdict.tree,
      };
    });
  if (options.format === "json") {
    print([
      jsonText({
        types: rows.map((row) => ({ ...row, tree: row.tree ? treeJson(row.tree) : null })),
      }),
    ]);
    return;
  }

  const width = rows.reduce((widest, { kind }) => Math.max(widest, kind.length), 0);
  const lines = rows.flatMap((row) => {
    const fields = row.kryoPaths.filter(Boolean);
    const heading = `${row.kind.padEnd(width)}  ${row.class}${fields.length > 0 ? `  (Kryo: ${fields.join(", ")})` : ""}`;
    const tree = row.tree && row.kind !== "generic" ? treeLines(row.tree) : [];
    return [heading, ...tree.map((line) => " ".repeat(width + 2) + line)];
  });
  const withKryo = rows.filter(({ kryoPaths }) => kryoPaths.length > 0).length;
  const versions = versionsOf(files, "flink").join(" and ") || "the newest supported Flink";
  print(
    [
      ...lines,
      "",
      `${count(rows.length, "class", "classes")}, ${withKryo} with Kryo. Checked against ${versions}.`,
    ].map(printable),
  );
}
