// The type information of the records and the keys that reach an operator.
import { flinkScope } from "../../../jobs/flink-programs";
import type { SourceFile } from "../../../project/workspace";
import { flinkDependents } from "../../../semantic/apis/flink";
import { asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { findMethods } from "../../../semantic/symbols/members";
import { erasure, partsOf, sameType, type Type } from "../../../semantic/symbols/types";
import {
  type AbstractValue,
  contentsOf,
  type LibraryCall,
} from "../../../semantic/walk/abstract-values";
import { walkMethods } from "../../../semantic/walk/walk";
import { locate } from "../../../base/text";
import type { GraphOperator, InputKey, OperatorInput } from "../graph/graph";
import { RESULT_TYPE_QUERYABLE, ROW, SCALA_STREAMS, STREAMS, TYPE_INFORMATION } from "../names";
import { nameSpanOf } from "../operators";
import { describedIn } from "../types/described";
import { isLeftToMacro, passesImplicits } from "../types/scala-api";
import { verdictFor } from "../types/verdicts";
import { leaf, type TypeInfo } from "../types/type-info";
import type { Key } from "./description";
import { infoFor, infoOfValue } from "./descriptors";
import { selectionOf } from "./key-selectors";

/** These operators pass on the type information of their input. */
const KEEPS_TYPE = /^(?:filter|assign\w+|sum|min|max|minBy|maxBy)$/;
/** No more of the values that a source is built from are searched for its type information. */
const MAX_PARTS = 200;

/** Scala's API takes type information from implicit values instead of the extractor. */
export function isJavaApi({ call: { method } }: LibraryCall): boolean {
  const owner = method?.owner.name ?? "";
  return (
    owner.startsWith(STREAMS) || /^org\.apache\.flink\.(?:cep\.[A-Z]|.*\.environment\.)/.test(owner)
  );
}

function isScalaApi({ call: { method } }: LibraryCall): boolean {
  return method?.owner.name.startsWith(`${SCALA_STREAMS}.`) ?? false;
}

/**
 * Returns the type information that a call of Scala's API gets implicitly. It is known only where
 * Flink's macro derives it.
 */
export function implicitInfo(file: SourceFile, call: LibraryCall, type: Type): TypeInfo {
  const caller = file.workspace.file(call.frame.typed.unit.path);
  const isGiven = typeInformationAmong(call.args).length > 0 || passesImplicits(call.call);
  // A generic helper takes the implicit value from its caller, who may pass another.
  const isHandedDown = call.frame.callers().some(({ frame, expr }) => {
    const outer = frame.typed.calls.get(expr);
    return call.frame.bindings.size > 0 && outer !== undefined && passesImplicits(outer);
  });
  if (!caller || !isScalaApi(call) || isGiven || isHandedDown || !isLeftToMacro(caller, type))
    return leaf("unknown", type);
  const verdict = verdictFor(file, type, { derived: true });
  return verdict.kind === "error" ? leaf("unknown", type) : verdict;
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
  if (!isJavaApi(call) && !isScalaApi(call)) return leaf("unknown", outputType);
  if (givenType) return infoOfValue(file, givenType);
  const [input] = inputs;
  const keepsType =
    KEEPS_TYPE.test(call.name) || (call.name === "reduce" && functions.length === 1);
  if (input && keepsType) return recordsOf(file, input);
  if (isScalaApi(call)) return implicitInfo(file, call, outputType);
  const { kind, function: target, escapes } = operator;
  if (escapes || !target) return presumedInfo(file, outputType);
  if (kind === "source")
    return producedBy(file, target, outputType) ?? presumedInfo(file, outputType);
  if (!isExtractedFrom(target)) return presumedInfo(file, outputType);
  // Where a function's result is a type variable, Flink takes it from the input.
  const isGeneric =
    (target.origin?.frame.bindings.size ?? 0) > 0 ||
    (target.kind === "object" && target.symbol.typeParams.length > 0);
  const passed = inputs.find(({ type }) => isGeneric && sameType(type, outputType));
  return passed ? recordsOf(file, passed) : infoFor(file, outputType);
}

/** Returns the type information that a source is built with, or that its schema answers with. */
function producedBy(file: SourceFile, source: AbstractValue, type: Type): TypeInfo | undefined {
  const parts = new Set([source]);
  for (const part of parts) {
    if (parts.size > MAX_PARTS) break;
    const methods = part.kind === "object" ? findMethods(part.symbol, "getProducedType") : [];
    const method = methods.find(({ declaration }) => declaration?.body);
    const answer =
      method && part.kind === "object"
        ? walkMethods(part, [method], flinkScope(file.workspace)).results[0]
        : part;
    const described = answer && asSuper(answer.type, TYPE_INFORMATION)?.args[0];
    const info = answer && (method ?? described) ? infoOfValue(file, answer) : undefined;
    if (info && sameType(erasure(info.type), erasure(type))) return info;
    if (method) return leaf("unknown", type);
    if (!info) for (const each of contentsOf(part)) parts.add(each);
  }
  return undefined;
}

function taggedInfo(file: SourceFile, tag: AbstractValue | undefined, type: Type): TypeInfo {
  const isBuilt = tag?.kind === "result" && tag.call.name === "<init>";
  const args = isBuilt ? tag.call.args : tag?.kind === "object" ? tag.args : [];
  const [name, given] = args;
  if (given) return infoOfValue(file, given);
  return name ? infoFor(file, type) : presumedInfo(file, type);
}

export function recordsOf(file: SourceFile, { from, steps, type }: OperatorInput): TypeInfo {
  if (!steps.every((step) => isJavaApi(step) || isScalaApi(step))) return leaf("unknown", type);
  const sideOutput = steps.find(({ name }) => name === "getSideOutput");
  if (sideOutput && isScalaApi(sideOutput)) return implicitInfo(file, sideOutput, type);
  if (sideOutput) return taggedInfo(file, sideOutput.args[0], type);
  // The streams of a union have equal type information, so that one can stand for all.
  const [maker] = from;
  if (maker) return outputOf(file, maker);
  return steps.some(isScalaApi) ? leaf("unknown", type) : presumedInfo(file, type);
}

function selectedKey(file: SourceFile, { call, selector, type }: InputKey, records: Type): Key {
  const [given] = typeInformationAmong(call.args);
  const isExtracted = isJavaApi(call) && isExtractedFrom(selector);
  const javaInfo = isExtracted ? infoFor : presumedInfo;
  const extracted = isScalaApi(call) ? implicitInfo(file, call, type) : javaInfo(file, type);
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
