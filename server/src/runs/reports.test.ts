import { describe, expect, test } from "vitest";
import { applicationJson, stageJson, taskJson } from "../../../test/support/runs";
import { runsOf, stageReply, taskReply } from "./api";
import { compareReport } from "./compare";
import { localityReport, timesOf } from "./locality";
import { planShape } from "./plans";
import { programOf } from "./program";
import { DEFAULT_THRESHOLDS } from "./report";
import { callSiteOf } from "./stages";
import { formatBytes, formatDuration } from "./units";

const KRYO = { "spark.serializer": "org.apache.spark.serializer.KryoSerializer" };

function record(id: string, stages: object[], settings = {}) {
  const attempts = stages.map((fields, index) => stageReply.parse(stageJson(index, fields)));
  return {
    run: runsOf(applicationJson(id))[0],
    settings: new Map<string, string>(Object.entries(settings)),
    attempts,
  };
}

describe("compare", () => {
  const BASE = { shuffleWriteBytes: 1e9, executorRunTime: 100_000, inputRecords: 1000 };
  const against = (stages: object[], settings = {}) =>
    compareReport(record("app-1", [BASE]), record("app-2", stages, settings));

  test.each([
    [{ shuffleWriteBytes: 5e8 }, "helped"],
    [{ executorRunTime: 80_000 }, "helped"],
    [{ diskBytesSpilled: 1e6 }, "hurt"],
    [{ shuffleWriteBytes: 5e8, executorRunTime: 150_000 }, "mixed"],
    [{ shuffleWriteBytes: 0.97e9, executorRunTime: 95_000, inputRecords: 990 }, "no-difference"],
  ])("Kryo with %j: %s", (change, outcome) => {
    expect(against([{ ...BASE, ...change }], KRYO).verdict.outcome).toBe(outcome);
    const swapped = compareReport(
      record("app-2", [{ ...BASE, ...change }], KRYO),
      record("app-1", [BASE]),
    );
    expect(swapped.verdict.outcome).toBe(outcome);
  });

  test("runs with one serializer say nothing of Kryo, and may differ in resources", () => {
    expect(
      against([{ ...BASE, executorRunTime: 50_000 }], { "spark.executor.cores": "8" }).verdict,
    ).toEqual({
      outcome: "not-tested",
      sentences: [
        "Neither run uses Kryo, so they cannot tell whether it helps.",
        "Task run time fell from 1 min 40 s to 50.0 s (-50%).",
      ],
    });
  });

  test.each([
    [[{ ...BASE, inputRecords: 900 }], {}, "read different amounts"],
    [[{ ...BASE, inputBytes: 900 }], {}, "0 B in A, and 900 B in B"],
    [[{ ...BASE, numTasks: 200 }], {}, "and 200 in B"],
    [[{ ...BASE, status: "FAILED", failureReason: "Job 3 cancelled" }], {}, "1 cancelled stage"],
    [[{ ...BASE, details: "org.apache.spark.sql.Dataset.count" }], {}, "could not be checked"],
    [[BASE, {}], {}, "1 stage ran in only one"],
    [[{ ...BASE, status: "FAILED" }], {}, "B has 1 failed stage"],
    [[{ ...BASE, stageId: 40 }], {}, "dropped 40 stages of B"],
    [[], {}, "B ran no stage"],
    [[BASE], { "spark.executor.cores": "8" }, "along with the serializer: spark.executor.cores"],
  ])("not comparable: %j %j", (stages, settings, reason) => {
    const { verdict, notComparable } = against(stages, { ...KRYO, ...settings });
    expect([verdict.outcome, notComparable]).toEqual([
      "not-comparable",
      [expect.stringContaining(reason)],
    ]);
  });

  test("a shorter duration alone is not put down to Kryo", () => {
    const quick = record("app-2", [BASE], KRYO);
    quick.run.duration = 1000;
    expect(compareReport(record("app-1", [BASE]), quick).verdict.outcome).toBe("no-difference");
  });

  test("a serialized cache may be smaller, and that counts for Kryo", () => {
    const run = (id: string, size: number, settings = {}) => ({
      ...record(
        id,
        [
          { ...BASE, rddIds: [1] },
          { inputBytes: size, rddIds: [2, 1] },
        ],
        settings,
      ),
      stored: [
        { id: 1, name: "rows", storageLevel: "Memory Serialized", memoryUsed: 0, diskUsed: 0 },
      ],
    });
    expect(compareReport(run("app-1", 4096), run("app-2", 2048, KRYO)).verdict.sentences).toEqual([
      "Kryo helped.",
      "Cache size fell from 4.0 KiB to 2.0 KiB (-50%).",
    ]);
  });

  test.each([
    [{}, {}, "no-difference"],
    [{ peakExecutionMemory: 1 }, {}, "not-comparable"],
    [{}, { "spark.orders.width": "9" }, "not-comparable"],
  ])("generated input with %j and %j: %s", (fields, settings, outcome) => {
    const stages = [{ shuffleWriteRecords: 20, ...fields }];
    const report = compareReport(
      record("app-1", stages),
      record("app-2", stages, { ...KRYO, ...settings }),
    );
    expect(report.verdict.outcome).toBe(outcome);
  });

  test("a plan keeps its constants, and loses its ids and paths", () => {
    const plan = (id: number, limit: number) =>
      planShape(
        `Filter (n#${id}L > ${limit}), [plan_id=${id}], file:/out/${id}, Job$$Lambda$${id}/0x0${id}@a${id}`,
      );
    expect(plan(1, 5)).toBe(plan(22, 5));
    expect(plan(1, 5)).not.toBe(plan(1, 6));
  });

  test.each([
    ["--class a.Job --jars lib.jar /jobs/job.jar 100", "a.Job"],
    ["--py-files lib.py /jobs/etl.py 100", "etl.py"],
  ])("spark-submit %s runs %s", (words, entry) => {
    expect(programOf(`org.apache.spark.deploy.SparkSubmit ${words}`)).toEqual({
      entry,
      arguments: "100",
    });
  });

  test("a stage that passes on its second attempt counts both", () => {
    const { stages, notComparable } = against([
      { ...BASE, stageId: 0, attemptId: 1 },
      { stageId: 0, status: "FAILED", executorRunTime: 7 },
    ]);
    expect(stages).toMatchObject([{ b: { attempts: 2, metrics: { runTime: 100_007 } } }]);
    expect(notComparable).toEqual([]);
  });

  test("stages pair up though lines have moved and ids have swapped", () => {
    const at = (...lines: number[]) => lines.map((line) => ({ name: `map at Job.scala:${line}` }));
    const { stages } = compareReport(record("app-1", at(10, 12)), record("app-2", at(14, 12)));
    expect(stages.map(({ a, b, callSite }) => [a?.stageId, b?.stageId, callSite?.line])).toEqual([
      [0, 1, 12],
      [1, 0, 14],
    ]);
  });

  test("redacted and per-run settings are no differences, and no secret is shown", () => {
    const settings = (n: number) => ({
      "spark.app.id": `app-${n}`,
      "spark.app.startTime": `${n}`,
      "spark.driver.port": `404${n}`,
      "spark.jars": `hdfs:/staging/app-${n}/job.jar`,
      "spark.db.key": n === 1 ? "*********(redacted)" : "plain",
      "spark.db.url": `postgres://me:pw${n}@db${n}/orders`,
      "spark.driver.extraJavaOptions": `-Xss${n}m -Dapi.token=t${n}`,
      "spark.executorEnv.API_KEY": `k${n}`,
      "spark.hadoop.fs.azure.account.key.lake.dfs.core.windows.net": `k${n}`,
    });
    expect(
      compareReport(record("app-1", [], settings(1)), record("app-2", [], settings(2))).settings,
    ).toEqual([
      { key: "spark.db.url", a: "postgres://me:***@db1/orders", b: "postgres://me:***@db2/orders" },
      {
        key: "spark.driver.extraJavaOptions",
        a: "-Xss1m -Dapi.token=***",
        b: "-Xss2m -Dapi.token=***",
      },
      { key: "spark.executorEnv.API_KEY", a: "***", b: "***" },
      { key: "spark.hadoop.fs.azure.account.key.lake.dfs.core.windows.net", a: "***", b: "***" },
    ]);
  });
});

describe("locality", () => {
  const TASK = {
    level: "NODE_LOCAL",
    duration: 1000,
    runTime: 1000,
    fetchWait: 0,
    schedulerDelay: 0,
  };
  const report = (stage: object, tasks: object[], settings = {}) =>
    localityReport(
      record("app", [stage], settings),
      new Map([[0, tasks.map((task) => ({ ...TASK, ...task }))]]),
      DEFAULT_THRESHOLDS,
    );
  const at = (counts: Record<string, number>) =>
    Object.entries(counts).flatMap(([level, count]) => Array(count).fill({ level }));

  test.each([
    ["70% local and 15% at ANY pass", {}, at({ NODE_LOCAL: 70, RACK_LOCAL: 15, ANY: 15 }), []],
    ["69% local", {}, at({ PROCESS_LOCAL: 69, RACK_LOCAL: 31 }), ["low-locality"]],
    ["16% at ANY", {}, at({ NODE_LOCAL: 84, ANY: 16 }), ["any-locality"]],
    ["no preference", { inputBytes: 1 }, at({ NO_PREF: 90, NODE_LOCAL: 10 }), []],
    ["a shuffle read", { inputBytes: 1, shuffleReadBytes: 1 }, at({ ANY: 10 }), []],
    ["30% fetch wait and 3 s of delay pass", {}, [{ fetchWait: 300, schedulerDelay: 3000 }], []],
    [
      "more of both",
      { shuffleReadBytes: 1 },
      [{ fetchWait: 301, schedulerDelay: 3001 }],
      ["fetch-wait", "scheduler-delay"],
    ],
  ])("%s", (_, stage, tasks, kinds) => {
    expect(report(stage, tasks).stages[0].flags.map(({ kind }) => kind)).toEqual(kinds);
  });

  test.each([
    [4999, undefined, "0s", true],
    [4999, "0", "0", false],
    [5000, undefined, "3s", false],
    [5000, "0s", "3s", true],
    [30_000, "1min", "5s", true],
    [30_001, undefined, "5s", true],
    [30_001, "10000", "10000", false],
    [30_001, "1min", "15s", true],
  ])("tasks of %i ms with a wait of %s get %s", (duration, wait, value, change) => {
    const settings = wait ? { "spark.locality.wait": wait } : {};
    expect(report({}, [{ duration }], settings).recommendation).toMatchObject({ value, change });
  });

  test.each([
    [{ "": "0s", ".node": "10s" }, [".node"]],
    [{ ".rack": "10s" }, ["", ".rack"]],
    [{ ".process": "0", ".node": "0", ".rack": "0" }, []],
  ])("with the waits %j, short tasks need a change of %j", (waits, changed) => {
    const key = (level: string) => `spark.locality.wait${level}`;
    const settings = Object.fromEntries(
      Object.entries(waits).map(([level, wait]) => [key(level), wait]),
    );
    expect(report({}, [{}], settings).recommendation).toMatchObject({
      change: changed.length > 0,
      changes: changed.map((level) => ({ key: key(level), value: "0s" })),
    });
  });

  test("Structured Streaming gets no wait, however long its tasks", () => {
    const description = "clicks\nid = 1f0c\nrunId = 9a2e\nbatch = 7";
    expect(report({ description }, [{ duration: 60_000 }]).recommendation?.value).toBe("0s");
  });

  test("the summary says when the server has dropped stages", () => {
    const { summary } = localityReport(
      record("app", [{ stageId: 3 }]),
      new Map([[3, [TASK]]]),
      DEFAULT_THRESHOLDS,
    );
    expect(summary.slice(0, 2)).toEqual([
      "Nothing is flagged in 1 stage.",
      expect.stringContaining("dropped 3 more stages"),
    ]);
  });

  test("without tasks there is no advice", () => {
    expect(report({}, []).recommendation).toBeUndefined();
  });

  test("scheduler delay leaves out the fetch of the result, and only successful tasks count", () => {
    const times = (fields = {}) => timesOf(taskReply.parse(taskJson(0, fields)));
    expect(times()?.schedulerDelay).toBe(330);
    expect(times({ resultFetchStart: "2024-05-23T08:50:35.900GMT" })?.schedulerDelay).toBe(230);
    expect(times({ status: "KILLED" })).toBeUndefined();
  });

  test.each([undefined, null])(
    "a successful task with the duration %s took 0 ms, and counts",
    (duration) => {
      expect(timesOf(taskReply.parse(taskJson(0, { duration })))).toMatchObject({
        duration: 0,
        schedulerDelay: 0,
      });
    },
  );
});

test.each([
  [
    "count at Job.scala:7",
    "org.apache.spark.rdd.RDD.count(RDD.scala:1)\napp//a.b.Job$.main(Job.scala:7)",
    { file: "Job.scala", line: 7, className: "a.b.Job$" },
  ],
  ["collect at /opt/my jobs/job.py:12", "", { file: "job.py", line: 12 }],
  ["count at NativeMethodAccessorImpl.java:0", "", undefined],
  ["count at <console>:24", "", undefined],
  ["a name of the user's", "", undefined],
])("the call site of %s", (name, details, site) => {
  expect(callSiteOf(name, details)).toEqual(site);
});

test("a value that rounds up moves to the next unit", () => {
  expect([1023, 1024, 1024 ** 2 - 1].map(formatBytes)).toEqual(["1023 B", "1.0 KiB", "1.0 MiB"]);
  expect([999.6, 59_990, 3_599_900].map(formatDuration)).toEqual([
    "1.0 s",
    "1 min 0 s",
    "1 h 0 min",
  ]);
});
