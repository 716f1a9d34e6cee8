// The data that a script hands to other tools: JSON, YAML and SQL in words and here-documents, the
// short form of `aws`, and the properties of `gcloud`.
import type { Fragment } from "../../documents/fragment";
import { SETTINGS_MENTION } from "../../documents/mentions";
import { HOLE } from "../../documents/templates";
import type { SourceFile } from "../../project/workspace";
import { readShorthand } from "../../syntax/aws-shorthand";
import { hereDocumentOf } from "../../syntax/bash/here-documents";
import type { ScriptCommand } from "../../syntax/bash/script";
import type { Word } from "../../syntax/bash/words";
import { type DataNode, type DataText, fieldOf, spanInFile, textOfData } from "../../syntax/data";
import { readJson } from "../../syntax/json";
import { NOTHING, type Reading } from "../setting";
import type { ScriptDataReader } from "./commands";
import { joined } from "./files/building";
import { type CommandText, fragmentOfLines, fragmentOfWord } from "./shell/command-text";
import { readWordList } from "./structured/launches";
import { type DataFile, partOfText } from "./structured/pairs";
import { DataWalk } from "./structured/walk";

const TAKES_DATA = /(?:^|\/)(?:aws|gcloud|az|databricks|curl|kubectl|oc|helm|sql-client\.sh)$/;
const DATA_FILE = /\.(?:json|ya?ml|sql)$/;
const FLINKS_OWN_FILE = /(?:flink-conf|config)\.yaml$/;

function dataFileOf(file: SourceFile): DataFile {
  return { file, masked: { text: file.text, generated: false } };
}

function walked(file: SourceFile, root: DataNode | undefined): Reading {
  const walk = new DataWalk(dataFileOf(file));
  if (root) walk.visit(root, "", 1);
  return joined(walk.readings);
}

function textNode(content: Fragment): DataText {
  return {
    kind: "text",
    content,
    span: spanInFile(content, { start: 0, end: content.text.length }),
  };
}

/** Reads `a=1,b=2`, or `^#^a=1#b=2` with a separator of its own. */
function propertiesOf(list: DataText): DataNode {
  const { text } = list.content;
  const [lead = "", separator = ","] = /^\^([^^]+)\^/.exec(text) ?? [];
  const content = list.content.within((edit) => (edit.includes(separator) ? undefined : edit));
  let offset = lead.length;
  const entries = text
    .slice(offset)
    .split(separator)
    .flatMap((item) => {
      const [start, equals] = [offset, offset + item.indexOf("=")];
      offset += item.length + separator.length;
      const part = (from: number, to: number) => partOfText({ ...list, content }, from, to);
      return equals > start
        ? { key: part(start, equals), value: part(equals + 1, start + item.length) }
        : [];
    });
  return { kind: "map", span: list.span, entries };
}

function readShortForm(file: SourceFile, content: Fragment): Reading {
  const root = readShorthand(content);
  const args = fieldOf(root, "args");
  const isSparkStep = textOfData(fieldOf(root, "type"))?.toLowerCase() === "spark";
  return isSparkStep && args?.kind === "list"
    ? readWordList(dataFileOf(file), args.items, "spark-submit")
    : walked(file, root);
}

function readJsonWord(source: CommandText, word: Word): Reading {
  const start = /^(?:--[\w-]+=)?\s*(?=[[{])/.exec(word.text)?.[0].length;
  if (start === undefined || !SETTINGS_MENTION.test(word.text)) return NOTHING;
  return walked(source.file, readJson(fragmentOfWord(source, word).slice(start)));
}

function readArguments(source: CommandText, { words }: ScriptCommand): Reading[] {
  const runs = (tool: string): boolean =>
    words.some(({ text }) => text === tool || text.endsWith(`/${tool}`));
  const [isAws, isGcloud] = [runs("aws"), runs("gcloud")];
  return words.map((word, i) => {
    const lead = /^--[\w-]+=/.exec(word.text)?.[0] ?? "";
    const flag = lead.slice(0, -1) || words[i - 1]?.text;
    const content = (): Fragment => fragmentOfWord(source, word).slice(lead.length);
    if (isGcloud && flag === "--properties")
      return walked(source.file, propertiesOf(textNode(content())));
    const isShortForm = isAws && /^\w+=/.test(word.text.slice(lead.length));
    return isShortForm ? readShortForm(source.file, content()) : readJsonWord(source, word);
  });
}

function readLines(source: CommandText, command: ScriptCommand): Reading {
  const { words, pipesTo, outputs } = command;
  const lines = hereDocumentOf(source.text, command);
  if (!lines || outputs.some(({ text }) => FLINKS_OWN_FILE.test(text))) return NOTHING;
  const content = fragmentOfLines(source, lines).replaceAll(/\{\{.*?\}\}/g, (tag) =>
    tag.standingFor(HOLE),
  );
  const isData =
    /^\s*[[{]/.test(content.text) ||
    outputs.some(({ text }) => DATA_FILE.test(text)) ||
    [...words, ...(pipesTo?.words ?? [])].some(({ text }) => TAKES_DATA.test(text));
  return isData ? walked(source.file, textNode(content)) : NOTHING;
}

export const SCRIPT_DATA: ScriptDataReader = {
  inValue: readJsonWord,
  inCommand(source, command) {
    const onlyShows = command.words[0]?.text === "echo" && !command.outputs[0] && !command.pipesTo;
    return onlyShows
      ? NOTHING
      : joined([...readArguments(source, command), readLines(source, command)]);
  },
};
