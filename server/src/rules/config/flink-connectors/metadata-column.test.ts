import { test } from "vitest";
import { KAFKA, TABLE_RULES } from "../../../../../test/support/flink-tables";
import { check } from "../../../../../test/support/tester";

test("metadata that can only be read must be virtual in a table that is written", () => {
  check(
    `
    //- job.sql
    CREATE TABLE a (id INT, part INT METADATA FROM 'partition' VIRTUAL,
      place BIGINT METADATA FROM 'offset') WITH (${KAFKA}, 'format' = 'json');
    --^^^^^ error: VIRTUAL
    INSERT INTO a VALUES (1, 2);
    `,
    TABLE_RULES,
  );
});
