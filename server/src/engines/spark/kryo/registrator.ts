// What a `KryoRegistrator` does to the Kryo that it is given.
import { addTo, memo } from "../../../base/memo";
import { type Body, isField } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { findMethods } from "../../../semantic/symbols/members";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import type { Expr } from "../../../syntax/facts";
import {
  enter,
  type ListingFrame,
  invoke,
  type ListedClass,
  listedIn,
  newFrame,
  runOf,
} from "./listed";

export const REGISTRATOR = "org.apache.spark.serializer.KryoRegistrator";
const KRYO = "com.esotericsoftware.kryo.Kryo";

export interface RegistratorEffects {
  readonly classes: readonly ListedClass[];
  /** The classes that are registered with a serializer. */
  readonly withSerializer: readonly ListedClass[];
  /** The classes that get a default serializer, and so do their subclasses. */
  readonly withDefaultSerializer: readonly ListedClass[];
  /** The values that `setRegistrationRequired` is given. */
  readonly required: readonly (boolean | undefined)[];
}

export const UNREADABLE: RegistratorEffects = {
  classes: [undefined],
  withSerializer: [undefined],
  withDefaultSerializer: [],
  required: [],
};

/** Returns what a registrator registers. A call in a branch counts as made. */
export const registrationsOf = memo((registrator: ClassSymbol): RegistratorEffects => {
  const method = findMethods(registrator, "registerClasses").find(
    ({ params }) => params.length === 1,
  );
  const run = method && runOf(method, [], newFrame(registrator));
  if (!run) return UNREADABLE;
  const reader = new Reader();
  reader.walk(run.typed, run.body, run.frame);
  const { classes, withSerializer, withDefaultSerializer, required } = reader;
  return { classes, withSerializer, withDefaultSerializer, required };
});

const childrenIn = memo((body: Body) => {
  const children = new Map<Expr, Expr[]>();
  for (const [child, parent] of body.parents) addTo(children, parent, child);
  return children;
});

function isKryo(typed: TypedFile, expr: Expr | undefined): boolean {
  return isSubtype(typed.typeOf(expr), KRYO);
}

class Reader implements RegistratorEffects {
  readonly classes: ListedClass[] = [];
  readonly withSerializer: ListedClass[] = [];
  readonly withDefaultSerializer: ListedClass[] = [];
  readonly required: (boolean | undefined)[] = [];

  walk(typed: TypedFile, expr: Expr, frame: ListingFrame | undefined): void {
    const escapes =
      expr.kind === "methodRef"
        ? isKryo(typed, expr.target)
        : expr.kind === "new" && this.handsKryoOn(typed, expr);
    if (!frame || frame.budget.left-- < 0 || escapes) {
      this.giveUp();
      return;
    }
    const [loop, body] = expr.kind === "block" ? expr.items : [];
    if (loop?.kind === "local" && loop.each && loop.value && body) {
      for (const item of listedIn({ typed, expr: loop.value }, frame))
        this.walk(typed, body, enter(frame, [loop], [[item]]));
      return;
    }
    // A local method runs where it is called.
    if (expr.kind === "local" && expr.isDef) return;
    if (expr.kind === "call" && this.call(typed, expr, frame)) return;
    const local = localMethod(typed, expr);
    if (local) this.walk(typed, local, enter(frame));
    else
      for (const child of typed
        .bodiesAt(expr.start)
        .flatMap((body) => childrenIn(body).get(expr) ?? []))
        this.walk(typed, child, frame);
  }

  private giveUp(): void {
    this.classes.push(undefined);
    this.withSerializer.push(undefined);
  }

  /** A serializer takes the Kryo only to look at it. */
  private handsKryoOn(typed: TypedFile, expr: Expr<"new">): boolean {
    const isSerializer =
      expr.type.kind === "named" && expr.type.path.at(-1)?.endsWith("Serializer");
    return !isSerializer && expr.args.some((arg) => isKryo(typed, arg));
  }

  /** Reads a call. Returns true if its arguments need no further reading. */
  private call(typed: TypedFile, expr: Expr<"call">, frame: ListingFrame): boolean {
    const { target, name, args } = expr;
    const listed = (each: Expr): readonly ListedClass[] => listedIn({ typed, expr: each }, frame);
    if (isKryo(typed, target)) {
      this.onKryo(typed, expr, frame);
      return true;
    }
    const [fn] = args;
    if (/^for[eE]ach$/.test(name) && target && fn) {
      for (const item of listed(target)) this.apply(typed, fn, [[item]], frame);
      return true;
    }
    const call = typed.calls.get(expr);
    const local =
      call?.expr.kind === "call" && call.name === "apply"
        ? localMethod(typed, call.expr.target)
        : undefined;
    if (local) {
      this.apply(typed, local, args.map(listed), frame);
      return true;
    }
    const isGiven = args.some((arg) => isKryo(typed, arg));
    const run = call && (isGiven || !target) ? invoke(typed, call, frame) : undefined;
    if (run) this.walk(run.typed, run.body, run.frame);
    else if (isGiven || (!target && name === "register")) this.giveUp();
    return false;
  }

  private apply(
    typed: TypedFile,
    written: Expr,
    args: readonly (readonly ListedClass[])[],
    frame: ListingFrame,
  ): void {
    const only =
      written.kind === "block" && written.items.length === 1 ? written.items[0] : undefined;
    const fn = localMethod(typed, only ?? written) ?? only ?? written;
    const isReference = fn.kind === "methodRef" || (fn.kind === "call" && fn.args.length === 0);
    if (fn.kind === "lambda") this.walk(typed, fn.body, enter(frame, fn.params, args));
    else if (isReference && fn.name === "register" && isKryo(typed, fn.target))
      this.classes.push(...args.flat());
    else this.giveUp();
  }

  private onKryo(typed: TypedFile, { name, args }: Expr<"call">, frame: ListingFrame): void {
    const [first, second] = args;
    const classes = first ? listedIn({ typed, expr: first }, frame) : [undefined];
    if (name === "register") {
      this.classes.push(...classes);
      if (second && typed.typeOf(second).kind !== "primitive") this.withSerializer.push(...classes);
    } else if (name === "addDefaultSerializer") this.withDefaultSerializer.push(...classes);
    else if (name === "setDefaultSerializer") this.withDefaultSerializer.push(undefined);
    else if (name === "getClassResolver") this.giveUp();
    else if (name === "setRegistrationRequired") {
      const value = first && originOf(typed, first).expr;
      this.required.push(value?.kind === "literal" ? value.value === "true" : undefined);
    }
  }
}

function localMethod(typed: TypedFile, expr: Expr | undefined): Expr | undefined {
  const holder = expr && typed.references.get(expr);
  return holder && !isField(holder) && holder.declaration?.isDef
    ? holder.declaration.value
    : undefined;
}
