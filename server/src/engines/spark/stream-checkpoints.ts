// Whether a job checkpoints its DStreams, which writes their functions with Java serialization.
import { memo } from "../../base/memo";
import { settingFor } from "../../jobs/setting-for";
import { filesOfJob, type Launch, launchesOf } from "../../jobs/spark";
import { jobOfLaunch } from "../../jobs/spark-jobs";
import type { SourceFile } from "../../project/workspace";
import { callsTo } from "../../semantic/apis/calls";
import { SPARK } from "../../semantic/apis/spark";
import { parsed } from "../../semantic/classpath/classes";
import { enclosingOf, isConditional } from "../../semantic/control-flow";
import type { Call, Place } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { originOf } from "../../semantic/values";
import { isReachedFrom } from "./reach";

const DIRECTORY_KEY = "spark.streaming.checkpoint.directory";

/** Tells whether a call of `checkpoint` names a folder, whenever its context is made. */
function surelyEnables(typed: TypedFile, { expr }: Call): boolean {
  const directory = expr.args[0] && originOf(typed, expr.args[0]).expr;
  if (!directory || (directory.kind === "literal" && directory.type === "null")) return false;
  // The function that `getOrCreate` takes makes the context and sets it up.
  const factory = enclosingOf(typed, expr).find((each) => each.kind === "lambda");
  return !isConditional(typed, expr, factory?.kind === "lambda" ? factory.body : undefined);
}

const checkpoints = memo((launch: Launch): boolean => {
  const { main } = launch;
  const { settings, mayBeUnset } = settingFor(jobOfLaunch(launch), DIRECTORY_KEY);
  if (settings.length > 0 && !mayBeUnset) return true;
  return filesOfJob(main).some((file) =>
    callsTo(file, SPARK.checkpointStreams).some(
      (call) => surelyEnables(typedFileOf(parsed(file)), call) && isReachedFrom(main, call.place),
    ),
  );
});

/** Tells whether a job that checkpoints its streams runs a piece of code. */
export function runsUnderCheckpoints(file: SourceFile, place: Place): boolean {
  return launchesOf(file).some(
    (launch) => checkpoints(launch) && isReachedFrom(launch.main, place),
  );
}
