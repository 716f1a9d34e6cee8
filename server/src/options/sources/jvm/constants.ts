// Whether a constant can be edited for the sake of one use.
import { isField, type Variable } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import type { Value } from "../../../semantic/values";
import { type Field, is } from "../../../semantic/symbols/symbols";
import { type Cst, withinLimits } from "../../../syntax/cst";
import type { Expr } from "../../../syntax/facts";
import { isScala } from "../../../project/identifiers";
import { codeFiles } from "../../../project/outline";
import type { SourceFile } from "../../../project/workspace";

/**
 * Counts the identifiers of a name outside imports. Unlike resolved references, that takes in
 * annotations and patterns.
 */
function occurrences(file: SourceFile, name: string): number {
  const { text } = file;
  const count = (node: Cst): number => {
    if (node.type === "import_declaration")
      return /=>|\sas\s/.test(text.slice(node.start, node.end)) ? within(node) : 0;
    return node.children.length === 0
      ? Number(text.slice(node.start, node.end) === name)
      : within(node);
  };
  const within = (node: Cst): number => node.children.reduce((sum, each) => sum + count(each), 0);
  if (!text.includes(name)) return 0;
  return withinLimits(
    () => count(file.workspace.toolkit.parse(isScala(file) ? "scala" : "java", text).root),
    () => Infinity,
  );
}

function hasOneUse(file: SourceFile, typed: TypedFile, holder: Variable | Field): boolean {
  if (!isField(holder)) return typed.mentionsOf(holder).length === 1;
  const home = file.workspace.file(holder.owner.source?.unit.path ?? "");
  const readers =
    home && is(holder, "private") && !isScala(home) ? [home] : codeFiles(file.workspace);
  const declarationAndUse = 2;
  return (
    readers.reduce((sum, each) => sum + occurrences(each, holder.name), 0) === declarationAndUse
  );
}

const MAX_STEPS = 50;

/**
 * Whether nothing but `use` depends on the literal at `origin`, which it reaches through constants.
 */
export function isOnlyUse(file: SourceFile, use: Value, origin: Expr): boolean {
  let { typed, expr } = use;
  for (let step = 0; step < MAX_STEPS && expr !== origin; step++) {
    if (expr.kind === "cast") {
      expr = expr.value;
      continue;
    }
    const holder = typed.references.get(expr);
    if (!holder || !hasOneUse(file, typed, holder)) return false;
    const next = isField(holder) ? holder.declaration?.initializer : holder.declaration?.value;
    if (!next) return false;
    if (isField(holder) && holder.owner.source) typed = typedFileOf(holder.owner.source.unit);
    expr = next;
  }
  return expr === origin;
}
