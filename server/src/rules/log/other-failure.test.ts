import { expect, test } from "vitest";
import { explainedInShop } from "../../../../test/support/shop-logs";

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
  expect(explainedInShop(log)).toEqual([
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
  expect(explainedInShop(log)).toEqual([
    "error log/other-failure [total = 1 / 0] The job failed: ZeroDivisionError: division by zero",
  ]);
});

test("a failure without an exception or a frame stands on the log", () => {
  expect(explainedInShop("INFO a\nERROR Client: final status: FAILED\n")).toEqual([
    "error log/other-failure [2] The job failed: ERROR Client: final status: FAILED",
  ]);
  expect(
    explainedInShop("WARN NativeCodeLoader: Unable to load native-hadoop library\na.b.OddError\n"),
  ).toEqual(["error log/other-failure [2] The log holds a failure: a.b.OddError"]);
});

test("what the engine outlived is at most info", () => {
  const thrown = "java.io.IOException: reset\n\tat a.B.c(B.java:1)\n";
  const info = [expect.stringMatching(/^info .*went on: java.io.IOException: reset$/)];
  const lost = `WARN TaskSetManager: Lost task 0.0 in stage 1.0: ${thrown}`;
  expect(explainedInShop(`DEBUG Shell: Failed to detect a home\n${thrown}`)).toEqual([]);
  expect(explainedInShop(`WARN Client: Failed to connect, will retry\n${thrown}`)).toEqual(info);
  expect(explainedInShop(`${lost}INFO DAGScheduler: Job 0 finished: count\n`)).toEqual(info);
  expect(explainedInShop(lost)).toEqual([expect.stringMatching(/^error /)]);
});

test("a secret in a root cause is not printed", () => {
  expect(
    explainedInShop("java.sql.SQLException: jdbc:x://h/db?password=hunter22x\n").join(),
  ).toMatch(/^error(?!.*hunter)/);
});

test("a Kryo trace leads to the field that it names", () => {
  const log =
    "com.esotericsoftware.kryo.KryoException: java.lang.NullPointerException\nSerialization trace:\ntags (shop.Job$Sale)";
  expect(explainedInShop(log)).toEqual([expect.stringMatching(/^error \S+ \[tags\] /)]);
});
