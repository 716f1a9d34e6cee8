import { FLINK, testFixed } from "../../../../../test/support/key-rules";
import { falseAdvice } from "./false-advice";

testFixed(falseAdvice, [
  [
    FLINK,
    "pipeline.strict-pojo-validation: true",
    "no Flink release",
    "pipeline.generic-types: false",
  ],
]);
