// Which words of a command an engine's launcher takes for settings.
import { UNKNOWN, type Word } from "../../../syntax/bash/words";
import type { Engine } from "../../../project/supported";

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

export interface LaunchCommand {
  readonly engine: Engine;
  /** The word after which an option can be added. */
  readonly anchor: Word;
  readonly options: readonly LauncherOption[];
  readonly open: boolean;
}

export const LAUNCHER_NAMES =
  "spark[23]?-(?:submit|shell|sql)|pyspark|flink|(?:(?:yarn|kubernetes)-session|standalone-job|(?:job|task)manager|sql-(?:client|gateway))\\.sh";
const LAUNCHER = new RegExp(`(?:^|[/\\0])(${LAUNCHER_NAMES})$`);
const WRAPPER = /(?:^|\/)(?:exec|nohup|time|timeout|sudo|env|command|nice|setsid|gosu)$/;
/** After these, a name such as `pyspark` may be a container's. */
const CONTAINER_TOOL = /^(?:docker|docker-compose|podman|kubectl)$/;
const APPLICATION = /\.(?:jar|py|R)$/;

const SPARK_FLAGS = new Map([
  ["--master", "spark.master"],
  ["--deploy-mode", "spark.submit.deployMode"],
  ["--name", "spark.app.name"],
  ["--driver-memory", "spark.driver.memory"],
  ["--driver-cores", "spark.driver.cores"],
  ["--driver-java-options", "spark.driver.extraJavaOptions"],
  ["--driver-class-path", "spark.driver.extraClassPath"],
  ["--driver-library-path", "spark.driver.extraLibraryPath"],
  ["--executor-memory", "spark.executor.memory"],
  ["--executor-cores", "spark.executor.cores"],
  ["--num-executors", "spark.executor.instances"],
  ["--total-executor-cores", "spark.cores.max"],
  ["--jars", "spark.jars"],
  ["--packages", "spark.jars.packages"],
]);
const SPARK_SWITCH = /^(?:-[hv]|--(?:help|verbose|version|supervise|load-spark-defaults))$/;
const FLINK_SWITCH =
  /^(?:-(?:[dhnqv]|sae|yd)|--(?:detached|allowNonRestoredState|shutdownOnAttachedExit|verbose|yarndetached))$/;

/** What an option is, and how many words it takes. */
type Step = (
  flag: Word,
  next: Word | undefined,
  afterNext: Word | undefined,
) => { words: number; option?: LauncherOption; opens?: boolean };

const sparkStep: Step = (flag, next) => {
  if (SPARK_SWITCH.test(flag.text)) return { words: 1 };
  const joined = /^(--[^=]+)=/.exec(flag.text);
  const name = joined?.[1] ?? flag.text;
  const [word, from, words] = joined ? [flag, joined[0].length, 1] : [next, 0, 2];
  const implies = SPARK_FLAGS.get(name);
  if (word && (implies || name === "--conf" || name === "-c"))
    return { words, option: { flag, word, from, implies } };
  return { words, opens: name.endsWith("properties-file") || name.includes(UNKNOWN) };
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
  return {
    words:
      FLINK_SWITCH.test(flag.text) || flag.text.includes("=") || next?.text.startsWith("-") ? 1 : 2,
  };
};

/** `mixed`: the launcher has no application, and so takes options anywhere. */
function scan(
  words: readonly Word[],
  step: Step,
  mixed: boolean,
): Pick<LaunchCommand, "options" | "open"> {
  const options: LauncherOption[] = [];
  let open = false;
  /**
   * How many options came before a variable that may hold either more options or the application.
   */
  let certain: number | undefined;
  for (let i = 0, word = words[0]; word; word = words[i]) {
    if (word.text.startsWith("-")) {
      if (/^(?:--|-a|--arguments)$/.test(word.text)) break;
      if (/^--(?:class|master|deploy-mode)$/.test(word.text)) certain = undefined;
      const { words: taken, option, opens = false } = step(word, words[i + 1], words[i + 2]);
      if (option) options.push(option);
      open ||= opens;
      i += taken;
      continue;
    }
    if (word.splits && /^\0+$/.test(word.text)) {
      open = true;
      if (!mixed) certain ??= options.length;
    } else if (!mixed) {
      if (APPLICATION.test(word.text)) certain = undefined;
      break;
    }
    i++;
  }
  return { options: options.slice(0, certain), open };
}

export function launchOf(words: readonly Word[]): LaunchCommand | undefined {
  const first = words[0]?.text ?? "";
  const contained = CONTAINER_TOOL.test(first);
  const candidates = contained || WRAPPER.test(first) ? words : words.slice(0, 1);
  for (const [index, word] of candidates.entries()) {
    if (word.text === "echo") return undefined;
    const name = LAUNCHER.exec(word.text)?.[1];
    const rest = name ? words.slice(index + 1) : [];
    if (name === "flink") {
      const [action, ...args] = rest;
      if (action && /^run(?:-application)?$/.test(action.text))
        return { engine: "flink", anchor: action, ...scan(args, flinkStep, false) };
    } else if (name?.endsWith(".sh")) {
      const verb =
        rest[0] && /^(?:start|start-foreground|embedded|gateway)$/.test(rest[0].text)
          ? rest.shift()
          : undefined;
      return {
        engine: "flink",
        anchor: verb ?? word,
        ...scan(rest, flinkStep, name !== "standalone-job.sh"),
      };
    } else if (name && (!contained || name.endsWith("submit") || word.text.includes("bin/"))) {
      return { engine: "spark", anchor: word, ...scan(rest, sparkStep, /shell|sql/.test(name)) };
    }
  }
  return undefined;
}
