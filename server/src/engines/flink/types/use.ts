import type { Location } from "../../../base/text";
import type { SourceFile } from "../../../project/workspace";
import type { Call } from "../../../semantic/typing/typed-body";
import type { Type } from "../../../semantic/symbols/types";
import type { ExtractOptions } from "./extractor";

/** A place where a type reaches Flink. */
export interface TypeUse extends Pick<ExtractOptions, "hierarchy" | "fromInput" | "isArgument"> {
  readonly type: Type;
  readonly at: Location;
  /** Completes "It reaches Flink as ...". */
  readonly role: string;
  /**
   * `extracted`: Flink's extractor runs on exactly this type, here.
   * `implied`: it runs on the class of a value, or the user has asked for the check.
   * `declared`: the type flows through the job, but its `TypeInformation` may come from anywhere.
   */
  readonly evidence: "extracted" | "implied" | "declared";
  /** The macro of Flink's Scala API answers for the type, not the extractor. */
  readonly derived?: boolean;
  /** The call that is given the type as a `Class`. */
  readonly classCall?: Call;
  /** The operator whose function gives the type. */
  readonly operator?: Operator | undefined;
  /** The type is a schema's, and the job may give the source another one in its place. */
  readonly isDefault?: boolean;
}

/** A use that comes about in a helper, with the file of the caller that passes the type. */
export interface PassedUse {
  readonly file: SourceFile;
  readonly use: TypeUse;
}

export interface Operator {
  readonly call: Call;
  readonly gives: "result" | "key" | "accumulator";
  /** The type as the compiler knows it. */
  readonly actual: Type;
  /** Whether the type can be given afterwards with `returns`, rather than as one more argument. */
  readonly takesReturns: boolean;
  /** Whether the function hands its results to a collector whose type argument is not written. */
  readonly implicitCollector: boolean;
}

/** A lambda or method reference from which the compiler has erased the type that Flink needs. */
export interface Erasure {
  readonly at: Location;
  readonly operator: Operator;
  /** The raw type that is left, such as `Tuple2` or `Collector`. */
  readonly rawType: Type;
}
