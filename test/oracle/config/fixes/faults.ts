// The faults that config fixes mend, apart from where they are written.
export type Pair = readonly [key: string, value: string];

export interface Fault {
  /** The start of the title of a fix that the fault must draw in some surroundings. */
  readonly fix: string;
  readonly pairs: readonly Pair[];
  /**
   * The values that were meant, where only one repair can be. A safe fix of a job that failed must
   * give the same as these.
   */
  readonly meant?: readonly string[];
}

const value = (key: string, written: string, fix: string, meant?: string): Fault => ({
  fix: `Change to ${fix}`,
  pairs: [[key, written]],
  meant: meant === undefined ? undefined : [meant],
});
const keys = (fix: string, ...lines: string[]): Fault => ({
  fix,
  pairs: lines.map((line) => line.split("=") as unknown as Pair),
});

export const SPARK_FAULTS: readonly Fault[] = [
  value("spark.executor.memory", "4Gi", "4g", "4096m"),
  value("spark.driver.maxResultSize", "1.5g", "1536m", "1572864k"),
  value("spark.network.timeout", "5 minutes", "5min", "300s"),
  value("spark.sql.adaptive.enabled", "yes", "true", "true"),
  value("spark.sql.session.timeZone", "utc", "UTC", "UTC"),
  value("spark.sql.session.timeZone", "Europe/Pariss", "Europe/Paris (a guess"),
  value("spark.sql.shuffle.partitions", "2.000", "2 (a guess"),
  value("spark.locality.wait", "3", "3s"),
  keys("Remove the setting that has no effect", "spark.task.cpus=1", "spark.task.cpus=2"),
  keys(
    "Remove the setting that has no effect",
    "spark.sql.shuffle.partitions=8",
    "spark.sql.shuffle.partitions=16",
  ),
  keys(
    "Change to spark.executor.memoryOverhead (it then outranks",
    "spark.yarn.executor.memoryOverhead=1024",
  ),
  keys("Change to spark.sql.shuffle.partitions (it then takes", "spark.sql.shuffle.partition=8"),
  keys(
    "Remove spark.blacklist.enabled",
    "spark.blacklist.enabled=true",
    "spark.excludeOnFailure.enabled=false",
  ),
  keys("Remove the setting (another version", "spark.sql.scripting.enabled=true"),
  keys("Change to spark.hadoop.fs.s3a.endpoint", "spark.fs.s3a.endpoint=store"),
  keys("Use Kryo", "spark.kryo.registrationRequired=true"),
  keys("Set spark.kryoserializer.buffer.max", "spark.kryoserializer.buffer=128m"),
  keys("Set spark.executor.heartbeatInterval", "spark.executor.heartbeatInterval=200s"),
  keys(
    "Turn speculation off",
    "spark.streaming.backpressure.enabled=true",
    "spark.speculation=true",
  ),
  keys("Change to shop.Audit", "spark.extraListeners=shop.Audits"),
  ...[
    ["maxExecutors", "4"],
    ["initialExecutors", "1"],
  ].map(([name, count]) =>
    keys(
      `Set spark.dynamicAllocation.${name}`,
      ...["enabled=true", "minExecutors=10", `${name}=${count}`].map(
        (line) => `spark.dynamicAllocation.${line}`,
      ),
    ),
  ),
];

export const FLINK_FAULTS: readonly Fault[] = [
  value("taskmanager.memory.process.size", "4Gi", "4g", "4096m"),
  value("execution.checkpointing.interval", "5 mins", "5", "300s"),
  value("execution.checkpointing.mode", "at-least-once", "AT_LEAST_ONCE", "AT_LEAST_ONCE"),
  value("execution.checkpointing.mode", "AT_LEST_ONCE", "AT_LEAST_ONCE (a guess"),
  value("restart-strategy.type", "fixed_delay", "fixed-delay", "fixed-delay"),
  keys(
    "Remove the setting that has no effect",
    "execution.checkpointing.timeout=1min",
    "execution.checkpointing.timeout=2min",
  ),
  keys("Change to execution.checkpointing.dir (it then outranks", "state.checkpoints.dir=s3://a/b"),
  keys(
    "Change to execution.checkpointing.savepoint-dir",
    "state.savepoints.dir=s3://a/s",
    "state.backend.incremental=true",
  ),
  keys("Change to pipeline.object-reuse", "pipeline.object_reuse=true"),
  keys("Change to pipeline.generic-types: false", "pipeline.strict-pojo-validation=true"),
  keys("Remove the setting", "pipeline.strict-pojo-validation=false"),
  keys(
    "Remove state.checkpoints.dir",
    "state.checkpoints.dir=s3://a/old",
    "execution.checkpointing.dir=s3://a/new",
  ),
  keys("Set taskmanager.memory.process.size", "taskmanager.memory.process.size=768m"),
  // Two old names of one key draw no fix, whatever else is wrong.
  keys(
    "Change to pipeline.max-parallelism",
    "state.checkpoints.dir=s3://new",
    "state.backend.fs.checkpointdir=s3://old",
    "pipeline.maxParallelism=8",
  ),
];

export const HADOOP_FAULTS: readonly Fault[] = [
  value("dfs.blocksize", "128MB", "128m", "134217728"),
  value("dfs.permissions.enabled", "no", "false (it then takes effect"),
  keys("Remove the setting that has no effect", "dfs.replication=2", "dfs.replication=3"),
  keys("Change to fs.defaultFS", "fs.default.name=hdfs://a"),
  keys("Set dfs.domain.socket.path", "dfs.client.read.shortcircuit=true"),
  keys("Map hosts with the table", "net.topology.table.file.name=/racks"),
  keys(
    "Map hosts with the script",
    "net.topology.node.switch.mapping.impl=org.apache.hadoop.net.TableMapping",
    "net.topology.script.file.name=/racks.sh",
  ),
  keys("Remove the quotes", 'fs.defaultFS="hdfs://a"'),
];

/** A fault in how one format is written. */
export interface TextFault {
  readonly fix: string;
  readonly file: string;
  readonly text: string;
  readonly meant?: string;
}

const inFile = (
  file: string,
  rows: (readonly [fix: string, text: string, meant?: string])[],
): TextFault[] => rows.map(([fix, text, meant]) => ({ fix, file, text, meant }));

export const TEXT_FAULTS: readonly TextFault[] = [
  ...inFile("spark-defaults.conf", [
    [
      "Double the backslashes",
      "spark.app.name C:\\users\\new\n",
      "spark.app.name C\\:\\\\users\\\\new\n",
    ],
    ["Double the backslashes (", "spark.app.name caf\\u00e\n"],
    ["Double the backslashes (", "spark.local.dir C:\\temp\n"],
    ["Change to 4", "spark.executor.cores 4 # note 1\n", "spark.executor.cores 4\n"],
    ["Change to 4g", "spark.executor.memory 4Gi # note 1\n", "spark.executor.memory 4096m\n"],
    ["Remove the quotes", 'spark.executor.cores "4"\n', "spark.executor.cores 4\n"],
    ["Remove the quotes (", 'spark.app.name "a"\n'],
    ["Remove the setting that", "spark.app.name a # note 1\nspark.app.name b\n"],
    ["Move the comment to its own line", "spark.eventLog.dir /logs # note 1\n"],
    ["Remove the blanks after the backslash", "spark.jars a.jar,\\ \n  b.jar\n"],
    ["Remove the byte order mark", "\uFEFFspark.app.name a\n"],
  ]),
  ...inFile("flink-conf.yaml", [
    ['Write "parallelism.default: "', "parallelism.default:4 # note 1\n"],
    ["Remove the line", "parallelism.default: # note 1\n"],
    ["Remove the quotes (the setting", '"parallelism.default": 4\n'],
    [
      "Write the keys in full",
      "execution: # note 1\n  # note 2\n  checkpointing:\n    interval: 5s # note 3\n",
    ],
    ["Change to 4", "parallelism.default: 4 // note 1\n", "parallelism.default: 4\n"],
  ]),
  ...inFile("config.yaml", [
    ["Replace the tabs", "parallelism.default:\t4 # note 1\n", "parallelism.default: 4\n"],
    [
      "Replace the tabs",
      "execution:\n\tcheckpointing:\n\t\tinterval: 5s\n",
      "execution.checkpointing.interval: 5s\n",
    ],
    [
      "Replace the tabs with spaces (4",
      "execution:\n    checkpointing:\n        interval: 10s\n\t\tmode: AT_LEAST_ONCE\n",
    ],
    [
      "Remove rest",
      "parallelism.default: 4\nrest: # note 1\n  # port: 8081\n",
      "parallelism.default: 4\n",
    ],
    [
      "Remove execution.checkpointing.dir (",
      "parallelism.default: 4\nexecution.checkpointing.dir: # note 1\n",
    ],
    ['Write "default: "', "taskmanager.numberOfTaskSlots: 2\nparallelism:\n  default:4\n"],
    ["Put the value in quotes", "parallelism.default: 4\npipeline.name: 1.10\n"],
    [
      "Remove the setting that",
      "execution:\n  checkpointing.timeout: 1min\n  # note 1\n  checkpointing.interval: 5s\n" +
        "execution.checkpointing.timeout: 2min\nexecution.checkpointing.interval: 9s\n",
    ],
  ]),
  ...inFile("spark.sh", [
    [
      "Move the comment above",
      "spark-submit --class A \\ # note 1\n  --conf spark.task.cpus=2 \\\n  job.jar\n",
    ],
    [
      "Remove the blanks after the backslash",
      "spark-submit --class A \\ \n  --conf spark.task.cpus=2 job.jar\n",
    ],
    ["Use LF line endings", "spark-submit --class A \\\r\n  --conf spark.task.cpus=2 job.jar\r\n"],
    [
      "Change to --executor-memory (",
      "spark-submit --class A --executor-memroy 2g job.jar # note 1\n",
    ],
    ["Remove the blank (", "spark-submit --class A --jars a.jar, b.jar job.jar # note 1\n"],
    ["Join the lists", "spark-submit --class A --jars a.jar \\\n  --jars b.jar job.jar # note 1\n"],
  ]),
  ...inFile("deployment.yaml", [
    [
      "Remove kubernetes.cluster-id (",
      "kind: FlinkDeployment\nspec:\n  flinkConfiguration:\n    # note 1\n" +
        '    kubernetes.cluster-id: orders\n    parallelism.default: "2"\n',
    ],
  ]),
  ...inFile("flink.sql", [
    [
      "Write '4'",
      "SET 'parallelism.default' = 4; -- note 1\n",
      "SET 'parallelism.default' = '4';\n",
    ],
  ]),
  ...inFile("job.py", [
    [
      "Remove the option",
      'import pyspark\nrows = spark.readStream.format("kafka").option("kafka.auto.offset.reset", "none").load()  # note 1\n',
    ],
    ["Change to sep", 'import pyspark\nrows = spark.read.csv("in", delimiter=";")  # note 1\n'],
  ]),
];
