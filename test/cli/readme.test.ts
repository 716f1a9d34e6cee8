import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { json, kryolens } from "../support/cli";
import { scratch } from "../support/scratch";

test("the README shows what the CLI prints", () => {
  const [, command, output] = /```console\n\$ kryolens (.*)\n([^]+?)```/.exec(
    readFileSync("README.md", "utf8"),
  );
  expect(kryolens(".", ...command.split(" ")).stdout).toContain(output);
});

test("each example shows its fault", () => {
  const { diagnostics } = json("examples", "check");
  expect(diagnostics.map(({ file, rule }) => `${file.split("/")[0]} ${rule}`)).toEqual([
    "dataset spark/no-encoder",
    "flink-sql flink/unknown-table-option",
    "flink flink/kryo-fallback",
    "flink flink/kryo-fallback",
    "pyspark spark/python-udf-result",
    "pyspark config/unknown-key",
    "spark spark/java-serialization",
  ]);
});

test("more than two versions are listed one below the other", () => {
  const folder = scratch(
    Object.fromEntries(
      ["1.18", "1.20", "2.0"].flatMap((flink) => [
        [`${flink}/kryolens.json`, JSON.stringify({ flink })],
        [`${flink}/job.sql`, "SET 'parallelism.default' = '2';\n"],
      ]),
    ),
  );
  expect(kryolens(folder, "check").stdout).toMatch(/Checked against:\n(?: {2}Flink .*\n){3}/);
});
