// Keys with their values, from any place in a data file, as a group of settings.
import type { Span } from "../../../base/text";
import type { Fragment } from "../../../documents/fragment";
import { hasHole, type Masked } from "../../../documents/templates";
import type { SourceFile } from "../../../project/workspace";
import { type DataEntry, type DataNode, type DataText, spanInFile } from "../../../syntax/data";
import {
  type Change,
  type Medium,
  NOTHING,
  type ParentKey,
  type Reading,
  type SchemaId,
} from "../../setting";
import { makeGroup, type SettingDraft } from "../files/building";

/** The file that is being read, with its templates hidden. */
export interface DataFile {
  readonly file: SourceFile;
  readonly masked: Masked;
}

export interface DataPair extends DataEntry {
  /** In a nested map: the key that it stands under. */
  readonly parent?: ParentKey;
}

function prefixOf({ parent }: DataPair): string {
  return parent ? `${parent.key}.` : "";
}

export function keyOfPair(pair: DataPair): string {
  return prefixOf(pair) + pair.key.content.text;
}

/** Returns a pair of the map `siblings` as the parent of the keys in its value. */
export function asParent(pair: DataPair, siblings: readonly DataEntry[]): ParentKey {
  const { content, span } = pair.key;
  const isTaken = (name: string): boolean => siblings.some(({ key }) => key.content.text === name);
  return {
    key: keyOfPair(pair),
    name: content.text,
    span,
    parent: pair.parent,
    unguardedRename: (name) => (isTaken(name) ? undefined : rewrite(content, name)),
  };
}

/** Returns a part of a text. */
export function partOfText({ content }: DataText, start: number, end?: number): DataText {
  const span = spanInFile(content, { start, end: end ?? content.text.length });
  return { kind: "text", span, content: content.slice(start, end) };
}

/** What a chart leaves for its user to fill in, and the expressions of Azure's templates. */
const STAND_IN =
  /^$|<[\w -]+>|^\[\w+\(.*\]$|(?:override|change|replace|fill)[ _-]?me|^(?:todo|tbd|x{3,})$/i;

function valueOf(node: DataNode): string | undefined {
  if (node.kind !== "text") return undefined;
  const { text } = node.content;
  return hasHole(text) || STAND_IN.test(text) ? undefined : text;
}

function rewrite(content: Fragment, text: string): Change {
  const edit = content.edit({ start: 0, end: content.text.length }, text);
  return edit && [edit];
}

function draftOf(pair: DataPair, conditional: boolean): SettingDraft {
  const { parent, key, value, removal } = pair;
  const prefix = prefixOf(pair);
  return {
    key: keyOfPair(pair),
    keySpan: key.span,
    parent,
    value: valueOf(value),
    valueSpan: value.span,
    conditional,
    rename: (name) =>
      name.startsWith(prefix) ? rewrite(key.content, name.slice(prefix.length)) : undefined,
    setValue: (text) => (value.kind === "text" ? rewrite(value.content, text) : undefined),
    remove() {
      const edit = removal?.();
      return edit && [edit];
    },
  };
}

/** A null takes a key out again, and a key that ends in `.$` is a path of AWS Step Functions. */
export function isSetting(pair: DataPair): boolean {
  const key = keyOfPair(pair);
  return pair.value.kind !== "null" && !hasHole(key) && /^[^\s=]*[^\s=$]$/.test(key);
}

/** The group is open, since a chart, a patch or a platform adds settings of its own. */
export function readPairs(
  { file, masked }: DataFile,
  place: { readonly schema: SchemaId; readonly span: Span; readonly medium?: Medium },
  pairs: readonly DataPair[],
): Reading {
  const { medium = "manifest" } = place;
  // A script may set a key again for its later statements.
  const conditional = masked.generated || medium === "sql";
  const drafts = pairs.filter(isSetting).map((pair) => draftOf(pair, conditional));
  if (drafts.length === 0) return NOTHING;
  const shell = { ...place, file, medium, open: true, add: () => undefined };
  return { groups: [makeGroup(shell, drafts)], problems: [] };
}
