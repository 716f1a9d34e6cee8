// Turns a setter that returns its object into one that returns nothing.
import { lineStart, startsLine } from "../../../base/layout";
import { mayMention, tokensOf } from "../../../project/identifiers";
import { codeFiles } from "../../../project/outline";
import type { Workspace } from "../../../project/workspace";
import { parsed, subclassesOf } from "../../../semantic/classpath/classes";
import { tokensIn } from "../../../semantic/source-text";
import { findMethods } from "../../../semantic/symbols/members";
import {
  type ClassSymbol,
  type Field,
  is,
  type Method,
  type Unit,
} from "../../../semantic/symbols/symbols";
import { isKnown, selfType } from "../../../semantic/symbols/types";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { nodesAround } from "../../../syntax/cst";
import type { Expr, MethodDecl } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";
import { declaresThrows, mayHoldComment } from "../../flink/writable";
import type { JavaEditor, JavaEditors } from "../../java-editor";
import { syntaxTreeOf } from "../../syntax-tree";

interface CallSite {
  readonly unit: Unit;
  readonly expr: Expr<"call">;
}

/**
 * Makes the edits, and returns the step in words. Where callers chain the setter, it stays under
 * another name. Returns undefined where not every caller can be seen.
 */
export function makeVoid(
  workspace: Workspace,
  editors: JavaEditors,
  setter: Method,
): string | undefined {
  const { declaration, owner, name } = setter;
  const { source } = owner;
  const calls = declaration && source && callsOf(workspace, setter);
  if (!calls || !is(setter, "public") || setter.typeParams.length > 0) return undefined;
  const editor = editors.of(source.unit);
  const chained = calls.filter((call) => !isStatement(workspace, call));
  if (chained.length === 0 && dropReturn(workspace, editor, setter, declaration))
    return `make ${name} return nothing`;
  const fluent = name.replace(/^set/, "with");
  const isTaken = hasMethod(workspace, owner, fluent);
  const [param] = declaration.params;
  const [type] = setter.params;
  if (isTaken || !param || !type || declaresThrows(setter)) return undefined;
  // Annotations such as Jackson's or Spring's would stay behind on a method that is no setter.
  if (declaration.annotations.length > 0) return undefined;
  editor.replace(declaration.nameSpan, fluent);
  for (const { unit, expr } of chained) editors.of(unit).replace(expr.nameSpan, fluent);
  editor.addMember(source, [
    `public void ${name}(${editor.type(type, source.scope)} ${param.name}) {`,
    `\t${fluent}(${param.name});`,
    "}",
  ]);
  return `make ${name} return nothing, with ${fluent} for chained calls`;
}

/** Lombok writes `with...` methods for these. */
const LOMBOK_WITH = new NameSet(["With", "Wither"]);

/**
 * Writes out a setter that returns nothing, so that Lombok leaves out its chained one. Chained calls
 * go to a new method. Returns the step in words, or undefined where something would be lost.
 */
export function replaceLombokSetter(
  workspace: Workspace,
  editors: JavaEditors,
  setter: Method,
  field: Field,
): string | undefined {
  const { owner, name, generatedBy } = setter;
  const { source } = owner;
  // Lombok turns annotations such as `@NonNull` into checks, and copies others to the setter.
  const isPlain =
    generatedBy?.args.size === 0 &&
    field.declaration?.annotations.every((each) => each === generatedBy);
  const calls = source && isPlain && field.owner === owner && callsOf(workspace, setter);
  if (!calls || !is(setter, "public") || !isKnown(field.type)) return undefined;
  const { unit, scope, declaration } = source;
  const chained = calls.filter((call) => !isStatement(workspace, call));
  const fluent = name.replace(/^set/, "with");
  const isTaken =
    hasMethod(workspace, owner, fluent) || tokensIn(unit).mentions(LOMBOK_WITH, declaration);
  if (chained.length > 0 && isTaken) return undefined;
  const editor = editors.of(unit);
  const param = `${editor.type(field.type, scope)} ${field.name}`;
  editor.addMember(source, [
    `public void ${name}(${param}) {`,
    `\tthis.${field.name} = ${field.name};`,
    "}",
  ]);
  if (chained.length === 0) return `write out ${name} so that it returns nothing`;
  editor.addMember(source, [
    `public ${editor.type(selfType(owner), scope)} ${fluent}(${param}) {`,
    `\t${name}(${field.name});`,
    "\treturn this;",
    "}",
  ]);
  for (const call of chained) editors.of(call.unit).replace(call.expr.nameSpan, fluent);
  return `write out ${name} so that it returns nothing, with ${fluent} for chained calls`;
}

function hasMethod(workspace: Workspace, owner: ClassSymbol, name: string): boolean {
  const classes = [owner, ...subclassesOf(workspace, owner)];
  return classes.some((each) => findMethods(each, name).length > 0);
}

/** Returns the calls of a method, tests included, or undefined if a mention of it is unexplained. */
function callsOf(workspace: Workspace, method: Method): CallSite[] | undefined {
  const names = new NameSet([method.name]);
  const sites: CallSite[] = [];
  for (const file of codeFiles(workspace).filter((each) => mayMention(each, names))) {
    const unit = parsed(file);
    const calls = typedFileOf(unit).callsNamed(method.name);
    const declared = unit.classes.flatMap((each) => each.methods());
    const explained = new Set([
      ...declared.map(({ declaration }) => declaration?.nameSpan.start),
      ...calls.map(({ expr, method }) => method && expr.kind === "call" && expr.nameSpan.start),
    ]);
    const tokens = tokensOf(file);
    const isExplained = [...tokens.find(names)].every((at) => explained.has(tokens.startOf(at)));
    if (!isExplained || unit.facts.damaged) return undefined;
    for (const { expr, method: called } of calls)
      if (called === method && expr.kind === "call") sites.push({ unit, expr });
  }
  return sites;
}

function isStatement(workspace: Workspace, { unit, expr }: CallSite): boolean {
  if (unit.facts.language !== "java") return false;
  const [, parent, outer] = nodesAround(syntaxTreeOf(workspace, unit), expr);
  return parent?.type === "expression_statement" && outer?.type !== "switch_rule";
}

/** Succeeds where the method's only `return` is a `return this` at its end. */
function dropReturn(
  workspace: Workspace,
  editor: JavaEditor,
  setter: Method,
  { result, body }: MethodDecl,
): boolean {
  const { unit } = editor;
  const [value, ...others] = typedFileOf(unit).returnedBy(setter) ?? [];
  if (!result || value?.kind !== "this" || others.length > 0) return false;
  const [, statement, block] = nodesAround(syntaxTreeOf(workspace, unit), value);
  const isLast = statement?.type === "return_statement" && block?.start === body?.().start;
  if (!isLast || mayHoldComment(unit, statement) || mayHoldComment(unit, result)) return false;
  const { text } = unit;
  const gap = /^[ \t]*(\r\n?|\n)?/.exec(text.slice(statement.end, block?.end));
  const hasOwnLine = startsLine(text, statement.start) && gap?.[1] !== undefined;
  const start = hasOwnLine ? lineStart(text, statement.start) : statement.start;
  const end = statement.end + (hasOwnLine || !gap?.[1] ? (gap?.[0].length ?? 0) : 0);
  editor.replace(result, "void");
  editor.replace({ start, end }, "");
  return true;
}
