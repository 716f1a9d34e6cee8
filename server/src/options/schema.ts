// A schema is one set of options, such as an engine's keys or a connector's options. The rules on
// keys and values, the hover, completion and the fixes serve every schema in `schemas.ts`.
import type { Engine } from "../project/supported";
import type { SourceFile } from "../project/workspace";
import type { Catalog } from "./catalog";
import type { SchemaId } from "./setting";

/** A key that is passed around as advice, and that no release has. */
export interface Myth {
  /** What is true of the key, as the rest of a sentence that starts with it. */
  readonly truth: string;
  /** The real key, where it does the same job with the opposite boolean. */
  readonly opposite?: string;
}

export interface Schema {
  /**
   * Returns the options that hold for a file, by the versions of its project. `variant` is what
   * follows the colon in an id such as `spark-reader:csv`, and is empty where there is no colon.
   */
  catalogFor(file: SourceFile, variant: string): Catalog;
  /** The engine whose own keys these are. */
  readonly engine?: Engine;
  /** Keys under this prefix lose it, and are handed on to another schema. */
  readonly forwards?: { readonly prefix: string; readonly to: SchemaId };
  /** The files of `data/notes/NAME` that explain its keys, without `.yaml`. */
  readonly noteTopics?: readonly string[];
  /** Code cannot read these options back, so a lookup of the same key is about something else. */
  readonly isWriteOnly?: boolean;
  readonly myths?: ReadonlyMap<string, Myth>;
  /** Tells whether the engine fills in a part of a value at run time. */
  readonly hasReference?: (value: string) => boolean;
}
