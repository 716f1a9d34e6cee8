// The settings that a script writes into an engine's files, with `echo`, `sed` or a here-document.
import { type Span, spanAt } from "../../../base/text";
import type { Fragment } from "../../../documents/fragment";
import { hasHole, HOLE, mask, type Masked } from "../../../documents/templates";
import { usesEngine } from "../../../project/engines";
import type { SourceFile } from "../../../project/workspace";
import { hereDocumentOf } from "../../../syntax/bash/here-documents";
import type { ScriptCommand } from "../../../syntax/bash/script";
import type { Word } from "../../../syntax/bash/words";
import { FLINK_NAMESPACE } from "../../../documents/mentions";
import { NOTHING, type Reading } from "../../setting";
import { joined, makeGroup, type SettingDraft } from "../files/building";
import { readFlinkLines } from "../files/flink-lines";
import { readFlinkProperties } from "../files/flink-properties";
import { readFlinkYaml } from "../files/flink-yaml";
import { type CommandText, fragmentOfWord } from "./command-text";

type WrittenFile = "flink-conf.yaml" | "config.yaml" | "spark-properties";

const PAIR = {
  flink: /^([a-z][\w.-]*)(: +)(\S.*?)[ \t]*$/gm,
  spark: /(?<=^[ \t]*)([a-z][\w.-]*)([ \t]*[=:][ \t]*|[ \t]+)(\S.*?)[ \t]*$/gm,
};

/** Other programs have a config.yaml too, so its folder or its keys must tell. */
function fileNamed(
  { text: path }: Word,
  file: SourceFile,
  content: string,
): WrittenFile | undefined {
  if (/(?:^|[/\0])spark-defaults\.conf$/.test(path)) return "spark-properties";
  if (/(?:^|[/\0])flink-conf\.yaml$/.test(path)) return "flink-conf.yaml";
  if (!/(?:^|[/\0])config\.yaml$/.test(path)) return undefined;
  const isInFlinksFolder =
    /flink[\w.-]*\/conf\/config\.yaml$/.test(path) ||
    (/^(?:\.\/)?conf\/config\.yaml$/.test(path) && usesEngine(file, "flink"));
  const hasFlinksKey = FLINK_NAMESPACE.test(content) || /^\s*(?:job|task)manager:/m.test(content);
  return isInFlinksFolder || hasFlinksKey ? "config.yaml" : undefined;
}

/** Reads the lines that hold a whole key and its value. The file has other lines too. */
function readPairs(file: SourceFile, medium: WrittenFile, lines: Fragment): Reading {
  const schema = medium === "spark-properties" ? "spark" : "flink";
  const rewrite = (span: Span, text: string) => {
    const edit = /[#\\\r\n/|&%]/.test(text) ? undefined : lines.edit(span, text);
    return edit && [edit];
  };
  const drafts = [...lines.text.matchAll(PAIR[schema])].flatMap((match): SettingDraft[] => {
    const [, key = "", separator = "", value = ""] = match;
    const keyPart = spanAt(match.index, key.length);
    const valuePart = spanAt(keyPart.end + separator.length, value.length);
    const [keySpan, valueSpan] = [lines.locate(keyPart), lines.locate(valuePart)];
    const isPlain = !hasHole(value) && !/[#\\&]|^["'[{|>*]/.test(value);
    if (!keySpan || !valueSpan) return [];
    return [
      {
        key,
        keySpan,
        value: isPlain ? value : undefined,
        valueSpan,
        conditional: true,
        rename: (fresh) => rewrite(keyPart, fresh),
        setValue: (fresh) => (isPlain ? rewrite(valuePart, fresh) : undefined),
        remove: () => undefined,
      },
    ];
  });
  const span = lines.locate({ start: 0, end: lines.text.length });
  if (!span || drafts.length === 0) return NOTHING;
  const shell = { file, schema, medium, span, open: true, add: () => undefined } as const;
  return { groups: [makeGroup(shell, drafts)], problems: [] };
}

/**
 * Returns a text in which a part of the script has its place in the file, as the readers of files
 * need it. That takes a part that is written without escapes or gaps.
 */
function inPlace(source: CommandText, part: Span): { masked: Masked; region: Span } | undefined {
  const region = source.inFile(part);
  if (!region || region.end - region.start !== part.end - part.start) return undefined;
  const written = source.text
    .slice(part.start, part.end)
    .replace(/`[^`\n]*`|\\.|\$[\d@*]/g, (found) => HOLE.repeat(found.length))
    .replace(/^\t+/gm, (tabs) => " ".repeat(tabs.length));
  const text = `${" ".repeat(Math.max(region.start - 1, 0))}\n${mask(written).text}`;
  return { masked: { text, generated: true }, region };
}

/** A repair would be spelled for the engine's file, and not for the script around it. */
function withoutRepairs({ groups, problems }: Reading): Reading {
  return { groups, problems: problems.map((problem) => ({ ...problem, repair: undefined })) };
}

function readHereDocument(source: CommandText, command: ScriptCommand): Reading {
  const { file, text } = source;
  const lines = command.outputs.length > 0 ? hereDocumentOf(text, command) : undefined;
  if (!lines) return NOTHING;
  const content = source.fragment.slice(lines.start, lines.end);
  const medium = command.outputs.map((path) => fileNamed(path, file, content.text)).find(Boolean);
  if (!medium) return NOTHING;
  const place = medium === "spark-properties" ? undefined : inPlace(source, lines);
  if (!place) {
    const expansion = /\$[\w{(@*].*|`.*|\{\{.*/g;
    return readPairs(
      file,
      medium,
      content.replaceAll(expansion, (rest) => rest.standingFor(HOLE)),
    );
  }
  const { masked, region } = place;
  return withoutRepairs(
    medium === "config.yaml"
      ? readFlinkYaml(file, masked, region)
      : readFlinkLines(file, masked, region, medium),
  );
}

/** Returns the texts that a command prints, or that `sed` puts in the place of others. */
function linesOf(source: CommandText, [name, ...args]: readonly Word[]): Fragment[] {
  const operands = args.filter(({ text }) => !/^-[a-zA-Z]+$/.test(text));
  const texts = operands.map((word) =>
    fragmentOfWord(source, word).replaceAll(/\\n/g, (escape) => escape.standingFor("\n")),
  );
  if (name?.text === "printf")
    return texts.map((text) => text.replaceAll(/%[\w.-]+/g, (field) => field.standingFor(HOLE)));
  if (name?.text === "echo") {
    const [first, last] = [operands[0], operands.at(-1)];
    if (!first || !last || first === last) return texts;
    const whole = source.fragment.slice(first.start, last.end);
    return /^[\w.:=/ \t-]+$/.test(whole.text) ? [whole.within(onlyPlain)] : [];
  }
  return texts.flatMap((script) => {
    // Only the replacement of a whole line shows a whole key and a whole value.
    const found = /^(s([/|#@])(?:(?!\2).)*\.\*\$?\2|\$ ?a[ \\]?)((?:(?!\2).)+|.+)/.exec(
      script.text,
    );
    const [, lead = "", , line = ""] = found ?? [];
    return found && /^[\w-]+\./.test(line)
      ? script.slice(lead.length, lead.length + line.length)
      : [];
  });
}

function onlyPlain(text: string): string | undefined {
  return /^[\w.:=/-]+$/.test(text) ? text : undefined;
}

export function readWrittenSettings(source: CommandText, command: ScriptCommand): Reading {
  const { words, outputs } = command;
  const name = words[0]?.text;
  if (name !== "echo" && name !== "printf" && name !== "sed")
    return readHereDocument(source, command);
  const paths = name === "sed" ? words.slice(-1) : outputs;
  if (!paths.some(({ text }) => /\.(?:yaml|conf)$/.test(text))) return NOTHING;
  return joined(
    linesOf(source, words).map((lines) => {
      const medium = paths.map((path) => fileNamed(path, source.file, lines.text)).find(Boolean);
      return medium ? readPairs(source.file, medium, lines) : NOTHING;
    }),
  );
}

/** Reads the value of FLINK_PROPERTIES, which starts at `from` in a word. */
export function readPropertiesVariable(source: CommandText, word: Word, from: number): Reading {
  const origins = word.origins.slice(from);
  const [first, last] = [origins[0], origins.at(-1)];
  const isOneString = origins.every(({ quote }) => quote === first?.quote);
  if (!first || !last || !isOneString || /["'\\]/.test(word.text)) return NOTHING;
  const place = inPlace(source, { start: first.start, end: last.end });
  const isContinued = source.text.slice(first.start, last.end).includes("\\");
  if (!place || isContinued) return NOTHING;
  return withoutRepairs(readFlinkProperties(source.file, place.masked, place.region));
}
