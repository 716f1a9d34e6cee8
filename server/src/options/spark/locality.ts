export const LOCALITY_WAIT = "spark.locality.wait";

/** The keys that say how long Spark waits for a core near a task's data. */
export const LOCALITY_KEYS: readonly string[] = [
  LOCALITY_WAIT,
  ...["process", "node", "rack"].map((level) => `${LOCALITY_WAIT}.${level}`),
];
