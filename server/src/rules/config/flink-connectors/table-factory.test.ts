import { test } from "vitest";
import { KAFKA, TABLE_RULES } from "../../../../../test/support/flink-tables";
import { check } from "../../../../../test/support/tester";

test("near misses are reported, and other names are not", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (id INT) WITH ('connector' = 'upsert_kafka');
    --                                           ^^^^^^^^^^^^ error: upsert-kafka?
    CREATE TABLE b (id INT) WITH ('connector' = 'kafka-x');
    CREATE TABLE c (id INT) WITH ('connector' = 'elasticsearch-6');
    CREATE TABLE d (id INT) WITH (${KAFKA}, 'format' = 'bson', 'bson.mode' = 'x');
    CREATE TABLE e (id INT) WITH (${KAFKA}, 'json.ignore-parse-errors' = 'true',
      'format' = 'JSON');
    --            ^^^^ error: json?
    `,
    TABLE_RULES,
  );
});

test("a sink cannot be read", () => {
  check(
    `
    //- job.sql
    CREATE TABLE shown (id INT) WITH ('connector' = 'print');
    SELECT * FROM shown;
    --            ^^^^^ error: only a sink
    `,
    TABLE_RULES,
  );
});

test("a connector of the project's own is no slip", () => {
  check(
    `
    //- BaseFactory.java
    abstract class BaseFactory { String name; public String factoryIdentifier() { return name; } }
    //- UpsertFactory.java
    class UpsertFactory extends BaseFactory { UpsertFactory() { name = "upsert-kafka-x"; } }
    //- job.sql
    CREATE TABLE a (id INT) WITH ('connector' = 'upsert-kafka-x');
    CREATE TABLE b (id INT) WITH ('connector' = 'upsert-kafka-y');
    --                                           ^^^^^^^^^^^^^^ error: upsert-kafka?
    `,
    TABLE_RULES,
  );
});
