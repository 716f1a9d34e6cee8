// Operators that lack a uid, and uids that do not name one operator from run to run.
import { entry, memo } from "../../../base/memo";
import type { Workspace } from "../../../project/workspace";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { shortName } from "../../../semantic/symbols/symbols";
import type { AbstractValue, LibraryCall } from "../../../semantic/walk/abstract-values";
import { runsWhenever } from "../../../semantic/walk/guards";
import type { Expr } from "../../../syntax/facts";
import { flinkGraphs } from "../graph/build";
import type { GivenUid, GraphOperator, JobGraph } from "../graph/graph";
import { isEnvironmentType } from "../graph/methods";
import { runsAsBatch } from "./checkpoints";
import { isStateful } from "./extraction";

export interface OperatorInJob {
  readonly graph: JobGraph;
  readonly operator: GraphOperator;
}

export interface Identified {
  readonly operator: GraphOperator;
  readonly uid: GivenUid;
}

const RANDOM = new RegExp(
  String.raw`^java\.(?:util\.UUID\.randomUUID|lang\.Math\.random|lang\.System\.(?:currentTimeMillis|nanoTime)` +
    String.raw`|time\.(?:Instant|\w+DateTime)\.now|(?:util\.concurrent\.ThreadLocal|security\.Secure)Random\.next\w+)$`,
);
/** Calls whose result changes with their receiver and their arguments. */
const PASSES_ON =
  /^(?:toString|valueOf|format|formatted|concat|join|substring|replace|toEpochMilli|to(?:Lower|Upper)Case)$/;

export function identifiedIn({ operators }: JobGraph): Identified[] {
  return operators.flatMap((operator) =>
    operator.uid.kind === "given" ? { operator, uid: operator.uid } : [],
  );
}

const unidentifiedIn = memo((graph: JobGraph): OperatorInJob[] =>
  graph.operators
    .filter((operator) => operator.uid.kind === "none" && isStateful(graph, operator))
    .filter(() => !runsAsBatch(graph.program))
    .map((operator) => ({ graph, operator })),
);

/** Returns the stateful operators without a uid, in a list for each call that builds some. */
export const missingUids = memo((workspace: Workspace): [OperatorInJob, ...OperatorInJob[]][] => {
  const byCall = new Map<Expr, [OperatorInJob, ...OperatorInJob[]]>();
  for (const each of flinkGraphs(workspace).flatMap(unidentifiedIn)) {
    const runs = byCall.get(each.operator.call.expr);
    if (runs) runs.push(each);
    else byCall.set(each.operator.call.expr, [each]);
  }
  return [...byCall.values()];
});

/** Returns the name of the project's class that does an operator's work. */
export function functionName({ function: value }: GraphOperator): string | undefined {
  return value?.kind === "object" && value.symbol.simpleName ? value.symbol.simpleName : undefined;
}

/** Returns the method that makes a value differ on each start, such as `UUID.randomUUID`. */
export function randomPart(value: AbstractValue): string | undefined {
  const parts = new Set([value]);
  for (const part of parts) {
    if (part.kind === "unknown") for (const each of part.parts) parts.add(each);
    if (part.kind !== "result") continue;
    const { name, receiver, args, call } = part.call;
    const owner = call.receiver.kind === "class" ? call.receiver.name : "";
    if (RANDOM.test(`${owner}.${name}`) || isUnseeded(part.call))
      return `${shortName(owner)}.${name}`;
    if (PASSES_ON.test(name)) for (const each of [receiver ?? [], args].flat()) parts.add(each);
  }
  return undefined;
}

function isUnseeded({ name, receiver, call }: LibraryCall): boolean {
  const maker = receiver?.kind === "result" ? receiver.call : undefined;
  return (
    name.startsWith("next") &&
    isSubtype(call.receiver, "java.util.Random") &&
    maker?.name === "<init>" &&
    maker.args.length === 0
  );
}

/** Returns each operator that takes a uid which an earlier operator of the same job has. */
export function duplicatesIn(graph: JobGraph): { first: Identified; second: Identified }[] {
  const byUid = new Map<string, Identified[]>();
  return identifiedIn(graph).flatMap((second) => {
    const { uid, operator } = second;
    const isSure = uid.isCertain && uid.call.name !== "setUidHash" && !operator.escapes;
    if (uid.value === undefined || !isSure) return [];
    const earlier = entry(byUid, uid.value, () => []);
    const first = earlier.find((each) => areInOneJob(graph, each.operator, operator));
    earlier.push(second);
    return first ? { first, second } : [];
  });
}

function areInOneJob({ program }: JobGraph, first: GraphOperator, second: GraphOperator): boolean {
  const { calls, gaps } = program.walk;
  const between = calls.slice(calls.indexOf(first.call), calls.indexOf(second.call));
  const handedOn = [
    ...between.flatMap(({ args }) => args),
    ...gaps.flatMap(({ values }) => values),
  ];
  // Code that gets the environment may submit what has been built so far.
  const maySubmit = handedOn.some(({ type }) => isEnvironmentType(type));
  return (
    runsWhenever(first.call.guard, second.call.guard) &&
    first.environment === second.environment &&
    first.submission === second.submission &&
    !maySubmit
  );
}
