import type { Span } from "../base/text";

/** A plain copy of a tree-sitter node. The tree itself is freed as soon as it has been copied. */
export interface Cst extends Span {
  readonly type: string;
  /** The role that the node has in its parent. */
  readonly field: string | undefined;
  /** The parser assumed this token, which is not in the text. */
  readonly missing: boolean;
  /** Tokens included, comments left out. */
  readonly children: Cst[];
}

export interface ParseResult {
  readonly root: Cst;
  readonly hasError: boolean;
}

export type Grammar = "java" | "scala" | "python" | "bash";

/**
 * Parses `text`, or `only` those parts of it. The children of a node for which `skip` holds are not
 * copied.
 */
export type Parse = (
  grammar: Grammar,
  text: string,
  skip?: (node: Cst, parent: Cst) => boolean,
  only?: readonly Span[],
) => ParseResult;

/**
 * The most levels of syntax that a file may nest. A chain of calls or of `+` takes one level a
 * link.
 */
export const MAX_DEPTH = 1000;

/** An input is past a documented limit. */
export class LimitError extends Error {}

/** The result of `work`, or that of `refused` if it meets a limit. */
export function withinLimits<T>(work: () => T, refused: (reason: string) => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return refused(error.message);
  }
}

/** What the wasm and the native tree cursors have in common. */
export interface Cursor {
  readonly nodeType: string;
  readonly currentFieldName: string | null | undefined;
  readonly startIndex: number;
  readonly endIndex: number;
  gotoFirstChild(): boolean;
  gotoNextSibling(): boolean;
  gotoParent(): boolean;
}

/**
 * What is known of some types of tokens in a tree without errors. Each question to a cursor is a
 * call into the parser, and most nodes are such tokens.
 */
export interface TokenTypes {
  /** Their text is their type, and they have no field. */
  readonly fixed: ReadonlySet<string>;
  /** They have no children. */
  readonly leaves: ReadonlySet<string>;
}

const COMMENTS = new Set(["comment", "line_comment", "block_comment"]);
const NO_CHILDREN: Cst[] = [];

/** A node counts as `weight` levels unless it is a first child, as each link of a chain is. */
export function copyTree(
  cursor: Cursor,
  skip?: (node: Cst, parent: Cst) => boolean,
  tokens?: TokenTypes,
  weight = 1,
): Cst {
  const copy = (parent: Cst | undefined, type: string, depth: number): Cst => {
    if (depth > MAX_DEPTH)
      throw new LimitError(`its syntax nests more than ${MAX_DEPTH} levels deep`);
    const start = cursor.startIndex;
    const isFixed = tokens?.fixed.has(type) ?? false;
    const isLeaf = isFixed || (tokens?.leaves.has(type) ?? false);
    const end = isFixed ? start + type.length : cursor.endIndex;
    const node: Cst = {
      type,
      field: isFixed ? undefined : (cursor.currentFieldName ?? undefined),
      start,
      end,
      missing: start === end,
      children: isLeaf ? NO_CHILDREN : [],
    };
    if (isLeaf || (parent && skip?.(node, parent)) || !cursor.gotoFirstChild()) return node;
    do {
      const childType = cursor.nodeType;
      const levels = node.children.length === 0 ? 1 : weight;
      if (!COMMENTS.has(childType)) node.children.push(copy(node, childType, depth + levels));
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return node;
  };
  return copy(undefined, cursor.nodeType, 0);
}

export function field(node: Cst | undefined, name: string): Cst | undefined {
  return node?.children.find((child) => child.field === name);
}

export function fields(node: Cst | undefined, name: string): Cst[] {
  return node?.children.filter((child) => child.field === name) ?? [];
}

export function child(node: Cst | undefined, type: string): Cst | undefined {
  return node?.children.find((each) => each.type === type);
}

export function children(node: Cst | undefined, ...types: string[]): Cst[] {
  return node?.children.filter((each) => types.includes(each.type)) ?? [];
}

/** Whether the copied part of a node holds a syntax error. */
export function isBroken(node: Cst): boolean {
  return node.type === "ERROR" || node.missing || node.children.some(isBroken);
}

export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

/**
 * As `{ ...base, ...more }`, but it changes `base`. V8 gives each result of such a spread a shape
 * of its own, which is slow and large.
 */
export function extended<A extends object, const B extends object>(
  base: A,
  more: B,
): Omit<A, keyof B> & B {
  return Object.assign(base, more);
}

/** The empty list, for the many facts that have one. */
export const NONE: readonly never[] = [];

/** Returns a list to keep. One that has grown by `push` has room for 16 more items. */
export function compact<T>(items: readonly T[]): readonly T[] {
  return items.length > 0 ? items.slice() : NONE;
}

/** A closure that a reader made itself would keep the tree alive. */
export function constant<T>(value: T): () => T {
  return () => value;
}

/** The nodes that hold all of a span, innermost first. */
export function nodesAround(root: Cst, span: Span): Cst[] {
  const inner = root.children.find((node) => isInside(span, node));
  return [...(inner ? nodesAround(inner, span) : []), root];
}

/** The leaves of a node that have text, in order. */
export function tokensOf(node: Cst): Cst[] {
  return node.children.length > 0 ? node.children.flatMap(tokensOf) : node.missing ? [] : [node];
}

export function isInside(inner: Span, outer: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}
