// The functions that PySpark pickles and runs in its workers.
import { memo } from "../../../base/memo";
import { mayMention } from "../../../project/identifiers";
import { filesWhere } from "../../../project/workspace";
import { namesPySpark } from "../../../semantic/apis/python";
import { PYTHON_CLASSES } from "../../../semantic/typing/python/library";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";
import { functionOf, type PythonFunction } from "./code";
import { udfsIn } from "./udfs";

export interface PythonTask {
  /** The method or function that is given it. */
  readonly operation: string;
  /** Absent for a decorated function. */
  readonly argument: Expr | undefined;
  readonly fn: PythonFunction | undefined;
}

function words(text: string): string[] {
  return text.split(/\s+/);
}

/** No other common library has these, so they count on a receiver of an unknown type too. */
const ONLY_IN_SPARK = words(`foreachPartition mapPartitions mapPartitionsWithIndex flatMapValues
  reduceByKey reduceByKeyLocally foldByKey aggregateByKey combineByKey treeReduce treeAggregate
  mapInPandas mapInArrow applyInPandas applyInArrow applyInPandasWithState`);
const OF_RDD = words(`map flatMap mapValues filter foreach keyBy groupBy sortBy reduce fold
  aggregate takeOrdered top max min`);

const OPERATIONS = new Map<string, readonly string[]>([
  [PYTHON_CLASSES.RDD, OF_RDD],
  [PYTHON_CLASSES.DataFrame, ["foreach"]],
  // The function of `foreachBatch` runs on the driver.
  [PYTHON_CLASSES.DataStreamWriter, ["foreach"]],
]);

const UDF_MAKERS = ["udf", "pandas_udf", "arrow_udf"];
const NAMES = new NameSet([...UDF_MAKERS, ...ONLY_IN_SPARK, ...OF_RDD]);

export const filesWithTasks = filesWhere((file) => namesPySpark(file) && mayMention(file, NAMES));

/** Returns the class of a receiver, also where only a property such as `.rdd` tells it. */
function receiverClassOf(start: TypedFile, { receiver, expr }: Call): string | undefined {
  if (receiver.kind === "class") return receiver.name;
  let link = expr.kind === "call" && expr.target ? originOf(start, expr.target).expr : undefined;
  const keepsClass = /^(?:map|flatMap|filter|mapValues|mapPartitions|distinct|option|outputMode)$/;
  while (link?.kind === "call" && keepsClass.test(link.name)) link = link.target;
  if (link?.kind !== "select") return undefined;
  if (link.name === "writeStream") return PYTHON_CLASSES.DataStreamWriter;
  return link.name === "rdd" ? PYTHON_CLASSES.RDD : undefined;
}

function sendsFunctions(typed: TypedFile, call: Call): boolean {
  const { name, method, expr, receiver } = call;
  if (method || expr.kind !== "call" || !expr.target) return false;
  if (ONLY_IN_SPARK.includes(name))
    return receiver.kind !== "class" || receiver.name.startsWith("pyspark.");
  if (!OF_RDD.includes(name)) return false;
  return OPERATIONS.get(receiverClassOf(typed, call) ?? "")?.includes(name) ?? false;
}

export const tasksIn = memo((typed: TypedFile): PythonTask[] => [
  ...udfsIn(typed).map(({ maker, argument, fn }) => ({ operation: maker, argument, fn })),
  ...typed
    .callsAt(0)
    .filter((call) => sendsFunctions(typed, call))
    .flatMap(({ name, expr }) =>
      expr.args.map((argument) => ({
        operation: name,
        argument,
        fn: functionOf({ typed, expr: argument }),
      })),
    ),
]);
