import { test } from "vitest";
import { checkFlink } from "../../../../test/support/flink";
import { nullInTuple } from "./null-in-tuple";

const options = { rules: [nullInTuple] };
const PAD = `class Pad implements MapFunction<Long, Tuple2<String, Long>> {
        public Tuple2<String, Long> map(Long n) { return Tuple2.of(null, null); }`;

test("a null number fails where a helper's stream is keyed, and a null string does not", () => {
  checkFlink(
    `
    ${PAD}
        //                                                               ^^^^ error: f1 is of type Long
    }
    class Job {
        DataStream<Tuple2<String, Long>> pad(DataStream<Long> all) { return all.map(new Pad()).name("pad"); }
        void run(DataStream<Long> all) { pad(all).keyBy(pair -> 1); }
    }
  `,
    options,
  );
});

test("a record that may stay in its task, or be dropped, draws nothing", () => {
  checkFlink(
    `
    ${PAD}
    }
    class Job {
        void run(DataStream<Long> all) {
            all.map(new Pad()).print();
            all.map(new Pad()).filter(pair -> pair.f1 != null).rebalance();
        }
    }
  `,
    options,
  );
});
