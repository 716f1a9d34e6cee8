import { expect, test } from "vitest";
import { check, workspaceOf } from "../../../../test/support/tester";
import { tooDeep } from "./too-deep";

test("a file past the nesting limit is named, and the others are still checked", () => {
  check(`
    //- Deep.java
    import org.apache.flink.streaming.api.datastream.DataStream;
    // <- warning: nests more than 1000 levels
    class Deep { int n = ${"(".repeat(1100)}1${")".repeat(1100)}; }
    //- Job.java
    import org.apache.flink.streaming.api.datastream.DataStream;
    class Job { DataStream<Click> clicks; }
    class Click { public long at; }
    //    ^^^^^ warning: Click falls back to Kryo
  `);
});

test("a short Scala method past the limit is named too", () => {
  const workspace = workspaceOf(`
    //- Deep.scala
    import org.apache.spark.rdd.RDD
    object Deep {
      def f(n: Int): Int = ${"f(".repeat(260)}1${")".repeat(260)}
    }
  `);
  expect([...tooDeep.check(workspace)]).toMatchObject([
    { message: expect.stringContaining("This method is not checked") },
  ]);
});
