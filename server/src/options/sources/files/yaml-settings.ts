// The settings of a YAML map, nested or flat, and the changes to them.
import {
  isAlias,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  type Pair,
  parseDocument,
  type Scalar,
  type YAMLMap,
} from "yaml";
import { type Span, spanAt, textIn, trimmed } from "../../../base/text";
import { indentAt, lineEnd, lineEnding, lineStart, startsLine } from "../../../base/layout";
import type { SourceFile } from "../../../project/workspace";
import type { Change, ParentKey, Replacement, SettingValue } from "../../setting";
import { commentsIn, removeLines } from "../comments";
import { addLine, type SettingDraft, replace } from "./building";
import { hasHole } from "../../../documents/templates";
import { innerSpanOf, MAX_YAML_DEPTH, sourceOf, spanOf, type Yaml } from "../../../syntax/yaml";

/** One step on the way to a value. */
export interface YamlStep {
  readonly map: YAMLMap;
  readonly pair: Pair;
  /** The key up to here. */
  readonly key: string;
  readonly parent: YamlStep | undefined;
  /** It is reached through an alias, so its text belongs to another key too. */
  readonly borrowed: boolean;
}

export interface YamlDialect {
  /** What the engine gets for a scalar, where that is known. */
  spell(scalar: Scalar): string | undefined;
  /** Every value must be a YAML string. */
  readonly stringsOnly: boolean;
}

export const MAX_STEPS = 20_000;

/**
 * The steps that end in something other than a map. Undefined past the limits, which only aliases
 * reach in practice.
 */
export function leavesOf(yaml: Yaml, root: YAMLMap): YamlStep[] | undefined {
  const leaves: YamlStep[] = [];
  let steps = 0;
  const walk = (map: YAMLMap, parent: YamlStep | undefined, depth: number): boolean =>
    depth < MAX_YAML_DEPTH &&
    map.items.every((pair) => {
      const key = (parent ? `${parent.key}.` : "") + (sourceOf(yaml.resolve(pair.key)) ?? "");
      const step = {
        map,
        pair,
        key,
        parent,
        borrowed: parent !== undefined && (parent.borrowed || isAlias(parent.pair.value)),
      };
      const value = yaml.resolve(pair.value);
      if (!isMap(value)) leaves.push(step);
      return ++steps < MAX_STEPS && (!isMap(value) || walk(value, step, depth + 1));
    });
  return walk(root, undefined, 0) ? leaves : undefined;
}

/** An alias of a list or map inside a list is not followed. */
function valueOf(yaml: Yaml, dialect: YamlDialect, node: unknown): SettingValue | undefined {
  const inner = (item: unknown) =>
    isAlias(item) && !isScalar(yaml.resolve(item)) ? undefined : valueOf(yaml, dialect, item);
  const target = yaml.resolve(node);
  if (isScalar(target)) return hasHole(target.source ?? "") ? undefined : dialect.spell(target);
  if (isSeq(target)) {
    const items = target.items.map(inner);
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (!isMap(target)) return undefined;
  const entries = target.items.map(({ key, value }) => [sourceOf(key), inner(value)] as const);
  const isKnown = (entry: (typeof entries)[number]): entry is readonly [string, SettingValue] =>
    entry[0] !== undefined && !hasHole(entry[0]) && entry[1] !== undefined;
  return entries.every(isKnown) ? Object.fromEntries(entries) : undefined;
}

/** Plain where YAML reads that back as written. */
export function scalarText(
  value: string,
  { stringsOnly }: Pick<YamlDialect, "stringsOnly">,
  inFlow = false,
): string {
  const { contents, errors } = parseDocument(value, {
    version: stringsOnly ? "1.1" : "1.2",
    logLevel: "error",
  });
  const read =
    errors.length === 0 && isScalar(contents) && contents.type === "PLAIN" ? contents.value : null;
  const isFaithful =
    typeof read === "string"
      ? read === value
      : !stringsOnly && read !== null && JSON.stringify(read) === value;
  return isFaithful && !(inFlow && /[,[\]{}]/.test(value)) ? value : JSON.stringify(value);
}

function extentOf(text: string, { key, value }: Pair): Span {
  return trimmed(text, {
    start: spanOf(key).start,
    end: Math.max(spanOf(key).end, spanOf(value).end),
  });
}

function holdsAnchor(text: string, span: Span): boolean {
  return /(?:^|\s)&\S/.test(textIn(text, span));
}

/** A map that would be left empty goes too, since a key without a value fails the load. */
function outermostAlone(step: YamlStep): YamlStep {
  return step.parent && step.map.items.length === 1 ? outermostAlone(step.parent) : step;
}

/** The comments on the lines of a span. */
function commentsAround(text: string, { start, end }: Span): string[] {
  return commentsIn(text, { start, end: lineEnd(text, end) }, "yaml");
}

/**
 * Fixes whose edits touch take turns. Reaching the second entry of a map keeps several removals
 * from leaving it empty.
 */
function reachingNext(
  text: string,
  { map, pair, parent }: YamlStep,
  edit: Replacement,
): Replacement {
  const [first, second] = map.items;
  if (!parent || pair !== first || !second) return edit;
  const end = Math.max(edit.end, lineStart(text, spanOf(second.key).start));
  return { ...edit, end, text: edit.text + text.slice(edit.end, end) };
}

/** The comments stay, but for the last `moved` of them, which the caller writes elsewhere. */
function removeStep(file: SourceFile, step: YamlStep, moved = 0): Change {
  const outermost = outermostAlone(step);
  const { map, pair } = outermost;
  const extent = extentOf(file.text, pair);
  if (holdsAnchor(file.text, extent)) return undefined;
  if (!map.flow) {
    if (!startsLine(file.text, extent.start)) return undefined;
    const comments = commentsAround(file.text, extent);
    const kept = comments.slice(0, comments.length - moved);
    return removeLines(file, extent, kept).map((edit) => reachingNext(file.text, outermost, edit));
  }
  const index = map.items.indexOf(pair);
  const [before, after] = [map.items[index - 1], map.items[index + 1]];
  if (after) return replace(file, { start: extent.start, end: spanOf(after.key).start }, "");
  return replace(
    file,
    before ? { start: extentOf(file.text, before).end, end: extent.end } : extent,
    "",
  );
}

function has(map: YAMLMap, name: string): boolean {
  return map.items.some(({ key }) => sourceOf(key) === name);
}

/**
 * A key that leaves its parent moves, with the rest of its name dotted, to the innermost map that
 * can hold it.
 */
function renameStep(file: SourceFile, step: YamlStep, key: string): Change {
  let home = step;
  while (home.parent && !key.startsWith(`${home.parent.key}.`)) home = home.parent;
  const name = key.slice(home.parent ? home.parent.key.length + 1 : 0);
  if (has(home.map, name)) return undefined;
  if (home === step) return replace(file, innerSpanOf(step.pair.key), name);
  const { text } = file;
  const entry = {
    start: spanOf(step.pair.key).end,
    end: lineEnd(text, extentOf(text, step.pair).end),
  };
  const rest = textIn(text, entry).trimEnd();
  const homeStart = spanOf(home.pair.key).start;
  // An alias cannot move above its anchor, and a block with a stated indentation depends on the
  // column of its key.
  const isTiedDown = /(?:^|[\s[{,])\*\S|^\s*:\s*[|>][+-]?\d/.test(rest);
  if (step.map.flow || isTiedDown || !startsLine(text, homeStart)) return undefined;
  const removal = removeStep(file, step, commentsIn(text, entry, "yaml").length)?.[0];
  if (!removal) return undefined;
  const line = indentAt(text, homeStart) + name + rest + lineEnding(text);
  const above = lineStart(text, homeStart);
  if (removal.start > above) return [...replace(file, spanAt(above), line), removal];
  return [{ ...removal, text: removal.text + line }];
}

export function setScalar(
  file: SourceFile,
  dialect: YamlDialect,
  map: YAMLMap,
  node: unknown,
  value: string,
): Change {
  if (isCollection(node) && !node.flow) return undefined;
  const span = trimmed(file.text, spanOf(node));
  const quote = isScalar(node) ? node.type : undefined;
  if (quote === "QUOTE_DOUBLE") return replace(file, span, JSON.stringify(value));
  if (quote === "QUOTE_SINGLE" && !/[\r\n]/.test(value))
    return replace(file, span, `'${value.replaceAll("'", "''")}'`);
  return replace(
    file,
    span,
    (file.text.charAt(span.start - 1) === ":" ? " " : "") + scalarText(value, dialect, map.flow),
  );
}

const parentKeys = new WeakMap<YamlStep, ParentKey>();

/** The keys of one map share their parent. */
function parentKeyOf(
  file: SourceFile,
  yaml: Yaml,
  { parent: step }: YamlStep,
): ParentKey | undefined {
  if (!step) return undefined;
  const { key, map, pair } = step;
  const span = innerSpanOf(pair.key);
  const isTied = (): boolean => step.borrowed || yaml.isShared(pair.key);
  const found = parentKeys.get(step) ?? {
    key,
    name: sourceOf(pair.key) ?? "",
    span,
    parent: parentKeyOf(file, yaml, step),
    unguardedRename: (name: string) =>
      isTied() || has(map, name) ? undefined : replace(file, span, name),
  };
  parentKeys.set(step, found);
  return found;
}

export function draftOf(
  file: SourceFile,
  yaml: Yaml,
  dialect: YamlDialect,
  step: YamlStep,
): SettingDraft {
  const { pair } = step;
  const isShared = (): boolean => step.borrowed || yaml.isShared(pair.key);
  return {
    key: step.key,
    keySpan: innerSpanOf(pair.key),
    parent: parentKeyOf(file, yaml, step),
    value: valueOf(yaml, dialect, pair.value),
    valueSpan: pair.value
      ? trimmed(file.text, innerSpanOf(pair.value))
      : spanAt(spanOf(pair.key).end),
    rename: (key) => (isShared() ? undefined : renameStep(file, step, key)),
    setValue: (value) =>
      isShared() || yaml.isShared(pair.value)
        ? undefined
        : setScalar(file, dialect, step.map, pair.value, value),
    remove: () => (isShared() ? undefined : removeStep(file, step)),
  };
}

/** Into the innermost map that spells the start of the key. */
export function addToMap(
  file: SourceFile,
  dialect: YamlDialect,
  map: YAMLMap,
  key: string,
  value: string,
): Change {
  for (const pair of map.items) {
    const prefix = `${sourceOf(pair.key)}.`;
    if (key.startsWith(prefix) && isMap(pair.value) && !pair.value.anchor) {
      return addToMap(file, dialect, pair.value, key.slice(prefix.length), value);
    }
  }
  if (has(map, key)) return undefined;
  const entry = `${key}: ${scalarText(value, dialect, map.flow)}`;
  const last = map.items.at(-1);
  if (!last) return replace(file, spanAt(spanOf(map).start + 1), entry);
  const { start, end } = extentOf(file.text, last);
  return map.flow
    ? replace(file, spanAt(end), `, ${entry}`)
    : addLine(file, end, indentAt(file.text, start) + entry);
}
