// Adds a call such as `.uid(...)` or `.returns(...)` to an operator, in a way that leaves the code
// around it compiling.
import { indentAt, lineEnding, startsLine } from "../../base/layout";
import { DATA_STREAM, OPERATOR, STREAMS } from "../../engines/flink/names";
import { isStreamApi } from "../../engines/flink/operators";
import { quotedSource } from "../../semantic/source-text";
import { type Call, isField } from "../../semantic/typing/typed-body";
import type { TypedFile } from "../../semantic/typing/typed-file";
import { asSuper, isSubtype } from "../../semantic/symbols/hierarchy";
import { is } from "../../semantic/symbols/symbols";
import {
  isClass,
  partsOf,
  sameType,
  substitute,
  type Type,
  UNKNOWN,
} from "../../semantic/symbols/types";
import type { Expr } from "../../syntax/facts";
import { JavaEditor } from "../java-editor";
import type { ScalaEditor } from "../scala-editor";
import { isWritable } from "./writable";

const SOURCE = `${STREAMS}.DataStreamSource`;

type Editor = JavaEditor | ScalaEditor;

export interface Addition {
  /** Such as `.uid("clicks")`. */
  readonly text: string;
  /** The type of the stream's records, where the call names it. */
  readonly element?: Type;
  /** Whether nothing but a type argument can tell the compiler that type. */
  readonly needsTypeArgument?: boolean;
}

/** Adds a call to an operator. Returns false where the code leaves no way to do so. */
export function addToOperator(
  editor: Editor,
  typed: TypedFile,
  call: Call,
  addition: Addition,
): boolean {
  let last = call;
  for (
    let next = typed.chainedOn(call.expr);
    next && isClass(next.result, SOURCE);
    next = typed.chainedOn(next.expr)
  )
    last = next;
  const expected = expectedType(typed, last.expr);
  const wanted = elementOf(expected);
  if (addition.element && wanted && !sameType(wanted, addition.element)) return false;
  // The added call gives a wider type than a source's.
  const staysSource =
    expected !== undefined &&
    isClass(last.result, SOURCE) &&
    (!isSubtype(expected, DATA_STREAM) || isClass(expected, SOURCE));
  if (staysSource) return addAsStatement(editor, typed, last.expr, addition.text);
  // Once a call follows, the compiler can no longer take the type of the records from where the
  // stream goes.
  const losesTarget = last === call && expected !== undefined && !isFixedByArguments(typed, call);
  if (losesTarget && !addition.element && addAsStatement(editor, typed, call.expr, addition.text))
    return true;
  const needsTypeArgument = losesTarget || addition.needsTypeArgument === true;
  if (needsTypeArgument && !addTypeArgument(editor, call, addition.element ?? wanted))
    return !addition.needsTypeArgument && addAsStatement(editor, typed, call.expr, addition.text);
  return addToChain(editor, last.expr, addition.text);
}

function elementOf(stream: Type | undefined): Type | undefined {
  const element = asSuper(stream, DATA_STREAM)?.args[0];
  return element && partsOf(element).every(({ kind }) => kind !== "wildcard" && kind !== "unknown")
    ? element
    : undefined;
}

/**
 * Returns the type that the code around an expression needs it to have. It is undefined where any
 * will do.
 */
function expectedType(typed: TypedFile, expr: Expr): Type | undefined {
  const parent = typed.parents.get(expr);
  if (typed.chainedOn(expr)) return undefined;
  const holder = typed.holderOf(expr);
  if (holder) {
    const isInferred =
      !isField(holder) && holder.declaration !== undefined && !holder.declaration.type;
    return isInferred && !isClass(holder.type, SOURCE) ? undefined : holder.type;
  }
  const returner = typed.returnerOf(expr);
  if (returner) return returner.result.kind === "primitive" ? undefined : returner.result;
  if (parent?.kind === "block") return undefined;
  const callee = parent && typed.calls.get(parent);
  const { method } = callee ?? {};
  if (!callee || !method) return UNKNOWN;
  const param =
    method.params[Math.min(callee.expr.args.indexOf(expr), method.params.length - 1)] ?? UNKNOWN;
  const one = is(method, "varargs") && param.kind === "array" ? param.element : param;
  // Where the callee is generic in the records, it takes their type from the stream.
  const adapts =
    isStreamApi(method.owner) &&
    partsOf(one).some((part) => part.kind === "variable" && method.typeParams.includes(part));
  return adapts ? undefined : substitute(one, callee.bindings);
}

/**
 * Tells whether the type of the records follows from the call alone. With a lambda, a diamond or a
 * generic method it may not.
 */
function isFixedByArguments(typed: TypedFile, { method, expr }: Call): boolean {
  const variable = asSuper(method?.result, DATA_STREAM)?.args[0];
  const isInferred = variable?.kind === "variable" && method?.typeParams.includes(variable);
  if (!method || !isInferred || (expr.kind === "call" && expr.typeArgs.length > 0)) return true;
  const isScala = typed.unit.facts.language === "scala";
  return expr.args.some((arg, i) => {
    const param = method.params[i];
    if (param?.kind !== "class" || !param.args.includes(variable)) return false;
    if (arg.kind === "lambda")
      return arg.params.at(-1)?.type !== undefined && typed.typeOf(arg.body).kind === "primitive";
    if (arg.kind === "new") return arg.type.kind === "named" && !arg.type.diamond;
    if (arg.kind !== "call")
      return arg.kind === "name" || arg.kind === "select" || arg.kind === "cast";
    // A method that is not known, such as a connector's `build`, is taken for what it mostly is:
    // not generic.
    const isGeneric = (typed.calls.get(arg)?.method?.typeParams.length ?? 0) > 0;
    return (
      !isGeneric ||
      arg.typeArgs.length > 0 ||
      arg.args.some(({ kind }) => kind === "classLiteral") ||
      (isScala && !arg.target)
    );
  });
}

function addTypeArgument(
  editor: Editor,
  { expr, method, place }: Call,
  element: Type | undefined,
): boolean {
  const { unit } = editor;
  if (expr.kind !== "call") return false;
  if (expr.typeArgs.length > 0) return true;
  if (
    !element ||
    method?.typeParams.length !== 1 ||
    !isWritable(element, unit.facts.packageName, unit)
  )
    return false;
  const written = editor.type(element, place.owner.source?.scope);
  if (editor instanceof JavaEditor) editor.insert(expr.nameSpan.start, `<${written}>`);
  else editor.insert(expr.nameSpan.end, `[${written}]`);
  return true;
}

function addToChain(editor: Editor, expr: Expr, added: string): boolean {
  const { text } = editor.unit;
  if (expr.kind !== "call" || !expr.target) return false;
  const dot = text.slice(0, expr.nameSpan.start).trimEnd().length - 1;
  const hasDot = editor instanceof JavaEditor || text[dot] === ".";
  // In Scala 3, an indented argument after a colon would take the added call for its own.
  const isBracketed = /^\s*[([{]/.test(text.slice(expr.nameSpan.end, expr.end));
  if (!hasDot || (!isBracketed && !(editor instanceof JavaEditor))) return false;
  const start = text.lastIndexOf(
    ".",
    expr.typeArgs[0] && editor instanceof JavaEditor ? expr.typeArgs[0].start : dot,
  );
  editor.insert(
    expr.end,
    (startsLine(text, start) ? lineEnding(text) + indentAt(text, start) : "") + added,
  );
  return true;
}

/** Makes the call on the variable that the operator initializes, right after its declaration. */
function addAsStatement(editor: Editor, typed: TypedFile, expr: Expr, added: string): boolean {
  const [declaration, holder] = [typed.parents.get(expr), typed.holderOf(expr)];
  if (
    declaration?.kind !== "local" ||
    !holder ||
    !isSubtype(holder.type, OPERATOR) ||
    !isOwnStatement(typed, declaration)
  )
    return false;
  const isJava = editor instanceof JavaEditor;
  // A later variable of the same declaration may use the stream before the added statement runs.
  if (isJava && !/^[\s)]*;$/.test(typed.unit.text.slice(expr.end, declaration.end))) return false;
  editor.addStatements(declaration, [holder.name + added + (isJava ? ";" : "")]);
  return true;
}

/**
 * Tells whether a statement may follow a declaration: it is not in the header of a `for` or a
 * `try`, and not lazy.
 */
export function isOwnStatement(typed: TypedFile, declaration: Expr<"local">): boolean {
  const { text, facts } = typed.unit;
  if (facts.language === "scala")
    return /^(?:implicit\s+)?va[lr]\b/.test(
      quotedSource(typed.unit, { start: declaration.start, end: declaration.nameSpan.start }),
    );
  const parent = typed.parents.get(declaration);
  return text[declaration.end - 1] === ";" && !(parent?.kind === "block" && parent.conditional);
}
