// Rewrites a serialization call of Flink 1 as the setting that does its job.
import { indentAt, indentUnit, lineEnding } from "../../base/layout";
import type { Span } from "../../base/text";
import { ENVIRONMENT } from "../../engines/flink/names";
import { isRemovedCall, SWITCHES } from "../../engines/flink/removed";
import { verdictFor } from "../../engines/flink/types/verdicts";
import { normalizedSource } from "../../semantic/source-text";
import type { Call } from "../../semantic/typing/typed-body";
import type { TypedFile } from "../../semantic/typing/typed-file";
import { classArgument } from "../../semantic/values";
import { isSubtype } from "../../semantic/symbols/hierarchy";
import { isClass } from "../../semantic/symbols/types";
import type { Expr } from "../../syntax/facts";
import type { SourceFile } from "../../project/workspace";
import type { Edit } from "../fix";
import { JavaEditor } from "../java-editor";
import { ScalaEditor } from "../scala-editor";
import { mayHoldComment } from "./writable";

/** A call, as one item of `pipeline.serialization-config`. */
interface Registration {
  readonly expr: Expr<"call">;
  /** Its class, where that is known. */
  readonly className: string | undefined;
  /** An expression in the file's language. */
  readonly item: string;
}

const KRYO_TYPES: Readonly<Record<string, string>> = {
  registerTypeWithKryoSerializer: "registered",
  addDefaultKryoSerializer: "default",
};

/** All that may stand between two statements. */
const GAP = /^([ \t]*;)?(?:\s|\/\/[^\r\n]*[\r\n]|\/\*(?:[^*]|\*(?!\/))*\*\/)*$/;

function textAt({ unit }: TypedFile, { start, end }: Span): string {
  return unit.text.slice(start, end);
}

/**
 * The class's name is left to `getName`, so that it follows a renaming. A serializer that is an
 * object has no setting.
 */
function nameExpression(typed: TypedFile, expr: Expr | undefined): string | undefined {
  if (!expr || !["classLiteral", "name", "select", "call"].includes(expr.kind)) return undefined;
  const isInfix = expr.kind === "call" && /\s/.test(textAt(typed, expr));
  const isNamed =
    isClass(typed.typeOf(expr), "java.lang.Class") &&
    classArgument(typed, expr)?.kind !== "primitive";
  return isNamed && !isInfix
    ? `${textAt(typed, expr)}.getName${typed.unit.facts.language === "java" ? "()" : ""}`
    : undefined;
}

/** `registerType` chooses by what type extraction makes of the class. */
function typeFor(
  file: SourceFile,
  typed: TypedFile,
  { name, expr }: Call,
): "pojo" | "kryo" | undefined {
  if (name !== "registerType") return name === "registerPojoType" ? "pojo" : "kryo";
  const type = classArgument(typed, expr.args[0]);
  const kind = type && verdictFor(file, type).kind;
  return kind === "pojo"
    ? kind
    : kind === "generic" || kind === "enum" || kind === "basic"
      ? "kryo"
      : undefined;
}

function registrationOf(file: SourceFile, typed: TypedFile, call: Call): Registration | undefined {
  const { expr } = call;
  const kryoType = KRYO_TYPES[call.name];
  const [name, serializer] = expr.args.map((each) => nameExpression(typed, each));
  const type = typeFor(file, typed, call);
  if (
    !isRewritable(typed, expr) ||
    !name ||
    !type ||
    expr.args.length !== (kryoType ? 2 : 1) ||
    (kryoType && !serializer)
  )
    return undefined;
  const known = classArgument(typed, expr.args[0]);
  const className = known?.kind === "class" ? known.name : undefined;
  // The name of an array starts with a bracket, which YAML takes only in quotes.
  const key = className ? `${name} + "` : `"'" + ${name} + "'`;
  const more = kryoType ? `, kryo-type: ${kryoType}, class: " + ${serializer ?? ""} + "` : "";
  return { expr, className, item: `${key}: {type: ${type}${more}}"` };
}

/** Tells whether a call can be rewritten. It cannot if a comment inside of it would be lost. */
function isRewritable(typed: TypedFile, expr: Expr): expr is Expr<"call"> {
  return (
    expr.kind === "call" &&
    expr.target !== undefined &&
    !expr.argNames?.some(Boolean) &&
    !mayHoldComment(typed.unit, expr)
  );
}

/**
 * Returns what takes the setting: the environment where the call goes through it, or else the
 * call's own receiver.
 */
function receiverOf(
  typed: TypedFile,
  { target }: Expr<"call">,
): { text: string; isEnvironment: boolean } {
  const before = (expr: Expr | undefined, getter: string): Expr | undefined =>
    (expr?.kind === "call" || expr?.kind === "select") && expr.name === getter ? expr.target : expr;
  const owner = before(before(target, "getSerializerConfig"), "getConfig");
  const isEnvironment = isSubtype(typed.typeOf(owner), ENVIRONMENT);
  const receiver = isEnvironment ? owner : target;
  return { text: receiver ? textAt(typed, receiver) : "", isEnvironment };
}

/** Tells whether reading an expression once does the same as reading it for each statement. */
function isSteady(expr: Expr | undefined): boolean {
  if (expr?.kind === "call")
    return /^get(?:Serializer)?Config$/.test(expr.name) && isSteady(expr.target);
  return expr?.kind === "select"
    ? isSteady(expr.target)
    : expr?.kind === "name" || expr?.kind === "this";
}

function follows(
  typed: TypedFile,
  run: readonly Registration[],
  { expr, className }: Registration,
): boolean {
  const last = run.at(-1)?.expr;
  return (
    last !== undefined &&
    typed.parents.get(last) === typed.parents.get(expr) &&
    GAP.test(textAt(typed, { start: last.end, end: expr.start })) &&
    receiverOf(typed, last).text === receiverOf(typed, expr).text &&
    isSteady(expr.target) &&
    // Flink refuses a list that has a class twice.
    className !== undefined &&
    run.every((each) => each.className !== undefined && each.className !== className)
  );
}

/** Returns the registrations that stand in a row with a call, which become one list. */
function runAround(file: SourceFile, typed: TypedFile, call: Call): Registration[] | undefined {
  const runs: Registration[][] = [];
  for (const each of typed.callsAt(call.expr.start).filter(isRemovedCall)) {
    const registration = registrationOf(file, typed, each);
    const run = runs.at(-1);
    if (registration && run && follows(typed, run, registration)) run.push(registration);
    else if (registration) runs.push([registration]);
  }
  return runs.find((run) => run.some(({ expr }) => expr === call.expr));
}

type Editor = JavaEditor | ScalaEditor;

/** Returns what goes before and after the option's value. */
function configureCall(
  editor: Editor,
  typed: TypedFile,
  expr: Expr<"call">,
  option: string,
): [string, string] {
  const { text, isEnvironment } = receiverOf(typed, expr);
  const name = (simple: string): string => editor.name(`org.apache.flink.configuration.${simple}`);
  const loader = isEnvironment ? "" : ", Thread.currentThread().getContextClassLoader()";
  return [
    `${text}.configure(new ${name("Configuration")}().set(${name("PipelineOptions")}.${option}, `,
    `)${loader})`,
  ];
}

/** Each statement becomes an item where it stands, so the comments between them stay. */
function rewriteRun(editor: Editor, typed: TypedFile, run: readonly Registration[]): void {
  const { text } = typed.unit;
  for (const [i, { expr, item }] of run.entries()) {
    const [open, close] = configureCall(editor, typed, expr, "SERIALIZATION_CONFIG");
    const list = `${editor instanceof JavaEditor ? editor.name("java.util.Arrays") : "java.util.Arrays"}.asList(`;
    const lead =
      (i === 0 ? open + list + lineEnding(text) + indentAt(text, expr.start) : "") +
      indentUnit(text);
    const next = run[i + 1]?.expr;
    const semicolon = next && GAP.exec(text.slice(expr.end, next.start))?.[1];
    editor.replace(
      { start: expr.start, end: expr.end + (semicolon?.length ?? 0) },
      lead + item + (next ? "," : `)${close}`),
    );
  }
}

/** Returns the edits that replace a call, or undefined where no setting can say what it does. */
export function replaceRemovedCall(
  file: SourceFile,
  typed: TypedFile,
  call: Call,
): Edit[] | undefined {
  if (typed.unit.facts.damaged || !isRewritable(typed, call.expr)) return undefined;
  const isJava = typed.unit.facts.language === "java";
  const editor = isJava ? new JavaEditor(typed.unit) : new ScalaEditor(typed.unit);
  const switched = SWITCHES.get(call.name);
  if (switched) {
    const [open, close] = configureCall(editor, typed, call.expr, switched.option);
    const [argument] = call.expr.args;
    const value = switched.value?.toString() ?? (argument && textAt(typed, argument));
    if (value === undefined) return undefined;
    editor.replace(call.expr, open + (isJava ? value : `Boolean.box(${value})`) + close);
    return editor.edits();
  }
  const run = runAround(file, typed, call);
  if (run) rewriteRun(editor, typed, run);
  return run && editor.edits();
}

/** Returns the edit that makes a call on `ExecutionConfig` one on its `SerializerConfig`. */
export function callOnSerializerConfig(typed: TypedFile, { expr }: Call): Edit[] | undefined {
  if (expr.kind !== "call" || !expr.target) return undefined;
  const { start } = expr.nameSpan;
  // Scala's infix form has no dot.
  const isAfterDot = normalizedSource(typed.unit, { start: expr.start, end: start }).endsWith(".");
  return isAfterDot
    ? [{ file: typed.unit.path, start, end: start, text: "getSerializerConfig()." }]
    : undefined;
}
