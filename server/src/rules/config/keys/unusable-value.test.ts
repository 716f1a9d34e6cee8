import { FLINK, testFixed } from "../../../../../test/support/key-rules";
import { unusableValue } from "./unusable-value";

testFixed(unusableValue, [
  [
    FLINK,
    "restart-strategy.type: fixed_delay",
    "fixed-delay",
    "restart-strategy.type: fixed-delay",
  ],
]);
