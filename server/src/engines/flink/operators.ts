// The types that stream operators take from their functions: `getUnaryOperatorReturnType` and its kin.
import { locate, type Span } from "../../base/text";
import { type Call, type FunctionValue, isField } from "../../semantic/typing/typed-body";
import type { Flow } from "../../semantic/typing/typed-file";
import { boxed, commonType } from "../../semantic/typing/inference";
import { originOf, type Value } from "../../semantic/values";
import { ancestryOf, asSuper, declaredPath, isSubtype } from "../../semantic/symbols/hierarchy";
import { functionalMethod } from "../../semantic/symbols/members";
import { type ClassSymbol, is, type Method, packageOf, shortName, type Unit } from "../../semantic/symbols/symbols";
import { type ClassType, erasure, isClass, isRaw, partsOf, selfType, show, symbolOf, type Type, UNKNOWN } from "../../semantic/symbols/types";
import type { Expr } from "../../syntax/facts";
import { DATA_STREAM, ENVIRONMENT, FUNCTION, OPERATOR, RESULT_TYPE_QUERYABLE, STREAMS, TYPE_INFORMATION } from "./names";
import { isProperty } from "./types/scala-members";
import type { Erasure, Operator, Use } from "./types/use";

const SOURCE = "org.apache.flink.api.connector.source.Source";
/** Flink does not wait for `returns` on these. */
const EAGER = /\.(AllWindowFunction|ProcessAllWindowFunction|AggregateFunction)$/;
/** Flink looks for a lambda's type in the collector only for these. */
const COLLECTING =
  /\.(FlatMapFunction|FlatJoinFunction|WindowFunction|AllWindowFunction|AsyncFunction|PatternFlatSelectFunction)$/;

/** One type that an operator takes from one of its arguments. */
interface Slot {
  readonly operator: Omit<Operator, "implicitCollector">;
  readonly argument: Expr;
  /** The function's interface, and which of its type parameters is wanted. */
  readonly base: ClassType;
  readonly index: number;
}

export function isStreamApi({ name }: ClassSymbol): boolean {
  return name === ENVIRONMENT || packageOf(name) === STREAMS || packageOf(name) === "org.apache.flink.cep";
}

/** The methods of the stream API that add an operator or take a function. */
const TELLING_METHODS = [
  ...["process", "transform", "doTransform", "keyBy", "mapPartition", "sortPartition", "partitionCustom", "flatSelect"],
  ...["addSource", "createInput", "from(?:Source|Data|Elements|Sequence|\\w*Collection)", "generateSequence", "readTextFile"],
  ...["socketTextStream", "addSink", "sinkTo", "forSink\\w*", "write(?:As\\w+|ToSocket|UsingOutputFormat)", "printToErr"],
  ...["assignTimestampsAndWatermarks", "(?:un)?orderedWait\\w*", "reinterpretAsKeyedStream", "returns"],
].join("|");
/** More of them, whose names any code may use. */
const COMMON_METHODS =
  "map|flatMap|filter|reduce|aggregate|sum|m(?:in|ax)(?:By)?|where|equalTo|with|apply|select|iterate|print|project\\w*|readFile\\w*";

/** Scala needs no parentheses. */
const callOf = (names: string): RegExp => new RegExp(String.raw`(?<!Math\.)\b(?:${names})\b(?![.,;)])`);
const TELLING_CALL = callOf(TELLING_METHODS);
export const STREAM_CALL = callOf(`${TELLING_METHODS}|${COMMON_METHODS}`);
const HAS_STREAMS =
  /\.(?:datastream|environment|cep|scala)\b|\bvar\b|\.(?:Rich)?(?:Map|FlatMap|Filter|Reduce)Function;|functions\.\*/;

/** Found in any code of a file that calls one of those methods. A common name counts only where the file shows a stream. */
export function streamCallIn({ text, facts }: Unit): RegExp {
  return facts.language === "scala" || HAS_STREAMS.test(text) || TELLING_CALL.test(text) ? STREAM_CALL : TELLING_CALL;
}

export function takesTypeInformation({ params }: Method): boolean {
  return params.some((param) => isClass(param, TYPE_INFORMATION));
}

export function operatorTypes(flow: Flow, call: Call): (Use | Erasure)[] {
  return slotsOf(call).flatMap((slot) => {
    const fate = slot.operator.takesReturns ? laterType(flow, call.expr, new Set()) : "none";
    if (fate === "given") return [];
    const found = fate === "none" ? fromFunction(flow, slot) : undefined;
    return found ?? { ...siteOf(flow, slot), type: slot.operator.actual, evidence: "declared" };
  });
}

function slotsOf(call: Call): Slot[] {
  const { method } = call;
  if (!method || !isStreamApi(method.owner) || takesTypeInformation(method)) return [];
  const result = isSubtype(method.result, DATA_STREAM) ? asSuper(method.result, DATA_STREAM)?.args[0] : undefined;
  const isKey = call.name === "keyBy" || call.name === "where";
  return method.typeParams.flatMap((variable): Slot[] => {
    const gives = isKey ? "key" : variable === result ? "result" : variable.name === "ACC" ? "accumulator" : undefined;
    const position = method.params.findIndex((param) => isFunction(param) && param.args.includes(variable));
    const [base, argument] = [method.params[position], call.expr.args[position]];
    if (!gives || base?.kind !== "class" || !argument) return [];
    const takesReturns = gives === "result" && isSubtype(method.result, OPERATOR) && !EAGER.test(base.name);
    const operator = { call, gives, actual: call.bindings.get(variable) ?? UNKNOWN, takesReturns } as const;
    return [{ operator, argument, base, index: base.args.indexOf(variable) }];
  });
}

function isFunction(type: Type): type is ClassType {
  return isSubtype(type, FUNCTION) || isClass(type, SOURCE);
}

/** The method's name in a call, or the class's in a `new`. */
export function nameSpanOf({ expr }: Call): Span {
  return expr.kind === "call" ? expr.nameSpan : expr.type;
}

function siteOf(flow: Flow, { operator: { call, gives } }: Slot): Pick<Use, "at" | "role"> {
  return { at: locate(flow.unit.path, nameSpanOf(call)), role: `the ${gives} of ${call.name}` };
}

/** Nothing where the function's class at run time is not known. An empty list where it gives its type itself. */
function fromFunction(flow: Flow, slot: Slot): Use | Erasure | [] | undefined {
  const origin = originOf(flow, slot.argument);
  const value = origin.flow.functions.get(origin.expr);
  if (value) return fromLambda(flow, slot, origin, value);
  const symbol = symbolOf(origin.flow.typeOf(origin.expr));
  if (!symbol) return undefined;
  if (isSubtype(selfType(symbol), RESULT_TYPE_QUERYABLE)) return [];
  const isExact =
    origin.expr.kind === "new" ||
    is(symbol, "final") ||
    (symbol.source && !is(symbol, "abstract") && symbol.typeParams.length === 0);
  const argument = isExact && ancestryOf(symbol).allKnown ? typeArgumentOf(symbol, slot.base.name, slot.index) : undefined;
  return (
    argument && {
      ...siteOf(flow, slot),
      ...argument,
      evidence: "extracted",
      operator: { ...slot.operator, implicitCollector: false },
    }
  );
}

/** A type argument of a class's supertype, as Flink's `getParameterType` finds it. */
export function typeArgumentOf(
  symbol: ClassSymbol,
  base: string,
  index: number,
): Pick<Use, "type" | "hierarchy" | "fromInput" | "isArgument"> | undefined {
  const hierarchy = declaredPath(symbol, base);
  const type = isClass(hierarchy.at(-1), base) ? hierarchy.at(-1)?.args[index] : undefined;
  if (!type || hierarchy.some(isRaw)) return undefined;
  const others = asSuper(selfType(symbol), base)?.args.filter((_, i) => i !== index) ?? [];
  return { type, hierarchy, isArgument: true, fromInput: new Set(others.flatMap(partsOf)) };
}

/** The compiler keeps no type arguments for a lambda. A method reference has those of its method. */
function fromLambda(flow: Flow, slot: Slot, origin: Value, value: FunctionValue): Use | Erasure | undefined {
  // Scala wraps a method in a lambda.
  const isScala = origin.flow.unit.facts.language === "scala";
  const [method, result] = [isScala ? undefined : value.method, value.result];
  const abstract = functionalMethod(slot.base);
  const isLambda = isScala || origin.expr.kind === "lambda";
  if (!abstract || (!isLambda && (!method || is(method, "varargs")))) return undefined;
  const collector = abstract.result.kind === "variable" ? undefined : abstract.params.at(-1);
  if (collector && !COLLECTING.test(slot.base.name)) return undefined;
  const implicitCollector = collector !== undefined && origin.expr.kind === "lambda" && !origin.expr.params.at(-1)?.type;
  const inferred = slot.operator.actual;
  const actual = implicitCollector && inferred.kind === "unknown" ? collected(origin) : inferred;
  const operator = { ...slot.operator, actual, implicitCollector };
  const at = locate(flow.unit.path, slot.argument.kind === "lambda" ? nameSpanOf(operator.call) : slot.argument);

  let seen: Type | undefined = method?.name === "<init>" ? erasure(result) : method ? method.result : erasure(actual);
  if (collector) {
    const parameter = method?.params.at(-1) ?? erasure(collector);
    seen = parameter.kind === "class" && !isRaw(parameter) ? parameter.args[0] : parameter;
  }
  if (!seen || seen.kind === "unknown") return undefined;
  if (isRaw(seen)) return { at, operator, left: seen };
  // The erasure of a type variable is its bound, but nothing is known of what generic code is used for.
  if (isLambda && actual.kind === "variable") return undefined;
  return { ...siteOf(flow, slot), type: seen, hierarchy: [], isArgument: isScala, evidence: "extracted", operator };
}

/** What a lambda hands to its last parameter. */
function collected({ flow, expr }: Value): Type {
  const name = expr.kind === "lambda" ? expr.params.at(-1)?.nameSpan : undefined;
  const variable = name && flow.variableAt(name.start);
  const calls = variable ? flow.callsOn(variable).filter((call) => call.name === "collect") : [];
  return calls.length > 0
    ? calls.map((call) => boxed(flow.unit.classPath, flow.typeOf(call.expr.args[0]))).reduce(commonType)
    : UNKNOWN;
}

/** Whether an operator is given its type after the call that makes it. */
export function laterType(flow: Flow, expr: Expr, seen: Set<unknown>): "given" | "none" | "unknown" {
  const next = flow.chainedOn(expr);
  if (next) {
    if (next.name === "returns") return "given";
    if (next.name === "getTransformation" || !next.method) return "unknown";
    const configures = /^(SingleOutputStreamOperator|DataStreamSource)$/.test(shortName(next.method.owner.name));
    return configures && isSubtype(next.result, OPERATOR) ? laterType(flow, next.expr, seen) : "none";
  }
  const mayReturn = (type: Type | undefined): boolean => !type || !isSubtype(type, DATA_STREAM) || isSubtype(type, OPERATOR);
  const holder = flow.holderOf(expr);
  if (holder) {
    if (seen.has(holder)) return "none";
    const fates = flow.mentionsOf(holder).map((mention) => laterType(flow, mention, seen.add(holder)));
    if (fates.includes("given")) return "given";
    const escapes = fates.includes("unknown") || (isField(holder) && (!is(holder, "private") || isProperty(holder)));
    return escapes && (mayReturn(holder.type) || flow.callsOn(holder).some(({ name }) => name === "getTransformation"))
      ? "unknown"
      : "none";
  }
  const parent = flow.parents.get(expr);
  const isScala = flow.unit.facts.language === "scala";
  if (isScala && parent?.kind === "block" && parent.items.at(-1) === expr) return laterType(flow, parent, seen);
  if (parent?.kind === "block" || parent?.kind === "assign") return "none";
  if (parent?.kind === "return" || (isScala && !parent)) {
    const method = flow.returnerOf(expr);
    return mayReturn(method?.result) && !(method && show(method.result) === "void") ? "unknown" : "none";
  }
  const callee = parent && flow.calls.get(parent);
  if (callee?.method && isStreamApi(callee.method.owner)) return "none";
  return callee && !mayReturn(callee.method?.params[callee.expr.args.indexOf(expr)]) ? "none" : "unknown";
}
