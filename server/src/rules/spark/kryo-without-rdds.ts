import { memo } from "../../base/memo";
import { REGISTRATOR_KEY } from "../../engines/spark/kryo/setup";
import { moduleFolderOf } from "../../project/modules";
import type { SourceFile } from "../../project/workspace";
import { atKey } from "../config/support";
import type { Rule } from "../rule";
import { isPython, isUnset, type KryoChoice, kryoChoices } from "./shared/kryo-choices";

const JVM_OBJECTS = /RDD|\.rdd\b|[sS]parkContext|DStream|\bEncoders\s*\.\s*(?:kryo|[{_*])/;
/**
 * These send objects of their own through the serializer, and some refuse to start without Kryo.
 */
const LIBRARY =
  /spark\.(?:ml|graphx)|graphframes|hudi|hoodie|sedona|geomesa|geotrellis|sparknlp|johnsnowlabs|spark\.sql\.extensions/i;

const namesLibrary = memo((file: SourceFile) => LIBRARY.test(file.text));

function isIdle(choice: KryoChoice): boolean {
  const { setting, files } = choice;
  const { file, medium } = setting.group;
  if (medium === "spark-properties" || setting.implied || !isUnset(choice, REGISTRATOR_KEY))
    return false;
  if (!isPython(setting.group) && files.some(({ text }) => JVM_OBJECTS.test(text))) return false;
  return !file.workspace
    .files()
    .some((each) => namesLibrary(each) && moduleFolderOf(each) === moduleFolderOf(file));
}

const START = "from pyspark.sql import SparkSession\n\nspark = SparkSession.builder";

export const kryoWithoutRdds: Rule = {
  id: "spark/kryo-without-rdds",
  severity: "info",
  docs: {
    summary: "A job switches Kryo on, and uses only DataFrames or only Python.",
    why: "DataFrames and Datasets use encoders, and Python objects use pickle or Arrow. Kryo speeds up neither. It does no harm there.",
    example: {
      file: "job.py",
      bad: `${START}.config("spark.serializer", "org.apache.spark.serializer.KryoSerializer").getOrCreate()\n`,
      good: `${START}.getOrCreate()\n`,
    },
    limits:
      "It is silent in a properties file, which may serve other jobs, where a registrator is set, and where the module uses MLlib, GraphX, a SQL extension or a library that asks for Kryo, such as Hudi or Sedona.",
  },
  check: (workspace) =>
    kryoChoices(workspace)
      .filter(isIdle)
      .map(({ setting }) => ({
        at: atKey(setting),
        message: isPython(setting.group)
          ? "Kryo does little for a Python job: DataFrames use encoders, and Python objects use pickle or Arrow"
          : "Kryo does little for this job: it uses only DataFrames and Datasets, which have encoders of their own",
      })),
};
