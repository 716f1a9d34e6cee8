import { expect, test } from "vitest";
import { workspaceOf } from "../../../../test/support/tester";
import { TableCatalog } from "./catalog";
import type { TableVariant } from "./variant";

function catalogOn(flink: string, variant: TableVariant) {
  const [file] = workspaceOf("//- job.sql\nSELECT 1;", { flink }).files();
  return new TableCatalog(file!, variant);
}

test("a format's options stand under the prefix of the key that names it", () => {
  const catalog = catalogOn("1.20", { connector: "kafka", "key.format": "raw", format: "json" });
  expect(catalog.find("key.raw.charset")?.default).toBe("UTF-8");
  expect(catalog.find("json.timestamp-format.standard")?.values).toEqual(["SQL", "ISO-8601"]);
  expect(catalog.find("value.json.ignore-parse-errors")).toBeUndefined();
});

test("files and messages have different avro options", () => {
  const has = (connector: string, key: string) =>
    catalogOn("1.20", { connector, format: "avro" }).find(key) !== undefined;
  expect([has("filesystem", "avro.codec"), has("filesystem", "avro.encoding")]).toEqual([
    true,
    false,
  ]);
  expect([has("kafka", "avro.codec"), has("kafka", "avro.encoding")]).toEqual([false, true]);
});

test("without a build, the connector's releases follow from Flink's", () => {
  const on = (flink: string) => catalogOn(flink, { connector: "kafka" }).find("scan.parallelism");
  expect(on("1.20")).toBeUndefined();
  expect(on("2.2")?.since).toBe("Kafka connector 4.0");
});

test("a fallback key meets a requirement", () => {
  const catalog = catalogOn("1.20", { connector: "kafka", format: "avro-confluent" });
  expect(catalog.requirements()).toContainEqual([
    "avro-confluent.url",
    "avro-confluent.schema-registry.url",
  ]);
});
