import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { settingFor } from "./setting-for";
import { sparkJobOf } from "./spark-jobs";

test.each([
  [10, ["1"]],
  [3000, ["1", "2"]],
])("a job of %i statements may run with the cores %j", (length, cores) => {
  const workspace = workspaceOf(
    `
    //- Sessions.scala
    import org.apache.spark.sql.SparkSession
    object Sessions {
      def small() = SparkSession.builder().config("spark.executor.cores", "1").getOrCreate()
      def large() = SparkSession.builder().config("spark.executor.cores", "2").getOrCreate()
    }
    //- Job.scala
    object Job {
      def main(args: Array[String]): Unit = {
        val spark = Sessions.small()
        ${"println(1)\n        ".repeat(length)}
      }
    }`,
    { spark: "3.5" },
  );
  const job = sparkJobOf(fileOf(workspace, "/project/Job.scala"));
  expect(settingFor(job, "spark.executor.cores").settings.map(({ value }) => value)).toEqual(cores);
});
