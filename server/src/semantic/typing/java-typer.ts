import { addTo } from "../../base/memo";
import { bindingsFor, findField } from "../symbols/members";
import {
  findMemberClass,
  namedType,
  qualifiedType,
  resolveType,
  withVariables,
} from "../symbols/scope";
import { SourceClass } from "../symbols/source-class";
import type { ClassSymbol, Field, Method, Unit } from "../symbols/symbols";
import { untracked } from "../symbols/unit";
import { asSuper } from "../symbols/hierarchy";
import {
  bounded,
  classType,
  type ClassType,
  isClass,
  selfType,
  STRING,
  substitute,
  symbolOf,
  type Type,
  UNKNOWN,
  upperBound,
} from "../symbols/types";
import type { ClassDecl, Expr, ParamDecl } from "../../syntax/facts";
import { Environment } from "./environment";
import { Body, type Variable } from "./typed-body";
import { boxed, commonType } from "./inference";
import { JavaCallTyper, type JavaExprTyper } from "./java-calls";
import { currentCodeOf, type MemberCode } from "./member-code";

const BOOLEAN: Type = { kind: "primitive", name: "boolean" };
const COMPARISONS = new Set(["==", "!=", "<", ">", "<=", ">=", "&&", "||", "!", "instanceof"]);
const WIDEST_FIRST = ["double", "float", "long", "int"];

export function typeJava(
  unit: Unit,
  owner: ClassSymbol,
  member: Field | Method,
  code: MemberCode | undefined,
): Body {
  const typer = new JavaTyper(new Body(unit));
  typer.walkMember(owner, member, code, undefined);
  return typer.typed;
}

/** Gives every expression of a member its type, in one pass. */
class JavaTyper implements JavaExprTyper {
  private readonly calls = new JavaCallTyper(this);
  private parent: Expr | undefined;

  constructor(readonly typed: Body) {}

  walkMember(
    owner: ClassSymbol,
    member: Field | Method,
    code: MemberCode | undefined,
    around: Environment | undefined,
  ): void {
    if (!owner.source || !code) return;
    const { scope } = owner.source;
    const enter = (expected: Type, own = scope): Environment =>
      new Environment(around, own, { owner, member }, { expected, values: [] }, true);
    if (member.kind === "field") {
      this.type(code.expr, enter(UNKNOWN), member.type);
    } else {
      const env = enter(member.result, withVariables(scope, member.typeParams));
      code.params.forEach((param, i) => this.declare(param, member.params[i] ?? UNKNOWN, env));
      this.type(code.expr, env);
      this.typed.returned.set(member, env.exit.values);
    }
  }

  type(expr: Expr, env: Environment, expected: Type = UNKNOWN): Type {
    const outerParent = this.parent;
    if (outerParent) this.typed.setParent(expr, outerParent);
    this.parent = expr;
    const found = bounded(this.compute(expr, env, expected));
    const type = found.kind === "wildcard" ? (found.upper ?? UNKNOWN) : found;
    this.parent = outerParent;
    if (type.kind !== "unknown") this.typed.types.set(expr, type);
    return type;
  }

  declare(
    { name, nameSpan }: ParamDecl,
    type: Type,
    env: Environment,
    declaration?: Expr<"local">,
  ): void {
    const variable: Variable = {
      kind: "variable",
      name,
      nameSpan,
      type,
      place: env.place,
      declaration,
    };
    env.declare(variable);
    this.typed.variables.push(variable);
  }

  localClass(declaration: ClassDecl, env: Environment, base?: Type): ClassSymbol {
    const { owner } = env.place;
    if (declaration.name) env.declareClass(declaration.name, () => symbol);
    const symbol = new SourceClass(
      `${owner.name}$${declaration.start}${declaration.name}`,
      untracked(declaration),
      env.scope,
      owner,
      base,
    );
    const outerParent = this.parent;
    this.parent = undefined;
    for (const each of symbol.withMembers()) {
      this.typed.classes.push(each);
      for (const member of [...each.fields(), ...each.methods()])
        this.walkMember(each, member, currentCodeOf(member), env);
    }
    this.parent = outerParent;
    return symbol;
  }

  private compute(expr: Expr, env: Environment, expected: Type): Type {
    const { classPath } = this.typed.unit;
    switch (expr.kind) {
      case "literal":
        if (expr.type === "null") return UNKNOWN;
        return expr.type === "string"
          ? namedType(classPath, STRING)
          : { kind: "primitive", name: expr.type };
      case "name":
        return this.name(expr, env);
      case "select":
        return this.select(expr, env);
      case "this": {
        const symbol = expr.qualifier
          ? symbolOf(resolveType(env.scope, expr.qualifier))
          : env.place.owner;
        return symbol ? selfType(symbol) : UNKNOWN;
      }
      case "super":
        return env.place.owner.superclass() ?? UNKNOWN;
      case "call":
        return this.calls.call(expr, env, expected);
      case "new":
        return this.calls.creation(expr, env, expected);
      case "lambda":
      case "methodRef":
        this.calls.functionValue(expr, env, expected);
        return expected;
      case "type":
      case "classLiteral": {
        const named = boxed(classPath, resolveType(env.scope, expr.type));
        if (named.kind === "class") this.typed.classNames.set(expr, named);
        return expr.kind === "type"
          ? UNKNOWN
          : { ...namedType(classPath, "java.lang.Class"), args: [named] };
      }
      case "cast": {
        const type = resolveType(env.scope, expr.type);
        this.type(
          expr.value,
          env,
          expr.value.kind === "lambda" || expr.value.kind === "methodRef" ? type : UNKNOWN,
        );
        return type;
      }
      case "array": {
        const type = expr.type ? resolveType(env.scope, expr.type) : expected;
        for (const size of expr.sizes ?? []) this.type(size, env);
        for (const item of expr.items)
          this.type(item, env, type.kind === "array" ? type.element : UNKNOWN);
        return type;
      }
      case "index": {
        const array = this.type(expr.target, env);
        this.type(expr.index, env);
        return array.kind === "array" ? array.element : UNKNOWN;
      }
      case "operator":
        return this.operator(expr, env);
      case "assign":
        return this.assign(expr, env);
      case "choice":
        this.type(expr.test, env);
        for (const result of expr.results) this.type(result, env, expected);
        return this.join(expr.results);
      case "part":
        return UNKNOWN;
      default:
        this.statement(expr, env);
        return UNKNOWN;
    }
  }

  join(values: readonly Expr[]): Type {
    const types = values
      .filter((value) => value.kind !== "literal" || value.type !== "null")
      .map((value) => this.typed.typeOf(value));
    return types.length > 0 ? types.reduce(commonType) : UNKNOWN;
  }

  private statement(
    expr: Expr<"local" | "localClass" | "return" | "block" | "other">,
    env: Environment,
  ): void {
    switch (expr.kind) {
      case "local": {
        const declared = expr.type && resolveType(env.scope, expr.type);
        const value = expr.value
          ? this.type(expr.value, env, expr.each ? UNKNOWN : declared)
          : UNKNOWN;
        this.declare(expr, declared ?? (expr.each ? elementOf(value) : value), env, expr);
        break;
      }
      case "localClass":
        this.localClass(expr.declaration, env);
        break;
      case "return":
        if (!expr.value) break;
        this.type(expr.value, env, env.exit.expected);
        env.exit.values.push(expr.value);
        break;
      default: {
        const inner = expr.kind === "block" ? env.nested() : env;
        for (const item of expr.items) this.type(item, inner);
      }
    }
  }

  private name(expr: Expr<"name">, env: Environment): Type {
    const value = env.value(expr.name);
    if (value) {
      this.typed.references.set(expr, value.holder);
      return value.type;
    }
    // The methods of a Scala object are static methods of a class of its name.
    const named = env.scope.find(expr.name) ?? env.scope.find(`${expr.name}$`);
    if (named?.kind === "class") this.typed.classNames.set(expr, named);
    return UNKNOWN;
  }

  private select(expr: Expr<"select">, env: Environment): Type {
    const value = this.type(expr.target, env);
    if (value.kind === "array")
      return expr.name === "length" ? { kind: "primitive", name: "int" } : UNKNOWN;
    const receiver = this.typed.classNames.get(expr.target) ?? value;
    const symbol = symbolOf(upperBound(receiver));
    if (expr.name === "MODULE$" && symbol?.name.endsWith("$")) return receiver;
    const field = symbol && findField(symbol, expr.name);
    if (field) {
      this.typed.references.set(expr, field);
      return substitute(field.type, bindingsFor(receiver, field.owner));
    }
    const named = symbol ? findMemberClass(symbol, expr.name) : undefined;
    const type = named
      ? classType(named)
      : receiver.kind === "unknown"
        ? this.qualified(expr)
        : undefined;
    if (type) this.typed.classNames.set(expr, type);
    return UNKNOWN;
  }

  /** Returns the class that a name such as `java.util.List` denotes. */
  private qualified(expr: Expr<"select">): ClassType | undefined {
    if (!/^\p{Lu}/u.test(expr.name)) return undefined;
    const path: string[] = [];
    let part: Expr = expr;
    for (; part.kind === "select"; part = part.target) path.unshift(part.name);
    if (part.kind !== "name" || this.typed.references.has(part)) return undefined;
    const type = qualifiedType(this.typed.unit.classPath, [part.name, ...path]);
    return type.symbol && type;
  }

  private operator({ operator, operands }: Expr<"operator">, env: Environment): Type {
    const types = operands.map((operand) => this.type(operand, env));
    if (COMPARISONS.has(operator)) return BOOLEAN;
    const text = types.find((type) => isClass(type, STRING));
    if (text) return text;
    if (types.some(({ kind }) => kind === "unknown")) return UNKNOWN;
    const has = (name: string): boolean => {
      const box = boxed(this.typed.unit.classPath, { kind: "primitive", name });
      return types.some(
        (type) => box.kind === "class" && isClass(boxed(this.typed.unit.classPath, type), box.name),
      );
    };
    return has("boolean") ? BOOLEAN : { kind: "primitive", name: WIDEST_FIRST.find(has) ?? "int" };
  }

  private assign({ target, value }: Expr<"assign">, env: Environment): Type {
    const type = this.type(target, env);
    this.type(value, env, type);
    const holder = this.typed.references.get(target);
    if (holder) addTo(this.typed.assignments, holder, value);
    return type;
  }
}

function elementOf(type: Type): Type {
  return type.kind === "array"
    ? type.element
    : (asSuper(type, "java.lang.Iterable")?.args[0] ?? UNKNOWN);
}
