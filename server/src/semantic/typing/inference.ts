// Type argument inference, simplified: enough for call chains, and unknown where it is not enough.
import { ancestryOf, asSuper, isSubtype } from "../symbols/hierarchy";
import { namedType } from "../symbols/scope";
import type { ClassPath } from "../symbols/symbols";
import {
  BOXES,
  isKnown,
  OBJECT,
  sameType,
  substitute,
  symbolOf,
  type Type,
  type TypeVariable,
  UNKNOWN,
} from "../symbols/types";

export function boxed(classPath: ClassPath, type: Type): Type {
  return type.kind === "primitive" ? namedType(classPath, BOXES.get(type.name) ?? OBJECT) : type;
}

/** Returns the nearest common supertype. It is unknown where the types share only interfaces. */
export function commonType(a: Type, b: Type): Type {
  if (sameType(a, b)) return a;
  if (a.kind !== "class" || b.kind !== "class") return UNKNOWN;
  if (a.name === b.name)
    return { ...a, args: a.args.map((arg, i) => commonArgument(arg, b.args[i] ?? UNKNOWN)) };
  if (isSubtype(a, b.name)) return b;
  if (isSubtype(b, a.name)) return a;
  const symbol = symbolOf(a);
  const shared =
    symbol && ancestryOf(symbol).classes.find(({ name }) => name !== OBJECT && isSubtype(b, name));
  return (shared && asSuper(a, shared.name)) ?? UNKNOWN;
}

function commonArgument(a: Type, b: Type): Type {
  if (a.kind === "unknown") return b;
  return b.kind === "unknown" ? a : commonType(a, b);
}

/** Solves the type variables of one call. */
export class Inference {
  private readonly solved = new Map<TypeVariable, Type>();
  /** The variables that an invariant position has settled. */
  private readonly fixed = new Set<TypeVariable>();

  constructor(
    private readonly classPath: ClassPath,
    private readonly variables: readonly TypeVariable[],
    /**
     * Scala's least upper bound. With it, primitives stay unboxed and type arguments count as
     * covariant.
     */
    private readonly join?: (a: Type, b: Type) => Type,
  ) {}

  /** Returns the type of each variable, which is unknown for one that is not solved. */
  bindings(): Map<TypeVariable, Type> {
    return new Map(
      this.variables.map((variable) => [variable, this.solved.get(variable) ?? UNKNOWN]),
    );
  }

  apply(type: Type): Type {
    return substitute(type, this.bindings());
  }

  /** Records that a value of type `actual` is passed where `formal` is wanted. */
  accept(formal: Type, actual: Type): void {
    this.match(formal, actual, false);
  }

  /** Records that a result of type `formal` goes where `expected` is wanted. */
  expect(formal: Type, expected: Type): void {
    const seen =
      expected.kind === "class" && formal.kind === "class"
        ? asSuper(formal, expected.name)
        : undefined;
    if (!seen || expected.kind !== "class") return;
    seen.args.forEach((arg, i) => {
      const wanted = expected.args[i];
      if (wanted && wanted.kind !== "wildcard") this.match(arg, wanted, true);
    });
  }

  /** Records that `formal` is exactly `actual`. */
  equate(formal: Type, actual: Type): void {
    this.match(formal, actual, true);
  }

  private match(formal: Type, actual: Type, exact: boolean): void {
    if (actual.kind === "unknown") return;
    if (formal.kind === "variable") {
      if (this.variables.includes(formal))
        this.solve(formal, this.join ? actual : boxed(this.classPath, actual), exact);
    } else if (formal.kind === "wildcard") {
      const bound = actual.kind === "wildcard" ? actual.upper : actual;
      if (formal.upper && bound) this.match(formal.upper, bound, false);
      if (formal.lower?.kind === "variable" && bound && !this.solved.has(formal.lower))
        this.match(formal.lower, bound, false);
    } else if (formal.kind === "array") {
      if (actual.kind === "array") this.match(formal.element, actual.element, exact);
    } else if (formal.kind === "class") {
      const args = asSuper(actual, formal.name)?.args ?? [];
      formal.args.forEach((arg, i) => this.match(arg, args[i] ?? UNKNOWN, exact || !this.join));
    }
  }

  private solve(variable: TypeVariable, type: Type, exact: boolean): void {
    const old = this.solved.get(variable);
    if (old && this.fixed.has(variable) && (isKnown(old) || !isKnown(type))) return;
    this.solved.set(variable, !old || exact ? type : (this.join ?? commonType)(old, type));
    if (exact) this.fixed.add(variable);
  }
}
