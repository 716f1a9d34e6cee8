import type { RunRecord, StageAttempt } from "./api";
import { cacheNotes, cachesOf } from "./caches";
import type { SparkKeys } from "./defaults";
import { brokenStages, failureOf } from "./failure";
import {
  type ComparedRun,
  type ComparedStage,
  type CompareReport,
  type Metrics,
  type StageRun,
} from "./report";
import { differentWork, uncountedStages } from "./same-work";
import { serializerOf, settingDifferences } from "./settings";
import {
  counted,
  droppedStages,
  groupBy,
  type RanStage,
  ranStages,
  stageNotes,
  sum,
} from "./stages";
import { confounders, verdictOf } from "./verdict";

/** Keys that are Spark's own, whether or not its catalog lists them. */
const SPARK_FAMILIES =
  /^spark\.(serializer|kryo|kryoserializer|eventLog|jars|files|repl|yarn|kubernetes|hadoop|sql|driver|executor|master)(\.|$)/;

const NANOSECONDS_PER_MILLISECOND = 1e6;

function metricsOf(attempts: readonly StageAttempt[], duration: number): Metrics {
  const total = (value: (attempt: StageAttempt) => number): number => sum(attempts, value);
  return {
    duration,
    runTime: total((each) => each.executorRunTime),
    cpuTime: total((each) => each.executorCpuTime) / NANOSECONDS_PER_MILLISECOND,
    shuffleWrite: total((each) => each.shuffleWriteBytes),
    shuffleRead: total((each) => each.shuffleReadBytes),
    shuffleWriteTime: total((each) => each.shuffleWriteTime) / NANOSECONDS_PER_MILLISECOND,
    memorySpill: total((each) => each.memoryBytesSpilled),
    diskSpill: total((each) => each.diskBytesSpilled),
    serializationTime: total((each) => each.resultSerializationTime),
    deserializationTime: total((each) => each.executorDeserializeTime),
    gcTime: total((each) => each.jvmGcTime),
    inputBytes: total((each) => each.inputBytes),
    inputRecords: total((each) => each.inputRecords),
    shuffleRecords: total((each) => each.shuffleWriteRecords),
    tasks: total((each) => each.numCompleteTasks + each.numFailedTasks + each.numKilledTasks),
  };
}

function stageRun({ run }: RunRecord, { stageId, attempts }: RanStage): StageRun {
  const lastUpdate = Date.parse(run.started) + run.duration;
  const duration = sum(attempts, ({ submissionTime, completionTime }) =>
    submissionTime ? Math.max(0, (completionTime ?? lastUpdate) - submissionTime) : 0,
  );
  return { stageId, attempts: attempts.length, metrics: metricsOf(attempts, duration) };
}

function comparedRun(record: RunRecord, subject: string): ComparedRun {
  const attempts = ranStages(record).flatMap((stage) => stage.attempts);
  return {
    ...record.run,
    serializer: serializerOf(record),
    totals: metricsOf(attempts, record.run.duration),
    caches: cachesOf(record),
    failure: failureOf(record, subject),
  };
}

/**
 * Pairs each stage of A with its twin in B. Ids differ where jobs run side by side, and switching
 * Kryo on in code moves the lines. So the stages of one method and file pair up in the order of
 * their lines, or by their whole names if their numbers differ.
 */
function twins(first: readonly RanStage[], second: readonly RanStage[]): Map<RanStage, RanStage> {
  const byCall = (stages: readonly RanStage[]): Map<string, RanStage[]> =>
    groupBy(
      stages.toSorted((a, b) => (a.stage.callSite?.line ?? 0) - (b.stage.callSite?.line ?? 0)),
      ({ stage }) => stage.name.replace(/:\d+$/, ""),
    );
  const pairs = new Map<RanStage, RanStage>();
  const others = byCall(second);
  for (const [call, stages] of byCall(first)) {
    const candidates = others.get(call) ?? [];
    const byName = groupBy(candidates, ({ stage }) => stage.name);
    for (const [index, each] of stages.entries()) {
      const twin =
        candidates.length === stages.length
          ? candidates[index]
          : byName.get(each.stage.name)?.shift();
      if (twin) pairs.set(each, twin);
    }
  }
  return pairs;
}

function comparedStages(first: RunRecord, second: RunRecord): ComparedStage[] {
  const [ofA, ofB] = [ranStages(first), ranStages(second)];
  const pairs = twins(ofA, ofB);
  const paired = new Set(pairs.values());
  return [
    ...ofA.map((a) => {
      const b = pairs.get(a);
      return { ...(b ?? a).stage, a: stageRun(first, a), ...(b && { b: stageRun(second, b) }) };
    }),
    ...ofB.filter((b) => !paired.has(b)).map((b) => ({ ...b.stage, b: stageRun(second, b) })),
  ];
}

/** Why a run's totals are not those of the whole job. */
function incomplete(record: RunRecord, subject: string): string[] {
  const stages = ranStages(record);
  const { failed, cancelled } = brokenStages(record);
  const dropped = droppedStages(record);
  return [
    !record.run.finished && `${subject} has not finished.`,
    stages.length === 0 && `${subject} ran no stage.`,
    failed.length > 0 && `${subject} has ${counted(failed.length, "failed stage")}.`,
    cancelled.length > 0 && `${subject} has ${counted(cancelled.length, "cancelled stage")}.`,
    dropped > 0 &&
      `The server has dropped ${counted(dropped, "stage")} of ${subject}: raise its spark.ui.retainedStages.`,
  ].filter((reason) => reason !== false);
}

/** Without `keys`, no default is known. */
export function compareReport(
  first: RunRecord,
  second: RunRecord,
  keys: SparkKeys = new Map(),
): CompareReport {
  const [a, b] = [comparedRun(first, "A"), comparedRun(second, "B")];
  const stages = comparedStages(first, second);
  const settings = settingDifferences(first, second, keys);
  const ownSettings = settings.filter(({ key }) => !keys.has(key) && !SPARK_FAMILIES.test(key));
  const pairs = twins(ranStages(first), ranStages(second));
  const partial = [...incomplete(first, "A"), ...incomplete(second, "B")];
  const notComparable = [
    ...(a.id === b.id ? ["A and B are the same run."] : []),
    ...(partial.length > 0 ? partial : differentWork(first, second, pairs, ownSettings)),
    ...confounders(a, b, settings),
  ];
  const notes = [
    ...stageNotes(first, "A"),
    ...stageNotes(second, "B"),
    ...cacheNotes([first, second]),
    ...(notComparable.length === 0 && uncountedStages(first).length > 0
      ? [
          "Spark does not count generated input. The runs shuffled as many records, but whether those are the same could not be checked.",
        ]
      : []),
    "Spark times only the serialization of results and the deserialization of tasks. That of records is part of task run time.",
  ];
  return {
    kind: "compare",
    a,
    b,
    verdict: verdictOf(a, b, settings, notComparable),
    notComparable,
    stages,
    settings,
    notes,
  };
}
