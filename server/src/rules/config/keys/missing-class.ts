import { locate } from "../../../base/text";
import { fixBy } from "../../../fixes/fix";
import { expandsDollar } from "../../../fixes/settings";
import {
  type ClassName,
  classNamesIn,
  declarersOfClass,
  isOwnPackage,
  nearClasses,
} from "../../../options/class-names";
import { didYouMean } from "../../../options/near";
import { overriderOf } from "../../../jobs/replaced-settings";
import type { Setting } from "../../../options/setting";
import { subjectOf } from "../../../options/subject";
import type { Report, Rule } from "../../rule";
import { eachSetting } from "./each-setting";

function missing(setting: Setting, name: ClassName): Report[] {
  const {
    group: { file },
    key,
    valueSpan,
  } = setting;
  const { workspace } = file;
  if (!isOwnPackage(workspace, name.packageName)) return [];
  const declared = declarersOfClass(workspace, name).length > 0;
  const dotted = name.text.includes(".", name.packageName.length + 1);
  if (declared && !dotted) return [];
  const near = declared
    ? [`${name.packageName}.${name.path.join("$")}`]
    : nearClasses(workspace, name);
  const fault = declared
    ? "but the JVM joins a nested class to its outer one with $"
    : "but the project has no such class";
  const at = locate(file.path, name.span ?? valueSpan);

  const writable = name.span
    ? near.filter((text) => !(text.includes("$") && expandsDollar(setting)))
    : [];
  return [
    {
      at,
      message: `${key} names ${name.text}, ${fault}${didYouMean(near)}`,
      fixes: () =>
        writable.flatMap((text) =>
          fixBy(`Change to ${text} (it is then loaded)`, false, [{ ...at, text }]),
        ),
    },
  ];
}

export const missingClass: Rule = {
  id: "config/missing-class",
  severity: "warning",
  failures: [/ClassNotFoundException: ([\w.$]+)/],
  docs: {
    summary:
      "A setting names a class in one of the project's packages, and the project has no such class.",
    why: "No compiler checks a class name in a string, so a rename leaves it behind. The engine fails when it first loads the class.",
    example: {
      file: "Job.java",
      spark: "3.5",
      bad: job("shop.Job.Listener"),
      good: job("shop.Job$Listener"),
    },
    fixes: "One unsafe fix for each near match, up to three.",
    limits:
      "A class in any other package may come from a jar, and is not judged. Classes that are generated, or written in Kotlin or Groovy, are seen only if their Java source is there.",
  },
  check: eachSetting((setting) =>
    subjectOf(setting).facts?.namesClass && !overriderOf(setting)
      ? classNamesIn(setting).flatMap((name) => missing(setting, name))
      : undefined,
  ),
};

function job(listener: string): string {
  return `package shop;

import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;

public class Job {
    public static class Listener extends SparkListener {}

    static SparkConf conf() {
        return new SparkConf().set("spark.extraListeners", "${listener}");
    }
}
`;
}
