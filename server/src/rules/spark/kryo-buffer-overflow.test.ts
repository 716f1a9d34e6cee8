import { expect, test } from "vitest";
import { workspaceOf } from "../../../../test/support/tester";
import { explain } from "../../features/explain";
import { findings } from "../../features/findings";
import { Scanner } from "../../logs/scanner";
import { kryoBufferOverflow } from "./kryo-buffer-overflow";

const LOG =
  "org.apache.spark.SparkException: Kryo serialization failed: Buffer overflow. Available: 0, required: 9.\n";

function withMaximum(size: string) {
  return workspaceOf(`//- conf/spark-defaults.conf\nspark.kryoserializer.buffer.max ${size}\n`);
}

function fixesAfterOverflow(size: string) {
  const scanner = new Scanner(() => false);
  scanner.write(LOG);
  return explain(withMaximum(size), scanner.end(), "job.log")
    .findings()
    .map((finding) => finding.fixes().map(({ title, safe }) => [/\d+m/.exec(title)?.[0], safe]));
}

test("only a log shows an overflow", () => {
  expect(findings(withMaximum("1m"), [kryoBufferOverflow])).toEqual([]);
});

test("the largest maximum is a safe fix, and a smaller one is a guess", () => {
  expect(fixesAfterOverflow("100m")).toEqual([
    [
      ["256m", false],
      ["2047m", true],
    ],
  ]);
});

test("there is no fix once the maximum is the largest that Spark accepts", () => {
  expect(fixesAfterOverflow("2047m")).toEqual([[]]);
});
