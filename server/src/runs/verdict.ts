// Whether two runs can tell what Kryo did, and what they tell.
import {
  type ComparedRun,
  type ComparedStage,
  type CompareReport,
  type Metric,
  METRICS,
  type SettingDifference,
} from "./report";
import { counted } from "./stages";
import { formatChange, formatCount, formatValue } from "./units";

/** The share by which the records of two runs of the same work may differ. */
const SAME_RECORDS = 0.05;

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

const SERIALIZER_KEYS = /^spark\.(serializer|kryo|kryoserializer)(\.|$)/;

/** Settings that move the same figures as a serializer does. */
const CONFOUNDING_KEYS = [
  /^spark\.(master|cores\.max|task\.cpus|executor\.(instances|cores|memory)|memory\.(fraction|offHeap\.size))$/,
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

export function differentWork(
  a: ComparedRun,
  b: ComparedRun,
  stages: readonly ComparedStage[],
): string[] {
  const unpaired = stages.filter((stage) => !stage.a || !stage.b).length;
  const records = (metric: Metric, verb: string): string | false => {
    const [ofA, ofB] = [a.totals[metric], b.totals[metric]];
    if (Math.abs(ofA - ofB) <= SAME_RECORDS * Math.max(ofA, ofB)) return false;
    return `They ${verb} different amounts of data: ${counted(ofA, "record")} in A, and ${formatCount(ofB)} in B.`;
  };
  return [
    unpaired > 0 &&
      `They did different work: ${counted(unpaired, "stage")} ran in only one of them.`,
    records("inputRecords", "read"),
    records("shuffleRecords", "shuffled"),
  ].filter((reason) => reason !== false);
}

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
  return [
    a.sparkVersion !== b.sparkVersion &&
      `A ran on Spark ${a.sparkVersion}, and B on ${b.sparkVersion}.`,
    keys.length > 0 &&
      `Resources or compression changed along with the serializer: ${keys.join(", ")}.`,
  ].filter((reason) => reason !== false);
}

function changes(from: ComparedRun, to: ComparedRun): { better: boolean; sentence: string }[] {
  return SIGNALS.flatMap(({ metric, share, amount }) => {
    const [before, after] = [from.totals[metric], to.totals[metric]];
    if (Math.abs(after - before) < Math.max(amount, share * before)) return [];
    const { label, unit } = METRICS[metric];
    const change = before > 0 ? ` (${formatChange(before, after)})` : "";
    const better = after < before;
    const figures = `from ${formatValue(before, unit)} to ${formatValue(after, unit)}${change}`;
    return { better, sentence: `${label} ${better ? "fell" : "rose"} ${figures}.` };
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
      sentences: ["These runs are not comparable, so they cannot tell whether Kryo helped."],
    };
  }
  if (usesKryo(a) === usesKryo(b)) {
    const headline = `${usesKryo(a) ? "Both runs use" : "Neither run uses"} Kryo, so they cannot tell whether it helps.`;
    return {
      outcome: "not-tested",
      sentences: [headline, ...changes(a, b).map(({ sentence }) => sentence)],
    };
  }
  const found = usesKryo(b) ? changes(a, b) : changes(b, a);
  const [better, worse] = [found.some((each) => each.better), found.some((each) => !each.better)];
  const outcome = better ? (worse ? "mixed" : "helped") : worse ? "hurt" : "no-difference";
  const others = settings.filter(({ key }) => !SERIALIZER_KEYS.test(key)).length;
  const sentences = [
    HEADLINES[outcome],
    usesKryo(a) && found.length > 0 && "A is the run with Kryo, so these changes are from B to A.",
    ...found.map(({ sentence }) => sentence),
    found.length === 0 &&
      "That is usual for DataFrames, for PySpark, and for shuffles of only primitives and strings.",
    found.length > 0 &&
      others > 0 &&
      `The runs also differ in ${counted(others, "other setting")}, which may play a part.`,
  ];
  return { outcome, sentences: sentences.filter((sentence) => sentence !== false) };
}
