// The walked code of Flink jobs: one program for each `main`, and one for each method that builds
// operators though no `main` is seen to reach it, as where a framework or another project calls it.
import { words } from "../base/text";
import { memo, sameItems, STEADY } from "../base/memo";
import { tokensOf } from "../project/identifiers";
import { isOnClassPath } from "../project/modules";
import type { SourceFile, Workspace } from "../project/workspace";
import { callsOfMethod, callsTo } from "../semantic/apis/calls";
import { dependsOnFlink, FLINK, flinkDependents } from "../semantic/apis/flink";
import { parsed } from "../semantic/classpath/classes";
import { typedFileOf } from "../semantic/typing/typed-file";
import { type ClassSymbol, type Field, type Method, shortName } from "../semantic/symbols/symbols";
import type { WalkScope } from "../semantic/walk/run";
import { type Walk, walkMethods, walkProgram } from "../semantic/walk/walk";
import { NameSet } from "../syntax/tokens";
import { entryPointsIn, hasMain } from "./entry-points";

export interface FlinkProgram {
  /** The file in which it starts. */
  readonly file: SourceFile;
  readonly owner: ClassSymbol;
  /** Absent where the body of a Scala `App` is the program. */
  readonly start: Method | undefined;
  /** It starts at a `main`. Otherwise code out of sight runs before and after it. */
  readonly isEntryPoint: boolean;
  readonly walk: Walk;
  /** The methods and field initializers that it runs. */
  readonly members: ReadonlySet<Method | Field>;
  /** The paths of the files whose code it runs. */
  readonly paths: ReadonlySet<string>;
}

const STATE_NAMES = new NameSet([
  ...FLINK.getState.methods,
  ...FLINK.newStateDescriptor.owners.map(shortName),
  ...words(`RuntimeContext getRuntimeContext FunctionInitializationContext KeyedStateStore
    OperatorStateStore StateInitializationContext Context ReadOnlyContext OnTimerContext
    StateTtlConfig TypeInformation`),
]);
const namesState = memo(
  (file: SourceFile) => dependsOnFlink(file) && tokensOf(file).mentions(STATE_NAMES),
  STEADY,
);

/** Returns the scope for a walk from a function's methods, such as `open`, to its state. */
export function flinkScope(workspace: Workspace): WalkScope {
  return { workspace, isRelevant: namesState, maxSideCalls: 24 };
}

const STREAM_NAMES = new NameSet(
  [...FLINK.addOperator.owners, "Transformation"].map((name) =>
    name.replace(/\$$/, "").replace(/^.*[.$]/, ""),
  ),
);
export const namesStreams = memo(
  (file: SourceFile) => tokensOf(file).mentions(STREAM_NAMES),
  STEADY,
);

function reachOf(walk: Walk): Pick<FlinkProgram, "walk" | "members" | "paths"> {
  return {
    walk,
    members: new Set(walk.frames.map(({ member }) => member)),
    paths: new Set(walk.frames.map(({ typed }) => typed.unit.path)),
  };
}

export const mainProgramsIn = memo((file: SourceFile): FlinkProgram[] =>
  entryPointsIn(file).map((entry) => {
    const walk = walkProgram(entry, { workspace: file.workspace, isRelevant: dependsOnFlink });
    return { file, owner: entry.owner, start: entry.main, isEntryPoint: true, ...reachOf(walk) };
  }),
);

/** Returns the files with a `main` that depend on Flink. Tests are not among them. */
export const filesWithMain = memo(
  (workspace: Workspace) => flinkDependents(workspace).filter(hasMain),
  { same: sameItems },
);

/** Returns the programs that start at a `main`, of those that have a file on their class path. */
export const mainProgramsSeeing = memo(
  (file: SourceFile): FlinkProgram[] =>
    filesWithMain(file.workspace)
      .filter((main) => isOnClassPath(main, file) || isOnClassPath(file, main))
      .flatMap(mainProgramsIn),
  { same: sameItems },
);

/** Returns a file's methods that add operators, and that no `main` is seen to run. */
const unreachedBuildersIn = memo(
  (file: SourceFile): Method[] => {
    const isUnreached = (member: Method | Field): boolean =>
      !mainProgramsSeeing(file).some((each) => each.members.has(member));
    const members = new Set(callsTo(file, FLINK.addOperator).map(({ place }) => place.member));
    const unreached = [...members].filter(isUnreached);
    // A method may build all its operators through the helpers beside it.
    for (const member of unreached) {
      const calls =
        member.kind === "method" ? callsOfMethod(typedFileOf(parsed(file)), member) : [];
      const callers = new Set(calls.map(({ place }) => place.member));
      unreached.push(
        ...[...callers].filter((each) => !unreached.includes(each) && isUnreached(each)),
      );
    }
    const methods = unreached.flatMap((member) =>
      member.kind === "method"
        ? member
        : (member.owner.methods().find(({ name }) => name === "<init>") ?? []),
    );
    return [...new Set(methods)];
  },
  { same: sameItems },
);

/** A project with more such methods is a library, and walking each across files takes too long. */
const MAX_UNREACHED = 40;

const isLibrary = memo(
  (workspace: Workspace) =>
    flinkDependents(workspace).flatMap(unreachedBuildersIn).length > MAX_UNREACHED,
);

function builderScope(file: SourceFile): WalkScope {
  const { workspace } = file;
  const scope = { workspace, isRelevant: namesStreams, maxSideCalls: 12 };
  return isLibrary(workspace) ? { ...scope, confinedTo: file } : scope;
}

/** Returns the programs of a file that start at no `main`. */
const partialProgramsIn = memo((file: SourceFile): FlinkProgram[] =>
  unreachedBuildersIn(file).map((start) => {
    const walk = walkMethods(start.owner, [start], builderScope(file));
    return { file, owner: start.owner, start, isEntryPoint: false, ...reachOf(walk) };
  }),
);

/** Returns the programs that start at no `main`, and are no part of another. */
export const partialPrograms = memo(
  (workspace: Workspace): FlinkProgram[] => {
    const partial = flinkDependents(workspace).flatMap(partialProgramsIn);
    const runs = (caller: FlinkProgram, { start }: FlinkProgram): boolean =>
      start !== undefined && caller.members.has(start);
    const isPartOfAnother = (own: FlinkProgram): boolean =>
      partial.some((other) => runs(other, own) && !runs(own, other));
    return partial.filter((each) => !isPartOfAnother(each));
  },
  { same: sameItems },
);
