// What kryolens adds to LSP. The extension imports this file too, so it holds names and types only.
import type { Location, WorkspaceEdit } from "vscode-languageserver/node";
import type { RunClues } from "../features/job-of-run";

/**
 * Takes a `TextDocumentIdentifier`, and answers with an `EngineStatus` for each engine that the
 * file's module uses.
 */
export const ENGINES_REQUEST = "kryolens/engines";

/**
 * Tells that the answer to `ENGINES_REQUEST` may have changed. Sent to a client that sets
 * `engineNotifications`.
 */
export const ENGINES_CHANGED = "kryolens/enginesChanged";

/**
 * Takes a `TextDocumentIdentifier`, and answers with a `SkippedItem` for each part of the file that
 * could not be checked. `ENGINES_CHANGED` tells when to ask again.
 */
export const SKIPPED_REQUEST = "kryolens/skipped";

/** Takes `{}`, and answers with a `TypesAnswer`. */
export const TYPES_REQUEST = "kryolens/types";

/**
 * Tells that the answer to `TYPES_REQUEST` may have changed, with `TypesChanged`. Sent to a client
 * that sets `typeNotifications`.
 */
export const TYPES_CHANGED = "kryolens/typesChanged";

/**
 * Takes `{sites}`, each a stage's `CallSite` or null, and answers with the absolute path of each
 * one's file, or null.
 */
export const CALL_SITES_REQUEST = "kryolens/callSites";

/**
 * Takes `SetSparkParams`, and answers with each `SettingPlace` where Spark can be given that value.
 */
export const SET_SPARK_REQUEST = "kryolens/setSparkSetting";

/**
 * Takes `ExplainParams`, and answers with an `ExplainAnswer`. The findings join the diagnostics, in
 * place of the last log's.
 */
export const EXPLAIN_REQUEST = "kryolens/explain";

/** Takes `{}`, and takes the findings of the last log away. */
export const CLEAR_LOG_REQUEST = "kryolens/clearLog";

/** Takes a rule's id, and shows its page. */
export const READ_RULE_COMMAND = "kryolens.readRule";

/** A command of the client's. It takes a `TypeReference`, and shows that item of `TypesAnswer`. */
export const SHOW_TYPE_COMMAND = "kryolens.showType";

export interface InitializationOptions {
  /** The client runs a `command:` URI, so a rule's id links to `READ_RULE_COMMAND`. */
  readonly commandLinks?: boolean;
  /** The client has `SHOW_TYPE_COMMAND`, so a code lens runs it. */
  readonly showTypeCommand?: boolean;
  readonly engineNotifications?: boolean;
  readonly typeNotifications?: boolean;
}

/** What a client may add to the parameters of a hover. */
export interface HoverContext {
  /** The messages of the diagnostics that it shows in the same hover, which are not repeated. */
  readonly shownMessages?: readonly string[];
}

export interface TypesChanged {
  /** The answer would list nothing. */
  readonly isEmpty: boolean;
}

export type TypeReference = Pick<TypeItem, "location" | "detail">;

/** In each list, the classes with Kryo come first. */
export interface TypesAnswer {
  readonly types: readonly TypeItem[];
  readonly states: readonly TypeItem[];
}

export interface TypeItem {
  readonly label: string;
  readonly detail: string;
  /** It is written by Kryo, or a part of it is. */
  readonly kryo: boolean;
  /** For Spark: its encoder fails on it or on a part of it, or loses a value. */
  readonly fault?: boolean;
  readonly location: Location;
  readonly children: readonly TypeItem[];
}

/** A log is given by `uri`, which must be a file's, or else by `text`. */
export interface ExplainParams {
  /** How messages name the log. */
  readonly name: string;
  readonly uri?: string;
  readonly text?: string;
  readonly workDoneToken?: string | number;
}

export interface ExplainAnswer {
  /** The findings in the workspace. */
  readonly placed: readonly Location[];
  /** The failures that have no place there. `line` is the log's, and counts from 0. */
  readonly unplaced: readonly {
    readonly line: number;
    readonly rule: string;
    readonly severity: string;
    readonly message: string;
  }[];
  readonly warning?: string;
}

export interface EngineStatus {
  /** Such as "Flink 1.20". */
  readonly label: string;
  /** Why that version, as plain text. */
  readonly reason: string;
  /** The file that says so. */
  readonly uri?: string;
}

export interface SkippedItem {
  readonly location: Location;
  /** As plain text. */
  readonly reason: string;
}

export interface SetSparkParams {
  readonly key: string;
  readonly value: string;
  /** What the run tells of its job. */
  readonly run?: RunClues;
  /** The URIs of files of defaults, which count even if git ignores them. */
  readonly defaults?: readonly string[];
}

export interface SettingPlace {
  /** The URI of the file that the job starts from. */
  readonly job?: string | undefined;
  /** The run is known to be of this job, and of no other. */
  readonly isOfRun: boolean;
  /** The URIs of the files that the edit changes besides that of `location`. */
  readonly otherFiles: readonly string[];
  readonly kind: "change" | "add" | "create";
  readonly location: Location;
  /** The edit is absent if the user has to make the change. */
  readonly edit?: WorkspaceEdit;
}
