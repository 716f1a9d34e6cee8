// A light typer for Python. It resolves names, and knows the types that lead to the engines' APIs.
// It types a whole file as one body, and never reads another file.
import { addTo, entry } from "../../../base/memo";
import type { ClassDecl, Declaration, Expr, ParamDecl, TypeRef } from "../../../syntax/facts";
import { childrenOf } from "../../../syntax/walk";
import { findField, findMethods } from "../../symbols/members";
import { PythonClass, pythonMethod } from "../../symbols/python-class";
import { type ClassSymbol, type Field, is, type Method, type Unit } from "../../symbols/symbols";
import {
  classType,
  type ClassType,
  isClass,
  NO_BINDINGS,
  symbolOf,
  type Type,
  UNKNOWN,
} from "../../symbols/types";
import { Body, type Call, isField } from "../typed-body";
import {
  conventionalType,
  libraryClassName,
  resultOfMethod,
  typeNamed,
  typeOfProperty,
} from "./library";
import { importedName, isComprehension, PythonNames } from "./names";

const STR = typeNamed("str");
/** No more functions than this are typed inside each other to find what a call gives. */
const MAX_CALL_DEPTH = 8;

export function typePython(unit: Unit, owner: ClassSymbol, member: Method): Body {
  const typer = new PythonTyper(new Body(unit));
  const code = member.declaration?.body?.();
  if (code) typer.walkModule(code, new PythonNames(undefined, { owner, member }));
  return typer.typed;
}

function firstKnown(...types: readonly Type[]): Type {
  return types.find(({ kind }) => kind !== "unknown") ?? UNKNOWN;
}

function isNone(expr: Expr | undefined): boolean {
  return expr?.kind === "literal" && expr.type === "null";
}

class PythonTyper {
  /** A function is typed after the code around it, whose later bindings it may use. */
  private readonly waiting = new Map<Method, () => void>();
  private readonly results = new Map<Method, Type>();
  private readonly fieldTypes = new Map<Field, Type>();
  private readonly methodsOfLambdas = new Map<Expr | undefined, Method>();
  private readonly imported = new Map<string, string | undefined>();
  private readonly libraries: ReadonlySet<string>;
  private parent: Expr | undefined;
  private callDepth = 0;

  constructor(readonly typed: Body) {
    this.libraries = new Set(typed.unit.facts.imports.map(({ path }) => path[0] ?? ""));
  }

  walkModule(code: Expr, names: PythonNames): void {
    names.hoist(code);
    this.type(code, names);
    for (const method of this.waiting.keys()) this.resultOf(method);
  }

  private type(expr: Expr, names: PythonNames): Type {
    if (this.parent) this.typed.setParent(expr, this.parent);
    const outerParent = this.parent;
    this.parent = expr;
    const type = this.compute(expr, names);
    this.parent = outerParent;
    if (type.kind !== "unknown") this.typed.types.set(expr, type);
    return type;
  }

  private compute(expr: Expr, names: PythonNames): Type {
    switch (expr.kind) {
      case "literal":
        if (expr.type === "null") return UNKNOWN;
        return expr.type === "string" ? STR : { kind: "primitive", name: expr.type };
      case "name":
        return this.name(expr, names);
      case "select":
        return this.attribute(expr, this.type(expr.target, names), names);
      case "call":
        return this.call(expr, names);
      case "lambda":
        this.lambda(expr, names);
        return UNKNOWN;
      case "cast":
        return firstKnown(this.annotated(expr.type, names), this.type(expr.value, names));
      case "local":
        this.local(expr, names);
        return UNKNOWN;
      case "assign":
        this.assign(expr, names);
        return UNKNOWN;
      case "localClass":
        this.class(expr.declaration, names);
        return UNKNOWN;
      default:
        return this.composite(expr, names);
    }
  }

  private composite(expr: Expr, around: PythonNames): Type {
    const names = isComprehension(expr) ? new PythonNames(around, around.place) : around;
    const types: Type[] = [];
    for (const each of childrenOf(expr)) types.push(this.type(each, names));
    if (expr.kind === "return" && expr.value) names.returned.push(expr.value);
    if (expr.kind === "choice") return firstKnown(...types.slice(1));
    if (expr.kind === "array" && expr.type?.kind === "named")
      return typeNamed(expr.type.path.join("."));
    const isSum = expr.kind === "operator" && expr.operator === "+";
    return isSum && types.some((type) => isClass(type, STR.name)) ? STR : UNKNOWN;
  }

  private classNamed(name: string, names: PythonNames): ClassType | undefined {
    const symbol = names.class(name);
    if (symbol) return classType(symbol);
    const { imports } = this.typed.unit.facts;
    const dotted = entry(this.imported, name, () => importedName(imports, name));
    return dotted === undefined ? undefined : typeNamed(dotted);
  }

  private annotated(type: TypeRef | undefined, names: PythonNames): Type {
    if (type?.kind !== "named") return UNKNOWN;
    const [first = "", ...rest] = type.path;
    const head = this.classNamed(first, names);
    if (!head || rest.length === 0) return head ?? UNKNOWN;
    const dotted = [head.name, ...rest].join(".");
    return typeNamed(libraryClassName(dotted) ?? dotted);
  }

  private name(expr: Expr<"name">, names: PythonNames): Type {
    const variable = names.variable(expr.name);
    // Code sets a name to `None` where an optional import fails.
    const mayBeImported = !variable || isNone(variable.declaration?.value);
    const named = mayBeImported ? this.classNamed(expr.name, names) : undefined;
    if (named) this.typed.classNames.set(expr, named);
    else if (variable) this.typed.references.set(expr, variable);
    // A name that is imported from the project may still hold a session, as `spark` often does.
    if (named && !/^(?!pyspark|pyflink).*\./.test(named.name)) return UNKNOWN;
    return firstKnown(variable?.type ?? UNKNOWN, conventionalType(expr.name, this.libraries));
  }

  private attribute(expr: Expr<"select">, value: Type, names: PythonNames): Type {
    const { typed } = this;
    const { target, name } = expr;
    const named = value.kind === "unknown" ? typed.classNames.get(target) : undefined;
    const receiver = named ?? value;
    const symbol = symbolOf(receiver);
    const field = symbol && findField(symbol, name);
    if (field) typed.references.set(expr, field);
    const result = typeOfProperty(receiver, name);
    if (result.kind !== "unknown") {
      // A library's property counts as a call, as it does in Scala.
      const call: Expr<"call"> = { ...expr, kind: "call", typeArgs: [], args: [] };
      const parent = typed.parents.get(expr);
      if (parent) typed.setParent(call, parent);
      return this.file(expr, { expr: call, name, receiver, method: undefined, result }, names);
    }
    if (named && !symbol) {
      const dotted = `${named.name}.${name}`;
      typed.classNames.set(expr, typeNamed(libraryClassName(dotted) ?? dotted));
      return UNKNOWN;
    }
    const type = (field && this.fieldTypes.get(field)) ?? UNKNOWN;
    return firstKnown(type, symbol ? conventionalType(name, this.libraries) : UNKNOWN);
  }

  private call(expr: Expr<"call">, names: PythonNames): Type {
    const { typed } = this;
    const { target, name, nameSpan } = expr;
    const value = target ? this.type(target, names) : UNKNOWN;
    // What is called needs an expression of its own, since it may be a variable or a class.
    const callee: Expr = target
      ? { kind: "select", target, name, nameSpan, start: expr.start, end: nameSpan.end }
      : { kind: "name", name, ...nameSpan };
    typed.setParent(callee, expr);
    if (callee.kind === "name") this.name(callee, names);
    else this.attribute(callee, value, names);
    for (const arg of expr.args) this.type(arg, names);

    const named = typed.classNames.get(callee);
    const dot = named?.name.lastIndexOf(".") ?? -1;
    const realName = named?.name.slice(dot + 1) ?? name;
    if (named && (named.symbol ?? /^[A-Z].*[a-z]|^RDD$/.test(realName))) {
      const method = named.symbol && findMethods(named.symbol, "<init>")[0];
      return this.file(
        expr,
        { expr, name: "<init>", receiver: named, method, result: named },
        names,
      );
    }
    const owner = named ? typeNamed(named.name.slice(0, Math.max(dot, 0))) : undefined;
    const receiver = firstKnown(
      value,
      (target && typed.classNames.get(target)) ?? owner ?? UNKNOWN,
    );
    const method = this.methodCalled(callee, receiver);
    const result = method
      ? this.resultOf(method)
      : name === "__enter__"
        ? receiver
        : name === "str" && !target
          ? STR
          : resultOfMethod(receiver, name);
    return this.file(expr, { expr, name: realName, receiver, method, result }, names);
  }

  private methodCalled(callee: Expr<"name" | "select">, receiver: Type): Method | undefined {
    const holder = this.typed.references.get(callee);
    if (holder)
      return isField(holder) ? undefined : this.methodsOfLambdas.get(holder.declaration?.value);
    const symbol = symbolOf(receiver);
    return symbol && findMethods(symbol, callee.name)[0];
  }

  private file(key: Expr, call: Omit<Call, "place" | "bindings">, { place }: PythonNames): Type {
    // A spread that is followed by more properties would give each call a V8 map of its own.
    const { expr, name, receiver, method, result } = call;
    const bindings = NO_BINDINGS;
    this.typed.calls.set(key, { expr, name, place, receiver, method, bindings, result });
    return result;
  }

  private local(expr: Expr<"local">, names: PythonNames): void {
    const value = expr.value ? this.type(expr.value, names) : UNKNOWN;
    const variable = names.declare(expr);
    variable.type = firstKnown(expr.each ? UNKNOWN : value, this.annotated(expr.type, names));
    this.typed.variables.push(variable);
  }

  private assign({ target, value }: Expr<"assign">, names: PythonNames): void {
    const type = this.type(value, names);
    this.type(target, names);
    const holder = this.typed.references.get(target);
    if (!holder) return;
    addTo(this.typed.assignments, holder, value);
    if (type.kind === "unknown") return;
    const variable = target.kind === "name" ? names.variable(target.name) : undefined;
    if (isField(holder)) this.fieldTypes.set(holder, type);
    else if (variable) variable.type = type;
  }

  private lambda(expr: Expr<"lambda">, around: PythonNames): void {
    if (expr.method) {
      const method = pythonMethod(around.place.owner, expr.method, true);
      this.methodsOfLambdas.set(expr, method);
      this.define(method, around, expr);
      return;
    }
    this.defaults(expr.params, around);
    const names = new PythonNames(around, around.place);
    this.enter(expr.params, expr.body, names, UNKNOWN);
    this.typed.functions.set(expr, { result: this.type(expr.body, names) });
  }

  private class(declaration: ClassDecl, around: PythonNames): void {
    this.decorators(declaration, around);
    const parents = [declaration.superclass ?? [], declaration.interfaces]
      .flat()
      .filter((parent) => parent.kind !== "named" || parent.path.join(".") !== "object")
      .map((parent) => this.annotated(parent, around));
    const owner = new PythonClass(declaration, this.typed.unit, parents);
    around.classes.set(declaration.name, owner);
    this.typed.classes.push(owner);
    const outerParent = this.parent;
    this.parent = undefined;
    let outer = around;
    for (const member of owner.fields()) {
      const { type, initializer, nameSpan } = member.declaration ?? {};
      const names = new PythonNames(outer, { owner, member });
      const value = initializer ? this.type(initializer, names) : UNKNOWN;
      if (initializer && nameSpan) {
        // In the rest of the class's body, an attribute hides an outer variable of its name.
        const { name } = member;
        const variable = { name, nameSpan, type: value, place: names.place };
        if (outer === around) outer = names;
        outer.variables.set(name, { kind: "variable", ...variable });
      }
      this.fieldTypes.set(member, firstKnown(value, this.annotated(type, names)));
    }
    // The constructor goes first, since it gives the fields their types.
    const isConstructor = ({ name }: Method): number => Number(name === "<init>");
    for (const method of owner.methods().toSorted((a, b) => isConstructor(b) - isConstructor(a)))
      this.define(method, around, undefined);
    this.parent = outerParent;
  }

  private decorators({ annotations }: Declaration, names: PythonNames): void {
    for (const { decorator } of annotations) if (decorator) this.type(decorator, names);
  }

  private defaults(params: readonly ParamDecl[], names: PythonNames): void {
    for (const { defaultValue } of params) if (defaultValue) this.type(defaultValue, names);
  }

  /** Types what a `def` runs at once, and leaves its body for later. */
  private define(method: Method, around: PythonNames, lambda: Expr | undefined): void {
    const { declaration, owner } = method;
    const body = declaration?.body?.();
    if (!declaration || !body) return;
    this.decorators(declaration, around);
    this.defaults(declaration.params, around);
    this.waiting.set(method, () => {
      const names = new PythonNames(around, { owner, member: method });
      const self = is(method, "static") ? UNKNOWN : classType(owner);
      this.enter(declaration.params, body, names, self);
      const outerParent = this.parent;
      // As in Java and Scala, the body of a method has no parent.
      this.parent = undefined;
      this.type(body, names);
      this.parent = outerParent;
      const types = names.returned.map((value) => this.typed.typeOf(value));
      const result = firstKnown(...types, this.annotated(declaration.result, around));
      this.results.set(method, result);
      this.typed.returned.set(method, names.returned);
      if (lambda) this.typed.functions.set(lambda, { result, method });
    });
  }

  private enter(params: readonly ParamDecl[], body: Expr, names: PythonNames, self: Type): void {
    params.forEach(({ name, nameSpan, type: annotation }, i) => {
      const type = firstKnown(i === 0 ? self : UNKNOWN, this.annotated(annotation, names));
      const variable = { kind: "variable" as const, name, nameSpan, type, place: names.place };
      names.variables.set(name, variable);
      this.typed.variables.push(variable);
    });
    names.hoist(body);
  }

  /** Types a function's body if that is still to do, and returns the type of its result. */
  private resultOf(method: Method): Type {
    const walk = this.callDepth < MAX_CALL_DEPTH ? this.waiting.get(method) : undefined;
    if (walk) {
      this.waiting.delete(method);
      this.callDepth++;
      walk();
      this.callDepth--;
    }
    return this.results.get(method) ?? UNKNOWN;
  }
}
