// The one table of the classes that hold settings, and of the methods that make them. The reader,
// its shortcuts and completion are all derived from it.
import { Api, CONSTRUCTOR } from "../../../semantic/apis/api";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import type { Type } from "../../../semantic/symbols/types";
import { PYTHON_CLASSES } from "../../../semantic/typing/python/library";
import type { Call } from "../../../semantic/typing/typed-body";
import { NameSet } from "../../../syntax/tokens";
import type { SchemaId } from "../../setting";

export type Setter =
  /** It takes a key and a value, or a single argument that holds several settings. */
  | { readonly kind: "pair"; readonly onlyIfMissing?: true; readonly takesNoText?: true }
  /** It sets one key to its argument, or to `value` where that is given. */
  | { readonly kind: "implied"; readonly key: string; readonly value?: string }
  /** It makes or starts the object, or sets what is not checked. */
  | { readonly kind: "other" };

export type Kind =
  | "SparkConf"
  | "Builder"
  | "RuntimeConfig"
  | "SQLContext"
  | "TableConfig"
  | "Configuration"
  | "Hadoop";

export interface SettingsClass {
  readonly kind: Kind;
  readonly schema: SchemaId;
  readonly className: string;
  readonly setters: Readonly<Record<string, Setter>>;
  /** The setter that a fix calls to add a setting. */
  readonly adder: string;
}

const PAIR: Setter = { kind: "pair" };
const TYPED: Setter = { kind: "pair", takesNoText: true };
const IF_MISSING: Setter = { kind: "pair", onlyIfMissing: true };
const OTHER: Setter = { kind: "other" };
const MASTER: Setter = { kind: "implied", key: "spark.master" };
const APP_NAME: Setter = { kind: "implied", key: "spark.app.name" };
const KRYO: Setter = {
  kind: "implied",
  key: "spark.serializer",
  value: "org.apache.spark.serializer.KryoSerializer",
};

const SPARK_CONF = { kind: "SparkConf", schema: "spark", adder: "set" } as const;
const SPARK_CONF_SETTERS = {
  [CONSTRUCTOR]: OTHER,
  set: PAIR,
  setAll: PAIR,
  setIfMissing: IF_MISSING,
  setMaster: MASTER,
};
const BUILDER = { kind: "Builder", schema: "spark", adder: "config" } as const;
const BUILDER_SETTERS = { builder: OTHER, getOrCreate: OTHER, config: PAIR, master: MASTER };
const RUNTIME_CONFIG = { kind: "RuntimeConfig", schema: "spark", adder: "set" } as const;
const SQL_CONTEXT = { kind: "SQLContext", schema: "spark", adder: "setConf" } as const;
const TABLE_CONFIG = { kind: "TableConfig", schema: "flink", adder: "set" } as const;
const CONFIGURATION = { kind: "Configuration", schema: "flink" } as const;
const TYPED_SETTERS = { setLong: TYPED, setBoolean: TYPED, setFloat: TYPED, setDouble: TYPED };

/** A class comes before its supertypes. */
export const SETTINGS_CLASSES: readonly SettingsClass[] = [
  {
    ...SPARK_CONF,
    className: "org.apache.spark.SparkConf",
    setters: { ...SPARK_CONF_SETTERS, setAppName: OTHER, registerKryoClasses: KRYO },
  },
  {
    ...SPARK_CONF,
    className: PYTHON_CLASSES.SparkConf,
    setters: { ...SPARK_CONF_SETTERS, setAppName: APP_NAME },
  },
  {
    ...BUILDER,
    className: "org.apache.spark.sql.SparkSession$Builder",
    setters: { ...BUILDER_SETTERS, appName: OTHER },
  },
  {
    ...BUILDER,
    className: PYTHON_CLASSES.Builder,
    setters: { ...BUILDER_SETTERS, appName: APP_NAME },
  },
  { ...RUNTIME_CONFIG, className: "org.apache.spark.sql.RuntimeConfig", setters: { set: PAIR } },
  { ...RUNTIME_CONFIG, className: PYTHON_CLASSES.RuntimeConfig, setters: { set: PAIR } },
  { ...SQL_CONTEXT, className: "org.apache.spark.sql.SQLContext", setters: { setConf: PAIR } },
  { ...SQL_CONTEXT, className: PYTHON_CLASSES.SQLContext, setters: { setConf: PAIR } },
  {
    ...TABLE_CONFIG,
    className: "org.apache.flink.table.api.TableConfig",
    setters: { set: PAIR, addConfiguration: PAIR },
  },
  {
    ...TABLE_CONFIG,
    className: PYTHON_CLASSES.TableConfig,
    setters: { set: PAIR, add_configuration: PAIR },
  },
  {
    ...CONFIGURATION,
    className: "org.apache.flink.configuration.WritableConfig",
    adder: "setString",
    setters: {
      ...TYPED_SETTERS,
      set: PAIR,
      setString: PAIR,
      setInteger: TYPED,
      addAll: PAIR,
      fromMap: PAIR,
    },
  },
  {
    ...CONFIGURATION,
    className: PYTHON_CLASSES.Configuration,
    adder: "set_string",
    setters: {
      set_string: PAIR,
      set_integer: TYPED,
      set_boolean: TYPED,
      set_float: TYPED,
      add_all: PAIR,
    },
  },
  {
    kind: "Hadoop",
    schema: "hadoop",
    className: PYTHON_CLASSES.HadoopConfiguration,
    adder: "set",
    setters: {
      ...TYPED_SETTERS,
      set: PAIR,
      setInt: TYPED,
      setIfUnset: IF_MISSING,
      addResource: PAIR,
    },
  },
];

function apiOf({ className, setters }: SettingsClass): Api {
  return new Api([className], Object.keys(setters));
}

/** One API for each class of the table. */
export const SETTER_APIS = SETTINGS_CLASSES.map(apiOf);

/** Returns the identifiers that code needs in order to make or set up one of some classes. */
export function setterNamesOf(classes: readonly SettingsClass[]): NameSet {
  const names = classes.flatMap((each) => [...apiOf(each).identifiers.names]);
  // No class of the project counts as fresh, so a call of `super` makes no difference.
  return new NameSet(names.filter((name) => name !== "super"));
}

export function settingsClassOf(type: Type): SettingsClass | undefined {
  return SETTINGS_CLASSES.find(({ className }) => isSubtype(type, className));
}

export function kindOf(type: Type): Kind | undefined {
  return settingsClassOf(type)?.kind;
}

export function setterNamed(holder: SettingsClass | undefined, name: string): Setter | undefined {
  return holder && Object.hasOwn(holder.setters, name) ? holder.setters[name] : undefined;
}

/** A static method such as `builder` belongs to the class of what it makes. */
export function setterOf({ name, receiver, result }: Call): Setter | undefined {
  return setterNamed(settingsClassOf(receiver) ?? settingsClassOf(result), name);
}
