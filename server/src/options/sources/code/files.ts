// Which source files can get hold of an object that has settings.
import { languageOf } from "../../../project/identifiers";
import { isTestSource } from "../../../project/modules";
import type { SourceFile } from "../../../project/workspace";
import { Api } from "../../../semantic/apis/api";
import { namesPythonEngine } from "../../../semantic/apis/python";
import { dependsOnSpark } from "../../../semantic/apis/spark";
import { usersOf } from "../../../semantic/apis/users";
import { SETTINGS_CLASSES } from "./setters";

const users = usersOf({
  holders: new Api(
    SETTINGS_CLASSES.map(({ className }) => className).filter((name) => name.startsWith("org.")),
  ),
  /** These hand out a `TableConfig` to code that names nothing else of its package. */
  environments: new Api(
    ["java", "scala"].map(
      (api) => `org.apache.flink.table.api.bridge.${api}.StreamTableEnvironment`,
    ),
  ),
});

/** A test is read only for a hover or a completion in it, so it needs no shortcut. */
export function canReachSettings(file: SourceFile): boolean {
  if (languageOf(file) === "python") return namesPythonEngine(file);
  return isTestSource(file) || users.includes(file) || dependsOnSpark(file);
}
