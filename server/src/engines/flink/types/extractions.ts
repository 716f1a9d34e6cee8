// The calls, other than operators, that run Flink's type extractor.
import { locate } from "../../../base/text";
import { normalizedSource } from "../../../semantic/source-text";
import { callsTo } from "../../../semantic/apis/calls";
import { FLINK } from "../../../semantic/apis/flink";
import { parsed } from "../../../semantic/classpath/classes";
import type { Call } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { classArgument, originOf } from "../../../semantic/values";
import { asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { is, shortName } from "../../../semantic/symbols/symbols";
import { erasure, isClass, symbolOf, UNKNOWN } from "../../../semantic/symbols/types";
import type { SourceFile } from "../../../project/workspace";
import { extractsArgument } from "./factories";
import * as flink from "../names";
import { nameSpanOf, takesTypeInformation, typeArgumentOf } from "../operators";
import { laterType } from "./later-type";
import { SCHEMA_APIS, schemaUses } from "./schemas";
import type { TypeUse } from "./use";

const EXTRACTING_APIS = [
  FLINK.typeInformationOf,
  FLINK.pojoType,
  FLINK.extractType,
  FLINK.returns,
  FLINK.fromElements,
  FLINK.newTypeHint,
  FLINK.newOutputTag,
  FLINK.newStateDescriptor,
  FLINK.newDeserializationSchema,
  ...SCHEMA_APIS,
];

/** Tells whether all of a call's arguments parse. */
export function isWhole({ expr }: Call): boolean {
  return !expr.args.some((arg) => arg.kind === "other" && arg.broken);
}

/** Returns a file's calls that may run the extractor, in the order in which they end. */
export function extractingCallsIn(file: SourceFile): Call[] {
  return EXTRACTING_APIS.flatMap((api) => callsTo(file, api))
    .filter(isWhole)
    .sort((a, b) => a.expr.end - b.expr.end);
}

/** Returns the types that a call hands to the extractor. */
export function extractions(file: SourceFile, call: Call): TypeUse[] {
  const typed = typedFileOf(parsed(file));
  const role = classRoleOf(typed, call);
  if (role !== undefined) return classArguments(typed, call, role);
  if (SCHEMA_APIS.some((api) => api.has(call))) return schemaUses(typed, call);
  return FLINK.fromElements.has(call) ? sourceElements(file, call) : capturedType(typed, call);
}

/** For a call that extracts each `Class` among its arguments, returns what those reach Flink as. */
export function classRoleOf(typed: TypedFile, call: Call): string | undefined {
  const { expr } = call;
  if (extractsArgument(call) && expr.kind === "call") {
    const callee = { start: expr.target?.start ?? expr.start, end: expr.nameSpan.end };
    return `the argument of ${normalizedSource(typed.unit, callee)}`;
  }
  if (FLINK.returns.has(call)) return "the argument of returns";
  if (FLINK.newStateDescriptor.has(call)) return "state";
  const isSchema = FLINK.newDeserializationSchema.has(call) && expr.args.length > 0;
  return isSchema ? "the result of a deserialization schema" : undefined;
}

function classArguments(typed: TypedFile, call: Call, role: string): TypeUse[] {
  return call.expr.args.flatMap((arg) => {
    const type = classArgument(typed, arg);
    const at = locate(typed.unit.path, arg);
    return type ? { type: erasure(type), at, role, evidence: "extracted", classCall: call } : [];
  });
}

/** Returns the type argument that an anonymous class keeps, as in `new TypeHint<Order>() {}`. */
function capturedType(typed: TypedFile, call: Call): TypeUse[] {
  const { receiver, expr } = call;
  const base = [flink.TYPE_HINT, flink.OUTPUT_TAG, flink.DESERIALIZATION_SCHEMA].find((each) =>
    isClass(receiver, each),
  );
  // An OutputTag takes its id. Any further argument gives the type.
  const isGivenNoType = expr.args.length === (base === flink.OUTPUT_TAG ? 1 : 0);
  if (!base || expr.kind !== "new" || !expr.body || !isGivenNoType) return [];
  const symbol = symbolOf(typed.typeOf(expr));
  const argument = symbol && typeArgumentOf(symbol, base, 0);
  if (!argument) return [];
  const at = locate(typed.unit.path, nameSpanOf(call));
  return [{ ...argument, at, role: `the type of this ${shortName(base)}`, evidence: "extracted" }];
}

function sourceElements(file: SourceFile, call: Call): TypeUse[] {
  const typed = typedFileOf(parsed(file));
  const { name, method, expr } = call;
  if (method?.owner.name !== flink.ENVIRONMENT || takesTypeInformation(method)) return [];
  if (laterType(file, expr) !== "none") return [];
  const role = `the elements of ${name}`;
  return method.params.some((param) => isClass(param, "java.lang.Class"))
    ? classArguments(typed, call, role).slice(0, 1)
    : firstElement(typed, call, role);
}

/** Flink takes the class of the first element, and looks into the values of tuples and rows. */
function firstElement(typed: TypedFile, call: Call, role: string): TypeUse[] {
  const [first] = call.expr.args;
  const origin = first && originOf(typed, first);
  const isOneByOne =
    call.method?.params[0]?.kind === "array" && typed.typeOf(first).kind !== "array";
  const type =
    isOneByOne && origin
      ? origin.typed.typeOf(origin.expr)
      : (asSuper(call.result, flink.DATA_STREAM)?.args[0] ?? UNKNOWN);
  const symbol = symbolOf(type);
  const at = locate(typed.unit.path, nameSpanOf(call));
  if (!symbol || is(symbol, "abstract") || symbol.name === flink.ROW) return [];
  if (isSubtype(type, flink.TUPLE)) return [{ type, at, role, evidence: "declared" }];
  const isExact = is(symbol, "final") || (isOneByOne && origin?.expr.kind === "new");
  return [{ type: erasure(type), at, role, evidence: isExact ? "extracted" : "implied" }];
}
