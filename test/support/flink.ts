import { check, type Options } from "./tester";

export const FLINK_IMPORTS = [
  "java.util",
  "java.time",
  "lombok",
  ...["functions", "state", "typeinfo", "serialization"].map(
    (name) => `org.apache.flink.api.common.${name}`,
  ),
  ...["tuple", "typeutils", "functions"].map((name) => `org.apache.flink.api.java.${name}`),
  ...["datastream", "environment", "functions"].map(
    (name) => `org.apache.flink.streaming.api.${name}`,
  ),
  "org.apache.flink.configuration",
  "org.apache.flink.util",
]
  .map((name) => `import ${name}.*;`)
  .join(" ");

/** `check` on Flink 1.20, with the packages of a typical job imported. */
export function checkFlink(fixture: string, options: Options = {}) {
  return check(fixture, { flink: "1.20", imports: FLINK_IMPORTS, ...options });
}
