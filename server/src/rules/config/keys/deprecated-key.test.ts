import { FLINK, testFixed } from "../../../../../test/support/key-rules";
import { deprecatedKey } from "./deprecated-key";

testFixed(deprecatedKey, [
  [FLINK, "state.backend: rocksdb", "use state.backend.type", "state.backend.type: rocksdb"],
]);
