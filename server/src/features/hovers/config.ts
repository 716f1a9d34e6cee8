import { code, escapeMarkdown } from "../../base/markdown";
import { contains } from "../../base/text";
import { memoryTable } from "./flink-memory";
import { readingOf } from "../../options/groups";
import { type Setting, textOf } from "../../options/setting";
import { localityTable } from "./locality-waits";
import { subjectOf, variantOf } from "../../options/subject";
import type { SourceFile } from "../../project/workspace";
import type { Hover } from "../hover";
import { explanation, whyUnread } from "./config-explanation";
import { type IsShown, section } from "./layout";

/** A key wins over a value, since the value of a map holds keys. */
export function settingAt(file: SourceFile, offset: number): Setting | undefined {
  const settings = readingOf(file).groups.flatMap((group) => group.settings);
  return (
    settings.find(({ keySpan }) => contains(keySpan, offset)) ??
    settings.find(({ valueSpan }) => contains(valueSpan, offset))
  );
}

function markdownFor(setting: Setting, isShown: IsShown): string | undefined {
  const subject = subjectOf(setting);
  const { catalog, key, facts } = subject;
  if (!facts) {
    const why = whyUnread(subject);
    return why && !isShown(why) ? section(catalog.title, [`${escapeMarkdown(why)}.`]) : undefined;
  }
  const text = textOf(setting);
  const plain = text === undefined ? undefined : catalog.plain(variantOf(setting, key));
  const value = text && plain && `${code(text)} is ${escapeMarkdown(plain)}.`;
  return explanation(setting.group.file.workspace.toolkit, subject, [
    value,
    memoryTable(setting),
    localityTable(setting),
  ]);
}

export function settingHover(
  file: SourceFile,
  offset: number,
  isShown: IsShown,
): Hover | undefined {
  const setting = settingAt(file, offset);
  const markdown = setting && markdownFor(setting, isShown);
  if (!setting || !markdown) return undefined;
  return {
    span: contains(setting.keySpan, offset) ? setting.keySpan : setting.valueSpan,
    markdown,
  };
}
