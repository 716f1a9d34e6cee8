import { posix } from "node:path";
import { layOut, lineEnding } from "../base/layout";
import { packageOf, sourceName, type Unit } from "../semantic/symbols/symbols";
import { show, type Type } from "../semantic/symbols/types";
import type { Edit } from "./fix";

/**
 * Writes a class to a new Java file beside another, with that one's package, licence header,
 * indentation and line breaks.
 */
export class JavaFile {
  readonly path: string;
  /** By simple name, the top-level classes that the file names. */
  private readonly named = new Map<string, string>();

  constructor(
    private readonly neighbour: Unit,
    simpleName: string,
  ) {
    this.path = posix.join(posix.dirname(neighbour.path), `${simpleName}.java`);
    this.named.set(simpleName, "");
  }

  name(className: string): string {
    const [top = "", ...nested] = className.split(/\$(?=[^$])/);
    const simple = top.slice(top.lastIndexOf(".") + 1);
    const { classPath, facts } = this.neighbour;
    const isHidden =
      packageOf(top) === "java.lang" && classPath.topLevel(facts.packageName, simple) !== undefined;
    if (isHidden || (this.named.get(simple) ?? top) !== top) return sourceName(className);
    this.named.set(simple, top);
    return [simple, ...nested].join(".");
  }

  type(type: Type): string {
    return show(type, (className) => this.name(className));
  }

  /** Lines are given with a tab for each level of indentation. */
  create(lines: readonly string[]): Edit {
    const { text, facts } = this.neighbour;
    const eol = lineEnding(text);
    const lead = text.slice(0, facts.packageSpan?.start ?? 0).trim();
    const imports = [...this.named.values()].filter(
      (name) => !["", "java.lang", facts.packageName].includes(packageOf(name)),
    );
    const sections = [
      /licen[cs]e|copyright/i.test(lead) ? lead : "",
      facts.packageName && `package ${facts.packageName};`,
      layOut(
        text,
        imports.sort().map((name) => `import ${name};`),
      ),
      layOut(text, lines),
    ];
    return {
      file: this.path,
      start: 0,
      end: 0,
      create: true,
      text: sections.filter(Boolean).join(eol + eol) + eol,
    };
  }
}
