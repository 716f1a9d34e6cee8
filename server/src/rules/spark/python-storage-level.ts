import { closest, distance } from "fastest-levenshtein";
import { memo } from "../../base/memo";
import { contains, locate } from "../../base/text";
import { fixBy } from "../../fixes/fix";
import { readableModuleOf } from "../../options/sources/python/modules";
import { type Cst, field } from "../../syntax/cst";
import type { PythonModule } from "../../syntax/python/module";
import { filesWhere, type SourceFile } from "../../project/workspace";
import type { Report, Rule } from "../rule";

/** The constants of `pyspark/storagelevel.py`, but for NONE. */
const LEVELS = [
  "DISK_ONLY",
  "DISK_ONLY_2",
  "DISK_ONLY_3",
  "MEMORY_ONLY",
  "MEMORY_ONLY_2",
  "MEMORY_AND_DISK",
  "MEMORY_AND_DISK_2",
  "MEMORY_AND_DISK_DESER",
  "OFF_HEAP",
];
const LEVEL = /^pyspark\.(?:\w+\.)*StorageLevel\.([A-Z][A-Z\d_]*)$/;

function advice(name: string): { hint: string; replacement?: string; safe: boolean } {
  const plain = name.replace("_SER", "");
  if (LEVELS.includes(plain))
    return { hint: `${plain} is serialized already`, replacement: plain, safe: true };
  const near = closest(name, LEVELS);
  return distance(name, near) <= 3
    ? { hint: `the nearest is ${near}`, replacement: near, safe: false }
    : { hint: `the levels are ${LEVELS.join(", ")}`, safe: false };
}

/**
 * Whether a node stands in a `try` whose handler takes any exception, so that the job goes on
 * another way.
 */
function isCaught(module: PythonModule, node: Cst): boolean {
  const takesAny = (clause: Cst): boolean =>
    clause.type === "except_clause" &&
    /^except\s*(?::|(?:Base)?Exception\b)/.test(module.source(clause));
  // A handler that wraps a whole job only reports the failure. One around a single statement is a
  // probe.
  const isProbe = (body: Cst | undefined): boolean =>
    body !== undefined &&
    contains(body, node.start) &&
    body.children.filter(({ type }) => type !== "comment").length === 1;
  const picksAnother = (clause: Cst): boolean =>
    module.nodes.some(
      (each) => contains(clause, each.start) && LEVEL.test(module.importedName(each) ?? ""),
    );
  return module
    .ancestors(node)
    .some(
      (each) =>
        each.type === "try_statement" &&
        isProbe(field(each, "body")) &&
        each.children.filter(takesAny).some(picksAnother),
    );
}

const usingLevels = filesWhere(
  (file) =>
    file.path.endsWith(".py") &&
    file.text.includes("StorageLevel") &&
    file.text.includes("pyspark"),
);

const reportsIn = memo((file: SourceFile): Report[] => {
  const module = readableModuleOf(file);
  if (!module) return [];
  const uses = module.nodes.flatMap((node) => {
    const name =
      node.type === "attribute" ? LEVEL.exec(module.importedName(node) ?? "")?.[1] : undefined;
    return name ? [{ node, name }] : [];
  });
  const added = uses.filter(({ node }) => node.field === "left").map(({ name }) => name);
  const guarded = /\bAttributeError\b|\bhasattr\([\w.]*StorageLevel/.test(file.text);
  return uses.flatMap(({ node, name }) => {
    if (guarded || isCaught(module, node) || [...LEVELS, "NONE", ...added].includes(name))
      return [];
    const at = locate(file.path, field(node, "attribute") ?? node);
    const { hint, replacement, safe } = advice(name);
    const fixes: Report["fixes"] = () =>
      replacement
        ? fixBy(`Use ${replacement}${safe ? "" : " (a guess at the level that was meant)"}`, safe, [
            { ...at, text: replacement },
          ])
        : [];
    return [
      {
        at,
        message: `PySpark has no StorageLevel.${name}, so this raises an AttributeError: ${hint}`,
        fixes,
      },
    ];
  });
});

export const pythonStorageLevel: Rule = {
  id: "spark/python-storage-level",
  severity: "error",
  docs: {
    summary: "Python code names a storage level that PySpark does not have.",
    why: "PySpark lacks the `_SER` levels of Scala and Java: its `MEMORY_ONLY` and `MEMORY_AND_DISK` store serialized data already. The job fails with an `AttributeError` when it reaches the line.",
    example: {
      file: "job.py",
      bad: "from pyspark import StorageLevel\n\ndef keep(rdd):\n    return rdd.persist(StorageLevel.MEMORY_ONLY_SER)\n",
      good: "from pyspark import StorageLevel\n\ndef keep(rdd):\n    return rdd.persist(StorageLevel.MEMORY_ONLY)\n",
    },
    fixes:
      "Dropping `_SER` is safe. The nearest name to a misspelled level is a guess, and so unsafe.",
    limits:
      "Silent in a file that handles `AttributeError` or probes the class with `hasattr`, and in a `try` whose handler picks another level.",
  },
  check: (workspace) => usingLevels(workspace).flatMap(reportsIn),
};
