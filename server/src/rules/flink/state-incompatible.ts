import { memo } from "../../base/memo";
import type { StateLoss } from "../../engines/flink/state/losses";
import type { Workspace } from "../../project/workspace";
import type { Rule } from "../rule";
import { COMPARISON_LIMITS, lossReports } from "./state-loss-reports";

interface RestoreFailure {
  /** Each matches somewhere in the chain of exceptions. */
  readonly patterns: readonly RegExp[];
  readonly causes: readonly StateLoss["cause"][];
  /** Other faults fail in the same words, so the stack trace has to pass the state's class. */
  readonly needsFrame?: true;
}

const DATA_CAUSES: readonly StateLoss["cause"][] = [
  "type",
  "class",
  "serializer",
  "field",
  "enum",
  "kryo",
  "kryo-version",
  "kryo-avro",
  "key",
  "subclass",
  "ttl",
  "window",
];
const RESTORING = /Could not restore (?:keyed|operator) state backend|Error while getting state/;
/** A restore also fails where the storage does, which is no fault of the code. */
const MISREAD =
  /(?:ClassNotFound|ClassCast|EOF|Illegal(?:Access|Argument|State)|IndexOutOfBounds|DateTime|Kryo)Exception/;

/** How Flink fails on each kind of change. The first that matches counts. */
export const RESTORE_FAILURES: readonly RestoreFailure[] = [
  { patterns: [/Max parallelism mismatch/], causes: ["max-parallelism"] },
  {
    patterns: [/Incompatible (?:key\/value state types|state assignment modes)/],
    causes: ["state-kind", "window"],
  },
  { patterns: [/StateMigrationException/], causes: [...DATA_CAUSES, "state-kind"] },
  { patterns: [RESTORING, MISREAD], causes: DATA_CAUSES },
  // RocksDB reads a value only when a function asks for it.
  { patterns: [/(?:ClassCast|EOF|Kryo)Exception/], causes: DATA_CAUSES, needsFrame: true },
];

export const stateIncompatible: Rule = {
  id: "flink/state-incompatible",
  severity: "error",
  failures: [/StateMigrationException/],
  docs: {
    summary: "A savepoint of the earlier version of the job will not restore.",
    why: "Flink finds state by operator uid and state name, and reads it only if the new serializer can take over from the old one. That fails at deployment, or on the first record.",
    limits: COMPARISON_LIMITS,
  },
  needs: "ref",
  check: memo((workspace: Workspace) => lossReports(workspace, "fails")),
};
