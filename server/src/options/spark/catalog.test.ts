import { expect, test } from "vitest";
import { fileOf, toolkit, workspaceOf } from "../../../../test/support/tester";
import { refusalOf } from "../../jobs/refusals";
import { readingOf } from "../groups";
import { sparkCatalog } from "./catalog";
import { localityTable } from "../../features/hovers/locality-waits";
import { parseBytes, parseTime } from "./quantities";

const [old, recent] = [sparkCatalog(toolkit, "3.5"), sparkCatalog(toolkit, "4.1")];

function settingOf(lines: string) {
  const workspace = workspaceOf(`//- conf/spark-defaults.conf\n${lines}\n`, { spark: "3.5" });
  return readingOf(fileOf(workspace, "conf/spark-defaults.conf")).groups[0].settings[0];
}

test.each([
  ["spark.executor.memory 7.5g", "read", ["7680m"]],
  ["spark.executor.memory 6Gi", "read", ["6g"]],
  ["spark.executor.memory 4096", "start", ["4096m"]],
  ["spark.executor.memory 4", "start", ["4g"]],
  ["spark.executor.memoryOverhead 1,024m", "read", ["1024m"]],
  ["spark.driver.memory 4gb", "start", ["4g"]],
  ["spark.network.timeout 10 minutes", "read", ["10min"]],
  ["spark.network.timeout PT90S", "read", ["90s"]],
  ["spark.network.timeout 1w", "read", ["7d"]],
  ["spark.speculation yes", "read", ["true"]],
  ['spark.executor.cores "4"', "read", ["4"]],
  ["spark.memory.storageFraction 30%", "read", ["0.3"]],
  ["spark.memory.storageFraction 1.5", "read", []],
  ["spark.memory.fraction 60", "start", ["0.6"]],
  ["spark.sql.session.timeZone utc", "read", ["UTC"]],
  ["spark.sql.parquet.compression.codec snapy", "read", ["snappy"]],
  ["spark.serializer KryoSerializer", "start", ["org.apache.spark.serializer.KryoSerializer"]],
  ["spark.master local(4)", "start", ["local[4]"]],
  ["spark.default.parallelism many", "start", []],
])("%s is refused, with corrections", (line, when, corrections) => {
  expect(old.refusal(settingOf(line))).toMatchObject({ when, corrections });
});

test.each([
  "spark.executor.cores ${spark.task.cpus}",
  "spark.driver.memory 4gb\nspark.submit.deployMode cluster",
  "spark.master armada://cluster:50051",
  "spark.io.compression.codec com.acme.Codec",
  "spark.serializer com.acme.KryoSerializer",
  "spark.acme.size 4Gi",
])("%s is let through", (lines) => {
  expect(refusalOf(settingOf(lines))).toBeUndefined();
});

test("Gi is a unit from 4.2, though not to the JVM", () => {
  const newer = sparkCatalog(toolkit, "4.2");
  expect(recent.refusal(settingOf("spark.executor.memory 6Gi"))?.reason).toContain(
    "need Spark 4.2",
  );
  expect(newer.plain(settingOf("spark.executor.memory 6Gi"))).toBe("6 GiB");
  expect(newer.refusal(settingOf("spark.driver.memory 6Gi"))).toMatchObject({
    when: "start",
    corrections: ["6G"],
  });
});

test("a bare number has the key's own unit", () => {
  expect(old.plain(settingOf("spark.kryoserializer.buffer.max 1536"))).toBe("1.5 GiB");
  expect(old.plain(settingOf("spark.network.timeout 120"))).toBe("2 minutes");
  expect([parseBytes("1025k", "MiB"), parseTime("1500ms", "SECONDS"), parseBytes("1 g")]).toEqual([
    1n,
    1n,
    undefined,
  ]);
});

test("facts come with bounds in words", () => {
  expect(old.find("spark.memory.storageFraction")).toMatchObject({
    bounds: "at least 0 and below 1",
    live: false,
  });
  expect(old.find("spark.sql.shuffle.partitions")).toMatchObject({
    default: "200",
    bounds: "at least 1",
    live: true,
  });
  expect(old.find("spark.locality.wait.node")?.fallback).toBe("spark.locality.wait");
});

test.each([
  "spark.app.name",
  "spark.shuffle.io.maxRetries",
  "spark.sql.streaming.stateStore.rocksdb.blocksizekb",
  "spark.executorEnv.JAVA_HOME",
  "spark.executor.resource.gpu.amount",
  "spark.kubernetes.driver.label.app.kubernetes.io/name",
])("%s is known without an entry", (key) => {
  expect(old.find(key)).toBeDefined();
});

test("keys come and go", () => {
  const key = "spark.sql.legacy.parquet.int96RebaseModeInRead";
  const replacement = "spark.sql.parquet.int96RebaseModeInRead";
  expect(old.find(key)?.deprecated).toMatchObject({ replacement });
  expect(recent.absence(key)).toMatchObject({
    removed: true,
    fails: true,
    replacement,
    versions: ["3.3", "3.5"],
  });
  expect(old.absence("spark.sql.scripting.enabled")).toMatchObject({ removed: false });
  expect(old.absence("spark.acme.enabled")).toBeUndefined();
});

test("a key that only does something like an old one is not its replacement", () => {
  expect(old.find("spark.sql.hive.convertCTAS")?.deprecated).toEqual({ since: "3.1" });
});

test("namespaces that platforms add to are not owned", () => {
  const keys = [
    "spark.kryo.x",
    "spark.sql.adaptive.x",
    "spark.dynamicAllocation.preallocateExecutors",
    "spark.kryogenic",
  ];
  expect(keys.filter((key) => old.owns(key))).toEqual(["spark.kryo.x"]);
  expect(old.isAddOn("spark.databricks.delta.optimizeWrite.enabled")).toBe(true);
});

test("the hover shows the wait at each level", () => {
  const details = localityTable(settingOf("spark.locality.wait 5000\nspark.locality.wait.rack 0"));
  expect(details).toContain("node | 5 seconds | `spark.locality.wait` |");
  expect(details).toContain("rack | none | `spark.locality.wait.rack` |");
  expect(localityTable(settingOf("spark.locality.wait.rack 0"))).toContain(
    "node | 3 seconds | the default |",
  );
  expect(localityTable(settingOf("spark.speculation true"))).toBeUndefined();
});
