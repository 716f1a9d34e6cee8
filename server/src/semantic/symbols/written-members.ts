// The fields and methods that a source file spells out. Resolving a name parses the file that it
// leads to, so each type in a signature waits until it is needed.
import { Cell } from "../../base/cells";
import { NONE } from "../../syntax/cst";
import type { ClassDecl, FieldDecl, MethodDecl } from "../../syntax/facts";
import { declareVariables, resolveType, type Scope } from "./scope";
import { Access, type ClassSymbol, type Field, type Method } from "./symbols";
import {
  classType,
  identicalType,
  identicalTypes,
  type Type,
  type TypeVariable,
  UNKNOWN,
} from "./types";
import type { Tracked } from "./unit";

const ONE_TYPE = { same: identicalType };
const MANY_TYPES = { same: identicalTypes };

export const CONSTANT = Access.public | Access.static | Access.final;

export function enumConstantsOf(owner: ClassSymbol, { enumConstants }: ClassDecl): Field[] {
  return enumConstants.map(({ name }) => ({
    kind: "field",
    owner,
    name,
    access: CONSTANT,
    type: classType(owner),
  }));
}

export class WrittenField implements Field {
  readonly kind = "field";
  readonly name: string;
  readonly stub: FieldDecl;
  private resolved: Cell<Type, FieldDecl> | undefined;

  constructor(
    readonly owner: ClassSymbol,
    private readonly tracked: Tracked<FieldDecl>,
    readonly access: number,
    private readonly resolve: (stub: FieldDecl) => Type,
  ) {
    this.stub = tracked.stub;
    this.name = tracked.stub.name;
  }

  get declaration(): FieldDecl {
    return this.tracked.current();
  }

  get type(): Type {
    this.resolved ??= new Cell(this.resolve, ONE_TYPE, this.stub);
    return this.resolved.get();
  }

  withAccess(access: number): WrittenField {
    return new WrittenField(this.owner, this.tracked, access, () => this.type);
  }
}

export class WrittenMethod implements Method {
  readonly kind = "method";
  readonly name: string;
  readonly stub: MethodDecl;
  readonly typeParams: readonly TypeVariable[];
  readonly scope: Scope;
  private paramTypes: Cell<readonly Type[], this> | undefined;
  private resultType: Cell<Type, this> | undefined;

  /** `impliedResult` is the result where the declaration names none. */
  constructor(
    readonly owner: ClassSymbol,
    private readonly tracked: Tracked<MethodDecl>,
    readonly access: number,
    classScope: Scope,
    private readonly impliedResult: Type,
  ) {
    this.stub = tracked.stub;
    this.name = tracked.stub.name;
    const { variables, scope } = declareVariables(classScope, tracked.stub.typeParams);
    this.typeParams = variables;
    this.scope = scope;
  }

  get declaration(): MethodDecl {
    return this.tracked.current();
  }

  get params(): readonly Type[] {
    if (this.stub.params.length === 0) return NONE;
    return (this.paramTypes ??= new Cell(resolveParams, MANY_TYPES, this)).get();
  }

  get result(): Type {
    if (!this.stub.result) return this.impliedResult;
    return (this.resultType ??= new Cell(resolveResult, ONE_TYPE, this)).get();
  }
}

function resolveParams({ stub, scope }: WrittenMethod): readonly Type[] {
  return stub.params.map(({ type }) => (type ? resolveType(scope, type) : UNKNOWN));
}

function resolveResult({ stub, scope }: WrittenMethod): Type {
  return stub.result ? resolveType(scope, stub.result) : UNKNOWN;
}
