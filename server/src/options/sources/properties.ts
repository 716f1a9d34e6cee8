// spark-defaults.conf, and other files that spark-submit loads in its place.
import { contains, type Span, spanAt, textIn, trimmed } from "../../base/text";
import { lineEnd, lineStart } from "../../base/layout";
import type { SourceFile } from "../../project/workspace";
import type { Problem, Repair } from "../problem";
import { type CompletionContext, NOTHING, type Reading, type Source } from "../setting";
import { removeLines } from "./comments";
import {
  addLine,
  commentsEnding,
  type SettingDraft,
  makeGroup,
  replace,
  replaceValue,
  whole,
} from "./files/building";
import { BOM, bomInKey, commentInValue, keptQuotes } from "./files/misreadings";
import {
  entriesOf,
  type PropertiesEntry,
  ESCAPE,
  escapedKey,
  escapedValue,
  unescaped,
} from "../../syntax/properties";
import { isLoadedBySpark } from "./files/spark-files";
import { hasHole, mask } from "../../documents/templates";

const KIND = { schema: "spark", medium: "spark-properties" } as const;

export const propertiesSource: Source = {
  read: (file) => (isLoadedBySpark(file) ? readSparkProperties(file) : NOTHING),
  completionContextAt: (file, offset) =>
    isLoadedBySpark(file) ? completionContextAt(file.text, offset) : undefined,
};

/** Reads a whole file, or a block of a manifest that holds one. */
export function readSparkProperties(
  file: SourceFile,
  region = whole(file),
  { text, generated } = mask(file.text),
): Reading {
  const entries = entriesOf(text.slice(0, region.end), region.start);
  const drafts: SettingDraft[] = [];
  const problems: Problem[] = [];
  let open = generated;
  for (const entry of entries) {
    const key = unescaped(text, entry.key);
    const failure = malformedEscape(file, text, entry);
    if (failure) problems.push(failure);
    else if (key.startsWith(BOM)) {
      const lost = lostToBom(file, text, entry);
      problems.push(...lost);
      open ||= lost.length > 0;
    } else if (hasHole(key)) open = true;
    else {
      drafts.push({ ...draftOf(file, text, entry), conditional: generated });
      problems.push(...misreadings(file, text, key, entry).slice(0, 1));
    }
  }
  const add = (key: string, value: string) =>
    region.start === 0 ? addEntry(file, entries.at(-1), key, value) : undefined;
  return { groups: [makeGroup({ file, ...KIND, span: region, open, add }, drafts)], problems };
}

/** Spark trims a value, but keeps the line breaks that are escaped at its ends. */
function valueOf(text: string, span: Span): string {
  const value = unescaped(text, span);
  return textIn(value, trimmed(value.replace(/[\r\n]/g, "."), spanAt(0, value.length)));
}

function draftOf(file: SourceFile, text: string, entry: PropertiesEntry): SettingDraft {
  const value = valueOf(text, entry.value);
  const valueSpan = trimmed(text, entry.value);
  return {
    key: unescaped(text, entry.key),
    keySpan: entry.key,
    value: hasHole(value) ? undefined : value,
    valueSpan,
    rename: (key) => replace(file, entry.key, escapedKey(key)),
    setValue: (fresh) =>
      replaceValue(
        file,
        entry.key.start,
        valueSpan,
        (entry.key.end === valueSpan.start ? " " : "") + escapedValue(fresh),
      ),
    remove: () =>
      removeLines(file, { start: entry.key.start, end: entry.value.end }, commentsEnding(value)),
  };
}

/** The separator of another entry, with the value in the same column if that entry is padded. */
function separatorLike(text: string, entry: PropertiesEntry | undefined, key: string): string {
  const separator = entry ? text.slice(entry.key.end, entry.value.start) : "";
  if (!entry || !/^[ \t=:]+$/.test(separator)) return " ";
  return /^ {2,}$/.test(separator)
    ? " ".repeat(Math.max(1, entry.value.start - entry.key.start - key.length))
    : separator;
}

function addEntry(file: SourceFile, last: PropertiesEntry | undefined, key: string, value: string) {
  if (last && /\\\s*$/.test(textIn(file.text, last.value))) return undefined;
  const line = escapedKey(key) + separatorLike(file.text, last, key) + escapedValue(value);
  return addLine(file, last?.value.end ?? file.text.length, line);
}

/** A mark before a comment or an empty line makes a key too, but costs no setting. */
function lostToBom(file: SourceFile, text: string, { key, value }: PropertiesEntry): Problem[] {
  const [meant] = key.start === 0 ? entriesOf(text.slice(0, value.end), 1) : [];
  return meant ? [bomInKey(file, "Spark", textIn(file.text, meant.key), meant.key)] : [];
}

function doubleBackslashes(file: SourceFile, span: Span, safe = false): Repair {
  const doubled = textIn(file.text, span).replace(/\\\\|\\(?![\r\n:=])/g, "\\\\");
  return { safe, change: () => replace(file, span, doubled) };
}

function malformedEscape(
  file: SourceFile,
  text: string,
  { key, value }: PropertiesEntry,
): Problem | undefined {
  const span = { start: key.start, end: value.end };
  const escape = [...textIn(text, span).matchAll(ESCAPE)].find((found) => found[2] === "u");
  if (!escape) return undefined;
  const at = spanAt(span.start + escape.index, 2);
  if (hasHole(text.slice(at.end, at.end + 4))) return undefined;
  // Outside a Windows path, the backslash may start an escape that lacks a digit.
  const isPath =
    /^[A-Za-z]\\?:\\/.test(textIn(text, value)) &&
    !/\\(?:u[\da-fA-F]{4}|[ \t])/.test(textIn(text, span));
  return {
    kind: "syntax",
    span: at,
    cause: "malformed-escape",
    repair: doubleBackslashes(file, span, isPath),
  };
}

function misreadings(
  file: SourceFile,
  text: string,
  key: string,
  entry: PropertiesEntry,
): Problem[] {
  const value = trimmed(text, entry.value);
  return [
    ...trailingComment(file, text, key, entry),
    ...lostBackslash(file, text, key, entry.value),
    ...keptQuotes(file, "spark", key, value),
  ];
}

function trailingComment(
  file: SourceFile,
  text: string,
  key: string,
  entry: PropertiesEntry,
): Problem[] {
  const { start, end } = trimmed(text, entry.value);
  const from = Math.max(start, lineStart(text, end));
  const bare = text
    .slice(from, end)
    .replace(/"[^"]*"|(?<!\w)'[^']*'/g, (inQuotes) => "_".repeat(inQuotes.length));
  const index = bare.search(/(?<=[ \t])(?:#(?!\d|$)|\/\/ )|^# /);
  return index < 0
    ? []
    : [commentInValue(file, key, entry.key.start, { start: from + index, end })];
}

/**
 * Outside a Windows path, a tab, a line break and an escaped sign of the format are taken as meant.
 */
function lostBackslash(file: SourceFile, text: string, key: string, value: Span): Problem[] {
  const written = textIn(text, value);
  const span = trimmed(text, value);
  const escaped = [...written.matchAll(ESCAPE)].flatMap((found) => found[2] ?? []);
  if (/(?<!\\)\\$/.test(textIn(text, span)) && /[ \t]$/.test(written)) {
    const repair = { change: () => replace(file, { ...value, start: span.end }, "") };
    return [
      {
        kind: "misread",
        span: spanAt(span.end - 1, 1),
        cause: "blank-after-backslash",
        key,
        repair,
      },
    ];
  }
  const lost = /(?<![\w\\])[A-Za-z]\\?:\\(?!\\)/.test(written)
    ? /[^\\:= ]/
    : /[^\\:=\s#!tnrf"'/,$@\uE000]/;
  if (!escaped.some((character) => lost.test(character))) return [];
  const repair = doubleBackslashes(file, span);
  return [
    { kind: "misread", span, cause: "lost-backslash", key, value: valueOf(text, value), repair },
  ];
}

function completionContextAt(text: string, offset: number): CompletionContext | undefined {
  const entries = entriesOf(text, text.startsWith(BOM) ? 1 : 0);
  const entry = entries.find(({ key, value }) =>
    contains({ start: key.start, end: value.end }, offset),
  );
  const model = entries.find((other) => other !== entry && other.value.start < other.value.end);
  const separator = model
    ? text.slice(model.key.end, model.value.start).replace(/\\?\s+/g, " ")
    : " ";
  if (!entry) {
    const isBlank = text.slice(lineStart(text, offset), lineEnd(text, offset)).trim() === "";
    return isBlank ? { ...KIND, span: spanAt(offset), prefix: "", separator } : undefined;
  }
  if (offset <= entry.key.end) {
    return {
      ...KIND,
      span: entry.key,
      prefix: "",
      separator: entry.value.end === entry.key.end ? separator : "",
    };
  }
  const value = trimmed(text, entry.value);
  const span =
    value.start === value.end
      ? spanAt(offset)
      : { start: Math.min(value.start, offset), end: Math.max(value.end, offset) };
  return { ...KIND, span, key: unescaped(text, entry.key), prefix: "", separator: "" };
}
