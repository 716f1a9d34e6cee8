// The states that descriptors stand for, and the types that they are given.
import { locate, type Location } from "../../../base/text";
import type { SourceFile } from "../../../project/workspace";
import { normalizedSource } from "../../../semantic/source-text";
import { asSuper } from "../../../semantic/symbols/hierarchy";
import { erasure, isClass, STRING, type Type, UNKNOWN } from "../../../semantic/symbols/types";
import {
  type AbstractValue,
  type LibraryCall,
  optionsOf,
  type Site,
  textOfValue,
} from "../../../semantic/walk/abstract-values";
import { runsWhenever } from "../../../semantic/walk/guards";
import type { Walk } from "../../../semantic/walk/walk";
import { TYPE_HINT } from "../names";
import { describedInfo, extractsArgument } from "../types/factories";
import { leaf, type TypeInfo } from "../types/type-info";
import { verdictFor } from "../types/verdicts";
import type { Name, State, StateKind } from "./description";

export const DESCRIPTOR = /^org\.apache\.flink\.api\.common\.state\.(?:v2\.)?\w+StateDescriptor$/;
/** Texts that are joined from each other are taken apart no deeper than this. */
const MAX_NESTING = 8;

/** The code that has had a descriptor in its hands. */
export type Handling = Pick<Walk, "calls" | "gaps">;

export function placeOf({ frame, expr }: Site): Location {
  return locate(frame.typed.unit.path, expr);
}

/** Returns the place of an argument of a call. */
export function argumentAt(call: LibraryCall, index: number): Site {
  return { frame: call.frame, expr: call.call.expr.args[index] ?? call.expr };
}

/** Returns the values that a text is joined from. */
function piecesOf(value: AbstractValue, depth = 0): AbstractValue[] {
  const expr = value.origin?.expr;
  const operator = expr?.kind === "operator" ? expr.operator : expr?.kind === "call" && expr.name;
  const isJoined = operator === "+" && isClass(value.type, STRING) && depth < MAX_NESTING;
  return value.kind === "unknown" && isJoined
    ? value.parts.flatMap((part) => piecesOf(part, depth + 1))
    : [value];
}

/** Returns the name that an argument gives. A known one is placed where it is spelled out. */
export function nameOf(value: AbstractValue | undefined, argument: Site): Name {
  const text = textOfValue(value);
  const origin = value?.origin ?? argument;
  if (text === undefined) {
    const texts = [""];
    const codes: string[] = [];
    for (const piece of value ? piecesOf(value) : [undefined]) {
      const known = textOfValue(piece);
      const { frame, expr } = piece?.origin ?? argument;
      if (known === undefined) codes.push(normalizedSource(frame.typed.unit, expr));
      texts.push(known === undefined ? "" : `${texts.pop() ?? ""}${known}`);
    }
    return { kind: "computed", texts, codes, at: placeOf(argument) };
  }
  // A helper that puts names together serves many of them, so it is no place for one.
  const isSpelledOut = origin.expr.kind === "literal" || origin.frame.member.kind === "field";
  return { kind: "known", text, at: placeOf(isSpelledOut ? origin : argument) };
}

/** Returns the type information that Flink extracts. It is unknown where extraction fails. */
export function infoFor(file: SourceFile, type: Type): TypeInfo {
  const verdict = verdictFor(file, type);
  return verdict.kind === "error" ? leaf("unknown", type) : verdict;
}

/**
 * Returns what a `Class`, a `TypeHint`, a `TypeInformation` or a serializer made from one amounts
 * to. Any other serializer is unknown.
 */
export function infoOfValue(file: SourceFile, value: AbstractValue): TypeInfo {
  if (value.kind === "class") return infoFor(file, erasure(value.named));
  const hinted = asSuper(value.type, TYPE_HINT)?.args[0];
  if (hinted) return infoFor(file, hinted);
  if (!value.origin) return leaf("unknown", UNKNOWN);
  const { name, receiver, args = [], call } = value.kind === "result" ? value.call : {};
  if (receiver && (name === "createSerializer" || name === "getTypeInfo"))
    return infoOfValue(file, receiver);
  const [first] = args;
  if (call && first && extractsArgument(call)) return infoOfValue(file, first);
  const { frame, expr } = value.origin;
  const info = describedInfo({ typed: frame.typed, expr }, (type) =>
    infoFor(file, frame.resolve(type)),
  );
  // The parts of a container may be parameters, whose values only the walk knows.
  const parts = info.parts.map((part, i) => {
    const isGiven = info.kind !== "pojo" && info.parts.length === args.length;
    return isGiven && args[i] ? { ...part, info: infoOfValue(file, args[i]) } : part;
  });
  return { ...info, type: frame.resolve(info.type), parts };
}

function ttlOf(
  descriptor: AbstractValue,
  use: LibraryCall,
  { calls, gaps }: Handling,
): State["ttl"] {
  const isIt = (value: AbstractValue | undefined): boolean =>
    value !== undefined && optionsOf(value).includes(descriptor);
  const made = descriptor.kind === "result" ? descriptor.call.guard : undefined;
  const enabling = calls.filter(
    ({ name, receiver }) => name === "enableTimeToLive" && isIt(receiver),
  );
  const sure = enabling.find(({ guard }) => runsWhenever(guard, use.guard) || guard === made);
  if (sure) return { kind: "on", at: placeOf(sure) };
  const isHandedOn =
    calls.some(({ name, args }) => args.some(isIt) && !/^get\w*State$|^broadcast$/.test(name)) ||
    gaps.some(({ values }) => values.some(isIt));
  return { kind: enabling.length > 0 || isHandedOn ? "unsure" : "off" };
}

/** Returns the states that an argument of `use` may stand for. */
export function describedStates(
  file: SourceFile,
  use: LibraryCall,
  descriptors: AbstractValue,
  facts: Pick<State, "kind" | "isKeyed" | "owner">,
  handling: Handling,
): State[] {
  const options = optionsOf(descriptors).filter(({ kind }) => kind !== "null");
  const common = { ...facts, askedAt: placeOf(use) };
  return options.map((descriptor): State => {
    const made = descriptor.kind === "result" ? descriptor.call : undefined;
    const isBuilt =
      made?.name === "<init>" && made.type.kind === "class" && DESCRIPTOR.test(made.type.name);
    if (!isBuilt) {
      const argument = argumentAt(use, 0);
      const at = placeOf(argument);
      const held = [{ role: "value", info: leaf("unknown", UNKNOWN), at } as const];
      return { ...common, name: nameOf(undefined, argument), at, held, ttl: { kind: "unsure" } };
    }
    const [given] = made.args;
    const name = nameOf(given, argumentAt(made, 0));
    const isFromCaller = given?.origin?.frame.member.kind === "method";
    return {
      ...common,
      name,
      at: isFromCaller ? name.at : placeOf(argumentAt(made, 0)),
      held: typeArguments(facts.kind).flatMap(([role, index]) => {
        const type = made.args[index];
        const isChosenByCaller = type?.origin?.frame.member.kind === "method";
        const at = placeOf(isChosenByCaller ? type.origin : argumentAt(made, index));
        return type ? { role, info: infoOfValue(file, type), at } : [];
      }),
      ttl: ttlOf(descriptor, use, handling),
    };
  });
}

/** Returns which arguments of a descriptor's constructor give types. */
function typeArguments(kind: StateKind): (readonly ["map key" | "value", number])[] {
  const isMap = kind === "map" || kind === "broadcast";
  const takesFunction = kind === "reducing" || kind === "aggregating";
  return isMap
    ? [
        ["map key", 1],
        ["value", 2],
      ]
    : [["value", takesFunction ? 2 : 1]];
}
