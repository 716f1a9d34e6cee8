import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { readingOf } from "../options/groups";
import { overriderOf } from "./replaced-settings";

test.each([
  ["", true],
  ["// start(conf);", true],
  ["/* start(conf); */", true],
  ["start(conf);", false],
  ["/* a */ start(conf); /* b */", false],
])("with %j between two settings, the first is replaced: %s", (between, isReplaced) => {
  const workspace = workspaceOf(`
    //- Job.java
    import org.apache.spark.SparkConf;
    class Job {
      void run() {
        SparkConf conf = new SparkConf();
        conf.set("spark.executor.cores", /* few */ "1");
        ${between}
        conf./* again */set("spark.executor.cores", "2");
      }
    }`);
  const [first, second] = readingOf(fileOf(workspace, "Job.java")).groups[0].settings;
  expect(overriderOf(first) === second).toBe(isReplaced);
});
