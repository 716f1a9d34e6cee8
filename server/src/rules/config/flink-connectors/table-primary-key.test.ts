import { test } from "vitest";
import { KAFKA, TABLE_RULES, UPSERT_KAFKA } from "../../../../../test/support/flink-tables";
import { check } from "../../../../../test/support/tester";

test("the key must fit the connector", () => {
  check(
    `
    //- job.sql
    CREATE TABLE keyless (id INT) WITH (${UPSERT_KAFKA});
    --           ^^^^^^^ error: needs a primary key
    CREATE TABLE a (id INT, PRIMARY KEY (id) NOT ENFORCED) WITH (${UPSERT_KAFKA});
    CREATE TABLE b (id INT, PRIMARY KEY (id) NOT ENFORCED) WITH (${KAFKA}, 'format' = 'canal-json');
    CREATE TABLE c (id INT, PRIMARY KEY (id) NOT ENFORCED) WITH (${KAFKA}, 'format' = 'json');
    --                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: use upsert-kafka
    `,
    TABLE_RULES,
  );
});
