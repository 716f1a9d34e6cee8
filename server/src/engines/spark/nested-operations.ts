// The uses of an RDD, a Dataset or a session inside a task. Each arrives there without its context.
import { wordSet } from "../../base/text";
import { SPARK } from "../../semantic/apis/spark";
import { expressionsRunBy } from "../../semantic/captures";
import { isStaticObject } from "../../semantic/symbols/scala-class";
import { type Field, is, type Method } from "../../semantic/symbols/symbols";
import type { Type } from "../../semantic/symbols/types";
import { isField, type Variable } from "../../semantic/typing/typed-body";
import { typedFileOf } from "../../semantic/typing/typed-file";
import type { Value } from "../../semantic/values";
import { isInside } from "../../syntax/cst";
import { type Expr, hasModifier, qualifierOf } from "../../syntax/facts";
import type { Closure } from "./closures";

export interface NestedOperation {
  /** The name of the variable or field that the task got from the driver. */
  readonly name: string;
  readonly kind: "RDD" | "Dataset" | "SparkSession";
  readonly operation: string;
  /** Where the operation is called, which may be in a method that the function calls. */
  readonly use: Value;
}

/** These methods of an RDD or a Dataset need no context. */
const WORKS_ANYWHERE = wordSet(`
  id name toString hashCode equals getClass == != eq ne isInstanceOf asInstanceOf synchronized
  getStorageLevel partitioner partitions getNumPartitions iterator compute dependencies
  isCheckpointed getCheckpointFile rdd toJavaRDD classTag encoder sparkSession sqlContext`);
const NEEDS_SESSION = wordSet("sql table read range createDataFrame createDataset");
const MAX_HELPER_DEPTH = 3;

function kindOf(type: Type): NestedOperation["kind"] | undefined {
  if (SPARK.rdd.owns(type)) return "RDD";
  if (SPARK.dataset.owns(type)) return "Dataset";
  return SPARK.session.owns(type) ? "SparkSession" : undefined;
}

/** An executor makes its own value for a static or lazy field, and what that is cannot be told. */
function travelsWithInstance(field: Field): boolean {
  const { owner, declaration } = field;
  if (!declaration || hasModifier(declaration, "lazy")) return false;
  return !is(field, "static") && !isStaticObject(owner);
}

class Search {
  private readonly entered = new Set<Method>();

  /** `isShipped` tells which variables hold a value from the driver. */
  firstIn(
    { typed, expr: code }: Value,
    isShipped: (variable: Variable) => boolean,
    depth = 0,
  ): NestedOperation | undefined {
    const isFromDriver = (holder: Variable | Field | undefined): boolean =>
      holder !== undefined && (isField(holder) ? travelsWithInstance(holder) : isShipped(holder));
    for (const expr of expressionsRunBy(typed, code)) {
      const holder = typed.references.get(expr);
      const isOwnName = expr.kind === "name" || qualifierOf(expr)?.kind === "this";
      const kind = holder && isOwnName ? kindOf(typed.typeOf(expr)) : undefined;
      if (holder && kind && isFromDriver(holder)) {
        const parent = typed.parents.get(expr);
        const call = typed.chainedOn(expr);
        const operation = parent?.kind === "methodRef" ? parent.name : call?.name;
        const isSparks = operation !== undefined && !call?.method?.owner.source;
        const fails =
          isSparks &&
          (kind === "SparkSession" ? NEEDS_SESSION.has(operation) : !WORKS_ANYWHERE.has(operation));
        if (fails) return { name: holder.name, kind, operation, use: { typed, expr } };
      }
      const call = typed.calls.get(expr);
      const method = call?.method;
      if (!call || !method?.declaration?.body || !method.owner.source) continue;
      if (depth >= MAX_HELPER_DEPTH || this.entered.has(method) || call.expr.kind === "new")
        continue;
      const { args, argNames, target } = call.expr;
      const given = method.declaration.params.filter((_, i) => {
        const arg = argNames?.[i] === undefined ? args[i] : undefined;
        return arg && kindOf(typed.typeOf(arg)) && isFromDriver(typed.references.get(arg));
      });
      const isOnSameObject = (!target || target.kind === "this") && !isStaticObject(method.owner);
      const isStatic = is(method, "static") || isStaticObject(method.owner);
      if (isStatic ? given.length === 0 : !isOnSameObject) continue;
      this.entered.add(method);
      const found = this.firstIn(
        { typed: typedFileOf(method.owner.source.unit), expr: method.declaration.body() },
        ({ nameSpan }) => given.some((param) => param.nameSpan.start === nameSpan.start),
        depth + 1,
      );
      if (found) return found;
    }
    return undefined;
  }
}

/** Of an anonymous class only the methods run in a task, since the driver builds the instance. */
function taskCodeOf({ typed, expr }: Value): Expr[] {
  if (expr.kind === "new") return expr.body?.methods.flatMap(({ body }) => body?.() ?? []) ?? [];
  return typed.functions.has(expr) ? [expr] : [];
}

/** Returns the first operation in a task's function that only the driver can run. */
export function nestedOperationIn({ origin }: Closure): NestedOperation | undefined {
  const { typed, expr } = origin;
  const isCaptured = ({ nameSpan, declaration }: Variable): boolean =>
    !isInside(nameSpan, expr) && !declaration?.isDef;
  const search = new Search();
  for (const code of taskCodeOf(origin)) {
    const found = search.firstIn({ typed, expr: code }, isCaptured);
    if (found) return found;
  }
  return undefined;
}
