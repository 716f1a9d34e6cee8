// What is known of the code in a file's method bodies and initializers.
import { addTo } from "../../base/memo";
import { SpanIndex } from "../../base/span-index";
import type { Span } from "../../base/text";
import type { ClassSymbol, Field, Method, Unit } from "../symbols/symbols";
import { type Bindings, type ClassType, type Type, UNKNOWN } from "../symbols/types";
import type { Expr } from "../../syntax/facts";

/** The class and the member that a piece of code is in. */
export interface Place {
  readonly owner: ClassSymbol;
  readonly member: Method | Field;
}

/** A local variable or a parameter. */
export interface Variable {
  readonly kind: "variable";
  readonly name: string;
  readonly nameSpan: Span;
  readonly type: Type;
  readonly place: Place;
  /** Absent for a parameter. */
  readonly declaration?: Expr<"local">;
  /** See `ParamDecl.isByName`. */
  readonly isByName?: true | undefined;
  /** It belongs to a Python module, so other files can import it. */
  readonly isGlobal?: boolean;
}

/** A call of a method or a constructor. */
export interface Call {
  /**
   * The call as it is meant. Scala's `f(x)` may stand for `f.apply(x)`, so this can differ from its
   * key in `Body.calls`.
   */
  readonly expr: Expr<"call" | "new">;
  /** `<init>` for a constructor, and for the `apply` of a case class. */
  readonly name: string;
  readonly place: Place;
  /** The type before the dot, the class of a static method, or the class that is built. */
  readonly receiver: Type;
  /** Absent where no single method fits. */
  readonly method: Method | undefined;
  /** The type arguments of the method and of its class. */
  readonly bindings: Bindings;
  readonly result: Type;
}

/** A lambda or a method reference. */
export interface FunctionValue {
  /** The type of what it returns. */
  readonly result: Type;
  /** What a method reference refers to. */
  readonly method?: Method;
}

/**
 * The typed code of one method or field, with the local and anonymous classes in it. Its methods
 * build indexes, so call them only after the typer has finished.
 */
export class Body {
  /** Inner calls come before those around them. */
  readonly calls = new Map<Expr, Call>();
  readonly types = new Map<Expr, Type>();
  /** What each name and selection reads or writes. */
  readonly references = new Map<Expr, Variable | Field>();
  /**
   * The names and selections that denote a class, and the class in each class literal. In Python,
   * all that is imported is here, by its dotted name.
   */
  readonly classNames = new Map<Expr, ClassType>();
  readonly functions = new Map<Expr, FunctionValue>();
  readonly variables: Variable[] = [];
  /** What is assigned to each variable and field, apart from its initializer. */
  readonly assignments = new Map<Variable | Field, Expr[]>();
  /** The values that each method returns. */
  readonly returned = new Map<Method, Expr[]>();
  readonly classes: ClassSymbol[] = [];
  /** Each expression followed by its parent. Few bodies are asked for them, and a map is dear. */
  private parentage: Expr[] | Map<Expr, Expr> = [];
  private mentions: Map<Variable | Field, Expr[]> | undefined;
  private callsByName: Map<string, Call[]> | undefined;
  private declared: Map<Expr | undefined, Variable> | undefined;
  private index: SpanIndex<Expr> | undefined;

  constructor(readonly unit: Unit) {}

  setParent(expr: Expr, parent: Expr): void {
    if (Array.isArray(this.parentage)) this.parentage.push(expr, parent);
    else this.parentage.set(expr, parent);
  }

  get parents(): ReadonlyMap<Expr, Expr> {
    const { parentage } = this;
    if (!Array.isArray(parentage)) return parentage;
    const parents = new Map<Expr, Expr>();
    for (let i = 0; i < parentage.length; i += 2)
      parents.set(parentage[i] as Expr, parentage[i + 1] as Expr);
    return (this.parentage = parents);
  }

  typeOf(expr: Expr | undefined): Type {
    return (expr && this.types.get(expr)) ?? UNKNOWN;
  }

  /** Returns the expressions that read or write a variable or field. */
  mentionsOf(holder: Variable | Field): readonly Expr[] {
    if (!this.mentions) {
      this.mentions = new Map();
      for (const [expr, each] of this.references) addTo(this.mentions, each, expr);
    }
    return this.mentions.get(holder) ?? [];
  }

  /** Returns the calls of methods with this name, inner ones first. */
  callsNamed(name: string): readonly Call[] {
    if (!this.callsByName) {
      this.callsByName = new Map();
      for (const call of this.calls.values()) addTo(this.callsByName, call.name, call);
    }
    return this.callsByName.get(name) ?? [];
  }

  /** Tells whether the code uses a method as a function value, without calling it. */
  refersTo(method: Method): boolean {
    for (const value of this.functions.values()) if (value.method === method) return true;
    return false;
  }

  /** Returns the typed expressions in a span, ordered by their start. */
  expressionsIn(span: Span): Expr[] {
    this.index ??= new SpanIndex([
      ...new Set([...this.references.keys(), ...this.calls.keys(), ...this.types.keys()]),
    ]);
    return this.index.within(span);
  }

  /** Returns the variable that a declaration introduces. */
  declaredBy(local: Expr<"local">): Variable | undefined {
    this.declared ??= new Map(
      this.variables.toReversed().map((variable) => [variable.declaration, variable]),
    );
    return this.declared.get(local);
  }
}

export function isField(holder: Variable | Field): holder is Field {
  return holder.kind === "field";
}
