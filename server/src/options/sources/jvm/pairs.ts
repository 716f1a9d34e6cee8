// The keys and values that one call sets.
import type { Span } from "../../../base/text";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { constantText } from "../../../semantic/constants";
import { originOf } from "../../../semantic/values";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import type { Expr } from "../../../syntax/facts";
import type { Kind } from "./objects";

export interface Pair {
  /** Undefined where it is computed. */
  readonly key: string | undefined;
  /** Absent where a method or a typed option implies the key. */
  readonly keyExpr?: Expr;
  readonly keyAt: Span;
  readonly value: string | undefined;
  readonly valueExpr?: Expr;
  /** The call sets only this, so removing it removes the setting. */
  readonly alone: boolean;
}

export const SETTERS: Record<Kind, RegExp> = {
  SparkConf: /^set(?:IfMissing|All)?$/,
  Builder: /^config$/,
  RuntimeConfig: /^set$/,
  SQLContext: /^setConf$/,
  TableConfig: /^(?:set|addConfiguration)$/,
  Configuration: /^(?:set(?:String|Integer|Long|Boolean|Float|Double)?|addAll)$/,
  Hadoop: /^(?:set(?:Int|Long|Boolean|Float|Double|IfUnset)?|addResource)$/,
};

const IMPLIED = new Map([
  ["setMaster", "spark.master"],
  ["master", "spark.master"],
]);

/** A constant as text. A number is spelled as the JVM would print it. */
function valueText(typed: TypedFile, expr: Expr | undefined): string | undefined {
  const origin = expr && originOf(typed, expr).expr;
  if (origin?.kind === "operator" && origin.operator === "-" && origin.operands.length === 1) {
    const number = valueText(typed, origin.operands[0]);
    return number && /^\d/.test(number) ? `-${number}` : undefined;
  }
  if (origin?.kind !== "literal" || !/^(?:int|long|float|double)$/.test(origin.type))
    return constantText(typed, expr);
  const digits = origin.value.replaceAll("_", "").replace(/[lfd]$/i, "");
  if (/^(?:int|long)$/.test(origin.type))
    return /^(?:0|-?[1-9]\d*)$/.test(digits) ? digits : undefined;
  return /^-?\d+\.\d+$/.test(digits) ? digits : undefined;
}

/** Such as "PipelineOptions.GENERIC_TYPES", for that constant or its `key()`. */
function optionName(typed: TypedFile, written: Expr): string | undefined {
  const expr =
    written.kind === "call" && written.name === "key" && written.target ? written.target : written;
  const field = typed.references.get(expr);
  // A dependency may have a class of the same simple name.
  const isBundled = field && "owner" in field && !field.owner.source && !field.owner.jar;
  return isBundled ? `${field.owner.simpleName}.${field.name}` : undefined;
}

/** The pairs of Scala's `Map(a -> b)` or `Seq((a, b))`, and of Java's `Map.of(a, b)`. */
function entriesOf(typed: TypedFile, written: Expr): (readonly Expr[])[] | undefined {
  const { typed: home, expr } = originOf(typed, written);
  const call = home === typed ? typed.calls.get(expr) : undefined;
  if (!call?.method || call.method.owner.source) return undefined;
  const { args } = call.expr;
  if (call.name === "of" && call.method.owner.name === "java.util.Map")
    return args.flatMap((_, i) => (i % 2 ? [] : [args.slice(i, i + 2)]));
  if (call.name !== "apply" || !call.method.owner.name.startsWith("scala.")) return undefined;
  return args.map((arg) =>
    arg.kind === "call" && arg.name === "->" && arg.target
      ? [arg.target, ...arg.args]
      : arg.kind === "new"
        ? arg.args
        : [],
  );
}

export function pairsOf(
  typed: TypedFile,
  call: Call,
  kind: Kind,
  optionKey: (constant: string) => string | undefined,
): Pair[] {
  const { name, expr } = call;
  if (expr.kind !== "call") return [];
  const [first] = expr.args;
  const implied = IMPLIED.get(name);
  const keyAt = expr.nameSpan;
  if (implied)
    return [{ key: implied, keyAt, value: valueText(typed, first), valueExpr: first, alone: true }];
  if (kind === "SparkConf" && name === "registerKryoClasses") {
    return [
      {
        key: "spark.serializer",
        keyAt,
        value: "org.apache.spark.serializer.KryoSerializer",
        alone: false,
      },
    ];
  }
  if (!first || !SETTERS[kind].test(name)) return [];
  const pair = ([keyExpr, valueExpr]: readonly Expr[], alone: boolean): Pair => {
    const common = {
      keyAt: keyExpr ?? keyAt,
      value: valueText(typed, valueExpr),
      valueExpr,
      alone,
    };
    const constant = keyExpr && optionName(typed, keyExpr);
    const key = constantText(typed, keyExpr);
    return key === undefined
      ? { ...common, key: constant && optionKey(constant) }
      : { ...common, key, keyExpr };
  };
  if (expr.args.length > 1) return [pair(expr.args, true)];
  if (isSubtype(typed.typeOf(first), "org.apache.spark.SparkConf")) return [];
  return (entriesOf(typed, first) ?? [[]]).map((each) => pair(each, false));
}
