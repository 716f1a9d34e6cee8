import { describe, expect, test } from "vitest";
import { changed, job, ORDER, REST, tracker } from "../../../../test/support/flink-state";

const RETYPED = `
    //- Order.java
    public class Order { public String id; public «int¦long» n; }
    //                                                 ^ error: Order.n changes from int to long`;

describe("a POJO", () => {
  test.each(["\n", "\r\n"])(
    "a field of another type is marked, and leads to its state (%j)",
    (eol) => {
      const [{ message, related }] = changed(RETYPED + REST, { eol }).findings;
      expect(message).toBe(
        'The state "last" will not restore from main: Order.n changes from int to long',
      );
      expect(related.map(({ at }) => at.file)).toEqual(["/project/Tracker.java"]);
    },
  );

  test("one change is one finding, however many states it breaks", () => {
    const statement =
      'orders.keyBy(o -> o.id).map(new Tracker()).uid("a").keyBy(o -> o.id).reduce((a, b) -> a).uid("b");';
    expect(changed(RETYPED + tracker() + job(statement)).findings[0].message).toContain(
      "(and 1 more)",
    );
  });

  test("a class that moves to another package is marked there", () =>
    changed(`
    //- «shop¦model»/Order.java
    package «shop¦model»;
    public class Order { public String id; }
    //           ^^^^^ error: the class shop.Order is now model.Order${tracker('new ValueStateDescriptor<>("last", «shop¦model».Order.class)')}`));

  test("a lost constructor is a switch to Kryo", () =>
    changed(`
    //- Order.java
    public class Order { public String id; «¦Order(String id) {}» }
    //           ^^^^^ error: Order changes from a POJO to Kryo${REST}`));

  test("a class that is only streamed may change", () =>
    changed(`
    //- Order.java
    public class Order { public String id; public «int¦long» n; }${tracker('new ValueStateDescriptor<>("seen", Types.BOOLEAN)')}${job()}`));

  test("Lombok's fields count", () =>
    changed(`
    //- Order.java
    @Data public class Order { String id; private «int¦long» n; }
    //                                                 ^ error: from int to long${REST}`));
});

describe("operators", () => {
  test("a changed uid is marked in its constant", () =>
    changed(`${ORDER}${tracker()}${job("orders.keyBy(o -> o.id).map(new Tracker()).uid(Uids.TRACKER);")}
    //- Uids.java
    class Uids { static final String TRACKER = "«v1¦v2»"; }
    //                                         ^^^^ error: The state of the operator "v1" will not restore from main: its uid is now "v2"`));

  test("a uid that is set in a later statement counts", () =>
    changed(
      ORDER +
        tracker() +
        job(
          `var tracked = orders.keyBy(o -> o.id).map(new Tracker())«.uid("a")¦»; «¦tracked.uid("a");»`,
        ),
    ));

  test("a deleted operator is marked on its neighbour", () =>
    changed(
      ORDER +
        tracker() +
        job(`orders«.keyBy(o -> o.id).map(new Tracker()).uid("a")¦».print();
      //     ^^^^^ error: no operator has that uid any more`),
    ));

  test.each([
    [
      "moves out of sight",
      '«orders.keyBy(o -> o.id).map(new Tracker()).uid("a")¦Library.track(orders, "a")»; orders.print();',
    ],
    [
      "gets a computed uid",
      'orders.keyBy(o -> o.id).map(new Tracker()).uid(«"a"¦System.getenv("UID")»);',
    ],
    [
      "keeps its id by a hash",
      'orders.keyBy(o -> o.id).map(new Tracker())«¦.uid("a").setUidHash("00ff")»;',
    ],
    [
      "is handed to other code",
      '«¦Library.name»(orders.keyBy(o -> o.id).map(new Tracker())«.uid("a")¦»)«.print()¦»;',
    ],
    [
      "gets its function from elsewhere",
      'orders.keyBy(o -> o.id).map(«new Tracker()¦Library.<Order>tracker()»).uid("a");',
    ],
    ["is half typed", 'orders.keyBy(o -> o.id).map(new Tracker())«.uid("a");¦.»'],
  ])(
    "one that %s is left alone",
    (_, statement) => void changed(ORDER + tracker() + job(statement)),
  );

  test("a test's job is left alone", () =>
    changed(
      ORDER +
        tracker() +
        job('orders.keyBy(o -> o.id).map(new Tracker()).uid("«a¦b»");').replace(
          "Job.",
          "src/test/java/Job.",
        ),
    ));

  test("a key of another type is marked at the selector that changed", () =>
    changed(
      ORDER +
        tracker() +
        job(`orders.keyBy(o -> o.«id¦n»).map(new Tracker()).uid("a");
      //     ^^^^^ error: The keyed state of Tracker will not restore from main: the type of its key changes from String to Integer`),
    ));

  test("or at the field that it reads", () =>
    changed(`
    //- Order.java
    @Data public class Order { private «int¦long» id; }
    //                                      ^^ error: the type of its key changes from Integer to Long${tracker('new ValueStateDescriptor<>("seen", Types.BOOLEAN)')}${job('orders.keyBy(Order::getId).map(new Tracker()).uid("a");')}`));

  test.each([
    'orders.keyBy(o -> o.id).window(TumblingEventTimeWindows.of(Duration.ofHours(1))).allowedLateness(Duration.ZERO).sum("n").uid("w");',
    'orders.windowAll(TumblingEventTimeWindows.of(Duration.ofHours(1))).reduce((a, b) -> a).uid("w");',
    `orders.keyBy(o -> o.id).connect(orders.keyBy(o -> o.id)).process(new KeyedCoProcessFunction<String, Order, Order, Order>() {
        public void open(Configuration c) { getRuntimeContext().getListState(new ListStateDescriptor<>("all", Types.POJO(Order.class))); }
      }).uid("c");`,
  ])("state is found in %s", (statement) => void changed(RETYPED + job(statement)));
});

describe("states", () => {
  test("those of a function that no job uses are compared too", () => changed(RETYPED + tracker()));

  test.each([
    ["a computed name", 'new ValueStateDescriptor<>(«"last"¦toString()», Order.class)'],
    [
      "a serializer of the user's",
      'new ValueStateDescriptor<>("last", «Order.class¦new OrderSerializer()»)',
    ],
    [
      "a descriptor from elsewhere",
      '«new ValueStateDescriptor<>("last", Order.class)¦Library.last()»',
    ],
    [
      "other words for the same type",
      'new ValueStateDescriptor<>("last", «Order.class¦new TypeHint<Order>() {}.getTypeInfo()»)',
    ],
  ])("%s draws nothing", (_, descriptor) => void changed(ORDER + tracker(descriptor) + job()));

  test("a time to live that moves to a helper is not switched off", () =>
    changed(`${ORDER}${job()}
    //- Tracker.java
    public class Tracker extends RichMapFunction<Order, Order> {
      public void open(Configuration c) {
        ValueStateDescriptor<Order> last = new ValueStateDescriptor<>("last", Order.class);
        «last.enableTimeToLive(Ttl.DAY)¦Ttl.apply(last)»;
        getRuntimeContext().getState(last);
      }
    }`));

  test.each([
    ["hashmap", "info"],
    ["rocksdb", "error"],
  ])("on %s, a map's key class that grows is an %s", (backend, severity) => {
    changed(`
    //- conf/config.yaml
    state.backend.type: ${backend}
    //- Order.java
    public class Order { public String id; «¦public int n;» }
    //                                                ^ ${severity}: will not restore from main on RocksDB${tracker('new MapStateDescriptor<>("all", Order.class, Long.class)').replace("getState", "getMapState")}`);
  });

  test("Scala's are compared", () =>
    changed(
      `${RETYPED}
    //- Tracker.scala
    import org.apache.flink.api.common.functions.RichMapFunction
    import org.apache.flink.api.common.state.ValueStateDescriptor
    class Tracker extends RichMapFunction[Order, Order] {
      lazy val last = getRuntimeContext.getState(new ValueStateDescriptor[Order]("last", classOf[Order]))
      override def map(order: Order): Order = last.value()
    }`,
      { imports: undefined },
    ));
});

describe("Kryo", () => {
  test("a new field is marked", () =>
    changed(`
    //- Order.java
    class Order { String id; «¦long at;» }
    //                            ^^ error: will fail to restore or be misread: Order gains the field at${REST}`));

  test("a constant that takes another's ordinal is marked", () =>
    changed(`
    //- Order.java
    class Order { String id; Status status; }
    enum Status { NEW, «¦HELD, »PAID }
    //                 ^^^^ error: the constant Status.PAID has another ordinal${REST}`));

  test("from Flink 1 to 2, a field whose format differs is marked", () =>
    changed(
      `
    //- Order.java
    class Order { String id; double price; }
    //                              ^^^^^ error: its format for double differs between Flink 1 and Flink 2${REST}`,
      { flink: "2.0" },
    ));

  test("and any other Kryo state gets a note", () =>
    changed(
      `
    //- Order.java
    class Order { String id; }${job()}
    //- Tracker.java
    public class Tracker extends RichMapFunction<Order, Order> { public void open(OpenContext c) { getRuntimeContext().getState(
      new ValueStateDescriptor<>("last", Order.class)); } }
    //                                   ^^^^^^^^^^^ info: may not restore from main`,
      { flink: "2.0" },
    ));

  test("a window of rows is not taken for Kryo", () =>
    changed(
      `
    class Job { void run(DataStream<org.apache.flink.types.Row> rows) { rows.keyBy(r -> 1).countWindow(2).reduce((a, b) -> a).uid("w"); } }`,
      { flink: "2.0" },
    ));
});
