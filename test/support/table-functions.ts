import { TABLE_FUNCTION_RULES } from "../../server/src/rules/flink/table";
import { check, type Options } from "./tester";

const PACKAGES = ["annotation", "api", "api.bridge.java", "api.dataview", "functions"]
  .map((name) => `org.apache.flink.table.${name}`)
  .concat("org.apache.flink.types", "org.apache.flink.streaming.api.datastream");

export const TABLE_IMPORTS = [...PACKAGES, "java.util", "java.math", "java.time"]
  .map((name) => `import ${name}.*;`)
  .join(" ");

/** `check` with the rules on functions, on Flink 1.20, and with the Table API imported. */
export function checkFunctions(fixture: string, options: Options = {}) {
  const imports = fixture.includes(".scala")
    ? PACKAGES.map((name) => `import ${name}._;`).join(" ")
    : TABLE_IMPORTS;
  return check(fixture, { flink: "1.20", imports, rules: TABLE_FUNCTION_RULES, ...options });
}

/** A Java class that registers each of some classes or instances. */
export function registering(...functions: string[]) {
  const calls = functions.map((each) => `tables.createTemporarySystemFunction("f", ${each});`);
  return `class Job { void run(TableEnvironment tables) { ${calls.join(" ")} } }`;
}
