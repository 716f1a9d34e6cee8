import { expect, test } from "vitest";
import { checkFlink } from "../../../../test/support/flink";
import { check } from "../../../../test/support/tester";

const JOB =
  "class Job { void run(DataStream<String> lines) { lines.map(new Parse()); lines.map(new Parse()); } }";

test("a Java field is reported once, with its path, and moves to open", () => {
  const { findings, fix } = checkFlink(`
    class Parser {}
    class Tools implements java.io.Serializable { Parser parser = new Parser(); }
    class Parse extends RichMapFunction<String, String> {
        private final Tools tools = new Tools();
        //                  ^^^^^ error: Parse.tools.parser holds Parser, which is not serializable
        public String map(String line) { return line; }
    }
    ${JOB}
  `);
  expect(findings[0].related).toHaveLength(2);
  expect(fix("Make tools transient")["Main.java"]).toMatch(
    /private transient Tools tools;\n[^]*open\(OpenContext context\) throws Exception \{\n {8}this.tools = new Tools\(\);/,
  );
});

test("a field that the constructor needs has no fix", () => {
  const { titles } = checkFlink(`
    class Parser { int size; }
    class Parse extends RichMapFunction<String, String> {
        Parser parser = new Parser();
        //     ^^^^^^ error
        Parse() { parser.size = 1; }
    }
    ${JOB}
  `);
  expect(titles()).toEqual([]);
});

test("a function that no operator is given is left alone", () => {
  checkFlink(
    "class Parse extends RichMapFunction<String, String> { Thread thread = new Thread(); }",
  );
});

test.each(["flink.streaming.api.scala", "flinkx.api"])(
  "a Scala val becomes lazy under %s",
  (api) => {
    const { fix } = check(`
    //- Job.scala
    import org.apache.${api}._
    import org.apache.flink.api.common.functions.FilterFunction
    class Fresh extends FilterFunction[String] {
      private val worker = new Thread()
      //          ^^^^^^ error: Fresh.worker holds Thread
    }
    object Job { def run(lines: DataStream[String]) = lines.filter(new Fresh) }
  `);
    expect(fix("Make worker")["Job.scala"]).toContain("@transient private lazy val worker");
  },
);
