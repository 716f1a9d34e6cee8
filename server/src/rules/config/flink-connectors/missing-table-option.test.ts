import { test } from "vitest";
import { KAFKA, TABLE_RULES } from "../../../../../test/support/flink-tables";
import { check } from "../../../../../test/support/tester";

test("what is needed depends on the direction", () => {
  check(
    `
    //- job.sql
    CREATE TABLE source (id INT) WITH (${KAFKA}, 'format' = 'json',
    --           ^^^^^^ error: properties.group.id
      'sink.delivery-guarantee' = 'exactly-once');
    CREATE TABLE target (id INT) WITH (${KAFKA}, 'format' = 'json',
      'sink.delivery-guarantee' = 'exactly-once');
    -- ^^^^^^^^^^^^^^^^^^^^^^^ error: transactional-id-prefix
    INSERT INTO target SELECT * FROM source;
    `,
    TABLE_RULES,
  );
});

test("a hint may supply an option, or replace a value", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (id INT) WITH (${KAFKA}, 'scan.startup.mode' = 'earliest');
    SELECT * FROM a /*+ OPTIONS('format' = 'json', 'scan.startup.mode' = 'latest-offset') */;
    CREATE TABLE unused (id INT) WITH (${KAFKA});
    --           ^^^^^^ warning: format or value.format
    `,
    TABLE_RULES,
  );
});
