// Whether two runs can tell what Kryo did, and what they tell.
import {
  type ComparedRun,
  type CompareReport,
  type Metric,
  METRICS,
  type MetricUnit,
  type SettingDifference,
} from "./report";
import { counted, sum } from "./stages";
import { formatChange, formatValue } from "./units";

/**
 * A change counts if it reaches both the share and the amount. Times vary more between equal runs
 * than sizes do.
 */
const SIGNALS: readonly { metric: Metric; share: number; amount: number }[] = [
  { metric: "shuffleWrite", share: 0.05, amount: 1024 },
  { metric: "diskSpill", share: 0.05, amount: 1024 },
  { metric: "runTime", share: 0.1, amount: 5000 },
  { metric: "duration", share: 0.1, amount: 5000 },
];

interface Figure {
  label: string;
  unit: MetricUnit;
  share: number;
  amount: number;
  before: number;
  after: number;
}

const SERIALIZER_KEYS = /^spark\.(serializer|kryo|kryoserializer)(\.|$)/;
const REPORTING_KEYS = /^spark\.(eventLog|ui)\./;

/** Settings that move the same figures as a serializer does. */
const CONFOUNDING_KEYS = [
  /^spark\.(master|cores\.max|task\.cpus|executor\.(instances|cores|memory)|memory\.(fraction|offHeap\.size))$/,
  /^spark\.(rdd\.compress|memory\.(storageFraction|offHeap\.enabled))$/,
  /^spark\.dynamicAllocation\.(enabled|maxExecutors)$/,
  /^spark\.(shuffle\.compress|shuffle\.spill\.compress|io\.compression\.codec)$/,
];

const HEADLINES = {
  helped: "Kryo helped.",
  hurt: "Kryo did worse.",
  mixed: "Kryo helped in part, and did worse in part.",
  "no-difference": "Kryo made no clear difference.",
};

const usesKryo = ({ serializer }: ComparedRun): boolean => /kryo/i.test(serializer);

const storageLevels = ({ caches = [] }: ComparedRun): string =>
  [...new Set(caches.map(({ storageLevel }) => storageLevel))].sort().join(" and ");

/** What changed along with the serializer, so that its effect cannot be told apart. */
export function confounders(
  a: ComparedRun,
  b: ComparedRun,
  settings: readonly SettingDifference[],
): string[] {
  if (usesKryo(a) === usesKryo(b)) return [];
  const keys = settings
    .map(({ key }) => key)
    .filter((key) => CONFOUNDING_KEYS.some((pattern) => pattern.test(key)));
  const [levelsOfA, levelsOfB] = [storageLevels(a), storageLevels(b)];
  return [
    levelsOfA !== levelsOfB &&
      `They cache differently: ${levelsOfA || "nothing"} in A, and ${levelsOfB || "nothing"} in B.`,
    a.sparkVersion !== b.sparkVersion &&
      `A ran on Spark ${a.sparkVersion}, and B on ${b.sparkVersion}.`,
    keys.length > 0 &&
      `Resources or compression changed along with the serializer: ${keys.join(", ")}.`,
  ].filter((reason) => reason !== false);
}

/** Sizes of caches can be compared only if both runs have them, measured in the same way. */
function cacheFigures(from: ComparedRun, to: ComparedRun): Figure[] {
  const ways = ({ caches = [] }: ComparedRun): string =>
    caches.map(({ measured }) => measured).join();
  const size = ({ caches = [] }: ComparedRun): number => sum(caches, (each) => each.size ?? 0);
  if (ways(from) !== ways(to)) return [];
  const [before, after] = [size(from), size(to)];
  return [{ label: "Cache size", unit: "bytes", share: 0.05, amount: 1024, before, after }];
}

function changes(
  from: ComparedRun,
  to: ComparedRun,
): { label: string; better: boolean; sentence: string }[] {
  const figures = SIGNALS.map(({ metric, ...least }): Figure => ({
    ...METRICS[metric],
    ...least,
    before: from.totals[metric],
    after: to.totals[metric],
  }));
  return [...figures, ...cacheFigures(from, to)].flatMap((figure) => {
    const { label, unit, share, amount, before, after } = figure;
    if (Math.abs(after - before) < Math.max(amount, share * before)) return [];
    const change = before > 0 ? ` (${formatChange(before, after)})` : "";
    const better = after < before;
    const values = `from ${formatValue(before, unit)} to ${formatValue(after, unit)}${change}`;
    return { label, better, sentence: `${label} ${better ? "fell" : "rose"} ${values}.` };
  });
}

export function verdictOf(
  a: ComparedRun,
  b: ComparedRun,
  settings: readonly SettingDifference[],
  notComparable: readonly string[],
): CompareReport["verdict"] {
  if (notComparable.length > 0) {
    return {
      outcome: "not-comparable",
      sentences: [
        ...[a, b].flatMap(({ failure }) => failure ?? []),
        "These runs are not comparable, so they cannot tell whether Kryo helped.",
      ],
    };
  }
  if (usesKryo(a) === usesKryo(b)) {
    const headline = `${usesKryo(a) ? "Both runs use" : "Neither run uses"} Kryo, so they cannot tell whether it helps.`;
    return {
      outcome: "not-tested",
      sentences: [headline, ...changes(a, b).map(({ sentence }) => sentence)],
    };
  }
  const all = usesKryo(b) ? changes(a, b) : changes(b, a);
  // A serializer works in tasks. Duration alone moves with start-up and the wait for executors.
  const isOutsideTasks = all.length === 1 && all[0]?.label === METRICS.duration.label;
  const found = isOutsideTasks ? [] : all;
  const [better, worse] = [found.some((each) => each.better), found.some((each) => !each.better)];
  const outcome = better ? (worse ? "mixed" : "helped") : worse ? "hurt" : "no-difference";
  const others = settings.filter(
    ({ key }) => !SERIALIZER_KEYS.test(key) && !REPORTING_KEYS.test(key),
  ).length;
  const sentences = [
    HEADLINES[outcome],
    usesKryo(a) && found.length > 0 && "A is the run with Kryo, so these changes are from B to A.",
    ...found.map(({ sentence }) => sentence),
    isOutsideTasks &&
      "The durations differ, but task run time does not, so that is not put down to Kryo.",
    found.length === 0 &&
      "That is usual for DataFrames, for PySpark, and for shuffles of only primitives and strings.",
    found.length > 0 &&
      others > 0 &&
      `The runs also differ in ${counted(others, "other setting")}, which may play a part.`,
  ];
  return { outcome, sentences: sentences.filter((sentence) => sentence !== false) };
}
