import { expect, test } from "vitest";
import { checkFunctions, registering } from "../../../../../test/support/table-functions";

test("the word that does not parse is marked and mended", () => {
  const { fix } = checkFunctions(`
    @FunctionHint(output = @DataTypeHint("ROW<value INT, hertz LONG>"))
    //                                                         ^^^^ error: LONG is not a type
    public class Bands extends TableFunction<Row> { public void eval(String name) {} }
    @DataTypeHint("ROW<day INT>")
    //                 ^^^ error: needs backticks
    public class Days extends TableFunction<Row> { public void eval(String name) {} }
    ${registering("Bands.class", "Days.class")}
  `);
  expect(fix("Write BIGINT")["Main.java"]).toContain("hertz BIGINT>");
  expect(fix("Write `day`")["Main.java"]).toContain("ROW<`day` INT>");
});

test("a hint must fit the class", () => {
  checkFunctions(`
    public class Fit extends ScalarFunction {
        public @DataTypeHint("TIMESTAMP(3)") Instant eval(@DataTypeHint("ARRAY<INT>") List<Integer> ids) { return null; }
        //     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: stands for LocalDateTime, but the method has Instant
    }
    ${registering("Fit.class")}
  `);
});

test("hints with input and output need no extraction", () => {
  checkFunctions(`
    @FunctionHint(input = {@DataTypeHint("INT"), @DataTypeHint("INT")}, output = @DataTypeHint("INT"))
    @FunctionHint(input = {}, output = @DataTypeHint(Any.TYPE))
    public class Any extends ScalarFunction {
        static final String TYPE = "INT";
        public Object eval(Object... values) { return null; }
    }
    ${registering("Any.class")}
  `);
});

test("a type is read from constants, and a hinted input must fit the parameter", () => {
  checkFunctions(`
    public class Pair extends ScalarFunction {
        static final String ID = "id TEXT";
        @FunctionHint(input = @DataTypeHint("INT"), output = @DataTypeHint("ROW<" + ID + ">"))
        //                    ^^^^^^^^^^^^^^^^^^^^ error: but the method has Long
        //                                                                 ^^^^^^^^^^^^^^^^^ error: TEXT
        public Row eval(Long id) { return null; }
    }
    ${registering("Pair.class")}
  `);
});

test("RAW fits any class, and arrays too", () => {
  checkFunctions(`
    public class Rows extends ScalarFunction { public @DataTypeHint("RAW") Row[] eval() { return null; } }
    ${registering("Rows.class")}
  `);
});
