import { test } from "vitest";
import { KAFKA, TABLE_RULES } from "../../../../../test/support/flink-tables";
import { check } from "../../../../../test/support/tester";

test("keys that Flink passes on unchecked", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (id INT) WITH ('connector' = 'filesystem', 'path' = 'p', 'format' = 'csv',
      'csv.ignore-first-line' = 'true');
    -- ^^^^^^^^^^^^^^^^^^^^^ warning: ignores it
    CREATE TABLE b (id INT) WITH ('connector' = 'filesystem', 'path' = 'p', 'format' = 'parquet',
      'parquet.compression' = 'GZIP');
    CREATE TABLE c (id INT) WITH (${KAFKA}, 'format' = 'json', 'properties.site.tenant' = 'east',
      'properties.auto.offset.rest' = 'none');
    -- ^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning: offset.reset?
    `,
    TABLE_RULES,
  );
});
