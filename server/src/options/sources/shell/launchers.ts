// Which words of a command an engine's launcher takes for settings.
import { UNKNOWN, type Word } from "../../../syntax/bash/words";
import type { Engine } from "../../../project/supported";
import { flinkFlagUse, SPARK_FLAG_KEYS, SPARK_SWITCHES } from "./flags";

/**
 * An option that carries a setting, as `KEY=VALUE` or, where the flag implies the key, as `VALUE`.
 */
export interface LauncherOption {
  readonly flag: Word;
  /** May be the flag's own word. */
  readonly word: Word;
  /** Where in the word's text it starts. */
  readonly from: number;
  readonly implies?: string;
  /** The value, where it is a word of its own, as in Flink's `-D KEY VALUE`. */
  readonly valueWord?: Word;
}

export interface GivenFlag {
  readonly word: Word;
  /** Its long name, where the launcher knows it. */
  readonly name: string;
  /** May be the flag's own word. */
  readonly value: Word | undefined;
}

export interface LaunchCommand {
  readonly engine: Engine;
  /** The word after which an option can be added. */
  readonly anchor: Word;
  readonly options: readonly LauncherOption[];
  readonly open: boolean;
  /** The flags that are sure to stand before the application. */
  readonly flags: readonly GivenFlag[];
  /** The word that the launcher takes for the application, and those after it. */
  readonly rest: readonly Word[];
  /** The parser of `spark-submit` or of `flink run` gets just these words. */
  readonly isJudged: boolean;
  /** The words go to a program that is not known, which may hand them on to a launcher. */
  readonly isForWrapper?: true;
}

export const LAUNCHER_NAMES =
  "spark[23]?-(?:submit|shell|sql)|pyspark|flink|(?:(?:yarn|kubernetes)-session|standalone-job|(?:job|task)manager|sql-(?:client|gateway))\\.sh";
const LAUNCHER = new RegExp(`(?:^|[/\\0])(${LAUNCHER_NAMES})$`);
const WRAPPER =
  /(?:^|\/)(?:exec|nohup|time|timeout|sudo|env|command|nice|setsid|gosu|eval|ssh|xargs|tini|docker-entrypoint\.sh|entrypoint\.sh)$/;
/** After these, a name such as `pyspark` may be a container's. */
const CONTAINER_TOOL = /^(?:docker|docker-compose|podman|kubectl)$/;
export const APPLICATION = /\.(?:jar|py|R)$/;

/** What an option is, and how many words it takes. */
type Step = (
  flag: Word,
  next: Word | undefined,
  afterNext: Word | undefined,
) => { words: number; name?: string; option?: LauncherOption; opens?: boolean };

const sparkStep: Step = (flag, next) => {
  if (SPARK_SWITCHES.includes(flag.text)) return { words: 1 };
  const joined = /^(--[^=]+)=/.exec(flag.text);
  const name = joined?.[1] ?? flag.text;
  const [word, from, words] = joined ? [flag, joined[0].length, 1] : [next, 0, 2];
  const implies = SPARK_FLAG_KEYS.get(name);
  if (word && (implies || name === "--conf" || name === "-c"))
    return { words, name, option: { flag, word, from, implies } };
  return { words, name, opens: name.endsWith("properties-file") || name.includes(UNKNOWN) };
};

const flinkStep: Step = (flag, next, afterNext) => {
  const name = /^-y?D/.exec(flag.text)?.[0];
  // A lone -D takes two arguments. After a key without `=`, the next word is the value, unless it
  // is an option.
  const lacksValue =
    name === flag.text &&
    next !== undefined &&
    !next.text.includes("=") &&
    !next.text.includes(UNKNOWN);
  if (lacksValue && afterNext && !/^-(?!\d)/.test(afterNext.text)) {
    return { words: 3, option: { flag, word: next, from: 0, valueWord: afterNext } };
  }
  if (name === flag.text) return { words: 2, option: next && { flag, word: next, from: 0 } };
  if (name) return { words: 1, option: { flag, word: flag, from: name.length } };
  const use = flinkFlagUse(flag.text);
  if (use.kind === "flag") return { words: use.takesNext ? 2 : 1, name: `--${use.flag.long}` };
  const isAlone = flag.text.includes("=") || next?.text.startsWith("-");
  return { words: (use.kind === "unknown" ? isAlone : !use.takesNext) ? 1 : 2 };
};

/** The other scripts of Flink have flags of their own. */
const flinkScriptStep: Step = (flag, next, afterNext) => {
  if (/^-y?D/.test(flag.text)) return flinkStep(flag, next, afterNext);
  const isSwitch = /^(?:-[dhnq]|--(?:detached|allowNonRestoredState))$|=/.test(flag.text);
  return { words: isSwitch || next?.text.startsWith("-") ? 1 : 2 };
};

/** `mixed`: the launcher has no application, and so takes options anywhere. */
function scan(
  words: readonly Word[],
  step: Step,
  mixed: boolean,
): Pick<LaunchCommand, "options" | "open" | "flags" | "rest"> {
  const options: LauncherOption[] = [];
  const flags: GivenFlag[] = [];
  let rest: readonly Word[] = [];
  let open = false;
  /** How much came before a variable that may hold either more options or the application. */
  let certain: { options: number; flags: number } | undefined;
  /** How many flags came before an unknown word, which may be a flag that takes the next word. */
  let aligned: number | undefined;
  for (let i = 0, word = words[0]; word; word = words[i]) {
    if (word.text.startsWith("-")) {
      if (/^(?:--|-a|--arguments)$/.test(word.text)) break;
      if (/^--(?:class|master|deploy-mode)$/.test(word.text)) certain = undefined;
      const {
        words: taken,
        name = word.text,
        option,
        opens = false,
      } = step(word, words[i + 1], words[i + 2]);
      const value = taken > 1 ? words[i + 1] : word.text.includes("=") ? word : undefined;
      if (option) options.push(option);
      flags.push({ word, name, value });
      if (name.includes(UNKNOWN) && !option) aligned ??= flags.length;
      open ||= opens;
      i += taken;
      continue;
    }
    if (word.splits && /^\0+$/.test(word.text)) {
      open = true;
      if (!mixed) certain ??= { options: options.length, flags: flags.length };
    } else if (!mixed) {
      const isApplication = APPLICATION.test(word.text);
      const followsVariable =
        /^\0+$/.test(words[i - 1]?.text ?? "") && words[i - 1] !== flags.at(-1)?.value;
      if (isApplication) aligned ??= certain?.flags;
      if (isApplication || (!certain && !followsVariable)) rest = words.slice(i);
      if (isApplication) certain = undefined;
      break;
    }
    i++;
  }
  const sure = flags.slice(0, aligned ?? certain?.flags);
  // What follows the application is the job's, whatever stands before it.
  const isClear = sure.length === flags.length || APPLICATION.test(rest[0]?.text ?? "");
  return {
    options: options.slice(0, certain?.options),
    open,
    flags: sure,
    rest: isClear ? rest : [],
  };
}

/** Returns the launcher that a variable such as `$SPARK_SUBMIT` is named after. */
function namedLauncher({ variable = "" }: Word): string | undefined {
  if (/SPARK_?SUBMIT(?:_(?:BIN|CMD|PATH))?$/i.test(variable)) return "spark-submit";
  return /^FLINK(?:_(?:BIN|CMD|CLI))?$/i.test(variable) ? "flink" : undefined;
}

/** Flink's image hands the arguments of these commands to the script of the same name. */
function scriptOfImage({ text }: Word, before: Word | undefined): string | undefined {
  const isCommand = !before || /(?:^|\/)(?:flink[:@]|flink$|docker-entrypoint)/.test(before.text);
  return isCommand && /^(?:standalone-job|jobmanager|taskmanager)$/.test(text)
    ? `${text}.sh`
    : undefined;
}

/** Spark's own shells take flags that `spark-submit` does not know. */
const SHELL_CLASS = /^org\.apache\.spark\.(?:repl|sql\.(?:hive|connect|application))\./;

export function launchOf(words: readonly Word[]): LaunchCommand | undefined {
  const first = words[0]?.text ?? "";
  const contained = CONTAINER_TOOL.test(first);
  const candidates = contained || WRAPPER.test(first) ? words : words.slice(0, 1);
  for (const [index, word] of candidates.entries()) {
    if (word.text === "echo") return undefined;
    const written = LAUNCHER.exec(word.text)?.[1];
    const name = written ?? namedLauncher(word) ?? scriptOfImage(word, words[index - 1]);
    const rest = name ? words.slice(index + 1) : [];
    if (name === "flink") {
      const [action, ...args] = rest;
      const isJudged = written !== undefined;
      if (action && /^run(?:-application)?$/.test(action.text))
        return { engine: "flink", anchor: action, isJudged, ...scan(args, flinkStep, false) };
    } else if (name?.endsWith(".sh")) {
      const verb =
        rest[0] && /^(?:start|start-foreground|embedded|gateway)$/.test(rest[0].text)
          ? rest.shift()
          : undefined;
      const scanned = scan(rest, flinkScriptStep, !name.startsWith("standalone-job"));
      return { engine: "flink", anchor: verb ?? word, isJudged: false, ...scanned };
    } else if (name && (!contained || name.endsWith("submit") || word.text.includes("bin/"))) {
      // `command -v spark-submit` only looks the launcher up.
      if (first === "command" && words[1]?.text === "-v") return undefined;
      const isShell = rest.some(({ text }) => SHELL_CLASS.test(text));
      const isJudged = written !== undefined && name.endsWith("submit") && !isShell;
      return {
        engine: "spark",
        anchor: word,
        isJudged,
        ...scan(rest, sparkStep, /shell|sql/.test(name)),
      };
    }
  }
  return undefined;
}

/** These only show or search their arguments. */
const TEXT_TOOL =
  /^(?:echo|printf|[ef]?grep|sed|awk|log\w*|info|warn|error|die|usage|\[\[?|test)$/i;

/** Returns each `--conf spark.KEY=VALUE` among the words of a program that is not a launcher. */
export function optionsForWrapper(words: readonly Word[]): LaunchCommand | undefined {
  const [anchor] = words;
  const options = words.flatMap((flag, i) => {
    const isConf = /^--conf(?:=|$)/.test(flag.text);
    const { option } = isConf ? sparkStep(flag, words[i + 1], undefined) : { option: undefined };
    return option && /^spark\.[\w.-]+=/.test(option.word.text.slice(option.from)) ? option : [];
  });
  if (!anchor || options.length === 0 || TEXT_TOOL.test(anchor.text)) return undefined;
  const unjudged = { flags: [], rest: [], isJudged: false, isForWrapper: true } as const;
  return { engine: "spark", anchor, options, open: true, ...unjudged };
}
