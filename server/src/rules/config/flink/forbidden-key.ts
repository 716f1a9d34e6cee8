import { fixBy } from "../../../fixes/fix";
import { removeSetting } from "../../../fixes/settings";
import { atKey } from "../../../options/setting";
import type { Rule } from "../../rule";
import { eachGroup } from "../each-group";

/** Each key, with where the operator takes its value from. */
const FORBIDDEN = new Map([
  ["kubernetes.cluster-id", "metadata.name"],
  ["kubernetes.namespace", "metadata.namespace"],
  ["high-availability.cluster-id", "metadata.name"],
]);

/** A session job's keys are not validated. */
const VALIDATED = ["FlinkDeployment", "FlinkBlueGreenDeployment"];

const START = "kind: FlinkDeployment\nmetadata:\n  name: orders\nspec:\n  flinkConfiguration:\n";

export const forbiddenKey: Rule = {
  id: "config/forbidden-key",
  severity: "error",
  failures: [/Forbidden Flink config key(?:: (\S+))?/],
  docs: {
    summary: "Flink's Kubernetes operator refuses a deployment that sets this key.",
    why: "The operator sets the cluster's id and namespace itself, from the resource's metadata. Its validator rejects `kubernetes.cluster-id`, `kubernetes.namespace` and `high-availability.cluster-id` in `flinkConfiguration`.",
    example: {
      file: "orders.yaml",
      bad: `${START}    kubernetes.cluster-id: orders\n    parallelism.default: "2"\n`,
      good: `${START}    parallelism.default: "2"\n`,
    },
    fixes: "An unsafe fix removes the key.",
    limits: "The keys are those of the newest operator, as a manifest does not tell its release.",
  },
  check: eachGroup(function* ({ program, settings }) {
    if (!VALIDATED.includes(program?.resourceKind ?? "")) return;
    for (const setting of settings) {
      const field = FORBIDDEN.get(setting.key);
      if (field === undefined) continue;
      yield {
        at: atKey(setting),
        message: `Flink's Kubernetes operator forbids ${setting.key} and refuses this deployment; it takes the value from ${field}`,
        fixes: () =>
          fixBy(`Remove ${setting.key} (${field} then applies)`, false, removeSetting(setting)),
      };
    }
  }),
};
