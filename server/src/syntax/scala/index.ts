import { type Cst, field, type Parse, spanOf } from "../cst";
import type { FileFacts, Import } from "../facts";
import { DeclarationReader } from "./declarations";
import { regroup } from "./operators";
import { nameOf, partsOf, pathOf } from "./types";

/** Reads a Scala 2 or Scala 3 file. Of several packages in braces, only the first is read. */
export function readScala(parse: Parse, text: string): FileFacts {
  const { root, hasError } = parse("scala", text);
  regroup(root);
  const reader = new DeclarationReader(text);
  const openPackages: string[] = [];
  const open = (name: Cst): void =>
    void openPackages.unshift([...openPackages.slice(0, 1), ...pathOf(name, text)].join("."));
  let packageSpan: FileFacts["packageSpan"];
  let holder = root;
  for (let next: Cst | undefined = root; next;) {
    holder = next;
    next = undefined;
    for (const clause of holder.children.filter(({ type }) => type === "package_clause")) {
      const name = field(clause, "name") ?? clause;
      open(name);
      packageSpan = { start: clause.start, end: name.end };
      if ((next = field(clause, "body"))) break;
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
    imports: importsIn(root, text),
    classes: [...reader.classesIn(holder.children), ...reader.topLevelObject(holder)],
    damaged: hasError,
  };
}

function importsIn(node: Cst, text: string): Import[] {
  if (node.type !== "import_declaration")
    return node.children.flatMap((each) => importsIn(each, text));
  const imports: Import[] = [];
  let path: string[] = [];
  const add = (selector: Cst | undefined): void => {
    const common = {
      isStatic: false,
      wildcard: selector?.type === "namespace_wildcard",
      ...spanOf(node),
    };
    if (!selector || common.wildcard) imports.push({ ...common, path });
    else if (!field(selector, "alias"))
      imports.push({ ...common, path: [...path, nameOf(selector, text)] });
    else
      imports.push({
        ...common,
        path: [...path, nameOf(field(selector, "name"), text)],
        alias: nameOf(field(selector, "alias"), text),
      });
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
