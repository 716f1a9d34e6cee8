import { NEW, testReported } from "../../../../../test/support/loading-rules";
import { pastLimit } from "./past-limit";

testReported(pastLimit, [
  [NEW, `rest.port: 1\na: ${"[".repeat(5000)}`, "", "100 levels"],
  [NEW, "rest.port: 1\na: &a {b: *a}\n", "", "expand"],
]);
