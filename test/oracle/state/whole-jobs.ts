// Pairs whose state is spread over helpers, kept by Flink's own operators, or changed by a setting.
import { build, keeper, kryo, ORDER, type Pair, pojo } from "./jobs";

const RETYPED = pojo("public String id;\npublic «int¦long» n; //!");
const GROWN = pojo("public String id; «¦public long at;»");
const LISTED = pojo("public String id;\npublic List<String> tags; //!");
const ORDERS = "in.map(n -> Probe.value(Order.class))";
const STAMPED = `${ORDERS}.assignTimestampsAndWatermarks(WatermarkStrategy.<Order>noWatermarks().withTimestampAssigner((order, at) -> 1L))`;
const FIRST = "reduce((a, b) -> a)";
const READ = ".filter(order -> Probe.read(order)).print();";

const GONE_IN_2 = /\.with\(|enableForceKryo/;
/** `npm test` runs each of these on 1.20 alone, since Flink 2 has not changed what it tests. */
const within = (name: string, body: string): Pair => ({
  name,
  body,
  only: "1.20",
  alsoOn2: !GONE_IN_2.test(body),
});
const across = (name: string, body: string): Pair => ({ name, body, only: "across" });

/** It never runs. It shows kryolens that `build` is all there is to the job. */
const MAIN = `
    public static void main(String[] args) throws Exception {
      StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
      build(env, env.fromSequence(0, 1));
    }`;

const GENERIC_HELPER = `
  static <T> ValueState<T> value(RuntimeContext context, String name, Class<T> type) {
    return context.getState(new ValueStateDescriptor<>(name, type));
  }`;
const helped = (state: string) =>
  GENERIC_HELPER +
  keeper({
    descriptor: `ValueState<Order> s = ${state};`,
    use: "Probe.read(s.value()); s.update(Probe.value(Order.class));",
  });
const BY_HELPER = 'value(getRuntimeContext(), "kept", Order.class)';
const INLINE = 'getRuntimeContext().getState(new ValueStateDescriptor<>("kept", Order.class))';

const inherited = (name: string, className = "Keeper") => `
  public abstract static class Base<S> extends RichMapFunction<Long, Long> {
    private final String name;
    private final Class<S> type;
    Base(String name, Class<S> type) { this.name = name; this.type = type; }
    public Long map(Long n) throws Exception {
      ValueState<S> s = getRuntimeContext().getState(new ValueStateDescriptor<>(name, type));
      Probe.read(s.value());
      s.update(Probe.value(type));
      return n;
    }
  }
  public static class ${className} extends Base<Order> {
    ${className}() { super("${name}", Order.class); } //!
  }
  ${build(`in.keyBy(n -> 0L).map(new ${className}()).uid("keeper").print();`)}`;

const NAMED = `
  static <T> SingleOutputStreamOperator<T> named(SingleOutputStreamOperator<T> operator, String id) {
    return operator.uid(id).name(id);
  }`;
const REDUCED = `${ORDERS}.keyBy(order -> 0L).${FIRST}`;

const HELPERS = [
  within("a generic helper's state: a field changes its type", RETYPED + helped(BY_HELPER)),
  within("a generic helper's state: a field is added", GROWN + helped(BY_HELPER)),
  within("a state moves into a generic helper", ORDER + helped(`«${INLINE}¦${BY_HELPER}»`)),
  across("a generic helper's state holds a list", LISTED + helped(BY_HELPER)),
  within(
    "a generic helper gives its states a time to live",
    ORDER +
      helped(BY_HELPER).replace(
        "return context.getState(new ValueStateDescriptor<>(name, type));",
        `var d = new ValueStateDescriptor<>(name, TypeInformation.of(type));
        «¦d.enableTimeToLive(StateTtlConfig.newBuilder(Duration.ofDays(1)).build());» //!
        return context.getState(d);`,
      ),
  ),
  within("a base class's state: a field changes its type", RETYPED + inherited("kept")),
  within("a base class's state is renamed", ORDER + inherited("«kept¦held»")),
  within("a function is renamed", ORDER + inherited("kept", "«Keeper¦Holder»")),
  within(
    "a uid that a helper sets changes",
    ORDER + NAMED + build(`named(${REDUCED},\n"«a¦b»") //!\n${READ}`),
  ),
  within(
    "a uid moves into a helper",
    ORDER + NAMED + build(`«${REDUCED}.uid("a")¦named(${REDUCED}, "a")»${READ}`),
  ),
  within(
    "a uid from a config object changes",
    `${ORDER}static class Names { final String prefix; Names(String prefix) { this.prefix = prefix; } String of(String step) { return prefix + step; } }
    ${build(`${REDUCED}.uid(new Names("«a¦b»").of("first")) //!\n${READ}`)}`,
  ),
  within(
    "a uid from a class's name changes",
    `${ORDER}static class «Old¦New» {}
    ${build(`${REDUCED}.uid(«Old¦New».class.getSimpleName()) //!\n${READ}`)}`,
  ),
  within(
    "the last call of a helper is gone",
    `${ORDER}static void count(DataStream<Long> in) {
      in.keyBy(n -> n).reduce((a, b) -> a).uid("count").print();
    }
    ${MAIN.replace("1));", "$& //!")}
    ${build(`«count(in);¦» ${REDUCED}.uid("first")${READ}`)}`,
  ),
];

const keyed = (selector: string, members = "") =>
  `public static class Event { public String user = "u"; public String shop = "s"; public String getUser() { return user; } }
  ${members}
  ${ORDER}${keeper({})
    .replace("RichMapFunction<Long, Long>", "RichMapFunction<Event, Event>")
    .replace("Long map(Long n)", "Event map(Event n)")
    .replace(/in\.keyBy\(.*/, `in.map(n -> new Event()).keyBy(${selector}) //!`)}`;

const KEYS = [
  within("the key is another field of the same type", keyed("e -> e.«user¦shop»")),
  within("the key takes in a second field", keyed('e -> e.user«¦ + "|" + e.shop»')),
  within(
    "the key's field is renamed",
    keyed("e -> e.«shop¦store»").replace("String shop", "String «shop¦store»"),
  ),
  within("the key's separator changes", keyed('e -> e.user + "«|¦:»" + e.shop')),
  within("the key is read through its getter", keyed("«e -> e.user¦Event::getUser»")),
  within(
    "the key selector becomes a class",
    keyed(
      "«e -> e.user¦new ByUser()»",
      "static class ByUser implements KeySelector<Event, String> { public String getKey(Event event) { return event.getUser(); } }",
    ),
  ),
];

const waiting = (uid = "wait") => `
  public static class Wait extends RichAsyncFunction<Order, Long> {
    public void asyncInvoke(Order order, ResultFuture<Long> result) throws Exception {
      if (order.id.startsWith("saved")) Probe.read(order);
    }
  }
  ${build(`AsyncDataStream.unorderedWait(${ORDERS}, new Wait(), 1, java.util.concurrent.TimeUnit.HOURS)
    .uid("${uid}").print(); //!`)}`;

const matching = (uid = "twice") =>
  build(`CEP.pattern(${ORDERS}.keyBy(order -> 0L), Pattern.<Order>begin("a").next("b")).inProcessingTime()
    .select((PatternSelectFunction<Order, Boolean>) match -> Probe.read(match.get("a")))
    .uid("${uid}").print(); //!`);

const JOINED = build(`DataStream<Order> orders = ${ORDERS};
  orders.coGroup(orders).where(order -> 0L).equalTo(order -> 0L).window(GlobalWindows.create()).trigger(CountTrigger.of(3))
    .with((CoGroupFunction<Order, Order, Boolean>) (left, right, out) -> Probe.read(left), Types.BOOLEAN).uid("join").print();`);

const BUFFERS = [
  within("async I/O: a field changes its type", RETYPED + waiting()),
  within("async I/O: a field is added", GROWN + waiting()),
  within("async I/O: the uid changes", ORDER + waiting("«wait¦ask»")),
  across("async I/O: the records hold a list", LISTED + waiting()),
  within("CEP: a field changes its type", RETYPED + matching()),
  within("CEP: a field is added", GROWN + matching()),
  within("CEP: the uid changes", ORDER + matching("«twice¦double»")),
  across("CEP: the records hold a list", LISTED + matching()),
  within("a window join: a field changes its type", RETYPED + JOINED),
  within("a window join: a field is added", GROWN + JOINED),
];

const TUMBLING = "TumblingEventTimeWindows.of(Duration.ofDays(1))";
const SESSIONS = "EventTimeSessionWindows.withGap(Duration.ofHours(1))";
const windowed = (name: string, before: string, after: string) =>
  within(
    name,
    ORDER +
      build(`${STAMPED}.keyBy(order -> 0L)
        .window(«${before}¦${after}») //!
        .trigger(CountTrigger.of(1)).${FIRST}.uid("w")${READ}`),
  );

const triggered = (name: string) => `
  public static class Recall extends Trigger<Long, GlobalWindow> {
    private final ValueStateDescriptor<Order> last = new ValueStateDescriptor<>("${name}", Order.class); //!
    public TriggerResult onElement(Long n, long at, GlobalWindow window, TriggerContext context) throws Exception {
      Probe.read(context.getPartitionedState(last).value());
      context.getPartitionedState(last).update(Probe.value(Order.class));
      return TriggerResult.CONTINUE;
    }
    public TriggerResult onEventTime(long at, GlobalWindow window, TriggerContext context) { return TriggerResult.CONTINUE; }
    public TriggerResult onProcessingTime(long at, GlobalWindow window, TriggerContext context) { return TriggerResult.CONTINUE; }
    public void clear(GlobalWindow window, TriggerContext context) {}
  }
  ${build(`in.keyBy(n -> 0L).window(GlobalWindows.create()).trigger(new Recall()).${FIRST}.uid("w").print();`)}`;

const evicting = (name: string, step: string) =>
  within(
    name,
    ORDER +
      build(`${STAMPED}.keyBy(order -> 0L)
        .window(${TUMBLING}).trigger(CountTrigger.of(1))${step} //!
        .apply((WindowFunction<Order, Boolean, Long, TimeWindow>) (key, window, all, out) -> Probe.read(all), Types.BOOLEAN)
        .uid("w").print();`),
  );
const evictor = (count: string) =>
  `.evictor(org.apache.flink.streaming.api.windowing.evictors.CountEvictor.of(${count}))`;

const WINDOWS = [
  evicting("a window gains an evictor", `«¦${evictor("5")}»`),
  evicting("a window loses its evictor", `«${evictor("5")}¦»`),
  evicting("a window's evictor keeps more records", evictor("«5¦9»")),
  within("a trigger's state: a field changes its type", RETYPED + triggered("last")),
  within("a trigger's state is renamed", ORDER + triggered("«last¦latest»")),
  {
    ...windowed("a time window becomes a global one", TUMBLING, "GlobalWindows.create()"),
    rocksDb: true,
  },
  windowed("a global window becomes a time window", "GlobalWindows.create()", TUMBLING),
  windowed("a tumbling window becomes a session", TUMBLING, SESSIONS),
  windowed("a session becomes a tumbling window", SESSIONS, TUMBLING),
  windowed(
    "a window moves to processing time",
    TUMBLING,
    "TumblingProcessingTimeWindows.of(Duration.ofDays(1))",
  ),
  windowed(
    "a tumbling window starts to slide",
    TUMBLING,
    "SlidingEventTimeWindows.of(Duration.ofDays(1), Duration.ofDays(1))",
  ),
];

const FILE_SINK =
  'FileSink.forRowFormat(new org.apache.flink.core.fs.Path(new java.io.File("out").toURI()), new SimpleStringEncoder<Long>()).build()';
const sunk = (name: string, sink: string, stream = "in") =>
  within(name, ORDER + keeper({ setup: `${stream}.sinkTo(${sink})\n.uid("«out¦files»"); //!` }));

const SINKS = [
  sunk("a file sink's uid changes", FILE_SINK),
  sunk("the uid of a file sink that has got no record changes", FILE_SINK, "in.filter(n -> false)"),
  sunk("a stateless sink's uid changes", "new DiscardingSink<>()"),
];

const set = (name: string, setup: string, classes = ORDER) =>
  within(name, classes + keeper({ setup: `${setup} //!` }));
const derived = (pair: Pair): Pair => ({
  ...pair,
  body: pair.body + MAIN,
  derivesMaxParallelism: true,
});
const FORCE_KRYO = "env.getConfig().enableForceKryo();";

const SETTINGS = [
  set("the maximum parallelism changes", "env.setMaxParallelism(«16¦32»);"),
  within(
    "an operator's maximum parallelism changes",
    ORDER + keeper({ uid: '.uid("keeper").setMaxParallelism(«16¦32») //!' }),
  ),
  derived(set("the maximum parallelism is set", "«¦env.setMaxParallelism(32);»")),
  derived(set("the maximum parallelism is set to its default", "«¦env.setMaxParallelism(128);»")),
  derived(set("the maximum parallelism is no longer set", "«env.setMaxParallelism(32);¦»")),
  set("Kryo is forced", `«¦${FORCE_KRYO}»`),
  within(
    "Kryo is no longer forced",
    ORDER + keeper({ setup: `«${FORCE_KRYO}¦»` }).replace("Long> in) {", "$& //!"),
  ),
  set(
    "a POJO gains a field under forced Kryo",
    FORCE_KRYO,
    pojo("public String id; «¦public long at;» //!"),
  ),
  within(
    "Kryo is forced on a job without POJOs",
    keeper({ type: "Long", setup: `«¦${FORCE_KRYO}»` }),
  ),
];

const SIMPLE_KRYO =
  kryo("String id;") +
  keeper({ descriptor: 'var d = new ValueStateDescriptor<>("kept", Order.class); //!' });
const AVRO: Pair[] = [
  { ...across("Kryo state of a job with flink-avro", SIMPLE_KRYO), avro: ["before", "after"] },
  { ...across("Kryo state of a job that drops flink-avro", SIMPLE_KRYO), avro: ["before"] },
  { ...across("Kryo state of a job that gains flink-avro", SIMPLE_KRYO), avro: ["after"] },
  {
    ...across("POJO state of a job with flink-avro", ORDER + keeper({})),
    avro: ["before", "after"],
  },
];

export const WHOLE_JOBS = [HELPERS, KEYS, BUFFERS, WINDOWS, SINKS, SETTINGS, AVRO].flat();
