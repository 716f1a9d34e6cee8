import { locate } from "../../base/text";
import { nameSpanOf } from "../../engines/flink/operators";
import { type KeylessAccess, keylessAccessesIn } from "../../engines/flink/runtime/keyed-access";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import { flinkFiles } from "../../semantic/apis/flink";
import type { Report, Rule } from "../rule";

const job = (key: string): string => `import org.apache.flink.api.common.functions.*;
import org.apache.flink.api.common.state.*;
import org.apache.flink.streaming.api.datastream.DataStream;

public class Job {
    static class FirstVisit extends RichFilterFunction<String> {
        private transient ValueState<Boolean> seen;

        public void open(OpenContext context) {
            seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Boolean.class));
        }

        public boolean filter(String visitor) throws Exception {
            boolean isFirst = seen.value() == null;
            seen.update(true);
            return isFirst;
        }
    }

    static void greet(DataStream<String> lines) {
        lines.map(String::trim)${key}.filter(new FirstVisit()).uid("first-visit").print();
    }
}`;

export const stateWithoutKey: Rule = {
  id: "flink/state-without-key",
  severity: "error",
  failures: [
    /can only be used on a 'keyed stream'/,
    /timers is only supported on a keyed streams/,
    /State is not supported in rich async functions/,
  ],
  docs: {
    summary: "A function asks for keyed state or sets a timer, and its operator has no key.",
    why: `Only the operator right after \`keyBy\` has a key. A \`map\` or a \`filter\` in between drops it. Flink accepts the job, and the task fails when it first asks for the state or sets the timer. An async function has no keyed state even after \`keyBy\`, and in Flink 2 a plain \`ProcessFunction\` has no timers there.`,
    example: { file: "Job.java", flink: "1.20", bad: job(""), good: job(".keyBy(name -> name)") },
    limits:
      "It is silent on a `DataStream` parameter, unless every caller in the project passes a stream without a key. It is also silent where a field of the function decides whether the state is asked for.",
  },
  check: (workspace) =>
    inFocus(workspace, flinkFiles).flatMap((file) =>
      keylessAccessesIn(file).map((each) => reportOf(file, each)),
    ),
};

function reportOf(file: SourceFile, keyless: KeylessAccess): Report {
  const { operator, symbol, access, cause } = keyless;
  const what = access.kind === "state" ? "asks for keyed state" : "sets a timer";
  const why = {
    "unkeyed-input": `the input of ${operator.name} is not keyed: call keyBy right before it`,
    async: "an async function has none",
    "plain-process-function": "in Flink 2 only a KeyedProcessFunction can",
  }[cause];
  return {
    at: locate(file.path, nameSpanOf(operator)),
    message: `${symbol.simpleName || "This function"} ${what}, but ${why}`,
    related: [{ at: locate(access.path, nameSpanOf(access.call)), message: `It ${what} here` }],
  };
}
