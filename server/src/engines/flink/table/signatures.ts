// The SQL signatures that Flink derives from a function's methods and hints.
import { memoBy } from "../../../base/memo";
import type { Version } from "../../../base/version";
import { engineVersion } from "../../../project/engines";
import type { Workspace } from "../../../project/workspace";
import { hasBrokenCode } from "../../../semantic/damage";
import { ancestryOf, asSuper } from "../../../semantic/symbols/hierarchy";
import { bindingsFor, findMethods } from "../../../semantic/symbols/members";
import { type ClassSymbol, is, type Method, shortName } from "../../../semantic/symbols/symbols";
import {
  isClass,
  OBJECT,
  selfType,
  show,
  substitute,
  symbolOf,
  type Type,
} from "../../../semantic/symbols/types";
import { namedType } from "../../../semantic/symbols/scope";
import { typeOfMember } from "../../../semantic/typing/scala/typer";
import { classNeededFor } from "./conversions";
import { DataTypeExtractor, type UnmappedType, type TypeSite } from "./extractor";
import { functionKindOf, FUNCTIONS_PACKAGE, type TableFunctionKind } from "./function-kinds";
import type { UserFunction } from "./functions";
import {
  type DataTypeHint,
  dataTypeHintOn,
  type FunctionHint,
  functionHintsOn,
  type HintError,
} from "./hints";
import {
  showTableType,
  type TableType,
  type TableTypePart,
  UNKNOWN_TABLE_TYPE,
} from "./table-type";

export interface SqlSignature {
  readonly method: Method;
  readonly params: readonly TableTypePart[];
  readonly isVariadic: boolean;
  readonly accumulator: TableType | undefined;
  readonly result: TableType;
}

export interface FunctionTypes {
  readonly signatures: readonly SqlSignature[];
  readonly refused: readonly UnmappedType[];
  readonly hintErrors: readonly HintError[];
}

const ANY: TableType = { root: "ANY" };

/** Tells whether a class leaves its types to reflection, as far as can be seen. */
function isReflective(symbol: ClassSymbol): boolean {
  const { allKnown, classes } = ancestryOf(symbol);
  const hasOwnInference = findMethods(symbol, "getTypeInference").some(({ owner }) => owner.source);
  return allKnown && !hasOwnInference && !classes.some(hasBrokenCode);
}

export function extractsTypes({ symbol, registrations }: UserFunction): boolean {
  return (
    isReflective(symbol) &&
    registrations.some((each) =>
      each.kind === "assumed" ? !each.mayBeLegacy : each.kind !== "legacy",
    )
  );
}

export function implementationsOf(symbol: ClassSymbol, kind: TableFunctionKind): Method[] {
  return findMethods(symbol, kind.method).filter((method) => is(method, "public"));
}

/** Returns nothing for a class that is no function, or whose types Flink does not extract. */
export function functionTypesOf(
  workspace: Workspace,
  symbol: ClassSymbol,
): FunctionTypes | undefined {
  const file = symbol.source && workspace.file(symbol.source.unit.path);
  return file && typesOn(symbol, engineVersion(file, "flink").version);
}

const typesOn = memoBy((symbol: ClassSymbol, flink: Version): FunctionTypes | undefined => {
  const kind = functionKindOf(symbol);
  if (!kind || kind.shape === "async" || !isReflective(symbol)) return undefined;
  const reader = new SignatureExtractor(symbol, kind, flink);
  const signatures = implementationsOf(symbol, kind).flatMap((method) =>
    reader.signaturesOf(method),
  );
  const { refused, hintErrors } = reader.types;
  return { signatures, refused, hintErrors };
});

class SignatureExtractor {
  readonly types: DataTypeExtractor;
  private readonly hasOneMethod: boolean;
  private readonly classes: readonly ClassSymbol[];

  constructor(
    private readonly symbol: ClassSymbol,
    private readonly kind: TableFunctionKind,
    flink: Version,
  ) {
    this.types = new DataTypeExtractor(kind.shape === "aggregate", flink);
    this.hasOneMethod = implementationsOf(symbol, kind).length === 1;
    this.classes = ancestryOf(symbol).lineage;
  }

  signaturesOf(method: Method): SqlSignature[] {
    const hints = [
      ...functionHintsOn(method.owner, method.declaration?.annotations),
      ...this.classes.flatMap((each) =>
        functionHintsOn(each, each.source?.declaration.annotations),
      ),
    ];
    const withInput = hints.filter(({ input }) => input);
    for (const { input } of withInput) this.checkInput(method, input ?? []);
    const shared = hints.filter(({ input }) => !input);
    const hintOf = (
      role: "output" | "accumulator",
      own: FunctionHint | undefined,
    ): DataTypeHint | undefined =>
      own?.[role] ?? [...shared, ...withInput].find((each) => each[role])?.[role];
    return (withInput.length > 0 ? withInput : [undefined]).map((hint) => ({
      method,
      params: hint?.input?.map((each) => ({ type: this.given(each) })) ?? this.parameters(method),
      isVariadic:
        !hint && is(method, "varargs") && method.owner.source?.unit.stub.language === "java",
      accumulator:
        this.kind.shape === "aggregate"
          ? this.accumulator(method, hintOf("accumulator", hint))
          : undefined,
      result: this.result(
        method,
        hintOf("output", hint),
        withInput.length === 0 || this.hasOneMethod,
      ),
    }));
  }

  /** Matches hinted parameters with those of the method, where they plainly pair off. */
  private checkInput(method: Method, input: readonly DataTypeHint[]): void {
    const params = method.params.slice(this.kind.shape === "aggregate" ? 1 : 0);
    if (!this.hasOneMethod || is(method, "varargs") || params.length !== input.length) return;
    for (const [i, type] of params.entries())
      this.checkFit(input[i], this.seen(type, method), false);
  }

  private given(hint: DataTypeHint): TableType {
    return hint.takesAnyInput ? ANY : (this.types.typeOfHint(hint) ?? UNKNOWN_TABLE_TYPE);
  }

  private seen(type: Type, { owner }: Method): Type {
    return substitute(type, bindingsFor(selfType(this.symbol), owner));
  }

  private parameters(method: Method): TableTypePart[] {
    const first = this.kind.shape === "aggregate" ? 1 : 0;
    return method.params.slice(first).map((written, i) => {
      const index = i + first;
      const declaration = method.declaration?.params[index];
      const hint = dataTypeHintOn(method.owner, declaration?.annotations);
      const type = this.seen(written, method);
      const isRest = is(method, "varargs") && index === method.params.length - 1;
      const name = declaration?.name ?? "";
      if (hint?.takesAnyInput) {
        const one = isRest && type.kind === "array" ? type.element : type;
        if (symbolOf(one) && !isClass(one, OBJECT))
          this.types.hintErrors.push({
            at: hint.at,
            reason: `an input group needs Object, not ${show(one)}`,
          });
        return { name, type: ANY };
      }
      if (!isRest) this.checkFit(hint, type, true);
      return { name, type: this.types.extract(type, { kind: "parameter", method, index }, hint) };
    });
  }

  private accumulator(method: Method, hint: DataTypeHint | undefined): TableType {
    if (hint) return this.given(hint);
    const isAnnotated = method.declaration?.params[0]?.annotations !== undefined;
    return isAnnotated ? UNKNOWN_TABLE_TYPE : this.typeArgument(1, "accumulator");
  }

  private result(
    method: Method,
    output: DataTypeHint | undefined,
    mustFitMethod: boolean,
  ): TableType {
    const own = dataTypeHintOn(method.owner, method.declaration?.annotations);
    if (this.kind.shape === "scalar") {
      const type = this.seen(typeOfMember(method), method);
      if (output && mustFitMethod) this.checkFit(output, type, false);
      if (output) return this.given(output);
      this.checkFit(own, type, true);
      const isVague = type.kind === "class" && type.compound;
      return isVague
        ? UNKNOWN_TABLE_TYPE
        : this.types.extract(type, { kind: "result", method }, own);
    }
    if (output) return this.given(output);
    const ofClasses = this.classes.map((each) =>
      dataTypeHintOn(each, each.source?.declaration.annotations),
    );
    const hint = [own, ...ofClasses].find(Boolean);
    if (hint && !hint.type)
      this.types.hintErrors.push({
        at: hint.at,
        reason: `for the result of this ${this.kind.base}, it must name a type`,
      });
    return hint ? this.given(hint) : this.typeArgument(0, "output");
  }

  private typeArgument(position: number, kind: "output" | "accumulator"): TableType {
    const { symbol } = this;
    const parent = asSuper(selfType(symbol), `${FUNCTIONS_PACKAGE}.${this.kind.base}`);
    const site: TypeSite = { kind, owner: symbol };
    const raw = symbol.source && namedType(symbol.source.unit.classPath, OBJECT);
    const type = parent?.args[position] ?? raw;
    return type ? this.types.extractArgument(type, site) : UNKNOWN_TABLE_TYPE;
  }

  private checkFit(hint: DataTypeHint | undefined, declared: Type, adapts: boolean): void {
    const classPath = this.symbol.source?.unit.classPath;
    if (!hint?.type || hint.isBridged || !classPath) return;
    const needed = classNeededFor(hint.type, declared, classPath, adapts);
    if (!needed) return;
    const name = needed === "[]" ? "an array" : shortName(needed);
    const reason = `${showTableType(hint.type)} stands for ${name}, but the method has ${show(declared)}`;
    this.types.hintErrors.push({ at: hint.at, reason });
  }
}
