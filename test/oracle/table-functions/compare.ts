// npm run oracle:table-functions -- --count 2500 --seed 1
// The count is that of the functions for each Flink version. With --fixes, Flink also judges what
// the fixes make of the first 500.
import { parseArgs } from "node:util";
import { PLANNER_VERSIONS } from "./engine";
import { generateProbes } from "./generator";
import { compare, type Comparison, describeComparison, mended } from "./judge";

const RECORDS = 200;

function report(title: string, comparisons: readonly Comparison[]) {
  for (const each of comparisons)
    if (!/agrees|warned/.test(each.result)) console.log(describeComparison(each));
  const results = comparisons.map(({ result }) => result);
  const tally = [...new Set(results)].map(
    (key) => `${results.filter((each) => each === key).length} ${key}`,
  );
  const refused = comparisons.filter(({ flink }) => flink.failure).length;
  console.log(
    `== ${title}: ${comparisons.length}, of which Flink refuses ${refused}: ${tally.join(", ")}`,
  );
  if (results.includes("false alarm")) process.exitCode = 1;
}

async function main() {
  const { values } = parseArgs({
    options: {
      count: { type: "string", default: "2500" },
      seed: { type: "string", default: "1" },
      fixes: { type: "boolean", default: false },
    },
  });
  for (const version of PLANNER_VERSIONS) {
    const probes = generateProbes(`${values.seed}/${version}`, Number(values.count), RECORDS);
    const all = await compare(version, probes);
    report(
      `Flink ${version}, functions`,
      all.filter(({ probe }) => probe.query),
    );
    report(
      `Flink ${version}, records`,
      all.filter(({ probe }) => !probe.query),
    );
    if (values.fixes)
      report(
        `Flink ${version}, mended functions`,
        await compare(version, await mended(version, probes.slice(0, 500))),
      );
  }
}

void main();
