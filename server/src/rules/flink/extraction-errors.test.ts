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

test("a generic function whose result no input binds", () => {
  check(`
    class Job {
      static class Same<T> implements MapFunction<T, T> {}
      static class Make<T> implements MapFunction<String, T> {}
      void run(DataStream<String> s) {
        s.map(new Same<>()).map(new Make<Long>()).print();
        //                  ^^^ error: the type variable T is erased
      }
    }`);
});

test("an OutputTag that is no anonymous class", () => {
  const { fix } = check(`
    class Job { OutputTag<String> late = new OutputTag<>("late"); OutputTag<String> ok = new OutputTag<>("ok") {}; }
    //                                       ^^^^^^^^^^^ error: anonymous class`);
  expect(fix("Make the OutputTag")["Main.java"]).toContain('new OutputTag<String>("late") {};');
});

test("a list of itself overflows on Flink 2, through another class too", () => {
  const { fix } = check(
    `
    //- Post.java
    public class Post { public List<Reply> replies; DataStream<Post> use() {} }
    //                                     ^^^^^^^ error: Post.replies throws a StackOverflowError on Flink 2.0
    //- Reply.java
    public class Reply { public Post post; }`,
    { flink: "2.0" },
  );
  expect(fix("Leave replies to Kryo")["KryoListTypeInfoFactory.java"]).toContain(
    "return Types.GENERIC(List.class);",
  );
});
