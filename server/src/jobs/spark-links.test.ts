import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { projectFolderOf } from "../project/modules";
import { linksIn } from "./spark-links";

const classWith = (name: string, code: string) =>
  `import org.apache.spark.SparkConf;\nclass ${name} { void run() { ${code} } }\n`;

test("only the name of another Spark file's class changes the links", () => {
  const workspace = workspaceOf(
    `//- Job.java\n${classWith("Job", "")}//- Steps.java\n${classWith("Steps", "")}`,
  );
  const [job, steps] = ["Job.java", "Steps.java"].map((name) => fileOf(workspace, name));
  const links = () => linksIn(workspace, projectFolderOf(job));
  const before = links();
  workspace.setFile(job.path, classWith("Job", "Step.run();"));
  expect(links()).toBe(before);

  workspace.setFile(job.path, classWith("Job", "Steps.run();"));
  expect(links().uses.reachableFrom(job)).toEqual([job, steps]);
  expect(links().users.reachableFrom(steps)).toEqual([steps, job]);
});
