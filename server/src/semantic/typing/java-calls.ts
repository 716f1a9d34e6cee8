import { bindingsFor, findMethods, functionalMethod } from "../symbols/members";
import { ScalaClass } from "../symbols/scala-class";
import { resolveType } from "../symbols/scope";
import { type ClassSymbol, is, type Method } from "../symbols/symbols";
import {
  joinedBindings,
  NO_BINDINGS,
  classType,
  isKnown,
  OBJECT,
  sameType,
  selfType,
  substitute,
  symbolOf,
  type Type,
  UNKNOWN,
  upperBound,
} from "../symbols/types";
import type { ClassDecl, Expr, ParamDecl } from "../../syntax/facts";
import type { Environment } from "./environment";
import type { Body, Call, FunctionValue } from "./typed-body";
import { Inference } from "./inference";
import { applicable, type Argument, type Candidate, sharedResult } from "./overloads";

/** What `JavaCallTyper` needs from the typer that walks the expressions. */
export interface JavaExprTyper {
  readonly typed: Body;
  type(expr: Expr, env: Environment, expected?: Type): Type;
  /** The common type of expressions that have been typed. */
  join(values: readonly Expr[]): Type;
  declare(param: ParamDecl, type: Type, env: Environment): void;
  localClass(declaration: ClassDecl, env: Environment, base: Type): ClassSymbol;
}

/**
 * A method that is being applied. `formal` gives a type from its signature in terms of the
 * variables left to infer.
 */
interface Application {
  readonly inference: Inference;
  readonly formal: (type: Type) => Type;
  readonly result: Type;
}

/** Types Java's calls, `new`, lambdas and method references. */
export class JavaCallTyper {
  constructor(private readonly typer: JavaExprTyper) {}

  call(expr: Expr<"call">, env: Environment, expected: Type): Type {
    if (!expr.target) {
      const found = env.methods(expr.name);
      return this.resolve(expr, env, found?.receiver ?? UNKNOWN, found?.methods ?? [], expected);
    }
    const receiver = this.receiver(expr.target, env);
    const own = methodsOf(receiver, expr.name);
    const symbol = symbolOf(receiver);
    const companion =
      own.length === 0 && symbol instanceof ScalaClass ? symbol.companion() : undefined;
    return this.resolve(
      expr,
      env,
      receiver,
      companion ? findMethods(companion, expr.name) : own,
      expected,
    );
  }

  creation(expr: Expr<"new">, env: Environment, expected: Type): Type {
    const written = resolveType(env.scope, expr.type);
    const receiver =
      expr.type.kind === "named" && expr.type.diamond
        ? diamond(written, expected, this.typer.typed)
        : written;
    const built = this.resolve(expr, env, receiver, methodsOf(receiver, "<init>"), expected);
    return expr.body ? classType(this.typer.localClass(expr.body, env, built)) : built;
  }

  functionValue(expr: Expr<"lambda" | "methodRef">, env: Environment, target: Type): void {
    const signature = signatureOf(target);
    const value =
      expr.kind === "lambda"
        ? this.lambda(expr, env, signature)
        : this.reference(expr, env, signature?.params);
    this.typer.typed.functions.set(expr, value);
  }

  private receiver(target: Expr, env: Environment): Type {
    const value = this.typer.type(target, env);
    return (
      (target.kind === "classLiteral" ? undefined : this.typer.typed.classNames.get(target)) ??
      value
    );
  }

  private resolve(
    expr: Expr<"call" | "new">,
    env: Environment,
    receiver: Type,
    methods: readonly Method[],
    expected: Type,
  ): Type {
    const { typed } = this.typer;
    const args = expr.args.map((arg): Argument => {
      if (arg.kind === "lambda" || arg.kind === "methodRef")
        return { kind: "function", arity: arg.kind === "lambda" ? arg.params.length : undefined };
      return needsTarget(arg) ? resolveType(env.scope, arg.type) : this.typer.type(arg, env);
    });
    const candidates = applicable(typed.unit.classPath, methods, args);
    const applications = candidates.map((candidate) =>
      this.apply(expr, env, receiver, candidate, expected),
    );
    // Overloads that cannot be told apart often agree on their first parameters and their result.
    const [first] = applications;
    expr.args.forEach((arg, i) => {
      if (args[i]?.kind !== "function" && !needsTarget(arg)) return;
      const params = candidates.map(
        (candidate, j) => applications[j]?.formal(candidate.params[i] ?? UNKNOWN) ?? UNKNOWN,
      );
      const agreed = params.every((param) => sameShape(param, params[0]));
      this.lateArgument(arg, env, agreed ? applications : [], params);
    });
    const results = applications.map(({ inference, result }) => inference.apply(result));
    const [result = UNKNOWN] = results.every((each) => sameShape(each, results[0]))
      ? results
      : [sharedResult(results)];
    const method = candidates.length === 1 ? candidates[0]?.method : undefined;
    const bindings =
      method && first
        ? joinedBindings(bindingsFor(receiver, method.owner), first.inference.bindings())
        : NO_BINDINGS;
    const type = expr.kind === "new" && result.kind === "unknown" ? receiver : result;
    const call: Call = {
      expr,
      name: expr.kind === "new" ? "<init>" : expr.name,
      place: env.place,
      receiver,
      method,
      bindings,
      result: type,
    };
    typed.calls.set(expr, call);
    return type;
  }

  private apply(
    expr: Expr<"call" | "new">,
    env: Environment,
    receiver: Type,
    { method, params }: Candidate,
    expected: Type,
  ): Application {
    const { typed } = this.typer;
    const infersClass = expr.kind === "new" && expr.type.kind === "named" && expr.type.diamond;
    const application = this.start(method, receiver, infersClass);
    const { inference, formal, result } = application;
    if (expr.kind === "call")
      expr.typeArgs.forEach((arg, i) =>
        inference.equate(method.typeParams[i] ?? UNKNOWN, resolveType(env.scope, arg)),
      );
    inference.expect(result, expected);
    expr.args.forEach((arg, i) => {
      const param = formal(params[i] ?? UNKNOWN);
      if (arg.kind !== "lambda") {
        inference.accept(param, typed.typeOf(arg));
        return;
      }
      signatureOf(param)?.params.forEach((each, j) => {
        const written = arg.params[j]?.type;
        if (written) inference.equate(each, resolveType(env.scope, written));
      });
    });
    return application;
  }

  private start(method: Method, receiver: Type, infersClass: boolean): Application {
    const variables = infersClass
      ? [...method.owner.typeParams, ...method.typeParams]
      : method.typeParams;
    const known = infersClass ? NO_BINDINGS : bindingsFor(receiver, method.owner);
    const formal = (type: Type): Type => substitute(type, known);
    const result =
      method.name !== "<init>"
        ? formal(method.result)
        : infersClass
          ? selfType(method.owner)
          : receiver;
    return { inference: new Inference(this.typer.typed.unit.classPath, variables), formal, result };
  }

  /**
   * Types an argument that takes its type from the parameter, then learns from what it gives back.
   */
  private lateArgument(
    arg: Expr,
    env: Environment,
    applications: readonly Application[],
    params: readonly Type[],
  ): void {
    const type = this.typer.type(arg, env, applications[0]?.inference.apply(params[0] ?? UNKNOWN));
    const value = this.typer.typed.functions.get(arg);
    applications.forEach(({ inference }, i) => {
      const param = params[i] ?? UNKNOWN;
      if (!value) {
        inference.accept(param, type);
        return;
      }
      const signature = signatureOf(param);
      if (signature) inference.accept(signature.result, value.result);
      // A method's own parameters tell the type of a collector.
      const declared = value.method?.params.slice(-(signature?.params.length ?? 0)) ?? [];
      if (declared.length === signature?.params.length)
        signature.params.forEach(
          (each, j) => each.kind === "class" && inference.accept(each, declared[j] ?? UNKNOWN),
        );
    });
  }

  private lambda(
    { params, body }: Expr<"lambda">,
    env: Environment,
    signature: Signature | undefined,
  ): FunctionValue {
    const inner = env.nested({ expected: signature?.result ?? UNKNOWN, values: [] });
    params.forEach((param, i) =>
      this.typer.declare(
        param,
        param.type ? resolveType(env.scope, param.type) : (signature?.params[i] ?? UNKNOWN),
        inner,
      ),
    );
    const type = this.typer.type(body, inner, inner.exit.expected);
    return { result: body.kind === "block" ? this.typer.join(inner.exit.values) : type };
  }

  private reference(
    { target, name }: Expr<"methodRef">,
    env: Environment,
    params: readonly Type[] | undefined,
  ): FunctionValue {
    const { typed } = this.typer;
    const named = this.receiver(target, env);
    const onClass = typed.classNames.has(target) && target.kind !== "classLiteral";
    const methods = methodsOf(named, name);
    const isUnbound = (method: Method): boolean =>
      onClass && name !== "<init>" && !is(method, "static");
    const fitting = methods.filter(
      (method) =>
        !params ||
        applicable(typed.unit.classPath, [method], params.slice(isUnbound(method) ? 1 : 0)).length >
          0,
    );
    const narrowed =
      fitting.length > 1 && params && !fitting.some(isUnbound)
        ? applicable(typed.unit.classPath, fitting, params).map((each) => each.method)
        : fitting;
    const outcomes = narrowed.map((method) => {
      const [first = UNKNOWN, ...rest] = params ?? [];
      const receiver = isUnbound(method) && symbolOf(first) ? first : named;
      const { inference, formal, result } = this.start(
        method,
        receiver,
        name === "<init>" && named.kind === "class" && named.args.length === 0,
      );
      (isUnbound(method) ? rest : (params ?? [])).forEach((param, i) =>
        inference.accept(formal(method.params[i] ?? UNKNOWN), param),
      );
      return inference.apply(result);
    });
    const [result = UNKNOWN] = outcomes.every((each) => sameShape(each, outcomes[0]))
      ? outcomes
      : [];
    return { result, method: narrowed.length === 1 ? narrowed[0] : undefined };
  }
}

interface Signature {
  readonly params: readonly Type[];
  readonly result: Type;
}

/** Returns the signature of a functional interface, with each wildcard read as its bound. */
export function signatureOf(type: Type): Signature | undefined {
  const method = functionalMethod(type);
  if (!method || type.kind !== "class") return undefined;
  const args = type.args.map((arg) =>
    arg.kind === "wildcard" ? (arg.upper ?? arg.lower ?? UNKNOWN) : arg,
  );
  const bindings = bindingsFor({ ...type, args }, method.owner);
  return {
    params: method.params.map((param) => substitute(param, bindings)),
    result: substitute(method.result, bindings),
  };
}

function methodsOf(receiver: Type, name: string): readonly Method[] {
  const symbol = symbolOf(upperBound(receiver));
  return symbol ? findMethods(symbol, name) : [];
}

/** An anonymous class with a diamond has no type until its parameter is known. */
function needsTarget(arg: Expr): arg is Expr<"new"> {
  return (
    arg.kind === "new" && arg.body !== undefined && arg.type.kind === "named" && arg.type.diamond
  );
}

/** Infers the type arguments of `new X<>()` from the expected type alone. */
function diamond(written: Type, expected: Type, typed: Body): Type {
  const symbol = symbolOf(written);
  if (!symbol)
    return expected.kind === "class" && written.kind === "class" && expected.name === written.name
      ? expected
      : written;
  const inference = new Inference(typed.unit.classPath, symbol.typeParams);
  inference.expect(selfType(symbol), expected);
  return inference.apply(selfType(symbol));
}

/** Tells whether two types are equal, apart from parts that are unknown or open in both. */
function sameShape(a: Type, b: Type | undefined): boolean {
  if (a === b || sameType(a, b)) return true;
  if (a.kind === "class" && b?.kind === "class")
    return (
      a.name === b.name && a.name !== OBJECT && a.args.every((arg, i) => sameShape(arg, b.args[i]))
    );
  return a.kind === b?.kind && (a.kind === "variable" || !isKnown(a));
}
