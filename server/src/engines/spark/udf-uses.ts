// Whether a UDF ever leaves the driver. Spark serializes it only for a query that runs it in a
// task, and its optimizer works out a projection or a filter of local rows by itself.
import { wordSet } from "../../base/text";
import type { SourceFile, Workspace } from "../../project/workspace";
import { callsTo } from "../../semantic/apis/calls";
import { SPARK } from "../../semantic/apis/spark";
import { parsed } from "../../semantic/classpath/classes";
import { type Call, isField, type Variable } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { makerOf, type Value } from "../../semantic/values";
import { type Expr, hasModifier } from "../../syntax/facts";
import { argumentsGivenTo } from "./given-arguments";
import { targetOf } from "./kryo/access-path";

/** The optimizer turns these operations on local rows into local rows again. */
const KEEPS_ROWS_LOCAL = wordSet(`
  select selectExpr withColumn withColumns withColumnRenamed drop filter where limit
  toDF as alias na fill transform`);
const MAX_DEPTH = 50;
/** A step to a method's callers counts for this much depth, since it may branch. */
const CALLER_DEPTH = 20;

/** Tells whether a UDF is never used, or only on rows that the driver holds. */
export function staysOnDriver(file: SourceFile, udf: Call): boolean {
  const typed = typedFileOf(parsed(file));
  const isOnLocalRows = (call: Call | undefined): boolean => {
    const expr = call && targetOf(call);
    return expr !== undefined && isLocalRelation(file.workspace, { typed, expr }, 0);
  };
  const parent = typed.parents.get(udf.expr);
  const registration = SPARK.registerUdf.has(udf) ? udf : parent && typed.calls.get(parent);
  if (registration && SPARK.registerUdf.has(registration)) {
    const queried = callsTo(file, SPARK.exposeToSql);
    return queried.length > 0 && queried.every(isOnLocalRows);
  }
  return operationsWith(typed, udf.expr, 0).every(
    (call) => call !== undefined && KEEPS_ROWS_LOCAL.has(call.name) && isOnLocalRows(call),
  );
}

/**
 * Returns the Dataset operations that a UDF or its column is given to, and `undefined` where it
 * goes out of sight.
 */
function operationsWith(typed: TypedFile, expr: Expr, depth: number): (Call | undefined)[] {
  if (depth > MAX_DEPTH) return [undefined];
  const holder = typed.holderOf(expr);
  if (holder) {
    const mentions = typed.mentionsOf(holder);
    const declaration = isField(holder) ? holder.declaration : undefined;
    const isSeenElsewhere = declaration !== undefined && !hasModifier(declaration, "private");
    if (mentions.length === 0) return isSeenElsewhere ? [undefined] : [];
    return mentions.flatMap((mention) => operationsWith(typed, mention, depth + CALLER_DEPTH));
  }
  const parent = typed.parents.get(expr);
  if (parent?.kind === "assign" && parent.target === expr) return [];
  const call = parent && typed.calls.get(parent);
  if (!parent || !call) return [undefined];
  return SPARK.dataset.owns(call.receiver) ? [call] : operationsWith(typed, parent, depth + 1);
}

function isLocalRelation(workspace: Workspace, value: Value, depth: number): boolean {
  if (depth > MAX_DEPTH) return false;
  const { typed, expr } = makerOf(value.typed, value.expr);
  const holder = typed.references.get(expr);
  if (holder?.kind === "variable") {
    const first = holder.declaration?.value;
    return first
      ? isLocalRelation(workspace, { typed, expr: first }, depth + 1)
      : isGivenLocalRelations(workspace, holder, depth + CALLER_DEPTH);
  }
  const call = typed.calls.get(expr);
  if (!call || call.method?.owner.source) return false;
  if (SPARK.createDataset.has(call)) return !SPARK.rdd.owns(typed.typeOf(call.expr.args[0]));
  const isConversion = /^toD[FS]$/.test(call.name) && !SPARK.distributed.owns(call.receiver);
  if (isConversion) return true;
  const target = targetOf(call);
  return (
    target !== undefined &&
    KEEPS_ROWS_LOCAL.has(call.name) &&
    isLocalRelation(workspace, { typed, expr: target }, depth + 1)
  );
}

/** Tells whether a variable is a parameter to which every caller gives local rows. */
function isGivenLocalRelations(workspace: Workspace, variable: Variable, depth: number): boolean {
  const isLocal = argumentsGivenTo(workspace, variable)?.calls.every(
    ({ typed, args: [expr] }) =>
      expr !== undefined && isLocalRelation(workspace, { typed, expr }, depth),
  );
  return isLocal ?? false;
}
