import { expect, test } from "vitest";
import { workspaceOf } from "../../../test/support/tester";
import { Scanner } from "../logs/scanner";
import { explain } from "./explain";

const LOG = `org.apache.spark.SparkException: Task not serializable
\tat org.apache.spark.util.ClosureCleaner$.ensureSerializable(ClosureCleaner.scala:444)
\tat shop.Job.run(Job.java:4)
Caused by: java.io.NotSerializableException: shop.Tally
`;

test.each([
  ["System.out.println(tally.count)", ["Make Tally Serializable"]],
  ["tally.count++", []],
  ["tally.note()", []],
])(
  "a captured class is made Serializable only if the function leaves it as it is: %s",
  (body, titles) => {
    const workspace = workspaceOf(
      `
    //- shop/Job.java
    package shop;
    class Tally { int count; void note() { count++; } }
    class Job {
      static void run(org.apache.spark.api.java.JavaRDD<Integer> ns, Tally tally) { ns.foreach(n -> ${body}); }
    }
  `,
      { spark: "3.5" },
    );
    const scanner = new Scanner((frame) => frame.className.startsWith("shop."));
    scanner.write(LOG);
    const found = explain(workspace, scanner.end(), "job.log").findings();
    expect(found.map((finding) => finding.fixes().map(({ title }) => title))).toEqual([titles]);
  },
);
