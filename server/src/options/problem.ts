// What a loader refuses, drops, or reads otherwise than it looks. A reader states the facts, and
// the rule of the same name as the `kind` words them.
import type { Span } from "../base/text";
import type { SqlFaultCause } from "../syntax/sql/faults";
import type { SetFault } from "../syntax/sql/set-forms";
import type { Change } from "./setting";

/** Why a file, or a statement of it, cannot be loaded. */
export type LoadFailure =
  /** `reason` is what the parser of the format says. A manifest has no loader of its own. */
  | { readonly cause: "invalid"; readonly loader?: "Flink" | "Hadoop"; readonly reason: string }
  | { readonly cause: "malformed-escape" }
  /** `width` is the number of spaces that the repair writes for a tab. */
  | { readonly cause: "tab"; readonly width?: number }
  | { readonly cause: "second-document" }
  | { readonly cause: "no-mapping" }
  | { readonly cause: "too-many-aliases"; readonly limit: number }
  | { readonly cause: "duplicate-key"; readonly key: string }
  | { readonly cause: "key-is-no-text"; readonly key: string; readonly type: string }
  | { readonly cause: "no-value"; readonly key: string }
  | {
      readonly cause: "set-statement";
      readonly form: Exclude<SetFault["cause"], "quoted-key" | "quoted-value">;
      readonly key: string;
      readonly value: string;
    };

/** Why a loader passes over a line or a property. */
export type Drop =
  | { readonly cause: "no-value"; readonly key: string }
  | { readonly cause: "no-pair"; readonly line: string }
  | { readonly cause: "wrong-separator"; readonly key: string; readonly separator: string }
  | { readonly cause: "list"; readonly key: string }
  | { readonly cause: "nesting"; readonly keys: readonly string[] }
  | { readonly cause: "taken-for-value"; readonly parent: string; readonly name: string }
  | { readonly cause: "after-final"; readonly key: string }
  | { readonly cause: "property-without-value"; readonly key: string }
  | { readonly cause: "property-without-name" };

/** How a loader takes a key or a value for something else. */
export type Misreading =
  | { readonly cause: "byte-order-mark"; readonly loader: "Flink" | "Spark"; readonly key: string }
  | { readonly cause: "quoted-key"; readonly key: string }
  | { readonly cause: "quotes-in-set"; readonly key: string; readonly part: "key" | "value" }
  | { readonly cause: "quoted-value"; readonly key: string; readonly value: string }
  | { readonly cause: "cut-at-hash"; readonly key: string }
  | { readonly cause: "merge-key" }
  | {
      readonly cause: "number";
      readonly key: string;
      readonly written: string;
      readonly value: string;
    }
  | { readonly cause: "spaces-deleted"; readonly key: string; readonly isMap?: boolean }
  | { readonly cause: "equals-in-properties"; readonly key: string }
  | { readonly cause: "blank-after-backslash"; readonly key: string }
  | { readonly cause: "lost-backslash"; readonly key: string; readonly value: string }
  | { readonly cause: "crlf-in-script" };

/** Which limit keeps a file from being checked. */
export type Excess =
  /** `reason` is what the parser says. */
  | { readonly cause: "parser"; readonly reason: string }
  | { readonly cause: "depth"; readonly levels: number }
  | { readonly cause: "expansion"; readonly keys: number; readonly levels: number };

/** Why a launcher cannot start the job that its command is meant to. */
export type CommandFailure =
  | { readonly cause: "unknown-flag"; readonly flag: string; readonly meant: string | undefined }
  | { readonly cause: "flag-with-blank" | "switch-with-value"; readonly flag: string }
  | { readonly cause: "conf-without-equals"; readonly key: string }
  /** `word` is taken for the application, and `flag` is the last before it. */
  | {
      readonly cause: "stray-word";
      readonly word: string;
      readonly flag: string;
      readonly isSetting: boolean;
    };

/** Why a launcher makes no use of a flag. */
export type FlagLoss =
  | { readonly cause: "after-application"; readonly flag: string }
  | { readonly cause: "repeated"; readonly flag: string; readonly isList: boolean };

interface OfLauncher {
  readonly launcher: "spark-submit" | "flink run";
}

interface Facts {
  "invalid-command": CommandFailure & OfLauncher;
  "ignored-flag": FlagLoss & OfLauncher;
  syntax: LoadFailure;
  "dropped-line": Drop;
  misread: Misreading;
  "past-limit": Excess;
  "sql-syntax": { readonly cause: SqlFaultCause | "client-command"; readonly subject: string };
  /** `versions` are those of Flink that reserve the name. */
  "reserved-name": { readonly name: string; readonly versions: readonly string[] };
  "comment-in-value": { readonly key: string; readonly comment: string };
  "comment-after-backslash": { readonly cause: "blank" | "comment" | "continued-comment" };
}

export interface Repair {
  /** The file did not load before, and only this repair can be meant. */
  readonly safe?: boolean;
  /** The keys that the engine starts to get. The repair is withheld where one is set already. */
  readonly keys?: readonly string[];
  change(): Change;
}

export type ProblemKind = keyof Facts;

export type Problem<K extends ProblemKind = ProblemKind> = {
  [P in K]: { readonly kind: P; readonly span: Span; readonly repair?: Repair } & Facts[P];
}[K];
