import { expect, test } from "vitest";
import {
  check,
  DEFAULTS,
  found,
  like,
  submit,
} from "../../../../../test/support/spark-config-rules";

test("a heartbeat at the default timeout", () => {
  const fixed = check(`
    //- ${DEFAULTS}
    spark.executor.heartbeatInterval 2min
    #                                ^^^^ error: less than spark.network.timeout (120s by default)
  `).fix("Set spark.executor.heartbeatInterval");
  expect(fixed[DEFAULTS]).toContain("heartbeatInterval 30s");
});

test("a timeout under the checking interval", () => {
  const fixed = check(`
    //- ${DEFAULTS}
    spark.network.timeout 30s
    #                     ^^^ error: spark.network.timeoutInterval (60s by default)
  `).fix("Set spark.network.timeoutInterval");
  expect(fixed[DEFAULTS]).toMatch(/timeoutInterval\s+15s/);
});

test.each([
  "spark.network.timeout=600s",
  "spark.network.timeout=$TIMEOUT",
  "spark.executor.heartbeatInterval=10s",
])("a command with %s may settle it", (setting) =>
  expect(found("spark.executor.heartbeatInterval 200s", { "run.sh": submit(setting) })).toEqual([]),
);

test("a command is judged with the defaults file, and apart from other commands", () => {
  const scripts = {
    "a.sh": submit("spark.executor.heartbeatInterval=400s"),
    "b.sh": submit("spark.network.timeout=900s"),
  };
  expect(found("spark.network.timeout 300s", scripts)).toEqual(
    like(String.raw`^error: .*spark.network.timeout \(300s\)`),
  );
  expect(found("spark.network.timeout 500s", scripts)).toEqual([]);
  expect(found("spark.master yarn", scripts)).toEqual(like("^warning: .*cluster's defaults"));
});

test("a value that is refused by itself is not compared", () => {
  expect(found("spark.executor.heartbeatInterval 200s; spark.network.timeout 10 minutes")).toEqual(
    [],
  );
});
