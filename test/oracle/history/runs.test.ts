import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serve } from "../../support/http";
import { type HistoryServer, HOSTILE_NAME, JOBS_FOLDER, startHistoryServer } from "./server";

let history: HistoryServer;
beforeAll(async () => void (history = await startHistoryServer({ withPython: true })));
afterAll(() => history?.stop());

async function runs(command: string, ...args: string[]) {
  const all = [resolve("dist/cli.js"), "runs", command, "--server", history.url, ...args];
  return (await promisify(execFile)(process.execPath, all, { cwd: JOBS_FOLDER })).stdout;
}

const json = async (command: string, ...args: string[]) =>
  JSON.parse(await runs(command, ...args, "--format", "json"));

function events(job: Parameters<HistoryServer["log"]>[0], name: string) {
  return history
    .log(job)
    .map((line) => JSON.parse(line))
    .filter((event) => event.Event === `SparkListener${name}`);
}

/** Summed from the events of the tasks, with no help from the server. */
function summed(ends) {
  const sum = (value) => ends.reduce((total, end) => total + value(end["Task Metrics"]), 0);
  const [read, write] = ["Shuffle Read Metrics", "Shuffle Write Metrics"];
  return {
    runTime: sum((task) => task["Executor Run Time"]),
    cpuTime: sum((task) => task["Executor CPU Time"]) / 1e6,
    shuffleWrite: sum((task) => task[write]["Shuffle Bytes Written"]),
    shuffleRead: sum((task) => task[read]["Remote Bytes Read"] + task[read]["Local Bytes Read"]),
    shuffleWriteTime: sum((task) => task[write]["Shuffle Write Time"]) / 1e6,
    memorySpill: sum((task) => task["Memory Bytes Spilled"]),
    diskSpill: sum((task) => task["Disk Bytes Spilled"]),
    serializationTime: sum((task) => task["Result Serialization Time"]),
    deserializationTime: sum((task) => task["Executor Deserialize Time"]),
    gcTime: sum((task) => task["JVM GC Time"]),
    inputBytes: sum((task) => task["Input Metrics"]["Bytes Read"]),
    inputRecords: sum((task) => task["Input Metrics"]["Records Read"]),
    shuffleRecords: sum((task) => task[write]["Shuffle Records Written"]),
    tasks: ends.length,
  };
}

const lineOf = (file: string, text: string) =>
  readFileSync(join(JOBS_FOLDER, file), "utf8")
    .split("\n")
    .findIndex((line) => line.includes(text)) + 1;

test("the list has every attempt, and marks the unfinished run", async () => {
  const { retried, unfinished, ...plain } = history.apps;
  const listed = (await json("list")).runs;
  expect(listed.map(({ id }) => id).sort()).toEqual(
    [...Object.values(plain), `${retried}/1`, `${retried}/2`, unfinished].sort(),
  );
  expect(listed.filter(({ finished }) => !finished).map(({ id }) => id)).toEqual([unfinished]);
  expect(listed.map(({ started }) => started)).toEqual(
    listed
      .map(({ started }) => started)
      .sort()
      .reverse(),
  );
  expect((await runs("list", "--limit", "1")).trim().split("\n")).toHaveLength(2);
});

test("totals and stages equal the sums over the event logs", async () => {
  const report = await json("compare", history.apps.java, history.apps.kryo);
  for (const [side, job] of [
    ["a", "java"],
    ["b", "kryo"],
  ] as const) {
    const ends = events(job, "TaskEnd");
    const duration =
      events(job, "ApplicationEnd")[0].Timestamp - events(job, "ApplicationStart")[0].Timestamp;
    expect(report[side].totals).toEqual({ ...summed(ends), duration });
    expect(report.stages.map((stage) => stage[side])).toEqual(
      events(job, "StageCompleted").map(({ "Stage Info": info }) => ({
        stageId: info["Stage ID"],
        attempts: 1,
        metrics: {
          ...summed(ends.filter((end) => end["Stage ID"] === info["Stage ID"])),
          duration: info["Completion Time"] - info["Submission Time"],
        },
      })),
    );
    expect(report[side].totals.diskSpill).toBeGreaterThan(0);
  }
  expect(report.stages.map(({ a }) => a.stageId)).toEqual([0, 1, 3]);
  expect(report.notes).toContainEqual(expect.stringContaining("A skipped 1 stage"));
  const line = lineOf("Orders.java", ".mapToPair");
  expect(report.stages[0]).toMatchObject({
    callSite: { file: "Orders.java", line, className: "Orders" },
    source: { path: "Orders.java", line },
  });
  expect(report.settings.map(({ key }) => key)).toEqual([
    "spark.eventLog.dir",
    "spark.kryo.classesToRegister",
    "spark.serializer",
  ]);
  expect(report.notComparable).toEqual([]);
});

test("Kryo shrinks the shuffle, whichever run is named first", async () => {
  for (const pair of [
    [history.apps.java, history.apps.kryo],
    [history.apps.kryo, history.apps.java],
  ]) {
    expect(await runs("compare", ...pair)).toMatch(/^Kryo helped[^]*^Shuffle write fell from /m);
  }
});

test("runs over different data, and unfinished runs, are not comparable", async () => {
  const smaller = await json("compare", history.apps.java, history.apps.smaller);
  expect(smaller.verdict.outcome).toBe("not-comparable");
  expect(smaller.notComparable).toEqual([
    "They shuffled different amounts of data: 40,000 records in A, and 4,000 in B.",
  ]);
  const unfinished = await json("compare", history.apps.unfinished, history.apps.kryo);
  expect(unfinished.notComparable).toEqual(["A has not finished."]);
  const { stages, notes } = await json("locality", history.apps.unfinished);
  expect(stages.map(({ tasks }) => tasks)).toEqual([4, 1]);
  expect(notes[0]).toContain("has not finished");
});

test.each([
  ["wide", "otherJob", "They ran different plans"],
  ["wide", "narrow", "They read different amounts of data: 2"],
  ["wide", "manyPartitions", "They ran different plans"],
  ["longRange", "shortRange", "5,000 records in A, and 500 in B"],
  ["muchGenerated", "littleGenerated", "Their input could not be checked"],
])("%s and %s get no verdict on Kryo", async (a, b, reason) => {
  const report = await json("compare", history.apps[a], history.apps[b], "--no-source");
  expect(report.verdict.outcome).toBe("not-comparable");
  expect(report.notComparable).toContainEqual(expect.stringContaining(reason));
});

test("one PySpark job on one file gets a verdict, though one run spells out defaults", async () => {
  const report = await json("compare", history.apps.wide, history.apps.wideKryo, "--no-source");
  expect(report.notComparable).toEqual([]);
  const keys = report.settings.map(({ key }) => key);
  expect(keys.filter((key) => !/^spark\.(ui|eventLog)\./.test(key))).toEqual(["spark.serializer"]);
});

test("a cache has its size, whether or not its blocks were logged", async () => {
  const { cached, cachedKryo } = history.apps;
  const { a, b, notComparable } = await json("compare", cached, cachedKryo, "--no-source");
  const [{ "Block Updated Info": block }] = events("cachedKryo", "BlockUpdated").filter((event) =>
    event["Block Updated Info"]["Block ID"].startsWith("rdd_"),
  );
  expect(b.caches).toMatchObject([{ size: block["Memory Size"], measured: "stored" }]);
  expect(a.caches).toMatchObject([{ measured: "read" }]);
  expect(a.caches[0].size / block["Memory Size"]).toBeCloseTo(1, 0);
  expect(notComparable).toEqual([]);
});

test("a failed run says so first, and is not green", async () => {
  const { failing, wideKryo } = history.apps;
  expect(await runs("locality", failing, "--no-source")).toMatch(
    /^The run failed in stage 1 .*ZeroDivisionError/,
  );
  expect(await runs("compare", wideKryo, failing, "--no-source")).toMatch(/^B failed in stage 1 /);
  expect(await runs("locality", failing, "--no-source", "--format", "html")).toContain(
    "answer bad",
  );
});

test("the address of a page names the server and the run", async () => {
  const page = `${history.url}/history/${history.apps.retried}/1/stages/stage/?id=0&attempt=0`;
  const { run } = await json("locality", page, "--server", page, "--no-source");
  expect(run.id).toBe(`${history.apps.retried}/1`);
});

test("an id means the last attempt, unless it names one", async () => {
  const { retried } = history.apps;
  const { a, b } = await json("compare", `${retried}/1`, retried);
  expect([a.id, b.id]).toEqual([`${retried}/1`, `${retried}/2`]);
  expect(a.totals).toMatchObject(summed(events("java", "TaskEnd")));
  expect(b.totals).toMatchObject(summed(events("kryo", "TaskEnd")));
  await expect(runs("locality", `${retried}/3`)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`It has ${b.id}, ${a.id}.`),
  });
  await expect(runs("locality", "app-0")).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining("has no application app-0 (404)"),
  });
});

test("locality equals that in the event log, over every page and stage attempt", async () => {
  const { stages, recommendation } = await json("locality", history.apps.placed);
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
  for (const stage of stages) {
    const ends = events("placed", "TaskEnd").filter(
      (end) => end["Stage ID"] === stage.stageId && end["Task End Reason"].Reason === "Success",
    );
    const took = (end) => end["Task Info"]["Finish Time"] - end["Task Info"]["Launch Time"];
    const busy = ({ "Task Metrics": task }) =>
      task["Executor Run Time"] +
      task["Executor Deserialize Time"] +
      task["Result Serialization Time"];
    for (const [level, count] of Object.entries(stage.levels)) {
      expect(count).toBe(ends.filter((end) => end["Task Info"].Locality === level).length);
    }
    expect(stage).toMatchObject({
      tasks: ends.length,
      runTime: summed(ends).runTime,
      fetchWait: ends.reduce(
        (total, end) => total + end["Task Metrics"]["Shuffle Read Metrics"]["Fetch Wait Time"],
        0,
      ),
      medianTaskTime: median(ends.map(took)),
      schedulerDelay: median(ends.map((end) => Math.max(0, took(end) - busy(end)))),
    });
  }
  const blamed = ({ flags }) =>
    flags.map(({ kind }) => kind).filter((kind) => kind.endsWith("locality"));
  expect(stages.map((stage) => [stage.reads, stage.tasks, stage.attempts, blamed(stage)])).toEqual([
    ["input", 10, 1, ["low-locality", "any-locality"]],
    ["input", 10, 1, []],
    ["nothing", 1050, 1, []],
    ["nothing", 2, 1, []],
    ["shuffle", 2, 2, []],
  ]);
  expect(stages[0].shares).toMatchObject({ NODE_LOCAL: 0.4, ANY: 0.6 });
  expect(stages[2].shares.PROCESS_LOCAL).toBe(1);
  expect(stages[4].shares.ANY).toBe(1);
  expect(recommendation).toMatchObject({ value: "0s", current: "1s", change: true });
});

test("the medians are those of Spark's own summary", async () => {
  const { stages } = await json("locality", history.apps.placed);
  const url = `${history.url}/api/v1/applications/${history.apps.placed}/stages/0/0/taskSummary?quantiles=0.5`;
  expect(await (await fetch(url)).json()).toMatchObject({
    duration: [stages[0].medianTaskTime],
    schedulerDelay: [stages[0].schedulerDelay],
  });
});

test("the thresholds can be set", async () => {
  const text = await runs("locality", history.apps.placed, "--min-local", "40", "--max-any", "5%");
  expect(text).not.toContain("node-local or better");
  expect(text).toContain("10% of tasks ran at ANY, which is over 5%.");
});

test("a streaming job gets no wait", async () => {
  const { recommendation } = await json("locality", history.apps.streaming);
  expect(recommendation).toMatchObject({
    value: "0s",
    message: expect.stringContaining("streaming job"),
  });
});

test("the page keeps names as text, and links a stage to its line", async () => {
  const page = await runs("locality", history.apps.placed, "--format", "html");
  expect(await runs("locality", history.apps.placed)).toContain(HOSTILE_NAME);
  expect(page).not.toContain("<img");
  expect(page).toContain(`Placed.java:${lineOf("Placed.java", ".count()")}"`);
});

test("a gateway with a path prefix gives the same report", async () => {
  const gateway = await serve(async ({ url }, response) => {
    if (!url!.startsWith("/gateway/spark/")) return void response.writeHead(404).end();
    const reply = await fetch(history.url + url!.slice("/gateway/spark".length));
    response.writeHead(reply.status).end(await reply.text());
  });
  const { placed } = history.apps;
  expect(await json("locality", placed, "--server", `${gateway.url}/gateway/spark/`)).toEqual(
    await json("locality", placed),
  );
  expect(gateway.requests.filter(({ url }) => url!.includes("/stages/2/0/taskList"))).toHaveLength(
    2,
  );
});
