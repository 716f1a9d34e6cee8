import { test } from "vitest";
import { checkFlink as check } from "../../../../../test/support/flink";

const helper = (mark = "") => `
    //- Streams.java
    public class Streams {
      public static SingleOutputStreamOperator<UUID> ids(DataStream<String> in) {
        return in.map(UUID::fromString).uid("ids");
        ${mark}
      }
    }`;
const MARK = "//        ^^^ warning: UUID falls back to Kryo";
const job = (code: string) => `
    //- Job.java
    class Job { void run(DataStream<String> in, SingleOutputStreamOperator<Long> other) { ${code} } }`;

test("an operator that a helper returns has the type that Flink extracts", () => {
  check(helper(MARK) + job("Streams.ids(in).print();"));
});

test("a returns on another operator, or on a stream of another class, changes nothing", () => {
  const others = `in.map(UUID::fromString).name("a").returns(Own.INFO); other.returns(Types.LONG);`;
  check(helper(MARK) + job(`Streams.ids(in).print(); ${others}`));
});

test.each([
  "Streams.ids(in).returns(Own.INFO);",
  'var ids = Streams.ids(in).name("ids"); ids.returns(Own.INFO);',
  "Streams.ids(in).getTransformation().setOutputType(Own.INFO);",
  "Unknown.wrap(Streams.ids(in)).returns(Own.INFO);",
])("a caller may still give the type: %s", (code) => {
  check(helper() + job(code));
});

test("so may code out of sight, where the project never calls the helper", () => {
  check(helper());
});

test("an operator that is passed to a helper of the project", () => {
  const passing = (body: string, mark = "") => `
    class Job {
      static <T> void name(SingleOutputStreamOperator<T> operator) { ${body} }
      void run(DataStream<String> in) {
        name(in.map(UUID::fromString));
        ${mark}
      }
    }`;
  check(passing('operator.uid("a");', "//      ^^^ warning: UUID falls back"));
  check(passing("operator.returns(Own.info());"));
});

test.each([
  "ids.sinkTo(Unknown.sink());",
  "ids.print(); Unknown.write(ids);",
  "List.of(ids).forEach(each -> each.print());",
])("nothing can give the type any more: %s", (code) => {
  check(`
    class Job { void run(DataStream<String> in) {
      SingleOutputStreamOperator<UUID> ids = in.map(UUID::fromString);
      //                                        ^^^ warning: UUID falls back
      ${code}
    } }`);
});

test("a library that gets the operator before its first use may give the type", () => {
  check(`
    class Job { void run(DataStream<String> in) {
      SingleOutputStreamOperator<UUID> ids = in.map(UUID::fromString);
      Unknown.write(ids);
      ids.print();
    } }`);
});
