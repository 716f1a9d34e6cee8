// The states that a function asks Flink for, itself or through its base classes and helpers.
import { words } from "../../../base/text";
import { memo } from "../../../base/memo";
import { flinkScope } from "../../../jobs/flink-programs";
import type { SourceFile } from "../../../project/workspace";
import { callsNamedLike } from "../../../semantic/apis/calls";
import { FLINK } from "../../../semantic/apis/flink";
import { parsed } from "../../../semantic/classpath/classes";
import { hasBrokenCode } from "../../../semantic/damage";
import { identifiersIn } from "../../../semantic/source-text";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { lineageOf, methodsByName } from "../../../semantic/symbols/members";
import { type ClassSymbol, is, type Method, shortName } from "../../../semantic/symbols/symbols";
import { erasure, isClass, isKnown, type Type } from "../../../semantic/symbols/types";
import type { Call } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import type { AbstractValue, Instance } from "../../../semantic/walk/abstract-values";
import { overrideIn } from "../../../semantic/walk/dispatch";
import { type Walk, walkMethods } from "../../../semantic/walk/walk";
import type { Expr } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";
import { isSameName, type State, type StateHolder, type StateKind } from "./description";
import { describedStates, DESCRIPTOR, type Handling } from "./descriptors";

export interface FunctionStates extends Pick<StateHolder, "states" | "mayHaveMore"> {
  /** The calls that ask for them. */
  readonly requests: ReadonlySet<Expr>;
}

const OPERATOR_STORE = "org.apache.flink.api.common.state.OperatorStateStore";
const CONTEXTS = [
  OPERATOR_STORE,
  "org.apache.flink.api.common.state.KeyedStateStore",
  "org.apache.flink.api.common.functions.RuntimeContext",
  "org.apache.flink.runtime.state.FunctionInitializationContext",
];
const OPENING = ["<init>", "initializeState", "open"];
/** The methods that Flink calls, for a class whose base class is not known. */
const CALLED = /^(?:process\w*|on[A-Z]\w*|(?:flatM|m)ap[12]?|filter|apply|invoke|snapshotState)$/;
/** A function has no way to its state but through one of these. */
const ACCESSORS = [
  ...FLINK.getState.identifiers.names,
  ...words(`getRuntimeContext initializeState windowState globalState RuntimeContext`),
];
export const STATE_ACCESS = new NameSet(ACCESSORS);
const NO_HANDLING: Handling = { calls: [], gaps: [] };

/** Returns the kind of state that a call asks for. `argument` is the type of its argument. */
function kindAskedBy({ name, method, receiver }: Call, argument: Type): StateKind | undefined {
  if (!FLINK.getState.identifiers.names.has(name) || method?.owner.source) return undefined;
  // Scala's contexts are not all known, so the descriptor decides and not the receiver.
  const asksFlink = isKnown(erasure(argument))
    ? argument.kind === "class" && DESCRIPTOR.test(argument.name)
    : receiver.kind === "class" && receiver.name.startsWith("org.apache.flink.");
  // A trigger or an operator asks for each kind of state with one method.
  const described = argument.kind === "class" ? shortName(argument.name) : "";
  const word =
    name === "getPartitionedState"
      ? described.replace("StateDescriptor", "")
      : name.slice("get".length, -"State".length).replace("UnionList", "union list");
  return asksFlink ? ((word.toLowerCase() || "value") as StateKind) : undefined;
}

export const mentionsStateAccess = memo(({ source }: ClassSymbol): boolean => {
  const names = source && identifiersIn(source.unit, source.declaration);
  return ACCESSORS.some((name) => names?.has(name));
});

/** Returns the calls in a file that ask for state. */
export const stateRequestsIn = memo((file: SourceFile): Call[] =>
  callsNamedLike(file, FLINK.getState).filter((call) => {
    const [argument] = call.expr.args;
    return argument && kindAskedBy(call, typedFileOf(parsed(file)).typeOf(argument));
  }),
);

function requestsOf(file: SourceFile, symbol: ClassSymbol): Call[] {
  const home = symbol.source && file.workspace.file(symbol.source.unit.path);
  return home ? stateRequestsIn(home).filter(({ place }) => place.owner === symbol) : [];
}

/** Returns the methods with code that Flink calls on a function, those that open it first. */
function calledMethods(symbol: ClassSymbol): Method[] {
  const lineage = lineageOf(symbol);
  const isCalled = ({ name }: Method): boolean =>
    CALLED.test(name) || lineage.some((owner) => !owner.source && methodsByName(owner).has(name));
  const methods = lineage
    .flatMap((owner) => (owner.source ? owner.methods() : []))
    .filter((method) => method.declaration?.body && !is(method, "static") && !is(method, "private"))
    .filter((method) => method.name !== "<init>" && overrideIn(symbol, method) === method);
  return [
    ...OPENING.flatMap((opening) => methods.filter(({ name }) => name === opening)),
    ...methods.filter((method) => !OPENING.includes(method.name) && isCalled(method)),
  ];
}

function isContext(value: AbstractValue): boolean {
  const isRuntimeContext = value.kind === "result" && value.call.name === "getRuntimeContext";
  return isRuntimeContext || CONTEXTS.some((name) => isSubtype(value.type, name));
}

function reasonForMore(symbol: ClassSymbol, { calls, gaps }: Walk): string | undefined {
  const isBroken = gaps.some(({ reason }) => reason === "syntax error");
  if (isBroken || lineageOf(symbol).some(hasBrokenCode)) return "its function has a syntax error";
  const sharesContext =
    calls.some(({ args }) => args.some(isContext)) ||
    gaps.some(({ values }) => values.some(isContext));
  if (sharesContext) return "its function hands its context to code that is out of sight";
  const mayAsk = gaps.some(({ method, reason }) => reason === "limit" && !method);
  return mayAsk ? "its function is too large to follow" : undefined;
}

function statesIn(
  file: SourceFile,
  symbol: ClassSymbol,
  walk: Walk,
  job: Handling,
): FunctionStates {
  const handling = { calls: [...job.calls, ...walk.calls], gaps: [...job.gaps, ...walk.gaps] };
  const states: State[] = [];
  const requests = new Set<Expr>();
  for (const use of walk.calls) {
    const [descriptor] = use.args;
    const kind = descriptor && kindAskedBy(use.call, descriptor.type);
    if (!kind) continue;
    requests.add(use.call.expr);
    const isKeyed = kind !== "broadcast" && !isClass(use.call.receiver, OPERATOR_STORE);
    const facts = { kind, isKeyed, owner: symbol };
    for (const state of describedStates(file, use, descriptor, facts, handling)) {
      const index = states.findIndex(({ name }) => isSameName(name, state.name));
      const first = states[index];
      if (!first) states.push(state);
      else if (first.ttl.kind !== state.ttl.kind)
        states[index] = { ...first, ttl: { kind: "unsure" } };
    }
  }
  const isMissed = requestsOf(file, symbol).some(({ expr }) => !requests.has(expr));
  const missed = isMissed
    ? "its function asks for state in code that could not be followed"
    : undefined;
  return { states, requests, mayHaveMore: reasonForMore(symbol, walk) ?? missed };
}

/** Returns the states of a function that the job of `file` has built, with the calls in `job`. */
export function statesOfFunction(
  file: SourceFile,
  target: Instance,
  job: Handling,
): FunctionStates {
  const scope = flinkScope(file.workspace);
  const walk = walkMethods(target, calledMethods(target.symbol), scope);
  return statesIn(file, target.symbol, walk, job);
}

/** Returns the states of a class, whoever builds it and calls its methods. */
export function statesOfClass(file: SourceFile, symbol: ClassSymbol): FunctionStates {
  const constructors = symbol.methods().filter(({ name }) => name === "<init>");
  const asking = requestsOf(file, symbol).flatMap(({ place: { member } }) =>
    member.kind === "method" ? member : [],
  );
  const methods = new Set([...constructors, ...calledMethods(symbol), ...asking]);
  const scope = flinkScope(file.workspace);
  return statesIn(file, symbol, walkMethods(symbol, [...methods], scope), NO_HANDLING);
}
