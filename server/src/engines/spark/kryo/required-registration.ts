// What a Spark job sends through its serializer, and the classes that Kryo meets on the way.
import type { Location } from "../../../base/text";
import type { Call } from "../../../semantic/typing/typed-body";
import type { Value } from "../../../semantic/values";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import type { Type } from "../../../semantic/symbols/types";
import type { SourceFile } from "../../../project/workspace";

/** One type that one operation serializes. */
export interface SerializationSite {
  readonly file: SourceFile;
  /** The operation's name in the source. */
  readonly at: Location;
  /** Such as `reduceByKey`. */
  readonly operation: string;
  readonly type: Type;
  /** The call of the operation. A site that a log or a fix supposes has none. */
  readonly call?: Call;
  /** The value itself, where the operation takes one, as `broadcast` does. */
  readonly value?: Value;
  /**
   * `configured` is `spark.serializer`. The other two hold whatever that says, as for
   * `Encoders.kryo` and `saveAsObjectFile`.
   */
  readonly serializer: "configured" | "kryo" | "java";
  /** Spark may not serialize it after all, as where a known partitioner saves the shuffle. */
  readonly avoidable?: boolean;
}

/** A class that Kryo meets, and that Spark does not register itself. */
export interface RequiredRegistration {
  /** The JVM's binary name: `a.B$C`, `[La.B;`. */
  readonly className: string;
  /** The symbol of the class, or of an array's elements. */
  readonly symbol?: ClassSymbol;
  /**
   * For a type that is known only by the name that the project's source gives it: how many type
   * arguments it has there. In Scala that name may be an alias, which no class loader knows.
   */
  readonly unresolvedArity?: number;
  readonly serialization: SerializationSite;
  /**
   * The path from the serialized class to this one, such as `Order.items[].sku`. It is empty for
   * the serialized class itself.
   */
  readonly path: string;
  /** The field or expression that brings it in. */
  readonly source?: Location;
  /**
   * It is true if ordinary data has the class, so that a job without it fails. Otherwise the class
   * belongs in the list, but draws no error.
   */
  readonly sure: boolean;
  /** Kryo's default serializers cannot handle it, registered or not. */
  readonly unsupported?: "record" | "immutable-collection" | "jdk-internals";
  /** It is not sure, but the code shows that the job meets it once its data has grown. */
  readonly likely?: boolean;
}

/** A place where the list may be incomplete. */
export interface RegistrationGap {
  readonly at: Location;
  /** Such as "the element type of this shuffle is not known". */
  readonly reason: string;
}

export interface Requirements {
  readonly serializations: readonly SerializationSite[];
  /** These are in the order of the source. A class comes once for each site that serializes it. */
  readonly requirements: readonly RequiredRegistration[];
  readonly gaps: readonly RegistrationGap[];
}
