import { expect, test } from "vitest";
import { checkFlink as check } from "../../../../test/support/flink";

const job = (body: string, carets = "") => `
    class Job {
      Object run(DataStream<String> s) {
    ${body}
    ${carets}
      }
      static Tuple2<String, Long> pair(String word) { return null; }
    }`;

test("a lambda that returns a tuple needs returns", () => {
  const { fix } = check(
    job(
      "  s.map(w -> Tuple2.of(w, 1)).name(w).print();",
      "//  ^^^ error: type arguments of Tuple2",
    ),
  );
  expect(fix("Add .returns")["Main.java"]).toContain(
    "Tuple2.of(w, 1)).returns(Types.TUPLE(Types.STRING, Types.INT)).name",
  );
});

test("a collector's type is taken from what is collected, and written as a witness", () => {
  const { fix } = check(
    job(
      "  s.flatMap((w, out) -> out.collect(w.length())).print();",
      "//  ^^^^^^^ error: type arguments of Collector",
    ),
  );
  expect(fix("Add .returns")["Main.java"]).toContain(
    "s.<Integer>flatMap((w, out) -> out.collect(w.length())).returns(Types.INT)",
  );
});

test("a key is given its type as an argument", () => {
  const { fix } = check(
    job("  s.keyBy(w -> new Tuple1<>(w));", "//  ^^^^^ error: the key of keyBy"),
  );
  expect(fix("Pass the key's type")["Main.java"]).toContain(
    "new Tuple1<>(w), Types.TUPLE(Types.STRING))",
  );
});

test.each([
  "s.map(Job::pair).print();",
  's.map(w -> Tuple2.of(w, 1)).uid("u").returns(Types.TUPLE(Types.STRING, Types.INT));',
  "return s.map(w -> Tuple2.of(w, 1));",
  "Helpers.typed(s.map(w -> Tuple2.of(w, 1)));",
  'java.util.stream.Stream.of("a").map(w -> Tuple2.of(w, 1)).count();',
  "s.map(w -> Unknown.make(w)).print();",
])("quiet: %s", (body) => void check(job(body)));
