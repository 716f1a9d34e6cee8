// Runs Java and Scala code on abstract values: its expressions, its branches and its loops.
import { memo } from "../../base/memo";
import type { Expr } from "../../syntax/facts";
import { isAssignment } from "../../syntax/scala/operators";
import { childrenOf } from "../../syntax/walk";
import { constantOf } from "../constants";
import { ScalaClass } from "../symbols/scala-class";
import { isObject } from "../symbols/scala-scope";
import { type Field, is } from "../symbols/symbols";
import { symbolOf, UNKNOWN } from "../symbols/types";
import { memberOf } from "../typing/scala/names";
import type { Call, Variable } from "../typing/typed-body";
import { type AbstractValue, either, type Site, truthOf, unknown } from "./abstract-values";
import { componentOf, itemAt, operate } from "./built-ins";
import { Calls, MAX_UNROLLED } from "./calls";
import type { Frame } from "./frame";
import { declaredFields } from "./objects";
import type { WalkRun } from "./run";

/** Deeper expressions and calls would overflow the stack. */
const MAX_NESTING = 500;
const SCALA_OPERATORS = new Set(["+", "-", "*", "==", "!=", "<", "<=", ">", ">=", "&&", "||"]);

function isScala({ typed }: Frame): boolean {
  return typed.unit.stub.language === "scala";
}

/** Recognizes Scala's `None` and `Nil`. An `Option` counts as a list of at most one item. */
function isEmptyObject(frame: Frame, expr: Expr): boolean {
  if (expr.kind !== "name" || (expr.name !== "None" && expr.name !== "Nil")) return false;
  const type = frame.body.typeOf(expr);
  return type.kind === "class" && /^scala\..*(?:None|Nil|Option|List)\$?$/.test(type.name);
}

type Use = Expr<"name" | "select" | "call" | "new">;

function isUse(expr: Expr): expr is Use {
  const { kind } = expr;
  return kind === "name" || kind === "call" || kind === "select" || kind === "new";
}

function descendantsOf(expr: Expr): Expr[] {
  const found = [expr];
  for (const each of found) found.push(...childrenOf(each));
  return found;
}

/** Returns what a loop assigns to. */
const changedIn = memo((loop: Expr) =>
  descendantsOf(loop).flatMap((each) => {
    const isUpdate = each.kind === "call" && isAssignment(each.name);
    return each.kind === "assign" || isUpdate ? (each.target ?? []) : [];
  }),
);

export class Interpreter {
  readonly calls: Calls;
  private nesting = 0;

  constructor(private readonly run: WalkRun) {
    this.calls = new Calls(run, (frame, expr) => this.evaluate(frame, expr));
  }

  evaluate(frame: Frame, expr: Expr): AbstractValue {
    const { run } = this;
    const { maxSteps } = run;
    if (++run.steps > maxSteps || this.nesting > MAX_NESTING) {
      const isNews = run.steps <= maxSteps + 1;
      if (isNews) run.giveUp({ reason: "limit", frame, expr, method: undefined, values: [] });
      return unknown();
    }
    this.nesting++;
    const found = isUse(expr) ? this.use(frame, expr) : this.compute(frame, expr);
    const value = found ?? unknown(frame.typeOf(expr), { frame, expr });
    this.nesting--;
    run.evaluated.add(expr);
    if (value.kind === "object") run.classes.add(value.symbol);
    return value;
  }

  private compute(frame: Frame, expr: Expr): AbstractValue | undefined {
    const origin = { frame, expr };
    const valueOf = (each: Expr): AbstractValue => this.evaluate(frame, each);
    switch (expr.kind) {
      case "literal": {
        if (expr.type === "null") return { kind: "null", type: UNKNOWN, origin };
        const value = constantOf(frame.typed, expr);
        if (value === undefined) return undefined;
        return { kind: "constant", value, type: frame.typeOf(expr), origin };
      }
      case "this": {
        const owner = expr.qualifier && symbolOf(frame.body.typeOf(expr));
        return owner ? this.calls.objects.selfFor(origin, owner) : frame.self;
      }
      case "super":
        return frame.self;
      case "lambda":
      case "methodRef": {
        const bound = expr.kind === "methodRef" ? this.receiver(frame, expr.target) : undefined;
        return { kind: "function", type: frame.typeOf(expr), origin, bound };
      }
      case "classLiteral": {
        const type = frame.typeOf(expr);
        const [named = UNKNOWN] = type.kind === "class" ? type.args : [];
        return { kind: "class", type, origin, named };
      }
      case "array": {
        expr.sizes?.forEach(valueOf);
        const items = expr.items.map(valueOf);
        // An array without items is made by its length, and filled in later.
        return { kind: "list", type: frame.typeOf(expr), origin, items, isExact: items.length > 0 };
      }
      case "cast":
        return valueOf(expr.value);
      case "operator":
        return this.operation(origin, expr.operator, expr.operands);
      case "index":
        return itemAt(valueOf(expr.target), valueOf(expr.index));
      case "part":
        return this.part(origin, valueOf(expr.source), expr.index);
      case "assign":
        return this.assign(frame, expr.target, valueOf(expr.value));
      case "choice":
        return this.choice(frame, expr);
      case "block":
        if (!expr.conditional) return this.sequence(frame, expr.items);
        this.conditional(frame, expr);
        return undefined;
      default:
        this.statement(frame, expr);
        return undefined;
    }
  }

  private statement(frame: Frame, expr: Expr): void {
    const { run } = this;
    if (expr.kind === "local") {
      const isComputedOnUse = expr.isDef && expr.value?.kind !== "lambda";
      const value = expr.value && !isComputedOnUse ? this.evaluate(frame, expr.value) : undefined;
      frame.variables.set(expr.nameSpan, run.store.slot(value));
    } else if (expr.kind === "return") {
      if (expr.value) frame.returned.push(this.evaluate(frame, expr.value));
      run.flow = "returned";
    } else if (expr.kind === "other") {
      if (expr.broken)
        run.giveUp({ reason: "syntax error", frame, expr, method: undefined, values: [] });
      this.sequence(frame, expr.items);
      if (expr.throws) run.flow = "thrown";
    }
  }

  /** Returns the value of the last item. */
  private sequence(frame: Frame, items: readonly Expr[]): AbstractValue | undefined {
    let last: AbstractValue | undefined;
    for (const item of items) if (this.run.flow === "normal") last = this.evaluate(frame, item);
    return isScala(frame) ? last : undefined;
  }

  private operation(site: Site, operator: string, operands: readonly Expr[]): AbstractValue {
    const values: AbstractValue[] = [];
    for (const operand of operands) {
      const evaluate = (): AbstractValue => this.evaluate(site.frame, operand);
      const left = operator === "&&" || operator === "||" ? values[0] : undefined;
      const truth = left && truthOf(left);
      if (left && truth === (operator === "||")) return left;
      values.push(left && truth === undefined ? this.run.perhaps(evaluate) : evaluate());
    }
    return operator === "_*" && values[0] ? values[0] : operate(operator, values, site);
  }

  private part(site: Site, source: AbstractValue, index: number): AbstractValue | undefined {
    if (source.kind !== "object") return componentOf(source, index);
    const { symbol } = source;
    const field = symbol instanceof ScalaClass && symbol.isCase && declaredFields(symbol)[index];
    return field ? this.calls.objects.read(source, field, site) : undefined;
  }

  private choice(frame: Frame, { test, results }: Expr<"choice">): AbstractValue | undefined {
    const armOf = (result: Expr) => (): AbstractValue | undefined =>
      result.kind === "block" ? this.sequence(frame, result.items) : this.evaluate(frame, result);
    const [first, ...rest] = results;
    const isTry = isScala(frame) && first && !(first.kind === "block" && first.conditional);
    if (isTry) {
      const value = this.evaluate(frame, first);
      for (const handler of this.run.flow === "normal" ? rest : [])
        this.run.perhaps(armOf(handler));
      this.evaluate(frame, test);
      return value;
    }
    return this.decide(this.evaluate(frame, test), results.map(armOf));
  }

  private decide(
    test: AbstractValue,
    arms: readonly (() => AbstractValue | undefined)[],
  ): AbstractValue | undefined {
    const truth = truthOf(test);
    return truth === undefined ? this.run.branch(arms) : arms[truth ? 0 : 1]?.();
  }

  /** Runs a loop, or one of Java's `if`, `switch` and `catch`. */
  private conditional(frame: Frame, block: Expr<"block">): void {
    const { items } = block;
    const [first, ...rest] = items;
    const armOf = (item: Expr | undefined) => () => item && this.evaluate(frame, item);
    if (first?.kind === "local" && first.each) this.forEach(frame, first, block);
    else if (block.isLoop) this.loop(frame, block, items);
    else if (!first || first.kind === "local") this.run.perhaps(() => this.sequence(frame, items));
    else if (first.kind === "other" || first.kind === "block")
      this.run.branch([...items, undefined].map(armOf));
    else this.decide(this.evaluate(frame, first), [rest[0], rest[1]].map(armOf));
  }

  private forEach(frame: Frame, variable: Expr<"local">, block: Expr<"block">): void {
    const body = block.items.slice(1);
    const list = variable.value && this.evaluate(frame, variable.value);
    const items = list?.kind === "list" ? [...list.items] : [];
    const declare = (value: AbstractValue): void =>
      void frame.variables.set(variable.nameSpan, this.run.store.slot(value));
    if (list?.kind !== "list" || !list.isExact || items.length > MAX_UNROLLED) {
      declare(either([...items, unknown(frame.resolve(variableType(frame, variable)))]));
      this.loop(frame, block, body);
      return;
    }
    // The syntax tree leaves out `break` and `continue`, which any branch may hold.
    const maySkip = body
      .flatMap(descendantsOf)
      .some((each) => each.kind === "block" && each.conditional);
    for (const item of items) {
      declare(item);
      if (maySkip && this.run.flow === "normal") this.run.perhaps(() => this.sequence(frame, body));
      else this.sequence(frame, body);
    }
  }

  /** Walks a loop once. A constant that the loop changes is unknown from the start. */
  private loop(frame: Frame, block: Expr, items: readonly Expr[]): void {
    const forget = (): void => {
      for (const target of changedIn(block)) {
        const holder = frame.body.references.get(target);
        const isDeclared =
          holder?.kind === "field"
            ? target.kind === "name"
            : holder && frame.slotOf(holder.nameSpan);
        const old = isDeclared ? this.evaluate(frame, target) : undefined;
        if (old?.kind === "constant" || old?.kind === "null")
          this.assign(frame, target, unknown(frame.typeOf(target)));
      }
    };
    const declarations = items.filter(({ kind }) => kind === "local");
    this.sequence(frame, declarations);
    forget();
    const repeated = items.filter(({ kind }) => kind !== "local");
    this.run.perhaps(() => this.sequence(frame, repeated), true);
  }

  private assign(frame: Frame, target: Expr, value: AbstractValue): AbstractValue {
    const holder = frame.body.references.get(target);
    const site = { frame, expr: target };
    if (holder?.kind === "field") {
      this.calls.objects.write(this.holderOf(site, holder), holder, value, site);
    } else if (holder) {
      const slot = frame.slotOf(holder.nameSpan);
      if (slot) this.run.store.write(slot, value);
    } else {
      this.run.stored.push(value);
      this.run.expose(childrenOf(target).map((each) => this.evaluate(frame, each)));
    }
    return value;
  }

  /** Evaluates what stands before a dot. The name of a class has no value, unlike Scala's object. */
  private receiver(frame: Frame, target: Expr): AbstractValue | undefined {
    const named = target.kind === "classLiteral" ? undefined : frame.body.classNames.get(target);
    if (!named) return target.kind === "type" ? undefined : this.evaluate(frame, target);
    const { symbol } = named;
    const object = symbol instanceof ScalaClass && !isObject(symbol) ? symbol.companion() : symbol;
    return object?.source && isObject(object)
      ? this.calls.objects.singleton(object, { frame, expr: target })
      : undefined;
  }

  private holderOf(site: Site, field: Field): AbstractValue | undefined {
    const { frame, expr } = site;
    const target = expr.kind === "select" || expr.kind === "call" ? expr.target : undefined;
    if (target) return this.receiver(frame, target);
    return is(field, "static") ? undefined : this.calls.objects.selfFor(site, field.owner);
  }

  /** Evaluates a name, a selection or a call. In Scala, each of them may be any of the others. */
  private use(frame: Frame, expr: Use): AbstractValue | undefined {
    const typed = frame.body;
    const site = { frame, expr };
    const holder = typed.references.get(expr);
    if (isEmptyObject(frame, expr))
      return { kind: "list", type: frame.typeOf(expr), origin: site, items: [], isExact: true };
    if (holder)
      return holder.kind === "field" ? this.field(site, holder) : this.variable(site, holder);
    if (typed.classNames.has(expr)) return this.receiver(frame, expr);
    const call = typed.calls.get(expr);
    if (expr.kind === "call" && expr.target && isScala(frame) && !call?.method?.owner.source) {
      const { name, target, args } = expr;
      if (SCALA_OPERATORS.has(name)) return this.operation(site, name, [target, ...args]);
      if (isAssignment(name) && !call?.method)
        return this.assign(
          frame,
          target,
          this.operation(site, name.slice(0, -1), [target, ...args]),
        );
    }
    if (call) return this.call(site, call);
    for (const child of childrenOf(expr)) this.evaluate(frame, child);
    const isConstantName = expr.kind === "select" && /^[A-Z][A-Z\d_]*$/.test(expr.name);
    return isConstantName
      ? { kind: "static", type: UNKNOWN, origin: site, name: expr.name, field: undefined }
      : undefined;
  }

  private variable(
    { frame }: Site,
    { nameSpan, declaration }: Variable,
  ): AbstractValue | undefined {
    const slot = frame.slotOf(nameSpan);
    const value = slot && this.run.store.read(slot);
    const code = declaration?.isDef ? declaration.value : undefined;
    return value ?? (code && this.evaluate(frame, code));
  }

  private field(site: Site, declared: Field): AbstractValue | undefined {
    const { name, owner } = declared;
    const holder = this.holderOf(site, declared);
    if (is(declared, "static") && !declared.declaration)
      return { kind: "static", type: declared.type, origin: site, name, field: declared };
    if (!owner.source)
      return holder && /^(?:f|_)\d+$/.test(name)
        ? componentOf(holder, Number(name.slice(1)) - (name.startsWith("_") ? 1 : 0))
        : undefined;
    // A subclass in Scala may override a value, with another or with a method.
    const mayBeOverridden = owner instanceof ScalaClass && !declared.stub?.isComponent;
    const actual = mayBeOverridden && holder?.kind === "object" && memberOf(holder.type, name);
    const [method] = actual && actual.kind === "methods" ? actual.methods : [];
    if (method?.declaration?.body) return this.calls.enter(method, holder, [], site);
    const field = actual && actual.kind === "field" ? actual.field : declared;
    return this.calls.objects.read(holder, field, site);
  }

  private call(site: Site, call: Call): AbstractValue {
    const { frame } = site;
    const { expr, method, name } = call;
    const target = expr.kind === "call" ? expr.target : undefined;
    const isChained = target?.kind === "this" || target?.kind === "super";
    const builds = name === "<init>" && !isChained;
    const owner = symbolOf(call.receiver) ?? method?.owner ?? frame.member.owner;
    const needsSelf = !target && !builds && !(method && is(method, "static"));
    const written = target && !builds ? this.receiver(frame, target) : undefined;
    const receiver = needsSelf ? this.calls.objects.selfFor(site, owner) : written;
    if (frame.body.functions.has(site.expr))
      return { kind: "function", type: frame.typeOf(site.expr), origin: site, bound: receiver };
    const args = expr.args.map((arg) => this.evaluate(frame, arg));
    return this.calls.invoke({ frame, expr: site.expr, call, receiver, args });
  }
}

function variableType({ typed }: Frame, { nameSpan }: Expr<"local">) {
  return typed.variableAt(nameSpan.start)?.type ?? UNKNOWN;
}
