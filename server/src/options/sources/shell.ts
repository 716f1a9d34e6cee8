// Settings on the command lines of the engines' launchers, in shell scripts.
import { Lines } from "../../base/lines";
import { contains, type Span } from "../../base/text";
import { readScript } from "../../syntax/bash/script";
import { type Quote, quoted, readCommand, UNKNOWN, type Word } from "../../syntax/bash/words";
import type { SourceFile } from "../../project/workspace";
import {
  type Change,
  type Group,
  NOTHING,
  type Reading,
  type Setting,
  type CompletionContext,
  type Source,
} from "../setting";
import { programOf } from "./program";
import { breakProblems, lineEndingProblems } from "./shell/breaks";
import {
  type LaunchCommand,
  LAUNCHER_NAMES,
  launchOf,
  type LauncherOption,
} from "./shell/launchers";

const NAMES_LAUNCHER = new RegExp(`(?<![\\w.-])(?:${LAUNCHER_NAMES})(?=["']?\\s)`, "g");

/** Some characters of a word, with the quotes that are open at either end. */
interface Part extends Span {
  readonly text: string;
  readonly quotes: readonly [Quote, Quote];
}

function partOf({ text, origins, start }: Word, from: number, to = text.length): Part {
  const [first, last] = [origins[from], origins[to - 1]];
  if (first && last && from < to)
    return {
      text: text.slice(from, to),
      start: first.start,
      end: last.end,
      quotes: [first.quote, last.quote],
    };
  const { end = start, quote = "" } = last ?? {};
  return { text: "", start: end, end, quotes: [quote, quote] };
}

function rewrite(
  file: SourceFile,
  { start, end, quotes: [before, after] }: Part,
  value: string,
): Change {
  return [
    {
      file: file.path,
      start,
      end,
      text: quoted(value, before) + (before === after ? "" : before + after),
    },
  ];
}

/** Returns the start of the blanks and continuations before `offset`. */
function gapStart(text: string, offset: number): number {
  for (let at = offset; ;) {
    const gap = /(?:[ \t]|\\\r?\n)$/.exec(text.slice(Math.max(0, at - 3), at));
    if (!gap) return at;
    at -= gap[0].length;
  }
}

function removal(
  { path: file, text }: SourceFile,
  { flag, word, valueWord = word }: LauncherOption,
): Change {
  const start = gapStart(text, flag.start);
  // An expansion may run a command, assign a variable or bring more arguments, and a redirection
  // may stand between the words.
  const doesMore =
    valueWord.splits || /\$\(|`|\$\{\w+:?[=?]|[<>]/.test(text.slice(flag.start, valueWord.end));
  return doesMore || /[\r\n]/.test(text.charAt(start - 1))
    ? undefined
    : [{ file, start, end: valueWord.end, text: "" }];
}

function settingOf(group: Group, option: LauncherOption): Setting | undefined {
  const { file } = group;
  const { flag, word, from, implies, valueWord } = option;
  const equals = implies ? from - 1 : word.text.indexOf("=", from);
  const isKeyAlone = !implies && equals < 0;
  const bare = isKeyAlone && !valueWord;
  const key = implies
    ? partOf(flag, 0, flag === word ? equals : undefined)
    : partOf(word, from, isKeyAlone ? undefined : equals);
  if (key.text === "" || key.text.includes(UNKNOWN) || (bare && group.schema === "spark"))
    return undefined;
  const value = valueWord
    ? partOf(valueWord, 0)
    : partOf(word, bare ? word.text.length : equals + 1);
  /** One variable holds both the key and the value. */
  const joined = value.start < key.end;
  return {
    group,
    key: implies ?? key.text,
    keySpan: { start: key.start, end: key.end },
    value: bare ? "true" : value.text.includes(UNKNOWN) ? undefined : value.text,
    valueSpan: bare ? { start: key.start, end: key.end } : { start: value.start, end: value.end },
    implied: implies !== undefined,
    unguardedEdits: {
      rename: (name) => (implies || joined ? undefined : rewrite(file, key, name)),
      setValue: (text) => (joined ? undefined : rewrite(file, value, bare ? `=${text}` : text)),
      remove: () => removal(file, option),
    },
  };
}

function addition(
  { path: file, text }: SourceFile,
  launch: LaunchCommand,
  key: string,
  value: string,
): Change {
  const last = launch.options.at(-1);
  const { end } = last?.valueWord ?? last?.word ?? launch.anchor;
  const gap = last ? text.slice(gapStart(text, last.flag.start), last.flag.start) : "";
  const option = (launch.engine === "spark" ? "--conf " : "-D") + quoted(`${key}=${value}`, "");
  return [
    {
      file,
      start: end,
      end,
      text: (/^[ \t]/.test(gap) && !text.endsWith("\n", end) ? gap : " ") + option,
    },
  ];
}

const MAIN_CLASS_FLAGS = { spark: ["--class"], flink: ["--class", "-c", "--job-classname"] };

function mainClassIn(args: readonly string[], { engine }: LaunchCommand): string | undefined {
  const parts = args.flatMap((arg) => (arg.startsWith("--") ? arg.split("=") : arg));
  const flag = parts.findIndex((part) => MAIN_CLASS_FLAGS[engine].includes(part));
  return flag < 0 ? undefined : parts[flag + 1];
}

function groupOf(file: SourceFile, launch: LaunchCommand, words: readonly Word[]): Group {
  const args = words.slice(words.indexOf(launch.anchor)).map(({ text }) => text);
  const settings: Setting[] = [];
  const computed = ({ word, from, implies }: LauncherOption): boolean =>
    !implies && /^[^=]*\0/.test(word.text.slice(from));
  const group: Group = {
    file,
    schema: launch.engine,
    medium: "command-line",
    timing: "start",
    span: { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 },
    program: programOf(mainClassIn(args, launch), args),
    settings,
    open: launch.open || launch.options.some(computed),
    unguardedEdits: { add: (key, value) => addition(file, launch, key, value) },
  };
  // A flag such as --driver-memory wins over --conf, wherever it stands.
  const ordered = [...launch.options].sort(
    (a, b) => Number(Boolean(a.implies)) - Number(Boolean(b.implies)),
  );
  for (const option of ordered) {
    const setting = settingOf(group, option);
    if (setting) settings.push(setting);
  }
  return group;
}

function read(file: SourceFile): Reading {
  if (file.text.search(NAMES_LAUNCHER) < 0) return NOTHING;
  const launches = readScript(file.workspace.toolkit.parse, file.text).flatMap((command) => {
    const launch = launchOf(command.words);
    return launch ? [{ ...command, launch }] : [];
  });
  return {
    groups: launches.map(({ launch, words }) => groupOf(file, launch, words)),
    problems: [
      ...launches.flatMap((command) => breakProblems(file, command)),
      ...lineEndingProblems(file, launches),
    ],
  };
}

/**
 * Reads up to the cursor only, with a letter in its place: an open quote or an empty word then does
 * no harm.
 */
function completionContextAt({ text }: SourceFile, offset: number): CompletionContext | undefined {
  const typed = `${text.slice(0, offset)}x`;
  const lines = new Lines(text);
  for (const { index } of [...typed.matchAll(NAMES_LAUNCHER)].slice(-5)) {
    if (/(?:^|\s)#/.test(text.slice(lines.span(lines.position(index).line).start, index))) continue;
    // The launcher's name may end a quoted path.
    const unquoted = typed.slice(0, index) + typed.slice(index).replace(/^([\w.-]+)["']/, "$1 ");
    const launch = launchOf(readCommand(unquoted, index, () => undefined).words);
    const option = launch?.options.at(-1);
    if (!launch || !option || !contains(partOf(option.word, option.from), typed.length)) continue;
    const { word, from, implies } = option;
    const equals = implies ? from - 1 : word.text.indexOf("=", from);
    const isKey = !implies && equals < 0;
    const part = partOf(word, isKey ? from : equals + 1);
    if (word.text.includes(UNKNOWN)) return undefined;
    const end = offset + (/^[^\s"'=\\;&|)]*/.exec(text.slice(offset))?.[0].length ?? 0);
    const completionContext = {
      schema: launch.engine,
      medium: "command-line",
      span: { start: part.start, end },
      prefix: "",
    } as const;
    if (isKey)
      return { ...completionContext, separator: /^["']?=/.test(text.slice(end)) ? "" : "=" };
    return { ...completionContext, key: implies ?? word.text.slice(from, equals), separator: "" };
  }
  return undefined;
}

export const shellSource: Source = { read, completionContextAt };
