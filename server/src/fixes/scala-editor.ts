import {
  indentAt,
  indentUnit,
  layOut,
  lineEnd,
  lineEnding,
  lineStart,
  startsLine,
} from "../base/layout";
import type { Span } from "../base/text";
import { scalaFileScope } from "../semantic/symbols/scala-scope";
import { showScala } from "../semantic/symbols/scala-show";
import type { Scope } from "../semantic/symbols/scope";
import { packageOf, sourceName, type Unit } from "../semantic/symbols/symbols";
import type { Type } from "../semantic/symbols/types";
import type { ClassDecl } from "../syntax/facts";
import type { Edit } from "./fix";

/**
 * Collects the edits of one fix to one Scala file. Lines are given with a tab for each level of
 * indentation.
 */
export class ScalaEditor {
  private readonly plain: Edit[] = [];
  private readonly imports = new Set<string>();

  constructor(readonly unit: Unit) {}

  replace({ start, end }: Span, text: string): void {
    this.plain.push({ file: this.unit.path, start, end, text });
  }

  insert(offset: number, text: string): void {
    this.replace({ start: offset, end: offset }, text);
  }

  /** How to write a class's name in `scope`. Imports it where its simple name is free. */
  name(className: string, scope: Scope = scalaFileScope(this.unit)): string {
    const full = sourceName(className);
    const simple = full.slice(full.lastIndexOf(".") + 1);
    const found = scope.find(simple);
    if (found?.name === className && !this.isImportedLocally(simple)) return simple;
    const isTaken =
      found !== undefined || this.unit.text.split(/[^\p{L}\p{N}_]+/u).includes(simple);
    if (isTaken || packageOf(className) === "") return full;
    this.import(full);
    return simple;
  }

  type(type: Type, scope?: Scope): string {
    return showScala(type, (className) => this.name(className, scope));
  }

  import(path: string): void {
    this.imports.add(path);
  }

  /** Adds a member to a class that has a body in braces, an indented one, or none. */
  addMember({ bodySpan, nameSpan }: ClassDecl, lines: readonly string[]): void {
    const { text } = this.unit;
    const eol = lineEnding(text);
    const outer = indentAt(text, nameSpan.start);
    const body = text.slice(bodySpan.start, bodySpan.end);
    const first = /[\r\n]([ \t]+)[^\s}]/.exec(body)?.[1];
    const block = layOut(text, lines, first ?? outer + indentUnit(text, "  "));
    if (!body.startsWith("{")) {
      if (body === "") this.insert(bodySpan.end, ` {${eol}${block}${eol}${outer}}`);
      else this.insert(lineEnd(text, bodySpan.start), eol + block + eol);
      return;
    }
    const brace = bodySpan.end - 1;
    const content = text.slice(0, brace).trimEnd().length;
    const gap = content === bodySpan.start + 1 ? eol : eol + eol;
    if (startsLine(text, brace)) this.insert(content, gap + block);
    else this.replace({ start: content, end: brace }, gap + block + eol + outer);
  }

  addStatements(after: Span, lines: readonly string[]): void {
    const { text } = this.unit;
    const rest = text.slice(after.end, lineEnd(text, after.end));
    const at = /^\s*(\/\/.*)?$/.test(rest) ? after.end + rest.length : after.end;
    this.insert(at, lineEnding(text) + layOut(text, lines, indentAt(text, after.start)));
  }

  edits(): Edit[] {
    return [...this.importEdits(), ...this.plain];
  }

  /** The scope takes every import for one of the whole file. */
  private isImportedLocally(simple: string): boolean {
    const { imports, classes } = this.unit.facts;
    return imports.some(
      ({ path, start }) => path.at(-1) === simple && start > (classes[0]?.start ?? Infinity),
    );
  }

  /**
   * They go before the file's imports, where none of those can give `org` or `java` another
   * meaning.
   */
  private importEdits(): Edit[] {
    const { path: file, text, facts } = this.unit;
    if (this.imports.size === 0) return [];
    const eol = lineEnding(text);
    const lines = [...this.imports].sort().map((path) => `import ${path}`);
    const { imports } = facts.packagings?.[0] ?? facts;
    const first = imports.find(({ start }) => start < (facts.classes[0]?.start ?? Infinity));
    const [start, added] = first
      ? [first.start, lines.map((line) => line + eol + indentAt(text, first.start)).join("")]
      : facts.packageSpan
        ? [lineEnd(text, facts.packageSpan.end), eol + eol + lines.join(eol)]
        : [lineStart(text, 1), lines.join(eol) + eol + eol];
    return [{ file, start, end: start, text: added }];
  }
}
