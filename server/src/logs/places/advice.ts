// The failures that lie in how a job is deployed. No rule foresees them, but each has a known cure.
import type { Location } from "../../base/text";
import { sourcesOf } from "../../fixes/spark/job-settings";
import { groupsOf } from "../../options/groups";
import { atKey, atValue, settingIn, textOf } from "../../options/setting";
import type { Workspace } from "../../project/workspace";
import { classMismatch } from "../../rules/log/class-mismatch";
import { closedModule } from "../../rules/log/closed-module";
import { resultTooLarge } from "../../rules/log/result-too-large";
import type { Rule } from "../../rules/rule";
import { flinkDependents } from "../../semantic/apis/flink";
import { declarationOf } from "../../semantic/symbols/locations";
import { classNamed } from "../code";
import type { Failure } from "../failure";
import { onPlaceOrFrame, type Placement } from "../placement";
import { mainsBehind } from "./spark-jobs";

interface Advice {
  readonly rule: Rule;
  readonly message: string;
  /** Where the cure goes, if that is better than the stack frame. */
  readonly at?: () => Location | undefined;
}

type Adviser = (workspace: Workspace, words: string, failure: Failure) => Advice | undefined;

const RESULT_KEY = "spark.driver.maxResultSize";

function onlyOne<T>(items: readonly T[]): T | undefined {
  return new Set(items).size === 1 ? items[0] : undefined;
}

const largeResult: Adviser = (workspace, words, failure) => {
  const [, size, limit] =
    /\(([^()]{1,20})\) is bigger than spark\.driver\.maxResultSize \(([^()]{1,20})\)/.exec(words) ??
    [];
  if (size === undefined) return undefined;
  const at = (): Location | undefined => {
    const mains = mainsBehind(workspace, failure);
    const setting = onlyOne(
      mains.length > 0
        ? mains.flatMap((main) => sourcesOf(main, RESULT_KEY).settings)
        : groupsOf(workspace, "spark").flatMap((group) => settingIn(group, RESULT_KEY) ?? []),
    );
    return setting && atValue(setting);
  };
  const message = `The job failed because its tasks sent the driver at least ${size}, and ${RESULT_KEY} is ${limit}. Write the data out or take less of it, or else raise the limit together with the driver's memory`;
  return { rule: resultTooLarge, message, at };
};

const unreadLambda: Adviser = (_workspace, words) => {
  if (!/cannot assign instance of java\.lang\.invoke\.SerializedLambda/.test(words))
    return undefined;
  const cure = words.includes("org.apache.flink")
    ? "Check that the job's jar and Flink's lib folder do not both hold the class, and that their versions agree"
    : "Send the job's jar to the executors, with spark-submit or spark.jars, and build it with the cluster's Scala and Spark versions";
  const message = `The job failed because a SerializedLambda could not be turned back into its function: the reader lacks the class that declares it, or has another build of it. ${cure}`;
  return { rule: classMismatch, message };
};

const invalidClass: Adviser = (workspace, words) => {
  const [, name, reason = ""] = /InvalidClassException: ([^\s;]+); (.{1,200})/.exec(words) ?? [];
  if (name === undefined) return undefined;
  const symbol = () => classNamed(workspace, name);
  const cure = reason.startsWith("no valid constructor")
    ? "Make its parent class Serializable, or give the parent a constructor without arguments"
    : symbol()
      ? "Deploy one build of the job everywhere. To read what an older build saved, declare the stream's serialVersionUID in the class"
      : "Use the same version of its library, and of Scala and the engine, in the job and on the cluster";
  const message = `The job failed with an InvalidClassException for ${name}: ${reason}. ${cure}`;
  const at = (): Location | undefined => {
    const found = symbol();
    return found && declarationOf(found);
  };
  return { rule: classMismatch, message, at };
};

const closedPackage: Adviser = (workspace, words) => {
  const [, module, name] =
    /module ([\w.]+) does not "?(?:opens|exports?) ([\w.]+)"? to unnamed module/.exec(words) ?? [];
  if (module === undefined) return undefined;
  const settings = () =>
    groupsOf(workspace, "flink").flatMap((group) => settingIn(group, "env.java.opts.all") ?? []);
  const isFlink =
    !words.includes("org.apache.spark") &&
    (flinkDependents(workspace).length > 0 || settings().length > 0);
  const where = isFlink
    ? "env.java.opts.all, beside the options that Flink's own configuration file has there"
    : "the JVM's options: spark.driver.extraJavaOptions and spark.executor.extraJavaOptions on Spark, env.java.opts.all on Flink";
  const option = `--add-opens=${module}/${name}=ALL-UNNAMED`;
  const at = (): Location | undefined => {
    const lacking = settings().filter((each) => !textOf(each)?.includes(`${module}/${name}=`));
    const setting = isFlink ? onlyOne(lacking) : undefined;
    return setting && atKey(setting);
  };
  const message = `The job failed because the JVM keeps ${name} closed. Add ${option} to ${where}`;
  return { rule: closedModule, message, at };
};

export function placeAdvice(workspace: Workspace, failure: Failure): Placement | undefined {
  const words = failure.messages?.join("\n") ?? "";
  for (const adviser of [largeResult, unreadLambda, invalidClass, closedPackage]) {
    const advice = adviser(workspace, words, failure);
    if (!advice) continue;
    const { rule, message, at = () => undefined } = advice;
    return { rule, message, places: onPlaceOrFrame(workspace, failure, message, at) };
  }
  return undefined;
}
