import { expect, test } from "vitest";
import { findings } from "../../server/src/features/findings";
import { Workspace } from "../../server/src/project/workspace";
import { ROOT, toolkit } from "../support/tester";
import { ENDLESS, FLINK, PAST_A_LIMIT } from "./extremes";
import { withinTime } from "./fuzzer";

/** It tells a hang, and is no goal for speed. */
const HUNG_MS = 120_000;

/** Each draws one finding. The job also makes the builds above it be read. */
const NEIGHBOURS = {
  "other/spark-defaults.conf": "spark.executor.cores two\n",
  "src/main/java/other/Other.java": `package other;\n${FLINK}class Other { DataStream<Other> s; }`,
};

/** The findings in the file itself. Those of its neighbours must not suffer. */
function findingsIn(name: string, text: string) {
  const workspace = new Workspace(toolkit);
  const folder = `${ROOT}/${name.split("/")[0]}`;
  for (const [path, other] of Object.entries(NEIGHBOURS))
    workspace.setFile(`${folder}/${path}`, other);
  workspace.setFile(`${ROOT}/${name}`, text);
  const found = withinTime(HUNG_MS, () => findings(workspace));
  expect(found.filter(({ failure }) => failure)).toEqual([]);
  const isOwn = ({ at }) => at.file === `${ROOT}/${name}`;
  expect(found.filter((each) => !isOwn(each)).map(({ rule }) => rule)).toEqual([
    "config/invalid-value",
    "flink/kryo-fallback",
  ]);
  return found.filter(isOwn).map(({ rule, message }) => `${rule}: ${message}`);
}

const REFUSAL = expect.stringMatching(/^(project\/too-deep|config\/past-limit): .* not checked: /);

test.each(Object.keys(PAST_A_LIMIT))("%s is named, and the rest is checked", (name) => {
  expect(findingsIn(name, PAST_A_LIMIT[name])).toEqual([REFUSAL]);
});

test.each(Object.keys(ENDLESS))("%s is checked, and the check ends", (name) => {
  expect(findingsIn(name, ENDLESS[name])).not.toContainEqual(REFUSAL);
});
