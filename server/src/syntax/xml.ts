// The elements of an XML text with their places, or its first fault. No DTD is read, so no entity
// is ever expanded or fetched.
import { SaxesParser } from "saxes";
import { lineEnd, lineStart } from "../base/layout";
import { type Span, trimmed } from "../base/text";
import { LimitError } from "./cst";
import { HOLE } from "../documents/templates";

/** An element without its place. */
export interface Branch {
  readonly name: string;
  readonly children: Branch[];
  /** Its own text, without that of its children. */
  text: string;
}

export interface Element extends Branch {
  readonly attributes: ReadonlyMap<string, string>;
  readonly parent: Element | undefined;
  readonly children: Element[];
  readonly openTag: Span;
  /** This is absent until the element is closed. For an empty tag it is the same as `openTag`. */
  closeTag?: Span;
}

export interface Xml {
  /** The elements are in the order of their start tags, up to the fault. */
  readonly elements: readonly Element[];
  readonly fault?: { readonly span: Span; readonly reason: string };
}

const MAX_DEPTH = 100;

class Malformed extends Error {
  constructor(
    readonly span: Span,
    reason: string,
  ) {
    super(reason);
  }
}

const BARE_AMPERSAND = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|(&)(?!#?[\w.-]{1,100};)/g;
const UNFINISHED_TAG = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|(<(?!!)[^<>]*)(?=<)/g;

/**
 * The parser reads on from a bare `&` to the next semicolon, so it notices the fault far from its
 * cause.
 */
function faultAt(text: string, position: number, reason: string): Malformed {
  const bare = [...text.slice(0, position).matchAll(BARE_AMPERSAND)].find((found) => found[1]);
  if (bare)
    return new Malformed(
      { start: bare.index, end: bare.index + 1 },
      'an "&" must be written as "&amp;"',
    );
  const at = trimmed(text, { start: 0, end: Math.min(position, text.length) }).end;
  return new Malformed(
    trimmed(text, { start: lineStart(text, at), end: lineEnd(text, at) }),
    reason.replace(/\.$/, ""),
  );
}

export function parseXml(text: string): Xml {
  const parser = new SaxesParser({ xmlns: true, position: false });
  const elements: Element[] = [];
  let current: Element | undefined;
  let depth = 0;
  const lastTag = (): Span => ({
    start: text.lastIndexOf("<", parser.position - 1),
    end: parser.position,
  });
  const append = (more: string): void => {
    if (current) current.text += more;
  };
  parser.on("doctype", (doctype) => {
    if (!/ENTITY|SYSTEM|PUBLIC/.test(doctype)) return;
    parser.ENTITIES = new Proxy(parser.ENTITIES, {
      get: (known, name: string) => known[name] ?? HOLE,
    });
  });
  parser.on("opentag", (tag) => {
    if (++depth > MAX_DEPTH)
      throw new LimitError(`its elements nest more than ${MAX_DEPTH} levels deep`);
    const attributes = new Map(
      Object.values(tag.attributes).map(({ local, value }) => [local, value]),
    );
    const element: Element = {
      name: tag.local,
      attributes,
      parent: current,
      children: [],
      openTag: lastTag(),
      text: "",
    };
    current?.children.push(element);
    elements.push((current = element));
  });
  parser.on("closetag", (tag) => {
    if (!current) return;
    depth--;
    const closeTag = lastTag();
    const written = text.slice(closeTag.start + 2, closeTag.end - 1).trim();
    if (!tag.isSelfClosing && written !== tag.name)
      throw new Malformed(current.openTag, `<${tag.name}> is not closed before </${written}>`);
    current.closeTag = closeTag;
    current = current.parent;
  });
  parser.on("text", append);
  parser.on("cdata", append);
  parser.on("error", ({ message }) => {
    throw faultAt(text, parser.position, message);
  });
  try {
    parser.write(text).close();
    return { elements };
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    return { elements, fault: { span: error.span, reason: error.message } };
  }
}

/**
 * Returns the root element of a text that may be half typed. An end tag closes the nearest open
 * element of its name, and every other fault is passed over.
 */
export function parseXmlLeniently(text: string): Branch | undefined {
  const parser = new SaxesParser({ position: false });
  const source = text
    .replace(BARE_AMPERSAND, (found, bare?: string) => (bare ? "&amp;" : found))
    .replace(UNFINISHED_TAG, (found, unfinished?: string) => (unfinished ? "" : found));
  const top: Branch = { name: "", children: [], text: "" };
  const open = [top];
  const append = (more: string): void => {
    const current = open.at(-1);
    if (current) current.text += more;
  };
  let closedAt = 0;
  const close = (): void => {
    const { position } = parser;
    const start = source.lastIndexOf("<", position - 1);
    if (position === closedAt || source[start + 1] !== "/") return;
    closedAt = position;
    const name = source.slice(start + 2, position - 1).trim();
    const depth = open.findLastIndex((element) => element.name === name);
    if (depth > 0) open.length = depth;
  };
  parser.on("opentag", ({ name, isSelfClosing }) => {
    const element: Branch = { name, children: [], text: "" };
    open.at(-1)?.children.push(element);
    if (!isSelfClosing && open.length <= MAX_DEPTH) open.push(element);
  });
  parser.on("closetag", close);
  parser.on("text", append);
  parser.on("cdata", append);
  // After a stray end tag the parser has no element open, and reports each later one as a fault.
  parser.on("error", ({ message }) => {
    if (message.startsWith("unmatched closing tag")) close();
  });
  parser.write(source).close();
  return top.children[0];
}

/** Returns the elements at the end of a path of names, in which `*` stands for any name. */
export function select(from: readonly Branch[], ...path: string[]): Branch[] {
  const step = (found: Branch[], name: string): Branch[] =>
    found.flatMap(({ children }) => children.filter((each) => name === "*" || each.name === name));
  return path.reduce(step, [...from]);
}

/** Returns the trimmed text of the first element at the end of a path. */
export function textAt(from: readonly Branch[], ...path: string[]): string | undefined {
  return select(from, ...path)[0]?.text.trim();
}
