// What a log tells of a failure.

export const MOST_FAILURES = 1000;

/** A line of a stack trace. */
export interface StackFrame {
  /** It is empty in Python. */
  readonly className: string;
  /** The name does not include a folder. */
  readonly fileName: string;
  /** Python's path of the file, on the machine that ran it. */
  readonly path?: string;
  /** Counts from 1. */
  readonly line: number;
}

export interface FieldName {
  /** A binary name. */
  readonly owner: string;
  readonly name: string;
}

/** The place where a failure first appears in the log. */
export interface LogPlace {
  /** Counts from 0. */
  readonly line: number;
  /** The engine's words, cut short. */
  readonly text: string;
}

export type FailureKind =
  | "unregistered"
  | "overflow"
  | "not-serializable"
  | "not-pojo"
  | "generic-field"
  | "generic-disabled"
  | "invalid-types"
  | "state-migration"
  /** Any other exception, or the bare words that a job failed. */
  | "thrown";

/**
 * What an exception did: it ended the job, ended a task, was logged as an error, was logged as a
 * warning or retried with success, or is one that healthy jobs log.
 */
export type Gravity = "fatal" | "task" | "error" | "outlived" | "routine";

export interface Failure {
  readonly kind: FailureKind;
  readonly logged: LogPlace;
  /** The class at fault, as the engine prints it. */
  className?: string;
  /**
   * A line break cut the name, and the log does not have it whole elsewhere. `className` is its
   * parts, joined.
   */
  isNameCut?: boolean;
  /** The fields that hold it, innermost first. */
  readonly fields: FieldName[];
  /** The stack frames in the project's code, innermost first. */
  readonly frames: StackFrame[];
  /** The engine's reason, in its own words. */
  reason?: string;
  /** The number of bytes that did not fit, if the failure is an overflow. */
  excess?: number;
  /** Each exception of the chain as `class: message`, outermost first. */
  messages?: readonly string[];
  /** The root cause's innermost frames as the JVM prints them, also those outside the project. */
  readonly origin?: readonly string[];
  readonly gravity?: Gravity;
}

/** Flink notes that a type falls back to Kryo, and goes on. */
export function isNote({ kind }: Failure): boolean {
  return kind === "not-pojo" || kind === "generic-field";
}
