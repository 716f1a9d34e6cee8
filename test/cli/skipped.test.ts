import { expect, test } from "vitest";
import { startClient } from "../lsp/client";
import { json, kryolens } from "../support/cli";

const JOB = `import org.apache.spark.rdd.RDD
object Job {
  def count(lines: RDD[String]): Long = lines.count()
  def report(): Unit = {
    println(
  }
}
`;
const REASON = "the method report has a syntax error";

test("both fronts say what was skipped, and the exit status stays", async () => {
  const client = await startClient({ "Job.scala": JOB, "Binary.java": "class A {}\0" });
  const uri = client.uri("Job.scala");
  expect(await client.request("kryolens/skipped", { uri })).toMatchObject([
    { location: { uri, range: { start: { line: 4, character: 4 } } }, reason: REASON },
  ]);
  expect(kryolens(client.folder, "check")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Skipped 2 parts that could not be checked; --show-skipped"),
  });
  expect(kryolens(client.folder, "check", "--show-skipped").stdout).toContain(
    `  Job.scala:5:5: ${REASON}\n`,
  );
  expect(json(client.folder, "check").skipped).toMatchObject([
    { file: "Binary.java", kind: "unreadable" },
    { file: "Job.scala", line: 5, column: 5, kind: "syntax-error", reason: REASON },
  ]);
});
