// The operators that a Flink program builds, through whatever helpers and base classes it uses.
//
//   for (const graph of flinkGraphs(workspace))     // From build.ts. Or `graphOf(program)`.
//     for (const operator of graph.operators) ...
//
// An operator is one run of a call, so a helper that is called twice gives two. Functions, selectors
// and other arguments are the walk's values (`semantic/walk/abstract-values.ts`): an `object` has its
// class, bound `type` and fields, and `walkMethods(object, [open], flinkScope(workspace))` goes on
// from it. `call.frame.typed` and `call.call` lead back to the code as it is typed. An operator that
// a graph lacks is absent from the job only if the graph `isComplete`.
import type { Location } from "../../../base/text";
import type { FlinkProgram } from "../../../jobs/flink-programs";
import type { Type } from "../../../semantic/symbols/types";
import type { AbstractValue, LibraryCall } from "../../../semantic/walk/abstract-values";

export interface JobGraph {
  readonly program: FlinkProgram;
  /** In the order in which they are built. A source that nothing reads is left out, as by Flink. */
  readonly operators: readonly GraphOperator[];
  /** Where code that was not followed can add operators, or change these. */
  readonly gaps: readonly GraphGap[];
  /** It starts at a `main`, and has no gaps. */
  readonly isComplete: boolean;
}

export interface GraphGap {
  readonly at: Location;
  readonly reason: "library" | "unknown target" | "recursion" | "limit" | "syntax error";
}

export interface GraphOperator {
  readonly kind: "source" | "transformation" | "sink";
  /** The call that adds it, such as `map` or `sinkTo`. Its `guard` tells whether it surely runs. */
  readonly call: LibraryCall;
  /** The method's name in that call. */
  readonly at: Location;
  /** The function, source or sink that does its work. Of a window's two, it is the last. */
  readonly function: AbstractValue | undefined;
  readonly functions: readonly AbstractValue[];
  /** None for a source, and two for `connect` and joins. */
  readonly inputs: readonly OperatorInput[];
  /** The static type of its records, with type arguments bound. Flink may extract another. */
  readonly outputType: Type;
  /** The argument of its last `returns`, or else the last type information that the call takes. */
  readonly givenType: AbstractValue | undefined;
  readonly uid: OperatorUid;
  readonly window: OperatorWindow | undefined;
  /** The argument of its own last `setMaxParallelism`, or else that of its environment's. */
  readonly maxParallelism: AbstractValue | undefined;
  /** The calls that set its properties, such as `name`, `uid` and `returns`, in their order. */
  readonly settings: readonly LibraryCall[];
  /** Code that was not followed gets hold of it, and may set more properties. */
  readonly escapes: boolean;
  /** Absent where it cannot be traced. */
  readonly environment: AbstractValue | undefined;
  /** The first `execute` that may submit it. Operators with different ones are in different jobs. */
  readonly submission: LibraryCall | undefined;
}

export interface OperatorInput {
  /** Several after `union` or a branch. A stream that comes from out of sight has none. */
  readonly from: readonly GraphOperator[];
  /** The static type of its records, with type arguments bound. */
  readonly type: Type;
  /** Absent where it is not keyed, and `unknown` where the stream comes from out of sight. */
  readonly key: InputKey | "unknown" | undefined;
  /**
   * The calls between `from` and the operator, in their order, such as `getSideOutput`, `keyBy`,
   * `broadcast`, `window`, `intervalJoin` or CEP's `pattern`.
   */
  readonly steps: readonly LibraryCall[];
}

export interface InputKey {
  /** `keyBy`, `where`, `equalTo` or `reinterpretAsKeyedStream`. */
  readonly call: LibraryCall;
  /** A function or an object, or in the old API the first field's name or position. */
  readonly selector: AbstractValue | undefined;
  readonly type: Type;
}

export interface OperatorWindow {
  /** `window`, `windowAll`, `countWindow`, `timeWindow` or their like. */
  readonly call: LibraryCall;
  /** For `window` and `windowAll`. It is mostly the `result` of a call such as `of`. */
  readonly assigner: AbstractValue | undefined;
  readonly trigger: AbstractValue | undefined;
  readonly evictor: AbstractValue | undefined;
}

export interface GivenUid {
  readonly kind: "given";
  /** The last call of `uid`, `setUid` or `setUidHash`. A hash wins over a uid. */
  readonly call: LibraryCall;
  /** Undefined where it is computed from something unknown, or differs between branches. */
  readonly value: string | undefined;
  /** The argument. */
  readonly at: Location;
  /** The operator gets it whenever it is built. */
  readonly isCertain: boolean;
}

export type OperatorUid = GivenUid | { readonly kind: "none" } | { readonly kind: "unknown" };
