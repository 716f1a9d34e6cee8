import { expect, test } from "vitest";
import { TABLE_ENGINES, type TableEngine } from "../../../scripts/support/flink-table-jars";
import { IS_FULL_RUN } from "../../support/sample";
import { generateTables } from "./generate";
import { judgeTables } from "./judge";

const COUNT = IS_FULL_RUN ? 600 : 100;

test.each(Object.keys(TABLE_ENGINES) as TableEngine[])(
  "generated tables get the verdict of explainSql on Flink %s",
  async (engine) => {
    const verdicts = await judgeTables(engine, generateTables(COUNT, engine === "1.20" ? 2 : 3));
    const having = (outcome: string) => verdicts.filter((each) => each.outcome === outcome);
    expect(having("false alarm")).toEqual([]);
    expect(verdicts.flatMap(({ strays }) => strays)).toEqual([]);
    expect(having("missed").length).toBeLessThanOrEqual(COUNT * 0.03);
    expect(having("both accept").length).toBeGreaterThan(COUNT / 4);
    expect(having("both refuse").length).toBeGreaterThan(COUNT / 4);
  },
);
