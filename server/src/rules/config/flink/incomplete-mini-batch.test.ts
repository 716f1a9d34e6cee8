import { test } from "vitest";
import { check } from "../../../../../test/support/tester";
import { incompleteMiniBatch } from "./incomplete-mini-batch";

const rules = [incompleteMiniBatch];
const ON = "SET 'table.exec.mini-batch.enabled' = 'true';";
const LATENCY = "SET 'table.exec.mini-batch.allow-latency' = '1 s';";

test("a missing key is named", () => {
  check(
    `
    //- a.sql
    ${ON}
    --   ^... warning: need table.exec.mini-batch.size to be set
    ${LATENCY}
    SELECT COUNT(*) FROM t;
    `,
    { rules },
  );
});

test("in code", () => {
  check(
    `
    import org.apache.flink.table.api.TableEnvironment;
    class Main {
      void run(TableEnvironment tables) {
        tables.getConfig().set("table.exec.mini-batch.enabled", "true");
        //                      ^... warning: allow-latency and table.exec.mini-batch.size
      }
    }
    `,
    { rules },
  );
});

test.each([
  `${ON}\n${LATENCY}\n//- conf/config.yaml\ntable.exec.mini-batch.size: 100\nparallelism.default: 1`,
  `${ON}\nSET 'execution.runtime-mode' = 'batch';`,
  `${ON}\nSELECT a FROM t;`,
])("%j is left alone", (text) => {
  check(`//- a.sql\n${text}\n`, { rules });
});
