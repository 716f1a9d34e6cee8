// The settings that a launcher's options make, and how a command spells a change to them.
import type { Span } from "../../../base/text";
import { type Quote, quoted, UNKNOWN, type Word } from "../../../syntax/bash/words";
import type { Change, Group, Setting } from "../../setting";
import { programOf } from "../program";
import type { CommandText } from "./command-text";
import type { LaunchCommand, LauncherOption } from "./launchers";

/** Some characters of a word, with the quotes that are open at either end. */
interface Part extends Span {
  readonly text: string;
  readonly quotes: readonly [Quote, Quote];
  readonly isCutOut: boolean;
}

export function partOf(
  { text, origins, start, isCutOut = false }: Word,
  from: number,
  to = text.length,
): Part {
  const [first, last] = [origins[from], origins[to - 1]];
  if (first && last && from < to)
    return {
      text: text.slice(from, to),
      start: first.start,
      end: last.end,
      quotes: [first.quote, last.quote],
      isCutOut,
    };
  const { end = start, quote = "" } = last ?? {};
  return { text: "", start: end, end, quotes: [quote, quote], isCutOut };
}

export function rewrite(source: CommandText, part: Part, value: string): Change {
  const [before, after] = part.quotes;
  if (part.isCutOut && /[\s"'\\$`*?]/.test(value)) return undefined;
  if (source.syntax === "list") return source.change({ ...part, text: value });
  const text = quoted(value, before) + (before === after ? "" : before + after);
  return source.change({ ...part, text });
}

/** Returns the start of the blanks and continuations before `offset`. */
export function gapStart(text: string, offset: number): number {
  for (let at = offset; ;) {
    const gap = /(?:[ \t]|\\\r?\n)$/.exec(text.slice(Math.max(0, at - 3), at));
    if (!gap) return at;
    at -= gap[0].length;
  }
}

function removal(source: CommandText, { flag, word, valueWord = word }: LauncherOption): Change {
  const { text } = source;
  if (source.syntax === "list" || flag.held || valueWord.held || flag.isCutOut) return undefined;
  const start = gapStart(text, flag.start);
  // An expansion may run a command, assign a variable or bring more arguments, and a redirection
  // may stand between the words.
  const doesMore =
    valueWord.splits || /\$\(|`|\$\{\w+:?[=?]|[<>]/.test(text.slice(flag.start, valueWord.end));
  return doesMore || /[\r\n]/.test(text.charAt(start - 1))
    ? undefined
    : source.change({ start, end: valueWord.end, text: "" });
}

function settingOf(source: CommandText, group: Group, option: LauncherOption): Setting | undefined {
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
  const keySpan = source.inFile(key);
  if (!keySpan) return undefined;
  const isDefault = word.held?.isShared ?? false;
  return {
    group,
    key: implies ?? key.text,
    keySpan,
    value: bare ? "true" : value.text.includes(UNKNOWN) ? undefined : value.text,
    valueSpan: (bare ? undefined : source.inFile(value)) ?? keySpan,
    implied: implies !== undefined,
    conditional: isDefault || word.held?.isConditional,
    unguardedEdits: {
      rename: (name) => (implies || joined ? undefined : rewrite(source, key, name)),
      setValue: (text) =>
        joined || isDefault ? undefined : rewrite(source, value, bare ? `=${text}` : text),
      remove: () => removal(source, option),
    },
  };
}

function addition(source: CommandText, launch: LaunchCommand, key: string, value: string): Change {
  const { text } = source;
  if (source.syntax !== "shell" || launch.isForWrapper || launch.anchor.held) return undefined;
  const last = launch.options.at(-1);
  if (last?.word.held) return undefined;
  const { end } = last?.valueWord ?? last?.word ?? launch.anchor;
  const gap = last ? text.slice(gapStart(text, last.flag.start), last.flag.start) : "";
  const option = (launch.engine === "spark" ? "--conf " : "-D") + quoted(`${key}=${value}`, "");
  const lead = /^[ \t]/.test(gap) && !text.endsWith("\n", end) ? gap : " ";
  return source.change({ start: end, end, text: lead + option });
}

const MAIN_CLASS_FLAGS = { spark: ["--class"], flink: ["--class", "-c", "--job-classname"] };

function mainClassIn(args: readonly string[], { engine }: LaunchCommand): string | undefined {
  const parts = args.flatMap((arg) => (arg.startsWith("--") ? arg.split("=") : arg));
  const flag = parts.findIndex((part) => MAIN_CLASS_FLAGS[engine].includes(part));
  return flag < 0 ? undefined : parts[flag + 1];
}

export function launchGroup(
  source: CommandText,
  launch: LaunchCommand,
  words: readonly Word[],
): Group {
  const args = words.slice(Math.max(words.indexOf(launch.anchor), 0)).map(({ text }) => text);
  const settings: Setting[] = [];
  const computed = ({ word, from, implies }: LauncherOption): boolean =>
    !implies && /^[^=]*\0/.test(word.text.slice(from));
  const group: Group = {
    file: source.file,
    schema: launch.engine,
    medium: "command-line",
    timing: "start",
    span: spanOfWords(source, words),
    program: programOf(mainClassIn(args, launch), args),
    settings,
    open:
      launch.open || words.some(({ held }) => held?.mayHoldMore) || launch.options.some(computed),
    unguardedEdits: { add: (key, value) => addition(source, launch, key, value) },
  };
  // A flag such as --driver-memory wins over --conf, wherever it stands.
  const ordered = [...launch.options].sort(
    (a, b) => Number(Boolean(a.implies)) - Number(Boolean(b.implies)),
  );
  const lastOfFlag = new Map(ordered.map((option) => [option.implies, option]));
  // A list that a later one replaces is reported as a repeated flag.
  const isDropped = (option: LauncherOption): boolean =>
    launch.isJudged &&
    /^spark\.jars/.test(option.implies ?? "") &&
    !option.word.held &&
    !lastOfFlag.get(option.implies)?.word.held &&
    lastOfFlag.get(option.implies) !== option;
  const made = ordered.flatMap((option) => {
    const setting = isDropped(option) ? undefined : settingOf(source, group, option);
    return setting ? { setting, isHeld: option.word.held !== undefined } : [];
  });
  // A variable may hold defaults that the command is meant to replace.
  const ownKeys = new Set(made.flatMap(({ setting, isHeld }) => (isHeld ? [] : setting.key)));
  for (const { setting, isHeld } of made)
    settings.push(isHeld && ownKeys.has(setting.key) ? { ...setting, conditional: true } : setting);
  return group;
}

function spanOfWords(source: CommandText, words: readonly Word[]): Span {
  const spans = words.flatMap((word) => source.inFile(word) ?? []);
  return {
    start: spans.reduce((least, { start }) => Math.min(least, start), spans[0]?.start ?? 0),
    end: spans.reduce((most, { end }) => Math.max(most, end), 0),
  };
}
