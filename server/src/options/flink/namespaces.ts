// What no option declares: families of keys, keys that scripts read, and whose each namespace is.
import type { FlinkOption } from "./data";
import { NEWER_OPERATOR_OPTIONS } from "./operator-options";

const TEXT: FlinkOption = { kind: "string" };

/** `<name>` stands for one part of a key, and a final placeholder for all that is left. */
const FAMILIES = [
  "containerized.master.env.<variable>",
  "containerized.taskmanager.env.<variable>",
  "metrics.reporter.<name>.<parameter>",
  "security.delegation.token.provider.<name>.<parameter>",
  "security.delegation.token.receiver.<name>.<parameter>",
  "sql-gateway.endpoint.<name>.<parameter>",
  "table.catalog-store.<name>.<parameter>",
  "table.secret-store.<name>.<parameter>",
  ...["s3", "s3a", "fs.s3a", "presto.s3", "fs.azure", "fs.oss", "gs", "fs.gs"].map(
    (prefix) => `${prefix}.<key>`,
  ),
];

/** Read by the start scripts, by the file systems, or under a name that is joined at run time. */
const PLAIN = [
  ...[
    "env.java.home",
    "env.pid.dir",
    "env.log.dir",
    "env.log.max",
    "env.ssh.opts",
    "taskmanager.compute.numa",
  ],
  ...[
    "s3.access-key",
    "s3.secret-key",
    "s3.endpoint",
    "s3.path.style.access",
    "s3.entropy.key",
    "s3.entropy.length",
  ],
  ...["s3.upload.min.part.size", "s3.upload.max.concurrent.uploads"],
  ...["fs.oss.endpoint", "fs.oss.accessKeyId", "fs.oss.accessKeySecret"],
  ...["total", "input", "output", "timeout", "stream-timeout"].map(
    (limit) => `fs.<scheme>.limit.${limit}`,
  ),
  "sql-gateway.endpoint.type",
];

export const UNDECLARED: ReadonlyMap<string, FlinkOption> = new Map([
  ...[...FAMILIES, ...PLAIN].map((key) => [key, TEXT] as const),
  ...NEWER_OPERATOR_OPTIONS,
]);

/**
 * Connectors, plugins and vendors put keys under `table.`, `state.backend.`, `kubernetes.` and
 * others, so those are not here.
 */
const OWNED = [
  ...[
    "taskmanager.memory.",
    "jobmanager.memory.",
    "execution.checkpointing.",
    "restart-strategy.",
    "heartbeat.",
  ],
  ...[
    "state.backend.rocksdb.",
    "state.checkpoints.",
    "state.savepoints.",
    "parallelism.",
    "table.exec.mini-batch.",
  ],
  ...["classloader.", "high-availability.zookeeper.", "security.ssl."],
];

const ADD_ONS = [
  ...["hive.", "table.exec.hive.", "table.optimizer.hive."],
  ...[
    "table.exec.iceberg.",
    "iceberg.",
    "hoodie.",
    "hudi.",
    "paimon.",
    "delta.",
    "fluss.",
    "celeborn.",
    "kyuubi.",
    "streampark.",
  ],
  ...[
    "state.backend.gemini.",
    "ververica.",
    "vvp.",
    "vvr.",
    "aws.",
    "kinesis.",
    "emr.",
    "glue.",
    "dataproc.",
    "confluent.",
  ],
  ...[
    "jobmanager.adaptive-scheduler.combined-restart.",
    "cluster.taskmanager.graceful-decommission.",
  ],
  ...[
    "statefun.",
    "kafka.",
    "pulsar.",
    "hadoop.",
    "dfs.",
    "fs.cosn.",
    "fs.obs.",
    "fs.jfs.",
    "openlineage.",
  ],
];

/** Tells whether a key is for the Kubernetes operator or its autoscaler, and not for Flink. */
export function isOperatorKey(key: string): boolean {
  return /^(?:kubernetes\.operator|job\.autoscaler)\./.test(key);
}

export function isAddOn(key: string): boolean {
  return ADD_ONS.some((prefix) => key.startsWith(prefix));
}

export function owns(key: string): boolean {
  return OWNED.some((prefix) => key.startsWith(prefix));
}

const CLASS_KEYS = [
  /^pipeline\.(?:serialization-config|default-kryo-serializers|registered-(?:kryo|pojo)-types)$/,
  /^(?:state\.backend|high-availability)(?:\.type)?$/,
  /^(?:state\.checkpoint-storage|execution\.checkpointing\.storage|jobmanager\.failure-enrichers)$/,
  /^execution\.job-(?:status-changed-)?listeners$/,
  /[.-]factory\.class$|\.options-factory$/,
  /^\$internal\.application\.main$/,
];

export function namesClass(key: string): boolean {
  return CLASS_KEYS.some((pattern) => pattern.test(key));
}
