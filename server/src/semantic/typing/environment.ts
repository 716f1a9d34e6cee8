// What the names of variables, fields and methods mean at one point of a Java body.
import { bindingsFor, findField, findMethods } from "../symbols/members";
import { nestedScope, qualifiedType, type Scope } from "../symbols/scope";
import type { ClassSymbol, Field, Method } from "../symbols/symbols";
import { classType, type ClassType, selfType, substitute, type Type } from "../symbols/types";
import type { Expr } from "../../syntax/facts";
import type { Place, Variable } from "./typed-body";

/** The method or lambda that a `return` leaves. */
export interface Exit {
  readonly expected: Type;
  readonly values: Expr[];
}

export class Environment {
  private readonly variables = new Map<string, Variable>();

  /** With `startsMember`, the members of `place.owner` come into scope here. */
  constructor(
    readonly parent: Environment | undefined,
    public scope: Scope,
    readonly place: Place,
    readonly exit: Exit,
    private readonly startsMember: boolean,
  ) {}

  nested(exit = this.exit): Environment {
    return new Environment(this, this.scope, this.place, exit, false);
  }

  declare(variable: Variable): void {
    this.variables.set(variable.name, variable);
  }

  declareClass(simpleName: string, symbol: () => ClassSymbol): void {
    this.scope = nestedScope(this.scope, (name) =>
      name === simpleName ? classType(symbol()) : undefined,
    );
  }

  value(name: string): { holder: Variable | Field; type: Type } | undefined {
    const variable = this.variables.get(name);
    if (variable) return { holder: variable, type: variable.type };
    for (const receiver of this.receivers(name)) {
      const field = receiver.symbol && findField(receiver.symbol, name);
      if (field)
        return { holder: field, type: substitute(field.type, bindingsFor(receiver, field.owner)) };
    }
    return this.parent?.value(name);
  }

  methods(name: string): { receiver: ClassType; methods: readonly Method[] } | undefined {
    for (const receiver of this.receivers(name)) {
      const methods = receiver.symbol ? findMethods(receiver.symbol, name) : [];
      if (methods.length > 0) return { receiver, methods };
    }
    return this.parent?.methods(name);
  }

  /**
   * Lists the classes whose members come into scope here. That is the owner and, at the outermost
   * level, the classes around it and those of the static imports.
   */
  private *receivers(name: string): Generator<ClassType> {
    if (!this.startsMember) return;
    yield selfType(this.place.owner);
    if (this.parent) return;
    for (let outer = this.place.owner.outer; outer; outer = outer.outer) yield selfType(outer);
    const { stub, classPath } = this.scope.unit;
    for (const { path, isStatic, wildcard } of stub.imports) {
      if (isStatic && path.length > 1 && (wildcard || path.at(-1) === name))
        yield qualifiedType(classPath, wildcard ? path : path.slice(0, -1));
    }
  }
}
