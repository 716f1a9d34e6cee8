// What shows, in a file's text, that its workspace uses Flink or Spark. It only decides whether the
// server starts, so it may err on the side of yes. It must hold for each file that draws a finding
// on its own, which `test/start.test.ts` checks.
import { words } from "../base/text";
import { FLINK_NAMESPACE } from "./mentions";

export type Evidence = (text: string, path: string) => boolean;

function anyOf(...signs: (RegExp | Evidence)[]): Evidence {
  return (text, path) =>
    signs.some((sign) => (sign instanceof RegExp ? sign.test(text) : sign(text, path)));
}

function allOf(...signs: RegExp[]): Evidence {
  return (text) => signs.every((sign) => sign.test(text));
}

const ENGINE_PACKAGE = /\borg\.apache\.(?:flink|spark)\b/;
const ENGINE_IMPORT = /^(?![ \t]*(?:\*|\/\*))(?:(?!\/\/).)*\borg\.apache\.(?:flink|spark)\b/m;
const PYTHON_PACKAGE = /\b(?:py(?:spark|flink)|apache[-_]flink|awsglue)\b/i;
const VERSION = /\b(?:flink|spark)[._-]?version\b/i;
const IMAGE = /(?<![\w.-])(?:flink|spark)(?:-py)?:(?:v?\d|\$)|flink[\w.-]{0,80}:v?[\d.]+-scala/;
const DATABRICKS_SOURCE = /^\uFEFF?(?:#|\/\/|--) Databricks notebook source/;

/** A file's name, such as `spark.js`, is no key. */
const SPARK_KEY = new RegExp(
  String.raw`(?:(?<![\w./-])|\\[nt]|-D)spark\.(?!apache\.|(?:min\.)?(?:js|css|png|svg)\b)` +
    String.raw`[a-z]\w*(?:\.\w|\\?["']?[ \t]*[=: ])`,
);
const FLINK_KEY = new RegExp(
  String.raw`(?:(?<![\w.-])|\\[nt]|-y?D)(?:${FLINK_NAMESPACE.source}|(?:job|task)manager:)`,
);
/** In code, `state.backend` and its like are ordinary expressions. */
const QUOTED_FLINK_KEY = new RegExp(
  String.raw`(?:["'](?:flink:)?|-D)(?:${FLINK_NAMESPACE.source})`,
);
const QUOTED_SPARK_KEY = /(?:["':]|--conf[ =]+)spark\.(?!apache\.)[a-z]\w*(?:\.\w|=|["']\s*[,:-])/;
const HADOOP_SECTION = /hadoopConf\b|(?:"|: )(?:core|hdfs)-site\b(?!\.)/;

const LAUNCHER = anyOf(
  /\b(?:spark[23]?-(?:submit|shell|sql)|pyspark|(?:yarn|kubernetes)-session|standalone-job)\b/,
  /\bsql-(?:client|gateway)\.sh|\bflink["',\s\\-]{1,40}run\b|spark_?submit/i,
);
const CONFIG_FILE = anyOf(
  /\b(?:FLINK_PROPERTIES|flink-conf|spark-defaults|flinkConfiguration)\b/,
  allOf(/\bconfig\.yaml\b/, /(?<![a-z])flink/i),
);
const MANIFEST =
  /\b(?:Flink(?:(?:BlueGreen)?Deployment|SessionJob)|(?:Scheduled)?Spark(?:Application|Connect|Cluster))\b/;
const CDC_PIPELINE = allOf(/^\uFEFF?source:/m, /^\uFEFF?sink:/m);

const CONNECTOR = /'connector\\?'\s*=/;
const FLINK_SQL = anyOf(
  CONNECTOR,
  /\bWATERMARK\s+FOR\b|\bSTATEMENT\s+SET\b|\bWITH\s*\(\s*'[\w. -]+'\s*=/i,
  /'(?:co?n+ec?t[oe]r|topic|properties\.bootstrap\.servers|table-name|rows-per-second)'\s*=/i,
  /\bSET\s*'[\w-]+\./i,
  /\bSET\s*["`\s](?:execution|pipeline|table|sql-client|sql-gateway)\./i,
);
const SPARK_TABLE = allOf(/\bUSING\s+[\w.`]/i, /\bOPTIONS\s*\(/i);
const GIVEN_SESSION = /\b(?:spark|sqlContext)\s*\.(?:read|sql|table|conf|range|create|udf)/;
const PYTHON_API = /\.(?:writeStream|execute_sql|sql_query)\b|\bSpark\w*(?:Operator|Hook)\b/;

/** The first words of Flink's keys. */
const FLINK_SECTIONS =
  words(`$internal akka application-result-store blob classloader cleanup-strategy
  client cluster collect-sink compiler completed-application-store dstl env events execution
  external-resource external-resources fine-grained flink fs gs heartbeat high-availability
  historyserver internal io jmx job job-event job-manager job-result-store jobmanager jobstore
  kubernetes library-cache-manager local materialized-table metrics minicluster parallelism pekko
  pipeline plugin process python query queryable-state recovery resourcemanager rest
  restart-strategy s3 savepoints scheduler-mode security shuffle-service-factory sink slot
  slotmanager slow-task-detector sql-client sql-gateway state table task taskmanager timerservice
  traces user web workflow-scheduler yarn zookeeper`);

/** Many programs have a `config.yaml`, and Hydra even keeps it in `conf`, as Flink does. */
const FLINK_CONFIG: Evidence = (text, path) => {
  if (!/\/config\.yaml(?:\.template)?$/.test(path)) return false;
  const sections = [...text.matchAll(/^[\uFEFF{"']*([\w$-]+)["']?[ \t]*[.:]/gm)].map(
    ([, name = ""]) => name,
  );
  const isInPlace = path.includes("/conf/config.yaml") && !/^(?:defaults|hydra):/m.test(text);
  const telling = isInPlace ? FLINK_SECTIONS : ["execution", "state", "parallelism", "table"];
  return sections.some((name) => telling.includes(name));
};

const IN_STRINGS = anyOf(QUOTED_SPARK_KEY, QUOTED_FLINK_KEY, CONNECTOR, /spark-submit|flink run\b/);

export const IN_ANY_FILE = anyOf(/kryolens-ignore/);
export const IN_BUILD = anyOf(ENGINE_PACKAGE, VERSION);
export const IN_REQUIREMENTS = anyOf(PYTHON_PACKAGE);
export const IN_JVM_CODE = anyOf(ENGINE_IMPORT, DATABRICKS_SOURCE, IN_STRINGS);
export const IN_PYTHON = anyOf(
  PYTHON_PACKAGE,
  DATABRICKS_SOURCE,
  SPARK_KEY,
  GIVEN_SESSION,
  PYTHON_API,
  IN_STRINGS,
);
export const IN_SQL = anyOf(FLINK_SQL, SPARK_TABLE, FLINK_KEY, SPARK_KEY, DATABRICKS_SOURCE);
export const IN_NOTEBOOK = anyOf(IN_PYTHON, ENGINE_PACKAGE, allOf(/%sql\b/, /\bOPTIONS\s*\(/i));
export const IN_PROPERTIES = anyOf(SPARK_KEY, IMAGE, VERSION);
export const IN_DATA = anyOf(
  SPARK_KEY,
  FLINK_KEY,
  HADOOP_SECTION,
  LAUNCHER,
  CONFIG_FILE,
  CONNECTOR,
);
export const IN_SCRIPT = anyOf(IN_DATA, IMAGE, VERSION, /\$\{?FLINK|(?:job|task)manager\.sh/);
export const IN_YAML = anyOf(IN_SCRIPT, MANIFEST, CDC_PIPELINE, FLINK_CONFIG);
export const IN_HADOOP_SITE: Evidence = (text, path) =>
  text.includes("<configuration") || /\/(?:core|hdfs|yarn|mapred)-site\.xml/.test(path);
