// The options that the Kubernetes operator and its autoscaler have gained, up to release 1.16, since
// the releases whose jars the catalog is generated from.
import type { FlinkOption, OptionKind } from "./data";

function option(kind: OptionKind, otherwise?: string): FlinkOption {
  return { kind, default: otherwise };
}

const TEXTS: FlinkOption = { kind: "string", list: true };

const AUTOSCALER: Record<string, FlinkOption> = {
  "metrics.custom-evaluators": TEXTS,
  "metrics.custom-evaluator.<name>.<parameter>": option("string"),
  "observed-scalability.coefficient-min": option("double", "0.5"),
  "observed-scalability.enabled": option("boolean", "false"),
  "observed-scalability.min-observations": option("int", "3"),
  "scaling.custom-executors": TEXTS,
  "scaling.custom-executor.<name>.<parameter>": option("string"),
  "scaling.parallelism-alignment.mode": option("string", "BALANCED"),
  "scaling.parallelism-alignment.mode.<name>.<parameter>": option("string"),
  "utilization.max": option("double"),
  "utilization.min": option("double"),
  "utilization.target": option("double", "0.7"),
};

const OPERATOR: Record<string, FlinkOption> = {
  "bluegreen.abort.grace-period": option("duration", "10 min"),
  "bluegreen.deployment-deletion.delay": option("duration", "0 ms"),
  "bluegreen.reconciliation.reschedule-interval": option("duration", "15 s"),
  "cluster.resource-view.refresh-interval": { kind: "duration", lenient: true },
  "default-configuration.<key>": option("string"),
  "events.exceptions.limit-per-reconciliation": option("int", "10"),
  "events.exceptions.stacktrace-lines": option("int", "5"),
  "ingress.manage": option("boolean", "true"),
  "job.submission.timeout": option("duration", "10 min"),
  "job.upgrade.last-state.job-cancel.enabled": option("boolean", "false"),
  "kubernetes.client.metrics.slow.request.threshold": option("duration", "5 s"),
  "metrics.reporter.<name>.<parameter>": option("string"),
  "plugins.<key>": option("string"),
  "savepoint.dispose-on-delete": option("boolean", "false"),
  "session.block-on-unmanaged-jobs": { kind: "boolean", internal: true },
  "session.deletion.block-on-session-jobs": option("boolean", "true"),
  "session.deletion.block-on-unmanaged-jobs": option("boolean", "true"),
  "snapshot.resource.enabled": option("boolean", "true"),
  "user.artifacts.allowed-schemes": { ...TEXTS, default: "https" },
  "user.artifacts.disallow-restricted-hosts": option("boolean", "true"),
};

function under(prefix: string, options: Record<string, FlinkOption>): [string, FlinkOption][] {
  return Object.entries(options).map(([key, each]) => [prefix + key, each]);
}

export const NEWER_OPERATOR_OPTIONS: readonly [string, FlinkOption][] = [
  ...under("job.autoscaler.", AUTOSCALER),
  ...under("kubernetes.operator.job.autoscaler.", AUTOSCALER),
  ...under("kubernetes.operator.", OPERATOR),
];
