import { expect, test } from "vitest";
import { checked, testLeftAlone } from "../../../../../test/support/loading-rules";
import { applyEdits } from "../../../features/edits";
import { commentAfterBackslash } from "./comment-after-backslash";

const fixed = (script: string) => {
  const { workspace, found } = checked("run.sh", script);
  expect(found.map(({ rule }) => rule)).toEqual([commentAfterBackslash.id]);
  applyEdits(workspace, found[0].fixes()[0].edits());
  return [found[0].message, workspace.files()[0].text];
};

test("a comment after the backslash moves above the command", () => {
  expect(fixed("spark-submit \\ # a\n  --conf spark.task.cpus=1 job.jar\n")).toEqual([
    expect.stringContaining("A comment follows the backslash"),
    "# a\nspark-submit \\\n  --conf spark.task.cpus=1 job.jar\n",
  ]);
});

test("a blank after the backslash is removed", () => {
  expect(fixed("spark-submit \\ \n  --conf spark.task.cpus=1 job.jar\n")).toEqual([
    expect.stringContaining("escapes a blank"),
    "spark-submit \\\n  --conf spark.task.cpus=1 job.jar\n",
  ]);
});

testLeftAlone([["run.sh", "tar -c \\ # not an engine's command\n  logs\n"]]);
