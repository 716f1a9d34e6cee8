// The type information of the records and the keys that reach an operator.
import type { SourceFile } from "../../../project/workspace";
import { flinkDependents } from "../../../semantic/apis/flink";
import { asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { partsOf, sameType, type Type } from "../../../semantic/symbols/types";
import type { AbstractValue, LibraryCall } from "../../../semantic/walk/abstract-values";
import { locate } from "../../../base/text";
import type { GraphOperator, InputKey, OperatorInput } from "../graph/graph";
import { RESULT_TYPE_QUERYABLE, ROW, STREAMS, TYPE_INFORMATION } from "../names";
import { nameSpanOf } from "../operators";
import { describedIn } from "../types/described";
import { leaf, type TypeInfo } from "../types/type-info";
import type { Key } from "./description";
import { infoFor, infoOfValue } from "./descriptors";
import { selectionOf } from "./key-selectors";

/** These operators pass on the type information of their input. */
const KEEPS_TYPE = /^(?:filter|assign\w+|sum|min|max|minBy|maxBy)$/;

/** Scala's API takes type information from implicit values, which are not followed. */
export function isJavaApi({ call: { method } }: LibraryCall): boolean {
  const owner = method?.owner.name ?? "";
  return (
    owner.startsWith(STREAMS) || /^org\.apache\.flink\.(?:cep\.[A-Z]|.*\.environment\.)/.test(owner)
  );
}

export function typeInformationAmong(args: readonly AbstractValue[]): AbstractValue[] {
  return args.filter(({ type }) => isSubtype(type, TYPE_INFORMATION));
}

/**
 * Returns the type information of records whose maker is not known. It is unknown where the stream
 * may have been given a type that the extractor would not find.
 */
function presumedInfo(file: SourceFile, type: Type): TypeInfo {
  const isDescribed = (name: string): boolean =>
    flinkDependents(file.workspace).some((each) => describedIn(each).includes(name));
  const mayDiffer = (part: Type): boolean => {
    if (part.kind !== "class") return false;
    // A dependency may describe its own classes.
    if (part.name === ROW || part.symbol?.jar) return true;
    if (part.symbol?.source) return isDescribed(part.name);
    return ["generic", "list", "map", "set"].includes(infoFor(file, part).kind);
  };
  return partsOf(type).some(mayDiffer) ? leaf("unknown", type) : infoFor(file, type);
}

/** Tells whether Flink runs its extractor on a function, which then has no say of its own. */
function isExtractedFrom(value: AbstractValue | undefined): boolean {
  if (value?.kind !== "object") return value?.kind === "function";
  return !isSubtype(value.type, RESULT_TYPE_QUERYABLE);
}

function outputOf(file: SourceFile, operator: GraphOperator): TypeInfo {
  const { call, givenType, outputType, inputs, functions } = operator;
  if (!isJavaApi(call)) return leaf("unknown", outputType);
  if (givenType) return infoOfValue(file, givenType);
  const [input] = inputs;
  const keepsType =
    KEEPS_TYPE.test(call.name) || (call.name === "reduce" && functions.length === 1);
  if (input && keepsType) return recordsOf(file, input);
  // Where a function's result is a type variable, Flink takes it from the input.
  const mayPassOn = inputs.some(({ type }) => sameType(type, outputType));
  const isExtracted =
    operator.kind !== "source" && isExtractedFrom(operator.function) && !operator.escapes;
  return isExtracted && !mayPassOn ? infoFor(file, outputType) : presumedInfo(file, outputType);
}

export function recordsOf(file: SourceFile, { from, steps, type }: OperatorInput): TypeInfo {
  // The streams of a union have equal type information, so that one can stand for all.
  const [maker] = from;
  const isSideOutput = steps.some(({ name }) => name === "getSideOutput");
  if (!steps.every(isJavaApi)) return leaf("unknown", type);
  return maker && !isSideOutput ? outputOf(file, maker) : presumedInfo(file, type);
}

function selectedKey(file: SourceFile, { call, selector, type }: InputKey, records: Type): Key {
  const [given] = typeInformationAmong(call.args);
  const isExtracted = isJavaApi(call) && isExtractedFrom(selector);
  const extracted = isExtracted ? infoFor(file, type) : presumedInfo(file, type);
  const namesSeveralFields = call.args.filter(({ kind }) => kind === "constant").length > 1;
  return {
    role: "key",
    info: given ? infoOfValue(file, given) : extracted,
    at: locate(call.frame.typed.unit.path, nameSpanOf(call.call)),
    selection: selector && !namesSeveralFields ? selectionOf(selector, records) : undefined,
  };
}

/** Returns the key of each keyed input. */
export function keysOf(file: SourceFile, { inputs, call, at }: GraphOperator): Key[] {
  return inputs.flatMap(({ key, type }): Key[] => {
    // `equalTo` has no type argument of its own, and takes the type that `where` has found.
    const first = inputs[0]?.key;
    if (typeof key === "object" && key.call.name === "equalTo" && typeof first === "object")
      return [selectedKey(file, { ...key, type: first.type }, type)];
    if (key !== "unknown") return key ? [selectedKey(file, key, type)] : [];
    const declared = asSuper(call.frame.resolve(call.call.receiver), `${STREAMS}.KeyedStream`);
    const keyType = declared?.args[1];
    return keyType
      ? [{ role: "key", info: presumedInfo(file, keyType), at, selection: undefined }]
      : [];
  });
}
