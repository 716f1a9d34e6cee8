import { expect, test } from "vitest";
import { check } from "../../../../../test/support/tester";
import { reservedName } from "./reserved-name";

const rules = [reservedName];

test("a reserved column is quoted throughout its definition", () => {
  const { fix } = check(
    `
    //- a.sql
    CREATE TABLE t (
      timestamp TIMESTAMP(3),
    --^^^^^^^^^ error: "timestamp" is a reserved word in the SQL of Flink,
      r ROW<\`value\` INT, name STRING>,
      WATERMARK FOR timestamp AS timestamp
    ) WITH ('connector' = 'datagen');
    `,
    { rules },
  );
  expect(fix("Write")["a.sql"]).toContain("FOR `timestamp` AS `timestamp`");
});

test("the words differ by version", () => {
  const table = (marks: string) => `
    //- a.sql
    CREATE TABLE t (model STRING, variant STRING) WITH ('connector' = 'datagen');
    --${marks}
    `;
  check(table("              ^^^^^ error: model"), { rules, flink: "1.20" });
  check(table("                            ^^^^^^^ error: variant"), { rules, flink: "2.2" });
  check(table(""), { rules, openVersions: true });
});

test("a name in a string of code, but not one for another database", () => {
  check(
    `
    import org.apache.flink.table.api.TableEnvironment;
    class Main {
      void run(TableEnvironment tables, java.sql.Statement db, String with) throws Exception {
        tables.executeSql("CREATE TABLE t (user STRING) " + with);
        //                                 ^^^^ error: reserved
        db.execute("CREATE TABLE t (value INT)");
      }
    }
    `,
    { rules },
  );
});
