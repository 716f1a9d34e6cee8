import { expect, test } from "vitest";
import { workspaceOf } from "../../../../test/support/tester";
import { RULES } from "..";
import { unusedSuppressions } from "../../features/unused-suppressions";

function unused(files, hasRef = false, rules = RULES) {
  const workspace = workspaceOf(files);
  return unusedSuppressions(workspace, hasRef, rules).map(({ at }) =>
    workspace.file(at.file).text.slice(at.start, at.end),
  );
}

const conf = (text) => `//- spark-defaults.conf\n${text}\n`;

test("each name in a comment is judged by itself, at its own place", () => {
  const [bad, good] = ["spark.executor.cores many", "spark.driver.cores 2"];
  expect(unused(conf(`# kryolens-ignore config/invalid-value, config/syntax\n${bad}`))).toEqual([
    "config/syntax",
  ]);
  expect(unused(conf(`# kryolens-ignore config/invalid-value\n${good}\n${bad}`))).toEqual([
    "config/invalid-value",
  ]);
  expect(unused(conf(`# kryolens-ignore-file config/invalid-value\n${good}\n${bad}`))).toEqual([]);
});

test("a comment for a rule that did not run is not unused", () => {
  const file = conf(
    "# kryolens-ignore flink/state-dropped, spark/kryo-buffer-overflow, no/such-rule, config/syntax",
  );
  expect(unused(file)).toEqual(["config/syntax"]);
  expect(unused(file, true)).toEqual(["flink/state-dropped", "config/syntax"]);
  expect(unused(`${file}//- kryolens.json\n{"rules": {"config/syntax": "off"}}`)).toEqual([]);
  const broken = { ...RULES[0], id: "config/syntax", check: () => JSON.parse("{") };
  expect(unused(file, false, [broken])).toEqual([]);
});
