// Flink jobs that fail in the ways that `explain` knows, and the logs that Flink writes of them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { jar } from "../../../scripts/support/maven";
import { type OracleVersion, withProgram } from "../flink";

function job(name: string, members: string, work: string) {
  const text = `package ${name};

import org.apache.flink.api.common.functions.*;
import org.apache.flink.api.common.state.*;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

public class Job {
    ${members}

    public static void run(StreamExecutionEnvironment env) throws Exception {
        ${work}
        env.execute();
    }
}
`;
  return { [`src/main/java/${name}/Job.java`]: text };
}

const CLICK =
  "public static class Click { public long at; public Click(long at) { this.at = at; } }";

/** Reflection hides a class from the static analysis. */
const hidden = (name: string) =>
  `TypeInformation.of(Class.forName(Job.class.getName() + "$${name}")).createSerializer(env.getConfig().getSerializerConfig());`;

export const FLINK_JOBS = {
  seen: job("seen", CLICK, "env.fromSequence(1, 2).map(n -> new Click(n)).rebalance().print();"),
  unseen: job("unseen", CLICK, hidden("Click")),
  field: job(
    "field",
    "public static class Visit { public long at; public java.util.Locale locale; }",
    hidden("Visit"),
  ),
  erased: job(
    "erased",
    "",
    "env.fromSequence(1, 2)\n            .map(n -> Tuple2.of(n, 1))\n            .print();",
  ),
  raw: job(
    "raw",
    "",
    "org.apache.flink.api.java.typeutils.TypeExtractor.createTypeInfo(Class.forName(Tuple2.class.getName()));",
  ),
  restored: job(
    "restored",
    `public static class Total { public long sum; }
    public static class Sum extends RichMapFunction<Long, Long> {
        @Override public void open(OpenContext context) {
            getRuntimeContext().getState(new ValueStateDescriptor<>("other", Long.class));
            ValueStateDescriptor<Total> total = new ValueStateDescriptor<>("total", Total.class);
            getRuntimeContext().getState(total);
        }
        @Override public Long map(Long number) { return number; }
    }`,
    'env.fromSequence(1, 2).uid("numbers").keyBy(n -> n % 2).map(new Sum()).uid("sum");',
  ),
};

/** For each version, the log of each job. */
export async function flinkLogs(versions: OracleVersion[]) {
  const names = Object.keys(FLINK_JOBS);
  const oracle = { "LogOracle.java": readFileSync(join(__dirname, "LogOracle.java"), "utf8") };
  const logs: Record<string, Record<string, string>> = {};
  await withProgram(
    Object.assign(oracle, ...Object.values(FLINK_JOBS)),
    versions[0],
    async (program) => {
      for (const version of versions) {
        const answers = await program.ask<string>(
          "LogOracle",
          version,
          names.map((name) => `${name}.Job`),
        );
        logs[version] = Object.fromEntries(names.map((name, index) => [name, answers[index]]));
      }
    },
    [await jar("org.slf4j:slf4j-simple:1.7.36")],
  );
  return logs;
}
