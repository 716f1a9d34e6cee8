// The objects and the static state of a walk: how they are built, and what their fields hold.
import { entry } from "../../base/memo";
import { type Expr, hasModifier } from "../../syntax/facts";
import { ancestryOf } from "../symbols/hierarchy";
import { bindingsFor, lineageOf } from "../symbols/members";
import { ScalaClass } from "../symbols/scala-class";
import { isObject } from "../symbols/scala-scope";
import { type ClassSymbol, type Field, is, type Method } from "../symbols/symbols";
import {
  type Bindings,
  classType,
  isClass,
  joinedBindings,
  NO_BINDINGS,
  STRING,
  substitute,
  symbolOf,
  type Type,
  upperBound,
} from "../symbols/types";
import { typedFileOf } from "../typing/typed-file";
import { type AbstractValue, either, type Instance, type Site, unknown } from "./abstract-values";
import { Frame } from "./frame";
import type { Evaluate, WalkRun } from "./run";
import type { Slot } from "./store";

/** Runs a constructor on an object. */
type Construct = (object: Instance, constructor: Method, caller: Site | undefined) => void;

/** These annotations do not ask a framework to fill in a field. */
const PLAIN_ANNOTATION =
  /^(?:Nullable|No[nt][nN]ull|[GS]etter|SuppressWarnings|transient|volatile|BeanProperty)$/;

export function declaredFields(symbol: ClassSymbol): readonly Field[] {
  return symbol instanceof ScalaClass ? symbol.values() : symbol.fields();
}

export function fieldNamed(symbol: ClassSymbol, name: string): Field | undefined {
  return lineageOf(symbol)
    .flatMap((owner) => (owner.source ? declaredFields(owner) : []))
    .find((field) => field.name === name);
}

/** Tells whether code other than a constructor assigns to a field, in the field's own file. */
function isReassigned(field: Field): boolean {
  const unit = field.owner.source?.unit;
  if (!unit || is(field, "final")) return false;
  const constructors = field.owner.methods().filter(({ name }) => name === "<init>");
  const isInConstructor = ({ start }: Expr): boolean =>
    constructors.some(({ declaration: at }) => at && at.start <= start && start < at.end);
  return !typedFileOf(unit).assignedTo(field).every(isInConstructor);
}

/** Returns the type arguments of an object's class, and those of the frame that made it. */
function classBindings(
  self: AbstractValue | undefined,
  owner: ClassSymbol,
  maker: Frame | undefined,
): Bindings {
  const own = self ? bindingsFor(self.type, owner) : NO_BINDINGS;
  if (!maker || own.size === 0) return maker?.bindings ?? own;
  const bindings = new Map(maker.bindings);
  own.forEach((type, variable) => bindings.set(variable, maker.resolve(type)));
  return bindings;
}

export class Objects {
  private readonly statics = new Map<Field, Slot>();
  private readonly singletons = new Map<ClassSymbol, Instance>();
  private readonly loaded = new Set<ClassSymbol>();
  private readonly standIns = new Map<AbstractValue, Instance>();
  private readonly initialized = new Map<Instance, Set<ClassSymbol>>();

  constructor(
    private readonly run: WalkRun,
    private readonly evaluate: Evaluate,
    private readonly construct: Construct,
  ) {}

  create(
    symbol: ClassSymbol,
    type: Type,
    origin: Site | undefined,
    args: readonly AbstractValue[] | undefined,
  ): Instance {
    const { store } = this.run;
    const state = { isConstructed: args !== undefined, args: args ?? [], fields: new Map(), store };
    return { kind: "object", symbol, type, origin, ...state };
  }

  /** Returns a value as an object of the project's, also where only its type is known. */
  asObject(value: AbstractValue | undefined, declared: Type): Instance | undefined {
    if (!value || value.kind === "object") return value;
    const type = [value.type, declared].map(upperBound).find((each) => symbolOf(each)?.source);
    const symbol = symbolOf(type);
    if (!type || !symbol || value.kind === "function") return undefined;
    return entry(this.standIns, value, () => this.create(symbol, type, undefined, undefined));
  }

  /** Returns a Scala `object`. With `isEager`, its values are computed before they are needed. */
  singleton(symbol: ClassSymbol, caller: Site | undefined, isEager = false): Instance {
    const known = this.singletons.get(symbol);
    if (known) return known;
    const object = this.create(symbol, classType(symbol), undefined, []);
    this.singletons.set(symbol, object);
    const owners = lineageOf(symbol).filter(({ source }) => source);
    const hasEffects = owners.length > 1 || symbol.methods().some(({ name }) => name === "<block>");
    const constructor = symbol.methods().find(({ name }) => name === "<init>");
    if (constructor && (isEager || hasEffects))
      this.run.once(() => this.construct(object, constructor, caller));
    return object;
  }

  /** Returns the object whose member a name without a receiver means. */
  selfFor(site: Site, owner: ClassSymbol): AbstractValue | undefined {
    for (let frame: Frame | undefined = site.frame; frame; frame = frame.around) {
      const { self } = frame;
      if (self?.kind === "object" && ancestryOf(self.symbol).types.has(owner.name)) return self;
    }
    if (isObject(owner) && owner.source) return this.singleton(owner, site);
    for (let outer = site.frame.member.owner.outer; outer; outer = outer.outer) {
      const inherits = isObject(outer) && ancestryOf(outer).types.has(owner.name);
      if (inherits) return this.singleton(outer, site);
    }
    return undefined;
  }

  frameFor(
    member: Method | Field,
    self: AbstractValue | undefined,
    caller: Site | undefined,
    typeArgs = NO_BINDINGS,
  ): Frame | undefined {
    const { owner } = member;
    if (!owner.source) return undefined;
    const around = self?.kind === "object" ? self.origin?.frame : undefined;
    const bindings = joinedBindings(classBindings(self, owner, around), typeArgs);
    const typed = typedFileOf(owner.source.unit);
    return new Frame({ typed, member, self, bindings, around, caller, isLambda: false });
  }

  /** Runs the field initializers and the initializer blocks that one class gives an object. */
  initialize(object: Instance, owner: ClassSymbol, caller: Site | undefined): void {
    const done = entry(this.initialized, object, () => new Set<ClassSymbol>());
    if (done.has(owner) || !owner.source) return;
    done.add(owner);
    if (owner instanceof ScalaClass) {
      for (const parent of owner.interfaces().flatMap((type) => symbolOf(type) ?? []))
        this.initialize(object, parent, caller);
    }
    this.runInitializers(owner, object, caller);
  }

  read(holder: AbstractValue | undefined, field: Field, site: Site): AbstractValue {
    if (holder?.kind === "either")
      return either(holder.options.map((option) => this.read(option, field, site)));
    const type = site.frame.typeOf(site.expr);
    const object = this.asObject(holder, classType(field.owner));
    const slot = this.slotOf(object, field, site);
    if (!slot) return unknown(type, site);
    const value = this.run.store.read(slot) ?? this.firstValue(object, field, slot, site);
    return this.mayBeOutdated(object, field, value) ? unknown(type, site, [value]) : value;
  }

  write(holder: AbstractValue | undefined, field: Field, value: AbstractValue, site: Site): void {
    const { store } = this.run;
    this.run.stored.push(value);
    const holders = holder?.kind === "either" ? holder.options : [holder];
    for (const each of holders) {
      const slot = this.slotOf(this.asObject(each, classType(field.owner)), field, site);
      const old = slot && holders.length > 1 ? store.read(slot) : undefined;
      if (slot) store.write(slot, old ? either([old, value]) : value);
    }
  }

  /** Gives a field of a new object its value. That holds in whichever arm the object is used. */
  fill(object: Instance, field: Field, value: AbstractValue): void {
    object.fields.set(field, object.store.slot(value));
  }

  private slotOf(object: Instance | undefined, field: Field, site: Site): Slot | undefined {
    if (!is(field, "static"))
      return object && entry(object.fields, field, () => object.store.slot());
    const { owner } = field;
    const hasBlock = owner.methods().some((each) => each.name === "<block>" && is(each, "static"));
    if (hasBlock && !this.loaded.has(owner) && !this.run.isOutOfBounds(owner)) {
      this.loaded.add(owner);
      this.run.once(() => this.runInitializers(owner, undefined, site));
    }
    return entry(this.statics, field, () => this.run.store.slot());
  }

  /** Computes a field that no constructor has set, as a static or a lazy one. */
  private firstValue(
    object: Instance | undefined,
    field: Field,
    slot: Slot,
    site: Site,
  ): AbstractValue {
    const { store } = this.run;
    const owner = is(field, "static") ? undefined : object;
    const type = owner ? substitute(field.type, bindingsFor(owner.type, field.owner)) : field.type;
    const open = unknown(type, site);
    const initializer = field.declaration?.initializer;
    const isOpen = owner?.isConstructed === false;
    const mayDiffer = isOpen && !is(field, "final") && typedFileOfField(field)?.isAssigned(field);
    if (!initializer && !isOpen) return open;
    if (this.run.isOutOfBounds(field.owner) && !isClass(type, STRING)) return open;
    return this.run.once(() => {
      // An initializer that needs its own field finds it unknown.
      store.write(slot, open);
      const frame = this.frameFor(field, owner, site);
      if (!frame || !initializer || mayDiffer) return open;
      this.run.frames.push(frame);
      const value = this.evaluate(frame, initializer);
      store.write(slot, value);
      return value;
    });
  }

  /** Tells whether code that the walk has not seen may have replaced a plain value. */
  private mayBeOutdated(object: Instance | undefined, field: Field, value: AbstractValue): boolean {
    if (is(field, "final") || (value.kind !== "constant" && value.kind !== "null")) return false;
    const isInjected = field.stub?.annotations.some(
      ({ path }) => !PLAIN_ANNOTATION.test(path.at(-1) ?? ""),
    );
    if (isInjected || (object && this.run.exposed.has(object))) return true;
    const isText = value.kind === "constant" && typeof value.value === "string";
    // A frugal walk passes over methods such as one that parses the arguments into static fields.
    const mayMissWrites = !this.run.isPartial && this.run.scope.maxSideCalls !== undefined;
    if (mayMissWrites && is(field, "static")) return isReassigned(field);
    return this.run.isPartial && !isText && isReassigned(field);
  }

  /** Without an object, runs the static ones. */
  private runInitializers(owner: ClassSymbol, object: Instance | undefined, caller?: Site): void {
    const isDue = (member: Field | Method): boolean => is(member, "static") === !object;
    const fields = declaredFields(owner).flatMap((member) => {
      const { declaration } = member;
      const code = declaration?.initializer;
      return code && isDue(member) && !hasModifier(declaration, "lazy") ? { member, code } : [];
    });
    const blocks = owner.methods().flatMap((member) => {
      const isBlock = member.name === "<block>" && isDue(member);
      const body = isBlock ? member.declaration?.body?.() : undefined;
      // The statements in the body of a Scala class stand between its values.
      const items = body?.kind === "block" ? body.items : [];
      const frame = items.length > 0 ? this.frameFor(member, object, caller) : undefined;
      if (frame) this.run.frames.push(frame);
      return items.map((code) => ({ member, code, frame }));
    });
    const steps: { member: Field | Method; code: Expr; frame?: Frame | undefined }[] = [
      ...fields,
      ...blocks,
    ];
    for (const { member, code, frame: shared } of steps.sort(
      (a, b) => a.code.start - b.code.start,
    )) {
      const frame = shared ?? this.frameFor(member, object, caller);
      if (!frame) continue;
      if (!shared) this.run.frames.push(frame);
      const value = this.evaluate(frame, code);
      if (member.kind === "field") this.write(object, member, value, { frame, expr: code });
    }
  }
}

function typedFileOfField({ owner }: Field) {
  return owner.source && typedFileOf(owner.source.unit);
}
