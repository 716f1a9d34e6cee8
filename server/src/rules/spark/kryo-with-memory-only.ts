import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import { type Edit, type Fix, fixBy } from "../../fixes/fix";
import { JavaEditor } from "../../fixes/java-editor";
import { ScalaEditor } from "../../fixes/scala-editor";
import { kryoObstacleIn, mainsOf } from "../../fixes/spark/job";
import type { Call } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { partsOf, sameType, symbolOf } from "../../semantic/symbols/types";
import { filesOfJob } from "../../jobs/spark";
import { kryoSetupFor } from "../../engines/spark/kryo/setup";
import { isCodeShared } from "../../jobs/spark-sharing";
import { reachableClasses } from "../../engines/spark/kryo/reachable-classes";
import { UNKNOWN_PATH } from "../../engines/spark/kryo/access-path";
import { type Expr, writtenName } from "../../syntax/facts";
import { parsed } from "../../semantic/classpath/classes";
import type { SourceFile } from "../../project/workspace";
import { callsNamedLike, callsTo } from "../../semantic/apis/calls";
import { SPARK } from "../../semantic/apis/spark";
import type { Rule } from "../rule";
import { EXAMPLE, exampleJob } from "./shared/example-job";
import { type JobReport, oncePerJob } from "./shared/once-per-job";

const LEVEL = "org.apache.spark.storage.StorageLevel";

function cachesOwnObjects({ name, receiver, expr }: Call): boolean {
  const [level] = expr.args;
  const isMemoryOnly = !level || (name === "persist" && writtenName(level) === "MEMORY_ONLY");
  return isMemoryOnly && partsOf(receiver).some((part) => symbolOf(part)?.source);
}

function serialized(typed: TypedFile, call: Call, expr: Expr<"call">): Edit[] | undefined {
  const { unit } = typed;
  const [level] = expr.args;
  if (level) {
    // Another class may have a constant of that name, and lack the serialized one.
    const isSparks =
      level.kind === "call" &&
      level.target &&
      symbolOf(typed.calls.get(level)?.receiver)?.name.replace(/\$$/, "") === LEVEL;
    return isSparks
      ? [{ ...locate(unit.path, level.nameSpan), text: "MEMORY_ONLY_SER" }]
      : undefined;
  }
  const isJava = unit.facts.language === "java";
  const editor = isJava ? new JavaEditor(unit) : new ScalaEditor(unit);
  const argument = `${editor.name(LEVEL, call.place.owner.source?.scope)}.MEMORY_ONLY_SER${isJava ? "()" : ""}`;
  editor.replace(expr.nameSpan, "persist");
  if (expr.end === expr.nameSpan.end) editor.insert(expr.end, `(${argument})`);
  else editor.insert(expr.end - 1, argument);
  return editor.edits();
}

/**
 * Spark refuses a second storage level for an RDD, so every other call that may be on the same one
 * stands in the way.
 */
function isCachedOnce(file: SourceFile, call: Call): boolean {
  const files = new Set(mainsOf(file).flatMap(filesOfJob)).add(file);
  const calls = [...files].flatMap((each) => callsNamedLike(each, SPARK.cacheRdd));
  const mayBeSame = ({ receiver }: Call): boolean =>
    receiver.kind === "unknown" ||
    partsOf(receiver).some((part) => part.kind === "variable") ||
    sameType(receiver, call.receiver);
  return !calls.some((other) => other !== call && mayBeSame(other));
}

/** Whether Kryo can write and read back the elements that have so far stayed on the heap. */
function survivesKryo(file: SourceFile, { receiver, expr }: Call): boolean {
  const setup = kryoSetupFor(file);
  const at = locate(file.path, expr);
  const closures = (receiver.kind === "class" ? receiver.args : []).map((type) =>
    reachableClasses({
      serialization: { file, at, operation: "persist", type, serializer: "configured" },
      accessPath: UNKNOWN_PATH,
    }),
  );
  const requirements = closures.flatMap((closure) => closure.requirements);
  const isListed =
    closures.every(({ gaps }) => gaps.length === 0) &&
    requirements.every(({ className }) => setup.registered.includes(className));
  return !kryoObstacleIn(requirements, setup) && (setup.registrationRequired === false || isListed);
}

function fixesFor(file: SourceFile, typed: TypedFile, call: Call, expr: Expr<"call">): Fix[] {
  const isHarmless =
    isCachedOnce(file, call) &&
    survivesKryo(file, call) &&
    !isCodeShared(mainsOf(file), call.place);
  return fixBy(
    "Store it with MEMORY_ONLY_SER (each read then takes more time)",
    false,
    isHarmless ? serialized(typed, call, expr) : undefined,
  );
}

const reportsIn = memo((file: SourceFile): JobReport[] => {
  const call = callsTo(file, SPARK.cacheRdd).find(cachesOwnObjects);
  if (call?.expr.kind !== "call" || kryoSetupFor(file).serializer !== "kryo") return [];
  const typed = typedFileOf(parsed(file));
  const { expr } = call;
  return [
    {
      subject: "",
      at: locate(file.path, expr.nameSpan),
      message:
        "Kryo does not shrink this cache: MEMORY_ONLY keeps objects as they are, and MEMORY_ONLY_SER serializes them",
      fixes: () => fixesFor(file, typed, call, expr),
    },
  ];
});

function job(store: string): string {
  return exampleJob(
    EXAMPLE.order,
    [EXAMPLE.registered, EXAMPLE.required],
    `lines.map(id => Order(id)).${store}.count()`,
  );
}

export const kryoWithMemoryOnly: Rule = {
  id: "spark/kryo-with-memory-only",
  severity: "info",
  docs: {
    summary: "A job uses Kryo, and caches its objects with `MEMORY_ONLY`.",
    why: "An RDD's `cache()` and `MEMORY_ONLY` keep plain objects on the heap, so no serializer has a part in them. That is fastest while they fit.",
    example: {
      file: "Job.scala",
      spark: "3.5",
      bad: job("cache()"),
      good: job(`persist(${LEVEL}.MEMORY_ONLY_SER)`),
    },
    fixes:
      "An unsafe fix uses `MEMORY_ONLY_SER`. It is not offered where the RDD may be cached a second time, or where Kryo would refuse its classes.",
    limits: "It is reported once for each job, and only for an RDD of the project's own classes.",
  },
  check: (workspace) => oncePerJob(workspace, reportsIn),
};
