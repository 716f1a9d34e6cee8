// Types only the receivers of some calls, and only as far as their classes. That tells which members
// cannot call an API, at a fraction of the cost of typing them. Each answer may hold too many
// classes, but never too few: wherever inference would be needed, the answer is "open".
import { addTo } from "../../base/memo";
import type { Expr, ParamDecl } from "../../syntax/facts";
import { childrenOf } from "../../syntax/walk";
import { findField, findMethods } from "../symbols/members";
import { ScalaClass } from "../symbols/scala-class";
import { findMemberClass, resolveType, type Scope, withVariables } from "../symbols/scope";
import type { ClassSymbol, Field, Method } from "../symbols/symbols";
import { classType, selfType, symbolOf, type Type, UNKNOWN } from "../symbols/types";
import { Environment } from "./environment";
import { anyCodeOf, isLocalClass, type MemberCode } from "./member-code";
import { type Meaning, memberOf, Names } from "./scala/names";
import { typeOfMember } from "./scala/typer";
import { concrete, viewOf } from "./scala/types";

/** The types that an expression may have, without regard to their type arguments. */
type Candidates = readonly Type[] | "open";

/** What a caller is looking for. */
export interface Wanted {
  readonly methods: ReadonlySet<string>;
  /** Tells whether a call on this type counts. It must hold for the subtypes of a type too. */
  accepts(receiver: Type): boolean;
}

const MAX_DEPTH = 50;
const KEEPS_KIND = new Set(["prelude.This", "prelude.Self"]);

function union(all: readonly Candidates[]): Candidates {
  return all.includes("open") ? "open" : [...new Set((all as (readonly Type[])[]).flat())];
}

/** A type variable, and the placeholders of the bundled Scala declarations, need inference. */
function declared(type: Type): Candidates {
  if (type.kind === "unknown") return [];
  const isPlaceholder = type.kind === "class" && type.name.startsWith("prelude.");
  return type.kind === "variable" || type.kind === "wildcard" || isPlaceholder ? "open" : [type];
}

/** Without the type arguments, the kind of a collection may be unknown where the typer knows it. */
function keptKind(type: Type): Candidates {
  return type.kind === "unknown" ? "open" : declared(type);
}

/** Tells whether a member may call one of some methods on a wanted receiver. */
export function mayCall(member: Field | Method, wanted: Wanted): boolean {
  const { owner } = member;
  const code = anyCodeOf(member);
  if (!code || !owner.source) return false;
  const own = owner.source.scope;
  const scope = member.kind === "field" ? own : withVariables(own, member.typeParams);
  return new ReceiverTyper(owner, member, scope).mayCall(code, wanted);
}

class ReceiverTyper {
  /** The variables of the whole member. Where several share a name, any of them may be meant. */
  private readonly variables = new Map<string, (ParamDecl | Expr<"local">)[]>();
  private readonly known = new Map<Expr, Candidates>();
  private readonly isScala: boolean;
  private depth = 0;

  constructor(
    private readonly owner: ClassSymbol,
    private readonly member: Field | Method,
    private readonly scope: Scope,
  ) {
    this.isScala = owner instanceof ScalaClass;
  }

  mayCall({ params, expr: code }: MemberCode, wanted: Wanted): boolean {
    const calls: Expr[] = [];
    this.declare(params);
    for (const pending = [code]; pending.length > 0;) {
      const expr = pending.pop() ?? code;
      // A local class brings names into scope that only the full typer knows.
      if (isLocalClass(expr)) return true;
      if (expr.kind === "local") this.declare([expr]);
      if (expr.kind === "lambda") this.declare(expr.params);
      const isCall = expr.kind === "call" || (this.isScala && expr.kind === "name");
      if (isCall && wanted.methods.has(expr.name)) calls.push(expr);
      for (const child of childrenOf(expr)) pending.push(child);
    }
    return calls.some((call) => {
      const receivers = this.receiversOf(call);
      return receivers === "open" || receivers.some((type) => wanted.accepts(type));
    });
  }

  private declare(variables: readonly ParamDecl[]): void {
    for (const each of variables) addTo(this.variables, each.name, each);
  }

  /** Takes in the class that an implicit conversion gives, and the companion of a Scala class. */
  private receiversOf(call: Expr): Candidates {
    if (call.kind !== "call" && call.kind !== "name") return "open";
    const { name } = call;
    if (call.kind === "name" || !call.target) {
      if (!this.isScala) return [this.environment().methods(name)?.receiver ?? UNKNOWN];
      const meaning = this.names().find(name);
      return meaning?.kind === "methods" ? [meaning.receiver] : [];
    }
    const targets = this.typeOf(call.target);
    if (targets === "open") return targets;
    return targets.flatMap((type) => {
      const symbol = symbolOf(type);
      const companion = symbol instanceof ScalaClass ? symbol.companion() : undefined;
      const view = this.isScala ? viewOf(this.scope.unit.classPath, type, name) : undefined;
      return [type, ...(view ? [view] : []), ...(companion ? [classType(companion)] : [])];
    });
  }

  private typeOf(expr: Expr): Candidates {
    const known = this.known.get(expr);
    if (known) return known;
    // A variable that refers to a namesake would lead back here.
    this.known.set(expr, "open");
    const found = ++this.depth > MAX_DEPTH ? "open" : this.compute(expr);
    this.depth--;
    this.known.set(expr, found);
    return found;
  }

  private compute(expr: Expr): Candidates {
    switch (expr.kind) {
      case "this":
        return expr.qualifier ? "open" : [selfType(this.owner)];
      case "super":
        return declared(this.owner.superclass() ?? UNKNOWN);
      case "new":
      case "cast":
        return declared(resolveType(this.scope, expr.type));
      case "name":
        return union([this.variable(expr.name), this.outerName(expr)]);
      case "select":
      case "call":
        return this.isScala && expr.kind === "call" ? this.scalaCall(expr) : this.javaMember(expr);
      default:
        return "open";
    }
  }

  private variable(name: string): Candidates {
    return union(
      (this.variables.get(name) ?? []).map((variable): Candidates => {
        const local: Partial<Expr<"local">> = variable;
        // Scala sees repeated parameters as a sequence, and a local `def` as a function.
        if (local.isDef || (this.isScala && variable.type?.kind === "array")) return "open";
        if (variable.type) return declared(resolveType(this.scope, variable.type));
        return local.value && !local.each ? this.typeOf(local.value) : "open";
      }),
    );
  }

  /** Returns what a name means apart from the variables. A package's name is open. */
  private outerName({ name }: Expr<"name">): Candidates {
    const otherwise = this.variables.has(name) ? [] : "open";
    if (this.isScala) {
      const meaning = this.names().find(name);
      return meaning ? valuesOf(meaning) : otherwise;
    }
    const value = this.environment().value(name);
    const type = value?.type ?? this.scope.find(name) ?? this.scope.find(`${name}$`);
    return type ? declared(type) : otherwise;
  }

  private javaMember(expr: Expr<"call" | "select">): Candidates {
    const { name, target } = expr;
    if (!target) return union(this.environment().methods(name)?.methods.map(resultOf) ?? []);
    const owners = expr.kind === "call" ? this.receiversOf(expr) : this.typeOf(target);
    if (owners === "open" || name === "MODULE$") return owners;
    return union(
      owners.flatMap((type) => {
        const symbol = symbolOf(type);
        if (!symbol) return [];
        if (expr.kind === "call") return findMethods(symbol, name).map(resultOf);
        const [field, nested] = [findField(symbol, name), findMemberClass(symbol, name)];
        return [field ? declared(field.type) : [], nested ? [classType(nested)] : []];
      }),
    );
  }

  private scalaCall(expr: Expr<"call">): Candidates {
    const { name, target, lists = [], typeArgs } = expr;
    const isApplied = lists.length > 0 || typeArgs.length > 0;
    const owners = target ? this.receiversOf(expr) : [];
    if (owners === "open" || (!target && this.variables.has(name))) return "open";
    const meanings = target
      ? owners.flatMap((type) => memberOf(type, name) ?? [])
      : [this.names().find(name) ?? []].flat();
    // The typer itself knows some operators and conversions, such as `asInstanceOf`.
    const isResolved = (type: Type): boolean => type.kind !== "class" || type.symbol !== undefined;
    if (meanings.length === 0) return !target || owners.some(isResolved) ? "open" : [];
    const { classPath } = this.scope.unit;
    // A collection's method that keeps its kind is the most common link of a chain.
    const resultsOf = (type: Type): Candidates =>
      type.kind === "class" && KEEPS_KIND.has(type.name) && owners.length > 0
        ? union(owners.map((owner) => keptKind(concrete(classPath, type, owner))))
        : declared(type);
    return union(
      meanings.map((meaning) => {
        if (!isApplied) return valuesOf(meaning, resultsOf);
        // Whatever is applied to more lists than it declares goes through an `apply`.
        const takesLists = ({ stub, params }: Method): boolean =>
          lists.length <= (stub?.lists?.length ?? Math.min(params.length, 1));
        const isPlain = meaning.kind === "methods" && meaning.methods.every(takesLists);
        return isPlain ? valuesOf(meaning, resultsOf) : "open";
      }),
    );
  }

  private environment(): Environment {
    const place = { owner: this.owner, member: this.member };
    return new Environment(undefined, this.scope, place, { expected: UNKNOWN, values: [] }, true);
  }

  private names(): Names {
    const place = { owner: this.owner, member: this.member };
    return new Names(undefined, this.scope, place, { expected: UNKNOWN, values: [] }, true);
  }
}

function resultOf(method: Method): Candidates {
  return declared(method.result);
}

function valuesOf(meaning: Meaning, resultsOf = declared): Candidates {
  switch (meaning.kind) {
    case "variable":
      return "open";
    case "field":
      return declared(typeOfMember(meaning.field));
    case "methods":
      return union(meaning.methods.map((method) => resultsOf(typeOfMember(method))));
    case "holder":
      return [meaning.object ?? [], meaning.class ?? []].flat();
  }
}
