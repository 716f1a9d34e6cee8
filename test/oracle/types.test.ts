import { expect, test } from "vitest";
import { ORACLE_VERSIONS, sourcesIn } from "./flink";
import { generateShapes } from "./shapes/generator";
import { compareVerdicts, describeComparison } from "./verdicts";

test("every fixture class gets Flink's verdict", async () => {
  const sources = sourcesIn("fixtures/types");
  const comparisons = await compareVerdicts(sources);
  expect(comparisons.length).toBeGreaterThan(Object.keys(sources).length * ORACLE_VERSIONS.length);
  expect(comparisons.filter(({ result }) => result !== "agrees").map(describeComparison)).toEqual(
    [],
  );
});

test("generated classes get Flink's verdict", async () => {
  const comparisons = await compareVerdicts(generateShapes({ seed: 1, from: 0, count: 300 }));
  const share = (matches) => comparisons.filter(matches).length / comparisons.length;

  // A generator that drifted to one kind of class would prove little.
  expect([...new Set(comparisons.map(({ flink }) => flink.kind))]).toEqual(
    expect.arrayContaining(["pojo", "generic", "tuple", "enum", "value", "error"]),
  );
  expect(share(({ flink }) => flink.kind === "pojo")).toBeGreaterThan(0.35);
  expect(share(({ flink }) => flink.kind === "pojo")).toBeLessThan(0.65);

  expect(
    comparisons.filter(({ result }) => result === "disagrees").map(describeComparison),
  ).toEqual([]);
  expect(share(({ result }) => result === "unknown")).toBeLessThan(0.02);
});
