import { engineVersion } from "../../project/engines";
import type { Schema } from "../schema";
import { flinkCatalog } from "./catalog";

export const flinkSchema: Schema = {
  engine: "flink",
  catalogFor: (file) => flinkCatalog(file.workspace.toolkit, engineVersion(file, "flink").version),
  forwards: { prefix: "flink.hadoop.", to: "hadoop" },
  noteTopics: [
    "checkpoints",
    "execution",
    "kubernetes",
    "memory",
    "network",
    "restart",
    "serialization",
    "state",
    "table",
  ],
  myths: new Map([
    [
      "pipeline.strict-pojo-validation",
      {
        truth:
          "is in no Flink release, so it does nothing; pipeline.generic-types: false makes a job fail on a Kryo fallback",
        opposite: "pipeline.generic-types",
      },
    ],
  ]),
};
