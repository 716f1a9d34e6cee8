// The states that a project's functions ask Flink for.
import { memo } from "../../../base/memo";
import { locate, type Location } from "../../../base/text";
import { FLINK } from "../../../semantic/apis/flink";
import { callsIn, callsNamedLike } from "../../../semantic/apis/calls";
import type { Call } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { constantText } from "../../../semantic/constants";
import { classArgument, makerOf, originOf, trailOf, type Value } from "../../../semantic/values";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { lineageOf } from "../../../semantic/symbols/members";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import { erasure, isClass, isKnown, type Type, UNKNOWN } from "../../../semantic/symbols/types";
import type { Expr } from "../../../syntax/facts";
import { parsed } from "../../../semantic/classpath/classes";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { describedInfo } from "../types/factories";
import { type TypeInfo, leaf } from "../types/type-info";
import { TYPE_INFORMATION } from "../names";
import { verdictFor } from "../types/verdicts";

export type StateKind =
  "value" | "list" | "map" | "reducing" | "aggregating" | "union list" | "broadcast";

/** One type that is written to a savepoint. */
export interface Held {
  readonly role: "value" | "map key" | "key";
  readonly info: TypeInfo;
  /** Where the type is chosen. */
  readonly at: Location;
  /** For a key: the code of its selectors, and the field that the first one reads. */
  readonly selector?: { readonly code: string; readonly reads: Location | undefined };
}

export interface State {
  /** Undefined where it is computed. */
  readonly name: string | undefined;
  readonly kind: StateKind;
  /** The name in its descriptor, or the operator that keeps it by itself. */
  readonly at: Location;
  /** Where the name is spelled out, which may be a constant. */
  readonly nameAt?: Location;
  readonly held: readonly Held[];
  readonly hasTtl: boolean;
  /** Where it is given one. */
  readonly ttlAt?: Location;
  /** Its descriptor goes to other code, or gets a time to live only under a condition. */
  readonly isTtlUnsure?: boolean;
  /** It belongs to the operator as a whole, not to a key. */
  readonly isOperatorState?: boolean;
  /** The class that asks for it. Absent for the state of a window or a rolling aggregate. */
  readonly owner?: ClassSymbol;
}

const ACCESS = /^get(|List|UnionList|Map|Reducing|Aggregating|Broadcast)State$/;
const DESCRIPTOR = /^org\.apache\.flink\.api\.common\.state\.(?:v2\.)?\w+StateDescriptor$/;
const OPERATOR_STORE = "org.apache.flink.api.common.state.OperatorStateStore";
const CONTEXTS = [
  OPERATOR_STORE,
  "org.apache.flink.api.common.state.KeyedStateStore",
  "org.apache.flink.api.common.functions.RuntimeContext",
  "org.apache.flink.runtime.state.FunctionInitializationContext",
];

/** Returns the type information that Flink extracts. It is unknown where extraction fails. */
export function infoFor(file: SourceFile, type: Type): TypeInfo {
  const verdict = verdictFor(file, type);
  return verdict.kind === "error" ? leaf("unknown", type) : verdict;
}

/**
 * Returns what a `Class`, a `TypeInformation` or a serializer made from one amounts to. Any other
 * serializer is unknown.
 */
export function infoOfArgument(file: SourceFile, start: TypedFile, argument: Expr): TypeInfo {
  const { typed, expr } = makerOf(start, argument);
  const named = classArgument(typed, expr);
  if (named) return infoFor(file, named);
  const describer =
    expr.kind === "call" && expr.name === "createSerializer" ? expr.target : undefined;
  const value =
    describer && isSubtype(typed.typeOf(describer), TYPE_INFORMATION)
      ? makerOf(typed, describer)
      : { typed, expr };
  return describedInfo(value, (type) => infoFor(file, type));
}

export const statesIn = memo((file: SourceFile): State[] => {
  // Scala's contexts are not all known, so the descriptor decides and not the receiver.
  const calls = callsNamedLike(file, FLINK.getState);
  return calls.flatMap((call) => stateOf(file, typedFileOf(parsed(file)), call) ?? []);
});

/** Returns the state that a call asks for. */
export function stateOf(
  file: SourceFile,
  typed: TypedFile,
  { name, expr, place, method, receiver }: Call,
): State | undefined {
  const [, word] = ACCESS.exec(name) ?? [];
  const [argument] = expr.args;
  if (word === undefined || !argument || method?.owner.source) return undefined;
  const type = typed.typeOf(argument);
  const asksFlink = receiver.kind === "class" && receiver.name.startsWith("org.apache.flink.");
  if (!(isKnown(erasure(type)) ? type.kind === "class" && DESCRIPTOR.test(type.name) : asksFlink))
    return undefined;
  const kind = (word.replace("UnionList", "union list").toLowerCase() || "value") as StateKind;
  const isOperatorState = kind === "broadcast" || isClass(receiver, OPERATOR_STORE);
  return {
    ...describedState(file, { typed, expr: argument }, kind),
    isOperatorState,
    owner: place.owner,
  };
}

/** Returns the state that a descriptor stands for. */
export function describedState(file: SourceFile, descriptor: Value, kind: StateKind): State {
  const trail = trailOf(descriptor.typed, descriptor.expr);
  const { typed, expr } = trail.at(-1) ?? descriptor;
  const made = typed.typeOf(expr);
  const [nameArgument, ...rest] =
    expr.kind === "new" && made.kind === "class" && DESCRIPTOR.test(made.name) ? expr.args : [];
  if (!nameArgument) {
    const at = locate(descriptor.typed.unit.path, descriptor.expr);
    return {
      name: undefined,
      kind,
      at,
      held: [{ role: "value", info: leaf("unknown", UNKNOWN), at }],
      hasTtl: false,
    };
  }
  const isMap = kind === "map" || kind === "broadcast";
  const types = kind === "reducing" || kind === "aggregating" ? rest.slice(1) : rest;
  const spelling = originOf(typed, nameArgument);
  return {
    name: constantText(typed, nameArgument),
    nameAt: locate(spelling.typed.unit.path, spelling.expr),
    kind,
    at: locate(typed.unit.path, nameArgument),
    held: types.slice(0, isMap ? 2 : 1).map((arg, i) => ({
      role: isMap && i === 0 ? "map key" : "value",
      info: infoOfArgument(file, typed, arg),
      at: locate(typed.unit.path, arg),
    })),
    ...ttlOf(trail),
  };
}

function ttlOf(trail: readonly Value[]): Pick<State, "hasTtl" | "ttlAt" | "isTtlUnsure"> {
  const uses = trail.flatMap(({ typed, expr }) => {
    const holder = typed.references.get(expr) ?? typed.holderOf(expr);
    return (holder ? typed.mentionsOf(holder) : []).map((mention) => ({ typed, expr: mention }));
  });
  const enabling = uses.filter(
    ({ typed, expr }) => typed.chainedOn(expr)?.name === "enableTimeToLive",
  );
  const isHandedOn = ({ typed, expr }: Value): boolean => {
    const parent = typed.parents.get(expr);
    const call = parent && typed.calls.get(parent);
    return (
      call !== undefined &&
      call.expr.args.includes(expr) &&
      (!ACCESS.test(call.name) || !!call.method?.owner.source)
    );
  };
  const [first] = enabling;
  return first
    ? {
        hasTtl: true,
        ttlAt: locate(first.typed.unit.path, first.expr),
        isTtlUnsure: enabling.every(isConditional),
      }
    : { hasTtl: false, isTtlUnsure: uses.some(isHandedOn) };
}

function isConditional({ typed, expr }: Value): boolean {
  const parent = typed.parents.get(expr);
  return (
    parent !== undefined &&
    ((parent.kind === "block" && parent.conditional) || isConditional({ typed, expr: parent }))
  );
}

/**
 * Returns the states that a function's class asks for, itself or in a superclass. Each name comes
 * once.
 */
export function statesOf(workspace: Workspace, symbol: ClassSymbol): State[] {
  const all = lineageOf(symbol).flatMap((owner) => {
    const file = owner.source && workspace.file(owner.source.unit.path);
    return file ? statesIn(file).filter((state) => state.owner === owner) : [];
  });
  return all.filter(
    (state, i) =>
      state.name === undefined || all.findIndex(({ name }) => name === state.name) === i,
  );
}

/** Tells whether a function hands its context to a library, which can then ask for state. */
export function sharesContext(symbol: ClassSymbol): boolean {
  if (!symbol.source) return false;
  const typed = typedFileOf(symbol.source.unit);
  return callsIn(typed.bodies()).some(
    ({ expr, method, place }) =>
      place.owner === symbol &&
      !method?.owner.source &&
      expr.args.some((arg) => CONTEXTS.some((name) => isSubtype(typed.typeOf(arg), name))),
  );
}
