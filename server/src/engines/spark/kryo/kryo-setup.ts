// What a job tells Spark about serialization.
import type { Setting, Group } from "../../../options/setting";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import type { UnreadClass } from "./listed";
import type { SourceFile } from "../../../project/workspace";

export interface KryoSetup {
  /** The file whose jobs it is about. */
  readonly file: SourceFile;
  /** Undefined where it cannot be known. */
  readonly serializer: "kryo" | "java" | undefined;
  readonly registrationRequired: boolean | undefined;
  /** Binary names, in the order of registration. */
  readonly registered: readonly string[];
  /** Nothing else is registered: every registrator and every list could be read to its end. */
  readonly complete: boolean;
  /** The registrations that cannot be read. Undefined stands for any number of any classes. */
  readonly unread: readonly (UnreadClass | undefined)[];
  /** Whether a serializer that is given for a class which cannot be read may be this one's. */
  mayHaveUnreadSerializer(candidate: Parameters<UnreadClass["mayBe"]>[0]): boolean;
  /** The project's registrators that a setting names. */
  readonly registrators: readonly ClassSymbol[];
  /** The calls of `registerKryoClasses`. */
  readonly registerCalls: readonly { readonly typed: TypedFile; readonly call: Call }[];
  /** The settings of `spark.kryo.registrator` and `spark.kryo.classesToRegister`. */
  readonly settings: readonly Setting[];
  /** Returns the groups that the jobs may start with, those that speak of Kryo first. */
  readonly groups: () => readonly Group[];
  /** Whether a class has a serializer of its own, so that Kryo does not look at its fields. */
  hasSerializer(className: string, symbol?: ClassSymbol): boolean;
}
