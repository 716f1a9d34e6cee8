import { fixBy } from "../../../fixes/fix";
import type { Rule } from "../../rule";
import { eachGroup } from "../each-group";
import { assign, clashOf, named } from "./clash";

const BUFFER = "spark.kryoserializer.buffer";
const MAXIMUM = "spark.kryoserializer.buffer.max";

export const kryoBufferAboveMax: Rule = {
  id: "config/kryo-buffer-above-max",
  severity: "warning",
  docs: {
    summary: "Kryo's first buffer is larger than its maximum.",
    why: "Spark raises the maximum to the size of the buffer without a word, and each task allocates the whole buffer at once. The two values are often swapped.",
    example: {
      file: "conf/spark-defaults.conf",
      bad: `spark.serializer org.apache.spark.serializer.KryoSerializer\n${BUFFER} 128m\n${MAXIMUM} 64m\n`,
      good: `spark.serializer org.apache.spark.serializer.KryoSerializer\n${BUFFER} 1m\n${MAXIMUM} 128m\n`,
    },
    fixes:
      "An unsafe fix raises the maximum to the size of the buffer. A smaller buffer may be what was meant.",
    limits: "It is silent where another file, a command or code may set values that fit.",
  },
  check: eachGroup(function* (group) {
    const clash = clashOf(group, [BUFFER, MAXIMUM], (kib, mib) => kib > mib * 1024n);
    if (!clash) return;
    const { first: buffer, second: maximum } = clash;
    const raised = `${(buffer.amount + 1023n) / 1024n}m`;
    yield {
      ...clash.place,
      message: `${named(BUFFER, buffer)} is above ${named(MAXIMUM, maximum)}, so Spark raises the maximum to it`,
      fixes: () =>
        fixBy(
          `Set ${MAXIMUM} to ${raised} (it then also holds with a smaller buffer)`,
          false,
          assign(group, MAXIMUM, maximum, raised),
        ),
    };
  }),
};
