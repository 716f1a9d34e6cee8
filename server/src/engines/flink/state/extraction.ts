// Describes the state of a project's jobs, from their operator graphs.
import { memo } from "../../../base/memo";
import { locate, type Location } from "../../../base/text";
import { flinkJobs } from "../../../jobs/flink-jobs";
import type { FlinkProgram } from "../../../jobs/flink-programs";
import { candidateText, settingFor } from "../../../jobs/setting-for";
import { mayMention } from "../../../project/identifiers";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { flinkDependents } from "../../../semantic/apis/flink";
import { parsed, subclassesOf } from "../../../semantic/classpath/classes";
import { normalizedSource } from "../../../semantic/source-text";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { lineageOf } from "../../../semantic/symbols/members";
import { type ClassSymbol, is } from "../../../semantic/symbols/symbols";
import { selfType } from "../../../semantic/symbols/types";
import { type AbstractValue, optionsOf, textOfValue } from "../../../semantic/walk/abstract-values";
import { flinkGraphs, possibleGraphs } from "../graph/build";
import type { GraphGap, GraphOperator, JobGraph } from "../graph/graph";
import { classLocation } from "../types/fallbacks";
import { broadcastStates, builtInStates, keepsOwnState, windowKindOf } from "./operator-states";
import { runsAsBatch } from "./checkpoints";
import type { Chosen, JobState, LooseFunction, OperatorId, OperatorState } from "./description";
import { argumentAt, nameOf, placeOf } from "./descriptors";
import {
  type FunctionStates,
  mentionsStateAccess,
  STATE_ACCESS,
  stateRequestsIn,
  statesOfClass,
  statesOfFunction,
} from "./function-states";
import { keysOf } from "./records";

const RICH_FUNCTION = "org.apache.flink.api.common.functions.RichFunction";
const FORCING = new Map([
  ["enableForceKryo", "true"],
  ["disableForceKryo", "false"],
  ["setForceKryo", undefined],
]);

function chosen<T>(
  text: string | undefined,
  at: Location,
  parse: (text: string) => T | undefined,
): Chosen<T> {
  const value = text === undefined ? undefined : parse(text);
  return value === undefined ? { kind: "unknown" } : { kind: "set", value, at };
}

function configured<T>(
  { file }: FlinkProgram,
  key: string,
  parse: (text: string) => T | undefined,
): Chosen<T> {
  const answer = settingFor(flinkJobs.running(file), key);
  const [first] = answer.candidates;
  if (answer.settings.length === 0) return { kind: "default" };
  if (answer.kind !== "known" || !first?.setting) return { kind: "unknown" };
  const { group, valueSpan } = first.setting;
  return chosen(candidateText(first), locate(group.file.path, valueSpan), parse);
}

const asBoolean = (text: string): boolean => text.toLowerCase() === "true";
const asCount = (text: string): number | undefined => (/^\d+$/.test(text) ? +text : undefined);

function forcesKryo(program: FlinkProgram): Chosen<boolean> {
  const call = program.walk.calls.findLast(({ name }) => FORCING.has(name));
  if (!call) return configured(program, "pipeline.force-kryo", asBoolean);
  const text = FORCING.get(call.name) ?? textOfValue(call.args[0]);
  return chosen(call.guard ? undefined : text, placeOf(call), asBoolean);
}

function maxParallelismOf(
  { program, isComplete }: JobGraph,
  operator: GraphOperator,
): Chosen<number> {
  const { kind, inputs, maxParallelism: value, escapes, at } = operator;
  // Any other operator may be chained, and then takes the value of the first in its chain.
  const startsChain = kind === "source" || inputs.some(({ key }) => typeof key === "object");
  if (!startsChain || (escapes && !value)) return { kind: "unknown" };
  if (value) return chosen(textOfValue(value), value.origin ? placeOf(value.origin) : at, asCount);
  const setting = configured(program, "pipeline.max-parallelism", asCount);
  // Code that is out of sight may have set it.
  return setting.kind === "default" && !isComplete ? { kind: "unknown" } : setting;
}

/** Returns how many operators lie before one, unless some are out of sight or built only perhaps. */
function countUpstream(operator: GraphOperator): number | undefined {
  const reached = new Set([operator]);
  for (const { inputs, call } of reached) {
    const isOpen = call.guard !== operator.call.guard && call.guard !== undefined;
    if (isOpen || inputs.some(({ from }) => from.length === 0)) return undefined;
    for (const each of inputs.flatMap(({ from }) => from)) reached.add(each);
  }
  return reached.size - 1;
}

function idOf(operator: GraphOperator): OperatorId {
  const { uid } = operator;
  if (uid.kind === "none") return { kind: "generated", upstream: countUpstream(operator) };
  // A hash is how a job keeps its state across a change of uid.
  if (uid.kind === "unknown" || !uid.isCertain || uid.call.name === "setUidHash")
    return { kind: "unknown" };
  return { kind: "uid", uid: nameOf(uid.call.args[0], argumentAt(uid.call, 0)) };
}

/** Returns the states that an operator's functions and its trigger ask for. */
const askedBy = memo((graph: JobGraph) =>
  memo((operator: GraphOperator): FunctionStates[] =>
    [...operator.functions, operator.window?.trigger ?? []]
      .flat()
      .flatMap(optionsOf)
      .flatMap((value) => {
        const { file, walk } = graph.program;
        const mayAsk = value.kind === "object" && lineageOf(value.symbol).some(mentionsStateAccess);
        return mayAsk ? statesOfFunction(file, value, walk) : [];
      }),
  ),
);

/** Tells whether an operator surely writes something to a savepoint. */
export function isStateful(graph: JobGraph, operator: GraphOperator): boolean {
  return keepsOwnState(operator) || describedOperators(graph)(operator).isStateful;
}

const describedOperators = memo((graph: JobGraph) =>
  memo((operator: GraphOperator) => describeOperator(graph, operator)),
);

function hasKnownCode(workspace: Workspace, value: AbstractValue): boolean {
  if (value.kind !== "object") return value.kind === "function" || value.kind === "null";
  const { symbol, isConstructed } = value;
  return isConstructed || (!is(symbol, "abstract") && subclassesOf(workspace, symbol).length === 0);
}

function describeOperator(graph: JobGraph, operator: GraphOperator): OperatorState {
  const { program } = graph;
  const { call, at, window } = operator;
  const asked = askedBy(graph)(operator);
  const broadcast = broadcastStates(program.file, operator, program.walk);
  const own = builtInStates(program.file, operator);
  const states = [
    ...own,
    ...broadcast,
    ...asked
      .flatMap((each) => each.states)
      .filter(({ kind }) => kind !== "broadcast" || broadcast.length === 0),
  ];
  const keys = keysOf(program.file, operator);
  const targets = operator.function ? optionsOf(operator.function) : [];
  const isInSight = targets.every((each) => hasKnownCode(program.file.workspace, each));
  const [symbol] = targets.flatMap((each) => (each.kind === "object" ? each.symbol : []));
  const mayKeepState = keys.length > 0 && own.length === 0 && operator.kind === "transformation";
  return {
    at,
    method: call.name,
    id: idOf(operator),
    function: symbol,
    isInSight,
    states,
    keys,
    mayHaveMore:
      asked.map(({ mayHaveMore }) => mayHaveMore).find(Boolean) ??
      (!isInSight && mayKeepState ? "its function is made out of sight" : undefined),
    isStateful: states.length > 0 || keepsOwnState(operator),
    window: window && windowKindOf(window),
    // Only a comparison with an earlier version asks, and the answer takes all settings.
    get maxParallelism() {
      return maxParallelismOf(graph, operator);
    },
  };
}

function handoverAt({ workspace }: SourceFile, { at }: GraphGap): string {
  const file = workspace.file(at.file);
  return file ? normalizedSource(parsed(file), at) : "";
}

const describeJob = memo((graph: JobGraph): JobState => {
  const { program, operators, gaps } = graph;
  const { file, owner, start, isEntryPoint, walk } = program;
  const declared = start?.owner === owner ? start.declaration : undefined;
  const span = (declared ?? owner.source?.declaration)?.nameSpan ?? { start: 0, end: 0 };
  return {
    name: isEntryPoint ? owner.name : `${owner.name}.${start?.name ?? ""}`,
    at: locate(owner.source?.unit.path ?? file.path, span),
    file,
    isProgram: isEntryPoint,
    isBatch: runsAsBatch(program),
    operators: operators.map(describedOperators(graph)),
    handovers: gaps.map((gap) => handoverAt(file, gap)),
    isDamaged: walk.gaps.some(({ reason }) => reason === "syntax error"),
    get forcesKryo() {
      return forcesKryo(program);
    },
  };
});

export const jobStatesIn = memo((workspace: Workspace): JobState[] =>
  possibleGraphs(workspace).map(describeJob),
);

export function operatorStatesIn(workspace: Workspace): OperatorState[] {
  return flinkGraphs(workspace).flatMap((graph) => describeJob(graph).operators);
}

export const describeClass = memo((file: SourceFile) =>
  memo((symbol: ClassSymbol): LooseFunction => {
    const { states, mayHaveMore } = statesOfClass(file, symbol);
    const at = classLocation(symbol) ?? locate(file.path, { start: 0, end: 0 });
    return { file, at, function: symbol, isInSight: true, states, mayHaveMore, keys: [] };
  }),
);

/** Returns the classes of a file whose own code asks for state. */
export function askingClassesIn(file: SourceFile): LooseFunction[] {
  const owners = new Set(stateRequestsIn(file).map(({ place }) => place.owner));
  return [...owners].map(describeClass(file));
}

/** Returns the classes that ask for state, and that no operator in sight is seen to use. */
export const looseFunctionsIn = memo((workspace: Workspace): LooseFunction[] => {
  const used = new Set(operatorStatesIn(workspace).map((each) => each.function));
  const asked = flinkGraphs(workspace).flatMap((graph) => graph.operators.flatMap(askedBy(graph)));
  const reached = new Set(asked.flatMap(({ requests }) => [...requests]));
  return flinkDependents(workspace).flatMap((file) => {
    const unreached = stateRequestsIn(file).filter(({ expr }) => !reached.has(expr));
    const classes = mayMention(file, STATE_ACCESS) ? parsed(file).classes : [];
    const functions = classes.filter(
      (symbol) =>
        !is(symbol, "abstract") &&
        isSubtype(selfType(symbol), RICH_FUNCTION) &&
        mentionsStateAccess(symbol),
    );
    return [...new Set([...functions, ...unreached.map(({ place }) => place.owner)])]
      .filter((symbol) => !used.has(symbol))
      .map(describeClass(file))
      .filter(({ states }) => states.length > 0);
  });
});
