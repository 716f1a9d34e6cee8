import { versionsToRun } from "../../support/sample";
import { spawnSync } from "node:child_process";
import { beforeAll, describe, expect, test } from "vitest";
import { askSpark } from "../../../scripts/catalogs/spark/run";
import type { SparkMinor } from "../../../scripts/support/releases";
import { readingOf } from "../../../server/src/options/groups";
import { sparkCatalog } from "../../../server/src/options/spark/catalog";
import { findings } from "../../../server/src/features/findings";
import { setTooLate } from "../../../server/src/rules/config/spark/set-too-late";
import { errorsIn, straysOfLog } from "../../support/logged-failures";
import { fileOf, toolkit, workspaceOf } from "../../support/tester";
import { STARTS } from "./spark/starts";
import { valuesFor } from "./spark/values";

/** Other minors can be asked too: `KRYOLENS_SPARK=3.3,4.3`. */
const VERSIONS = (process.env.KRYOLENS_SPARK?.split(",") ??
  versionsToRun(["3.5", "4.1"], "4.1")) as SparkMinor[];
/** A session refuses hundreds of keys, in the same few words. */
const CHANGE_STRIDE = 10;
const FILE = "conf/spark-defaults.conf";

function workspaceWith(settings: Record<string, string>, spark: string) {
  const lines = Object.entries(settings).map(([key, value]) => `${key} ${value}\n`);
  return workspaceOf(`//- ${FILE}\n${lines.join("")}`, { spark });
}

function isRefused(settings: Record<string, string>, spark: string) {
  return errorsIn(workspaceWith(settings, spark)).length > 0;
}

describe.each(VERSIONS)("Spark %s", (version) => {
  const catalog = sparkCatalog(toolkit, version);
  const entries = catalog.keys().flatMap(({ key }) => {
    const entry = catalog.entry(key);
    return entry && !entry.plain && !entry.aliasOf && !entry.unchecked ? [{ key, entry }] : [];
  });
  const cases = entries.flatMap(({ key, entry }) =>
    valuesFor(key, entry).map((value) => ({ key, entry, value })),
  );
  let spark: {
    keys: string[];
    accepted: boolean[];
    logs: Record<number, string>;
    failures: string[];
    fixed: Record<string, string>;
  };

  beforeAll(async () => {
    const input = {
      values: cases.map(({ key, value }) => [key, value]),
      starts: STARTS.map(({ settings }) => settings),
    };
    spark = await askSpark(version, [new URL("spark/SparkOracle.java", import.meta.url)], input);
  });

  test("the catalog has every entry", () => {
    expect(entries.map(({ key }) => key).sort()).toEqual(spark.keys.toSorted());
  });

  test("a value is refused when it is read, exactly where the entry refuses it", () => {
    const [sample] = readingOf(fileOf(workspaceWith({ "spark.master": "local" }, version), FILE))
      .groups[0].settings;
    const wrong = cases.filter(({ key, entry, value }, index) => {
      const refused = catalog.refusal({ ...sample, key, value })?.when === "read";
      // Of a check that is known only in part, a miss is allowed, and a false alarm is not.
      return spark.accepted[index] ? refused : !refused && !entry.partial;
    });
    const [bad, partial] = [
      spark.accepted.filter((each) => !each),
      entries.filter(({ entry }) => entry.partial),
    ];
    console.log(
      `Spark ${version}: ${entries.length} keys (${partial.length} partly known), ${cases.length} values, ${bad.length} bad`,
    );
    expect(wrong.map(({ key, value }) => `${key}=${value}`)).toEqual([]);
    expect(bad.length).toBeGreaterThan(entries.length);
  });

  test("an error is reported exactly where a context does not start", () => {
    for (const [index, { settings, error }] of STARTS.entries()) {
      const [thrown] = spark.failures[index].split("\n\tat ");
      expect.soft(thrown, JSON.stringify(settings)).toMatch(error ?? /^$/);
      expect.soft(isRefused(settings, version), JSON.stringify(settings)).toBe(error !== undefined);
    }
  });

  test("a session refuses to change exactly the keys that are not live", () => {
    const fixed = entries.map(({ key }) => key).filter((key) => catalog.find(key)?.live === false);
    // A session takes this one, to no effect.
    expect(fixed.filter((key) => key !== "spark.default.parallelism").sort()).toEqual(
      Object.keys(spark.fixed).sort(),
    );
  });

  test("the log of a refusal leads to the finding", () => {
    const inFile = (settings: Record<string, string>, log: string) => {
      const workspace = workspaceWith(settings, version);
      return { workspace, log, predicted: errorsIn(workspace) };
    };
    const values = Object.entries(spark.logs)
      .map(([index, log]) => {
        const { key, value } = cases[Number(index)];
        return inFile({ [key]: value }, log);
      })
      // A file trims its values, and some checks are known only in part.
      .filter(({ predicted }) => predicted.length > 0);
    const starts = STARTS.flatMap(({ settings, error }, index) =>
      error ? inFile(settings, spark.failures[index]) : [],
    );
    const changes = Object.entries(spark.fixed)
      .filter((_, index) => index % CHANGE_STRIDE === 0)
      .map(([key, log]) => {
        const job = `import pyspark\nspark = pyspark.sql.SparkSession.builder.getOrCreate()\nspark.conf.set("${key}", "1")\n`;
        const workspace = workspaceOf(`//- job.py\n${job}`, { spark: version });
        return { workspace, log, predicted: findings(workspace, [setTooLate]) };
      });
    for (const [kind, failed] of Object.entries({ values, starts, changes })) {
      console.log(`Spark ${version}: ${failed.length} logs of ${kind}`);
      const strays = failed.flatMap((each) =>
        straysOfLog(each.workspace, each.log, each.predicted),
      );
      expect.soft(strays, kind).toEqual([]);
      expect.soft(failed.length, kind).toBeGreaterThan(15);
    }
  });
});

test.each(["2g", "2G", "1024m", "2gb", "1024MB", "2048"])(
  "a driver memory of %s is judged as the JVM judges it",
  (size) => {
    const { status } = spawnSync("java", [`-Xmx${size}`, "-version"]);
    expect(isRefused({ "spark.driver.memory": size }, "4.1")).toBe(status !== 0);
  },
);
