import { memo } from "../../base/memo";
import type { Workspace } from "../../project/workspace";
import type { Rule } from "../rule";
import { COMPARISON_LIMITS, lossReports } from "./state-loss-reports";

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
