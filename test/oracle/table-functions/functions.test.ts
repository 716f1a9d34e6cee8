import { expect, test } from "vitest";
import { PLANNER_VERSIONS } from "./engine";
import { generateProbes } from "./generator";
import { compare, describeComparison, mended, straysOf } from "./judge";

test.each(PLANNER_VERSIONS)(
  "generated functions and records, and their fixes, get the verdict of Flink %s",
  async (version) => {
    const probes = generateProbes(`1/${version}`, 80, 20);
    const fixed = await mended(version, probes);
    const all = await compare(version, [...probes, ...fixed]);
    const wrong = all.filter(({ result }) => result !== "agrees" && result !== "warned");
    expect(wrong.map(describeComparison)).toEqual([]);
    for (const each of all) expect(await straysOf(version, each)).toEqual([]);
    const refused = all.filter(({ flink }) => flink.failure).length;
    expect(Math.min(refused, all.length - refused)).toBeGreaterThan(20);
    expect(fixed.length).toBeGreaterThan(0);
  },
);
