import { SPARK, testFixed } from "../../../../../test/support/key-rules";
import { missingPrefix } from "./missing-prefix";

testFixed(missingPrefix, [
  [SPARK, "sql.shuffle.partitions 4", "drops", "spark.sql.shuffle.partitions 4"],
  [SPARK, "fs.s3a.endpoint x", "spark.hadoop.", "spark.hadoop.fs.s3a.endpoint x"],
]);
