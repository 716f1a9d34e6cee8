// The flags that the parsers of `spark-submit` and `flink run` know, in any supported version.
import { words } from "../../../base/text";

/** The flags of `spark-submit` that stand for a key. */
export const SPARK_FLAG_KEYS: ReadonlyMap<string, string> = new Map([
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

/** These take a list with commas. */
export const SPARK_LIST_FLAGS = words(
  "--jars --packages --exclude-packages --repositories --py-files --files --archives",
);

export const SPARK_VALUE_FLAGS: ReadonlySet<string> = new Set([
  ...SPARK_FLAG_KEYS.keys(),
  ...SPARK_LIST_FLAGS,
  ...words("--conf -c --class --kill --status --remote --proxy-user --keytab --principal --queue"),
  ...words("--properties-file --extra-properties-file --driver-default-class-path"),
]);

export const SPARK_SWITCHES = words(
  "--help -h --verbose -v --version --supervise --usage-error --load-spark-defaults",
);

export interface FlinkFlag {
  readonly short: string;
  readonly long: string;
  readonly takesValue: boolean;
}

function flinkFlags(takesValue: boolean, list: string): FlinkFlag[] {
  return words(list).map((pair) => {
    const [short = "", long = short] = pair.split("/");
    return { short, long, takesValue };
  });
}

/** The flags for YARN count too, though the client has them only with Hadoop on its class path. */
export const FLINK_FLAGS: readonly FlinkFlag[] = [
  "h/help v/verbose d/detached n/allowNonRestoredState sae/shutdownOnAttachedExit",
  "yd/yarndetached yh/yarnhelp yq/yarnquery",
]
  .flatMap((list) => flinkFlags(false, list))
  .concat(
    [
      "j/jarfile c/class C/classpath p/parallelism a/arguments s/fromSavepoint cm/claimMode",
      "rm/restoreMode e/executor t/target z/zookeeperNamespace m/jobmanager",
      "py/python pyfs/pyFiles pym/pyModule pyreq/pyRequirements pyarch/pyArchives",
      "pyexec/pyExecutable pyclientexec/pyClientExecutable pypath/pyPythonPath",
      "yat/yarnapplicationType yid/yarnapplicationId yj/yarnjar yjm/yarnjobManagerMemory",
      "ynl/yarnnodeLabel ynm/yarnname yqu/yarnqueue ys/yarnslots yt/yarnship",
      "ytm/yarntaskManagerMemory yz/yarnzookeeperNamespace",
    ].flatMap((list) => flinkFlags(true, list)),
  );

/** What a word is to Flink's parser. */
export type FlinkFlagUse =
  | { readonly kind: "unknown" }
  /** It is the start of several flags' names, or several flags or a value joined to one. */
  | { readonly kind: "run-together"; readonly takesNext: boolean }
  | { readonly kind: "flag"; readonly flag: FlinkFlag; readonly takesNext: boolean };

/** The parser takes a long name after one dash too, and any start of it that only one flag has. */
export function flinkFlagUse(word: string): FlinkFlagUse {
  const [, dashes, name = "", value] = /^(--?)([^=]*)(=.*)?$/s.exec(word) ?? [];
  const exact = FLINK_FLAGS.find(
    ({ short, long }) => long === name || (short === name && dashes === "-"),
  );
  const [flag, other] = exact ? [exact] : FLINK_FLAGS.filter(({ long }) => long.startsWith(name));
  if (other) return { kind: "run-together", takesNext: flag?.takesValue === true && !value };
  if (flag && (flag.takesValue || !value))
    return { kind: "flag", flag, takesNext: flag.takesValue && !value };
  if (dashes === "--" || flag) return { kind: "unknown" };
  if (FLINK_FLAGS.some(({ long }) => name.startsWith(long) && /\d$/.test(name)))
    return { kind: "run-together", takesNext: false };
  for (let i = 0; i < name.length; i++) {
    const letter = FLINK_FLAGS.find(({ short }) => short === name[i]);
    const rest = name.slice(i + 1);
    if (!letter || (letter.short === "p" && !/^\d*$/.test(rest))) return { kind: "unknown" };
    if (letter.takesValue) return { kind: "run-together", takesNext: rest === "" };
  }
  return { kind: "run-together", takesNext: false };
}
