import { memo } from "../../base/memo";
import type { Workspace } from "../../project/workspace";
import type { Rule } from "../rule";
import { COMPARISON_LIMITS, lossReports } from "./state-loss-reports";

export const stateDropped: Rule = {
  id: "flink/state-dropped",
  severity: "warning",
  docs: {
    summary: "A savepoint of the earlier version restores, but without some of its values.",
    why: "Flink knows no renaming. A renamed POJO field starts as null or zero, and a renamed state starts empty, without a word. Nor does Flink notice that a key selector now gives other keys, or that windows of another kind leave the saved ones behind.",
    limits: COMPARISON_LIMITS,
  },
  needs: "ref",
  check: memo((workspace: Workspace) => lossReports(workspace, "drops")),
};
