import {
  COMPOSE,
  SPARK,
  testLeftAlone,
  testReported,
} from "../../../../../test/support/loading-rules";
import { commentInValue } from "./comment-in-value";

testReported(commentInValue, [
  [SPARK, " spark.yarn.queue a  # b\n", "# b", "comment", " # b\n spark.yarn.queue a\n"],
  [
    "compose.yaml",
    `${COMPOSE}rest.port: 1 # a\n`,
    "# a",
    "comment",
    `${COMPOSE}# a\n        rest.port: 1\n`,
  ],
]);

testLeftAlone([
  [
    SPARK,
    "spark.executor.cores 4 # refused, so reported as invalid\nspark.executor.instances '4'\n",
  ],
]);
