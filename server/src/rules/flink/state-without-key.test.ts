import { expect, test } from "vitest";
import { checkFlink } from "../../../../test/support/flink";
import { stateWithoutKey } from "./state-without-key";

const options = { rules: [stateWithoutKey] };
const SEEN = `class Seen extends RichMapFunction<Long, Long> { public Long map(Long n) {
        getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Long.class)); return n; } }`;

test("only the operator right after keyBy has a key, and a parameter may have one", () => {
  const { findings } = checkFlink(
    `
    ${SEEN}
    class Job {
        void run(DataStream<Long> numbers) {
            numbers.map(new Seen());
            numbers.keyBy(n -> n).map(new Seen());
            numbers.keyBy(n -> n).filter(n -> n > 0).map(new Seen());
            //                                       ^^^ error: Seen asks for keyed state
        }
    }
  `,
    options,
  );
  expect(findings[0].related).toHaveLength(1);
});

test("a stream from an abstract method has no key only if no subclass gives it one", () => {
  checkFlink(
    `
    ${SEEN}
    abstract class Base {
        abstract DataStream<Long> plain(DataStream<Long> all);
        abstract DataStream<Long> mixed(DataStream<Long> all);
        void run(DataStream<Long> all) {
            mixed(all).map(new Seen());
            plain(all).map(new Seen());
            //         ^^^ error
        }
    }
    class First extends Base {
        DataStream<Long> plain(DataStream<Long> all) { return all.rebalance(); }
        DataStream<Long> mixed(DataStream<Long> all) { return all.rebalance(); }
    }
    class Second extends First {
        DataStream<Long> mixed(DataStream<Long> all) { return all.keyBy(n -> n); }
    }
  `,
    options,
  );
});
