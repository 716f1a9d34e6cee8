/**
 * What `runs` reports, as plain JSON. Sizes are in bytes, times in milliseconds, and shares from 0
 * to 1.
 */
export type RunReport = CompareReport | LocalityReport;

/** One attempt of an application. */
export interface Run {
  /** What selects this run: the application's id, then `/` and the attempt's if it has one. */
  id: string;
  name: string;
  user: string;
  sparkVersion: string;
  /** ISO 8601. */
  started: string;
  /** An unfinished run has the time up to its last update. */
  duration: number;
  finished: boolean;
}

/** The line of the job that made a stage. */
export interface CallSite {
  /** A name with no folder, as `Orders.scala`. */
  file: string;
  /** Lines count from 1. */
  line: number;
  /** The binary name of the class that made the call, where the stage's details show it. */
  className?: string;
}

export interface Stage {
  /** The name reads like `count at Orders.scala:31`. */
  name: string;
  callSite?: CallSite;
  /** The call site in the workspace, set by a front that has found it. The line is from 1. */
  source?: { path: string; line: number };
}

export type MetricUnit = "bytes" | "milliseconds" | "count";

export const METRICS = {
  duration: { label: "Duration", unit: "milliseconds" },
  runTime: { label: "Task run time", unit: "milliseconds" },
  cpuTime: { label: "Task CPU time", unit: "milliseconds" },
  shuffleWrite: { label: "Shuffle write", unit: "bytes" },
  shuffleRead: { label: "Shuffle read", unit: "bytes" },
  shuffleWriteTime: { label: "Shuffle write time", unit: "milliseconds" },
  memorySpill: { label: "Spill in memory", unit: "bytes" },
  diskSpill: { label: "Spill on disk", unit: "bytes" },
  serializationTime: { label: "Result serialization", unit: "milliseconds" },
  deserializationTime: { label: "Task deserialization", unit: "milliseconds" },
  gcTime: { label: "GC time", unit: "milliseconds" },
  inputBytes: { label: "Input", unit: "bytes" },
  inputRecords: { label: "Input records", unit: "count" },
  shuffleRecords: { label: "Shuffled records", unit: "count" },
  tasks: { label: "Tasks", unit: "count" },
} as const satisfies Record<string, { label: string; unit: MetricUnit }>;

export type Metric = keyof typeof METRICS;
export type Metrics = Record<Metric, number>;

/** One side of a stage, summed over its attempts. */
export interface StageRun {
  stageId: number;
  attempts: number;
  metrics: Metrics;
}

/** A side is missing where that run has no such stage, or skipped it. */
export interface ComparedStage extends Stage {
  a?: StageRun;
  b?: StageRun;
}

/** A side is missing where that run does not set the key. */
export interface SettingDifference {
  key: string;
  a?: string;
  b?: string;
}

/** An RDD or a Dataset that was still persisted when the run ended. */
export interface RunCache {
  rddId: number;
  name: string;
  storageLevel: string;
  size?: number;
  /** The size is that of the stored blocks, or else the input of the first stage that read them. */
  measured?: "stored" | "read";
}

export interface ComparedRun extends Run {
  /** The class in `spark.serializer`, or Spark's default. */
  serializer: string;
  totals: Metrics;
  caches?: RunCache[];
  /** Says where and why the run failed, if it did. */
  failure?: string | undefined;
}

export interface CompareReport {
  kind: "compare";
  a: ComparedRun;
  b: ComparedRun;
  verdict: {
    /** What Kryo did. It is `not-tested` if both runs, or neither, use it. */
    outcome: "helped" | "hurt" | "mixed" | "no-difference" | "not-tested" | "not-comparable";
    /** Sentences, the answer first. */
    sentences: string[];
  };
  /** Why the runs are not comparable, a sentence each. Empty if they are. */
  notComparable: string[];
  stages: ComparedStage[];
  settings: SettingDifference[];
  /** What to know when reading the figures, a sentence each. */
  notes: string[];
}

/** Spark's locality levels, best first. */
export const LEVELS = ["PROCESS_LOCAL", "NODE_LOCAL", "NO_PREF", "RACK_LOCAL", "ANY"] as const;
export type Level = (typeof LEVELS)[number];

export interface Thresholds {
  /** The least share of an input stage's tasks that are node-local or better. */
  minLocal: number;
  /** The greatest share of an input stage's tasks at `ANY`. */
  maxAny: number;
  /** The greatest share of run time spent waiting for shuffle blocks. */
  maxFetchWait: number;
  /** The longest median scheduler delay. */
  maxSchedulerDelay: number;
}

export const DEFAULT_THRESHOLDS: Thresholds = {
  minLocal: 0.7,
  maxAny: 0.15,
  maxFetchWait: 0.3,
  maxSchedulerDelay: 3000,
};

export interface Flag {
  kind: "low-locality" | "any-locality" | "fetch-wait" | "scheduler-delay";
  /** One sentence. */
  message: string;
}

/** A stage's successful tasks, over all of its attempts. */
export interface LocalityStage extends Stage {
  stageId: number;
  attempts: number;
  /**
   * Only the locality of an `input` stage is judged: one that reads no shuffle, and reads input or
   * prefers hosts.
   */
  reads: "input" | "shuffle" | "nothing";
  tasks: number;
  /** The number of tasks at each level. */
  levels: Record<Level, number>;
  /** The share of tasks at each level. */
  shares: Record<Level, number>;
  runTime: number;
  fetchWait: number;
  fetchWaitShare: number;
  /** The median over the tasks. */
  schedulerDelay: number;
  medianTaskTime: number;
  flags: Flag[];
}

export interface WaitChange {
  key: string;
  value: string;
  current: string;
}

export interface Recommendation {
  /** It is `spark.locality.wait`, unless only the waits of single levels have to change. */
  key: string;
  /** Ready for a config file, as `0s` or `3s`. */
  value: string;
  /** The run's own value, or Spark's default. */
  current: string;
  /**
   * False if the run's own value is already in the recommended range. Then `value` is `current`.
   */
  change: boolean;
  /** Every key that has to change, the waits of single levels included. */
  changes: WaitChange[];
  /** The advice and its reason, in sentences. */
  message: string;
}

export interface LocalityReport {
  kind: "locality";
  run: Run;
  /** The main class or the script, if the run shows it. */
  program?: string | undefined;
  /** Says where and why the run failed, if it did. The summary then starts with it. */
  failure?: string | undefined;
  thresholds: Thresholds;
  /** Sentences, the answer first. */
  summary: string[];
  stages: LocalityStage[];
  /** Missing if no task has finished. */
  recommendation?: Recommendation;
  notes: string[];
}
