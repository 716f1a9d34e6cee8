// The classes of a Python file. The module itself counts as one, and its functions as its methods.
import type { ClassDecl, MethodDecl } from "../../syntax/facts";
import type { Scope } from "./scope";
import {
  Access,
  type ClassSource,
  type ClassSymbol,
  type Field,
  type Method,
  type Unit,
} from "./symbols";
import { type Type, UNKNOWN } from "./types";
import { SourceUnit, type UnitSource } from "./unit";

export function declarePythonUnit(source: UnitSource): Unit {
  return new SourceUnit(source, (unit) =>
    unit.stub.classes.map((module) => new PythonClass(module, unit, [])),
  );
}

/** The types of members are left to the typer, which infers them from the code. */
export class PythonClass implements ClassSymbol {
  readonly name: string;
  readonly simpleName: string;
  readonly kind = "class";
  readonly access = Access.public | Access.static;
  readonly typeParams = [];
  readonly outer = undefined;
  readonly source: ClassSource;
  private readonly ownFields: readonly Field[];
  private readonly ownMethods: readonly Method[];

  constructor(
    declaration: ClassDecl,
    unit: Unit,
    private readonly parents: readonly Type[],
  ) {
    this.name = this.simpleName = declaration.name;
    // The typer resolves names as it goes, so no scope has to.
    const scope: Scope = { unit, part: unit, find: () => undefined, resolveNamed: () => UNKNOWN };
    this.source = { unit, declaration, scope };
    // A base class such as `Enum`, or a decorator such as `dataclass`, changes what attributes hold.
    const isPlain = parents.length === 0 && declaration.annotations.length === 0;
    this.ownFields = declaration.fields.map((field) => {
      const isConstant = isPlain && field.initializer && field.name === field.name.toUpperCase();
      const access = Access.public | (isConstant ? Access.static | Access.final : 0);
      return {
        kind: "field",
        owner: this,
        name: field.name,
        access,
        type: UNKNOWN,
        declaration: field,
      };
    });
    this.ownMethods = declaration.methods.map((method) => pythonMethod(this, method, false));
  }

  superclass(): Type | undefined {
    return this.parents[0];
  }

  interfaces(): readonly Type[] {
    return this.parents.slice(1);
  }

  fields(): readonly Field[] {
    return this.ownFields;
  }

  methods(): readonly Method[] {
    return this.ownMethods;
  }

  memberClass(): undefined {
    return undefined;
  }
}

export function pythonMethod(
  owner: ClassSymbol,
  declaration: MethodDecl,
  isFunction: boolean,
): Method {
  const isStatic =
    isFunction ||
    declaration.annotations.some(({ path }) => /^(?:static|class)method$/.test(path.join(".")));
  return {
    kind: "method",
    owner,
    name: declaration.name === "__init__" ? "<init>" : declaration.name,
    access: Access.public | (isStatic ? Access.static : 0),
    typeParams: [],
    params: declaration.params.map(() => UNKNOWN),
    result: UNKNOWN,
    declaration,
  };
}
