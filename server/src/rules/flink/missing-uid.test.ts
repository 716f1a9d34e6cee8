import { describe, expect, test } from "vitest";
import { checkFlink as check } from "../../../../test/support/flink";
import { job, SUM } from "../../../../test/support/flink-uids";

const COUNTER = `
    //- RunningCount.java
    public class RunningCount extends RichMapFunction<Long, Long> {
      public Long map(Long n) { return getRuntimeContext().getState(new ValueStateDescriptor<>("n", Long.class)).value(); }
    }`;

describe("a missing uid", () => {
  test.each([
    ["info", "", ""],
    ["warning", "env.enableCheckpointing(1000);", ""],
    ["warning", 'new Configuration().setString("execution.checkpointing.interval", "1 min");', ""],
    ["warning", "", "execution.checkpointing.interval: 1 min"],
    ["info", "", "execution.checkpointing.interval: 0"],
    ["info", "/* env.enableCheckpointing(1000); */", "# execution.checkpointing.interval: 1 min"],
  ])("is %s with %j and %j", (severity, statement, setting) => {
    check(`${job(`${SUM}.print(); ${statement}
      //              ^^^^^^ ${severity}: This reduce operator keeps state but has no uid`)}
    //- conf/flink-conf.yaml
    ${setting}`);
  });

  test.each([
    ["a stateless operator", "s.keyBy(n -> n).map(n -> n).print();", ""],
    ["a uid after other settings", `${SUM}.name("a").uid("a");`, ""],
    ["a uid on a variable", `var sums = ${SUM}; sums.uid("a");`, ""],
    [
      "a uid from a helper",
      `name(${SUM});`,
      'void name(SingleOutputStreamOperator<Long> o) { o.uid("a"); }',
    ],
    ["an operator that a library gets", `Lib.name(${SUM});`, ""],
    [
      "a uid through a cast",
      `DataStream<Long> sums = ${SUM}; ((SingleOutputStreamOperator<Long>) sums).uid("a");`,
      "",
    ],
    [
      "a cast in a variable",
      `DataStream<Long> sums = ${SUM}; var o = (SingleOutputStreamOperator<Long>) sums; o.uid("a");`,
      "",
    ],
    [
      "a uid on a transformation",
      'sums(s).getTransformation().setUid("a");',
      `DataStream<Long> sums(DataStream<Long> s) { return ${SUM}; }`,
    ],
    [
      "batch mode",
      `env.setRuntimeMode(org.apache.flink.api.common.RuntimeExecutionMode.BATCH); ${SUM};`,
      "",
    ],
    ["a half-typed chain", `${SUM}.;`, ""],
  ])("is not reported for %s", (_, body, more) => void check(job(body, more)));

  test("a window's state is not put down to its function", () => {
    check(
      job(
        `s.countWindowAll(2).reduce(new Adder());
      //                  ^^^^^^ info: This reduce operator keeps state`,
        "static class Adder implements ReduceFunction<Long> { public Long reduce(Long a, Long b) { return a + b; } }",
      ),
    );
  });

  test("the fix takes a free name, and keeps the layout", () => {
    const { fix, findings } = check(
      `${COUNTER}${job(`s.print().uid("running-count");
      s.keyBy(n -> n)
          .map(new RunningCount())
      //   ^^^ info: RunningCount keeps state
          .print();
      env.execute();`)}`,
      { eol: "\r\n" },
    );
    expect(fix("Add .uid")["Job.java"]).toContain(
      '.map(new RunningCount())\r\n      .uid("running-count-2")\r\n      .print()',
    );
    expect(findings[0].fixes().map(({ safe, manual }) => [safe, manual])).toEqual([
      [false, undefined],
    ]);
  });

  test("two fixes give two names, and wait to be chosen in code that may run twice", () => {
    const { findings } = check(
      job(`${SUM};
      //              ^^^^^^ info
      ${SUM};
      //              ^^^^^^ info`),
    );
    expect(
      findings.flatMap((each) =>
        each.fixes().map(({ title, manual }) => [title.split(" ")[1], manual]),
      ),
    ).toEqual([
      ['.uid("reduce")', true],
      ['.uid("reduce-2")', true],
    ]);
  });

  test("the fix does not name an operator after its type information", () => {
    const { titles } = check(
      job(
        `var clicks = env.fromSource(source, null, label(), new ClickInfo());
      //               ^^^^^^^^^^ info: This source keeps state
      clicks.print();`,
        `org.apache.flink.api.connector.source.Source<Long, ?, ?> source;
        static class ClickInfo extends TypeInformation<Long> {}`,
      ),
    );
    expect(titles()[0]).toContain('.uid("clicks")');
  });

  test("a source keeps its declared type", () => {
    const { fix } = check(
      job(
        `DataStreamSource<Long> clicks = env.fromSource(source, null, "Web Clicks");
      //                                  ^^^^^^^^^^ info: This source keeps state
      clicks.print();`,
        "org.apache.flink.api.connector.source.Source<Long, ?, ?> source;",
      ),
    );
    expect(fix("Add .uid")["Job.java"]).toContain('"Web Clicks");\n  clicks.uid("web-clicks");\n');
  });
});

describe("a missing uid in a whole job", () => {
  const main = (name: string, body: string) => `
    //- ${name}.java
    class ${name} { public static void main(String[] args) throws Exception {
      StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
      DataStream<Long> s = env.fromData(1L); ${body}
      env.execute(); } }`;
  const steps = (severity: string) => `
    //- Steps.java
    class Steps { static SingleOutputStreamOperator<Long> sums(DataStream<Long> s) { return
      ${SUM}; } }
      //              ^^^^^^ ${severity}`;
  const CHECKPOINTS = "env.enableCheckpointing(1000);";

  test("is found in a helper, and fixed there", () => {
    const { fix } = check(main("A", `${CHECKPOINTS} Steps.sums(s).print();`) + steps("warning"));
    expect(fix("Add .uid")["Steps.java"]).toContain('reduce(Long::sum).uid("reduce");');
  });

  test("is no warning for the checkpoints of a job that gives the uid", () => {
    const careful = main("A", `${CHECKPOINTS} Steps.sums(s).uid("a");`);
    check(careful + main("B", "Steps.sums(s);") + steps("info"));
  });

  test.each(["Steps.sums(s); Steps.sums(s);", "for (String each : args) Steps.sums(s);"])(
    "has no fix after %s",
    (body) => expect(check(main("A", body) + steps("info")).findings[0].fixes()).toEqual([]),
  );
});
