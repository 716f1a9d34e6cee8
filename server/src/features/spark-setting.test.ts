import { expect, test } from "vitest";
import { toolkit } from "../../../test/support/tester";
import { Workspace } from "../project/workspace";
import { editedText } from "./edits";
import { placesToSet } from "./spark-setting";

const DEFAULTS = "conf/spark-defaults.conf";

/** For each place, its file and what that holds after the edit. */
function outcomes(files: Record<string, string>) {
  const workspace = new Workspace(toolkit);
  for (const [path, text] of Object.entries(files)) workspace.setFile(`/project/${path}`, text);
  return placesToSet(workspace, "spark.locality.wait", "0s", "/project").map(({ at, edits }) => {
    const path = at.file.replace("/project/", "");
    return [path, edits && editedText(files[path] ?? "", edits)];
  });
}

const job = (value: string) =>
  `import org.apache.spark.SparkConf; class Job { SparkConf conf(String wait) { return new SparkConf().set("spark.locality.wait", ${value}); } }`;

test.each([
  [
    "# ours\r\nspark.locality.wait\t3s\r\n# end\r\n",
    "# ours\r\nspark.locality.wait\t0s\r\n# end\r\n",
  ],
  [
    "spark.locality.wait=1s\nspark.locality.wait=2s",
    "spark.locality.wait=1s\nspark.locality.wait=0s",
  ],
  [
    "\uFEFF# ours\r\nspark.master=yarn\r\n",
    "\uFEFF# ours\r\nspark.master=yarn\r\nspark.locality.wait=0s\r\n",
  ],
  ["# spark.locality.wait 3s", "# spark.locality.wait 3s\nspark.locality.wait 0s"],
  ["spark.locality.wait.rack 1s\n", "spark.locality.wait.rack 1s\nspark.locality.wait 0s\n"],
  ["", "spark.locality.wait 0s\n"],
])("the defaults %j become %j", (before, after) => {
  expect(outcomes({ [DEFAULTS]: before })).toEqual([[DEFAULTS, after]]);
});

test("the places that set the key come in the order in which they win", () => {
  const submit = (value) => `spark-submit --conf spark.locality.wait=${value} job.jar\n`;
  expect(
    outcomes({
      [DEFAULTS]: "spark.locality.wait 3s\n",
      "run.sh": submit("5s"),
      "src/Job.java": job('"9s"'),
    }),
  ).toEqual([
    ["src/Job.java", job('"0s"')],
    ["run.sh", submit("0s")],
    [DEFAULTS, "spark.locality.wait 0s\n"],
  ]);
});

test("a computed value is pointed at, and neither overwritten nor shadowed", () => {
  expect(outcomes({ [DEFAULTS]: "", "Job.java": job("wait") })).toEqual([["Job.java", undefined]]);
});

test("another properties file takes the key only where there are no defaults", () => {
  const other = { "conf/spark-prod.conf": "spark.master yarn\n" };
  expect(outcomes(other)).toEqual([
    ["conf/spark-prod.conf", "spark.master yarn\nspark.locality.wait 0s\n"],
  ]);
  expect(outcomes({ ...other, [DEFAULTS]: "" })).toEqual([[DEFAULTS, "spark.locality.wait 0s\n"]]);
});

test("a project with no such file gets one", () => {
  expect(outcomes({})).toEqual([[DEFAULTS, "spark.locality.wait 0s\n"]]);
});

test("each of several jobs gets a place of its own, and the defaults that they share stay", () => {
  const script = (more: string) =>
    `from pyspark.sql import SparkSession\nspark = SparkSession.builder.appName("a")${more}.getOrCreate()\n`;
  const set = (value: string) => script(`.config("spark.locality.wait", "${value}")`);
  expect(
    outcomes({ [DEFAULTS]: "spark.locality.wait 3s\n", "a.py": set("5s"), "b.py": script("") }),
  ).toEqual([
    ["a.py", set("0s")],
    ["b.py", set("0s")],
  ]);
});

test.each([
  [{ sites: [{ file: "b.py", line: 2 }] }, ["b.py"], true],
  [{ program: "a.py", sites: [] }, ["a.py"], true],
  [{ program: "shop.Load", sites: [] }, ["Load.java"], true],
  [{ sites: [{ file: "Load.java", line: 1, className: "shop.Load" }] }, ["Load.java"], true],
  [
    { program: "other.py", sites: [{ file: "b.py", line: 2 }] },
    ["Load.java", "a.py", "b.py"],
    false,
  ],
])("the run %j is offered %j", (run, files, isOfRun) => {
  const workspace = new Workspace(toolkit);
  const script =
    "from pyspark.sql import SparkSession\nspark = SparkSession.builder.getOrCreate()\n";
  for (const name of ["a.py", "b.py"]) workspace.setFile(`/project/${name}`, script);
  workspace.setFile(
    "/project/Load.java",
    "package shop; import org.apache.spark.*; class Load { public static void main(String[] args) { new SparkContext(new SparkConf()); } }",
  );
  expect(placesToSet(workspace, "spark.locality.wait", "0s", "/project", run)).toMatchObject(
    files.map((file) => ({ at: { file: `/project/${file}` }, isOfRun })),
  );
});
