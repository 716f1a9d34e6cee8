// Changes a case class so that Spark can encode it.
import { indentAt, lineEnd, lineEnding, lineStart, startsLine } from "../../../base/layout";
import { locate, type Span } from "../../../base/text";
import type { EncoderProblem } from "../../../engines/spark/encoders/problems";
import { mayMention, tokensOf } from "../../../project/identifiers";
import { codeFiles } from "../../../project/outline";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { ancestryOf } from "../../../semantic/symbols/hierarchy";
import { ScalaClass } from "../../../semantic/symbols/scala-class";
import { bare, scalaFileScope } from "../../../semantic/symbols/scala-scope";
import { unitParts } from "../../../semantic/symbols/unit-parts";
import type { ClassSymbol, Field, Unit } from "../../../semantic/symbols/symbols";
import { partsOf, type Type } from "../../../semantic/symbols/types";
import { isInside } from "../../../syntax/cst";
import type { ClassDecl } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";
import { type Edit, type Fix, fixBy } from "../../fix";

export function mendProduct({ fault: { cause }, use }: EncoderProblem): Fix[] {
  if (cause.kind === "private-parameter") return makeVisible(cause.field);
  if (cause.kind !== "inner-class") return [];
  const { simpleName, outer } = cause.symbol;
  const title = `Move ${simpleName} out of ${bare(outer?.simpleName ?? "")}`;
  return fixBy(title, true, moveOut(use.file.workspace, cause.symbol));
}

function makeVisible({ owner, name, declaration }: Field): Fix[] {
  const unit = owner.source?.unit;
  const modifier = declaration?.modifiers.find(({ word }) => word.startsWith("private"));
  if (!unit || unit.facts.damaged || !modifier) return [];
  const gap = /^[ \t]*/.exec(unit.text.slice(modifier.end, declaration?.end))?.[0] ?? "";
  const edit = { file: unit.path, start: modifier.start, end: modifier.end + gap.length, text: "" };
  return fixBy(`Make ${name} public (all code can then read it)`, false, [edit]);
}

/** Moves a member class and its companion to the top level, after the class that holds them. */
function moveOut(workspace: Workspace, symbol: ClassSymbol): Edit[] | undefined {
  const { outer, source } = symbol;
  const holder = outer?.source?.declaration;
  const file = source && workspace.file(source.unit.path);
  if (!(outer instanceof ScalaClass) || outer.outer || !holder || !file) return undefined;
  const { unit } = source;
  const { text } = unit;
  const moved = holder.classes.filter(({ name }) => name === symbol.simpleName);
  const canMove =
    !unit.facts.damaged &&
    text[holder.bodySpan.start] === "{" &&
    moved.includes(source.declaration) &&
    keepsItsName(file, unit, symbol.simpleName) &&
    moved.every((each) => standsAlone(file, unit, outer, each));
  const spans = moved.flatMap((each) => linesOf(file, each) ?? []);
  if (!canMove || spans.length < moved.length) return undefined;
  const eol = lineEnding(text);
  const indent = indentAt(text, source.declaration.start);
  const dedented = ({ start, end }: Span): string =>
    text
      .slice(start, end)
      .replaceAll(new RegExp(`^${indent}`, "gm"), indentAt(text, holder.start))
      .trimEnd();
  const rest = text.slice(holder.end, lineEnd(text, holder.end));
  const at = holder.end + (/^\s*(?:\/\/.*)?$/.test(rest) ? rest.length : 0);
  const added = spans.map((span) => eol + eol + dedented(span)).join("");
  return [
    ...spans.map((span) => ({ ...locate(unit.path, span), text: "" })),
    { file: unit.path, start: at, end: at, text: added },
  ];
}

/** Tells whether every mention of a class will still mean it, and no other name will change. */
function keepsItsName(file: SourceFile, unit: Unit, name: string): boolean {
  const names = new NameSet([name]);
  const scopes = unitParts(unit).map((part) => scalaFileScope(unit, part));
  if (scopes.some((scope) => scope.find(name) ?? scope.find(`${name}$`))) return false;
  const isNamedIn = (each: SourceFile): boolean =>
    mayMention(each, names) && tokensOf(each).mentions(names);
  if (codeFiles(file.workspace).some((each) => each !== file && isNamedIn(each))) return false;
  const tokens = tokensOf(file);
  const namesakes = unit.classes.filter(({ simpleName }) => bare(simpleName) === name);
  return (
    new Set(namesakes.map(({ outer }) => outer)).size === 1 &&
    [...tokens.find(names)].every((at) => at === 0 || !/[.#]\s*$/.test(tokens.gapAfter(at - 1)))
  );
}

/** Tells whether a member class needs nothing of the class around it. */
function standsAlone(file: SourceFile, unit: Unit, outer: ScalaClass, moved: ClassDecl): boolean {
  const { lineage, allKnown } = ancestryOf(outer);
  const holder = outer.source?.declaration;
  if (!holder) return false;
  const hasCode = moved.methods.length > 1 || moved.fields.some((each) => each.initializer);
  const hasDefaults = moved.methods.some(({ params }) => params.some((each) => each.hasDefault));
  const isRestricted = moved.modifiers.some(({ word }) => /^(?:protected|private\[)/.test(word));
  const imports = unit.facts.imports.filter((each) => isInside(each, holder));
  const earlier = imports.filter(({ start }) => start < moved.start);
  // Code may rest on what no name shows: an implicit, a self type or a parent that is not at hand.
  const hasImplicits = lineage.some(({ source }) =>
    [...(source?.declaration.fields ?? []), ...(source?.declaration.methods ?? [])].some(
      ({ modifiers }) => modifiers.some(({ word }) => word === "implicit"),
    ),
  );
  const isOpaque = !allKnown || hasImplicits || earlier.length > 0 || outer.kind === "interface";
  if (isRestricted || ((hasCode || hasDefaults) && isOpaque)) return false;
  if (earlier.some(({ path }) => !path.includes("implicits"))) return false;
  const own = new Set([moved.name, ...[...moved.fields, ...moved.methods].map(({ name }) => name)]);
  const around = lineage.flatMap(({ source }) => (source ? namesIn(source.declaration) : []));
  const foreign = [holder.name, ...around.filter((name) => !own.has(name))];
  const isResolved = (type: Type): boolean =>
    partsOf(type).every((part) => part.kind !== "class" || part.symbol !== undefined);
  const symbol = outer.nested.find(({ source }) => source?.declaration === moved);
  const mayInheritTypes = !allKnown && !symbol?.fields().every(({ type }) => isResolved(type));
  return !mayInheritTypes && !tokensOf(file).mentions(new NameSet(foreign), moved);
}

function namesIn({ fields, methods, classes, typeParams, aliases }: ClassDecl): string[] {
  const members = [...fields, ...methods, ...classes, ...typeParams];
  return [...members.map(({ name }) => name), ...(aliases?.keys() ?? [])];
}

/**
 * Returns the lines of a class, with the comments right above it and a blank line after it. There
 * are none if it shares a line with other code, or has a string whose indentation would change.
 */
function linesOf(file: SourceFile, declaration: ClassDecl): Span | undefined {
  const { text } = file;
  const tail = /^[ \t]*;?[ \t]*(?:\/\/.*)?(?:\r\n?|\n)(?:[ \t]*(?:\r\n?|\n))?/;
  const end = declaration.start + text.slice(declaration.start, declaration.end).trimEnd().length;
  const rest = tail.exec(text.slice(end))?.[0];
  let { start } = declaration;
  if (!startsLine(text, start) || !rest || text.slice(start, end).includes('"""')) return undefined;
  for (const comment of tokensOf(file).comments().toReversed()) {
    const isRightAbove = /^[ \t]*(?:\r\n?|\n)[ \t]*$/.test(text.slice(comment.end, start));
    if (comment.end <= start && isRightAbove && startsLine(text, comment.start))
      start = comment.start;
  }
  return { start: lineStart(text, start), end: end + rest.length };
}
