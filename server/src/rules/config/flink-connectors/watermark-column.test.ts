import { test } from "vitest";
import { TABLE_RULES } from "../../../../../test/support/flink-tables";
import { check } from "../../../../../test/support/tester";

test("the column must be a timestamp of at most three digits", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (seen TIMESTAMP,
      WATERMARK FOR seen AS seen) WITH ('connector' = 'datagen');
    --              ^^^^ error: TIMESTAMP(6)
    CREATE TABLE b (ms BIGINT, seen AS TO_TIMESTAMP_LTZ(ms, 3),
      WATERMARK FOR seen AS seen) WITH ('connector' = 'datagen');
    `,
    TABLE_RULES,
  );
});
