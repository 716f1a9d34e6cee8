// core-site.xml, hdfs-site.xml and the other files that Hadoop's `Configuration` loads.
import { indentAt, lineEnd, lineEnding, lineStart, startsLine } from "../../base/layout";
import { type Span, spanAt, textIn, trimmed } from "../../base/text";
import type { SourceFile } from "../../project/workspace";
import type { Problem } from "../problem";
import { catalogFor } from "../schemas";
import {
  type Change,
  type CompletionContext,
  NOTHING,
  type Reading,
  type Source,
} from "../setting";
import { commentsIn, removeSpan } from "./comments";
import { type SettingDraft, makeGroup, replace, unreadable, whole } from "./files/building";
import { hasHole, HOLE, lineHasHole, mask } from "../../documents/templates";
import { type Element, parseXml } from "../../syntax/xml";

const KIND = { schema: "hadoop", medium: "hadoop-xml" } as const;

function isHadoops({ path, text }: SourceFile): boolean {
  return /\/(?:core|hdfs|yarn|mapred)-site\.xml$/.test(path) || text.includes("<configuration");
}

export const xmlSource: Source = {
  read: (file) => (isHadoops(file) ? read(file) : NOTHING),
  completionContextAt: (file, offset) =>
    isHadoops(file) ? completionContextAt(file.text, offset) : undefined,
};

function read(file: SourceFile): Reading {
  const { text, generated } = mask(file.text);
  const { elements, fault } = parseXml(text);
  const shell = { file, ...KIND, span: whole(file) };
  if (fault) {
    return unreadable(
      shell,
      generated || lineHasHole(text, fault.span.start)
        ? []
        : [
            {
              kind: "syntax",
              span: fault.span,
              cause: "invalid",
              loader: "Hadoop",
              reason: fault.reason,
            },
          ],
    );
  }
  const properties = elements.filter(({ name }) => name === "property");
  const drafts: SettingDraft[] = [];
  const problems: Problem[] = [];
  const finals = new Set<string>();
  let open =
    generated ||
    elements.some(
      (element) =>
        element.name === "include" || (element.name === "configuration" && hasHole(element.text)),
    );
  for (const property of properties) {
    const [name, value] = [fieldOf(text, property, "name"), fieldOf(text, property, "value")];
    const key = name?.text ?? "";
    if (hasHole(key) || property.parent?.name === "fallback") open = true;
    else if (!name || !value) problems.push(...(generated ? [] : incomplete(property, name)));
    else if (finals.has(key) && !generated) {
      problems.push({
        kind: "dropped-line",
        span: name.span,
        cause: "after-final",
        key,
      });
    } else {
      drafts.push({ ...draftOf(file, property, name, value), conditional: generated });
      problems.push(...keptQuotes(file, key, value));
    }
    if (fieldOf(text, property, "final")?.text === "true") finals.add(key);
  }
  const add = (key: string, value: string) =>
    addProperty(file, elements[0], properties.at(-1), key, value);
  return { groups: [makeGroup({ ...shell, open, add }, drafts)], problems };
}

interface Field {
  readonly text: string;
  readonly span: Span;
  /** The span takes in the blanks around the value. */
  readonly outer: Span;
}

/**
 * An element wins over an attribute, unless it is empty. Only a name that is an element is trimmed.
 */
function fieldOf(text: string, property: Element, name: string): Field | undefined {
  const child = property.children.findLast((each) => each.name === name && each.text !== "");
  if (child?.closeTag) {
    const outer = { start: child.openTag.end, end: child.closeTag.start };
    const content =
      name === "name"
        ? textIn(child.text, trimmed(child.text, spanAt(0, child.text.length)))
        : child.text;
    return { text: child.children.length > 0 ? HOLE : content, span: trimmed(text, outer), outer };
  }
  const value = property.attributes.get(name);
  const attributes = [
    ...textIn(text, property.openTag).matchAll(/\s([\w:]+)\s*=\s*("[^"]*"|'[^']*')/dg),
  ];
  const [start, end] = attributes.find((found) => found[1] === name)?.indices?.[2] ?? [];
  if (value === undefined || start === undefined || end === undefined) return undefined;
  const span = { start: property.openTag.start + start + 1, end: property.openTag.start + end - 1 };
  return { text: value, span, outer: span };
}

/** The elements of a property that say something about it, other than its value. */
const DESCRIBING = ["name", "description", "final", "tag", "source"];

/**
 * Hadoop's own files leave a key unset with an empty `<value>`, or with a description alone. An
 * empty `<property>` loses nothing.
 */
function incomplete(property: Element, name: Field | undefined): Problem[] {
  const tags = property.children.map((child) => child.name);
  const isOnlyDescribed =
    tags.includes("description") && tags.every((tag) => DESCRIBING.includes(tag));
  if (name ? tags.includes("value") || isOnlyDescribed : tags.length === 0) return [];
  const kind = "dropped-line";
  return name
    ? [{ kind, span: name.span, cause: "property-without-value", key: name.text }]
    : [{ kind, span: property.openTag, cause: "property-without-name" }];
}

function keptQuotes(file: SourceFile, key: string, { text, span }: Field): Problem[] {
  if (
    !/^"[^"]+"$/.test(text) ||
    /\.opts$|-opts$/.test(key) ||
    !catalogFor(file, "hadoop").find(key)
  )
    return [];
  const value = text.slice(1, -1);
  const change = () =>
    replace(file, span, escaped(value) + commentsIn(file.text, span, "xml").join(""));
  return [{ kind: "misread", span, cause: "quoted-value", key, value, repair: { change } }];
}

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&apos;",
};

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}

function draftOf(file: SourceFile, property: Element, name: Field, value: Field): SettingDraft {
  const { text } = file;
  const span = { start: property.openTag.start, end: (property.closeTag ?? property.openTag).end };
  const comments = (field: Span): string => commentsIn(text, field, "xml").join("");
  return {
    key: name.text,
    keySpan: name.span,
    value: hasHole(value.text) ? undefined : value.text,
    valueSpan: value.span,
    rename: (key) => replace(file, name.span, escaped(key) + comments(name.span)),
    setValue: (fresh) => replace(file, value.outer, escaped(fresh) + comments(value.outer)),
    remove: () => removeSpan(file, span, "xml"),
  };
}

function addProperty(
  file: SourceFile,
  root: Element | undefined,
  model: Element | undefined,
  key: string,
  value: string,
): Change {
  if (!root?.closeTag) return undefined;
  const { text } = file;
  const eol = lineEnding(text);
  const outer = model ? indentAt(text, model.openTag.start) : "  ";
  const [child] = model?.children ?? [];
  const inner =
    child && startsLine(text, child.openTag.start)
      ? indentAt(text, child.openTag.start)
      : outer + (outer || "  ");
  const fields = [
    `${inner}<name>${escaped(key)}</name>`,
    `${inner}<value>${escaped(value)}</value>`,
  ];
  const added = [`${outer}<property>`, ...fields, `${outer}</property>`, ""].join(eol);
  const { start, end } = root.closeTag;
  if (start === root.openTag.start)
    return replace(file, spanAt(end - 2, 2), `>${eol}${added}</${root.name}>`);
  return startsLine(text, start)
    ? replace(file, spanAt(lineStart(text, start)), added)
    : replace(file, spanAt(start), eol + added);
}

const OPEN_FIELD = /(?:<(name|value)>\s*([^<>\r\n]*)|\s(name|value)=["']([^"'<>\r\n]*))$/;
const NAME = /<name>([^<]*)<|\sname=["']([^"']*)/;

function completionContextAt(text: string, offset: number): CompletionContext | undefined {
  const tagStart = text.lastIndexOf("<", offset - 1);
  if (tagStart < 0 || text.lastIndexOf("<!--", offset) > text.lastIndexOf("-->", offset - 1))
    return undefined;
  const [, element, inElement, attribute, inAttribute] =
    OPEN_FIELD.exec(text.slice(tagStart, offset).slice(-1000)) ?? [];
  const typed = inElement ?? inAttribute;
  if (typed === undefined) return undefined;
  const rest = text.slice(offset, lineEnd(text, offset));
  const span = {
    start: offset - typed.length,
    end: offset + rest.slice(0, rest.search(element ? /<|$/ : /["'<>]|$/)).trimEnd().length,
  };
  const completionContext = { ...KIND, span, prefix: "", separator: "" };
  if ((element ?? attribute) === "name") return completionContext;
  const property = text.slice(Math.max(0, text.lastIndexOf("<property", offset)));
  const [, asElement, asAttribute] =
    NAME.exec(property.split(/<\/property|(?!^)<property/, 1)[0] ?? "") ?? [];
  const key = (asElement ?? asAttribute)?.trim();
  return key ? { ...completionContext, key } : undefined;
}
