// Which source files can get hold of an object that has settings.
import { entry } from "../../../base/memo";
import { isTestSource } from "../../../project/modules";
import type { SourceFile } from "../../../project/workspace";
import { Api } from "../../../semantic/apis/api";
import { namesPythonEngine } from "../../../semantic/apis/python";
import { sparkUsers } from "../../../semantic/apis/spark";
import { type LibraryUsers, usersOf } from "../../../semantic/apis/users";
import type { NameSet } from "../../../syntax/tokens";
import type { SchemaId } from "../../setting";
import { SETTINGS_CLASSES, setterNamesOf } from "./setters";

function holdersOf(schema: SchemaId): Api {
  const classes = SETTINGS_CLASSES.filter((each) => each.schema === schema);
  return new Api(
    classes.map(({ className }) => className).filter((name) => name.startsWith("org.")),
  );
}

const flinkUsers = usersOf({
  holders: holdersOf("flink"),
  /** These hand out a `TableConfig` to code that names nothing else of its package. */
  environments: new Api(
    ["java", "scala"].map(
      (api) => `org.apache.flink.table.api.bridge.${api}.StreamTableEnvironment`,
    ),
  ),
});

/** The users of each library, and the settings that they can make. Spark hands out Hadoop's too. */
const USERS: readonly (readonly [LibraryUsers, ...SchemaId[]])[] = [
  [flinkUsers, "flink"],
  [sparkUsers, "spark", "hadoop"],
  [usersOf({ holders: holdersOf("hadoop") }), "hadoop"],
];

/** A test is read only for a hover or a completion in it, so it needs no shortcut. */
function schemasWithinReachOf(file: SourceFile): SchemaId[] {
  const isPython = file.language === "python";
  if (isPython && !namesPythonEngine(file)) return [];
  return USERS.flatMap(([users, ...schemas]) =>
    isPython || isTestSource(file) || users.includes(file) ? schemas : [],
  );
}

export function canReachSettings(file: SourceFile): boolean {
  return schemasWithinReachOf(file).length > 0;
}

const namesBySchemas = new Map<string, NameSet>();

/** Returns the identifiers of which a file needs one in order to make a setting. */
export function setterNamesFor(file: SourceFile): NameSet {
  const schemas = schemasWithinReachOf(file);
  const classes = (): typeof SETTINGS_CLASSES =>
    SETTINGS_CLASSES.filter(({ schema }) => schemas.includes(schema));
  return entry(namesBySchemas, schemas.join(), () => setterNamesOf(classes()));
}
