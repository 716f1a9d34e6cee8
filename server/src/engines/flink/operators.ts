// The types that stream operators take from their functions: `getUnaryOperatorReturnType` and its
// kin.
import { locate, type Span } from "../../base/text";
import { type Call, type FunctionValue } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import type { SourceFile, Workspace } from "../../project/workspace";
import { parsed, subclassesOf } from "../../semantic/classpath/classes";
import { valuesPassedFor } from "../../semantic/passed-values";
import { boxed, commonType } from "../../semantic/typing/inference";
import { originOf, type Value } from "../../semantic/values";
import { ancestryOf, asSuper, declaredPath, isSubtype } from "../../semantic/symbols/hierarchy";
import { functionalMethod } from "../../semantic/symbols/members";
import { type ClassSymbol, is, type Method, packageOf } from "../../semantic/symbols/symbols";
import {
  type ClassType,
  erasure,
  isClass,
  isRaw,
  partsOf,
  selfType,
  symbolOf,
  type Type,
  UNKNOWN,
} from "../../semantic/symbols/types";
import type { Expr } from "../../syntax/facts";
import {
  DATA_STREAM,
  ENVIRONMENT,
  FUNCTION,
  OPERATOR,
  RESULT_TYPE_QUERYABLE,
  STREAMS,
  TYPE_INFORMATION,
} from "./names";
import { laterType } from "./types/later-type";
import type { Erasure, Operator, PassedUse, TypeUse } from "./types/use";

const SOURCE = "org.apache.flink.api.connector.source.Source";
/** Flink does not wait for `returns` on these. */
const EAGER = /\.(AllWindowFunction|ProcessAllWindowFunction|AggregateFunction)$/;
/** Flink looks for a lambda's type in the collector only for these. */
const COLLECTING =
  /\.(FlatMapFunction|FlatJoinFunction|WindowFunction|AllWindowFunction|AsyncFunction|PatternFlatSelectFunction)$/;

/** One type that an operator takes from one of its arguments. */
interface TypeSource {
  readonly operator: Omit<Operator, "implicitCollector">;
  readonly argument: Expr;
  /** The function's interface, and which of its type parameters is wanted. */
  readonly base: ClassType;
  readonly index: number;
}

export function isStreamApi({ name }: ClassSymbol): boolean {
  return (
    name === ENVIRONMENT ||
    packageOf(name) === STREAMS ||
    packageOf(name) === "org.apache.flink.cep"
  );
}

export function takesTypeInformation({ params }: Method): boolean {
  return params.some((param) => isClass(param, TYPE_INFORMATION));
}

/** What Flink gets from a function: a type, or only the raw class that the compiler has left. */
export type OperatorType =
  | { readonly kind: "typed"; readonly use: TypeUse }
  | { readonly kind: "erased"; readonly erasure: Erasure };

export function operatorTypes(file: SourceFile, call: Call): OperatorType[] {
  const typed = typedFileOf(parsed(file));
  return typeSourcesOf(call).flatMap((typeSource): OperatorType[] => {
    const { takesReturns, actual } = typeSource.operator;
    const later = takesReturns ? laterType(file, call.expr) : "none";
    if (later === "given") return [];
    const declared: TypeUse = { ...siteOf(typed, typeSource), type: actual, evidence: "declared" };
    const extracted = later === "none" ? fromFunction(file, typeSource) : undefined;
    return extracted ?? [{ kind: "typed", use: declared }];
  });
}

/** Returns the types that an operator takes from the functions that callers or helpers give it. */
export function passedFunctionUses(file: SourceFile, call: Call): PassedUse[] {
  const typed = typedFileOf(parsed(file));
  return typeSourcesOf(call).flatMap((typeSource) => {
    const { operator, argument, base, index } = typeSource;
    const isTyped = operator.takesReturns && laterType(file, call.expr) !== "none";
    if (isTyped || operator.gives === "key" || fromFunction(file, typeSource)) return [];
    return valuesPassedFor(file.workspace, { typed, expr: argument }).flatMap((passed) => {
      const returned = passed.typed.returnerOf(passed.expr)?.result;
      const declared = returned && asSuper(returned, base.name)?.args[index];
      const bound = { ...operator, actual: declared ?? passed.bind(operator.actual) };
      const found = fromFunction(passed.file, {
        ...typeSource,
        operator: bound,
        argument: passed.expr,
      });
      const at = locate(passed.file.path, headOf(passed));
      // The operator serves other callers too, so no fix may give it this type.
      return (found ?? []).flatMap((each) =>
        each.kind === "typed"
          ? { file: passed.file, use: { ...each.use, at, operator: undefined } }
          : [],
      );
    });
  });
}

/** Returns the part of a function that takes a finding, which leaves out its body. */
function headOf({ expr }: Value): Span {
  if (expr.kind === "new") return expr.type;
  return (expr.kind === "lambda" ? expr.params[0]?.nameSpan : undefined) ?? expr;
}

function typeSourcesOf(call: Call): TypeSource[] {
  const { method } = call;
  if (!method || !isStreamApi(method.owner) || takesTypeInformation(method)) return [];
  const result = isSubtype(method.result, DATA_STREAM)
    ? asSuper(method.result, DATA_STREAM)?.args[0]
    : undefined;
  const isKey = call.name === "keyBy" || call.name === "where";
  return method.typeParams.flatMap((variable): TypeSource[] => {
    const gives = isKey
      ? "key"
      : variable === result
        ? "result"
        : variable.name === "ACC"
          ? "accumulator"
          : undefined;
    const position = method.params.findIndex(
      (param) => isFunction(param) && param.args.includes(variable),
    );
    const [base, argument] = [method.params[position], call.expr.args[position]];
    if (!gives || base?.kind !== "class" || !argument) return [];
    const takesReturns =
      gives === "result" && isSubtype(method.result, OPERATOR) && !EAGER.test(base.name);
    const operator = {
      call,
      gives,
      actual: call.bindings.get(variable) ?? UNKNOWN,
      takesReturns,
    } as const;
    return [{ operator, argument, base, index: base.args.indexOf(variable) }];
  });
}

function isFunction(type: Type): type is ClassType {
  return isSubtype(type, FUNCTION) || isClass(type, SOURCE);
}

/** Returns the method's name in a call, or the class's in a `new`. */
export function nameSpanOf({ expr }: Call): Span {
  return expr.kind === "call" ? expr.nameSpan : expr.type;
}

function siteOf(
  typed: TypedFile,
  { operator: { call, gives } }: TypeSource,
): Pick<TypeUse, "at" | "role"> {
  return { at: locate(typed.unit.path, nameSpanOf(call)), role: `the ${gives} of ${call.name}` };
}

/**
 * Returns undefined where the function's class at run time is not known, and an empty list where
 * the function gives its type itself.
 */
function fromFunction(file: SourceFile, typeSource: TypeSource): OperatorType[] | undefined {
  const typed = typedFileOf(parsed(file));
  const origin = originOf(typed, typeSource.argument);
  const value = origin.typed.functions.get(origin.expr);
  if (value) {
    const found = fromLambda(typed, typeSource, origin, value);
    return found && [found];
  }
  const symbol = symbolOf(origin.typed.typeOf(origin.expr));
  if (!symbol) return undefined;
  if (isSubtype(selfType(symbol), RESULT_TYPE_QUERYABLE)) return [];
  const isExact =
    origin.expr.kind === "new" ||
    is(symbol, "final") ||
    speaksForSubclasses(file.workspace, symbol, origin.expr);
  const argument =
    isExact && ancestryOf(symbol).allKnown
      ? typeArgumentOf(symbol, typeSource.base.name, typeSource.index)
      : undefined;
  if (!argument) return undefined;
  const operator = { ...typeSource.operator, implicitCollector: false };
  const use: TypeUse = {
    ...siteOf(typed, typeSource),
    ...argument,
    evidence: "extracted",
    operator,
  };
  return [{ kind: "typed", use }];
}

/**
 * Tells whether a class of the project fixes the type for each function that extends it: it leaves
 * no type argument open, and no subclass gives its type itself.
 */
function speaksForSubclasses(workspace: Workspace, symbol: ClassSymbol, value: Expr): boolean {
  if (!symbol.source || symbol.typeParams.length > 0) return false;
  const subclasses = subclassesOf(workspace, symbol);
  if (subclasses.some((each) => isSubtype(selfType(each), RESULT_TYPE_QUERYABLE))) return false;
  // A lambda may stand behind an interface, and keeps no type arguments.
  const mayBeLambda = symbol.kind === "interface" && value.kind !== "this";
  return !is(symbol, "abstract") || (subclasses.length > 0 && !mayBeLambda);
}

/** Returns a type argument of a class's supertype, as Flink's `getParameterType` finds it. */
export function typeArgumentOf(
  symbol: ClassSymbol,
  base: string,
  index: number,
): Pick<TypeUse, "type" | "hierarchy" | "fromInput" | "isArgument"> | undefined {
  const hierarchy = declaredPath(symbol, base);
  const type = isClass(hierarchy.at(-1), base) ? hierarchy.at(-1)?.args[index] : undefined;
  if (!type || hierarchy.some(isRaw)) return undefined;
  const others = asSuper(selfType(symbol), base)?.args.filter((_, i) => i !== index) ?? [];
  return { type, hierarchy, isArgument: true, fromInput: new Set(others.flatMap(partsOf)) };
}

/**
 * The compiler keeps no type arguments for a lambda. A method reference has those of its method.
 */
function fromLambda(
  typed: TypedFile,
  typeSource: TypeSource,
  origin: Value,
  value: FunctionValue,
): OperatorType | undefined {
  // Scala wraps a method in a lambda.
  const isScala = origin.typed.unit.facts.language === "scala";
  const [method, result] = [isScala ? undefined : value.method, value.result];
  const abstract = functionalMethod(typeSource.base);
  const isLambda = isScala || origin.expr.kind === "lambda";
  if (!abstract || (!isLambda && (!method || is(method, "varargs")))) return undefined;
  const collector = abstract.result.kind === "variable" ? undefined : abstract.params.at(-1);
  if (collector && !COLLECTING.test(typeSource.base.name)) return undefined;
  const implicitCollector =
    collector !== undefined && origin.expr.kind === "lambda" && !origin.expr.params.at(-1)?.type;
  const inferred = typeSource.operator.actual;
  const actual = implicitCollector && inferred.kind === "unknown" ? collected(origin) : inferred;
  const operator = { ...typeSource.operator, actual, implicitCollector };
  const at = locate(
    typed.unit.path,
    typeSource.argument.kind === "lambda" ? nameSpanOf(operator.call) : typeSource.argument,
  );

  let seen: Type | undefined =
    method?.name === "<init>" ? erasure(result) : method ? method.result : erasure(actual);
  if (collector) {
    const parameter = method?.params.at(-1) ?? erasure(collector);
    seen = parameter.kind === "class" && !isRaw(parameter) ? parameter.args[0] : parameter;
  }
  if (!seen || seen.kind === "unknown") return undefined;
  if (isRaw(seen)) return { kind: "erased", erasure: { at, operator, rawType: seen } };
  // The erasure of a type variable is its bound, but nothing is known of what generic code is used
  // for.
  if (isLambda && actual.kind === "variable") return undefined;
  const use: TypeUse = {
    ...siteOf(typed, typeSource),
    type: seen,
    hierarchy: [],
    isArgument: isScala,
    evidence: "extracted",
    operator,
  };
  return { kind: "typed", use };
}

/** Returns what a lambda hands to its last parameter. */
function collected({ typed, expr }: Value): Type {
  const name = expr.kind === "lambda" ? expr.params.at(-1)?.nameSpan : undefined;
  const variable = name && typed.variableAt(name.start);
  const calls = variable ? typed.callsOn(variable).filter((call) => call.name === "collect") : [];
  return calls.length > 0
    ? calls
        .map((call) => boxed(typed.unit.classPath, typed.typeOf(call.expr.args[0])))
        .reduce(commonType)
    : UNKNOWN;
}
