import { locate, type Location } from "../../base/text";
import { atLeast } from "../../base/version";
import { fixBy } from "../../fixes/fix";
import { setForJobs } from "../../fixes/spark/job-settings";
import { filesOfJob } from "../../jobs/spark";
import { BUFFER_MAX_KEY } from "../../engines/spark/kryo/setup";
import { isPythonFile } from "../../jobs/spark-sharing";
import { atKey } from "../../options/setting";
import { engineVersion } from "../../project/engines";
import { dottedNamesIn, tokensOf } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import { NameSet } from "../../syntax/tokens";
import type { Rule } from "../rule";
import { isUnset, kryoChoices, mainsOfChoice } from "./shared/kryo-choices";

const MLLIB_ROOTS = new NameSet(["org", "pyspark"]);
const MLLIB_PACKAGE = /^(?:org\.apache\.spark|pyspark)\.ml(?:lib)?\.(\w+)(?:\.(\w+))?/;

/** The packages of MLlib whose models grow with the data. */
const MODEL_PACKAGES = new Set([
  "classification",
  "clustering",
  "fpm",
  "recommendation",
  "regression",
  "tree",
]);
/** These classes of those packages only hold input. */
const INPUT_CLASSES = new Set(["LabeledPoint", "Rating"]);
/** Of the package `feature`, only these models grow with the data. */
const FEATURE_MODELS = new NameSet([
  "Word2Vec",
  "Word2VecModel",
  "CountVectorizer",
  "CountVectorizerModel",
]);

/** Returns the first place where a file names such a model, or the package that it comes from. */
function modelIn(file: SourceFile): Location | undefined {
  const name = dottedNamesIn(file, MLLIB_ROOTS).find(({ parts }) => {
    const [, home = "", member = ""] = MLLIB_PACKAGE.exec(parts.join(".")) ?? [];
    if (home === "feature") return tokensOf(file).mentions(FEATURE_MODELS);
    return MODEL_PACKAGES.has(home) && !INPUT_CLASSES.has(member);
  });
  return name && locate(file.path, name);
}

function usesModel(main: SourceFile): boolean {
  return (isPythonFile(main) ? [main] : filesOfJob(main)).some(modelIn);
}

function job(more: string): string {
  return `from pyspark.ml.feature import Word2Vec
from pyspark.sql import SparkSession

builder = SparkSession.builder.config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
spark = builder${more}.getOrCreate()
model = Word2Vec(inputCol="words").fit(spark.read.parquet("texts"))
`;
}

export const kryoBufferForModel: Rule = {
  id: "spark/kryo-buffer-for-model",
  severity: "info",
  docs: {
    summary: "A job on Spark 3.3 uses an MLlib model under Kryo, with the default buffer maximum.",
    why: `On Spark 3.3, a task's result must fit into Kryo's buffer as a whole, and parts of a model grow with the data. Past \`${BUFFER_MAX_KEY}\`, 64m by default, the job fails with "Kryo serialization failed: Buffer overflow".`,
    example: {
      file: "job.py",
      spark: "3.3",
      bad: job(""),
      good: job(`.config("${BUFFER_MAX_KEY}", "512m")`),
    },
    fixes:
      "An unsafe fix raises the maximum to 512m. The buffer grows only as far as it is needed.",
    limits:
      "It cannot know the size of a model. Setting the key to any value silences it. It is silent from Spark 3.4, which streams a task's result, as every version does a broadcast.",
  },
  *check(workspace) {
    for (const choice of kryoChoices(workspace)) {
      const { setting, files } = choice;
      if (atLeast(engineVersion(setting.group.file, "spark").version, "3.4")) continue;
      const models = files.flatMap((file) => modelIn(file) ?? []);
      const related = models.map((at) => ({ at, message: "The model is named here." }));
      if (related.length === 0 || !isUnset(choice, BUFFER_MAX_KEY)) continue;
      yield {
        at: atKey(setting),
        message: `The job uses an MLlib model, and on Spark 3.3 a large one overflows ${BUFFER_MAX_KEY}, which is 64m by default`,
        related,
        fixes: () =>
          fixBy(
            "Raise the maximum to 512m (tasks may use more memory)",
            false,
            setForJobs(mainsOfChoice(choice).filter(usesModel), BUFFER_MAX_KEY, "512m"),
          ),
      };
    }
  },
};
