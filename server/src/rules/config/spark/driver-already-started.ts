import { formatOf } from "../../../documents/kinds";
import { launchesOf, startsJob, startsSpark } from "../../../jobs/spark";
import { atKey, type Setting, settingIn, textOf } from "../../../options/setting";
import type { Rule } from "../../rule";
import { eachGroup } from "../each-group";

/** The keys that go into the command line of the driver's JVM, with spark-submit's flag for each. */
const FLAGS = new Map([
  ["spark.driver.memory", "--driver-memory"],
  ["spark.driver.extraJavaOptions", "--driver-java-options"],
]);

/** Tells whether the code only repeats what its JVM may be started with. */
function isGivenAtLaunch(setting: Setting): boolean {
  return launchesOf(setting.group.file).some(({ command, properties }) => {
    const given = [command, properties]
      .map((group) => group && settingIn(group, setting.key))
      .find(Boolean);
    const values = [textOf(given), textOf(setting)];
    return given !== undefined && (values.includes(undefined) || values[0] === values[1]);
  });
}

function job(call: string): string {
  return `import org.apache.spark.sql.SparkSession\n\nobject Job {\n  def main(args: Array[String]): Unit =\n    SparkSession.builder()${call}.getOrCreate()\n}\n`;
}

export const driverAlreadyStarted: Rule = {
  id: "config/driver-already-started",
  severity: "warning",
  docs: {
    summary: "Java or Scala code sets the memory or the options of the JVM that it runs in.",
    why: "`spark.driver.memory` and `spark.driver.extraJavaOptions` go into the command that starts the driver. Code runs inside that driver, in every deploy mode, so the heap stays as it is while the UI shows the new value.",
    example: { file: "Job.scala", bad: job('.config("spark.driver.memory", "8g")'), good: job("") },
    limits:
      "It is silent where a command or `spark-defaults.conf` gives the same value, in a file that starts no session, and in Python, which may start the JVM after it has the setting.",
  },
  check: eachGroup(function* (group) {
    const format = formatOf(group.file.path);
    if (group.medium !== "code" || !startsSpark(group) || (format !== "java" && format !== "scala"))
      return;
    for (const setting of group.settings) {
      const flag = FLAGS.get(setting.key);
      if (!flag || !startsJob(group.file) || isGivenAtLaunch(setting)) continue;
      yield {
        at: atKey(setting),
        message: `${setting.key} has no effect here: the driver's JVM is running already; pass ${flag} to spark-submit`,
      };
    }
  }),
};
