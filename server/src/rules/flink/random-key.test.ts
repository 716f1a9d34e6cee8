import { test } from "vitest";
import { checkFlink } from "../../../../test/support/flink";
import { randomKey } from "./random-key";

const options = { rules: [randomKey] };

test("a number that is drawn for each call is an error, and the clock a warning", () => {
  checkFlink(
    `
    class Job {
        void run(DataStream<Long> numbers) {
            numbers.keyBy(n -> n + "-" + new Random().nextInt(9));
            //      ^^^^^ error: comes from Random.nextInt
            numbers.keyBy(n -> System.currentTimeMillis() / 1000);
            //      ^^^^^ warning: comes from System.currentTimeMillis
            double salt = Math.random();
            numbers.keyBy(n -> n + salt);
        }
    }
  `,
    options,
  );
});

test("a job with one task does not fail", () => {
  checkFlink(
    `
    class Job {
        void run(StreamExecutionEnvironment env) {
            env.setParallelism(1);
            env.fromSequence(1, 9).keyBy(n -> Math.random());
            //                     ^^^^^ warning: Math.random
        }
    }
  `,
    options,
  );
});
