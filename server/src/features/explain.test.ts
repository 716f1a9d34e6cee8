import { expect, test } from "vitest";
import { workspaceOf } from "../../../test/support/tester";
import { fileOfFrame } from "../logs/code";
import { Scanner } from "../logs/scanner";
import { explain } from "./explain";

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
`;

/** Returns each finding as its severity, its rule, its line of code or of the log, and its message. */
function explained(log: string, project = JOB): string[] {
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

const TRACE = `Exception in thread "main" org.apache.flink.runtime.client.JobExecutionException: Job execution failed.
\tat org.apache.flink.runtime.jobmaster.JobResult.toJobExecutionResult(JobResult.java:144)
\tat shop.Job.run(Job.java:10)
\tSuppressed: java.io.IOException: closed
\t\tat shop.Job.run(Job.java:9)
Caused by: java.lang.NumberFormatException: For input string: "a rather long word" under radix 10
\tat java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)
\tat shop.Job.parse(Job.java:7)
\t... 1 more
`;

test.each(
  Object.entries({
    "as it is": TRACE,
    "many times": TRACE.repeat(5),
    "from its last cause": TRACE.slice(TRACE.indexOf("Caused by")),
    "with prefixes": TRACE.replace(/^/gm, "[pod/a] 2025-03-01T10:00:00Z "),
    "in Airflow's log": TRACE.replace(/^/gm, "[2025-03-01, 10:00:00 UTC] {submit.py:5} INFO - "),
    "broken at a margin": TRACE.replace(/(.{57})(?=.)/g, "$1\n"),
    "wrapped at blanks": TRACE.replace(/(?=.{71})(.{1,70}) /g, "$1\n"),
    "on one line": TRACE.replace(/\s+/g, " "),
    "as a quoted string": `error: ${JSON.stringify(TRACE)}`,
    "as JSON in YAML": `  error: '${JSON.stringify({ type: "a.SerializedThrowable", stackTrace: TRACE })}'`,
  }),
)("an unknown failure is put on the deepest frame, %s", (_name, log) => {
  expect(explained(log)).toEqual([
    'error log/other-failure [return Integer.parseInt(text);] The job failed: java.lang.NumberFormatException: For input string: "a rather long word" under radix 10',
  ]);
});

test("a Python traceback leads to the project's file, and not to a library's of that name", () => {
  const log = `Traceback (most recent call last):
  File "/app/context.py", line 2, in <module>
    total = 1 / 0
  File "/opt/pyspark/context.py", line 1, in f
    raise Odd
ZeroDivisionError: division by zero
`;
  expect(explained(log)).toEqual([
    "error log/other-failure [total = 1 / 0] The job failed: ZeroDivisionError: division by zero",
  ]);
});

test("a failure without an exception or a frame stands on the log", () => {
  expect(explained("INFO a\nERROR Client: final status: FAILED\n")).toEqual([
    "error log/other-failure [2] The job failed: ERROR Client: final status: FAILED",
  ]);
  expect(
    explained("WARN NativeCodeLoader: Unable to load native-hadoop library\na.b.OddError\n"),
  ).toEqual(["error log/other-failure [2] The log holds a failure: a.b.OddError"]);
});

test("what the engine outlived is at most info", () => {
  const thrown = "java.io.IOException: reset\n\tat a.B.c(B.java:1)\n";
  const info = [expect.stringMatching(/^info .*went on: java.io.IOException: reset$/)];
  const lost = `WARN TaskSetManager: Lost task 0.0 in stage 1.0: ${thrown}`;
  expect(explained(`DEBUG Shell: Failed to detect a home\n${thrown}`)).toEqual([]);
  expect(explained(`WARN Client: Failed to connect, will retry\n${thrown}`)).toEqual(info);
  expect(explained(`${lost}INFO DAGScheduler: Job 0 finished: count\n`)).toEqual(info);
  expect(explained(lost)).toEqual([expect.stringMatching(/^error /)]);
});

test("a secret in a root cause is not printed", () => {
  expect(explained("java.sql.SQLException: jdbc:x://h/db?password=hunter22x\n").join()).toMatch(
    /^error(?!.*hunter)/,
  );
});

test.each([
  [
    "org.apache.spark.SparkException: Total size of serialized results of 1 tasks (4.2 MiB) is bigger than spark.driver.maxResultSize (2.0 MiB)",
    /^error log\/result-too-large \[2m\] .*at least 4.2 MiB/,
  ],
  [
    "java.lang.ClassCastException: cannot assign instance of java.lang.invoke.SerializedLambda to field org.apache.spark.rdd.MapPartitionsRDD.f",
    /^error log\/class-mismatch \[1\] .*spark\.jars/,
  ],
  [
    "java.io.InvalidClassException: shop.Job$Sale; local class incompatible: stream classdesc serialVersionUID = 1, local class serialVersionUID = 2",
    /^error log\/class-mismatch \[Sale\] .*one build/,
  ],
  [
    'java.lang.reflect.InaccessibleObjectException: module java.base does not "opens java.util" to unnamed module @4',
    /^error log\/closed-module .*--add-opens=java.base\/java.util=ALL-UNNAMED to env.java.opts.all/,
  ],
  [
    "com.esotericsoftware.kryo.KryoException: java.lang.NullPointerException\nSerialization trace:\ntags (shop.Job$Sale)",
    /^error \S+ \[tags\] /,
  ],
  [
    "INFO TypeExtractor - class shop.Job$Sale is missing a default constructor so it cannot be used as a POJO type and must be processed as GenericType.",
    /^info .* harmless: returns/,
  ],
  [
    "INFO TypeExtractor - class org.apache.flink.a.Split is missing a default constructor so it cannot be used as a POJO type and must be processed as GenericType.",
    /^info .* harmless: Split is Flink's own/,
  ],
])("it explains %s", (log, expected) => {
  const project = `${JOB}//- conf/spark-defaults.conf\nspark.driver.maxResultSize 2m\n`;
  expect(explained(log, project)).toEqual([expect.stringMatching(expected)]);
});
