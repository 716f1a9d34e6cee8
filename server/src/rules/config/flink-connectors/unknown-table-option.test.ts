import { test } from "vitest";
import { KAFKA, pomWith, TABLE_RULES } from "../../../../../test/support/flink-tables";
import { check } from "../../../../../test/support/tester";

test("a key is unknown, under the wrong prefix, or another connector's", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (id INT) WITH (${KAFKA}, 'value.format' = 'json', 'properties.own' = 'x',
      'scan.startup.mod' = 'timestamp',
    -- ^^^^^^^^^^^^^^^^ error: did you mean scan.startup.mode?
      'json.ignore-parse-errors' = 'true',
    -- ^^^^^^^^^^^^^^^^^^^^^^^^ error: start with "value.json."
      'table-name' = 'a');
    -- ^^^^^^^^^^ error: an option of jdbc
    `,
    TABLE_RULES,
  );
});

test("a misspelled key is one fault, whatever depends on it", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (id INT) WITH (${KAFKA}, 'json.ignore-parse-errors' = 'true',
      'fromat' = 'json',
    -- ^^^^^^ error: did you mean format?
      'scan.startup.mdoe' = 'latest-offset');
    -- ^^^^^^^^^^^^^^^^^ error: scan.startup.mode
    SELECT * FROM a;
    `,
    TABLE_RULES,
  );
});

test("the connector's release comes from the build", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (id INT) WITH (${KAFKA}, 'format' = 'json',
      'scan.parallelism' = '2');
    -- ^^^^^^^^^^^^^^^^ error: Kafka connector 4.0 has it
    //- pom.xml
    ${pomWith("flink-sql-connector-kafka", "3.4.0-1.20")}
    `,
    { ...TABLE_RULES, flink: "2.0" },
  );
});

test("of a release that is not listed, only near misses are reported", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (id INT) WITH (${KAFKA}, 'format' = 'json', 'scan.new-thing' = '2',
      'sink.paralelism' = '2');
    -- ^^^^^^^^^^^^^^^ warning: sink.parallelism
    CREATE TABLE b (id INT) WITH ('connector' = 'paimon', 'toipc' = 'a');
    //- pom.xml
    ${pomWith("flink-connector-kafka", "9.0.0-2.3")}
    `,
    TABLE_RULES,
  );
});

test("datagen's keys follow the columns", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (id INT, seat STRING, r ROW<x INT>) WITH ('connector' = 'datagen',
      'fields.id.min' = '1', 'fields.r.x.max' = '2',
      'fields.seat.min' = '1',
    -- ^^^^^^^^^^^^^^^ error: seat is a random
      'fields.ID.max' = '1');
    -- ^^^^^^^^^^^^^ error: no such physical column
    `,
    TABLE_RULES,
  );
});

test("what LIKE brings from another connector is reported on the new table", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (id INT) WITH (${KAFKA}, 'format' = 'json');
    CREATE TABLE copy WITH ('connector' = 'print') LIKE a;
    --           ^^^^ error: EXCLUDING OPTIONS
    CREATE TABLE fine WITH ('connector' = 'print') LIKE a (EXCLUDING OPTIONS);
    `,
    TABLE_RULES,
  );
});
