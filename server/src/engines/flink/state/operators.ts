// The operators that a job builds, with their uids, keys and states.
import { memo } from "../../../base/memo";
import { locate, type Location } from "../../../base/text";
import { FLINK } from "../../../semantic/apis/flink";
import { callsTo } from "../../../semantic/apis/calls";
import { type Call, isField } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { constantText } from "../../../semantic/constants";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { type ClassSymbol, is, shortName } from "../../../semantic/symbols/symbols";
import { isClass, selfType, symbolOf, type Type } from "../../../semantic/symbols/types";
import type { Expr } from "../../../syntax/facts";
import { parsed } from "../../../semantic/classpath/classes";
import type { SourceFile } from "../../../project/workspace";
import { DATA_STREAM, OPERATOR, STREAMS } from "../names";
import { isStreamApi, nameSpanOf } from "../operators";
import { builtInStates, keyOf } from "./built-in";
import { makerOf } from "../../../semantic/values";
import { type Held, type State, statesOf } from "./states";

export interface Uid {
  readonly kind: "given";
  /** The call of `uid` or `setUidHash`. */
  readonly call: Call;
  /** Undefined where it is computed. */
  readonly value: string | undefined;
  readonly at: Location;
}

export interface StreamOperator {
  readonly file: SourceFile;
  readonly typed: TypedFile;
  readonly call: Call;
  /** The method's name in the call. */
  readonly at: Location;
  /** `unknown` where the operator goes out of sight, so that other code may give it one. */
  readonly uid: Uid | { readonly kind: "none" } | { readonly kind: "unknown" };
  /** The class of its function, where that is the project's. */
  readonly function: ClassSymbol | undefined;
  readonly key: Held | undefined;
  readonly states: readonly State[];
  /** It surely writes something to a savepoint: `states`, or a source's position. */
  readonly stateful: boolean;
}

const SINK = `${STREAMS}.DataStreamSink`;
const CHECKPOINTED = ["CheckpointedFunction", "ListCheckpointed"].map(
  (name) => `org.apache.flink.streaming.api.checkpoint.${name}`,
);
const SOURCES = /^(?:fromSource|fromSequence)$/;

/** Tells whether a call only sets a property of the operator before its dot. */
export function configures({ method, result }: Call): boolean {
  const owner = method && shortName(method.owner.name);
  return (
    owner !== undefined &&
    /^(?:SingleOutputStreamOperator|DataStreamSource|DataStreamSink)$/.test(owner) &&
    isOperator(result)
  );
}

export function isOperator(type: Type): boolean {
  return isSubtype(type, OPERATOR) || isClass(type, SINK);
}

export const operatorsIn = memo((file: SourceFile): StreamOperator[] => {
  const typed = typedFileOf(parsed(file));
  const calls = callsTo(file, FLINK.addOperator).filter(
    (call) =>
      call.method &&
      !call.method.owner.source &&
      isStreamApi(call.method.owner) &&
      isOperator(call.result) &&
      !configures(call),
  );
  return calls.map((call) => {
    const symbols = call.expr.args.flatMap((arg) => {
      const origin = makerOf(typed, arg);
      const symbol = symbolOf(origin.typed.typeOf(origin.expr));
      return symbol?.source ? symbol : [];
    });
    const at = locate(file.path, nameSpanOf(call));
    const key = keyOf(file, { typed, call });
    const own = builtInStates(file, { typed, call }, at, key !== undefined);
    const asked = symbols.flatMap((symbol) => statesOf(file.workspace, symbol));
    // The descriptors that `broadcast` is given are all the broadcast state that the function can
    // get.
    const isBroadcast = ({ kind }: State): boolean => kind === "broadcast";
    const states = own.some(isBroadcast)
      ? [
          ...own.map((state) => ({ ...state, owner: symbols.at(-1) })),
          ...asked.filter((state) => !isBroadcast(state)),
        ]
      : [...own, ...asked];
    const keepsMore =
      SOURCES.test(call.name) ||
      symbols.some((symbol) => CHECKPOINTED.some((name) => isSubtype(selfType(symbol), name)));
    return {
      file,
      typed,
      call,
      at,
      uid: uidOf(typed, call.expr, new Set()),
      function: symbols.at(-1),
      key,
      states,
      stateful: states.length > 0 || keepsMore,
    };
  });
});

const NO_UID = { kind: "none" } as const;
const UNKNOWN_UID = { kind: "unknown" } as const;

/** Follows an operator through chains of calls and through variables to the uid it is given. */
function uidOf(typed: TypedFile, expr: Expr, seen: Set<unknown>): StreamOperator["uid"] {
  const next = typed.chainedOn(expr);
  if (next) {
    const [argument] = next.expr.args;
    if ((next.name === "uid" || next.name === "setUidHash") && argument)
      return {
        kind: "given",
        call: next,
        value: constantText(typed, argument),
        at: locate(typed.unit.path, argument),
      };
    if (next.name === "getTransformation" || !next.method) return UNKNOWN_UID;
    return configures(next) ? uidOf(typed, next.expr, seen) : NO_UID;
  }
  const canTakeOne = (type: Type | undefined): boolean =>
    !type || !isSubtype(type, DATA_STREAM) || isOperator(type);
  const holder = typed.holderOf(expr);
  if (holder) {
    if (seen.has(holder)) return NO_UID;
    const uids = typed.mentionsOf(holder).map((mention) => uidOf(typed, mention, seen.add(holder)));
    const escapes =
      uids.some(({ kind }) => kind === "unknown") || (isField(holder) && !is(holder, "private"));
    return (
      uids.find(({ kind }) => kind === "given") ??
      (escapes &&
      (canTakeOne(holder.type) ||
        typed.callsOn(holder).some(({ name }) => name === "getTransformation"))
        ? UNKNOWN_UID
        : NO_UID)
    );
  }
  const parent = typed.parents.get(expr);
  const isResult =
    parent?.kind === "block" &&
    typed.unit.facts.language === "scala" &&
    parent.items.at(-1) === expr;
  const method = typed.returnerOf(expr) ?? (isResult ? typed.returnerOf(parent) : undefined);
  if (method)
    return method.result.kind !== "primitive" && canTakeOne(method.result) ? UNKNOWN_UID : NO_UID;
  if (parent?.kind === "block" || parent?.kind === "assign") return NO_UID;
  const callee = parent && typed.calls.get(parent);
  if (callee?.method && isStreamApi(callee.method.owner)) return NO_UID;
  return callee && !canTakeOne(callee.method?.params[callee.expr.args.indexOf(expr)])
    ? NO_UID
    : UNKNOWN_UID;
}
