import { addTo, entry } from "../base/memo";
import type { Span } from "../base/text";
import { fileScope, type Scope } from "../semantic/symbols/scope";
import {
  type ClassSource,
  is,
  packageOf,
  sourceName,
  type Unit,
} from "../semantic/symbols/symbols";
import { show, type Type } from "../semantic/symbols/types";
import type { ClassDecl, Declaration, Import } from "../syntax/facts";
import type { Edit } from "./fix";
import {
  indentAt,
  indentUnit,
  layOut,
  lineEnd,
  lineEnding,
  lineStart,
  startsLine,
} from "../base/layout";

const MODIFIER_ORDER = [
  "public",
  "protected",
  "private",
  "abstract",
  "static",
  "final",
  "transient",
  "volatile",
];

/**
 * Whether code has a simple name in it, other than after a dot. Comments count, since Javadoc's
 * links need imports too.
 */
export function mentions(code: string, name: string): boolean {
  return new RegExp(String.raw`(?<![\w$]|[^.]\.)${name.replaceAll("$", "\\$")}(?![\w$])`).test(
    code,
  );
}

/** The span of an import, with its line break where it has the line to itself. */
export function importLine(text: string, { start, end }: Span): Span {
  const rest = startsLine(text, start)
    ? /^[ \t]*(?:\r\n?|\n)/.exec(text.slice(end, lineEnd(text, end) + 2))
    : null;
  return { start, end: end + (rest?.[0].length ?? 0) };
}

/**
 * Collects the edits of one fix to one Java file. Lines are given with a tab for each level of
 * indentation.
 */
export class JavaEditor {
  private readonly plain = new Map<string, Edit>();
  private readonly imports = new Map<string, string>();
  private readonly members = new Map<ClassDecl, string[][]>();
  private readonly modifiers = new Map<
    number,
    { declaration: Declaration; add: Set<string>; drop: Set<string> }
  >();

  constructor(readonly unit: Unit) {}

  /** The same edit, asked for twice, is made once. */
  replace({ start, end }: Span, text: string): void {
    this.plain.set(`${start} ${end} ${text}`, { file: this.unit.path, start, end, text });
  }

  insert(offset: number, text: string): void {
    this.replace({ start: offset, end: offset }, text);
  }

  /** How to write a class's name in `scope`. Imports it where its simple name is free. */
  name(className: string, scope: Scope = fileScope(this.unit)): string {
    const [top = "", ...nested] = className.split(/\$(?=[^$])/);
    const simple = top.slice(top.lastIndexOf(".") + 1);
    const means = (word: string): string | undefined =>
      scope.find(word)?.name ?? this.imports.get(word);
    const last = nested.at(-1);
    if (last && means(last) === className) return last;
    if (this.isAmbiguous(simple)) return sourceName(className);
    const isUnused = !mentions(this.unit.text, simple);
    if (
      means(simple) === undefined &&
      packageOf(top) !== "" &&
      (isUnused || this.isWildcardImported(top))
    ) {
      if (isUnused && !this.isWildcardImported(top)) this.imports.set(simple, top);
      return [simple, ...nested].join(".");
    }
    return means(simple) === top ? [simple, ...nested].join(".") : sourceName(className);
  }

  type(type: Type, scope?: Scope): string {
    return show(type, (className) => this.name(className, scope));
  }

  /** Adds and drops modifiers. A visibility replaces the one that is there. */
  modify(declaration: Declaration, add: readonly string[], drop: readonly string[] = []): void {
    const change = entry(this.modifiers, declaration.start, () => ({
      declaration,
      add: new Set<string>(),
      drop: new Set<string>(),
    }));
    for (const word of add) change.add.add(word);
    for (const word of [...drop, ...(add.includes("public") ? ["private", "protected"] : [])])
      change.drop.add(word);
  }

  annotate(declaration: Declaration, annotation: string): void {
    const { text } = this.unit;
    const last = declaration.annotations.at(-1);
    const gap = startsLine(text, declaration.start)
      ? lineEnding(text) + indentAt(text, declaration.start)
      : " ";
    if (last) this.insert(last.end, gap + annotation);
    else this.insert(declaration.start, annotation + gap);
  }

  addMember({ declaration }: ClassSource, lines: string[]): void {
    addTo(this.members, declaration, lines);
  }

  /** Adds statements after the one that ends at `offset`. */
  addStatements(statement: Span, lines: readonly string[]): void {
    const { text } = this.unit;
    const rest = text.slice(statement.end, lineEnd(text, statement.end));
    const at = /^\s*(\/\/.*)?$/.test(rest) ? statement.end + rest.length : statement.end;
    this.insert(at, lineEnding(text) + layOut(text, lines, indentAt(text, statement.start)));
  }

  edits(): Edit[] {
    for (const { declaration, add, drop } of this.modifiers.values())
      this.rewriteModifiers(declaration, add, drop);
    for (const [declaration, members] of this.members) this.appendMembers(declaration, members);
    return [...this.importEdits(), ...this.plain.values()];
  }

  /** Whether two wildcard imports bring in the name, and nothing nearer settles which is meant. */
  private isAmbiguous(simple: string): boolean {
    const { facts, classPath } = this.unit;
    const packages = new Set(
      facts.imports.filter(({ wildcard }) => wildcard).map(({ path }) => path.join(".")),
    );
    const offered = [...packages].filter((name) => {
      const symbol = classPath.topLevel(name, simple);
      return symbol !== undefined && is(symbol, "public");
    });
    const isImported = facts.imports.some(
      ({ path, wildcard }) => !wildcard && path.at(-1) === simple,
    );
    return offered.length > 1 && !isImported && !classPath.topLevel(facts.packageName, simple);
  }

  /** The imports whose last use the edits take away. */
  private orphanedImports(written: string): Import[] {
    const { text, facts } = this.unit;
    const replaced = [...this.plain.values()]
      .filter(({ start, end }) => start < end)
      .sort((a, b) => a.start - b.start);
    const gone = replaced.map(({ start, end }) => text.slice(start, end)).join(" ");
    const starts = [facts.imports.at(-1)?.end ?? 0, ...replaced.map(({ end }) => end)];
    const left = starts.map((start, i) => text.slice(start, replaced[i]?.start)).join(" ");
    return facts.imports.filter(({ path, wildcard }) => {
      const name = path.at(-1) ?? "";
      return !wildcard && mentions(gone, name) && !mentions(left, name) && !mentions(written, name);
    });
  }

  private isWildcardImported(className: string): boolean {
    return this.unit.facts.imports.some(
      ({ path, wildcard }) => wildcard && path.join(".") === packageOf(className),
    );
  }

  private rewriteModifiers(
    { modifiers, afterModifiers }: Declaration,
    add: ReadonlySet<string>,
    drop: ReadonlySet<string>,
  ): void {
    const rank = (word: string): number => MODIFIER_ORDER.indexOf(word) >>> 0;
    for (const word of [...add]
      .filter((each) => !drop.has(each) && !modifiers.some((old) => old.word === each))
      .sort((a, b) => rank(a) - rank(b))) {
      this.insert(
        modifiers.find((old) => rank(old.word) > rank(word))?.start ?? afterModifiers,
        `${word} `,
      );
    }
    for (const { word, start, end } of modifiers) {
      if (drop.has(word))
        this.replace(
          {
            start,
            end: end + (/^[ \t]*/.exec(this.unit.text.slice(end, afterModifiers))?.[0].length ?? 0),
          },
          "",
        );
    }
  }

  private appendMembers(declaration: ClassDecl, members: readonly string[][]): void {
    const { text } = this.unit;
    const eol = lineEnding(text);
    const outer = indentAt(text, declaration.nameSpan.start);
    const first = [...declaration.fields, ...declaration.methods].find(
      ({ start }) => start > declaration.bodySpan.start && startsLine(text, start),
    );
    const block = layOut(
      text,
      members.flatMap((lines, i) => (i === 0 ? lines : ["", ...lines])),
      first ? indentAt(text, first.start) : outer + indentUnit(text),
    );
    const brace = declaration.bodySpan.end - 1;
    const content = text.slice(0, brace).trimEnd().length;
    const gap = content === declaration.bodySpan.start + 1 ? eol : eol + eol;
    if (startsLine(text, brace)) this.insert(lineEnd(text, content), gap + block);
    else this.replace({ start: content, end: brace }, gap + block + eol + outer);
  }

  /**
   * Adds the imports that the edits have used, each in order among those of its kind, and drops
   * those that they orphan.
   */
  private importEdits(): Edit[] {
    const { path: file, text, facts } = this.unit;
    const eol = lineEnding(text);
    const written = [...this.plain.values()].map((edit) => edit.text).join(" ");
    const orphans = this.orphanedImports(written);
    const staying = facts.imports.filter((each) => !orphans.includes(each));
    const existing = staying.filter(({ isStatic }) => !isStatic);
    const needed = [...this.imports].flatMap(([simple, name]) =>
      mentions(written, simple) ? name : [],
    );
    const additions = needed.sort().map((name, i, all) => {
      const line = `import ${name};`;
      const kin = existing.filter(({ path }) => path[0] === name.split(".")[0]);
      const group = kin.length > 0 ? kin : existing;
      const next =
        group.find(({ path }) => path.join(".") > name) ??
        (existing.length === 0 ? orphans[0] : undefined);
      const last = group.at(-1) ?? staying.at(-1) ?? facts.packageSpan;
      const [start, added] = next
        ? [next.start, line + eol]
        : last
          ? [last.end, (existing.length === 0 && i === 0 ? eol : "") + eol + line]
          : [lineStart(text, 1), line + eol + (i === all.length - 1 ? eol : "")];
      return { file, start, end: start, text: added };
    });
    return [
      ...additions,
      ...orphans.map((each) => ({ file, ...importLine(text, each), text: "" })),
    ];
  }
}

/** The editors of a fix that may touch several files. */
export class JavaEditors {
  private readonly editors = new Map<Unit, JavaEditor>();

  of(unit: Unit): JavaEditor {
    return entry(this.editors, unit, () => new JavaEditor(unit));
  }

  edits(): Edit[] {
    return [...this.editors.values()].flatMap((editor) => editor.edits());
  }
}
