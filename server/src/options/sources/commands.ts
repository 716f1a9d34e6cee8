// Launchers' command lines, wherever they stand: in a script, in shell text inside another file, or
// as a list of words.
import { Fragment } from "../../documents/fragment";
import { mask } from "../../documents/templates";
import type { SourceFile } from "../../project/workspace";
import { hereDocumentOf } from "../../syntax/bash/here-documents";
import { readScript, type ScriptCommand } from "../../syntax/bash/script";
import { splitAtBlanks, verbatimWord, type Word } from "../../syntax/bash/words";
import { NOTHING, type Reading } from "../setting";
import { joined } from "./files/building";
import { breakProblems, lineEndingProblems } from "./shell/breaks";
import {
  type CommandText,
  fragmentOfLines,
  fragmentOfWord,
  fragmentText,
} from "./shell/command-text";
import { commandProblems } from "./shell/faults";
import { launchGroup } from "./shell/groups";
import { LAUNCHER_NAMES, launchOf, optionsForWrapper } from "./shell/launchers";
import { readPropertiesVariable, readWrittenSettings } from "./shell/written-files";

/** Shell text without a match holds nothing for this reader. */
export const MAY_HOLD_COMMAND = new RegExp(
  String.raw`(?<![\w.-])(?:${LAUNCHER_NAMES})(?=["']?(?:[\s,\]]|$))|--conf\b|SPARK_?SUBMIT|\$\{?FLINK|` +
    String.raw`FLINK_PROPERTIES|flink-conf\.yaml|config\.yaml|spark-defaults|standalone-job|(?:job|task)manager["\s]`,
);

/** Reads what else a script may hold, in a command or in the value of a variable. */
export interface ScriptDataReader {
  inCommand(source: CommandText, command: ScriptCommand): Reading;
  inValue(source: CommandText, word: Word): Reading;
}

const SHELL = /(?:^|\/)(?:ba|z|da)?sh$/;
const PROPERTIES = /^(?:--env=|-e)?FLINK_PROPERTIES=/;
const MAX_NESTING = 3;

function readWords(source: CommandText, words: readonly Word[]): Reading {
  const launch = launchOf(words) ?? optionsForWrapper(words);
  if (!launch) return NOTHING;
  return {
    groups: [launchGroup(source, launch, words)],
    problems: commandProblems(source, launch),
  };
}

/** Returns the word after `sh -c`, or the text that `ssh` or `eval` hands to a shell. */
function scriptAmong<T extends { readonly text: string }>(words: readonly T[]): T | undefined {
  const shell = words.findIndex(({ text }) => SHELL.test(text) || text === "su");
  const flag = words.findIndex(({ text }, i) => i > shell && /^-[a-z]*c[a-z]*$/.test(text));
  const flagsOnly = words.slice(shell + 1, flag).every(({ text }) => !/[./]/.test(text));
  if (shell >= 0 && flag > 0 && flagsOnly) return words[flag + 1];
  const last = words.at(-1);
  return /^(?:ssh|eval)$/.test(words[0]?.text ?? "") && /\s/.test(last?.text ?? "")
    ? last
    : undefined;
}

function nestedScript(source: CommandText, command: ScriptCommand): Fragment | undefined {
  const { words, outputs, pipesTo } = command;
  const word = scriptAmong(words);
  if (word) return fragmentOfWord(source, word);
  const runsLines =
    [...words, ...(pipesTo?.words ?? [])].some(({ text }) => SHELL.test(text) || text === "ssh") ||
    outputs.some(({ text }) => text.endsWith(".sh"));
  const lines = runsLines ? hereDocumentOf(source.text, command) : undefined;
  return lines && fragmentOfLines(source, lines);
}

export function readCommands(source: CommandText, more?: ScriptDataReader, depth = 0): Reading {
  const { file, text } = source;
  const { commands, unusedLists, assignments } = readScript(file.workspace.toolkit.parse, text);
  const readCommand = (command: ScriptCommand): Reading[] => {
    const script = depth < MAX_NESTING ? nestedScript(source, command) : undefined;
    if (script) return [readCommands(fragmentText(file, script, "shell"), more, depth + 1)];
    const variables = command.words.flatMap((word) => {
      const lead = PROPERTIES.exec(word.text)?.[0];
      return lead ? readPropertiesVariable(source, word, lead.length) : [];
    });
    const own = [readWords(source, command.words), readWrittenSettings(source, command)];
    return [...own, ...variables, more?.inCommand(source, command) ?? NOTHING];
  };
  const launches = source.isWholeFile ? commands.filter(({ words }) => launchOf(words)) : [];
  const problems = [
    ...launches.flatMap((command) => breakProblems(file, command)),
    ...lineEndingProblems(file, launches),
  ];
  return joined([
    ...commands.flatMap(readCommand),
    ...unusedLists.map((words) => readWords(source, words)),
    ...assignments
      .filter(({ name, isArray }) => name === "FLINK_PROPERTIES" && !isArray)
      .flatMap(({ words }) => words.map((word) => readPropertiesVariable(source, word, 0))),
    ...assignments.flatMap(({ words }) =>
      words.flatMap((word) => more?.inValue(source, word) ?? []),
    ),
    { groups: [], problems },
  ]);
}

/** Reads the launchers' commands in some shell text, such as the script after `sh -c`. */
export function readShellText(file: SourceFile, script: Fragment): Reading {
  const mayHold = MAY_HOLD_COMMAND.test(script.text);
  return mayHold ? readCommands(fragmentText(file, script, "shell")) : NOTHING;
}

function readListed(source: CommandText, words: readonly Word[], launcher?: string): Reading {
  const lead = launcher?.split(" ").map((name) => ({ ...verbatimWord(name, 0), end: 0 })) ?? [];
  return readWords(source, [...lead, ...words]);
}

/**
 * Reads a command whose words are given one by one, such as a container's `command` and `args`.
 * Templates in them are unknown. `launcher` names the program where the words are only its
 * arguments, as in "spark-submit".
 */
export function readCommandWords(
  file: SourceFile,
  items: readonly Fragment[],
  launcher?: string,
): Reading {
  const script = launcher === undefined ? scriptAmong(items) : undefined;
  if (script) return readShellText(file, script);
  let offset = 0;
  const words = items.map(({ text }) => {
    const word = verbatimWord(mask(text).text, offset);
    offset = word.end;
    return word;
  });
  return readListed(fragmentText(file, Fragment.join(items), "list"), words, launcher);
}

/** Reads the options of `spark-submit` in one text, such as EMR's `sparkSubmitParameters`. */
export function readSubmitParameters(file: SourceFile, parameters: Fragment): Reading {
  const text = mask(parameters.text).text.replace(/\\(?=\r?\n)/g, " ");
  const words = splitAtBlanks(verbatimWord(text, 0));
  return readListed(fragmentText(file, parameters, "list"), words, "spark-submit");
}
