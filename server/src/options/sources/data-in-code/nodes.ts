// The maps, lists and strings that code writes out, as a tree of data.
import { locate } from "../../../base/text";
import { Fragment } from "../../../documents/fragment";
import { HOLE } from "../../../documents/templates";
import { constantText } from "../../../semantic/constants";
import { fragmentOf } from "../../../semantic/strings";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import { type DataEntry, type DataNode, MAX_DATA_DEPTH, spanInFile } from "../../../syntax/data";
import { type Expr, writtenName } from "../../../syntax/facts";

/** Airflow's templates, and the fields that a later `format` or the shell fills in. */
const PLACEHOLDER = /\{\{.*?\}\}|\{%.*?%\}|\$?\{[\w.:-]*\}|%(?:\(\w+\))?[sd]\b|^\$\w+$/g;
const COLLECTION = /^(?:\w*Map|Seq|List|Array|Arrays|ImmutableList)$/;

function collectionOf(expr: Expr): string | undefined {
  if (expr.kind !== "call") return undefined;
  const isFactory = /^(?:apply|of|asList)$/.test(expr.name);
  const name = isFactory && expr.target ? writtenName(expr.target) : expr.name;
  return name !== undefined && COLLECTION.test(name) && !/^(?:to|flat)Map$/.test(name)
    ? name
    : undefined;
}

/** Returns the items of a literal list or map. */
export function itemsOf(expr: Expr): readonly Expr[] | undefined {
  if (expr.kind === "array") return expr.items;
  return expr.kind === "call" && collectionOf(expr) ? expr.args : undefined;
}

/** Returns the two sides of `a -> b` or of a tuple. */
export function sidesOf(expr: Expr): readonly [Expr, Expr] | undefined {
  const isNamed = (name: string): boolean =>
    "type" in expr &&
    typeof expr.type === "object" &&
    expr.type.kind === "named" &&
    expr.type.path.includes(name);
  let parts: readonly (Expr | undefined)[] = [];
  if (expr.kind === "call" && expr.name === "->") parts = [expr.target, ...expr.args];
  else if (expr.kind === "new" && isNamed("Tuple2")) parts = expr.args;
  else if (expr.kind === "array" && isNamed("tuple")) parts = expr.items;
  const [key, value, third] = parts;
  return key && value && !third ? [key, value] : undefined;
}

export class CodeData {
  constructor(private readonly typed: TypedFile) {}

  nodeOf(expr: Expr, depth = 0): DataNode {
    const span = { start: expr.start, end: expr.end };
    const items = depth < MAX_DATA_DEPTH ? itemsOf(expr) : undefined;
    if (!items) return this.scalarOf(expr);
    const isFlatMap =
      expr.kind === "call" && expr.name === "of" && collectionOf(expr)?.endsWith("Map");
    const pairs = items.flatMap((item, i): (readonly [Expr, Expr])[] => {
      const next = items[i + 1];
      const sides = isFlatMap && next && i % 2 === 0 ? ([item, next] as const) : sidesOf(item);
      return sides ? [sides] : [];
    });
    if (pairs.length === 0)
      return this.listOf(
        expr,
        items.map((item) => this.nodeOf(item, depth + 1)),
      );
    return { kind: "map", span, entries: pairs.flatMap((pair) => this.entryOf(...pair, depth)) };
  }

  entryOf(keyExpr: Expr, value: Expr, depth = 0): DataEntry[] {
    const key = this.scalarOf(keyExpr);
    return key.kind === "text" ? [{ key, value: this.nodeOf(value, depth + 1) }] : [];
  }

  /** A list whose items hold a flag and its value together is joined before a shell gets it. */
  private listOf(expr: Expr, items: readonly DataNode[]): DataNode {
    const span = { start: expr.start, end: expr.end };
    const isJoined = items.some(
      (item) => item.kind === "text" && /^--?[\w-]+\s/.test(item.content.text),
    );
    if (!isJoined) return { kind: "list", span, items };
    const { path } = this.typed.unit;
    const parts = items.flatMap((item) => [
      item.kind === "text" ? item.content : Fragment.hole(locate(path, item.span)),
      new Fragment([
        { kind: "escape", text: " ", file: path, start: item.span.end, end: item.span.end },
      ]),
    ]);
    return { kind: "text", span, content: Fragment.join(parts) };
  }

  private scalarOf(expr: Expr): DataNode {
    const { typed } = this;
    const span = { start: expr.start, end: expr.end };
    if (expr.kind === "literal" && expr.type === "null") return { kind: "null", span };
    // A constant may have other uses, so it is shown where it is used, and is not edited.
    if (originOf(typed, expr).expr !== expr) {
      const text = constantText(typed, expr);
      if (text === undefined || /\s/.test(text) || text.search(PLACEHOLDER) >= 0)
        return { kind: "computed", span };
      const content = new Fragment([{ kind: "escape", text, ...locate(typed.unit.path, span) }]);
      return { kind: "text", span, content };
    }
    const content = fragmentOf(typed, expr).replaceAll(PLACEHOLDER, (field) =>
      field.standingFor(HOLE).readOnly(),
    );
    const whole = { start: 0, end: content.text.length };
    const isHere = content.locate(whole)?.file === typed.unit.path;
    return isHere
      ? { kind: "text", span: spanInFile(content, whole), content }
      : { kind: "computed", span };
  }
}
