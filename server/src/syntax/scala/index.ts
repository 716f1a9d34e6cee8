import { type Cst, field, type Parse } from "../cst";
import type { FileFacts, Import } from "../facts";
import type { Tokens } from "../tokens";
import { parseFile } from "./bodies";
import { ScalaDeclarationReader } from "./declarations";
import { packagingsIn } from "./packagings";
import { nameOf, partsOf } from "./types";

/**
 * Reads a Scala 2 or Scala 3 file. Given its `tokens`, it parses a method's body only when that is
 * first asked for.
 */
export function readScala(parse: Parse, text: string, tokens?: Tokens): FileFacts {
  const { root, bodies, methods, damage, imports: plain } = parseFile(parse, text, tokens);
  const reader = new ScalaDeclarationReader(text, bodies, methods);
  const imports = [...plain, ...importNodesIn(root).flatMap((node) => readImports(node, text))];
  imports.sort((a, b) => a.start - b.start);
  const packagings = packagingsIn(root, text, reader, imports);
  const [first = packagings.at(-1), ...others] = packagings.filter(
    ({ classes }) => classes.length > 0,
  );
  const hasSeveral = others.length > 0;
  return {
    language: "scala",
    packageName: first?.packageName ?? "",
    packageSpan: (hasSeveral ? packagings[0] : first)?.packageSpan,
    openPackages: first?.openPackages ?? [],
    ...(hasSeveral && { packagings }),
    imports,
    classes: hasSeveral
      ? packagings.flatMap(({ classes }) => classes).sort((a, b) => a.start - b.start)
      : (first?.classes ?? []),
    damage,
    get damaged() {
      return this.damage.losses().length > 0;
    },
  };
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
