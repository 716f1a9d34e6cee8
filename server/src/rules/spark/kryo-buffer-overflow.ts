import { BUFFER_MAX_KEY } from "../../engines/spark/kryo/setup";
import type { Rule } from "../rule";

export const kryoBufferOverflow: Rule = {
  id: "spark/kryo-buffer-overflow",
  severity: "error",
  failures: [/Kryo serialization failed: Buffer overflow|KryoException: Buffer overflow/],
  docs: {
    summary: "A log shows that a record did not fit into Kryo's buffer.",
    why: `Spark serializes some values into one buffer: the zero of \`foldByKey\` and \`aggregateByKey\`, and on Spark 3.3 each task's whole result. Past \`${BUFFER_MAX_KEY}\`, 64m by default, the job fails with "Kryo serialization failed: Buffer overflow". Spark refuses a maximum of 2048m or more.`,
    fixes:
      "A safe fix raises the maximum to 2047m, the most that Spark accepts: the buffer grows only as far as it is needed. An unsafe one guesses a lower maximum, of at least twice what the log shows of the record.",
    limits:
      "Only [`kryolens explain`](../../explain.md) reports it. The log tells the least that the record needs, not its size. The maximum of the failed run is taken to be the one in the workspace.",
  },
  needs: "log",
  check: () => [],
};
