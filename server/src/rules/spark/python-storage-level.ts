import { closest, distance } from "fastest-levenshtein";
import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import { fixBy } from "../../fixes/fix";
import { mayMention, tokensOf } from "../../project/identifiers";
import { namesPySpark } from "../../semantic/apis/python";
import { parsed } from "../../semantic/classpath/classes";
import { enclosingOf } from "../../semantic/control-flow";
import { PYTHON_CLASSES } from "../../semantic/typing/python/library";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { isInside } from "../../syntax/cst";
import type { Expr } from "../../syntax/facts";
import { NameSet } from "../../syntax/tokens";
import { filesWhereText } from "../../project/assumption";
import type { SourceFile } from "../../project/workspace";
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

function advice(name: string): { hint: string; replacement?: string; safe: boolean } {
  const plain = name.replace("_SER", "");
  if (LEVELS.includes(plain))
    return { hint: `${plain} is serialized already`, replacement: plain, safe: true };
  const near = closest(name, LEVELS);
  return distance(name, near) <= 3
    ? { hint: `the nearest is ${near}`, replacement: near, safe: false }
    : { hint: `the levels are ${LEVELS.join(", ")}`, safe: false };
}

const STORAGE_LEVEL = new NameSet(["StorageLevel"]);
const ATTRIBUTE_ERROR = new NameSet(["AttributeError"]);

function isLevelClass(typed: TypedFile, expr: Expr | undefined): boolean {
  return expr !== undefined && typed.classNames.get(expr)?.name === PYTHON_CLASSES.StorageLevel;
}

/** Returns each `StorageLevel.NAME` of a file. */
function levelsIn(typed: TypedFile): Expr<"select">[] {
  return typed
    .bodiesNaming(STORAGE_LEVEL)
    .flatMap(({ classNames }) => [...classNames.keys()])
    .filter((expr) => expr.kind === "select")
    .filter(({ target, name }) => /^[A-Z][A-Z\d_]*$/.test(name) && isLevelClass(typed, target));
}

/**
 * Tells whether a level is tried in a `try` of one statement, whose handler takes any exception
 * and picks another level. A handler around more than that only reports the failure.
 */
function isProbed(typed: TypedFile, level: Expr, all: readonly Expr[]): boolean {
  const takesAny = (caught: Expr): boolean =>
    caught.kind === "name" && /^(?:Base)?Exception$/.test(caught.name);
  const fallsBack = (handler: Expr): boolean =>
    handler.kind === "block" &&
    (handler.catches?.every(takesAny) ?? false) &&
    all.some((other) => isInside(other, handler));
  return enclosingOf(typed, level).some((each) => {
    const [body, ...handlers] = each.kind === "choice" ? each.results : [];
    const isProbe = body?.kind === "block" && body.items.length === 1 && isInside(level, body);
    return isProbe && handlers.some(fallsBack);
  });
}

const usingLevels = filesWhereText((file) => namesPySpark(file) && mayMention(file, STORAGE_LEVEL));

const reportsIn = memo((file: SourceFile): Report[] => {
  const typed = typedFileOf(parsed(file));
  const asksClass = typed
    .callsNamed("hasattr")
    .some(({ expr }) => isLevelClass(typed, expr.args[0]));
  if (asksClass || tokensOf(file).mentions(ATTRIBUTE_ERROR)) return [];
  const levels = levelsIn(typed);
  const isAdded = (level: Expr): boolean => {
    const parent = typed.parents.get(level);
    return parent?.kind === "assign" && parent.target === level;
  };
  const known = new Set([...LEVELS, "NONE", ...levels.filter(isAdded).map(({ name }) => name)]);
  const unknown = levels.filter(
    (level) => !known.has(level.name) && !isProbed(typed, level, levels),
  );
  return unknown.map(({ name, nameSpan }): Report => {
    const at = locate(file.path, nameSpan);
    const { hint, replacement, safe } = advice(name);
    const note = safe ? "" : " (a guess at the level that was meant)";
    return {
      at,
      message: `PySpark has no StorageLevel.${name}, so this raises an AttributeError: ${hint}`,
      fixes: () =>
        replacement ? fixBy(`Use ${replacement}${note}`, safe, [{ ...at, text: replacement }]) : [],
    };
  });
});

export const pythonStorageLevel: Rule = {
  id: "spark/python-storage-level",
  severity: "error",
  failures: [/AttributeError: type object 'StorageLevel' has no attribute '(\w+)'/],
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
