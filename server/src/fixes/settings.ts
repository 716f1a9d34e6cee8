// The changes that fixes make to settings. Each is withheld where it would do harm, wherever the
// setting is written.
import { type Format, formatOf } from "../documents/kinds";
import { precedenceOf } from "../jobs/job";
import { groupsAround } from "../options/groups";
import { overriderOf } from "../jobs/replaced-settings";
import { isReadByProject } from "../options/own-keys";
import { changesMeaning, currentName } from "../options/renames";
import {
  type Change,
  type Group,
  type ParentKey,
  type Setting,
  textOf,
  settingIn,
} from "../options/setting";
import { refusalOf } from "../jobs/refusals";
import { subjectOf, variantOf } from "../options/subject";
import { type CommentSyntax, commentsIn, trailingComment } from "../options/sources/comments";

const SYNTAXES: Partial<Record<Format, CommentSyntax>> = {
  java: "jvm",
  scala: "jvm",
  python: "python",
  shell: "shell",
  dockerfile: "shell",
  sql: "sql",
  xml: "xml",
  yaml: "yaml",
};

/**
 * The change, unless it would lose a comment. `more` is the text of another comment that has to
 * stay.
 */
function keepingComments({ file }: Group, change: Change, more = ""): Change {
  const syntax = SYNTAXES[formatOf(file.path) ?? "text"];
  const written = change?.map(({ text }) => text).join("\n") ?? "";
  const replaced = syntax
    ? change?.flatMap((edit) =>
        edit.file === file.path ? commentsIn(file.text, edit, syntax) : [],
      )
    : [];
  return [...(replaced ?? []), more].every((comment) => written.includes(comment.trim()))
    ? change
    : undefined;
}

/** Tells whether the project's code, or another value, asks for the setting by its key. */
function isReadBack(setting: Setting): boolean {
  const { group, key } = setting;
  const isInScript =
    group.medium === "sql" &&
    [`{${key}}`, `:${key}}`].some((name) => group.file.text.includes(name));
  return isInScript || isReadByProject(setting, subjectOf(setting).key);
}

/**
 * Tells whether a command or code of the project overrides a deprecated key by that name, which the
 * new name would outrank.
 */
function isOverriddenByOldName(setting: Setting): boolean {
  const { group, key } = setting;
  if (!subjectOf(setting).facts?.deprecated) return false;
  const above = groupsAround(group.file, group.schema).filter(
    (other) => precedenceOf(other) > precedenceOf(group),
  );
  return above.some((other) => settingIn(other, key));
}

function canRename(setting: Setting, key: string): boolean {
  const renamed = variantOf(setting, key);
  const name = currentName(renamed);
  const isTaken = setting.group.settings.some(
    (other) => other !== setting && (other.key === setting.key || currentName(other) === name),
  );
  // Code that reads a Hadoop key finds it only once it has the prefix.
  const onlyGainsPrefix = subjectOf(renamed).key === setting.key;
  if (isTaken || changesMeaning(setting) || isOverriddenByOldName(setting)) return false;
  return onlyGainsPrefix || !isReadBack(setting);
}

/**
 * The comment that a loader has taken for a part of the value. A `#` in a value that the engine
 * accepts is no comment.
 */
function commentInValue(setting: Setting): string {
  const comment = trailingComment(textOf(setting) ?? "");
  return comment !== "" && refusalOf(setting) ? comment : "";
}

/** Gives a setting another key. */
export function renameSetting(setting: Setting, key: string): Change {
  if (!canRename(setting, key)) return undefined;
  return keepingComments(setting.group, setting.unguardedEdits.rename(key));
}

/** Gives a key of nested YAML another name, and so each of the settings `below` it another key. */
export function renameParent(parent: ParentKey, below: readonly Setting[], name: string): Change {
  const start = parent.key.slice(0, -parent.name.length) + name;
  const isHarmless = below.every((each) =>
    canRename(each, start + each.key.slice(parent.key.length)),
  );
  return isHarmless ? parent.unguardedRename(name) : undefined;
}

/** Gives a setting another value. */
export function changeValue(setting: Setting, value: string): Change {
  const change = setting.unguardedEdits.setValue(value);
  return keepingComments(setting.group, change, commentInValue(setting));
}

/** Removes a setting, unless the project reads it. */
export function removeSetting(setting: Setting): Change {
  if (!overriderOf(setting) && isReadBack(setting)) return undefined;
  return keepingComments(setting.group, setting.unguardedEdits.remove());
}

/** Adds a setting to a group, unless the group sets that key already. */
export function addSetting(group: Group, key: string, value: string): Change {
  const isSet = group.settings.some((each) => each.key === key && !each.conditional);
  return isSet ? undefined : group.unguardedEdits.add(key, value);
}

/** Tells whether a `$` in a value would start a variable, as in a shell or in `s"..."` of Scala. */
export function expandsDollar({ group: { file, medium }, valueSpan }: Setting): boolean {
  const isInterpolated =
    file.path.endsWith(".scala") && file.text.charAt(valueSpan.start - 1) !== '"';
  return file.path.endsWith(".sh") || medium === "compose" || isInterpolated;
}
