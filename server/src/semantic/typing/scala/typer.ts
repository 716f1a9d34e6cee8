import { addTo, memo } from "../../../base/memo";
import { asSuper } from "../../symbols/hierarchy";
import { isInferred, ScalaClass } from "../../symbols/scala-class";
import { bare, findPath, literalType } from "../../symbols/scala-scope";
import { namedType, resolveType, withVariables } from "../../symbols/scope";
import type { ClassSymbol, Field, Method } from "../../symbols/symbols";
import {
  bounded,
  identicalType,
  selfType,
  symbolOf,
  type Type,
  UNKNOWN,
  VOID,
} from "../../symbols/types";
import type { ClassDecl, Expr, ParamDecl } from "../../../syntax/facts";
import { untracked } from "../../symbols/unit";
import { anyCodeOf, currentCodeOf, type MemberCode } from "../member-code";
import { Body, type Variable } from "../typed-body";
import { ScalaCallTyper, type ScalaExprTyper } from "./calls";
import { Names } from "./names";
import { applied, columnName, join, NEVER, partOf, SEQ, wrapped } from "./types";

export function typeScala(
  owner: ScalaClass,
  member: Field | Method,
  code: MemberCode | undefined,
): Body {
  const typer = new ScalaTyper(new Body(owner.scope.unit));
  typer.walkMember(owner, member, code, undefined);
  return typer.typed;
}

const inferred = memo(
  (member: Field | Method): Type => {
    const { owner } = member;
    return owner instanceof ScalaClass
      ? new ScalaTyper(new Body(owner.scope.unit)).walkMember(
          owner,
          member,
          anyCodeOf(member),
          undefined,
        )
      : UNKNOWN;
  },
  { same: identicalType, onCycle: () => UNKNOWN },
);

/** Returns the type of a field or the result of a method, also where Scala infers it. */
export function typeOfMember(member: Field | Method): Type {
  const declared = declaredType(member);
  return declared.kind === "unknown" && needsInference(member) ? inferred(member) : declared;
}

function declaredType(member: Field | Method): Type {
  return member.kind === "field" ? member.type : member.result;
}

function needsInference(member: Field | Method): boolean {
  if (!(member.owner instanceof ScalaClass) || !member.stub) return false;
  return member.kind === "field"
    ? isInferred(member.stub)
    : member.stub.body !== undefined && !member.stub.result;
}

/** Gives every expression of a member its type, in one pass. */
class ScalaTyper implements ScalaExprTyper {
  private readonly calls = new ScalaCallTyper(this);
  private readonly walked = new Map<Field | Method, Type>();
  private parent: Expr | undefined;

  constructor(readonly typed: Body) {}

  walkClass(owner: ClassSymbol, around: Names | undefined): void {
    if (!(owner instanceof ScalaClass)) return;
    const outerParent = this.parent;
    this.parent = undefined;
    this.typed.classes.push(owner);
    for (const member of [...owner.values(), ...owner.methods()])
      this.walked.set(member, this.walkMember(owner, member, currentCodeOf(member), around));
    this.parent = outerParent;
  }

  /** Returns the type of the member's body. */
  walkMember(
    owner: ScalaClass,
    member: Field | Method,
    code: MemberCode | undefined,
    around: Names | undefined,
  ): Type {
    if (!code) return UNKNOWN;
    const isField = member.kind === "field";
    const body = code.expr;
    const expected = declaredType(member);
    const scope = isField ? owner.scope : withVariables(owner.scope, member.typeParams);
    const names = new Names(around, scope, { owner, member }, { expected, values: [] }, true);
    if (isField) return this.type(body, names, expected);
    code.params.forEach((param, i) => {
      const type = member.params[i] ?? UNKNOWN;
      this.declare(
        param,
        param.type?.kind === "array" && type.kind === "array"
          ? applied(this.typed.unit.classPath, SEQ, [type.element])
          : type,
        names,
      );
    });
    const type = this.type(body, names, expected);
    this.typed.returned.set(member, [...names.exit.values, body]);
    return type;
  }

  typeOfMember(member: Field | Method): Type {
    const isOpen = needsInference(member) && declaredType(member).kind === "unknown";
    return (isOpen ? this.walked.get(member) : undefined) ?? typeOfMember(member);
  }

  type(expr: Expr, names: Names, expected: Type = UNKNOWN): Type {
    const outerParent = this.parent;
    if (outerParent) this.typed.setParent(expr, outerParent);
    this.parent = expr;
    const found = bounded(this.compute(expr, names, expected));
    const type = found.kind === "wildcard" ? (found.upper ?? UNKNOWN) : found;
    this.parent = outerParent;
    if (type.kind !== "unknown") this.typed.types.set(expr, type);
    return type;
  }

  declare(
    { name, nameSpan, isByName }: ParamDecl,
    type: Type,
    names: Names,
    declaration?: Expr<"local">,
  ): void {
    const variable: Variable = {
      kind: "variable",
      name,
      nameSpan,
      type,
      place: names.place,
      declaration,
      isByName,
    };
    names.declare(variable);
    this.typed.variables.push(variable);
  }

  localClass(declaration: ClassDecl, names: Names, base?: Type): ClassSymbol {
    const { owner } = names.place;
    if (declaration.name)
      names.declareClass(declaration.name + (declaration.isObject ? "$" : ""), () => symbol);
    const symbol = new ScalaClass(
      `${bare(owner.name)}$$anon$${declaration.start}`,
      untracked(declaration),
      names.scope,
      owner,
      false,
      base,
    );
    for (const each of symbol.withMembers()) this.walkClass(each, names);
    return symbol;
  }

  private compute(expr: Expr, names: Names, expected: Type): Type {
    const { unit } = this.typed;
    switch (expr.kind) {
      case "literal":
        return literalType(unit, expr.type);
      case "name":
      case "call":
        return this.calls.call(expr, names, expected);
      case "new":
        return this.calls.creation(expr, names, expected);
      case "lambda":
        return this.calls.lambda(expr, names, expected);
      case "this": {
        const symbol = expr.qualifier
          ? symbolOf(resolveType(names.scope, expr.qualifier))
          : names.place.owner;
        return symbol ? selfType(symbol) : UNKNOWN;
      }
      case "super":
        return names.place.owner.superclass() ?? UNKNOWN;
      case "classLiteral": {
        const named = resolveType(names.scope, expr.type);
        if (named.kind === "class") this.typed.classNames.set(expr, named);
        return { ...namedType(unit.classPath, "java.lang.Class"), args: [named] };
      }
      case "cast": {
        const type = resolveType(names.scope, expr.type);
        this.type(expr.value, names, type);
        return type;
      }
      case "operator": {
        const [first = UNKNOWN] = expr.operands.map((operand) => this.type(operand, names));
        return expr.operator === "_*"
          ? (asSuper(wrapped(unit.classPath, first), "scala.collection.Iterable")?.args[0] ??
              UNKNOWN)
          : first;
      }
      case "part": {
        const extractor =
          expr.extractor.kind === "named" ? findPath(names.scope, expr.extractor.path) : undefined;
        const type =
          extractor?.name === "scala.Array"
            ? resolveType(names.scope, expr.extractor)
            : (extractor ?? UNKNOWN);
        return partOf(unit.classPath, this.type(expr.source, names), type, expr.index);
      }
      case "choice":
        this.type(expr.test, names);
        return expr.results.map((result) => this.type(result, names, expected)).reduce(join, NEVER);
      case "block": {
        const inner = names.nested();
        return (
          expr.items
            .map((item, i) =>
              this.type(item, inner, i === expr.items.length - 1 ? expected : UNKNOWN),
            )
            .at(-1) ?? VOID
        );
      }
      default:
        return this.statement(expr, names);
    }
  }

  private statement(expr: Expr, names: Names): Type {
    switch (expr.kind) {
      case "local": {
        const declared = expr.type && resolveType(names.scope, expr.type);
        const value = expr.value ? this.type(expr.value, names, declared) : UNKNOWN;
        this.declare(expr, declared ?? value, names, expr);
        return VOID;
      }
      case "localClass":
        this.localClass(expr.declaration, names);
        return VOID;
      case "assign": {
        this.type(expr.value, names, this.type(expr.target, names));
        const holder = this.typed.references.get(expr.target);
        if (holder) addTo(this.typed.assignments, holder, expr.value);
        return VOID;
      }
      case "return":
        if (expr.value) {
          this.type(expr.value, names, names.exit.expected);
          names.exit.values.push(expr.value);
        }
        return NEVER;
      case "other":
        for (const item of expr.items) this.type(item, names);
        if (expr.isColumnName) return columnName(this.typed.unit.classPath);
        return expr.throws ? NEVER : UNKNOWN;
      default:
        return UNKNOWN;
    }
  }
}
