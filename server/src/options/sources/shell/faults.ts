// What `spark-submit` and `flink run` refuse in a command line, or take otherwise than it is meant.
import { UNKNOWN, type Word } from "../../../syntax/bash/words";
import { typos } from "../../near";
import { FLINK_NAMESPACE } from "../../../documents/mentions";
import type { Problem } from "../../problem";
import { catalogFor } from "../../schemas";
import type { Change } from "../../setting";
import type { CommandText } from "./command-text";
import {
  FLINK_FLAGS,
  flinkFlagUse,
  SPARK_FLAG_KEYS,
  SPARK_LIST_FLAGS,
  SPARK_SWITCHES,
  SPARK_VALUE_FLAGS,
} from "./flags";
import { gapStart, partOf, rewrite } from "./groups";
import { APPLICATION, type GivenFlag, type LaunchCommand } from "./launchers";

const NAMES = {
  spark: [...SPARK_VALUE_FLAGS, ...SPARK_SWITCHES].filter((name) => name.startsWith("--")),
  flink: FLINK_FLAGS.flatMap(({ short, long }) => [`--${long}`, `-${short}`]),
};

/** An application hardly has flags of these names, unlike `--name` or `--files`. */
const ONLY_SPARKS =
  /^--(?:(?:driver|executor)-(?:memory|cores)|driver-(?:java-options|class-path|library-path)|num-executors|total-executor-cores|deploy-mode|jars|packages|py-files)$/;
const ONLY_FLINKS = /^(?:--(?:fromSavepoint|allowNonRestoredState|detached)|-y(?:jm|tm|nm|qu))$/;
const CLASS_NAME = /^(?:[a-z_]\w*\.)+[A-Z]\w*$/;
/** Spark's own programs stand in the place of an application. */
const BUILT_IN = /^(?:spark-internal|(?:spark|pyspark|sparkr)-shell(?:-main)?|run-example|)$/;
const REPEATABLE = /^(?:--(?:conf|extra-properties-file|classpath|yarnship)|-c)$/;

function isKnown(word: Word | undefined): word is Word {
  return word !== undefined && !word.text.includes(UNKNOWN);
}

function nearestFlag({ engine }: LaunchCommand, written: string): string | undefined {
  const bare = (name: string): string => name.replace(/[-_]/g, "").toLowerCase();
  const typed = bare(written);
  const ranked = NAMES[engine]
    .map((name) => ({ name, distance: typos(typed, bare(name)) }))
    .filter(({ distance }) => distance <= Math.min(2, Math.floor(typed.length / 4)))
    .sort((a, b) => a.distance - b.distance);
  return ranked[0]?.name;
}

class Judge {
  private readonly launcher: "spark-submit" | "flink run";

  constructor(
    private readonly source: CommandText,
    private readonly launch: LaunchCommand,
  ) {
    this.launcher = launch.engine === "spark" ? "spark-submit" : "flink run";
  }

  /** After a refusal, what the later words are meant to be is not known. */
  problems(): Problem[] {
    const refusal = this.unknownFlag() ?? this.confWithoutEquals() ?? this.strayWord();
    const late = refusal ? undefined : this.flagAfterApplication();
    return [refusal, late, ...this.repeatedFlags()].filter((each) => each !== undefined);
  }

  private isUnknown({ word, name }: GivenFlag): boolean {
    if (!isKnown(word)) return false;
    if (this.launch.engine === "spark")
      return !SPARK_VALUE_FLAGS.has(name) && !SPARK_SWITCHES.includes(name);
    const use = /^-y?D/.test(name) ? undefined : flinkFlagUse(word.text);
    // The parser reads `-clas` as `-c las`, and then takes the name of the class for the jar.
    const isMisspelled =
      use?.kind === "run-together" &&
      name.length > 4 &&
      nearestFlag(this.launch, name) !== undefined;
    return use?.kind === "unknown" || isMisspelled;
  }

  private unknownFlag(): Problem | undefined {
    const { launch, launcher, source } = this;
    const index = launch.flags.findIndex((flag) => this.isUnknown(flag));
    const flag = launch.flags[index];
    // Where a flag names the program, an unknown word starts the program's own arguments.
    if (!flag || launch.flags.slice(0, index).some(namesProgram)) return undefined;
    const [written = ""] = flag.word.text.split(/[=\s]/);
    const part = partOf(flag.word, 0, written.length);
    const span = source.inFile(part);
    if (!span) return undefined;
    const shell = { kind: "invalid-command", span, launcher } as const;
    if (/^\s/.test(flag.word.text.slice(written.length)))
      return { ...shell, cause: "flag-with-blank", flag: written };
    const isProperty = launch.engine === "spark" && /^-(?:D|-spark\.)/.test(written);
    const meant = isProperty ? undefined : nearestFlag(launch, written);
    if (meant === written && launch.engine === "spark") return undefined;
    if (meant === written) return { ...shell, cause: "switch-with-value", flag: written };
    const repair = meant ? { change: () => rewrite(source, part, meant) } : undefined;
    return { ...shell, cause: "unknown-flag", flag: written, meant, repair };
  }

  private confWithoutEquals(): Problem | undefined {
    const { launch, launcher, source } = this;
    const option = launch.options.find(
      ({ word, from, implies }) => !implies && isKnown(word) && !word.text.includes("=", from),
    );
    if (launch.engine !== "spark" || !option) return undefined;
    const part = partOf(option.word, option.from);
    const span = source.inFile(part);
    const [key = ""] = part.text.split(/[\s:]/);
    return span && { kind: "invalid-command", span, launcher, cause: "conf-without-equals", key };
  }

  private strayWord(): Problem | undefined {
    const { launch, launcher, source } = this;
    const [taken, ...later] = launch.rest;
    const last = launch.flags.at(-1);
    if (!taken || !last || taken.held?.isConditional || launch.flags.some(namesProgram))
      return undefined;
    const { text } = taken;
    const endsList = last.value?.text.endsWith(",") ?? false;
    const hasApplication = later.some((word) => APPLICATION.test(word.text));
    const isPiece = /^[,=]|,$|^[a-z][\w-]*\.[\w.-]+=/.test(text);
    const mayBeApplication =
      APPLICATION.test(text) ||
      BUILT_IN.test(text) ||
      text.includes(UNKNOWN) ||
      /[/:][^.]*$|^</.test(text);
    const goesOn = hasApplication || later.some((word, i) => this.isOwnFlag(word, later[i + 1]));
    const isStray = isPiece || (endsList && hasApplication) || (!mayBeApplication && goesOn);
    const span = isStray && !text.startsWith("-") ? source.inFile(taken) : undefined;
    if (!span) return undefined;
    const { value } = last;
    const canJoin = endsList && source.syntax === "shell" && !taken.held && !value?.held;
    const gap = value && { start: value.end, end: taken.start, text: "" };
    const isBlank = gap && /^[ \t]+$/.test(source.text.slice(gap.start, gap.end));
    const repair = canJoin && isBlank ? { change: () => source.change(gap) } : undefined;
    const isSetting = /^[a-z][\w-]*\.[\w.-]+=/.test(text);
    // The value of a setting may be a secret.
    const word = (isSetting ? text.slice(0, text.indexOf("=")) : text).replaceAll(UNKNOWN, "…");
    const flag = last.word.text.replace(/=.*/s, "").replaceAll(UNKNOWN, "…");
    const shell = { kind: "invalid-command", span, launcher, cause: "stray-word" } as const;
    return { ...shell, word, flag, isSetting, repair };
  }

  /** Tells whether a word after the application can only be meant for the launcher. */
  private isOwnFlag(word: Word, next: Word | undefined): boolean {
    const { engine, flags } = this.launch;
    const [, name = word.text, value = next?.text ?? ""] = /^(--[^=]+)=(.*)/s.exec(word.text) ?? [];
    if (engine === "spark" && name === "--conf") return /^spark\.[\w.-]+=/.test(value);
    if (engine === "flink" && name.startsWith("-D")) {
      const [key = ""] = (name.slice(2) || value).split("=");
      const isFlinks = key.includes(".") && catalogFor(this.source.file, "flink").find(key);
      return Boolean(isFlinks) || key.search(FLINK_NAMESPACE) === 0;
    }
    const long = engine === "flink" && name === "-c" ? "--class" : name;
    // A flag that the launcher has got already is passed on for the application's own use.
    if (flags.some((flag) => flag.name === long)) return false;
    if (long === "--class") return CLASS_NAME.test(value);
    return (engine === "spark" ? ONLY_SPARKS : ONLY_FLINKS).test(name);
  }

  private flagAfterApplication(): Problem | undefined {
    const { launch, launcher, source } = this;
    const [application, ...later] = launch.rest;
    if (!application || launch.flags.some(namesProgram)) return undefined;
    const index = later.findIndex((word, i) => this.isOwnFlag(word, later[i + 1]));
    const word = later[index];
    const span = word && source.inFile(word);
    // A variable may be empty or hold a flag, and a list of options may be handed to the application on purpose.
    const mayBeEmpty =
      /^\0+$/.test(application.text) &&
      (application.splits || later.some(({ text }) => APPLICATION.test(text)));
    if (!span || mayBeEmpty || application.held?.isConditional || word.held?.isShared)
      return undefined;
    const flag = word.text.replace(/=.*/s, "").replaceAll(UNKNOWN, "…");
    return { kind: "ignored-flag", span, launcher, cause: "after-application", flag };
  }

  /** Spark keeps the last value of a flag, and Flink the first. */
  private repeatedFlags(): Problem[] {
    const { launch, launcher, source } = this;
    const kept = new Map<string, GivenFlag>();
    const ordered = launch.engine === "spark" ? launch.flags.toReversed() : launch.flags;
    return ordered.flatMap((flag): Problem[] => {
      const { name, word, value } = flag;
      const isList = SPARK_LIST_FLAGS.includes(name);
      // A variable may hold defaults that the command is meant to replace.
      const isDefault = word.held !== undefined && (!isList || word.held.isConditional);
      const isSingle = !REPEATABLE.test(name) && !/^-y?D/.test(name) && !this.isUnknown(flag);
      // A flag that stands for a key is reported as a key that is set twice.
      const isKey = launch.engine === "spark" && SPARK_FLAG_KEYS.has(name) && !isList;
      if (!value || !isSingle || isKey || isDefault || name.includes(UNKNOWN)) return [];
      const winner = kept.get(name);
      if (!winner) kept.set(name, flag);
      const span = source.inFile(word);
      const items = winner?.value?.text.split(",") ?? [];
      const losesNothing =
        isKnown(value) && value.text.split(",").every((each) => items.includes(each));
      if (!winner || !span || losesNothing) return [];
      const repair = isList ? { change: () => this.joinLists(flag, winner) } : undefined;
      return [
        { kind: "ignored-flag", span, launcher, cause: "repeated", flag: name, isList, repair },
      ];
    });
  }

  private joinLists(dropped: GivenFlag, { word, value }: GivenFlag): Change {
    const { source } = this;
    const { value: lost } = dropped;
    const isPlain = lost && value && lost !== dropped.word && value !== word;
    if (source.syntax !== "shell" || !isPlain || lost.held || value.held) return undefined;
    const written = source.text.slice(lost.start, lost.end);
    const start = gapStart(source.text, dropped.word.start);
    if (lost.splits || value.splits || /[*?`]|\$\(/.test(written + value.text)) return undefined;
    return source.change(
      { start, end: lost.end, text: "" },
      { start: value.start, end: value.start, text: `${written},` },
    );
  }
}

function namesProgram({ name }: GivenFlag): boolean {
  return /^--(?:jarfile|python|pyModule)$/.test(name);
}

export function commandProblems(source: CommandText, launch: LaunchCommand): Problem[] {
  // The branches of a script may give a flag one value each, and all of them are among the words.
  const hasAlternatives = launch.flags.some(
    ({ word, value }) => !word.held && value?.held?.isConditional,
  );
  return launch.isJudged && !hasAlternatives ? new Judge(source, launch).problems() : [];
}
