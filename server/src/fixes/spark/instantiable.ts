// The fixes that let Spark build a registrator.
import { posix } from "node:path";
import { contains, locate } from "../../base/text";
import { isField } from "../../semantic/typing/typed-body";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { isSubtype } from "../../semantic/symbols/hierarchy";
import { findMethods } from "../../semantic/symbols/members";
import { isStaticObject, ScalaClass } from "../../semantic/symbols/scala-class";
import {
  type ClassSource,
  type ClassSymbol,
  type Field,
  is,
  isInner,
  type Method,
  shortName,
} from "../../semantic/symbols/symbols";
import { selfType, symbolOf } from "../../semantic/symbols/types";
import type { Defect } from "../../engines/spark/kryo/wiring";
import { tokensOf } from "../../project/identifiers";
import { codeFiles } from "../../project/outline";
import type { Workspace } from "../../project/workspace";
import { quotedSource } from "../../semantic/source-text";
import { NameSet, type Tokens } from "../../syntax/tokens";
import type { Edit, Fix } from "../fix";
import { JavaEditor } from "../java-editor";

export function instantiableFixes(
  workspace: Workspace,
  symbol: ClassSymbol,
  defect: Defect,
): Fix[] {
  const { source } = symbol;
  if (
    !source ||
    source.unit.facts.damaged ||
    defect === "abstract" ||
    defect === "not-a-registrator"
  )
    return [];
  const fix =
    source.unit.facts.language === "java"
      ? inJava(workspace, symbol, source)
      : inScala(workspace, symbol, source, defect);
  return fix ? [fix] : [];
}

function declaresExceptions({ owner, declaration }: Method): boolean {
  if (!owner.source || !declaration) return false;
  const end = declaration.body?.().start ?? declaration.end;
  const signature = quotedSource(owner.source.unit, { start: declaration.nameSpan.end, end });
  return /\bthrows\b/.test(signature);
}

function hasOneList({ declaration, params }: Method): boolean {
  const [first, second] = declaration?.lists ?? [params.length];
  return second === undefined && first === params.length;
}

interface Mention {
  readonly tokens: Tokens;
  readonly at: number;
}

/** Returns the places at which the project's code, tests included, has an identifier. */
function mentionsOf(workspace: Workspace, name: string): Mention[] {
  const names = new NameSet([name]);
  return codeFiles(workspace)
    .map(tokensOf)
    .flatMap((tokens) => Array.from(tokens.find(names), (at) => ({ tokens, at })));
}

/** Tells whether a mention is the `Inner` of `outer.new Inner()`. */
function isBuiltOnOuter({ tokens, at }: Mention): boolean {
  return tokens.nameAt(at - 1) === "new" && /\.\s*$/.test(tokens.gapAfter(at - 2));
}

/** Whether an inner class of Java would still compile as a static one. */
function canBeStatic(
  workspace: Workspace,
  symbol: ClassSymbol,
  { unit, declaration }: ClassSource,
): boolean {
  const { outer } = symbol;
  const parent = symbolOf(symbol.superclass());
  if (!outer || isInner(outer) || outer.typeParams.length > 0 || (parent && isInner(parent)))
    return false;
  const typed = typedFileOf(unit);
  const isOuters = (member: Field | Method | undefined): boolean =>
    member === undefined ||
    (!is(member, "static") &&
      !isSubtype(selfType(symbol), member.owner.name) &&
      !contains(declaration, member.declaration?.start ?? -1));
  const inside = typed.bodies().flatMap((body) => body.expressionsIn(declaration));
  const usesOuter = inside.some((expr) => {
    const [holder, call] = [typed.references.get(expr), typed.calls.get(expr)];
    if (expr.kind === "this") return expr.qualifier !== undefined;
    if (expr.kind === "name") return holder !== undefined && isField(holder) && isOuters(holder);
    if (expr.kind === "call") return !expr.target && isOuters(call?.method);
    const built = expr.kind === "new" && !expr.body ? symbolOf(call?.receiver) : undefined;
    return built !== undefined && built.outer === outer && isInner(built);
  });
  return !usesOuter && !mentionsOf(workspace, symbol.simpleName).some(isBuiltOnOuter);
}

/** Whether an object of Scala would still compile as a class, and so would the code around it. */
function canBeClass(
  workspace: Workspace,
  symbol: ClassSymbol,
  { declaration }: ClassSource,
): boolean {
  if (symbol instanceof ScalaClass && (symbol.companion() || symbol.isCase)) return false;
  const isNested = symbol.outer !== undefined && !isStaticObject(symbol.outer);
  const hasStaticUse = declaration.classes.length > 0 || findMethods(symbol, "main").length > 0;
  return !isNested && !hasStaticUse && mentionsOf(workspace, declaration.name).length === 1;
}

/**
 * Zero and false for a constructor that takes only primitives. Nothing can be guessed for an
 * object.
 */
function neutralArguments(symbol: ClassSymbol, isJava: boolean): string | undefined {
  const takesPrimitives = (method: Method): boolean =>
    method.params.every(({ kind }) => kind === "primitive") &&
    (isJava ? !declaresExceptions(method) : hasOneList(method));
  const zero = (name: string): string =>
    name === "boolean"
      ? "false"
      : isJava && /^(?:byte|short|char)$/.test(name)
        ? `(${name}) 0`
        : "0";
  const params = findMethods(symbol, "<init>").find(takesPrimitives)?.params;
  return params?.map((type) => zero(type.kind === "primitive" ? type.name : "")).join(", ");
}

function addConstructor(args: string, edits: () => readonly Edit[]): Fix {
  return {
    title: `Add a public constructor that calls this(${args}) (unsafe: the values are a guess)`,
    safe: false,
    edits,
  };
}

function inJava(workspace: Workspace, symbol: ClassSymbol, source: ClassSource): Fix | undefined {
  const { unit, declaration } = source;
  if (!symbol.outer && posix.basename(unit.path) !== `${symbol.simpleName}.java`) return undefined;
  if (isInner(symbol) && !canBeStatic(workspace, symbol, source)) return undefined;
  const editor = new JavaEditor(unit);
  editor.modify(declaration, [
    ...(is(symbol, "public") ? [] : ["public"]),
    ...(isInner(symbol) ? ["static"] : []),
  ]);
  const constructors = findMethods(symbol, "<init>");
  const empty = constructors.find(({ params }) => params.length === 0);
  if (!empty && constructors.length > 0) {
    const args = neutralArguments(symbol, true);
    if (args === undefined) return undefined;
    editor.addMember(source, [`public ${symbol.simpleName}() {`, `\tthis(${args});`, "}"]);
    const edits = editor.edits();
    return addConstructor(args, () => edits);
  }
  if (empty?.generatedBy && !is(empty, "public")) return undefined;
  if (empty?.declaration) editor.modify(empty.declaration, ["public"]);
  const edits = editor.edits();
  const how = isInner(symbol)
    ? "public and static (unsafe: it loses its outer instance)"
    : "public";
  return {
    title: `Make ${shortName(symbol.name)} ${how}`,
    safe: !isInner(symbol),
    edits: () => edits,
  };
}

function objectKeywordOf(
  workspace: Workspace,
  { unit, declaration }: ClassSource,
): number | undefined {
  const file = workspace.file(unit.path);
  if (!file) return undefined;
  const header = { start: declaration.start, end: declaration.nameSpan.start };
  const [at] = tokensOf(file).find(new NameSet(["object"]), header);
  return at === undefined ? undefined : tokensOf(file).startOf(at);
}

function inScala(
  workspace: Workspace,
  symbol: ClassSymbol,
  source: ClassSource,
  defect: Defect,
): Fix | undefined {
  const { unit, declaration } = source;
  const { path, text } = unit;
  if (defect === "object") {
    const start = objectKeywordOf(workspace, source);
    if (start === undefined || !canBeClass(workspace, symbol, source)) return undefined;
    return {
      title: `Make ${declaration.name} a class (unsafe: each Kryo then gets an instance with state of its own)`,
      safe: false,
      edits: () => [{ ...locate(path, { start, end: start + "object".length }), text: "class" }],
    };
  }
  if (defect === "not-public") {
    const empty = findMethods(symbol, "<init>").find(({ params }) => params.length === 0);
    const word = empty?.declaration?.modifiers.find((each) => each.word.startsWith("private"));
    const end = word && word.end + Number(text[word.end] === " ");
    const edits = word && end ? [{ file: path, start: word.start, end, text: "" }] : undefined;
    return (
      edits && {
        title: `Make the constructor of ${declaration.name} public`,
        safe: true,
        edits: () => edits,
      }
    );
  }
  const hasDefaults = declaration.methods.some(
    ({ name, params }) => name === "<init>" && params.some((each) => each.hasDefault),
  );
  const args =
    defect === "no-constructor" && !hasDefaults ? neutralArguments(symbol, false) : undefined;
  if (args === undefined || text[declaration.bodySpan.end - 1] !== "}") return undefined;
  // Members are laid out alike in both languages.
  const editor = new JavaEditor(unit);
  editor.addMember(source, [`def this() = this(${args})`]);
  const edits = editor.edits();
  return addConstructor(args, () => edits);
}
