// What the jobs of one version of a project write to their savepoints. `extraction.ts` makes this
// description from the operator graphs, and `restore.ts` compares two, without knowing of graphs.
import { sameItems } from "../../../base/memo";
import type { Location } from "../../../base/text";
import type { SourceFile } from "../../../project/workspace";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import type { TypeInfo } from "../types/type-info";

export type StateKind =
  "value" | "list" | "map" | "reducing" | "aggregating" | "union list" | "broadcast";

/** One type that is written to a savepoint. */
export interface Held {
  readonly role: "value" | "map key" | "key";
  readonly info: TypeInfo;
  /** Where the type is chosen. */
  readonly at: Location;
}

/** A text that names something in a savepoint. */
export type Name = { readonly at: Location } & (
  | { readonly kind: "known"; readonly text: string }
  /**
   * `codes` are the parts that only the run knows, each taken to be the same while its code is.
   * `texts` stand before, between and after them.
   */
  | {
      readonly kind: "computed";
      readonly texts: readonly string[];
      readonly codes: readonly string[];
    }
);

export interface State {
  readonly name: Name;
  readonly kind: StateKind;
  /** The name in its descriptor, or the operator that keeps it by itself. */
  readonly at: Location;
  readonly held: readonly Held[];
  /** `unsure`: it is given one only under a condition, or by code that is out of sight. */
  readonly ttl:
    { readonly kind: "off" | "unsure" } | { readonly kind: "on"; readonly at: Location };
  /** It belongs to a key, and not to the operator as a whole. */
  readonly isKeyed: boolean;
  /** The call that asks for it. */
  readonly askedAt?: Location;
  /** The class that asks for it. It is absent for what Flink's own operators keep. */
  readonly owner?: ClassSymbol | undefined;
}

/** What a key selector makes of a record. */
export interface Selection {
  /** The class of the records. */
  readonly record: ClassSymbol;
  /** The paths of the fields that it reads, such as `user.id`. */
  readonly reads: readonly string[];
  /** The key in words, where it is only put together from fields and constants. */
  readonly formula: string | undefined;
  /** The field that is the whole key, if one is. */
  readonly fieldAt: Location | undefined;
}

export interface Key extends Held {
  /** It is absent where the selector cannot be read. */
  readonly selection: Selection | undefined;
}

/** How a window operator files its state. */
export interface WindowKind {
  readonly kind: "time" | "session" | "global";
  /** It is absent for a global window, and where a setting decides. */
  readonly clock: "event" | "processing" | undefined;
  /** It has an evictor, and so saves each record with its timestamp. */
  readonly evicts: boolean;
  readonly at: Location;
}

/** A setting of a job or an operator. */
export type Chosen<T> =
  | { readonly kind: "set"; readonly value: T; readonly at: Location }
  | { readonly kind: "default" | "unknown" };

/** What Flink derives the id from that an operator's state is saved under. */
export type OperatorId =
  | { readonly kind: "uid"; readonly uid: Name }
  /** `upstream` is the number of operators before it, where all of them are known. */
  | { readonly kind: "generated"; readonly upstream: number | undefined }
  | { readonly kind: "unknown" };

/** An operator, or a function class that no job in sight uses. */
export interface StateHolder {
  readonly at: Location;
  /** The class of its function, where that is the project's. */
  readonly function: ClassSymbol | undefined;
  /** The code of its function is the project's, and is known. */
  readonly isInSight: boolean;
  readonly states: readonly State[];
  /** Why it may have more states than these, as a clause. */
  readonly mayHaveMore: string | undefined;
  /** One for each keyed input. */
  readonly keys: readonly Key[];
}

export interface OperatorState extends StateHolder {
  /** The method that adds it to the job, such as `process`. */
  readonly method: string;
  readonly id: OperatorId;
  /** It surely writes something to a savepoint: `states`, or what a connector keeps. */
  readonly isStateful: boolean;
  readonly window: WindowKind | undefined;
  readonly maxParallelism: Chosen<number>;
}

export interface JobState {
  /** The class and the method where it starts. */
  readonly name: string;
  readonly at: Location;
  /** The file whose Flink version, dependencies and registrations apply. */
  readonly file: SourceFile;
  /** It starts at a `main`. Otherwise it is a part of a job whose start is out of sight. */
  readonly isProgram: boolean;
  /** It runs in batch mode, and so takes no savepoints. */
  readonly isBatch: boolean;
  readonly operators: readonly OperatorState[];
  /** The names of the calls that hand its streams to code out of sight, which may add operators. */
  readonly handovers: readonly string[];
  /** Its code has a syntax error, so what seems to be gone may be half typed. */
  readonly isDamaged: boolean;
  readonly forcesKryo: Chosen<boolean>;
}

export interface LooseFunction extends StateHolder {
  readonly file: SourceFile;
  readonly function: ClassSymbol;
}

export function textOfName(name: Name): string | undefined {
  return name.kind === "known" ? name.text : undefined;
}

export function isSameName(a: Name, b: Name): boolean {
  if (a.kind === "known") return b.kind === "known" && a.text === b.text;
  return b.kind === "computed" && sameItems(a.codes, b.codes) && sameItems(a.texts, b.texts);
}

/** Tells whether two names differ whatever their computed parts come to. */
export function isOtherName(a: Name, b: Name): boolean {
  if (a.kind === "known") return b.kind === "known" && a.text !== b.text;
  if (b.kind === "known" || !sameItems(a.codes, b.codes)) return false;
  // A text that comes or goes may have moved out of, or into, a computed part.
  const hasSameShape = a.texts.every((text, i) => (text === "") === (b.texts[i] === ""));
  return hasSameShape && !sameItems(a.texts, b.texts);
}

/** Returns a name as a message shows it, with dots for each computed part. */
export function shownName(name: Name): string {
  return `"${name.kind === "known" ? name.text : name.texts.join("...")}"`;
}

/** Returns a state's namesake. There are several where a branch picks the operator's function. */
export function namesakeIn(
  { states }: StateHolder,
  { name, owner, kind }: State,
): State | undefined {
  const all = states.filter((each) => isSameName(name, each.name));
  const ofOwner = all.find((each) => each.owner?.name === owner?.name);
  return ofOwner ?? all.find((each) => each.kind === kind) ?? all[0];
}

export function uidOf({ id }: OperatorState): Name | undefined {
  return id.kind === "uid" ? id.uid : undefined;
}
