// The FLINK_PROPERTIES variable of Flink's Docker image. Up to 1.18, the image appends it to
// flink-conf.yaml. From 1.19, it deletes every blank of a line, splits it at the first colon, and
// writes the result to config.yaml.
import { type Span, spanAt, textIn, trimmed } from "../../../base/text";
import { atLeast } from "../../../base/version";
import { engineVersion } from "../../../project/engines";
import type { SourceFile } from "../../../project/workspace";
import type { Problem } from "../../problem";
import type { Reading } from "../../setting";
import { type SettingDraft, makeGroup, replace } from "./building";
import { dropped, lineAdder, lineDraft, flatLinesIn, readFlinkLines } from "./flink-lines";
import { commentInValue, keptQuotes } from "./misreadings";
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
    const equals = source === "default" ? undefined : withEqualsSign(file, masked, content);
    if (equals) {
      drafts.push(equals.draft);
      problems.push(equals.problem);
    } else if (hasHole(textIn(text, key))) open = true;
    else if (colon <= 0 || colon === written.length - 1 || /[\s=]/.test(textIn(text, key)))
      problems.push(...dropped(file, content));
    else {
      const value = trimmed(text, { start: content.start + colon + 1, end: content.end });
      const draft = lineDraft(file, { key, value }, masked);
      const asWritten = textIn(text, value);
      // An older image reads a comment, quotes and blanks otherwise. The key's own parser reads
      // those in a list or a map.
      const isUnclear = source === "default" ? /[#"']/ : /#|^[[{].*(?:["']|:\s)/;
      const isKnown = draft.value !== undefined && !isUnclear.test(asWritten);
      const edited = source === "default" ? asWritten : asWritten.replace(/\s/g, "");
      drafts.push({ ...draft, value: isKnown ? edited : undefined });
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

/**
 * The image hands a line to Flink as `-DKEY=VALUE`, and Flink splits that at its first `=`. So
 * `a=4` gives the value `4=`, and `a=b:c` gives `b=c`.
 */
function withEqualsSign(
  file: SourceFile,
  masked: Masked,
  content: Span,
): { draft: SettingDraft; problem: Problem } | undefined {
  const [, name, separator, rest] =
    /^([\w.-]+)(\s*=\s*)(\S.*)/.exec(textIn(masked.text, content)) ?? [];
  if (name === undefined || separator === undefined || rest === undefined) return undefined;
  const key = spanAt(content.start, name.length);
  const value = { start: key.end + separator.length, end: content.end };
  const packed = rest.replace(/\s/g, "");
  const edited = packed.includes(":") ? packed.replace(":", "=") : `${packed}=`;
  const draft = {
    ...lineDraft(file, { key, value }, masked),
    value: hasHole(rest) ? undefined : edited,
    setValue: (fresh: string) => replace(file, { start: key.end, end: value.end }, `: ${fresh}`),
  };
  const repair = { change: () => replace(file, spanAt(key.end, separator.length), ": ") };
  const cause = "equals-in-properties";
  return { draft, problem: { kind: "misread", span: value, cause, key: name, repair } };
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
  if (/^[[{].*:\s/.test(written) && !/":\s/.test(written))
    return [{ kind: "misread", span: valueSpan, cause: "spaces-deleted", key, isMap: true }];
  if (!key.startsWith("env.java.") || !/\s-/.test(written))
    return hasHole(written) ? [] : keptQuotes(file, "flink", key, valueSpan);
  return [{ kind: "misread", span: valueSpan, cause: "spaces-deleted", key }];
}
