// What becomes of a savepoint of the earlier version of a project, when this version restores it.
import { memo } from "../../../base/memo";
import type { Location } from "../../../base/text";
import { engineVersion } from "../../../project/engines";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { parsed } from "../../../semantic/classpath/classes";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import { selfType } from "../../../semantic/symbols/types";
import { FUNCTION } from "../names";
import { reasonToDoubt } from "./coverage";
import {
  isSameName,
  type JobState,
  type LooseFunction,
  type OperatorState,
  type State,
  type StateHolder,
  uidOf,
} from "./description";
import { describeClass, jobStatesIn, looseFunctionsIn } from "./extraction";
import { counterpartIn } from "./kryo-layout";
import { type HolderInJob, keyLosses, type StateLoss, stateLosses } from "./losses";
import { type Matches, matchJobs, matchOperators, sameUid } from "./matching";
import { hasNewHandover, OUT_OF_SIGHT, placeOfGone, reasonToMiss, removalOf } from "./removals";
import { idChange, maxParallelismChange, windowChange } from "./operator-changes";

/** The outcome for one operator of the earlier version that has state, or may have. */
export interface ComparedOperator {
  /** Such as `the operator "totals"`. */
  readonly label: string;
  /** Its place in this version, or else in the earlier one. */
  readonly at: Location;
  readonly workspace: Workspace;
  readonly losses: readonly StateLoss[];
  /** Why it could not be compared in full, as a clause. */
  readonly doubt: string | undefined;
}

function inJob<T extends StateHolder>(
  holder: T,
  { file, forcesKryo, at }: Pick<JobState, "file" | "forcesKryo" | "at">,
): HolderInJob<T> {
  return { holder, file, flink: engineVersion(file, "flink").version, forcesKryo, jobAt: at };
}

function labelOf(operator: OperatorState): string {
  const uid = uidOf(operator);
  return uid?.kind === "known"
    ? `the operator "${uid.text}"`
    : operator.function?.simpleName || operator.method;
}

function isDamaged(file: SourceFile | undefined): boolean {
  return file !== undefined && parsed(file).facts.damaged;
}

/** Compares the jobs of two versions. */
class Restore {
  private readonly jobs: readonly JobState[];

  constructor(
    private readonly earlier: Workspace,
    private readonly workspace: Workspace,
  ) {
    this.jobs = jobStatesIn(workspace);
  }

  operators(): ComparedOperator[] {
    const olds = jobStatesIn(this.earlier);
    const successors = matchJobs(olds, this.jobs);
    return olds.flatMap((job) => {
      if (job.isBatch) return [];
      const successor = successors.get(job);
      const matches = successor ? matchOperators(job, successor) : new Map<never, never>();
      return job.operators
        .filter(({ isStateful, mayHaveMore }) => isStateful || mayHaveMore)
        .map((old) => this.outcome(old, job, successor, matches));
    });
  }

  /** The states of a function that no job in sight uses are matched by its class. */
  functionLosses(old: LooseFunction): StateLoss[] {
    const symbol = old.function.simpleName
      ? counterpartIn(this.workspace, old.function)
      : undefined;
    const file = symbol?.source && this.workspace.file(symbol.source.unit.path);
    const fresh = file && describeClass(file)(symbol);
    if (!fresh || fresh.states.length === 0) return [];
    const alone = (holder: LooseFunction): HolderInJob =>
      inJob(holder, { ...holder, forcesKryo: { kind: "unknown" } });
    return stateLosses(alone(old), alone(fresh), symbol.simpleName, (state) =>
      this.mayHaveMoved(state),
    );
  }

  private outcome(
    old: OperatorState,
    job: JobState,
    successor: JobState | undefined,
    matches: Matches,
  ): ComparedOperator {
    const label = labelOf(old);
    const unseen = (doubt: string): ComparedOperator => {
      return { label, at: old.at, workspace: this.earlier, losses: [], doubt };
    };
    if (successor?.isDamaged || isDamaged(this.workspace.file(old.at.file)))
      return unseen("its job has a syntax error");
    const match = matches.get(old);
    const isSure = match && (job.isProgram || sameUid(old, match));
    const [fresh, home] = (isSure ? undefined : this.elsewhere(old, job)) ?? [match, successor];
    if (fresh && home) {
      const mayBeAnother = idChange(old, fresh) !== undefined && !sameFunctionClass(old, fresh);
      if (mayBeAnother && hasNewHandover(job, home)) return unseen(OUT_OF_SIGHT);
      const losses = this.losses(inJob(old, job), inJob(fresh, home));
      const isBroken = losses.some(({ effect, only }) => effect === "fails" && !only);
      const doubt = isBroken ? undefined : reasonToDoubt(old, fresh, job, home);
      return { label, at: fresh.at, workspace: this.workspace, losses, doubt };
    }
    if (!successor) return unseen("its job is gone");
    const doubt = reasonToMiss(old, job, successor, matches);
    if (doubt) return unseen(doubt);
    const at = placeOfGone(old, job, matches) ?? successor.at;
    const losses = [removalOf(label, at)];
    return { label, at, workspace: this.workspace, losses, doubt: undefined };
  }

  /** A part of a job that no `main` is seen to run may have moved to any other such part. */
  private elsewhere(old: OperatorState, job: JobState): [OperatorState, JobState] | undefined {
    if (job.isProgram || uidOf(old)?.kind !== "known") return undefined;
    const olds = jobStatesIn(this.earlier);
    for (const home of this.jobs) {
      const fresh = home.operators.find((each) => sameUid(old, each));
      const hadIt = ({ name, operators }: JobState): boolean =>
        name === home.name && operators.some((each) => sameUid(old, each));
      if (fresh && !olds.some(hadIt)) return [fresh, home];
    }
    return undefined;
  }

  private losses(old: HolderInJob<OperatorState>, fresh: HolderInJob<OperatorState>): StateLoss[] {
    const [was, now] = [old.holder, fresh.holder];
    const about = { subject: `the state of ${labelOf(was)}`, subjectAt: now.at };
    const moved = was.isStateful ? idChange(was, now) : undefined;
    if (moved) return [{ ...moved, ...about }];
    const whole = was.isStateful ? [windowChange(was, now), maxParallelismChange(was, now)] : [];
    return [
      ...whole.flatMap((change) => (change ? { ...change, ...about } : [])),
      ...keyLosses(old, fresh, labelOf(was)),
      ...stateLosses(old, fresh, labelOf(was), (state) => this.mayHaveMoved(state)),
    ];
  }

  /** Tells whether a class that no job in sight uses has begun to ask for a state of this name. */
  private mayHaveMoved({ name }: State): boolean {
    const count = (workspace: Workspace): number =>
      looseFunctionsIn(workspace).filter(
        ({ states, function: symbol }) =>
          !isFunction(symbol) && states.some((each) => isSameName(name, each.name)),
      ).length;
    return count(this.workspace) > count(this.earlier);
  }
}

function sameFunctionClass(old: OperatorState, fresh: OperatorState): boolean {
  return old.function !== undefined && old.function.name === fresh.function?.name;
}

function isFunction(symbol: ClassSymbol): boolean {
  return isSubtype(selfType(symbol), FUNCTION);
}

export const comparedOperators = memo((workspace: Workspace): ComparedOperator[] => {
  const earlier = workspace.earlier.get()?.workspace;
  return earlier ? new Restore(earlier, workspace).operators() : [];
});

export const lossesIn = memo((workspace: Workspace): StateLoss[] => {
  const earlier = workspace.earlier.get()?.workspace;
  if (!earlier) return [];
  const restore = new Restore(earlier, workspace);
  return [
    ...comparedOperators(workspace).flatMap(({ losses }) => losses),
    ...looseFunctionsIn(earlier).flatMap((old) => restore.functionLosses(old)),
  ];
});
