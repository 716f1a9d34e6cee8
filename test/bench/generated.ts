// Projects of any size, each of which leans on one reader or on the job model.

type Files = Record<string, string>;

export interface Shape {
  readonly name: string;
  /** The count that a large project has. */
  readonly usual: number;
  files(count: number): Files;
}

const times = <T>(count: number, make: (i: number) => T) =>
  Array.from({ length: count }, (_, i) => make(i));

const lines = (count: number, make: (i: number) => string) => `${times(count, make).join("\n")}\n`;

const each = (count: number, make: (i: number) => [path: string, text: string]): Files =>
  Object.fromEntries(times(count, make));

const pom = (group: string, artifact: string, version: string) => ({
  "pom.xml": `<project><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
<dependencies><dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId>
<version>${version}</version></dependency></dependencies></project>`,
});

const FLINK = {
  ...pom("org.apache.flink", "flink-streaming-java", "1.20.1"),
  "conf/config.yaml": "parallelism.default: 2\n",
};

const SPARK = {
  ...pom("org.apache.spark", "spark-sql_2.12", "3.5.3"),
  "conf/spark-defaults.conf": "spark.executor.memory 2g\n",
};

const sparkSettings = (i: number) => [
  ["spark.dynamicAllocation.enabled", "true"],
  ["spark.dynamicAllocation.minExecutors", "2"],
  ["spark.dynamicAllocation.maxExecutors", `${i + 3}`],
  ["spark.kryoserializer.buffer.max", "512m"],
  ["spark.network.timeout", "600s"],
  ["spark.hadoop.fs.s3a.connection.maximum", "200"],
];

const sparkMap = (i: number) => JSON.stringify(Object.fromEntries(sparkSettings(i)));

const configCalls = (i: number) =>
  sparkSettings(i)
    .map(([key, value]) => `.config("${key}", "${value}")`)
    .join("");

const pySpark = (i: number) => `from pyspark.sql import SparkSession
from common import clean
spark = SparkSession.builder.appName("t${i}")${configCalls(i)}.getOrCreate()
spark.read.option("header", "true").csv("in").rdd.map(lambda row: clean(row)).count()
`;

const javaSparkJob = (i: number) => `package shop;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
public class Job${i} {
  public static class Sale${i} implements java.io.Serializable { public long id; }
  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().config(Confs.base())${configCalls(i)}.getOrCreate();
    new JavaSparkContext(spark.sparkContext()).textFile("in").map(line -> new Sale${i}())
        .repartition(2).count();
  }
}
`;

const CONFS = `package shop;
import org.apache.spark.SparkConf;
public class Confs {
  public static SparkConf base() {
    return new SparkConf().set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
        .set("spark.kryo.registrationRequired", "true");
  }
}
`;

const FLINK_IMPORTS = `package shop;
import org.apache.flink.api.common.functions.*;
import org.apache.flink.api.common.state.*;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
`;

const FLINK_HELPERS = {
  "src/main/java/shop/Click.java":
    "package shop;\npublic class Click { public String user; public java.util.List<String> tags; }\n",
  "src/main/java/shop/Count.java": `${FLINK_IMPORTS}
public class Count extends RichMapFunction<Click, Click> {
  private transient ValueState<Click> last;
  public void open(OpenContext context) {
    last = getRuntimeContext().getState(new ValueStateDescriptor<>("last", Click.class));
  }
  public Click map(Click click) throws Exception { last.update(click); return click; }
}
`,
  "src/main/java/shop/Envs.java": `${FLINK_IMPORTS}
public class Envs {
  public static StreamExecutionEnvironment create(Configuration conf) {
    conf.setString("execution.checkpointing.interval", "1 min");
    return StreamExecutionEnvironment.getExecutionEnvironment(conf);
  }
}
`,
};

const flinkJob = (i: number, steps: number): [string, string] => [
  `src/main/java/shop/Job${i}.java`,
  `${FLINK_IMPORTS}
public class Job${i} {
  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    conf.setString("pipeline.max-parallelism", "${i + 128}");
    StreamExecutionEnvironment env = Envs.create(conf);
    DataStream<Click> s0 = env.fromData(new Click()).uid("source");
${lines(steps, (n) => `    DataStream<Click> s${n + 1} = s${n}.keyBy(c -> c.user).map(new Count())${n % 2 ? "" : `.uid("u${n}")`};`)}
    s${steps}.print();
    env.execute();
  }
}
`,
];

const tables = (i: number) => `CREATE TABLE clicks${i} (
  id BIGINT, at_time TIMESTAMP(3), WATERMARK FOR at_time AS at_time - INTERVAL '5' SECOND
) WITH ('connector' = 'kafka', 'topic' = 't${i}', 'properties.bootstrap.servers' = 'kafka:9092',
  'scan.startup.mode' = 'earliest-offset', 'format' = 'json');
CREATE TABLE out${i} (id BIGINT) WITH ('connector' = 'print');
SET 'table.exec.state.ttl' = '${i + 1} min';
INSERT INTO out${i} SELECT id FROM clicks${i};
`;

const flinkManifest = (i: number) => `apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: job${i}
spec:
  flinkVersion: v1_20
  flinkConfiguration:
    taskmanager.numberOfTaskSlots: "${i + 1}"
    execution.checkpointing.interval: 1 min
    state.backend.type: rocksdb
  taskManager:
    resource: { memory: 2048m, cpu: 1 }
  job:
    entryClass: shop.Job${i}
`;

const sparkManifest = (i: number) => `apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
spec:
  mainClass: shop.Job${i}
  sparkConf: ${sparkMap(i)}
`;

const launchers = (i: number) => `#!/bin/bash
MAIN=shop.Job${i}
spark-submit --class "$MAIN" ${sparkSettings(i)
  .map((pair) => `--conf ${pair.join("=")}`)
  .join(" ")} shop.jar
flink run -c "$MAIN" -Dexecution.checkpointing.interval=${i + 1}s shop.jar
`;

const terraform = (i: number) => `resource "databricks_cluster" "c${i}" {
  spark_conf = {
${sparkSettings(i)
  .map(([key, value]) => `    "${key}" = "${value}"`)
  .join("\n")}
  }
}
`;

const dag = (i: number) => `from airflow import DAG
from airflow.providers.apache.spark.operators.spark_submit import SparkSubmitOperator
with DAG("d${i}") as dag:
    SparkSubmitOperator(task_id="t", application="etl/t${i}.py", conf=${sparkMap(i)})
`;

const notebook = (cells: string[]) =>
  JSON.stringify(
    {
      nbformat: 4,
      metadata: { kernelspec: { language: "python" } },
      cells: cells.map((cell) => ({ cell_type: "code", source: [cell], outputs: [] })),
    },
    null,
    1,
  );

const cell = (i: number) => `df${i} = spark.read.option("header", "true").csv("in${i}")
spark.conf.set("spark.sql.shuffle.partitions", "${i + 1}")
df${i}.rdd.map(lambda row: row[${i}]).count()`;

const datasets = (i: number) => `package shop
import org.apache.spark.sql.{Dataset, SparkSession}
case class Sale${i}(id: Long, price: Price, tags: Seq[String])
object Sales${i} {
  def load(spark: SparkSession): Dataset[Price] = {
    import spark.implicits._
    spark.read.parquet("in").as[Sale${i}].filter(_.id > 0).map(_.price)
  }
}
`;

const DUMP = "INSERT INTO orders VALUES (1024,'2024-01-01 10:00:00',19.99,'paid');\n".repeat(
  30_000,
);

export const SHAPES: Shape[] = [
  {
    name: "PySpark scripts",
    usual: 100,
    files: (count) => ({
      ...SPARK,
      "etl/common.py": "def clean(row):\n    return row\n",
      ...each(count, (i) => [`etl/t${i}.py`, pySpark(i)]),
    }),
  },
  {
    name: "Spark jobs in Java",
    usual: 30,
    files: (count) => ({
      ...SPARK,
      "src/main/java/shop/Confs.java": CONFS,
      ...each(count, (i) => [`src/main/java/shop/Job${i}.java`, javaSparkJob(i)]),
    }),
  },
  {
    name: "Flink jobs in Java",
    usual: 30,
    files: (count) => ({ ...FLINK, ...FLINK_HELPERS, ...each(count, (i) => flinkJob(i, 3)) }),
  },
  {
    name: "operators in one job",
    usual: 50,
    files: (count) => ({ ...FLINK, ...FLINK_HELPERS, ...each(1, (i) => flinkJob(i, count)) }),
  },
  {
    name: "Scala files with Datasets",
    usual: 50,
    files: (count) => ({
      ...SPARK,
      "src/main/scala/shop/Price.scala": "package shop\ncase class Price(cents: Long)\n",
      ...each(count, (i) => [`src/main/scala/shop/Sales${i}.scala`, datasets(i)]),
    }),
  },
  {
    name: "own keys for each engine",
    usual: 300,
    files: (count) => ({
      ...FLINK,
      "conf/config.yaml": lines(count, (i) => `taskmanager.custom.opt${i}: ${i}`),
      "conf/spark-defaults.conf": lines(count, (i) => `spark.sql.myOption${i} 1`),
    }),
  },
  {
    name: "SQL dumps of 2 MB",
    usual: 10,
    files: (count) => each(count, (i) => [`t${i}.sql`, DUMP]),
  },
  {
    name: "pipelines in one SQL script",
    usual: 50,
    files: (count) => ({ ...FLINK, "all.sql": lines(count, tables) }),
  },
  {
    name: "Flink SQL scripts",
    usual: 100,
    files: (count) => ({ ...FLINK, ...each(count, (i) => [`sql/t${i}.sql`, tables(i)]) }),
  },
  {
    name: "manifests for each engine",
    usual: 50,
    files: (count) =>
      each(count, (i) => [`deploy/job${i}.yaml`, `${flinkManifest(i)}---\n${sparkManifest(i)}`]),
  },
  {
    name: "Terraform and JSON files each",
    usual: 50,
    files: (count) => ({
      ...each(count, (i) => [`infra/c${i}.tf`, terraform(i)]),
      ...each(count, (i) => [`jobs/j${i}.json`, `{"new_cluster": {"spark_conf": ${sparkMap(i)}}}`]),
    }),
  },
  {
    name: "shell scripts with launchers",
    usual: 50,
    files: (count) => ({ ...SPARK, ...each(count, (i) => [`bin/run${i}.sh`, launchers(i)]) }),
  },
  {
    name: "Airflow DAGs",
    usual: 50,
    files: (count) => ({ ...SPARK, ...each(count, (i) => [`dags/d${i}.py`, dag(i)]) }),
  },
  {
    name: "cells in one notebook",
    usual: 100,
    files: (count) => ({ "a.ipynb": notebook([pySpark(0), ...times(count, cell)]) }),
  },
];
