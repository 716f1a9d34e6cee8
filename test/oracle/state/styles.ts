// Pairs that declare their state and operators in the different ways that jobs do.
import { build, ORDER, type Pair, pojo } from "./jobs";

const RETYPED = pojo("public «int¦long» n; //!");
const GROWN = pojo("public String id; «¦public long at;»");
const FRESH = "Probe.value(Order.class)";

/** A process function with `members` that declare `state`. */
function tracker(
  name: string,
  classes: string,
  members: string,
  uid = '"tracker"',
  value = FRESH,
): Pair {
  const body = `${classes}
    public static class Tracker extends KeyedProcessFunction<Long, Long, Long> {
      ${members}
      public void processElement(Long n, Context context, Collector<Long> out) throws Exception {
        Probe.read(state.value());
        state.update(${value});
      }
    }
    ${build(`in.keyBy(n -> 0L).process(new Tracker())\n.uid(${uid})\n.print();`)}`;
  return { name, body };
}

const opening = (descriptor: string, type = "Order") =>
  `private transient ValueState<${type}> state; public void open(OpenContext c) { state = getRuntimeContext().getState(${descriptor}); }`;
const PLAIN = opening('new ValueStateDescriptor<>("last", Order.class)');

const DESCRIPTORS = [
  tracker(
    "in open, with TypeInformation.of",
    RETYPED,
    opening('new ValueStateDescriptor<>("last", TypeInformation.of(Order.class))'),
  ),
  tracker(
    "as a static final, with Types.POJO",
    RETYPED,
    `static final ValueStateDescriptor<Order> LAST = new ValueStateDescriptor<>("last", Types.POJO(Order.class)); ${opening("LAST")}`,
  ),
  tracker(
    "in a constructor",
    RETYPED,
    `private final ValueStateDescriptor<Order> last; public Tracker() { this.last = new ValueStateDescriptor<>("last", Order.class); } ${opening("last")}`,
  ),
  tracker(
    "in a helper method",
    RETYPED,
    `static ValueStateDescriptor<Order> last() { return new ValueStateDescriptor<>("last", Order.class); } ${opening("last()")}`,
  ),
  tracker(
    "with a hinted tuple whose part changes",
    "",
    `${opening('new ValueStateDescriptor<>("last", TypeInformation.of(new TypeHint<Tuple2<String, «Integer¦Long»>>() {}))', "Tuple2<String, «Integer¦Long»>")} //!`,
    undefined,
    'Tuple2.of("a", Probe.value(«Integer¦Long».class))',
  ),
  tracker(
    "with a tuple that grows",
    "",
    `${opening('new ValueStateDescriptor<>("last", Types.TUPLE(Types.LONG«¦, Types.LONG»))', "Tuple«1¦2»<Long«¦, Long»>")} //!`,
    undefined,
    "Tuple«1¦2».of(Probe.value(Long.class)«¦, 1L»)",
  ),
  tracker(
    "with a hinted list",
    ORDER,
    `${opening('new ValueStateDescriptor<>("last", TypeInformation.of(new TypeHint<List<Order>>() {}))', "List<Order>")} //!`,
    undefined,
    `new ArrayList<>(List.of(${FRESH}))`,
  ),
  tracker(
    "with Types.LIST",
    GROWN,
    opening(
      'new ValueStateDescriptor<>("last", Types.LIST(Types.POJO(Order.class)))',
      "List<Order>",
    ),
    undefined,
    `new ArrayList<>(List.of(${FRESH}))`,
  ),
  tracker(
    "with Types.LIST in place of a hint",
    ORDER,
    `${opening('new ValueStateDescriptor<>("last", «TypeInformation.of(new TypeHint<List<Order>>() {})¦Types.LIST(Types.POJO(Order.class))»)', "List<Order>")} //!`,
    undefined,
    `new ArrayList<>(List.of(${FRESH}))`,
  ),
  tracker(
    "under a constant name that changes",
    ORDER,
    `static final String NAME = "«last¦latest»"; //!\n${opening("new ValueStateDescriptor<>(NAME, Order.class)")}`,
  ),
  tracker(
    "under a constant uid that changes",
    `${ORDER}static final String ID = "«a¦b»"; //!\n`,
    PLAIN,
    "ID",
  ),
  tracker(
    "under a uid that moves to a constant",
    `${ORDER}static final String ID = "a";`,
    PLAIN,
    '«"a"¦ID»',
  ),
];

function broadcast(name: string, classes: string, stateName = "rules"): Pair {
  const body = `${classes}
    static final MapStateDescriptor<String, Order> RULES = new MapStateDescriptor<>("${stateName}", Types.STRING, Types.POJO(Order.class)); //!
    public static class Matcher extends BroadcastProcessFunction<Long, Long, Long> {
      private final MapStateDescriptor<String, Order> rules;
      Matcher(MapStateDescriptor<String, Order> rules) { this.rules = rules; }
      public void processElement(Long n, ReadOnlyContext context, Collector<Long> out) {}
      public void processBroadcastElement(Long n, Context context, Collector<Long> out) throws Exception {
        Probe.read(context.getBroadcastState(rules).get("a"));
        context.getBroadcastState(rules).put("a", ${FRESH});
      }
    }
    ${build('BroadcastStream<Long> rules = in.broadcast(RULES); in.connect(rules).process(new Matcher(RULES)).uid("matcher").print();')}`;
  return { name: `broadcast state: ${name}`, body };
}

function buffer(name: string, classes: string, access = "List"): Pair {
  const body = `${classes}
    public static class Buffer implements MapFunction<Long, Long>, CheckpointedFunction {
      private transient ListState<Order> pending;
      public void initializeState(FunctionInitializationContext context) throws Exception {
        pending = context.getOperatorStateStore().get${access}State(new ListStateDescriptor<>("pending", Order.class)); //!
      }
      public void snapshotState(FunctionSnapshotContext context) {}
      public Long map(Long n) throws Exception { Probe.read(pending.get()); pending.add(${FRESH}); return n; }
    }
    ${build('in.map(new Buffer()).uid("buffer").print();')}`;
  return { name: `operator state: ${name}`, body };
}

function aggregate(name: string, accumulator: string): Pair {
  const body = `${accumulator}
    public static class First implements AggregateFunction<Long, Order, Boolean> {
      public Order createAccumulator() { try { return ${FRESH}; } catch (Exception e) { throw new IllegalStateException(e); } }
      public Order add(Long n, Order order) { return order; }
      public Order merge(Order a, Order b) { return a; }
      public Boolean getResult(Order order) { try { return Probe.read(order); } catch (Exception e) { throw new IllegalStateException(e); } }
    }
    ${build('in.keyBy(n -> 0L).countWindow(2).aggregate(new First()).uid("first").print();')}`;
  return { name: `an accumulator ${name}`, body };
}

/** A second state, `extra`, stands beside one that stays. */
function retiring(name: string, classes: string, type: string): Pair {
  const extra = `getRuntimeContext().getState(new ValueStateDescriptor<>("extra", ${type}.class))`;
  const body = `${ORDER}${classes}
    public static class Keeper extends RichMapFunction<Long, Long> { //!
      public Long map(Long n) throws Exception {
        ValueState<Order> kept = getRuntimeContext().getState(new ValueStateDescriptor<>("kept", Order.class));
        «${extra}.update(Probe.key(${type}.class)); kept.update(${FRESH});¦Probe.read(kept.value());»
        return n;
      }
    }
    ${build('in.keyBy(n -> 0L).map(new Keeper()).uid("keeper").print();')}`;
  return { name, body };
}

function joined(name: string, classes: string): Pair {
  const statements = `KeyedStream<Order, Long> orders = in.map(n -> ${FRESH})
      .assignTimestampsAndWatermarks(WatermarkStrategy.<Order>noWatermarks().withTimestampAssigner((order, at) -> 1L)).keyBy(order -> 0L);
    orders.intervalJoin(orders).between(Duration.ZERO, Duration.ofDays(1)).process(new ProcessJoinFunction<Order, Order, Boolean>() {
      public void processElement(Order a, Order b, Context context, Collector<Boolean> out) throws Exception {
        if (!a.id.equals(b.id)) Probe.read(List.of(a, b));
      }
    }).uid("join").print();`;
  return { name: `an interval join: ${name}`, body: classes + build(statements) };
}

function chain(name: string, before: string, after: string, source = '"numbers"'): Pair {
  const statements = `env.fromSequence(0, 1L << 40).uid(${source}) //!
    .filter(new Probe.Once())${before}.map(n -> ${FRESH}).keyBy(order -> 0L)
    .reduce((a, b) -> a) //!
    ${after}.filter(order -> Probe.read(order)).print();`;
  return { name, body: ORDER + build(statements) };
}

export const STYLES: Pair[] = [
  ...DESCRIPTORS.map((pair) => ({ ...pair, name: `state declared ${pair.name}` })),
  broadcast("a field changes its type", RETYPED),
  broadcast("a field is added", GROWN),
  broadcast("it is renamed", ORDER, "«rules¦patterns»"),
  buffer("a field changes its type", RETYPED),
  buffer("a field is added", GROWN),
  buffer("a list becomes a union list", ORDER, "«¦Union»List"),
  aggregate("changes a field's type", RETYPED),
  aggregate("gains a field", GROWN),
  joined("a field changes its type", pojo("public String id;\npublic «int¦long» n; //!")),
  joined("a field is added", GROWN),
  retiring("a state is deleted with its class", `«${pojo("public int n;", "Extra")}¦»`, "Extra"),
  chain("an operator is put before one without a uid", "«¦.filter(n -> true)»", ""),
  chain("an operator is put before one with a uid", "«¦.filter(n -> true)»", '.uid("first")'),
  chain("a source's uid changes", "", '.uid("first")', '"«numbers¦digits»"'),
];
