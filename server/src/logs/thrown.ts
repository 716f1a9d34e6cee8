// Keeps one failure for each fault, of the many traces in which the engines log it.
import { type Failure, type Gravity, type LogPlace, MOST_FAILURES } from "./failure";
import { JOB_FAILED, JOB_FINISHED, levelOf, TASK_FAILED } from "./gravity";
import { framesOf, rootCauseOf, type LoggedTrace } from "./traces";

interface Sighted {
  readonly failure: Failure & { readonly messages: readonly string[]; readonly gravity: Gravity };
  /** The root cause, without the numbers and values that differ between attempts. */
  readonly root: string;
  readonly isKnown: boolean;
  readonly endLine: number;
  /** Where it was last seen. */
  lastLine: number;
}

const RANK: Record<Gravity, number> = { routine: 0, outlived: 1, error: 2, task: 3, fatal: 4 };
/** What the other threads throw when a failure stops them. */
const AFTERMATH =
  /Interrupt|TaskKilled|CancelTask|Cancellation|RpcEnvStopped|RejectedExecution|SparkContext was shut down|stopped SparkContext|Could not find CoarseGrainedScheduler/;
/** A trace is compared with this many graver ones. */
const MOST_COMPARED = 50;

function byWeight({ failure: a }: Sighted, { failure: b }: Sighted): number {
  return (
    RANK[b.gravity] - RANK[a.gravity] ||
    b.frames.length - a.frames.length ||
    b.messages.length - a.messages.length
  );
}

/** An executor, the driver and a summary each log one failure, in words of their own. */
function isEcho({ failure, root }: Sighted, graver: Sighted): boolean {
  const [frame] = failure.frames;
  const isAtFrame = graver.failure.frames.some(
    ({ fileName, line }) => fileName === frame?.fileName && line === frame.line,
  );
  if (root === graver.root) return !frame || isAtFrame;
  if (failure.gravity !== "fatal" && (isAtFrame || AFTERMATH.test(root))) return true;
  const { reason = "" } = failure;
  const words = reason.slice(reason.indexOf(": ") + 1).trim();
  return (
    !frame && words.length > 10 && graver.failure.messages.some((each) => each.includes(words))
  );
}

export class ThrownFailures {
  isCut = false;
  private readonly sighted = new Map<string, Sighted>();
  /** The first lines that tell of a failure, for a log that shows no exception. */
  private jobFailed: LogPlace | undefined;
  private taskFailed: LogPlace | undefined;
  private lastTaskFailure = -1;
  private lastFinish = -1;

  noteOutcome(text: string, line: number): void {
    if (JOB_FINISHED.test(text)) this.lastFinish = line;
    const place = (): LogPlace => structuredClone({ line, text: text.slice(0, 400).trim() });
    if (!this.jobFailed && JOB_FAILED.test(text) && levelOf(text) !== "DEBUG")
      this.jobFailed = place();
    if (!TASK_FAILED.test(text)) return;
    this.taskFailed ??= place();
    this.lastTaskFailure = line;
  }

  add(trace: LoggedTrace): void {
    const { logged, fields, gravity, isKnown, lastLine } = trace;
    if (gravity === "routine") return;
    const messages = trace.chain.map(({ text }) => text.trimEnd()).filter(Boolean);
    const reason = rootCauseOf(messages).slice(0, 400);
    const root = reason.replace(/"[^"]*"|\b\p{AHex}*\d\p{AHex}*\b|\d+/gu, "#");
    const frames = framesOf(trace);
    const told = { fields, frames, messages, reason, origin: trace.chain.at(-1)?.origin };
    const failure = { kind: "thrown" as const, logged, gravity, ...told };
    const fresh = { failure, root, isKnown, endLine: lastLine, lastLine };
    const [frame] = frames;
    const place = frame && `${root.split(":", 1).join()} ${frame.fileName}:${frame.line}`;
    const key = `${isKnown} ${place ?? root} ${fields[0]?.owner}`;
    const old = this.sighted.get(key);
    if (old && byWeight(old, fresh) <= 0) old.lastLine = lastLine;
    // A copy, because a slice of a string keeps all of that string alive.
    else if (old ?? this.hasRoomFor(gravity)) this.sighted.set(key, structuredClone(fresh));
    else if (!isKnown && gravity !== "outlived") this.isCut = true;
  }

  /** Lesser traces never crowd out the one that ended the job. */
  private hasRoomFor(gravity: Gravity): boolean {
    const share = gravity === "fatal" ? 1 : gravity === "outlived" ? 0.1 : 0.9;
    return this.sighted.size < share * MOST_FAILURES;
  }

  /** Returns the exceptions of the trace that holds a line, if that trace was kept. */
  messagesAt(line: number): readonly string[] | undefined {
    for (const { failure, endLine } of this.sighted.values())
      if (failure.logged.line <= line && line <= endLine) return failure.messages;
    return undefined;
  }

  /** `hasKnown` tells whether the log holds a failure that has a kind of its own. */
  failures(hasKnown: boolean): Failure[] {
    const all = [...this.sighted.values()].sort(
      (a, b) => Number(b.isKnown) - Number(a.isKnown) || byWeight(a, b),
    );
    const kept: Sighted[] = [];
    for (const each of all)
      if (each.isKnown || !kept.slice(0, MOST_COMPARED).some((graver) => isEcho(each, graver)))
        kept.push(each);
    const hasFailed =
      this.jobFailed !== undefined || all.some(({ failure }) => failure.gravity === "fatal");
    const isRetried = (line: number): boolean => !hasFailed && line < this.lastFinish;
    const failures = kept
      .filter(({ isKnown }) => !isKnown)
      .map(({ failure, lastLine }): Failure =>
        failure.gravity === "task" && isRetried(lastLine)
          ? { ...failure, gravity: "outlived" }
          : failure,
      );
    const grave = failures.filter(({ gravity }) => gravity !== "outlived");
    if (hasKnown || grave.length > 0) return grave;
    const logged =
      this.jobFailed ?? (isRetried(this.lastTaskFailure) ? undefined : this.taskFailed);
    if (!logged) return failures;
    const told = { reason: logged.text, messages: [logged.text], gravity: "fatal" as const };
    return [{ kind: "thrown", logged, fields: [], frames: [], ...told }, ...failures];
  }
}
