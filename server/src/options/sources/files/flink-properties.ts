// The FLINK_PROPERTIES variable of Flink's Docker image. Up to 1.18, the image appends it to
// flink-conf.yaml. From 1.19, it deletes every blank of a line, splits it at the first colon, and
// writes the result to config.yaml.
import { type Span, spanAt, textIn, trimmed } from "../../../base/text";
import { atLeast } from "../../../base/version";
import { engineVersion } from "../../../project/engines";
import type { SourceFile } from "../../../project/workspace";
import type { Problem } from "../../problem";
import type { Reading } from "../../setting";
import { type SettingDraft, makeGroup } from "./building";
import { dropped, lineAdder, lineDraft, flatLinesIn, readFlinkLines } from "./flink-lines";
import { commentInValue } from "./misreadings";
import { hasHole, type Masked } from "../../../documents/templates";

export function readFlinkProperties(file: SourceFile, masked: Masked, region: Span): Reading {
  const { version, source } = engineVersion(file, "flink");
  if (!atLeast(version, "1.19")) return readFlinkLines(file, masked, region, "compose");
  const { text } = masked;
  const { lines, problems } = flatLinesIn(file, text, region);
  const drafts: SettingDraft[] = [];
  let open = masked.generated;
  for (const line of lines) {
    const content = trimmed(text, line);
    const written = textIn(text, content);
    const colon = written.indexOf(":");
    const key = trimmed(text, colon < 0 ? content : spanAt(content.start, colon));
    if (written === "" || written.startsWith("#")) continue;
    if (hasHole(textIn(text, key))) open = true;
    else if (colon <= 0 || colon === written.length - 1 || /[\s=]/.test(textIn(text, key)))
      problems.push(...dropped(file, content));
    else {
      const value = trimmed(text, { start: content.start + colon + 1, end: content.end });
      const draft = lineDraft(file, { key, value }, masked);
      // What an image makes of a comment or of quotes depends on its version and on the type of the
      // key.
      const isPlain = !/[#"']/.test(textIn(text, value));
      drafts.push(isPlain ? draft : { ...draft, value: undefined });
      if (source !== "default") problems.push(...misreadings(file, text, draft));
    }
  }
  const shell = {
    file,
    schema: "flink",
    medium: "compose",
    span: region,
    open,
    add: lineAdder(file, region),
  } as const;
  return { groups: [makeGroup(shell, drafts)], problems };
}

function misreadings(
  file: SourceFile,
  text: string,
  { key, keySpan, valueSpan }: SettingDraft,
): Problem[] {
  const written = textIn(text, valueSpan);
  const hash = written.search(/(?<=\s)#/);
  if (hash >= 0)
    return [
      commentInValue(file, key, keySpan.start, { ...valueSpan, start: valueSpan.start + hash }),
    ];
  if (!key.startsWith("env.java.") || !/\s-/.test(written)) return [];
  return [{ kind: "misread", span: valueSpan, cause: "spaces-deleted", key }];
}
