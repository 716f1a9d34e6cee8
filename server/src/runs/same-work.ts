// Whether two runs did the same work. Each reason says what differs, or what could not be checked.
import type { RunRecord } from "./api";
import { rereaders } from "./caches";
import { differentPlans } from "./plans";
import type { SettingDifference } from "./report";
import { counted, type RanStage, ranStages, sum } from "./stages";
import { formatBytes, formatCount } from "./units";

/** The share by which the data of two runs of the same work may differ. */
const SAME_DATA = 0.01;
/** The most that a serializer adds to a batch of pickled records. */
const BYTES_AROUND_BATCH = 100;

type Count = "inputRecords" | "inputBytes" | "shuffleWriteRecords" | "shuffleWriteBytes";
type StagePair = readonly [RanStage, RanStage];

const total = ({ attempts }: RanStage, count: Count): number =>
  sum(attempts, (each) => each[count]);
const differ = (a: number, b: number): boolean => Math.abs(a - b) > SAME_DATA * Math.max(a, b);
const records = (amount: number): string => counted(amount, "record");
const named = ({ stageId, stage }: RanStage): string => `stage ${stageId} (${stage.name})`;

/** The difference in total, or else in the first stage that has one. */
function difference(
  pairs: readonly StagePair[],
  count: Count,
  verb: "read" | "shuffled",
): string | undefined {
  const sentence = (a: number, b: number, place = ""): string => {
    const [ofA, ofB] = count.endsWith("Bytes")
      ? [formatBytes(a), formatBytes(b)]
      : [records(a), formatCount(b)];
    return `They ${verb} different amounts of data${place}: ${ofA} in A, and ${ofB} in B.`;
  };
  const [ofA, ofB] = [sum(pairs, ([a]) => total(a, count)), sum(pairs, ([, b]) => total(b, count))];
  if (differ(ofA, ofB)) return sentence(ofA, ofB);
  const odd = pairs.find(([a, b]) => differ(total(a, count), total(b, count)));
  return odd && sentence(total(odd[0], count), total(odd[1], count), ` in ${named(odd[0])}`);
}

function differentPartitions(pairs: readonly StagePair[]): string | undefined {
  const partitions = ({ attempts }: RanStage): number => attempts[0]?.numTasks ?? 0;
  const odd = pairs.find(([a, b]) => partitions(a) !== partitions(b));
  if (!odd) return undefined;
  const [a, b] = odd;
  return `They split ${named(a)} differently: ${counted(partitions(a), "partition")} in A, and ${formatCount(partitions(b))} in B.`;
}

/** The size of a serialized cache depends on the serializer, and reading it counts as input. */
function withoutCacheReads(record: RunRecord, pairs: readonly StagePair[]): StagePair[] {
  const readers = new Set([...rereaders(record).values()].flat().map(({ stageId }) => stageId));
  return pairs.filter(([a]) => !readers.has(a.stageId));
}

const isPython = ({ stage }: RanStage): boolean =>
  /(?:\.py|<stdin>|<string>|<(?:ipython|command)-[^>]*>):\d+$/.test(stage.name);

/** Python pickles its records before the JVM sees them, so no serializer changes their size. */
function differentPickles(pairs: readonly StagePair[]): string | undefined {
  const unexplained = pairs.filter(
    ([a, b]) =>
      isPython(a) &&
      Math.abs(total(a, "shuffleWriteBytes") - total(b, "shuffleWriteBytes")) >
        BYTES_AROUND_BATCH * total(a, "shuffleWriteRecords"),
  );
  return difference(unexplained, "shuffleWriteBytes", "shuffled");
}

function readsNothing(stage: RanStage): boolean {
  return stage.attempts.every(
    (each) => each.inputRecords + each.inputBytes + each.shuffleReadRecords === 0,
  );
}

/**
 * The records that a stage shuffles stand for those that it generated, unless Python has batched
 * them or the stage has combined them, which takes execution memory.
 */
function showsItsSize(stage: RanStage): boolean {
  const mayCombine = stage.attempts.some((each) => (each.peakExecutionMemory ?? 0) > 0);
  return total(stage, "shuffleWriteRecords") > 0 && !isPython(stage) && !mayCombine;
}

/** The stages whose input Spark does not count, short of side jobs such as listing files. */
export function uncountedStages(record: RunRecord): RanStage[] {
  const stages = ranStages(record);
  const hasInput = stages.some((stage) => total(stage, "inputRecords") > 0);
  return stages.filter(
    (stage) => readsNothing(stage) && (!hasInput || total(stage, "shuffleWriteRecords") > 0),
  );
}

function uncheckedInput(a: RunRecord, b: RunRecord, ownKeys: readonly string[]): string[] {
  const stages = uncountedStages(a);
  const hidden = stages.find((stage) => !showsItsSize(stage));
  const stage = hidden ?? stages[0];
  if (!stage) return [];
  const start = `Their input could not be checked: Spark does not count what ${named(stage)} generates or reads`;
  if (hidden) return [`${start}. Compare runs that read their input from files.`];
  if (a.program?.arguments !== b.program?.arguments)
    return [`${start}, and the job was given other arguments.`];
  return ownKeys.length > 0 ? [`${start}, and the job was given another ${ownKeys[0]}.`] : [];
}

/** `ownSettings` are those that differ and that are not Spark's, so that the job may read them. */
export function differentWork(
  a: RunRecord,
  b: RunRecord,
  twins: ReadonlyMap<RanStage, RanStage>,
  ownSettings: readonly SettingDifference[],
): string[] {
  const pairs = [...twins];
  const unpaired = ranStages(a).length + ranStages(b).length - 2 * pairs.length;
  const [ofA, ofB] = [a.program?.entry, b.program?.entry];
  const reasons = [
    ofA && ofB && ofA !== ofB ? `They are different programs: ${ofA} and ${ofB}.` : undefined,
    unpaired > 0
      ? `They did different work: ${counted(unpaired, "stage")} ran in only one of them.`
      : undefined,
    ...differentPlans(a, b),
    differentPartitions(pairs),
    difference(pairs, "inputRecords", "read") ??
      difference(withoutCacheReads(a, pairs), "inputBytes", "read"),
    difference(pairs, "shuffleWriteRecords", "shuffled") ?? differentPickles(pairs),
  ].filter((reason) => reason !== undefined);
  const ownKeys = ownSettings.map(({ key }) => key);
  return reasons.length > 0 ? reasons : uncheckedInput(a, b, ownKeys);
}
