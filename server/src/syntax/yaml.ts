// Parses YAML, and finds the first fault that every loader refuses.
import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  Lexer,
  type Pair,
  Parser,
  visit,
  type YAMLError,
} from "yaml";
import { type Span, spanAt, textIn, trimmed } from "../base/text";
import { lineEnd, lineStart } from "../base/layout";
import { lineHasHole, type Masked } from "../documents/templates";
import { misindentation } from "./yaml-indentation";

export interface YamlFault {
  readonly span: Span;
  readonly reason: string;
}

export interface Yaml {
  readonly documents: readonly Document.Parsed[];
  /** The documents cannot be trusted. */
  readonly broken: boolean;
  /**
   * The fault is absent if a template, or a loader that is laxer than the standard, may make the
   * text load after all.
   */
  readonly fault?: YamlFault;
  /** The text is not read, though it may be valid. */
  readonly tooDeep?: boolean;
  /**
   * The node that an alias stands for, and any other node itself. Nothing is copied, so a bomb of
   * aliases stays small.
   */
  resolve(node: unknown): unknown;
  /**
   * Whether a node is, or lies in, one that an alias stands for. A change to it would reach that
   * other place too.
   */
  isShared(node: unknown): boolean;
}

export function parseYaml({ text, generated }: Masked, region: Span): Yaml {
  const lead = region.start === 0 ? "" : `${" ".repeat(region.start - 1)}\n`;
  const source = lead + textIn(text, region).replace(/\r(?!\n)/g, "\n");
  const tokens = tokensIn(source);
  if (!tokens)
    return {
      documents: [],
      broken: true,
      tooDeep: true,
      resolve: (node) => node,
      isShared: () => false,
    };
  const documents = [...new Composer({ uniqueKeys: false, logLevel: "error" }).compose(tokens)];
  const errors = documents
    .flatMap((document) => document.errors)
    .filter((error) => !isHarmless(error));
  if (/\S/.test(source.slice(-1))) keepLastLineOpen(documents.at(-1), source.length);
  const targets = new Map<unknown, unknown>();
  const resolve = (node: unknown): unknown => (isAlias(node) ? targets.get(node) : node);
  const [error] = errors.sort((a, b) => a.pos[0] - b.pos[0]);
  const withAliases = source.includes("*") ? documents : [];
  const fault = error
    ? faultOf(text, error, documents)
    : withAliases.flatMap((document) => linkAliases(document, targets))[0];
  const isSure = fault && !generated && !lineHasHole(text, fault.span.start);
  const isShared = (node: unknown): boolean =>
    [...targets.values()]
      .map(spanOf)
      .some(({ start, end }) => start <= spanOf(node).start && spanOf(node).end <= end);
  return {
    documents,
    broken: error !== undefined || fault !== undefined,
    fault: isSure ? fault : undefined,
    resolve,
    isShared,
  };
}

export const MAX_YAML_DEPTH = 100;

/** Returns undefined if the text nests too deep. */
function tokensIn(source: string): CST.Token[] | undefined {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(source)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > MAX_YAML_DEPTH) return undefined;
  }
  return [...tokens, ...parser.end()];
}

/** The library ends a block with a line break even where the text has none. The loaders do not. */
function keepLastLineOpen(document: Document.Parsed | undefined, end: number): void {
  visit(document ?? null, {
    Scalar(_, scalar) {
      if (scalar.type?.startsWith("BLOCK") && spanOf(scalar).end === end)
        scalar.source = scalar.source?.replace(/\n$/, "");
    },
  });
}

function isHarmless({ message }: YAMLError): boolean {
  return message.startsWith("Comments must be separated");
}

/** The loaders let brackets and quotes go on in a line of any indentation. */
function mayLoad(text: string, { message, pos }: YAMLError): boolean {
  const rest = text.slice(pos[0], pos[0] + 10_000);
  if (message.startsWith("Missing closing"))
    return (message.includes('"') ? /^[^"]*[^\s"]?(?<!: )"/ : /^[^']*(?<!: )'/).test(rest);
  return message.includes("sufficiently indented") && /^[^[{]*[\]}]/.test(rest);
}

function lineAt(text: string, offset: number): Span {
  return trimmed(text, { start: lineStart(text, offset), end: lineEnd(text, offset) });
}

/** The parser misses a closing quote or bracket far below the line that opens it. */
function unclosed(
  text: string,
  { message, pos }: YAMLError,
  documents: Yaml["documents"],
): YamlFault | undefined {
  const isQuote = message.startsWith("Missing closing");
  if (!isQuote && !/^Flow .* end with/.test(message)) return undefined;
  let opening: number | undefined;
  for (const document of documents)
    visit(document, (_, node) => {
      const fits = isQuote
        ? isScalar(node) && node.type?.startsWith("QUOTE")
        : isCollection(node) && node.flow;
      const { start } = spanOf(node);
      if (fits && start < pos[0]) opening = start;
    });
  const reason = `the ${isQuote ? "quote" : "bracket"} that opens in this line is never closed`;
  return opening === undefined ? undefined : { span: lineAt(text, opening), reason };
}

function faultOf(
  text: string,
  error: YAMLError,
  documents: Yaml["documents"],
): YamlFault | undefined {
  if (mayLoad(text, error)) return undefined;
  const opened = unclosed(text, error, documents);
  if (opened) return opened;
  const [start, end] = error.pos;
  const misfit = error.code === "TAB_AS_INDENT" ? undefined : misindentation(text, start);
  if (misfit) return { span: lineAt(text, start), reason: misfit };
  const runsOn =
    error.code === "MULTILINE_IMPLICIT_KEY" || error.message.startsWith("Implicit map keys need");
  const isOverIndented =
    error.code === "BLOCK_AS_IMPLICIT_KEY" &&
    /^[^:\r\n]*[\r\n]/.test(text.slice(start, start + 1000));
  const next = isOverIndented
    ? trimmed(text, { start: lineEnd(text, start), end: text.length }).start
    : undefined;
  const at =
    next ??
    (text.slice(start, end).trim() === "" && error.code !== "TAB_AS_INDENT"
      ? lastMark(text, start)
      : start);
  const span = lineAt(text, at);
  if (textIn(text, span).includes(":\u00A0"))
    return { span, reason: "a colon needs a plain space after it, not a no-break space" };
  if (isOverIndented)
    return {
      span,
      reason:
        misindentation(text, at) ?? "this line is indented under a key that has a value already",
    };
  if (runsOn) return { span, reason: "a key needs a colon and a space before its value" };
  const isListItem = /^- (?!.*: .*: )/.test(textIn(text, span));
  if (error.code === "BLOCK_AS_IMPLICIT_KEY" && isListItem)
    return { span, reason: "this item is not indented like its list" };
  if (error.code === "BLOCK_AS_IMPLICIT_KEY")
    return { span, reason: "a value that holds a colon and a space needs quotes" };
  if (error.code === "UNEXPECTED_TOKEN" && /["']\s*$/.test(text.slice(span.start, start)))
    return { span, reason: "the value goes on after its closing quote" };
  if (error.code === "TAB_AS_INDENT")
    return { span, reason: "YAML is indented with spaces, not tabs" };
  return {
    span,
    reason:
      error.message.charAt(0).toLowerCase() +
      error.message.slice(1).replace(/\s+/g, " ").slice(0, 200),
  };
}

/**
 * A fault between two lines belongs to the line that it starts, or else to the last one with text.
 */
function lastMark(text: string, offset: number): number {
  const isBlank = text.slice(lineStart(text, offset), lineEnd(text, offset)).trim() === "";
  return isBlank ? trimmed(text, { start: 0, end: offset }).end : offset;
}

function linkAliases(document: Document.Parsed, targets: Map<unknown, unknown>): YamlFault[] {
  const anchors = new Map<string, unknown>();
  const faults: YamlFault[] = [];
  visit(document, {
    Node(_, node) {
      if (!isAlias(node)) anchors.set(node.anchor ?? "", node);
      else if (anchors.has(node.source)) targets.set(node, anchors.get(node.source));
      else
        faults.push({
          span: spanOf(node),
          reason: `no anchor &${node.source} comes before this alias`,
        });
    },
  });
  return faults;
}

export function spanOf(node: unknown): Span {
  return isNode(node) && node.range ? { start: node.range[0], end: node.range[1] } : spanAt(0);
}

/** Returns a node's span without its quotes. */
export function innerSpanOf(node: unknown): Span {
  const { start, end } = spanOf(node);
  return isScalar(node) && node.type?.startsWith("QUOTE")
    ? { start: start + 1, end: end - 1 }
    : { start, end };
}

/** The text of a scalar, whatever type it resolves to. */
export function sourceOf(node: unknown): string | undefined {
  return isScalar(node) ? node.source : undefined;
}

export function pairAt(yaml: Yaml, node: unknown, ...path: string[]): Pair | undefined {
  let pair: Pair | undefined;
  for (const name of path) {
    const map = yaml.resolve(pair ? pair.value : node);
    pair = isMap(map) ? map.items.findLast(({ key }) => sourceOf(key) === name) : undefined;
    if (!pair) return undefined;
  }
  return pair;
}

export function nodeAt(yaml: Yaml, node: unknown, ...path: string[]): unknown {
  return yaml.resolve(pairAt(yaml, node, ...path)?.value);
}
