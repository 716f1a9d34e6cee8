// What a key selector makes of a record, so that two spellings of one key can be told from two keys.
import { constantText } from "../../../semantic/constants";
import { findField, findMethods } from "../../../semantic/symbols/members";
import { type Field, is, type Method } from "../../../semantic/symbols/symbols";
import { symbolOf, type Type } from "../../../semantic/symbols/types";
import { isField } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import type { AbstractValue } from "../../../semantic/walk/abstract-values";
import { accessedField } from "../../../semantic/walk/generated-methods";
import type { Expr, ParamDecl } from "../../../syntax/facts";
import { fieldLocation } from "../types/fallbacks";
import type { Selection } from "./description";

/** An empty path is the record itself. */
type Term =
  | { readonly kind: "path"; readonly fields: readonly Field[] }
  | { readonly kind: "constant"; readonly text: string }
  | { readonly kind: "text" | "tuple" | "computed"; readonly parts: readonly Term[] };

interface Scope {
  readonly typed: TypedFile;
  /** The parameters, by where their names start. */
  readonly params: ReadonlyMap<number, Term | undefined>;
  readonly self: Term | undefined;
  readonly depth: number;
}

const RECORD: Term = { kind: "path", fields: [] };
const MAX_DEPTH = 6;

function combined(
  kind: "text" | "tuple" | "computed",
  parts: readonly (Term | undefined)[],
): Term | undefined {
  if (!parts.every((part) => part !== undefined)) return undefined;
  const flat = parts.flatMap((part) => (kind === "text" && part.kind === kind ? part.parts : part));
  return { kind, parts: flat };
}

function select(holder: Term | undefined, field: Field | undefined): Term | undefined {
  if (holder?.kind !== "path" || !field) return undefined;
  return { kind: "path", fields: [...holder.fields, field] };
}

function bind(params: readonly ParamDecl[], args: readonly (Term | undefined)[]): Scope["params"] {
  return new Map(params.map(({ nameSpan }, i) => [nameSpan.start, args[i]]));
}

/** Returns the value of code that declares some variables at most, and then gives its result. */
function resultOf(scope: Scope, code: Expr): Term | undefined {
  if (code.kind === "return") return code.value && termOf(scope, code.value);
  if (code.kind !== "block") return termOf(scope, code);
  const last = code.items.at(-1);
  const isStraight = code.items.slice(0, -1).every(({ kind }) => kind === "local");
  return last && isStraight && !code.conditional ? resultOf(scope, last) : undefined;
}

function invoke(
  method: Method,
  self: Term | undefined,
  args: readonly (Term | undefined)[],
  depth: number,
): Term | undefined {
  const { declaration, owner } = method;
  if (!owner.source || depth > MAX_DEPTH) return undefined;
  if (!declaration) return args.length === 0 ? select(self, accessedField(method)) : undefined;
  const typed = typedFileOf(owner.source.unit);
  const body = declaration.body?.();
  return body && resultOf({ typed, params: bind(declaration.params, args), self, depth }, body);
}

function termOf(scope: Scope, expr: Expr): Term | undefined {
  const { typed, self, depth } = scope;
  const text = constantText(typed, expr);
  if (text !== undefined) return { kind: "constant", text };
  if (expr.kind === "cast") return termOf(scope, expr.value);
  if (expr.kind === "this") return self;
  if (expr.kind === "operator") {
    const operands = expr.operands.map((operand) => termOf(scope, operand));
    return combined(expr.operator === "+" && isText(scope, expr) ? "text" : "computed", operands);
  }
  const holder = typed.references.get(expr);
  if (!holder) return expr.kind === "call" || expr.kind === "new" ? called(scope, expr) : undefined;
  if (isField(holder)) {
    const target = expr.kind === "select" || expr.kind === "call" ? expr.target : undefined;
    return is(holder, "static") ? undefined : select(target ? termOf(scope, target) : self, holder);
  }
  if (typed.isAssigned(holder) || depth > MAX_DEPTH) return undefined;
  const value = holder.declaration?.value;
  return value
    ? termOf({ ...scope, depth: depth + 1 }, value)
    : scope.params.get(holder.nameSpan.start);
}

function isText({ typed }: Scope, expr: Expr): boolean {
  const type = typed.typeOf(expr);
  return type.kind === "class" && type.name === "java.lang.String";
}

function called(scope: Scope, expr: Expr<"call" | "new">): Term | undefined {
  const { typed } = scope;
  const { method, name, result } = typed.calls.get(expr) ?? {};
  const target = expr.kind === "call" ? expr.target : undefined;
  const receiver = target && !typed.classNames.has(target) ? [termOf(scope, target)] : [];
  const args = expr.args.map((arg) => termOf(scope, arg));
  if (method?.owner.source && expr.kind === "call")
    return invoke(method, target ? receiver[0] : scope.self, args, scope.depth + 1);
  const parts = [...receiver, ...args];
  const buildsTuple = (name === "of" || name === "<init>") && isTuple(result);
  const joinsText = /^(?:\+|concat|valueOf|toString)$/.test(name ?? "") && isText(scope, expr);
  return combined(buildsTuple ? "tuple" : joinsText ? "text" : "computed", parts);
}

function isTuple(type: Type | undefined): boolean {
  return type?.kind === "class" && /\.Tuple\d+$/.test(type.name);
}

function termOfSelector(selector: AbstractValue): Term | undefined {
  if (selector.kind === "object") {
    const method = findMethods(selector.symbol, "getKey").find(({ declaration }) => declaration);
    return method && invoke(method, undefined, [RECORD], 0);
  }
  if (selector.kind !== "function") return undefined;
  const { frame, expr } = selector.origin;
  const { typed } = frame;
  if (expr.kind === "lambda") {
    const params = bind(expr.params, [RECORD]);
    return resultOf({ typed, params, self: undefined, depth: 0 }, expr.body);
  }
  const method = typed.functions.get(expr)?.method;
  if (!method) return undefined;
  return method.params.length === 0
    ? invoke(method, RECORD, [], 0)
    : invoke(method, undefined, [RECORD], 0);
}

function pathsIn(term: Term): (readonly Field[])[] {
  if (term.kind === "path") return [term.fields];
  return term.kind === "constant" ? [] : term.parts.flatMap(pathsIn);
}

function spelled(fields: readonly Field[]): string {
  return fields.map(({ name }) => name).join(".");
}

function formulaOf(term: Term): string | undefined {
  if (term.kind === "path") return spelled(term.fields);
  if (term.kind === "constant") return JSON.stringify(term.text);
  const parts = term.parts.map(formulaOf);
  if (term.kind === "computed" || parts.includes(undefined)) return undefined;
  if (term.kind === "tuple") return `(${parts.join(", ")})`;
  // Neighbouring constants are one text, and an empty one adds nothing.
  return parts
    .filter((part) => part !== '""')
    .join(" + ")
    .replaceAll('" + "', "");
}

/** Returns what the argument of `keyBy` selects, or undefined where its code is not plain enough. */
export function selectionOf(selector: AbstractValue, records: Type): Selection | undefined {
  const record = symbolOf(records);
  if (!record) return undefined;
  const isFieldName = selector.kind === "constant" && typeof selector.value === "string";
  const term = isFieldName
    ? select(RECORD, findField(record, selector.value))
    : termOfSelector(selector);
  const paths = term ? pathsIn(term) : [];
  // Code that takes the whole record may read any of its fields.
  if (!term || paths.some((path) => path.length === 0)) return undefined;
  const field = term.kind === "path" ? term.fields.at(-1) : undefined;
  return {
    record,
    reads: [...new Set(paths.map(spelled))].sort(),
    formula: formulaOf(term),
    fieldAt: field && fieldLocation(field),
  };
}
