// Tests of the rules about Spark's settings. Each case runs all of them, so a second finding fails it.
import { expect } from "vitest";
import { findings } from "../../server/src/features/findings";
import { SPARK_RULES } from "../../server/src/rules/config/spark";
import { check as checkWith, workspaceOf } from "./tester";

export const DEFAULTS = "conf/spark-defaults.conf";
export const check = (fixture: string) => checkWith(fixture, { spark: "3.5", rules: SPARK_RULES });

/** The severity and the message of each finding in a defaults file, with other files beside it. */
export function found(defaults: string, others: Record<string, string> = {}) {
  const files = Object.entries({ [DEFAULTS]: defaults.replaceAll("; ", "\n"), ...others });
  const workspace = workspaceOf(files.map(([path, text]) => `//- ${path}\n${text}`).join("\n"), {
    spark: "3.5",
  });
  return findings(workspace, SPARK_RULES).map(({ severity, message }) => `${severity}: ${message}`);
}

export const submit = (...settings: string[]) =>
  `spark-submit ${settings.map((each) => `--conf ${each} `).join("")}job.jar`;
export const python = (body: string) => `from pyspark.sql import SparkSession\n${body}`;
export const like = (text: string) => [expect.stringMatching(new RegExp(text))];
