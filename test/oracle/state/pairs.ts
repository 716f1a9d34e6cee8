// Changes to a job. What each does to a savepoint is for Flink to say.
import { build, type Keeper, keeper, kryo, ORDER, ORDER_SERIALIZER, type Pair, pojo } from "./jobs";
import { WHOLE_JOBS } from "./whole-jobs";
import { STYLES } from "./styles";

const HASH =
  "public int hashCode() { return 1; } public boolean equals(Object o) { return o instanceof Key k && id.equals(k.id); }";
const status = (constants: string) => `public enum Status { ${constants} } //!\n`;
const STATUS = {
  added: "NEW, PAID«¦, SENT»",
  inserted: "«¦DRAFT, »NEW, PAID",
  moved: "«NEW, PAID¦PAID, NEW»",
  removed: "«NEW, ¦»PAID",
};

function kept(name: string, classes: string, options: Keeper = {}, more: Partial<Pair> = {}): Pair {
  return { name, body: classes + keeper(options), ...more };
}

function config(entries: string) {
  return `Configuration c = new Configuration(); c.setString("pipeline.serialization-config", "[${entries}]"); env.configure(c);`;
}
const entry = (name: string, rest = "type: kryo") => `{" + ${name}.class.getName() + ": {${rest}}}`;
const WITH_SERIALIZER = entry(
  "Order",
  `type: kryo, kryo-type: registered, class: " + OrderSerializer.class.getName() + "`,
);
const REGISTERED = kryo("A a; B b;") + kryo("String x;", "A") + kryo("long y;", "B");
const rocksDb = true;
const described = (more: string) => ({
  descriptor: `var d = new ValueStateDescriptor<>("kept", Order.class); ${more} //!`,
});

const POJOS = [
  kept("nothing changes", ORDER),
  kept("int becomes long", pojo("public «int¦long» n; //!")),
  kept("int becomes Integer", pojo("public «int¦Integer» n; //!")),
  kept("Integer becomes int", pojo("public «Integer¦int» n; //!")),
  kept("int[] becomes Integer[]", pojo("public «int¦Integer»[] n; //!")),
  kept("String[] becomes Long[]", pojo("public «String¦Long»[] n; //!")),
  kept("a field is added", pojo("public String id; «¦public long at;»"), {}, { rocksDb }),
  kept("a field is removed", pojo("public String id; «public long obsolete;¦»")),
  kept("a field is renamed", pojo("public String id;\npublic long «at¦time»; //!")),
  kept(
    "fields are reordered",
    pojo("«public String id; public long at;¦public long at; public String id;»"),
  ),
  kept("a field becomes transient", pojo("public String id;\npublic «¦transient» long at; //!")),
  kept(
    "a field moves to a superclass",
    pojo("public String id; «¦public long at;»", "Base") +
      pojo("«public long at;¦»", "Order extends Base"),
  ),
  kept(
    "a nested field changes its type",
    pojo("public Line line;") + pojo("public «int¦String» n; //!", "Line"),
  ),
  kept(
    "a nested class gains a field",
    pojo("public Line[] lines;") + pojo("public int n; «¦public int m;»", "Line"),
  ),
  kept("the class is renamed", "public static class «Order¦Sale» { public String id; } //!", {
    type: "«Order¦Sale»",
  }),
  kept(
    "the class is moved",
    "«¦public static class In {» public static class Order { public String id; } «¦}» //!",
    {
      type: "«¦In.»Order",
    },
  ),
  kept("a POJO becomes Kryo", "«public¦» static class Order { public String id; } //!"),
  kept("Kryo becomes a POJO", "«¦public» static class Order { public String id; } //!"),
  kept("a field loses its accessors", pojo("«public¦private» String id; //!")),
  kept("a record gains a component", "public record Order(String id«¦, String note») {}"),
  kept("a record gains a primitive component", "public record Order(String id«¦, long at») {} //!"),
  kept(
    "a record's component changes its type",
    "public record Order(String id, «int¦long» n) {} //!",
  ),
  kept(
    "a record's component is renamed",
    "public record Order(String id, String «note¦remark») {} //!",
  ),
  kept(
    "a class becomes a record",
    "public «static class Order { public String id; }¦record Order(String id) {}» //!",
  ),
  kept(
    "a subclass gains a field",
    ORDER + pojo("public int n; «¦public int m;» //!", "Rush extends Order"),
    { actual: "Rush" },
  ),
  kept(
    "a subclass's field changes its type",
    ORDER + pojo("public «int¦String» n; //!", "Rush extends Order"),
    {
      actual: "Rush",
    },
  ),
  kept(
    "a subclass is renamed",
    "public static class Order { public String id; } //!\n" +
      pojo("public int n;", "«Rush¦Fast» extends Order"),
    { actual: "«Rush¦Fast»" },
  ),
  kept(
    "a field is removed with its class",
    `public static class Order { public String id; «public Line obsolete;¦» } //!\n«${pojo("public int n;", "Line")}¦»`,
  ),
  kept(
    "a registered subclass gains a field",
    ORDER + pojo("public int n; «¦public int m;»", "Rush extends Order"),
    {
      actual: "Rush",
      setup: config(entry("Rush", "type: pojo")),
    },
  ),
  kept(
    "a subclass that the state does not hold gains a field",
    ORDER + pojo("«¦public int m;»", "Rush extends Order"),
  ),
  kept("a List field stays", pojo("public List<String> tags; //!")),
  kept("a Map field stays", pojo("public Map<String, Long> tags; //!")),
  kept("a List field changes its elements", pojo("public List<«String¦Long»> tags; //!")),
  kept("a List field becomes a Set", pojo("public «List¦Set»<String> tags; //!")),
  kept(
    "a List field is removed",
    pojo("public String id; «public List<String> obsolete;¦» public String zone;").replace(
      "{\n",
      "{ //!\n",
    ),
  ),
];

const KRYO = [
  kept("Kryo: nothing changes", "static class Order { String id; } //!"),
  kept("Kryo: a field is added", kryo("String id;\n«¦long at;» //!"), {}, { rocksDb }),
  kept("Kryo: a field is removed", "static class Order { String id; «long at;¦» } //!"),
  kept("Kryo: a field changes its type", kryo("«long¦String» n; //!")),
  kept("Kryo: int becomes Integer", kryo("«int¦Integer» n; //!")),
  kept("Kryo: a field is renamed in its place", kryo("long «at¦born»; String id;")),
  kept("Kryo: a field is renamed past another", kryo("String id;\nlong «at¦time»; //!")),
  kept("Kryo: a field is widened to an interface", kryo("«ArrayList¦List»<String> tags; //!")),
  kept("Kryo: a list inside changes its elements", kryo("List<«String¦Long»> tags; //!")),
  kept("Kryo: a transient field is added", kryo("String id; «¦transient long at;»")),
  kept(
    "Kryo: a nested class gains a field",
    kryo("List<Line> lines;") + kryo("String id;\n«¦long at;» //!", "Line"),
  ),
  kept(
    "Kryo: a nested class is renamed",
    kryo("«Line¦Item» line; //!") + kryo("String id;", "«Line¦Item»"),
  ),
  kept(
    "Kryo: a subclass gains a field",
    kryo("String id;") + kryo("«¦long at;» //!", "Rush extends Order"),
    { actual: "Rush" },
  ),
  kept(
    "Kryo: registrations are reordered",
    REGISTERED,
    { setup: config(`«${entry("A")}, ${entry("B")}¦${entry("B")}, ${entry("A")}»`) },
    { rocksDb },
  ),
  kept("Kryo: a registration is added in front", REGISTERED, {
    setup: config(`«¦${entry("A")}, »${entry("B")}`),
  }),
  kept("Kryo: a registration is removed", REGISTERED, {
    setup: config(`«${entry("A")}, ¦»${entry("B")}`),
  }),
  kept(
    "Kryo: calls of registerKryoType are reordered",
    REGISTERED,
    {
      setup:
        "env.getConfig().registerKryoType(«A¦B».class); env.getConfig().registerKryoType(«B¦A».class);",
    },
    { only: "1.20" },
  ),
  kept(
    "Kryo: a registered class that the state does not hold is deleted",
    `static class Order { String id; }\n«${kryo("long y;", "B")}¦»`,
    {
      ...described(""),
      setup: "«env.getConfig().registerKryoType(B.class);¦»",
    },
    { only: "1.20" },
  ),
  kept(
    "Kryo: a class with a registered serializer gains a field",
    pojo("String id; «¦long at;»") + ORDER_SERIALIZER,
    {
      setup: "env.getConfig().registerTypeWithKryoSerializer(Order.class, OrderSerializer.class);",
    },
    { only: "1.20" },
  ),
  kept(
    "Kryo: a class with a configured serializer gains a field",
    pojo("String id; «¦long at;»") + ORDER_SERIALIZER,
    { setup: config(WITH_SERIALIZER) },
    { only: "1.20" },
  ),
  kept(
    "Kryo: a class with @DefaultSerializer gains a field",
    `@DefaultSerializer(OrderSerializer.class) ${pojo("String id; «¦long at;»")}${ORDER_SERIALIZER}`,
    {},
    { only: "1.20" },
  ),
  kept(
    "Kryo: a class gains a serializer",
    `public static class Order { String id; } //!${ORDER_SERIALIZER}`,
    {
      setup:
        "«¦env.getConfig().registerTypeWithKryoSerializer(Order.class, OrderSerializer.class);» //!",
    },
    { only: "1.20", rocksDb },
  ),
  kept(
    "Kryo: a class loses its serializer",
    `public static class Order { String id; } //!${ORDER_SERIALIZER}`,
    {
      setup:
        "«env.getConfig().registerTypeWithKryoSerializer(Order.class, OrderSerializer.class);¦»",
    },
    { only: "1.20", rocksDb },
  ),
];

const SAME_FORMAT =
  "int long Integer Long boolean Boolean byte Byte byte[] int[] long[] String[] Line Line[] BigDecimal BigInteger Date";
const NEW_FORMAT =
  "short Short char Character float Float double Double double[] List<String> Set<Long> Map<String,Long> Optional<String> Instant Duration LocalDate LocalDateTime UUID";
const fieldsOf = (types: string) =>
  types
    .split(" ")
    .map((type, i) => `${type} value${i};`)
    .join(" ");
const across = { only: "across" } as const;
const ACROSS = [
  ...NEW_FORMAT.split(" ").map((type) =>
    kept(
      `Kryo across versions: a field of ${type}`,
      kryo(`${type} value; //!\nString zone;`),
      {},
      across,
    ),
  ),
  kept(
    "Kryo across versions: whole numbers, texts and plain classes",
    kryo(`${fieldsOf(SAME_FORMAT)} String text; long big; String zone;`) +
      kryo("String id;", "Line"),
    {},
    across,
  ),
  ...["LocalDate", "LocalDateTime", "UUID", "ArrayList<String>", "HashMap<String, Long>"].map(
    (type) =>
      kept(
        `Kryo across versions: a POJO's ${type}`,
        pojo(`public ${type} value; //!\npublic String zone;`),
        {},
        across,
      ),
  ),
];

const ENUMS = Object.entries(STATUS).flatMap(([change, constants]) => [
  kept(`a constant is ${change}, in a POJO`, status(constants) + pojo("public Status status;")),
  kept(`a constant is ${change}, in Kryo`, status(constants) + kryo("Status status;")),
  kept(
    `a constant is ${change}, in a key`,
    status(constants) + ORDER + pojo(`public Status id; ${HASH}`, "Key"),
    { key: "Key" },
  ),
]);

const KEYS = [
  kept("the key changes from Integer to Long", ORDER, { key: "«Integer¦Long»" }),
  kept(
    "the key gains a field",
    ORDER + pojo(`public String id; ${HASH}\n«¦public int n;» //!`, "Key"),
    { key: "Key" },
    { rocksDb },
  ),
  kept(
    "the key loses a field",
    `${ORDER}public static class Key { public String id; «public int n;¦» ${HASH} } //!`,
    {
      key: "Key",
    },
  ),
  kept(
    "the key's int becomes Integer",
    ORDER + pojo(`public String id; public «int¦Integer» n; ${HASH}`, "Key"),
    { key: "Key" },
  ),
];

const LIST =
  "var s = getRuntimeContext().getListState(d); Probe.read(s.get()); s.add(Probe.value(Order.class));";
const VALUE =
  "var s = getRuntimeContext().getState(d); Probe.read(s.value()); s.update(Probe.value(Order.class));";
const TTL = "d.enableTimeToLive(StateTtlConfig.newBuilder(Duration.ofDays(1)).build());";
const mapped = (key: string): Keeper => ({
  descriptor: `var d = new MapStateDescriptor<>("kept", ${key}.class, Order.class);${key.includes("«") ? " //!" : ""}`,
  use: `var s = getRuntimeContext().getMapState(d); Probe.read(s.values()); s.put(Probe.key(${key}.class), Probe.value(Order.class));`,
});

const STATES = [
  kept("the state's type changes", "", {
    type: "«Integer¦Long»",
    descriptor: 'var d = new ValueStateDescriptor<>("kept", «Integer¦Long».class); //!',
  }),
  kept("a class literal becomes type information", "", {
    type: "Long",
    descriptor: 'var d = new ValueStateDescriptor<>("kept", «Long.class¦Types.LONG»);',
  }),
  kept("the state is renamed", ORDER, {
    descriptor: 'var d = new ValueStateDescriptor<>("«kept¦held»", Order.class); //!',
  }),
  kept("value state becomes list state", ORDER, {
    descriptor: 'var d = new «Value¦List»StateDescriptor<>("kept", Order.class); //!',
    use: `«${VALUE}¦${LIST}»`,
  }),
  kept("value state becomes reducing state", ORDER, {
    descriptor:
      'var d = new «Value¦Reducing»StateDescriptor<Order>("kept", «¦(a, b) -> a, »Order.class); //!',
    use: `«${VALUE}¦Probe.read(getRuntimeContext().getReducingState(d).get());»`,
  }),
  kept("an element of list state gains a field", pojo("public String id; «¦public long at;»"), {
    descriptor: 'var d = new ListStateDescriptor<>("kept", Order.class);',
    use: LIST,
  }),
  kept("a time to live is switched on", ORDER, described(`«¦${TTL}»`), { rocksDb }),
  kept("a time to live is switched off", ORDER, described(`«${TTL}¦»`)),
  kept("a time to live is changed", ORDER, described(TTL.replace("1", "«1¦2»"))),
  kept("a map's key changes its type", ORDER, mapped("«Integer¦Long»")),
  kept(
    "a map's key gains a field",
    ORDER + pojo(`public String id; ${HASH}\n«¦public int n;» //!`, "Key"),
    mapped("Key"),
    {
      rocksDb,
    },
  ),
  kept("a map's key has a constant added", status(STATUS.inserted) + ORDER, mapped("Status"), {
    rocksDb,
  }),
  kept("a map's value gains a field", pojo("public String id; «¦public long at;»"), mapped("Long")),
];

function piped(name: string, classes: string, operator: string): Pair {
  const orders = "in.map(n -> Probe.value(Order.class)).keyBy(order -> 0L)";
  return {
    name,
    body: classes + build(`${orders}\n${operator}\n.filter(order -> Probe.read(order)).print();`),
  };
}
const APPLY =
  "apply(new WindowFunction<Order, Order, Long, GlobalWindow>() { public void apply(Long k, GlobalWindow w, Iterable<Order> all, Collector<Order> out) { out.collect(all.iterator().next()); } })";
const RETYPED = pojo("public «int¦long» n; //!");
const GROWN = pojo("public String id; «¦public long at;»");

const OPERATORS = [
  piped("reduce: a field changes its type", RETYPED, '.reduce((a, b) -> a).uid("r")'),
  piped("reduce: a field is added", GROWN, '.reduce((a, b) -> a).uid("r")'),
  piped(
    "a sliding count window starts to reduce",
    ORDER,
    `.countWindow(2, 2).«${APPLY}¦reduce((a, b) -> a)».uid("w")`,
  ),
  piped("reduce becomes maxBy", ORDER, '.«reduce((a, b) -> a)¦maxBy("id")».uid("r")'),
  piped(
    "a reducing window: a field changes its type",
    RETYPED,
    '.countWindow(2).reduce((a, b) -> a).uid("w")',
  ),
  piped("a buffering window: a field is added", GROWN, `.countWindow(2).${APPLY}.uid("w")`),
  piped(
    "a buffering window starts to reduce",
    ORDER,
    `.countWindow(2).«${APPLY}¦reduce((a, b) -> a)».uid("w") //!`,
  ),
  kept("the uid changes", ORDER, { uid: '.uid("«keeper¦holder»") //!' }),
  kept("the uid is removed", ORDER, { uid: '«.uid("keeper")¦» //!' }),
  kept("a uid is added", ORDER, { uid: '«¦.uid("keeper")» //!' }),
  kept("there is no uid, and nothing changes", ORDER, { uid: "" }),
  kept("the operator is given a name", ORDER, { uid: '«¦.name("Keeper")».uid("keeper")' }),
  kept("a stateless operator is removed", ORDER, {
    uid: '.uid("keeper")«.filter(n -> true).uid("all")¦»',
  }),
  kept("a stateless operator's uid changes", ORDER, {
    uid: '.uid("keeper").filter(n -> true).uid("«all¦any»")',
  }),
  kept("a stateful operator is removed", ORDER, {
    uid: '.uid("keeper")«.keyBy(n -> n).reduce((a, b) -> a).uid("first")¦» //!',
  }),
];

export const PAIRS: Pair[] = [
  ...POJOS,
  ...KRYO,
  ...ACROSS,
  ...STYLES,
  ...ENUMS,
  ...KEYS,
  ...STATES,
  ...OPERATORS,
  ...WHOLE_JOBS,
];
