// Runs the calls of a walk: it enters the project's code, and records the calls of libraries.
import type { Arguments, Expr, ParamDecl } from "../../syntax/facts";
import { subclassesOf } from "../classpath/classes";
import { ancestryOf } from "../symbols/hierarchy";
import { functionalMethod } from "../symbols/members";
import { ScalaClass } from "../symbols/scala-class";
import { isObject } from "../symbols/scala-scope";
import { type ClassSymbol, is, type Method } from "../symbols/symbols";
import {
  isClass,
  NO_BINDINGS,
  STRING,
  symbolOf,
  type Type,
  type TypeVariable,
  UNKNOWN,
  upperBound,
} from "../symbols/types";
import type { Call } from "../typing/typed-body";
import {
  type AbstractValue,
  either,
  type Instance,
  type LibraryCall,
  optionsOf,
  type Site,
  unknown,
} from "./abstract-values";
import { builtInResult } from "./built-ins";
import { candidatesIn, isOverridable, overrideIn, parametersOf, typeArgumentIn } from "./dispatch";
import type { Frame } from "./frame";
import { builtBy, fieldsFilledBy, runAccessor } from "./generated-methods";
import { Objects } from "./objects";
import type { Evaluate, Gap, WalkRun } from "./run";

const MAX_DEPTH = 40;
/** How deep, and how often, a walk enters code that does not deal with the engine. */
const MAX_SIDE_DEPTH = 4;
const MAX_SIDE_CALLS = 400;
/** A list with more items than this is walked once, as a loop. */
export const MAX_UNROLLED = 16;

/** Libraries that do not fill in the fields of the objects that they are given. */
const LEAVES_OBJECTS =
  /^(?:java\.(?!lang\.reflect)|scala\.|org\.apache\.(?:flink|spark)|org\.slf4j)/;
const RUNS_CALLBACKS = /^(?:java|scala)\./;
const LOOPS = new Set(["forEach", "foreach"]);
const APPLIES = new Set(["apply", "accept", "get", "run", "call", "test"]);

/** A call whose receiver and arguments have been evaluated. */
export interface Invocation extends Site {
  readonly call: Call;
  readonly receiver: AbstractValue | undefined;
  readonly args: readonly AbstractValue[];
}

function ownerName({ method, receiver }: Call): string {
  return method?.owner.name ?? (receiver.kind === "class" ? receiver.name : "");
}

export class Calls {
  readonly objects: Objects;
  private sideDepth = 0;
  private sideCalls = 0;

  constructor(
    private readonly run: WalkRun,
    private readonly evaluate: Evaluate,
  ) {
    this.objects = new Objects(run, evaluate, (object, constructor, caller) => {
      this.enter(constructor, object, parametersOf(constructor, []), caller);
    });
  }

  invoke(invocation: Invocation): AbstractValue {
    const { call, receiver, args } = invocation;
    if (call.name === "<init>") return this.construct(invocation);
    const options = receiver ? optionsOf(receiver).filter(({ kind }) => kind !== "null") : [];
    const isOwn = ({ kind }: AbstractValue): boolean => kind === "object" || kind === "function";
    if (receiver?.kind === "either" && options.some(isOwn)) {
      const arms = options.map((each) => () => this.invoke({ ...invocation, receiver: each }));
      return arms.length === 1 && arms[0] ? arms[0]() : this.run.branch(arms);
    }
    if (receiver?.kind === "function" && this.isApplication(call))
      return this.applyToLists(receiver, args, call.expr.lists, invocation);
    const object = this.objects.asObject(receiver, invocation.frame.resolve(call.receiver));
    const targets = this.targetsOf(call, object, args.length);
    const [target] = targets;
    if (!target) return this.callLibrary(invocation);
    if (this.isNotWorthEntering(target, object, invocation))
      return this.giveUp("limit", target, invocation);
    const isUncertain = targets.length > 1 || this.mayBeOverridden(target, object, call);
    if (isUncertain) return this.giveUp("unknown target", target, invocation);
    const self = is(target, "static") ? undefined : (object ?? receiver);
    if (target.declaration) {
      const params = parametersOf(target, args, call.expr);
      return this.enter(target, self, params, invocation, call);
    }
    const isAccessor = !is(target, "static") && target.name !== "copy";
    if (isAccessor) return runAccessor(this.objects, target, self, args, invocation);
    return this.callLibrary(invocation);
  }

  /** Runs one of the project's methods. `call` gives its type arguments. */
  enter(
    method: Method,
    self: AbstractValue | undefined,
    params: readonly AbstractValue[],
    caller: Site | undefined,
    call?: Call,
  ): AbstractValue {
    const isSide = this.isSide(method, self, caller);
    const reason = this.reasonToStop(method, self, caller, isSide);
    if (reason && caller)
      return this.giveUp(reason, method, { ...caller, receiver: self, args: params });
    const given = method.typeParams.map((variable, i): [TypeVariable, Type] => {
      const type = call?.bindings.get(call.method?.typeParams[i] ?? variable);
      return [
        variable,
        type && caller ? caller.frame.resolve(type) : typeArgumentIn(method, params, variable),
      ];
    });
    const typeArgs = given.length > 0 ? new Map(given) : NO_BINDINGS;
    const frame = this.objects.frameFor(method, self, caller, typeArgs);
    if (!frame) return unknown();
    const outerSideDepth = this.sideDepth;
    this.sideDepth = isSide ? outerSideDepth + 1 : 0;
    if (isSide) this.sideCalls++;
    const { declaration } = method;
    const result = this.runFrame(frame, declaration?.params ?? [], params, () => {
      const body = declaration?.body?.();
      if (method.name !== "<init>" || self?.kind !== "object")
        return body && this.evaluate(frame, body);
      this.runConstructor(frame, method, self, params);
      return undefined;
    });
    this.sideDepth = outerSideDepth;
    return result;
  }

  /** Calls a lambda or a method reference. */
  apply(
    value: AbstractValue<"function">,
    args: readonly AbstractValue[],
    caller?: Site,
  ): AbstractValue {
    const { frame: around, expr } = value.origin;
    if (caller && caller.frame.depth >= MAX_DEPTH)
      return this.giveUp("limit", undefined, { ...caller, receiver: value, args });
    if (expr.kind !== "lambda") return this.applyReference(value, args, caller ?? value.origin);
    const frame = around.forLambda(caller);
    return this.runFrame(frame, expr.params, args, () => this.evaluate(frame, expr.body));
  }

  private runFrame(
    frame: Frame,
    params: readonly ParamDecl[],
    args: readonly AbstractValue[],
    runBody: () => AbstractValue | undefined,
  ): AbstractValue {
    const { run } = this;
    const { guard } = run;
    run.frames.push(frame);
    for (const [i, { nameSpan }] of params.entries())
      frame.variables.set(nameSpan, run.store.slot(args[i] ?? unknown()));
    const last = runBody();
    const values = last && run.flow === "normal" ? [...frame.returned, last] : frame.returned;
    // A caller may catch what is thrown, so that the walk goes on in either case.
    run.flow = "normal";
    run.guard = guard;
    return either(values);
  }

  private isRelevant({ source }: ClassSymbol): boolean {
    const { workspace, isRelevant } = this.run.scope;
    const file = source && workspace.file(source.unit.path);
    return file !== undefined && isRelevant(file);
  }

  /** Tells whether a call leads away from the engine. An object's calls on itself never do. */
  private isSide(method: Method, self: AbstractValue | undefined, caller?: Site): boolean {
    const isOnItself = self !== undefined && self === caller?.frame.self && this.sideDepth === 0;
    return caller !== undefined && !isOnItself && !this.isRelevant(method.owner);
  }

  private isNotWorthEntering(
    method: Method,
    object: Instance | undefined,
    invocation: Invocation,
  ): boolean {
    const { maxSideCalls } = this.run.scope;
    if (maxSideCalls === undefined || !method.declaration) return false;
    if (this.run.isOutOfBounds(method.owner)) return true;
    if (!this.isSide(method, object, invocation)) return false;
    const isKnown = ({ kind }: AbstractValue): boolean => kind === "constant" || kind === "class";
    const hasInput = object ? object.isConstructed : invocation.args.every(isKnown);
    return this.sideCalls >= maxSideCalls || !(hasInput || isClass(invocation.call.result, STRING));
  }

  private reasonToStop(
    method: Method,
    self: AbstractValue | undefined,
    caller: Site | undefined,
    isSide: boolean,
  ): Gap["reason"] | undefined {
    if (!caller) return undefined;
    if (this.run.isOutOfBounds(method.owner)) return "limit";
    const { maxSideCalls = MAX_SIDE_CALLS } = this.run.scope;
    const isSpent = this.sideDepth >= MAX_SIDE_DEPTH || this.sideCalls >= maxSideCalls;
    if (caller.frame.depth >= MAX_DEPTH || (isSide && isSpent)) return "limit";
    // A helper may well run again inside a function that it is given, or on another object.
    const runs: Frame[] = [];
    for (let frame: Frame | undefined = caller.frame; frame; frame = frame.caller?.frame)
      if (frame.member === method && !frame.isLambda) runs.push(frame);
    const isRepeated = runs.length > 2 || (runs[0] === caller.frame && caller.frame.self === self);
    return isRepeated ? "recursion" : undefined;
  }

  private giveUp(
    reason: Gap["reason"],
    method: Method | undefined,
    { frame, expr, receiver, args }: Omit<Invocation, "call">,
  ): AbstractValue {
    const values = receiver ? [receiver, ...args] : args;
    const leadsBack = (value: AbstractValue): boolean =>
      value.kind === "function" || (value.kind === "object" && this.isRelevant(value.symbol));
    const matters =
      !method || this.isRelevant(method.owner) || is(method, "abstract") || values.some(leadsBack);
    if (matters) this.run.giveUp({ reason, method, frame, expr, values });
    else this.run.expose(values);
    return unknown(frame.typeOf(expr), { frame, expr });
  }

  private isApplication({ method, name, receiver }: Call): boolean {
    if (!method) return APPLIES.has(name) || symbolOf(receiver) === undefined;
    return is(method, "abstract") || method === functionalMethod(receiver);
  }

  /** Applies a function to one argument list after the other. */
  private applyToLists(
    callee: AbstractValue,
    args: readonly AbstractValue[],
    lists: Arguments["lists"],
    site: Site,
  ): AbstractValue {
    let [value, taken] = [callee, 0];
    for (const size of lists?.length ? lists : [args.length]) {
      if (value.kind !== "function") break;
      value = this.apply(value, args.slice(taken, (taken += size)), site);
    }
    return value;
  }

  private applyReference(
    { origin, bound }: AbstractValue<"function">,
    given: readonly AbstractValue[],
    site: Site,
  ): AbstractValue {
    const { frame, expr: reference } = origin;
    const { method, result = UNKNOWN } = frame.typed.functions.get(reference) ?? {};
    if (!method)
      return this.giveUp("unknown target", undefined, { ...site, receiver: bound, args: given });
    const { name, owner } = method;
    const isUnbound = !bound && !is(method, "static") && name !== "<init>" && !isObject(owner);
    const [receiver, args] = isUnbound ? [given[0], given.slice(1)] : [bound, given];
    const { start, end } = reference;
    const shape = { target: undefined, nameSpan: reference, typeArgs: [], args: [], start, end };
    const expr: Expr<"call"> = { kind: "call", name, ...shape };
    const type: Type = { kind: "class", name: owner.name, symbol: owner, args: [] };
    const place = { owner: frame.member.owner, member: frame.member };
    const call = { expr, name, place, receiver: type, method, bindings: new Map(), result };
    return this.invoke({ frame, expr: reference, call, receiver, args });
  }

  /** Returns the project's methods that a call may run. With none, it is a library's. */
  private targetsOf(call: Call, object: Instance | undefined, count: number): readonly Method[] {
    const { method, name, expr } = call;
    const isSuper = expr.kind === "call" && expr.target?.kind === "super";
    const actual = isSuper ? undefined : object?.symbol;
    if (method) {
      const target = actual ? overrideIn(actual, method) : method;
      return target.owner.source ? [target] : [];
    }
    const symbol = actual ?? symbolOf(upperBound(call.receiver));
    return symbol?.source ? candidatesIn(symbol, name, count) : [];
  }

  private mayBeOverridden(method: Method, object: Instance | undefined, { expr }: Call): boolean {
    if (is(method, "abstract")) return true;
    const isSuper = expr.kind === "call" && expr.target?.kind === "super";
    if (object?.isConstructed || isSuper || !isOverridable(method)) return false;
    return subclassesOf(this.run.scope.workspace, object?.symbol ?? method.owner).some(
      (subclass) => overrideIn(subclass, method) !== method,
    );
  }

  private construct(invocation: Invocation): AbstractValue {
    const { call, frame, expr, args, receiver } = invocation;
    const declared = symbolOf(call.receiver);
    const isAnonymous = expr.kind === "new" && expr.body !== undefined;
    const type = frame.resolve(isAnonymous ? frame.typed.typeOf(expr) : call.result);
    const symbol = isAnonymous ? symbolOf(type) : declared;
    // With a receiver, this is a call of `this(...)` or `super(...)`.
    const object =
      receiver ?? (symbol?.source && this.objects.create(symbol, type, invocation, args));
    if (object?.kind !== "object") return this.callLibrary(invocation);
    const known = call.method && [call.method];
    const constructors = declared?.source
      ? (known ?? candidatesIn(declared, "<init>", args.length))
      : [];
    const [constructor] = constructors;
    if (!declared?.source) this.callLibrary({ ...invocation, receiver: object });
    else if (constructors.length > 1) this.giveUp("unknown target", constructor, invocation);
    else if (constructor)
      this.enter(constructor, object, parametersOf(constructor, args, call.expr), invocation, call);
    if (isAnonymous && symbol) this.objects.initialize(object, symbol, invocation);
    return object;
  }

  private runConstructor(
    frame: Frame,
    constructor: Method,
    object: Instance,
    params: readonly AbstractValue[],
  ): void {
    const { owner } = constructor;
    const body = constructor.declaration?.body?.();
    const items = body?.kind === "block" ? body.items : body ? [body] : [];
    const [first] = items;
    const chained = first?.kind === "call" && first.name === "<init>" ? first : undefined;
    const isPrimary = owner instanceof ScalaClass || owner.kind === "record" || !body;
    for (const [i, field] of (isPrimary ? fieldsFilledBy(constructor) : []).entries())
      this.objects.fill(object, field, params[i] ?? unknown(field.type));
    const site = first ? { frame, expr: first } : frame.caller;
    if (chained) this.evaluate(frame, chained);
    else this.runImpliedSuper(object, owner, site);
    if (chained?.target?.kind !== "this") this.objects.initialize(object, owner, site);
    // A generated constructor assigns after the initializers have run.
    for (const [i, field] of (body ? [] : fieldsFilledBy(constructor)).entries())
      this.objects.fill(object, field, params[i] ?? unknown(field.type));
    for (const item of items.slice(chained ? 1 : 0))
      if (this.run.flow === "normal") this.evaluate(frame, item);
  }

  private runImpliedSuper(object: Instance, owner: ClassSymbol, site: Site | undefined): void {
    const parent = ancestryOf(owner).classes[1];
    if (!parent?.source || ancestryOf(parent).classes.includes(owner)) return;
    const [constructor] = candidatesIn(parent, "<init>", 0);
    if (constructor) this.enter(constructor, object, parametersOf(constructor, []), site);
  }

  private callLibrary({ frame, expr, call, receiver: given, args }: Invocation): AbstractValue {
    const { run } = this;
    const isBorrowed = given?.kind === "list" && !run.hasMade(given);
    const receiver = isBorrowed ? { ...given, items: [...given.items], isExact: false } : given;
    const { name, method } = call;
    const type = frame.resolve(call.result);
    const made: LibraryCall = { frame, expr, call, name, receiver, args, type, guard: run.guard };
    const computed = builtInResult(made);
    if (computed) return computed;
    const built = symbolOf(type);
    const isBuilder = name === "build" && built?.source && method?.owner.outer === built;
    if (isBuilder && receiver) return builtBy(this.objects, built, receiver, made);
    run.calls.push(made);
    const owner = ownerName(call);
    if (!LEAVES_OBJECTS.test(owner)) run.expose(args);
    const runsCallbacks = RUNS_CALLBACKS.test(owner) || (owner === "" && LOOPS.has(name));
    if (runsCallbacks || receiver?.kind === "list") this.runCallbacks(made);
    return { kind: "result", type, origin: made, call: made };
  }

  /** Runs the functions that the JDK or Scala's library is given, as by `forEach`. */
  private runCallbacks(call: LibraryCall): void {
    const { receiver, name, args } = call;
    const items = receiver?.kind === "list" ? receiver.items : [];
    const isExact = receiver?.kind === "list" && receiver.isExact;
    for (const callback of args.filter((arg) => arg.kind === "function")) {
      if (isExact && items.length <= MAX_UNROLLED && (LOOPS.has(name) || name === "map")) {
        for (const item of [...items]) this.run.stored.push(this.apply(callback, [item], call));
      } else if (!["add", "put", "of", "ofNullable"].includes(name)) {
        const given = LOOPS.has(name) ? [either([...items, unknown()])] : [];
        this.run.stored.push(this.run.perhaps(() => this.apply(callback, given, call), true));
      }
    }
  }
}
