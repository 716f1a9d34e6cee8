// A small project, and what `explain` makes of a log for it, without a process.
import { explain } from "../../server/src/features/explain";
import { fileOfFrame } from "../../server/src/logs/code";
import { Scanner } from "../../server/src/logs/scanner";
import { workspaceOf } from "./tester";

const JOB = `//- src/shop/Job.java
package shop;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
public class Job {
  static class Sale { Sale(long id) {} Object tags; }
  static int parse(String text) {
    return Integer.parseInt(text);
  }
  static void run(StreamExecutionEnvironment env, TypeInformation<Sale> info) {
    env.fromSequence(0, 9).map(id -> new Sale(id)).returns(info).uid("sales").print();
  }
}
//- jobs/context.py
rate = 1
total = 1 / 0
//- conf/spark-defaults.conf
spark.driver.maxResultSize 2m
`;

/** Returns each finding as its severity, its rule, its line of code or of the log, and its message. */
export function explainedIn(project: string, log: string): string[] {
  const workspace = workspaceOf(project);
  const scanner = new Scanner((frame) => fileOfFrame(workspace, frame) !== undefined);
  scanner.write(log);
  const explanation = explain(workspace, scanner.end(), "log");
  return [
    ...explanation.findings().map(({ severity, rule, at, message }) => {
      const code = workspace.file(at.file)?.text.slice(at.start, at.end);
      return `${severity} ${rule} [${code}] ${message.replace(/ \(line \d+ of log\)$/, "")}`;
    }),
    ...explanation.unplaced.map(
      ({ severity, rule, line, message }) => `${severity} ${rule} [${line + 1}] ${message}`,
    ),
  ];
}

export const explainedInShop = (log: string) => explainedIn(JOB, log);
