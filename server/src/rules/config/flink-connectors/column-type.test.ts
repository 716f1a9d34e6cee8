import { test } from "vitest";
import { KAFKA, TABLE_RULES } from "../../../../../test/support/flink-tables";
import { check } from "../../../../../test/support/tester";

test("a format refuses a type", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (seen TIMESTAMP_LTZ(3)) WITH (${KAFKA}, 'format' = 'avro');
    --                   ^^^^^^^^^^^^^^^^ error: avro
    CREATE TABLE b (seen TIMESTAMP_LTZ(3)) WITH (${KAFKA}, 'format' = 'avro',
      'avro.timestamp_mapping.legacy' = 'false');
    CREATE TABLE c (seen TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', id INT)
      WITH (${KAFKA}, 'format' = 'avro');
    CREATE TABLE d (r ROW<m MAP<INT, INT>>) WITH (${KAFKA}, 'format' = 'json');
    --                      ^^^^^^^^^^^^^ error: strings
    CREATE TABLE e (note TEXT) WITH ('connector' = 'print');
    --                   ^^^^ error: use STRING
    `,
    TABLE_RULES,
  );
});
