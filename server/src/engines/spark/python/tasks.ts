// The functions that PySpark pickles and runs in its workers.
import { memo } from "../../../base/memo";
import { words } from "../../../base/text";
import { mayMention } from "../../../project/identifiers";
import { filesWhereText } from "../../../project/assumption";
import { namesPySpark } from "../../../semantic/apis/python";
import { PYTHON_CLASSES } from "../../../semantic/typing/python/library";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";
import { functionOf, type PythonFunction } from "./code";
import { type PythonUdf, udfsIn } from "./udfs";

export interface PythonTask {
  /** The method or function that is given it. */
  readonly operation: string;
  /** Absent for a decorated function. */
  readonly argument: Expr | undefined;
  readonly fn: PythonFunction | undefined;
  readonly udf?: PythonUdf;
}

/**
 * No other common library has these, so they count on a receiver of an unknown type too. The
 * function of `foreachBatch` runs on the driver.
 */
const ONLY_IN_SPARK = words(`foreachPartition mapPartitions mapPartitionsWithIndex flatMapValues
  reduceByKey reduceByKeyLocally foldByKey aggregateByKey combineByKey treeReduce treeAggregate
  foreach flatMap mapValues mapInPandas mapInArrow applyInPandas applyInArrow applyInPandasWithState`);
const OF_RDD = words(`map filter keyBy groupBy sortBy reduce fold
  aggregate takeOrdered top max min`);

const UDF_MAKERS = ["udf", "pandas_udf", "arrow_udf"];
const NAMES = new NameSet([...UDF_MAKERS, ...ONLY_IN_SPARK, ...OF_RDD]);

export const filesWithTasks = filesWhereText(
  (file) => namesPySpark(file) && mayMention(file, NAMES),
);

/** Tells whether a call is on an RDD, also where only the property `.rdd` says so. */
function isOnRdd(typed: TypedFile, { receiver, expr }: Call): boolean {
  if (receiver.kind === "class") return receiver.name === PYTHON_CLASSES.RDD;
  let link = expr.kind === "call" && expr.target ? originOf(typed, expr.target).expr : undefined;
  const givesRdd = /^(?:map|flatMap|filter|mapValues|mapPartitions|distinct|keyBy|reduceByKey)$/;
  while (link?.kind === "call" && givesRdd.test(link.name)) link = link.target;
  return link?.kind === "select" && link.name === "rdd";
}

function sendsFunctions(typed: TypedFile, call: Call): boolean {
  const { name, method, expr, receiver } = call;
  if (method || expr.kind !== "call" || !expr.target) return false;
  if (ONLY_IN_SPARK.includes(name))
    return receiver.kind !== "class" || receiver.name.startsWith("pyspark.");
  return OF_RDD.includes(name) && isOnRdd(typed, call);
}

export const tasksIn = memo((typed: TypedFile): PythonTask[] => [
  ...udfsIn(typed).map((udf) => ({
    operation: udf.maker,
    argument: udf.argument,
    fn: udf.fn,
    udf,
  })),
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
