import { test } from "vitest";
import { kryoBufferForModel } from "./kryo-buffer-for-model";
import { checkScalaJob, KRYO, markedKryo } from "../../../../test/support/spark-jobs";

test("a model with the default buffer", () => {
  const model = "import org.apache.spark.mllib.feature.Word2Vec";
  checkScalaJob([kryoBufferForModel], markedKryo("info: overflows"), "", model, "3.3").fix(
    "Raise the maximum",
  );
  checkScalaJob([kryoBufferForModel], KRYO, "", model, "3.4");
  checkScalaJob([kryoBufferForModel], KRYO, "", "", "3.3");
});

test.each([
  "// import org.apache.spark.ml.clustering.KMeans",
  "import org.apache.spark.mllib.regression.LabeledPoint",
  "import org.apache.spark.ml.feature.Tokenizer",
])("%s is no model", (line) => {
  checkScalaJob([kryoBufferForModel], KRYO, "", line, "3.3");
});
