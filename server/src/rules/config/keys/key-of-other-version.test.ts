import { SPARK, testFixed } from "../../../../../test/support/key-rules";
import { keyOfOtherVersion } from "./key-of-other-version";

testFixed(keyOfOtherVersion, [
  [SPARK, "spark.sql.scripting.enabled true\nspark.master yarn", "from 4.0", "spark.master yarn"],
]);
