// What the jars do not list: keys that are read as plain strings or from Python, families, and
// other people's namespaces.
import type { ConfigEntry } from "./data";

const TEXT: ConfigEntry = { type: "string" };
const flag = (otherwise: boolean): ConfigEntry => ({ type: "boolean", default: String(otherwise) });
const time = (otherwise: string): ConfigEntry => ({
  type: "time",
  unit: "SECONDS",
  default: otherwise,
});

/** They apply in the versions that have no entry for the key. */
export const PLAIN_KEYS: ReadonlyMap<string, ConfigEntry> = new Map([
  ["spark.app.name", TEXT],
  ["spark.master", TEXT],
  ["spark.local.dir", TEXT],
  ["spark.logConf", flag(false)],
  ["spark.default.parallelism", { type: "int" }],
  ["spark.port.maxRetries", { type: "int", default: "16" }],
  ["spark.files.overwrite", flag(false)],
  ["spark.files.useFetchCache", flag(true)],
  ["spark.files.fetchTimeout", time("60s")],
  ["spark.shuffle.io.retryWait", time("5s")],
  [
    "spark.shuffle.io.connectionTimeout",
    { type: "time", unit: "SECONDS", fallback: "spark.network.timeout" },
  ],
  ["spark.stage.maxConsecutiveAttempts", { type: "int", default: "4" }],
  ["spark.driver.defaultJavaOptions", TEXT],
  ["spark.executor.defaultJavaOptions", TEXT],
  ["spark.hadoop.cloneConf", flag(false)],
  ["spark.hadoop.validateOutputSpecs", flag(true)],
  ["spark.scheduler.pool", TEXT],
  ["spark.ui.proxyBase", TEXT],
  ["spark.python.profile", { ...flag(false), unchecked: true }],
  ["spark.python.profile.dump", TEXT],
  ["spark.python.profile.memory", { ...flag(false), unchecked: true }],
  ["spark.python.worker.memory", { ...TEXT, default: "512m" }],
  ["spark.graphx.pregel.checkpointInterval", { type: "int", default: "-1" }],
]);

const POD_FAMILIES = ["annotation", "label", "node.selector", "secrets", "secretKeyRef", "volumes"];

/** A placeholder stands for any text, dots included. */
export const FAMILIES: readonly string[] = [
  "spark.hadoop.<key>",
  "spark.hive.<key>",
  "spark.executorEnv.<name>",
  "spark.metrics.conf.<key>",
  "spark.ssl.<option>",
  "spark.sql.catalog.<name>.<option>",
  "spark.sql.catalog.<name>",
  "spark.datasource.<name>.<option>",
  "spark.kafka.clusters.<cluster>.<option>",
  "spark.security.credentials.<service>.enabled",
  "spark.yarn.security.credentials.<service>.enabled",
  "spark.scheduler.listenerbus.eventqueue.<queue>.capacity",
  "spark.network.crypto.config.<option>",
  "spark.io.encryption.commons.config.<option>",
  "spark.shuffle.plugin.__config__.<option>",
  "spark.<filter>.param.<name>",
  "spark.<filter>.params",
  ...["driver", "executor", "task", "worker", "yarn.am", "yarn.driver", "yarn.executor"].flatMap(
    (owner) =>
      ["amount", "discoveryScript", "vendor"].map(
        (part) => `spark.${owner}.resource.<name>.${part}`,
      ),
  ),
  "spark.yarn.appMasterEnv.<name>",
  "spark.kubernetes.driverEnv.<name>",
  "spark.kubernetes.node.selector.<name>",
  "spark.kubernetes.authenticate.<option>",
  "spark.kubernetes.driver.service.annotation.<name>",
  "spark.kubernetes.driver.service.label.<name>",
  ...["driver", "executor"].flatMap((pod) =>
    POD_FAMILIES.map((part) => `spark.kubernetes.${pod}.${part}.<name>`),
  ),
];

function under(names: string): RegExp {
  return new RegExp(
    `^spark\\.(?:${names.trim().split(/\s+/).join("|").replaceAll(".", "\\.")})(?:\\.|$)`,
    "i",
  );
}

/** Most of `spark.sql` is missing here, since platforms add keys of their own all over it. */
export const OWNED = under(`
  kryo kryoserializer locality memory speculation dynamicAllocation excludeOnFailure reducer broadcast io.compression
  sql.cbo sql.inMemoryColumnarStorage
`);

export const ADD_ONS = under(`
  databricks delta sql.delta sql.iceberg iceberg wap hoodie hudi sql.hudi paimon sql.sedona sedona kyuubi sql.kyuubi
  rapids comet gluten sql.gluten blaze auron celeborn rss uniffle shuffle.rss shuffle.ucx shuffle.s3
  emr emr-serverless emr-containers sql.emr glue aws amazon decommissioning resourceManager stage.attempt
  blacklist.decommissioning excludeOnFailure.decommissioning yarn.heterogeneousExecutors
  dynamicAllocation.preallocateExecutors dynamicAllocation.executorAllocationStrategy dynamicAllocation.disableIfMinMaxNotSpecified
  dynamicAllocation.diagnosis dynamicAllocation.maxExecutorsPerJob yarn.executor.memoryOverheadFactor yarn.driver.memoryOverheadFactor
  executor.defaultExtraJavaOptions sql.dynamicPartitionPruning sql.bloomFilterJoin sql.parquet.fs.optimized
  sql.optimizer.flattenScalarSubqueriesWithAggregates sql.optimizer.distinctBeforeIntersect sql.optimizer.sizeBasedJoinReorder
  shuffle.glue shuffle.storage reducer.fetchMigratedShuffle decommission.maxRatio
  dataproc bigquery google microsoft ms synapse fabric trident native azure cosmos autotune cloudera lineage qubole
  cassandra mongodb es opensearch redis neo4j snowflake clickhouse couchbase tispark hbase kudu pulsar eventhubs
  openlineage spline datahub marquez dataflint sparkmeasure jsl nlp ext.h2o mlflow horovod ray livy yarn.livy zeppelin
  mesos armada nomad volcano kubernetes.operator
`);

export const NAMES_CLASS = new RegExp(
  [
    /^spark\.(?:serializer|kryo\.registrator|kryo\.classesToRegister|extraListeners|plugins|ui\.filters)$/,
    /^spark\.sql\.(?:extensions|queryExecutionListeners|streaming\.streamingQueryListeners|cache\.serializer)$/,
    /^spark\.sql\.catalog\.[^.]+$/,
    /(?:[a-z]Class|\.class|[cC]lassName)$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

const PAGES: readonly (readonly [RegExp, string])[] = [
  [under("kubernetes"), "running-on-kubernetes.html#spark-properties"],
  [under("yarn"), "running-on-yarn.html#spark-properties"],
  [under("history"), "monitoring.html#spark-history-server-configuration-options"],
  [under("deploy worker"), "spark-standalone.html"],
  [under("ssl authenticate acls kerberos security network.crypto io.encryption"), "security.html"],
  [
    under("kryo kryoserializer serializer io.compression"),
    "configuration.html#compression-and-serialization",
  ],
  [under("memory"), "configuration.html#memory-management"],
  [under("shuffle reducer"), "configuration.html#shuffle-behavior"],
  [under("locality scheduler speculation task excludeOnFailure"), "configuration.html#scheduling"],
  [under("dynamicAllocation"), "configuration.html#dynamic-allocation"],
  [under("network rpc"), "configuration.html#networking"],
  [under("ui eventLog"), "configuration.html#spark-ui"],
  [under("streaming"), "configuration.html#spark-streaming"],
  [under("sql"), "configuration.html#spark-sql"],
];

/** The page of Spark's manual that lists a key. */
export function pageOf(key: string): string {
  return PAGES.find(([keys]) => keys.test(key))?.[1] ?? "configuration.html#available-properties";
}
