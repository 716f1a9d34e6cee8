import { expect, test } from "vitest";
import { runJobs } from "./harness";

function job(main: string, body: string, settings = {}) {
  const source = `public class ${main} { public static void main(String[] args) { ${body} } }`;
  return { main, settings, files: { [`${main}.java`]: source } };
}

const START_AND_THROW = `
  var sc = new org.apache.spark.api.java.JavaSparkContext();
  throw new RuntimeException("outer", new IllegalStateException(sc.getConf().get("spark.colour", "none")));`;

test("a job's errors, settings and open context do not reach the next job", async () => {
  const outcomes = await runJobs("3.5", [
    job("Broken", "int x = missing;"),
    job("First", START_AND_THROW, { "spark.colour": "red" }),
    job("Second", START_AND_THROW),
  ]);
  expect(outcomes).toMatchObject([
    { status: "uncompilable", cause: expect.stringContaining("Broken.java:1: error") },
    {
      status: "failed",
      cause: "java.lang.IllegalStateException: red",
      trace: expect.stringMatching(/outer\n\tat First\.main/),
    },
    { status: "failed", cause: "java.lang.IllegalStateException: none" },
  ]);
});
