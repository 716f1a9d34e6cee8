import type { Span } from "../../base/text";
import { type Cst, field, type Parse } from "../cst";
import type { FileFacts, Import } from "../facts";
import type { Tokens } from "../tokens";
import { parseFile } from "./bodies";
import { ScalaDeclarationReader } from "./declarations";
import { nameOf, partsOf, pathOf } from "./types";

/**
 * Reads a Scala 2 or Scala 3 file. Given its `tokens`, it parses a method's body only when that is
 * first asked for. A file has one package, so what stands beside its first package in braces is
 * only listed, in `unreadPackages`.
 */
export function readScala(parse: Parse, text: string, tokens?: Tokens): FileFacts {
  const { root, bodies, damage } = parseFile(parse, text, tokens);
  const reader = new ScalaDeclarationReader(text, bodies);
  const openPackages: string[] = [];
  const open = (name: Cst): void =>
    void openPackages.unshift([...openPackages.slice(0, 1), ...pathOf(name, text)].join("."));
  let packageSpan: FileFacts["packageSpan"];
  const unreadPackages: Span[] = [];
  let holder = root;
  for (let next: Cst | undefined = root; next;) {
    holder = next;
    next = undefined;
    for (const clause of holder.children.filter(({ type }) => type === "package_clause")) {
      const name = field(clause, "name") ?? clause;
      open(name);
      packageSpan = { start: clause.start, end: name.end };
      next = field(clause, "body");
      if (!next) continue;
      const beside = holder.children.filter((each) => each !== clause && holdsCode(each));
      unreadPackages.push(...beside.map(({ start, end }) => ({ start, end })));
      break;
    }
  }
  const packageObject = partsOf(holder).find(({ type }) => type === "package_object");
  if (packageObject && reader.classesIn(holder.children).length === 1)
    open(field(packageObject, "name") ?? packageObject);
  return {
    language: "scala",
    packageName: openPackages[0] ?? "",
    packageSpan,
    openPackages,
    ...(unreadPackages.length > 0 && { unreadPackages }),
    imports: importNodesIn(root).flatMap((node) => readImports(node, text)),
    classes: [...reader.classesIn(holder.children), ...reader.topLevelObject(holder)],
    damage,
    get damaged() {
      return this.damage.losses().length > 0;
    },
  };
}

function holdsCode(node: Cst): boolean {
  if (node.type === "package_clause") return field(node, "body") !== undefined;
  return node.type === "package_object" || node.type.endsWith("_definition");
}

function importNodesIn(node: Cst, found: Cst[] = []): Cst[] {
  if (node.type === "import_declaration") found.push(node);
  else for (const each of node.children) importNodesIn(each, found);
  return found;
}

function readImports(node: Cst, text: string): Import[] {
  const imports: Import[] = [];
  let path: string[] = [];
  const add = (selector: Cst | undefined): void => {
    const { start, end } = node;
    const wildcard = selector?.type === "namespace_wildcard";
    const alias = field(selector, "alias");
    const name = alias ? field(selector, "name") : selector;
    const whole = name && !wildcard ? [...path, nameOf(name, text)] : path;
    const read = { path: whole, wildcard, isStatic: false, start, end };
    imports.push(alias ? { ...read, alias: nameOf(alias, text) } : read);
  };
  for (const part of [...node.children.slice(1), undefined]) {
    if (part?.type === "identifier" || part?.type === "operator_identifier")
      path = [...path, nameOf(part, text)];
    else if (part?.type !== ".") {
      if (part && part.type !== ",")
        for (const selector of part.type === "namespace_selectors" ? partsOf(part) : [part])
          add(selector);
      else if (path.length > 0) add(undefined);
      path = [];
    }
  }
  return imports;
}
