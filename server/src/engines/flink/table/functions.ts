// The project's functions for the Table API, and how each of them gets to Flink.
import { addTo, memo, sameItems } from "../../../base/memo";
import { filesNaming, mayMention } from "../../../project/identifiers";
import { isTestSource } from "../../../project/modules";
import { extendersOf } from "../../../project/outline";
import { classesCreatedInSql } from "../../../project/sql-functions";
import type { SourceFile, Workspace } from "../../../project/workspace";
import type { Api } from "../../../semantic/apis/api";
import { callsNamedLike } from "../../../semantic/apis/calls";
import { FLINK_FUNCTIONS } from "../../../semantic/apis/flink-functions";
import { parsed, subclassesOf } from "../../../semantic/classpath/classes";
import { isInBrokenMember } from "../../../semantic/damage";
import { possibleValuesOf } from "../../../semantic/possible-values";
import { asSuper } from "../../../semantic/symbols/hierarchy";
import { findMethods } from "../../../semantic/symbols/members";
import { isObject } from "../../../semantic/symbols/scala-scope";
import { type ClassSymbol, is } from "../../../semantic/symbols/symbols";
import { isClass, selfType, symbolOf } from "../../../semantic/symbols/types";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { classArgument, type Value } from "../../../semantic/values";
import { NameSet } from "../../../syntax/tokens";
import { INTERNAL_DATA } from "./conversions";
import {
  FUNCTION_KINDS,
  functionKindOf,
  FUNCTIONS_PACKAGE,
  type TableFunctionKind,
} from "./function-kinds";

export type FunctionRegistration =
  /** `legacy` is `registerFunction`, which leaves the types to the old type system. */
  | { readonly kind: "class" | "instance" | "legacy"; readonly value: Value }
  | { readonly kind: "sql" }
  /** No registration is seen, as in a library of functions, or where a list of them is registered. */
  | { readonly kind: "assumed"; readonly mayBeLegacy: boolean };

export interface UserFunction {
  readonly symbol: ClassSymbol;
  readonly kind: TableFunctionKind;
  readonly registrations: readonly FunctionRegistration[];
}

const TABLE = new NameSet(["table"]);

const declaredFunctions = memo(
  (workspace: Workspace): ClassSymbol[] => {
    const direct = FUNCTION_KINDS.flatMap(({ base }) => extendersOf(workspace, base))
      .filter((file) => !isTestSource(file) && mayMention(file, TABLE))
      .flatMap((file) => parsed(file).classes)
      .filter(functionKindOf);
    return [...new Set(direct.flatMap((each) => [each, ...subclassesOf(workspace, each)]))];
  },
  { same: sameItems },
);

type Registered = readonly [ClassSymbol, FunctionRegistration];

function registeredBy(file: SourceFile, api: Api, position: number): Registered[] {
  const calls = callsNamedLike(file, api).filter(({ method }) => !method?.owner.source);
  return calls.flatMap(({ name, expr }) => {
    const typed = typedFileOf(parsed(file));
    const argument = expr.args[position];
    if (!argument || isInBrokenMember(typed.unit, expr)) return [];
    const values = possibleValuesOf(
      file.workspace,
      { typed, expr: argument },
      { asksCallers: true },
    );
    return values.flatMap((value): Registered[] => {
      const literal = classArgument(value.typed, value.expr);
      const symbol = symbolOf(literal ?? value.typed.typeOf(value.expr));
      if (!symbol || !functionKindOf(symbol)) return [];
      // Any other value may be of a subclass.
      if (!literal && value.expr.kind !== "new" && !isObject(symbol)) return [];
      const kind = name === "registerFunction" ? "legacy" : literal ? "class" : "instance";
      return [[symbol, { kind, value }]];
    });
  });
}

const registeredIn = memo((file: SourceFile) => registeredBy(file, FLINK_FUNCTIONS.register, 1));
const calledInlineIn = memo((file: SourceFile) =>
  registeredBy(file, FLINK_FUNCTIONS.callInline, 0),
);

const LEGACY_METHODS = ["getResultType", "getParameterTypes", "getAccumulatorType"];

function filesNamingClass(
  workspace: Workspace,
  { simpleName }: ClassSymbol,
): readonly SourceFile[] {
  return filesNaming(workspace, simpleName.replace(/\$$/, ""));
}

/** Tells whether a class that is not seen to be registered can only be meant to be. */
function isMeantForQueries(workspace: Workspace, symbol: ClassSymbol): boolean {
  const shape = functionKindOf(symbol)?.shape;
  const emitted = asSuper(selfType(symbol), `${FUNCTIONS_PACKAGE}.TableFunction`)?.args[0];
  const needsArguments = findMethods(symbol, "<init>").every(({ params }) => params.length > 0);
  // A connector builds its lookup function itself, and Flink gives that the table's types.
  const mayBeLookup =
    shape === "async" ||
    isClass(emitted, `${INTERNAL_DATA}RowData`) ||
    (shape === "table" && needsArguments);
  const isLoadable = is(symbol, "public") && !is(symbol, "abstract") && !isObject(symbol);
  return isLoadable && !mayBeLookup && subclassesOf(workspace, symbol).length === 0;
}

function mayBeLegacy(workspace: Workspace, symbol: ClassSymbol): boolean {
  return (
    filesNaming(workspace, "registerFunction").length > 0 ||
    LEGACY_METHODS.some((name) => findMethods(symbol, name).some(({ owner }) => owner.source))
  );
}

/** Returns the functions that Flink is seen or assumed to get. */
export const userFunctionsOf = memo((workspace: Workspace): UserFunction[] => {
  const declared = declaredFunctions(workspace);
  const registering = [...FLINK_FUNCTIONS.register.methods].flatMap((name) =>
    filesNaming(workspace, name),
  );
  const naming = declared.flatMap((symbol) => filesNamingClass(workspace, symbol));
  const found = new Map<ClassSymbol, FunctionRegistration[]>();
  const registered = [
    ...[...new Set(registering)]
      .filter((file) => declared.length > 0 || mayMention(file, TABLE))
      .flatMap(registeredIn),
    ...[...new Set(naming)].flatMap(calledInlineIn),
  ];
  for (const [symbol, registration] of registered) addTo(found, symbol, registration);
  for (const symbol of declared) {
    if (classesCreatedInSql(workspace).includes(symbol.name)) addTo(found, symbol, { kind: "sql" });
    if (!found.has(symbol) && isMeantForQueries(workspace, symbol))
      found.set(symbol, [{ kind: "assumed", mayBeLegacy: mayBeLegacy(workspace, symbol) }]);
  }
  return [...found].flatMap(([symbol, registrations]) => {
    const kind = functionKindOf(symbol);
    return kind ? { symbol, kind, registrations } : [];
  });
});
