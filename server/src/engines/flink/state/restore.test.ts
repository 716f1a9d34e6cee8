// Changes to jobs that are built from helpers. test/oracle/state has Flink's word on each kind.
import { describe, expect, test } from "vitest";
import { changed, doubtsAbout, ORDER, tracker } from "../../../../../test/support/flink-state";

const main = (body: string, members = "", name = "Job") => `
    //- ${name}.java
    class ${name} { public static void main(String[] args) throws Exception {
      StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
      DataStream<Order> orders = env.fromSequence(0, 9).uid("in").map(n -> new Order());
      ${body}
      env.execute(); }
      ${members}
    }`;
const TRACK = 'orders.keyBy(o -> o.id).map(new Tracker()).uid("t").print();';
const HELPER = `static void track(DataStream<Order> orders) { ${TRACK} }`;
const BASE = ORDER + tracker();
const RETYPED = `
    //- Order.java
    public class Order { public String id; public «int¦long» n; }
    //                                                 ^ error: Order.n changes from int to long`;

describe("jobs", () => {
  test.each([
    ["into a helper", main(`«${TRACK}¦track(orders);»`, `«¦${HELPER}»`)],
    ["into a library", main(`«${TRACK}¦Library.track(orders);» orders.print();`)],
    ["to a renamed job", main(TRACK, "", "«Job¦Main»")],
  ])("an operator that moves %s draws nothing", (_, job) => void changed(BASE + job));

  test("a renamed job is still compared", () =>
    changed(RETYPED + tracker() + main(TRACK, "", "«Job¦Main»")));

  test("an operator is gone from one job, though its neighbour has that uid", () => {
    const job = main("«track(orders);¦» orders.print();", HELPER).replace(
      "new Order());",
      `$&\n      //${" ".repeat(58)}^^^ error: no operator has that uid any more`,
    );
    changed(BASE + job + main("Job.track(orders);", "", "Other"));
  });

  test("the known part of a computed uid changes", () =>
    changed(
      BASE +
        main(`String prefix = args[0]; var tracked = orders.keyBy(o -> o.id).map(new Tracker());
          tracked.uid(prefix + "-«a¦b»").print();
          //          ^^^^^^^^^^^^^ error: its uid is now "...-b"`),
    ));

  test.each(['args[«0¦1»] + "-«a¦b»"', 'args[0]«¦ + "-a"»', '«args[0] + "-a"¦of(args[0], "a")»'])(
    "the computed uid %s may be the same",
    (uid) => {
      const helper = 'static String of(String prefix, String step) { return prefix + "-" + step; }';
      changed(BASE + main(TRACK.replace('"t"', uid), helper));
    },
  );

  test("a batch job has no savepoint", () =>
    changed(
      BASE +
        main(`env.setRuntimeMode(org.apache.flink.api.common.RuntimeExecutionMode.BATCH);
          ${TRACK.replace('"t"', '"«t¦u»"')}`),
    ));

  test("one job's settings do not reach its neighbour", () =>
    changed(
      BASE +
        main(TRACK) +
        main("«¦env.getConfig().enableForceKryo();» orders.print();", "", "Other"),
    ));

  test("an operator without a uid is not taken for another of its kind", () =>
    changed(
      ORDER +
        main(`«orders.keyBy(o -> o.id).reduce((a, b) -> a).print();¦»
          «¦orders.map(o -> o.n).keyBy(n -> n).reduce((a, b) -> a).uid("new").print();»`),
    ));

  test("a maximum parallelism from the configuration counts", () =>
    changed(`${BASE}${main(TRACK)}
    //- conf/config.yaml
    pipeline.max-parallelism: «120¦240»
    //                        ^^^ error: the maximum parallelism changes from 120 to 240`));
});

describe("the records in a window have the type information that their maker gives", () => {
  const KEPT = '.keyBy(o -> o.id).countWindow(2).reduce((a, b) -> a).uid("w").print();';
  const schema = (info: string) => `static class Schema implements DeserializationSchema<Order> {
    public TypeInformation<Order> getProducedType() { return ${info}; } }`;
  const FROM_SCHEMA = `DataStream<Order> read = env.<Order>fromSource(Library.source(new Schema()), null, "s"); read${KEPT}`;
  const imported = (job: string) =>
    job.replace("class Job", "import org.apache.flink.api.common.serialization.*; $&");

  test("a source's schema", () =>
    changed(RETYPED + imported(main(FROM_SCHEMA, schema("TypeInformation.of(Order.class)")))));

  test("one that has a serializer of its own", () =>
    changed(
      RETYPED.replace(/\n.*error.*/, "") + imported(main(FROM_SCHEMA, schema("Library.info()"))),
    ));

  test("a side output's tag", () =>
    changed(
      RETYPED +
        main(`orders.filter(o -> true).getSideOutput(new OutputTag<Order>("late") {})${KEPT}`),
    ));
});

describe("keys", () => {
  const keyed = (selector: string, fields = "") => `
    //- Order.java
    public class Order { public String id; public String shop; ${fields}
      String both() { return id + "|" + shop; } }${tracker('new ValueStateDescriptor<>("seen", Types.BOOLEAN)')}${main(
        `orders.keyBy(${selector}).map(new Tracker()).uid("t").print();`,
      )}`;

  test.each([
    ["a method", '«o -> o.id + "|" + o.shop¦Order::both»', ""],
    ["a variable", "o -> «o.id¦{ String id = o.id; return id; }»", ""],
    ["a field that is computed earlier", "o -> «o.both()¦o.key»", "«¦public String key;»"],
    ["a library", "o -> «o.id¦Library.<String>keyOf(o)»", ""],
    ["a call that may change nothing", "o -> o.id«¦.trim()»", ""],
  ])("one that moves into %s draws nothing", (_, selector, fields) => {
    changed(keyed(selector, fields));
  });

  test("one that is computed from another field is a warning", () =>
    changed(
      keyed("o -> o.«id¦shop».trim()").replace(
        ".print();",
        "$&\n      //     ^^^^^ warning: from a value made from id to a value made from shop",
      ),
    ));
});

describe("what was not compared", () => {
  const holding = (descriptor: string) => ORDER + tracker(descriptor) + main(TRACK);

  test.each([
    [BASE + main(TRACK), undefined],
    [BASE + main(TRACK.replace('"t"', "args[0]")), "its uid is computed at run time"],
    [BASE + main(TRACK.replace('.uid("t")', "")), undefined],
    [
      BASE + main(`«¦orders.print();» ${TRACK.replace('.uid("t")', "")}`),
      "it has no uid, and the graph around it has changed",
    ],
    [BASE + main(`«${TRACK}¦Library.track(orders);»`), "it may have moved out of sight"],
    [BASE + main(TRACK.replace("new Tracker()", "Library.tracker()")), "made out of sight"],
    [BASE + main(`${TRACK} «¦orders.map(;»`), "its job has a syntax error"],
    [holding("new ValueStateDescriptor<>(toString(), Order.class)"), "name of a state"],
    [holding('new ValueStateDescriptor<>("last", new OwnSerializer())'), 'in the state "last"'],
  ])("%#: the reason is given", (fixture, reason) => {
    const doubts = doubtsAbout(fixture).slice(1);
    expect(doubts).toEqual([reason && expect.stringContaining(reason)]);
  });
});

test.each(["List¦Vector", "List¦Seq"])("a Scala collection keeps its class: %s", (change) =>
  changed(
    `
    //- Job.scala
    import org.apache.flink.streaming.api.scala._
    case class Cart(n: «${change}»[Int])
    //              ^ error: changes from List
    object Job extends App {
      val env = StreamExecutionEnvironment.getExecutionEnvironment
      env.fromSequence(0, 9).map(_ => Cart(null)).keyBy(_ => "k").reduce((a, _) => a).uid("a").print()
    }`,
    { imports: undefined },
  ),
);

test("in Scala, a state that a base class makes from its parameters is compared", () =>
  changed(
    `${RETYPED}
    //- Job.scala
    import org.apache.flink.api.common.functions.RichMapFunction
    import org.apache.flink.api.common.state.ValueStateDescriptor
    import org.apache.flink.streaming.api.scala._
    abstract class Keeper[S](name: String, kind: Class[S]) extends RichMapFunction[Long, Long] {
      lazy val state = getRuntimeContext.getState(new ValueStateDescriptor[S](name, kind))
      override def map(n: Long): Long = { state.clear(); n }
    }
    class Last extends Keeper[Order]("last", classOf[Order])
    object Job extends App {
      val env = StreamExecutionEnvironment.getExecutionEnvironment
      env.fromSequence(0, 9).keyBy(n => n).map(new Last).uid("last").print()
    }`,
    { imports: undefined },
  ));
