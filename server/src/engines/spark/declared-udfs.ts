// The Java and Scala UDFs that are given a `DataType`, and whether their results fit it.
import { memo } from "../../base/memo";
import { mayMention } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import { callsTo } from "../../semantic/apis/calls";
import { SPARK } from "../../semantic/apis/spark";
import { parsed } from "../../semantic/classpath/classes";
import { asSuper } from "../../semantic/symbols/hierarchy";
import { lineageOf } from "../../semantic/symbols/members";
import { BOXES, symbolOf, type Type, UNKNOWN } from "../../semantic/symbols/types";
import { type Call, isField } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { aliasesOf, originOf } from "../../semantic/values";
import type { Expr } from "../../syntax/facts";
import { NameSet } from "../../syntax/tokens";

/** The classes that Spark takes for each type. It converts no others. */
const TAKEN = new Map<string, readonly string[]>([
  ["BooleanType", ["java.lang.Boolean"]],
  ["ByteType", ["java.lang.Byte"]],
  ["ShortType", ["java.lang.Short"]],
  ["IntegerType", ["java.lang.Integer"]],
  ["LongType", ["java.lang.Long"]],
  ["FloatType", ["java.lang.Float"]],
  ["DoubleType", ["java.lang.Double"]],
  ["StringType", ["java.lang.String", "java.lang.Character"]],
  ["DateType", ["java.sql.Date", "java.time.LocalDate"]],
  ["TimestampType", ["java.sql.Timestamp", "java.time.Instant"]],
  ["DecimalType", ["java.math.BigDecimal", "java.math.BigInteger"]],
]);

/** A result of any other class is not judged, since a subclass of it may fit. */
const JUDGED = new Set([...TAKEN.values(), "java.time.LocalDateTime", "java.util.UUID"].flat());

const DECIMAL_FACTORY = "createDecimalType";
const TYPE_NAMES = new NameSet([...TAKEN.keys(), DECIMAL_FACTORY]);
const JAVA_UDF = /^org\.apache\.spark\.sql\.api\.java\.UDF\d+$/;

export interface DeclaredUdf {
  readonly call: Call;
  readonly fn: Expr;
  /** The argument that gives the `DataType`. */
  readonly dataType: Expr;
  /** The name of that type, such as `LongType`. */
  readonly declared: string;
}

export type UdfFault = DeclaredUdf &
  (
    | { readonly kind: "untyped" }
    /** `fitting` is the type that takes the returned class, if one does. */
    | { readonly kind: "misfit"; readonly returned: string; readonly fitting: string | undefined }
  );

function declaredTypeOf(start: TypedFile, written: Expr): string | undefined {
  const { typed, expr } = originOf(start, written);
  if (expr.kind !== "name" && expr.kind !== "select" && expr.kind !== "call") return undefined;
  const holder = typed.references.get(expr);
  const owner = holder && isField(holder) ? holder.owner : typed.calls.get(expr)?.method?.owner;
  const isOwn = (holder && !isField(holder)) || (owner ?? symbolOf(typed.typeOf(expr)))?.source;
  const name = expr.name === DECIMAL_FACTORY ? "DecimalType" : expr.name;
  return !isOwn && TAKEN.has(name) ? name : undefined;
}

function isScalaFunction(type: Type): boolean {
  return type.kind === "class" && /^scala\.Function\d+$/.test(type.name);
}

function boxedName(type: Type | undefined): string | undefined {
  if (type?.kind === "primitive") return BOXES.get(type.name);
  return type?.kind === "class" ? type.name : undefined;
}

/** Returns `R` of a type that is a `UDF1<T, R>` or one of its kin. */
function resultOfUdfType(type: Type): Type {
  const symbol = symbolOf(type);
  const udf = symbol && lineageOf(symbol).find(({ name }) => JAVA_UDF.test(name));
  return (udf && asSuper(type, udf.name)?.args.at(-1)) ?? UNKNOWN;
}

/** A type that is written for the function counts first, since the compiler converts to it. */
function returnedClassOf(start: TypedFile, fn: Expr): string | undefined {
  const [outermost] = aliasesOf(start, fn);
  if (!outermost) return undefined;
  const { typed, expr } = outermost;
  const result = typed.functions.get(expr)?.result ?? resultOfUdfType(typed.typeOf(expr));
  const name = boxedName(result);
  return name && JUDGED.has(name) ? name : undefined;
}

function faultOf(typed: TypedFile, call: Call): UdfFault[] {
  const { args } = call.expr;
  const [fn, dataType] = args.slice(-2);
  const hasDataType = call.name === "udf" ? args.length === 2 : args.length === 3;
  const declared = hasDataType && dataType ? declaredTypeOf(typed, dataType) : undefined;
  if (!fn || !dataType || !declared) return [];
  const udf = { call, fn, dataType, declared };
  const isScalaUdf = typed.unit.facts.language === "scala" && call.name === "udf";
  if (isScalaUdf && (fn.kind === "lambda" || isScalaFunction(typed.typeOf(fn))))
    return [{ ...udf, kind: "untyped" }];
  const returned = returnedClassOf(typed, fn);
  if (!returned || TAKEN.get(declared)?.includes(returned)) return [];
  const fitting = [...TAKEN].find(([, classes]) => classes.includes(returned))?.[0];
  return [{ ...udf, kind: "misfit", returned, fitting }];
}

export const udfFaultsIn = memo((file: SourceFile): UdfFault[] => {
  if (!mayMention(file, TYPE_NAMES)) return [];
  const calls = [...callsTo(file, SPARK.makeUdf), ...callsTo(file, SPARK.registerUdf)];
  return calls.flatMap((call) => faultOf(typedFileOf(parsed(file)), call));
});
