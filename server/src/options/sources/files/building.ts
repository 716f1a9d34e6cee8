// What the readers of files share: making a group, and changing lines.
import { type Span, spanAt, textIn } from "../../../base/text";
import { indentAt, lineEnd, lineEnding, lineStart } from "../../../base/layout";
import type { SourceFile } from "../../../project/workspace";
import type { Problem } from "../../problem";
import type {
  Change,
  Group,
  GroupEdits,
  Reading,
  Replacement,
  Setting,
  SettingEdits,
} from "../../setting";
import { MAX_YAML_DEPTH } from "../../../syntax/yaml";
import { NOTHING } from "../../setting";
import { trailingComment } from "../comments";

export type SettingDraft = Omit<Setting, "group" | "unguardedEdits"> & SettingEdits;

/**
 * Where a template controls the lines, none may be added, moved or removed: it could end up in
 * another branch.
 */
function inPlaceOnly(draft: SettingDraft): SettingDraft {
  const staysInPlace = (change: Change): Change =>
    change?.every(({ start, end }) => start >= draft.keySpan.start && end <= draft.keySpan.end)
      ? change
      : undefined;
  return { ...draft, rename: (key) => staysInPlace(draft.rename(key)), remove: () => undefined };
}

export function makeGroup(
  { add, ...shell }: Omit<Group, "settings" | "timing" | "unguardedEdits"> & GroupEdits,
  drafts: readonly SettingDraft[],
): Group {
  const settings: Setting[] = [];
  const isTemplated = drafts.some(({ conditional }) => conditional);
  const unguardedEdits = { add: isTemplated ? () => undefined : add };
  const group: Group = { ...shell, timing: "start", settings, unguardedEdits };
  for (const draft of drafts) {
    const { rename, setValue, remove, ...facts } = isTemplated ? inPlaceOnly(draft) : draft;
    settings.push({ ...facts, group, unguardedEdits: { rename, setValue, remove } });
  }
  return group;
}

/**
 * The engine gets nothing from the file as it stands, and what it will hold once it is mended is
 * not known.
 */
export function unreadable(
  shell: Pick<Group, "file" | "schema" | "medium" | "span">,
  problems: readonly Problem[],
): Reading {
  return { groups: [makeGroup({ ...shell, open: true, add: () => undefined }, [])], problems };
}

export function joined(readings: readonly Reading[]): Reading {
  if (readings.every((each) => each === NOTHING)) return NOTHING;
  return {
    groups: readings.flatMap(({ groups }) => groups),
    problems: readings.flatMap(({ problems }) => problems),
    tables: readings.flatMap(({ tables }) => tables ?? []),
  };
}

export function whole(file: SourceFile): Span {
  return { start: 0, end: file.text.length };
}

export function replace(file: SourceFile, { start, end }: Span, text: string): Replacement[] {
  return [{ file: file.path, start, end, text }];
}

/** The comment that ends a value of a line-based format, as a line of its own. */
export function commentsEnding(value: string): string[] {
  const words = /\s(?:#|!|\/\/)|#\s/.test(value) ? trailingComment(value) : "";
  return words === "" ? [] : [`# ${words}`];
}

/**
 * Replaces the value of the entry that starts at `entryStart`. A comment that the loader took for a
 * part of it moves above.
 */
export function replaceValue(
  file: SourceFile,
  entryStart: number,
  span: Span,
  value: string,
): Replacement[] {
  const { text } = file;
  const old = textIn(text, span);
  const lost = value.includes(trailingComment(old)) ? [] : commentsEnding(old);
  const above = spanAt(lineStart(text, entryStart));
  const moved = lost.flatMap((comment) =>
    replace(file, above, indentAt(text, entryStart) + comment + lineEnding(text)),
  );
  return [...moved, ...replace(file, span, value)];
}

/** Puts a line below the line of `offset`, or in its place if that is empty. */
export function addLine(file: SourceFile, offset: number, line: string): Replacement[] {
  const end = lineEnd(file.text, offset);
  const eol = lineEnding(file.text);
  return replace(file, spanAt(end), lineStart(file.text, end) === end ? line + eol : eol + line);
}

/** Returns the problem of YAML that nests too deeply to be read. */
export function tooDeep(region: Span): Problem {
  return { kind: "past-limit", span: spanAt(region.start), cause: "depth", levels: MAX_YAML_DEPTH };
}
