import { describe, expect, test } from "vitest";
import { checkFlink as check } from "../../../../test/support/flink";
import { job } from "../../../../test/support/flink-uids";

describe("a duplicate uid", () => {
  const A = 's.print().uid("a");';

  test("is an error on the second, through a constant and in a branch", () => {
    const body = `${A}
      if (b) s.map(n -> n).uid(ID);
      //                       ^^ error: Another operator has the uid "a"`;
    expect(check(job(body, 'static final String ID = "a";')).findings[0].related).toHaveLength(1);
  });

  test("is put on the second call of a helper that gives it", () => {
    check(
      job(
        `show(s, "a"); show(s, "b");
      show(s, "a");
    //^^^^ error: gives a second operator the uid "out-a"`,
        'void show(DataStream<Long> s, String id) { s.print().uid("out-" + id); }',
      ),
    );
  });

  test.each([
    ["a library that may submit the job", `${A} Lib.run(env); ${A}`],
    ["if and else", `if (b) ${A} else ${A}`],
    ["a branch that returns", `if (b) { ${A} return; } ${A}`],
    ["cases", `switch (k) { case 1: ${A} break; default: ${A} }`],
    ["two jobs in turn", `${A} env.execute(); ${A}`],
    [
      "two environments",
      `${A} StreamExecutionEnvironment.createLocalEnvironment().fromData(1L).print().uid("a");`,
    ],
    ["a uid that is replaced", `s.print().uid("a").uid("b"); ${A}`],
    ["one operator", 's.print().uid("a").uid("a");'],
  ])("is not reported for %s", (_, body) => void check(job(body)));
});
