// One shape for a setting, wherever it is written.
import { locate, type Location, type Span } from "../base/text";
import type { SourceFile } from "../project/workspace";
import type { Problem } from "./problem";
import type { SchemaName } from "./schemas";
import type { Table } from "./table";

/**
 * Names a schema of `schemas.ts`. A schema whose options differ by format or connector adds that
 * after a colon.
 */
export type SchemaId = SchemaName | `${SchemaName}:${string}`;

/** How a group of settings gets to its engine. */
export type Medium =
  | "spark-properties"
  | "flink-conf.yaml"
  | "config.yaml"
  | "hadoop-xml"
  | "command-line"
  | "sql"
  | "manifest"
  | "compose"
  | "code";

/** A value as the loader hands it over. Only YAML has lists and maps. */
export type SettingValue =
  string | readonly SettingValue[] | { readonly [key: string]: SettingValue };

export interface Replacement extends Location {
  readonly text: string;
}

/**
 * The edits that make one change, or undefined where it cannot be made. Quoting, escapes, nesting
 * and line endings are the source's own.
 */
export type Change = readonly Replacement[] | undefined;

/** How the source of a setting spells a change to it, whether or not that change does harm. */
export interface SettingEdits {
  readonly rename: (key: string) => Change;
  readonly setValue: (value: string) => Change;
  readonly remove: () => Change;
}

/** How the source of a group spells one more setting, whether or not that does harm. */
export interface GroupEdits {
  readonly add: (key: string, value: string) => Change;
}

/** A key of nested YAML that spells the start of the keys below it. */
export interface ParentKey {
  /** The whole key up to here. */
  readonly key: string;
  /** Its own part of that key. */
  readonly name: string;
  readonly span: Span;
  readonly parent: ParentKey | undefined;
  /** Gives it another name, whether or not that does harm to the keys below it. */
  readonly unguardedRename: (name: string) => Change;
}

export interface Setting {
  readonly group: Group;
  /** The whole key, as the engine gets it. */
  readonly key: string;
  /**
   * Where the key is written, without quotes. That is the last part of a nested key, the use of a
   * constant, or a flag such as `--driver-memory`.
   */
  readonly keySpan: Span;
  /** In nested YAML: the key that it stands under. */
  readonly parent?: ParentKey;
  /** Undefined where it is computed or templated. */
  readonly value: SettingValue | undefined;
  readonly valueSpan: Span;
  /**
   * It is set through a flag, a typed option or a method, so the key itself is not the user's to
   * spell.
   */
  readonly implied?: boolean;
  /** It stands in a branch or a loop, so it may not run, or may run in place of another. */
  readonly conditional?: boolean;
  /** In code: a subclass of this job computes the value, whatever the code at `valueSpan` says. */
  readonly isOverridden?: boolean;
  /** In code: whether computing the value may read the settings made before it. */
  mayReadSettings?(): boolean;
  /**
   * In code: whether it runs exactly when a setting that is added to `group` would, and after it.
   */
  runsWith?(group: Group): boolean;
  /** Only `fixes/settings.ts` calls these. It withholds the changes that would do harm. */
  readonly unguardedEdits: SettingEdits;
}

/**
 * When the engine gets a group:
 * - `start`: before it starts;
 * - `session`: on a running Spark session, through `spark.conf.set` or SQL;
 * - `copy`: never, since it is set on the copy that a Spark context hands out;
 * - `spent`: never, since it is set on a `SparkConf` that a context or a builder has copied
 *   already;
 * - `second-builder`: through a builder, after the same code has started a session.
 */
export type Timing = "start" | "session" | "copy" | "spent" | "second-builder";

/**
 * Settings that the engine gets together: a file, a command, a manifest's map, or one object in
 * code.
 */
export interface Group {
  readonly file: SourceFile;
  readonly schema: SchemaId;
  readonly medium: Medium;
  readonly timing: Timing;
  readonly span: Span;
  /** In the order in which they take effect, repeated keys included. */
  readonly settings: readonly Setting[];
  /**
   * It may hold more than `settings`: a key is computed, a template adds lines, or other code gets
   * the object.
   */
  readonly open: boolean;
  /** What a command or a manifest starts. */
  readonly program?: LaunchedProgram;
  /** The table whose options these are: in its definition, in `ALTER TABLE` or in a hint. */
  readonly table?: Table;
  /** Only `fixes/settings.ts` calls these. It withholds the changes that would do harm. */
  readonly unguardedEdits: GroupEdits;
}

/** What a command or a manifest runs, and with which files. */
export interface LaunchedProgram {
  /** Absent where no class is named, or where its name is computed. */
  readonly mainClass?: string;
  /**
   * The words of its arguments. A path is split at its slashes, so the name of a file is a word.
   */
  readonly words: readonly string[];
  /** The `kind` of an operator's resource. */
  readonly resourceKind?: string;
  /** A manifest has a `memory` field, which the operator may take for the size of a process. */
  readonly requestsMemory?: boolean;
}

/** What a file holds. */
export interface Reading {
  readonly groups: readonly Group[];
  readonly problems: readonly Problem[];
  readonly tables?: readonly Table[];
}

/** A place where a key or a value is being typed. */
export interface CompletionContext {
  readonly schema: SchemaId;
  readonly medium: Medium;
  /** The text that a completion replaces. */
  readonly span: Span;
  /** For a value, its key. Absent for a key. */
  readonly key?: string;
  /**
   * For a key: what the keys around it in nested YAML spell, with the final dot. Otherwise empty.
   */
  readonly prefix: string;
  /** For a key: what to type after it, such as ": ", where that is not there yet. */
  readonly separator: string;
  /** The place is in YAML whose values must be strings, so `true` and `8` need quotes. */
  readonly stringsOnly?: boolean;
}

export const NOTHING: Reading = { groups: [], problems: [] };

/**
 * A reader for one kind of file. Both functions first tell, cheaply, whether the file is an
 * engine's at all.
 */
export interface Source {
  read(file: SourceFile): Reading;
  /** Works in half-typed text. */
  completionContextAt(file: SourceFile, offset: number): CompletionContext | undefined;
}

/** The value of a setting, where it is known and is a single text. */
export function textOf(setting: Setting | undefined): string | undefined {
  return typeof setting?.value === "string" ? setting.value : undefined;
}

/** The setting that wins in a group. Of several keys, an earlier one wins over a later one. */
export function settingIn(group: Group, ...keys: string[]): Setting | undefined {
  return keys.map((key) => group.settings.findLast((setting) => setting.key === key)).find(Boolean);
}

export function atKey({ group, keySpan }: Setting): Location {
  return locate(group.file.path, keySpan);
}

export function atValue({ group, valueSpan }: Setting): Location {
  return locate(group.file.path, valueSpan);
}
