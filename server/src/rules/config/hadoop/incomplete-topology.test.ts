import { expect, test } from "vitest";
import { check } from "../../../../../test/support/tester";
import { HADOOP_RULES as rules } from ".";

test("a table without its mapping is reported among Spark's keys too", () => {
  const fixture = `
    //- run.sh
    spark-submit -c spark.hadoop.net.topology.table.file.name=/racks a.jar
    #               ^... warning: /default-rack`;
  expect(check(fixture, { rules }).fix("Map")["run.sh"]).toContain(
    "mapping.impl=org.apache.hadoop.net.TableMapping a.jar",
  );
});
