import { expect, test } from "vitest";
import { checkFunctions, registering } from "../../../../../test/support/table-functions";

test.each(["Day.class", "new Day()"])("a field of %s moves to open", (registered) => {
  const { fix } = checkFunctions(`
    class Names {}
    public class Day extends ScalarFunction {
        private Thread later;
        private final Names names = new Names();
        //                  ^^^^^ error: Day.names holds Names, which is not serializable
        public String eval(Integer day) { return names.toString(); }
    }
    ${registering(registered)}
  `);
  expect(fix("Make names transient")["Main.java"]).toMatch(
    /open\(FunctionContext context\) throws Exception \{\s+this.names = new Names\(\);/,
  );
});
