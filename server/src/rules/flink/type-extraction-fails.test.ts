import { expect, test } from "vitest";
import { checkFlink as check } from "../../../../test/support/flink";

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

test("a schema's type argument is extracted, unless its own constructor passes a type", () => {
  check(`
    class Job {
      static class Given extends AbstractDeserializationSchema<Tuple2> { Given() { super(Infos.PAIR); } }
      static class Raw extends AbstractDeserializationSchema<Tuple2> { /* super(Infos.PAIR) */ }
      //           ^^^ error: Flink cannot extract
    }`);
});

test("a Scala schema passes its type in its extends clause", () => {
  const schema = "org.apache.flink.api.common.serialization.AbstractDeserializationSchema";
  check(
    `
    //- Job.scala
    import ${schema}
    import org.apache.flink.api.java.tuple.Tuple
    class Given extends AbstractDeserializationSchema[Tuple](Infos.pair)
    class Raw extends AbstractDeserializationSchema[Tuple]
    //    ^^^ error: Flink cannot extract`,
    { imports: undefined },
  );
});
