import { expect, test } from "vitest";
import { checkFlink } from "../../../../test/support/flink";
import { flinkClosureNotSerializable } from "./closure-not-serializable";

const options = { rules: [flinkClosureNotSerializable] };

test("the finding is where the function needs what cannot be shipped", () => {
  checkFlink(
    `
    class Job {
        int limit;
        void run(DataStream<Long> numbers) {
            Thread worker = new Thread();
            numbers.filter(n -> worker.isAlive());
            //                  ^^^^^^ error: it captures worker, and Thread is not serializable
            numbers.map(n -> new int[2][limit]);
            //                          ^^^^^ error: the enclosing Job through limit
            numbers.filter(worker::equals);
            //             ^^^^^^ error: the object before ::
            numbers.filter(new FilterFunction<Long>() {
                public boolean filter(Long n) { return n > limit; }
                //                                         ^^^^^ error: the enclosing Job through limit
            });
            numbers.filter(new FilterFunction<Long>() {
                public boolean filter(Long n) { return n > 0; }
            });
        }
    }
  `,
    options,
  );
});

test("a part that goes through a helper in another file is reported once, where it is made", () => {
  const { findings } = checkFlink(
    `
    //- Job.java
    class Job {
        int shift;
        void run(DataStream<Long> numbers) {
            Clocks.stamp(numbers, (n, at) -> n + shift);
            //                                   ^^^^^ error: the argument of withTimestampAssigner
        }
    }
    //- Clocks.java
    import org.apache.flink.api.common.eventtime.*;
    class Clocks {
        static void stamp(DataStream<Long> all, SerializableTimestampAssigner<Long> clock) {
            var strategy = WatermarkStrategy.<Long>noWatermarks().withTimestampAssigner(clock);
            all.assignTimestampsAndWatermarks(strategy);
            all.assignTimestampsAndWatermarks(strategy);
        }
    }
  `,
    options,
  );
  expect(findings[0].related.map(({ at }) => at.file)).toEqual(["/project/Clocks.java"]);
});

test("a class that may be serializable, and a lambda that stays in the client, draw nothing", () => {
  checkFlink(
    `
    class Job extends com.example.Unknown {
        int limit;
        void run(DataStream<Long> numbers) { numbers.filter(n -> n > limit); }
    }
    class Other {
        int limit;
        void run(List<Long> numbers) { numbers.stream().filter(n -> n > limit); }
    }
  `,
    options,
  );
});
