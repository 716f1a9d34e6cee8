import { test } from "vitest";
import { checkFlink } from "../../../../test/support/flink";
import { invalidFieldReference } from "./invalid-field-reference";

const options = { rules: [invalidFieldReference] };

test("each refusal has its reason", () => {
  checkFlink(
    `
    public class Main {
        public static class Lap { public String rower; public int strokes; }
        static final String FIELD = "stroke";
        void run(KeyedStream<Lap, String> laps, KeyedStream<Tuple2<String, Long>, String> pairs) {
            laps.sum(FIELD);
            //       ^^^^^ error: has no field stroke, only rower, strokes
            laps.max(1);
            //       ^ error: is no tuple
            pairs.sum(2);
            //        ^ error: has no position 2, and its last is 1
            pairs.sum(0);
            //        ^ error: cannot add values of String
            pairs.sum(1);
        }
    }
  `,
    options,
  );
});

test("a type whose fields may be others at run time draws nothing", () => {
  checkFlink(
    `
    public class Main {
        public static class Lap { public String rower; }
        public static class Timed extends Lap { public int seconds; }
        <T> void run(KeyedStream<Lap, String> laps, KeyedStream<T, String> any,
                     KeyedStream<org.apache.flink.types.Row, String> rows, KeyedStream<Tuple, String> tuples) {
            laps.sum("seconds");
            any.sum(3);
            rows.sum(3);
            tuples.sum(3);
        }
    }
  `,
    options,
  );
});
