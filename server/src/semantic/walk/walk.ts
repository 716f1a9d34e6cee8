// A walk follows the project's own Java and Scala code as it would run, with the arguments and the
// type arguments of each call bound, and lists the calls of libraries that it meets. It knows no
// engine. Its work is bounded, and it says where it gave up.
//
// Start it with `walkProgram` from a `main`, with `walkMethods` from methods such as `open`, or with
// `walkFunction` from a lambda. Then pick from `calls`, as with `api.has(each.call)`:
//
//   const { calls, gaps } = walkMethods(functionObject, [open], scope);
//   const asked = calls.filter(({ call }) => FLINK.getState.has(call));
//   const descriptor = asked[0].args[0]; // A `result`, whose `call` is the constructor's.
//   const name = textOfValue(descriptor.call.args[0]);
//
// A value (`abstract-values.ts`) has its `type` with the type arguments bound, and its `origin`, so
// that `origin.frame.typed` and `origin.expr` lead back to the code. Something is absent only if
// `gaps` is empty. A walk is no memo, so call it from one.
import type { Expr } from "../../syntax/facts";
import { isObject } from "../symbols/scala-scope";
import { type ClassSymbol, is, type Method } from "../symbols/symbols";
import { selfType } from "../symbols/types";
import { type AbstractValue, type Instance, type LibraryCall, unknown } from "./abstract-values";
import { overrideIn } from "./dispatch";
import type { Frame } from "./frame";
import { Interpreter } from "./interpreter";
import { type Gap, WalkRun, type WalkScope } from "./run";

export interface Walk {
  /** In the order in which they run. A helper's calls are listed each time that it is called. */
  readonly calls: readonly LibraryCall[];
  readonly gaps: readonly Gap[];
  /** Each run of a method, an initializer or a lambda. */
  readonly frames: readonly Frame[];
  /** The values that were put in a field, an array or a collection, where later code can find them. */
  readonly stored: readonly AbstractValue[];
  /** The expressions and statements that have run. */
  readonly evaluated: ReadonlySet<Expr>;
  /** The project's classes of which some expression has given an object. */
  readonly classes: ReadonlySet<ClassSymbol>;
  /** What each of the methods or functions that the walk started from returns. */
  readonly results: readonly AbstractValue[];
}

/** Where a program starts. */
export interface EntryPoint {
  readonly owner: ClassSymbol;
  /** It may be inherited. It is absent where the body of a Scala `App` is the program. */
  readonly main: Method | undefined;
}

function walk(run: WalkRun, start: (interpreter: Interpreter) => AbstractValue[]): Walk {
  const results = start(new Interpreter(run));
  const { calls, gaps, frames, stored, evaluated, classes } = run;
  return { calls, gaps, frames, stored, evaluated, classes, results };
}

function unknownArguments({ params }: Method): AbstractValue[] {
  return params.map((type) => unknown(type));
}

export function walkProgram({ owner, main }: EntryPoint, scope: WalkScope): Walk {
  return walk(new WalkRun(scope, false), ({ calls }) => {
    const self = isObject(owner) ? calls.objects.singleton(owner, undefined, true) : undefined;
    return main ? [calls.enter(main, self, unknownArguments(main), undefined)] : [];
  });
}

/**
 * Runs methods of an object one after the other, with unknown arguments, as an engine calls `open`
 * and `processElement`. The object may come from another walk, which this one leaves unchanged.
 * Given a class, it takes an object of which only the fields with a fixed initializer are known.
 */
export function walkMethods(
  target: Instance | ClassSymbol,
  methods: readonly Method[],
  scope: WalkScope,
): Walk {
  return walk(new WalkRun(scope, true), ({ calls }) => {
    const standIn = (symbol: ClassSymbol): Instance =>
      isObject(symbol)
        ? calls.objects.singleton(symbol, undefined)
        : calls.objects.create(symbol, selfType(symbol), undefined, undefined);
    const self = target.kind === "object" ? target : standIn(target);
    return methods.map((declared) => {
      const method = overrideIn(self.symbol, declared);
      const receiver = is(method, "static") ? undefined : self;
      return calls.enter(method, receiver, unknownArguments(method), undefined);
    });
  });
}

/** Calls a lambda or a method reference that another walk has met. */
export function walkFunction(
  value: AbstractValue<"function">,
  args: readonly AbstractValue[],
  scope: WalkScope,
): Walk {
  return walk(new WalkRun(scope, true), ({ calls }) => [calls.apply(value, args)]);
}
