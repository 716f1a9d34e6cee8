import { hadoopVersion } from "../../project/hadoop-version";
import type { Schema } from "../schema";
import { hadoopCatalog } from "./catalog";

export const hadoopSchema: Schema = {
  catalogFor: (file) => hadoopCatalog(file.workspace.toolkit, hadoopVersion(file)),
  noteTopics: ["hdfs", "locality", "s3"],
  myths: new Map([
    [
      "net.topology.script.number.of.cached.filenames",
      {
        truth:
          "is not a Hadoop key, so it does nothing; net.topology.script.number.args sets how many hosts one run of the script gets",
      },
    ],
  ]),
};
