// What shows that a workspace uses Flink or Spark.

const MENTIONS_ENGINE = /org\.apache\.(flink|spark)\b/;

export interface Evidence {
  /** Matches paths. VS Code's globs cannot nest braces. */
  readonly glob: string;
  /** Without it, the file's name is enough. */
  readonly text?: RegExp;
}

/** Cheapest and likeliest first. */
export const EVIDENCE: readonly Evidence[] = [
  { glob: "**/{kryolens.json,flink-conf.yaml,spark-defaults.conf}" },
  { glob: "**/{pom.xml,*.gradle,*.gradle.kts,*.sbt,*.versions.toml}", text: MENTIONS_ENGINE },
  { glob: "**/conf/config.yaml", text: /^\uFEFF?(jobmanager|taskmanager)[.:]/m },
  {
    glob: "**/*.{java,scala}",
    text: /\bimport\s+(static\s+|_root_\.)?org\.apache\.(flink|spark)\b/,
  },
  { glob: "**/*.py", text: /^\uFEFF?[ \t]*(from|import)[ \t]+py(spark|flink)\b/m },
  { glob: "**/{core,hdfs}-site.xml" },
  { glob: "**/*.sh", text: /\bspark-(submit|shell|sql)\b|\bflink["']?[ \t]+run\b/ },
  { glob: "**/*.sql", text: /\bSET\s+(spark|'(execution|pipeline|table|state|parallelism))\./i },
  {
    glob: "**/*.{conf,properties}",
    text: /^\uFEFF?[ \t]*spark\.(master|driver|executor|sql|serializer)\b/m,
  },
  {
    glob: "**/*.{yaml,yml}",
    text: /\b(FlinkDeployment|FlinkSessionJob|SparkApplication|FLINK_PROPERTIES)\b/,
  },
];
