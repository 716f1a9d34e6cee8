import { addTo } from "../../../base/memo";
import { bindingsFor, findMethods } from "../../symbols/members";
import { ScalaClass } from "../../symbols/scala-class";
import { isObject, NOTHING } from "../../symbols/scala-scope";
import { resolveType } from "../../symbols/scope";
import type { ClassSymbol, Field, Method } from "../../symbols/symbols";
import {
  joinedBindings,
  NO_BINDINGS,
  classType,
  isClass,
  isKnown,
  isRaw,
  sameType,
  selfType,
  substitute,
  symbolOf,
  type Type,
  UNKNOWN,
} from "../../symbols/types";
import type { ClassDecl, Expr, ParamDecl } from "../../../syntax/facts";
import { isAssignment } from "../../../syntax/scala/operators";
import type { Body } from "../typed-body";
import { signatureOf } from "../java-calls";
import { applicable, type Argument, sharedResult } from "../overloads";
import { argumentsAfter, type Match, matchArguments } from "./arguments";
import { holderAt, type Meaning, memberOf, type Names } from "./names";
import { builtIn, concrete, functionType, scalaInference, viewOf, wrapped } from "./types";

/** What `ScalaCallTyper` needs from the typer that walks the expressions. */
export interface ScalaExprTyper {
  readonly typed: Body;
  type(expr: Expr, names: Names, expected?: Type): Type;
  /** The declared or inferred type of a field, or result of a method. */
  typeOfMember(member: Field | Method): Type;
  declare(param: ParamDecl, type: Type, names: Names): void;
  localClass(declaration: ClassDecl, names: Names, base: Type): ClassSymbol;
}

type Written = Expr<"call" | "new">;

/** One call. `key` is the expression as it is written, and `expr` the call that it amounts to. */
interface Site {
  readonly key: Expr;
  readonly expr: Written;
  readonly names: Names;
  readonly expected: Type;
}

/** Types Scala's names, selections, applications and `new`. */
export class ScalaCallTyper {
  private readonly holders = new Map<Expr, Meaning & { kind: "holder" }>();
  private readonly typedArguments = new Set<Expr>();

  constructor(private readonly typer: ScalaExprTyper) {}

  call(key: Expr<"call" | "name">, names: Names, expected: Type): Type {
    const { name, start, end } = key;
    const expr: Expr<"call"> =
      key.kind === "call"
        ? key
        : {
            kind: "call",
            name,
            start,
            end,
            target: undefined,
            nameSpan: key,
            typeArgs: [],
            args: [],
            lists: [],
          };
    const site = { key, expr, names, expected };
    const type = expr.target
      ? this.selection(site, expr, expr.target)
      : this.use(site, names.find(expr.name), UNKNOWN);
    this.typeRest(site);
    return type;
  }

  creation(expr: Expr<"new">, names: Names, expected: Type): Type {
    const site = { key: expr, expr, names, expected };
    const built = this.construct(site, resolveType(names.scope, expr.type));
    this.typeRest(site);
    return expr.body ? classType(this.typer.localClass(expr.body, names, built)) : built;
  }

  lambda(expr: Expr<"lambda">, names: Names, expected: Type): Type {
    const { typed } = this.typer;
    const signature = signatureOf(expected);
    const wanted = signature?.params ?? [];
    // A block of cases takes several parameters as one tuple.
    const given = expr.params.length === 1 && wanted.length > 1 ? [this.tuple(wanted)] : wanted;
    const inner = names.nested();
    const params = expr.params.map((param, i) =>
      param.type ? resolveType(names.scope, param.type) : (given[i] ?? UNKNOWN),
    );
    expr.params.forEach((param, i) => this.typer.declare(param, params[i] ?? UNKNOWN, inner));
    const result = this.typer.type(expr.body, inner, signature?.result);
    typed.functions.set(expr, { result });
    return functionType(typed.unit.classPath, given === wanted ? params : wanted, result);
  }

  private tuple(items: readonly Type[]): Type {
    const symbol = this.typer.typed.unit.classPath.topLevel("scala", `Tuple${items.length}`);
    return symbol ? classType(symbol, items) : UNKNOWN;
  }

  private selection(site: Site, { name, args }: Expr<"call">, target: Expr): Type {
    const { typed } = this.typer;
    const receiver = this.typer.type(target, site.names);
    const holder = this.holders.get(target);
    if (holder) {
      const member = [holder.object, holder.class]
        .map((each) => each && memberOf(each, name))
        .find(Boolean);
      const builds = name === "apply" && (site.expr.lists?.length ?? 0) > 0;
      return builds
        ? this.applyHolder(site, holder)
        : this.use(site, member, holder.object ?? holder.class ?? UNKNOWN);
    }
    if (name === "<init>") return this.construct(site, receiver);
    const path = receiver.kind === "unknown" ? this.packagePath(target) : undefined;
    if (path)
      return this.use(
        site,
        holderAt(site.names.scope, [...path, name]) ?? this.inPackageObject(site, path, name),
        UNKNOWN,
      );
    const view = (): Type | undefined => viewOf(typed.unit.classPath, receiver, name);
    const own = memberOf(receiver, name);
    const usable =
      own?.kind !== "methods" || own.methods.some((method) => matchArguments(method, site.expr));
    const member = (usable ? own : undefined) ?? memberOf(view() ?? UNKNOWN, name) ?? own;
    const [argument] = args;
    const simple =
      !member || receiver.kind === "primitive"
        ? builtIn(name, receiver, argument && this.argument(argument, site.names))
        : undefined;
    const variable = !member && isAssignment(name) ? typed.references.get(target) : undefined;
    if (variable) addTo(typed.assignments, variable, site.key);
    return simple ?? this.use(site, member, receiver);
  }

  /** Returns the parts of a dotted name that denotes no value, such as `java.util`. */
  private packagePath(expr: Expr): string[] | undefined {
    const { references, calls } = this.typer.typed;
    if (references.has(expr) || calls.get(expr)?.method || this.holders.has(expr)) return undefined;
    if (expr.kind === "name") return [expr.name];
    const head =
      expr.kind === "call" && expr.target && !expr.lists?.length
        ? this.packagePath(expr.target)
        : undefined;
    return head && expr.kind === "call" ? [...head, expr.name] : undefined;
  }

  private inPackageObject(
    { names }: Site,
    path: readonly string[],
    name: string,
  ): Meaning | undefined {
    const holder = holderAt(names.scope, [...path, "package"]);
    return holder?.kind === "holder" && holder.object ? memberOf(holder.object, name) : undefined;
  }

  /** Types a use of what a name means. `receiver` is what stands before the dot, if anything. */
  private use(site: Site, meaning: Meaning | undefined, receiver: Type): Type {
    const { typed } = this.typer;
    const { key, expr } = site;
    if (!meaning) return key.kind === "name" ? UNKNOWN : this.resolve(site, receiver, receiver, []);
    if (meaning.kind === "methods")
      return this.resolve(
        site,
        receiver.kind === "unknown" ? meaning.receiver : receiver,
        meaning.receiver,
        meaning.methods,
      );
    // A value takes no type arguments, so `Codec[T]` is `Codec.apply[T]`.
    const isApplied =
      expr.kind === "call" && ((expr.lists?.length ?? 0) > 0 || expr.typeArgs.length > 0);
    // In `f(x)`, the value `f` needs an expression of its own.
    const callee: Expr = isApplied ? { ...expr, end: expr.nameSpan.end, args: [], lists: [] } : key;
    if (isApplied) typed.setParent(callee, key);
    const application = isApplied
      ? { ...site, expr: { ...expr, target: callee, name: "apply" } }
      : undefined;
    if (meaning.kind === "holder") {
      this.holders.set(callee, meaning);
      const named = meaning.class ?? meaning.object;
      if (named) typed.classNames.set(callee, named);
      return application ? this.applyHolder(application, meaning) : (meaning.object ?? UNKNOWN);
    }
    const type =
      meaning.kind === "variable"
        ? meaning.variable.type
        : substitute(
            this.typer.typeOfMember(meaning.field),
            bindingsFor(meaning.receiver, meaning.field.owner),
          );
    typed.references.set(callee, meaning.kind === "variable" ? meaning.variable : meaning.field);
    typed.types.set(callee, type);
    return application ? this.applyValue(application, type) : type;
  }

  private applyValue(site: Site, type: Type): Type {
    const seen = memberOf(type, "apply")
      ? type
      : (viewOf(this.typer.typed.unit.classPath, type, "apply") ?? type);
    const member = memberOf(seen, "apply");
    return this.resolve(site, type, seen, member?.kind === "methods" ? member.methods : []);
  }

  private applyHolder(site: Site, holder: Meaning & { kind: "holder" }): Type {
    const symbol = holder.class?.symbol;
    const home = holder.object ?? holder.class ?? UNKNOWN;
    const member = memberOf(home, "apply");
    const written =
      member?.kind === "methods" && (isObject(symbolOf(home)) || !(symbol instanceof ScalaClass))
        ? member.methods
        : [];
    // Without an argument list nothing is built: the `apply` is one that the object inherits from
    // an unknown parent.
    if (written.length === 0)
      return this.construct(site, site.expr.lists?.length ? (holder.class ?? UNKNOWN) : UNKNOWN);
    const [primary] = symbol instanceof ScalaClass && symbol.isCase ? symbol.methods() : [];
    const builds =
      primary && holder.class && this.choose(site, [...written, primary])[0]?.method === primary;
    return builds ? this.construct(site, holder.class) : this.resolve(site, home, home, written);
  }

  private construct(site: Site, type: Type): Type {
    const symbol = symbolOf(type);
    const result = this.resolve(
      site,
      type,
      type,
      symbol ? findMethods(symbol, "<init>") : [],
      true,
    );
    return result.kind === "unknown" ? type : result;
  }

  private argument(expr: Expr, names: Names, expected?: Type): Type {
    if (this.typedArguments.has(expr)) return this.typer.typed.typeOf(expr);
    this.typedArguments.add(expr);
    return this.typer.type(expr, names, expected);
  }

  private typeRest({ expr, names }: Site): void {
    for (const arg of expr.args) this.argument(arg, names);
  }

  /**
   * Tells whether a compiled method wants a function where the call has another value and more
   * lists follow. That is how `mapGroupsWithState(timeout)(f)` differs from its shorter overload.
   */
  private lacksFunction({ method, params, taken }: Match, expr: Written, names: Names): boolean {
    const [first] = expr.args;
    const isCut = !method.stub && taken < (expr.lists?.length ?? 0);
    if (!isCut || !first || first.kind === "lambda" || !signatureOf(params[0] ?? UNKNOWN))
      return false;
    const type = this.argument(first, names);
    return type.kind === "class" && type.symbol !== undefined && !signatureOf(type);
  }

  private choose({ expr, names }: Site, methods: readonly Method[]): Match[] {
    const fit = methods.flatMap((method) => matchArguments(method, expr) ?? []);
    // `mkString(",")` does not apply the result of the overload without parameters.
    const all = fit.some(({ taken }) => taken > 0) ? fit.filter(({ taken }) => taken > 0) : fit;
    const whole = all.some(({ missing }) => !missing) ? all.filter(({ missing }) => !missing) : all;
    // A class file has one parameter list, so `split(",")(0)` must not pass for `split(",", 0)`.
    const rivals = whole.filter((match) => !this.lacksFunction(match, expr, names));
    const matches = whole.filter(
      (match) =>
        match.method.stub?.lists ??
        (rivals.every(({ taken }) => taken >= match.taken) &&
          (rivals.length === 0 || rivals.includes(match))),
    );
    if (matches.length < 2) return matches;
    const { classPath } = this.typer.typed.unit;
    const count = Math.min(...matches.map(({ params }) => params.length));
    const args = expr.args.slice(0, count).map((arg): Argument => {
      if (arg.kind === "lambda")
        return {
          kind: "function",
          arity:
            arg.body.start === arg.start && arg.body.kind === "block"
              ? undefined
              : arg.params.length,
        };
      const type = this.argument(arg, names);
      return isClass(type, NOTHING) ? UNKNOWN : type;
    });
    const shapes = matches.map(({ method, params }): Method => ({
      kind: "method",
      owner: method.owner,
      name: method.name,
      typeParams: method.typeParams,
      result: UNKNOWN,
      access: 0,
      params: params.slice(0, count),
    }));
    const fitting = applicable(classPath, shapes, args).flatMap(
      ({ method }) => matches[shapes.findIndex((shape) => shape === method)] ?? [],
    );
    // A function literal prefers a function type to an interface with one method.
    const native = fitting.filter(({ params }) =>
      args.every(
        (arg, i) => arg.kind !== "function" || symbolOf(params[i])?.name.startsWith("scala."),
      ),
    );
    return [native, fitting, matches].find((each) => each.length > 0) ?? [];
  }

  /**
   * Chooses among `methods` and records the call. `seen` is the receiver after any implicit
   * conversion.
   */
  private resolve(
    site: Site,
    receiver: Type,
    seen: Type,
    methods: readonly Method[],
    builds = false,
  ): Type {
    const { typed } = this.typer;
    const { key, expr, names } = site;
    const name = builds || expr.kind === "new" ? "<init>" : expr.name;
    const matches = this.choose(site, methods);
    const outcomes = matches.map((match) => this.apply(site, match, receiver, seen));
    const results =
      matches.length > 0
        ? outcomes.map(({ result }) => result)
        : methods.map((method) => this.plainResult(method, seen));
    const [result = UNKNOWN] =
      results.every((each) => each === results[0] || sameType(each, results[0])) ||
      matches.length === 1
        ? results
        : [sharedResult(results)];
    const [match] = matches;
    const method = matches.length === 1 ? match?.method : undefined;
    const bindings = (method && outcomes[0]?.bindings) ?? NO_BINDINGS;
    typed.calls.set(key, {
      expr,
      name,
      place: names.place,
      receiver: builds && result.kind !== "unknown" ? result : receiver,
      method,
      bindings,
      result,
    });
    if (match?.missing) {
      typed.functions.set(key, { result, method });
      return functionType(
        typed.unit.classPath,
        match.missing.map((param) => substitute(param, bindings)),
        result,
      );
    }
    const rest = argumentsAfter(expr, match?.taken ?? Infinity);
    if (rest.lists.length === 0 || (rest.args.length === 0 && !memberOf(result, "apply")))
      return result;
    // What is left is applied to the result, or else is the implicit arguments.
    const further: Written = {
      ...expr,
      kind: "call",
      target: key,
      name: "apply",
      nameSpan: key,
      typeArgs: [],
      ...rest,
    };
    const applied = this.applyValue(
      { ...site, key: further, expr: further, expected: UNKNOWN },
      result,
    );
    return typed.calls.get(further)?.method ? applied : symbolOf(result) ? result : UNKNOWN;
  }

  /**
   * Returns the result of a method whose parameters do not fit, as when a class file hides its
   * default arguments.
   */
  private plainResult(method: Method, seen: Type): Type {
    if (method.name === "copy") return seen;
    if (method.name === "<init>") return UNKNOWN;
    const unbound = method.typeParams.map((variable) => [variable, UNKNOWN] as const);
    const bindings = new Map([...bindingsFor(seen, method.owner), ...unbound]);
    return concrete(this.typer.typed.unit.classPath, substitute(method.result, bindings), seen);
  }

  private apply(
    { expr, names, expected }: Site,
    { method, params, missing }: Match,
    receiver: Type,
    seen: Type,
  ) {
    const { typed } = this.typer;
    const { classPath } = typed.unit;
    const builds = method.name === "<init>";
    const infersClass = builds && isRaw(seen);
    const inference = scalaInference(classPath, method, infersClass);
    const known = infersClass ? NO_BINDINGS : bindingsFor(seen, method.owner);
    const result = builds
      ? infersClass
        ? selfType(method.owner)
        : seen
      : substitute(this.typer.typeOfMember(method), known);
    const variables = infersClass ? method.owner.typeParams : method.typeParams;
    if (expr.kind === "call")
      expr.typeArgs.forEach((arg, i) =>
        inference.equate(variables[i] ?? UNKNOWN, resolveType(names.scope, arg)),
      );
    if (!missing && isKnown(expected)) inference.expect(result, expected);
    const pairs = params.flatMap((param, i) =>
      expr.args[i]
        ? [{ arg: expr.args[i], formal: concrete(classPath, substitute(param, known), receiver) }]
        : [],
    );
    for (const isLate of [false, true]) {
      for (const { arg, formal } of pairs.filter(
        (pair) => (pair.arg.kind === "lambda") === isLate,
      )) {
        const actual = this.argument(arg, names, inference.apply(formal));
        const wanted = signatureOf(formal);
        const given = wanted && signatureOf(this.asFunction(arg) ?? actual);
        if (wanted && given && typed.functions.has(arg))
          inference.accept(
            wanted.result,
            wanted.result.kind === "class" ? wrapped(classPath, given.result) : given.result,
          );
        else
          inference.accept(formal, formal.kind === "class" ? wrapped(classPath, actual) : actual);
      }
    }
    return {
      result: concrete(classPath, inference.apply(result), receiver),
      bindings: joinedBindings(known, inference.bindings()),
    };
  }

  /** A case class's name, or its `apply`, stands for its constructor where a function is wanted. */
  private asFunction(arg: Expr): Type | undefined {
    const { typed } = this.typer;
    const named =
      arg.kind === "call" && /^(?:apply|tupled)$/.test(arg.name) && !arg.lists?.length
        ? arg.target
        : arg;
    const symbol = named && this.holders.get(named)?.class?.symbol;
    if (!(symbol instanceof ScalaClass) || !symbol.isCase || symbol.typeParams.length > 0)
      return undefined;
    const [method] = symbol.methods();
    typed.functions.set(arg, { result: classType(symbol), method });
    return functionType(typed.unit.classPath, method?.params ?? [], classType(symbol));
  }
}
