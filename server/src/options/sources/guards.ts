// What no change to a setting may do, wherever the setting is written. Every source builds its
// settings through `guarded`.
import { groupsAround, settingIn } from "../groups";
import { overriderOf } from "../overrides";
import { isReadByProject } from "../own-keys";
import { changesMeaning, currentName } from "../renames";
import { type Change, type Group, type Setting, textOf } from "../setting";
import { refusalOf, subjectOf, variantOf } from "../subject";
import { type CommentSyntax, commentsIn, trailingComment } from "./comments";

const SYNTAXES: readonly (readonly [RegExp, CommentSyntax])[] = [
  [/\.(?:java|scala)$/, "jvm"],
  [/\.py$/, "python"],
  [/\.sh$/, "shell"],
  [/\.sql$/, "sql"],
  [/\.xml$/, "xml"],
  [/\.ya?ml$/, "yaml"],
];

/**
 * The change, unless it would lose a comment. `more` is the text of another comment that has to
 * stay.
 */
function keepingComments({ file }: Group, change: Change, more = ""): Change {
  const syntax = SYNTAXES.find(([name]) => name.test(file.path))?.[1];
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

/** Whether the project's code, or another value, asks for the setting by its key. */
function isReadBack(setting: Setting): boolean {
  const { group, key } = setting;
  const isInScript =
    group.medium === "sql" &&
    [`{${key}}`, `:${key}}`].some((name) => group.file.text.includes(name));
  return isInScript || isReadByProject(setting, subjectOf(setting).key);
}

/**
 * Whether a command or code of the project overrides a deprecated key by that name, which the new
 * name would outrank.
 */
function isOverriddenByOldName(setting: Setting): boolean {
  const { group, key } = setting;
  if (!subjectOf(setting).facts?.deprecated) return false;
  const above = groupsAround(group.file, group.system).filter(
    (other) => precedence(other) > precedence(group),
  );
  return above.some((other) => settingIn(other, key));
}

function precedence({ medium }: Group): number {
  return medium === "code" || medium === "sql" ? 2 : medium === "command-line" ? 1 : 0;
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

/** A setting whose changes are withheld where they would do harm. */
export function guarded(written: Setting): Setting {
  const { group } = written;
  const setting: Setting = {
    ...written,
    rename: (key) =>
      canRename(setting, key) ? keepingComments(group, written.rename(key)) : undefined,
    setValue: (value) => keepingComments(group, written.setValue(value), commentInValue(setting)),
    remove: () =>
      overriderOf(setting) || !isReadBack(setting)
        ? keepingComments(group, written.remove())
        : undefined,
  };
  return setting;
}

/** A group's `add`, which is withheld for a key that the group sets already. */
export function guardedAdd(settings: readonly Setting[], add: Group["add"]): Group["add"] {
  return (key, value) =>
    settings.some((each) => each.key === key && !each.conditional) ? undefined : add(key, value);
}
