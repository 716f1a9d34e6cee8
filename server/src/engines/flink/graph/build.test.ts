import { expect, test } from "vitest";
import { FLINK_IMPORTS } from "../../../../../test/support/flink";
import { workspaceOf } from "../../../../../test/support/tester";
import { show } from "../../../semantic/symbols/types";
import { textOfValue } from "../../../semantic/walk/abstract-values";
import { flinkGraphs } from "./build";
import type { GraphOperator } from "./graph";

function graphFor(body: string, members = "") {
  const fixture = `class Main { public static void main(String[] args) {
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
    DataStream<Long> s = env.fromData(1L).uid("s");
    ${body}
    env.execute(); } ${members} }`;
  return flinkGraphs(workspaceOf(fixture, { flink: "1.20", imports: FLINK_IMPORTS }))[0];
}

function shown({ call, uid, inputs, outputType }: GraphOperator): string {
  const from = inputs.map(({ from, key }) => {
    const keyed = typeof key === "object" ? ` by ${show(key.type)}` : "";
    return from.map((each) => each.call.name).join("+") + keyed;
  });
  const id = uid.kind === "given" ? uid.value : uid.kind;
  return `${call.name}(${from.join(", ")}): ${show(outputType)} ${id}`;
}

test("a generic helper gives an operator for each call, with its types and uids bound", () => {
  const graph = graphFor(
    `last(s, "a").print(); last(s.map(n -> "n" + n), "b").name("x");`,
    `static <T> SingleOutputStreamOperator<T> last(DataStream<T> in, String id) {
       return in.keyBy(x -> 1).reduce((a, b) -> b).uid("last-" + id); }`,
  );
  expect(graph.operators.map(shown)).toEqual([
    "fromData(): Long s",
    "reduce(fromData by Integer): Long last-a",
    "print(reduce): Long none",
    "map(fromData): String none",
    "reduce(map by Integer): String last-b",
  ]);
  expect(graph.isComplete).toBe(true);
});

test("unions, connections, windows and the maximum parallelism", () => {
  const { operators } = graphFor(`env.setMaxParallelism(64); env.fromData("unread");
    s.union(s.filter(n -> true)).connect(s).keyBy(n -> n, n -> n).process(Lib.join()).setMaxParallelism(8);
    s.keyBy(n -> n).countWindow(3).sum(0);`);
  const [, , process, sum] = operators;
  expect(operators).toHaveLength(4);
  expect(shown(process)).toMatch(/^process\(fromData\+filter by Long, fromData by Long\)/);
  expect([process, sum].map((each) => textOfValue(each.maxParallelism))).toEqual(["8", "64"]);
  expect(sum.window?.call.name).toBe("countWindow");
});

test.each([
  [
    "a cast",
    `DataStream<Long> m = s.map(n -> n); ((SingleOutputStreamOperator<Long>) m).uid("a");`,
    "a",
    true,
  ],
  ["its transformation", `s.map(n -> n).getTransformation().setUid("a");`, "a", true],
  ["a library", `Lib.name(s.map(n -> n));`, "unknown", false],
  [
    "a map",
    `Map<String, SingleOutputStreamOperator<Long>> m = new HashMap<>(); m.put("a", s.map(n -> n)); m.get("a").uid("a");`,
    "unknown",
    true,
  ],
])("a uid through %s", (_, body, uid, isComplete) => {
  const graph = graphFor(body);
  expect([shown(graph.operators[1]), graph.isComplete]).toEqual([
    `map(fromData): Long ${uid}`,
    isComplete,
  ]);
});

test("a method that no main reaches has an incomplete graph of its own", () => {
  const fixture = `class Main { void run(DataStream<Long> s) { sums(s).uid("a").print(); }
    SingleOutputStreamOperator<Long> sums(DataStream<Long> s) { return s.keyBy(n -> n).sum(0); } }`;
  const graphs = flinkGraphs(workspaceOf(fixture, { flink: "1.20", imports: FLINK_IMPORTS }));
  expect(graphs.map(({ operators, isComplete }) => [operators.map(shown), isComplete])).toEqual([
    [["sum( by Long): Long a", "print(sum): Long none"], false],
  ]);
});

test("the Scala API", () => {
  const fixture = `//- Job.scala
    import org.apache.flink.streaming.api.scala._
    object Job extends App {
      val env = StreamExecutionEnvironment.getExecutionEnvironment
      def lengths(in: DataStream[String], id: String): DataStream[Int] = in.map(_.length).uid(id)
      lengths(env.fromElements("a"), "l").keyBy(n => n).sum(0).print()
    }`;
  const [{ operators }] = flinkGraphs(workspaceOf(fixture, { flink: "1.20" }));
  expect(operators.map(({ call, uid }) => `${call.name} ${uid.kind}`)).toEqual([
    "fromElements none",
    "map given",
    "sum none",
    "print none",
  ]);
});

test("in a library, a method is followed only within its file, and its graph has a gap", () => {
  const uidWith = (count: number) => {
    const methods = Array.from(
      { length: count },
      (_, i) => `void run${i}(DataStream<Long> s) { Names.give(s.map(n -> n)); }`,
    );
    const fixture = `class Main { ${methods.join(" ")} }
      //- Names.java
      class Names { static void give(SingleOutputStreamOperator<Long> o) { o.uid("a"); } }`;
    const [graph] = flinkGraphs(workspaceOf(fixture, { flink: "1.20", imports: FLINK_IMPORTS }));
    return [graph.operators[0].uid.kind, graph.gaps.length];
  };
  expect([2, 41].map(uidWith)).toEqual([
    ["given", 0],
    ["unknown", 1],
  ]);
});

test("an operator behind a library's stream has the program's only environment", () => {
  const [source, sink] = graphFor("DataStream<Long> t = Lib.enrich(s); t.print();").operators;
  expect(sink.environment).toBe(source.environment);
});
