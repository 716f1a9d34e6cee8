// The elements of an XML text with their places, or its first fault. No DTD is read, so no entity
// is ever expanded or fetched.
import { SaxesParser } from "saxes";
import { lineEnd, lineStart } from "../base/layout";
import { type Span, trimmed } from "../base/text";
import { LimitError } from "./cst";
import { HOLE } from "../documents/templates";

export interface Element {
  readonly name: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly parent: Element | undefined;
  readonly children: Element[];
  readonly openTag: Span;
  /** Absent until the element is closed. Of an empty tag, the same as `openTag`. */
  closeTag?: Span;
  text: string;
}

export interface Xml {
  /** In the order of their start tags, up to the fault. */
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
