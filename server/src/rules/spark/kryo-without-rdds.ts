import { memo, memoBy } from "../../base/memo";
import { REGISTRATOR_KEY } from "../../engines/spark/kryo/setup";
import { groupsOf } from "../../options/groups";
import { atKey, textOf } from "../../options/setting";
import {
  dottedNamesIn,
  identifiersIn,
  stringLiteralsIn,
  tokensOf,
} from "../../project/identifiers";
import { moduleAt, moduleFolderOf } from "../../project/modules";
import type { SourceFile, Workspace } from "../../project/workspace";
import { callsNamedLike } from "../../semantic/apis/calls";
import { SPARK } from "../../semantic/apis/spark";
import { shortName } from "../../semantic/symbols/symbols";
import { NameSet } from "../../syntax/tokens";
import type { Rule } from "../rule";
import { isPython, isUnset, type KryoChoice, kryoChoices } from "./shared/kryo-choices";

/** The name of a class or method that has one of these words in it may lead to an RDD. */
const RDD_WORDS = [SPARK.rdd, SPARK.stream, SPARK.context].flatMap(({ owners }) =>
  owners.map(shortName),
);

/** These libraries send their own objects through the serializer, and some insist on Kryo. */
const KRYO_LIBRARY =
  /spark[.-](?:ml|graphx)|graphframes|hudi|hoodie|sedona|geomesa|geotrellis|spark-?nlp|johnsnowlabs|spark\.sql\.extensions/i;
const SPARK_ROOTS = new NameSet(["spark", "pyspark"]);

function maySerializeObjects(file: SourceFile): boolean {
  return (
    identifiersIn(file).some((name) => RDD_WORDS.some((word) => name.includes(word))) ||
    tokensOf(file).mentions(SPARK.toRdd.identifiers) ||
    callsNamedLike(file, SPARK.binaryEncoder).some(({ name }) => name === "kryo")
  );
}

const namesKryoLibrary = memo((file: SourceFile) =>
  [
    ...identifiersIn(file),
    ...stringLiteralsIn(file),
    ...dottedNamesIn(file, SPARK_ROOTS).map(({ parts }) => parts.join(".")),
  ].some((name) => KRYO_LIBRARY.test(name)),
);

/** Tells whether the code, the settings or the dependencies of a module name such a library. */
const usesKryoLibrary = memoBy((workspace: Workspace, module) => {
  const isInModule = (file: SourceFile): boolean => moduleFolderOf(file) === module;
  const settings = groupsOf(workspace, "spark")
    .filter(({ file }) => isInModule(file))
    .flatMap((group) => group.settings);
  const dependencies = moduleAt(workspace, module)?.dependencies ?? [];
  const declared = [
    ...settings.flatMap((setting) => [setting.key, textOf(setting) ?? ""]),
    ...dependencies.flatMap(({ group, artifact }) => [group, artifact]),
  ];
  return (
    declared.some((name) => KRYO_LIBRARY.test(name)) ||
    workspace.files().filter(isInModule).some(namesKryoLibrary)
  );
});

function isIdle(choice: KryoChoice): boolean {
  const { setting, files } = choice;
  const { file, medium } = setting.group;
  const mayServeOtherJobs = medium === "spark-properties";
  if (mayServeOtherJobs || setting.implied || !isUnset(choice, REGISTRATOR_KEY)) return false;
  if (!isPython(setting.group) && files.some(maySerializeObjects)) return false;
  return !usesKryoLibrary(file.workspace, moduleFolderOf(file));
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
