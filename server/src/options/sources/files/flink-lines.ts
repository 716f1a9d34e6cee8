// The format of flink-conf.yaml, which is not YAML: each line is cut at its first `#`, and split at
// the first ": ".
import { linesIn, type Span, spanAt, textIn, trimmed } from "../../../base/text";
import { indentAt, lineEnd } from "../../../base/layout";
import type { SourceFile } from "../../../project/workspace";
import type { Problem } from "../../problem";
import { catalogFor } from "../../schemas";
import type { Change, GroupEdits, Medium, Reading } from "../../setting";
import { removeLines } from "../comments";
import {
  addLine,
  commentsEnding,
  type SettingDraft,
  makeGroup,
  replace,
  replaceValue,
} from "./building";
import { BOM, bomInKey, keptQuotes } from "./misreadings";
import { keyOf, type OutlineLine, outlineOf, pathTo } from "./outline";
import { hasHole, type Masked } from "../../../documents/templates";

export interface LinePair {
  readonly key: Span;
  readonly value: Span;
}

function contentOf(text: string, line: Span): Span {
  const hash = textIn(text, line).indexOf("#");
  return trimmed(text, hash < 0 ? line : spanAt(line.start, hash));
}

function pairIn(text: string, content: Span): LinePair | undefined {
  const colon = textIn(text, content).indexOf(": ");
  if (colon <= 0) return undefined;
  const key = trimmed(text, spanAt(content.start, colon));
  return { key, value: trimmed(text, { start: content.start + colon + 2, end: content.end }) };
}

function fits(value: string): boolean {
  return value.trim() !== "" && !/[#\r\n]/.test(value);
}

/** Removes the line that a span starts, but for its comment. */
function removeLine(file: SourceFile, { start }: Span): Change {
  const line = { start, end: lineEnd(file.text, start) };
  const written = textIn(file.text, line);
  return removeLines(file, line, /#.*/.exec(written) ?? commentsEnding(written));
}

export function lineDraft(
  file: SourceFile,
  { key, value }: LinePair,
  { text, generated }: Masked,
): SettingDraft {
  return {
    key: textIn(text, key),
    keySpan: key,
    value: hasHole(textIn(text, value)) ? undefined : textIn(text, value),
    valueSpan: value,
    conditional: generated,
    rename: (fresh) => replace(file, key, fresh),
    setValue: (fresh) => (fits(fresh) ? replaceValue(file, key.start, value, fresh) : undefined),
    remove: () => removeLine(file, key),
  };
}

/** Adds a line below the last one of a region, as far indented as the first. */
export function lineAdder(file: SourceFile, region: Span): GroupEdits["add"] {
  const { start, end } = trimmed(file.text, region);
  return (key, value) =>
    fits(value) ? addLine(file, end, `${indentAt(file.text, start)}${key}: ${value}`) : undefined;
}

export function readFlinkLines(
  file: SourceFile,
  masked: Masked,
  region: Span,
  medium: Medium,
): Reading {
  const { text } = masked;
  const { lines, problems } = flatLinesIn(file, text, region);
  const drafts: SettingDraft[] = [];
  let open = masked.generated;
  for (const line of lines) {
    const content = contentOf(text, line);
    const pair = pairIn(text, content);
    if (hasHole(textIn(text, pair?.key ?? content))) open = true;
    else if (!pair)
      problems.push(
        ...(masked.generated && textIn(text, content).endsWith(":") ? [] : dropped(file, content)),
      );
    else if (text.startsWith(BOM, pair.key.start) && pair.key.start === 0) {
      const key = trimmed(text, { ...pair.key, start: 1 });
      problems.push(bomInKey(file, "Flink", textIn(text, key), key));
      open = true;
    } else if (/^(["']).*\1$/.test(textIn(text, pair.key)))
      problems.push(quotedKey(file, pair.key));
    else {
      const draft = lineDraft(file, pair, masked);
      drafts.push(draft);
      problems.push(...cutAtHash(text, draft), ...keptQuotes(file, "flink", draft.key, pair.value));
    }
  }
  return {
    groups: [
      makeGroup(
        { file, schema: "flink", medium, span: region, open, add: lineAdder(file, region) },
        drafts,
      ),
    ],
    problems,
  };
}

function quotedKey(file: SourceFile, span: Span): Problem {
  const key = textIn(file.text, span).slice(1, -1);
  const repair = { keys: [key], change: () => replace(file, span, key) };
  return { kind: "misread", span, cause: "quoted-key", key, repair };
}

function cutAtHash(text: string, { key, valueSpan }: SettingDraft): Problem[] {
  const after = text.slice(valueSpan.end, valueSpan.end + 2);
  const inQuotes = /^(?:"[^"]*|'[^']*)$/.test(textIn(text, valueSpan)) && after.includes("#");
  if (!inQuotes && !/^#\S/.test(after)) return [];
  return [{ kind: "misread", span: valueSpan, cause: "cut-at-hash", key }];
}

export function dropped(file: SourceFile, content: Span): Problem[] {
  const span = trimmed(
    file.text,
    file.text.startsWith(BOM, content.start) ? { ...content, start: content.start + 1 } : content,
  );
  const written = textIn(file.text, span);
  if (/^(?:---|\.\.\.|\{\})?$/.test(written)) return [];
  const kind = "dropped-line";
  const [, key = "", separator = "", value = ""] =
    /^([\w.$-]+)(\s*[:=]\s*|\s+|$)(.*)/.exec(written) ?? [];
  if (key !== "" && separator !== "" && value === "") {
    return [
      { kind, span, cause: "no-value", key, repair: { change: () => removeLine(file, span) } },
    ];
  }
  if (value === "" || !/[.:=]/.test(key + separator))
    return [{ kind, span, cause: "no-pair", line: written }];
  const repair = {
    keys: [key],
    change: () => replace(file, spanAt(span.start + key.length, separator.length), ": "),
  };
  return [{ kind, span, cause: "wrong-separator", key, separator, repair }];
}

/**
 * Each key without a value that has lines under it, followed by those lines. A whole key works at
 * any indentation.
 */
function nestedBlocks(file: SourceFile, text: string, region: Span): OutlineLine[][] {
  const blocks = new Map<OutlineLine, OutlineLine[]>();
  const isKnown = (key: string): boolean => catalogFor(file, "flink").find(key) !== undefined;
  for (const line of outlineOf(text, region)) {
    const top = pathTo(line.parent).find(
      ({ rest, span }) => rest === "" && textIn(text, contentOf(text, span)).endsWith(":"),
    );
    if (
      !top ||
      hasHole(keyOf(line)) ||
      (line.name.includes(".") && isKnown(line.name) && !isKnown(keyOf(line)))
    )
      continue;
    if (!blocks.has(top)) blocks.set(top, [top]);
    blocks.get(top)?.push(line);
  }
  return [...blocks.values()];
}

function nesting(file: SourceFile, block: readonly OutlineLine[]): Problem {
  const { text } = file;
  const [top, ...below] = block as [OutlineLine, ...OutlineLine[]];
  const span = spanAt(text.indexOf(top.name, top.span.start), top.name.length);
  const meant = (line: OutlineLine): string =>
    keyOf(line).slice(keyOf(top).length - top.name.length);
  const leaves = below.filter(({ rest }) => rest !== "");
  const item = below.find(({ name }) => name === "-");
  if (item?.parent) return { kind: "dropped-line", span, cause: "list", key: meant(item.parent) };
  const keys = leaves.map(meant);
  const flatten = (line: OutlineLine) => {
    const name = {
      start: line.span.start,
      end: text.indexOf(line.name, line.span.start) + line.name.length,
    };
    if (line.rest !== "") return replace(file, name, indentAt(text, span.start) + meant(line));
    return removeLine(file, trimmed(text, line.span)) ?? [];
  };
  const repair = { keys, change: () => block.flatMap(flatten) };
  return { kind: "dropped-line", span, cause: "nesting", keys, repair };
}

/** Returns the lines outside nested blocks, and a problem for each such block. */
export function flatLinesIn(
  file: SourceFile,
  text: string,
  region: Span,
): { lines: Span[]; problems: Problem[] } {
  const blocks = nestedBlocks(file, text, region);
  const nested = new Set(blocks.flat().map(({ span }) => span.start));
  const problems = blocks.map((block) => nesting(file, block));
  return { lines: linesIn(text, region).filter(({ start }) => !nested.has(start)), problems };
}
