import { expect, test } from "vitest";
import { checkFunctions, registering } from "../../../../../test/support/table-functions";

test("a result and a parameter get their hints", () => {
  const { fix } = checkFunctions(`
    public class Vat extends ScalarFunction {
        public BigDecimal eval(List<Long> cents, Object... rest) { return null; }
        //                ^^^^ error: BigDecimal needs a fixed precision
        //                                                 ^^^^ error: Object says nothing
    }
    ${registering("Vat.class")}
  `);
  expect(fix("Add a hint for DECIMAL")["Main.java"]).toContain(
    '@DataTypeHint("DECIMAL(38, 18)")\n    public BigDecimal',
  );
  expect(fix("Add a hint that takes")["Main.java"]).toContain(
    "@DataTypeHint(inputGroup = InputGroup.ANY) Object... rest",
  );
});

test("an accumulator's field is blamed, and a view passes", () => {
  checkFunctions(`
    public class Seen { public MapView<String, Long> counts; public Set<String> ids; }
    //                                                                          ^^^ error: Set<String> is not one of
    public class Count extends AggregateFunction<Long, Seen> {
        public void accumulate(Seen seen, String id) {}
    }
    ${registering("new Count()")}
  `);
});

test("the old type system and a function's own inference are left alone", () => {
  checkFunctions(`
    public class Old extends ScalarFunction { public Object eval(Object any) { return any; } }
    public abstract class Base extends ScalarFunction { public Object getTypeInference(Object types) { return null; } }
    public class Own extends Base { public Object eval(Object any) { return any; } }
    class Legacy { void run(TableEnvironment tables) { tables.registerFunction("f", new Old()); } }
    ${registering("Own.class")}
  `);
});

test("SQL and an inline call register a function, and one that nothing uses draws a warning", () => {
  checkFunctions(`
    //- Main.java
    public class InSql extends TableFunction<Row> { public void eval(String text) {} }
    //           ^^^^^ error: Row does not tell its fields
    public class Inline extends TableFunction<UUID> { public void eval(String text) {} }
    //           ^^^^^^ error: UUID
    public class Unused extends TableFunction<DayOfWeek> { public void eval(String text) {} }
    //           ^^^^^^ warning: is an enum
    public class Lookup extends TableFunction<org.apache.flink.table.data.RowData> { public void eval(Object... keys) {} }
    class Job { Object column = Expressions.call(Inline.class, "a"); }
    //- job.sql
    CREATE FUNCTION parts AS 'InSql';
    -- CREATE FUNCTION days AS 'Unused';
  `);
});

test("Scala's collections and primitive type arguments fail, and its hints count", () => {
  const { fix } = checkFunctions(`
    //- Job.scala
    case class Line(id: Int, @DataTypeHint("DECIMAL(9, 2)") net: java.math.BigDecimal, tags: Seq[String])
    //                                                                                 ^^^^ error: Scala's
    class Parse extends ScalarFunction {
      def eval(@DataTypeHint(inputGroup = InputGroup.ANY) any: AnyRef, sizes: Array[Int]): Line = null
    }
    class Sizes extends TableFunction[Int] { def eval(text: String): Unit = () }
    //    ^^^^^ error: compiled to Object
    @FunctionHint(output = new DataTypeHint("ROW<word STRING>"))
    class Words extends TableFunction[Row] { def eval(text: String): Unit = () }
    class Net extends ScalarFunction {
      def eval(cents: Long): java.math.BigDecimal = null
      //  ^^^^ error: BigDecimal
    }
    object Job {
      def run(tables: TableEnvironment): Unit = {
        tables.createTemporarySystemFunction("a", classOf[Parse])
        tables.createTemporarySystemFunction("b", new Sizes)
        tables.createTemporarySystemFunction("c", classOf[Words])
        tables.createTemporarySystemFunction("d", classOf[Net])
      }
    }
  `);
  expect(fix("Add a hint for DECIMAL")["Job.scala"]).toContain(
    '@DataTypeHint("DECIMAL(38, 18)")\n  def eval(cents',
  );
});
