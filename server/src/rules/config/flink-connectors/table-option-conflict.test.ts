import { test } from "vitest";
import { KAFKA, TABLE_RULES } from "../../../../../test/support/flink-tables";
import { check } from "../../../../../test/support/tester";

test("options that Flink refuses together", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (id INT, v INT) WITH (${KAFKA}, 'format' = 'json', 'key.format' = 'json',
      'key.fields' = 'id,v',
    -- ^^^^^^^^^^ error: semicolons
      'json.fail-on-missing-field' = 'true', 'json.ignore-parse-errors' = 'true',
      'sink.parallelism' = '0');
    -- ^^^^^^^^^^^^^^^^ error: above zero
    INSERT INTO a VALUES (1, 2);
    `,
    TABLE_RULES,
  );
});
