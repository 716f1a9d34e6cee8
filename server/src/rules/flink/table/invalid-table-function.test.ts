import { test } from "vitest";
import { checkFunctions, registering } from "../../../../../test/support/table-functions";

test("every eval must be public, and there must be one", () => {
  checkFunctions(`
    public class Code extends ScalarFunction {
        public static String eval(String text) { return text; }
        private String eval(String text, int size) { return text; }
        //             ^^^^ error: every method named eval must be public
    }
    public class Typo extends ScalarFunction { public String evaluate(String text) { return text; } }
    //           ^^^^ error: no method named eval
    public class Rows extends TableFunction<String> { public String eval(String text) { return text; } }
    //                                                              ^^^^ error: must return nothing
    ${registering("Code.class", "Typo.class", "Rows.class")}
  `);
});

test("only a function that is given as a class needs a default constructor", () => {
  checkFunctions(`
    public class A extends ScalarFunction { public A(int n) {} public int eval() { return 1; } }
    //           ^ error: no public constructor without parameters
    public class B extends ScalarFunction { public B(int n) {} public int eval() { return 1; } }
    class C extends ScalarFunction { public int eval() { return 1; } }
    //    ^ error: not public
    ${registering("A.class", "new B(1)", "new C()")}
  `);
});

test("an anonymous Java class is not public", () => {
  checkFunctions(`
    class Job { void run(TableEnvironment tables) {
        tables.createTemporarySystemFunction("f", new ScalarFunction() { public int eval() { return 1; } });
        //                                            ^... error: anonymous
    } }
  `);
});

test("a half-typed function draws nothing", () => {
  checkFunctions(`
    ${registering("Half.class")}
    public class Half extends ScalarFunction { public String eval(String text { return text; } }
  `);
});
