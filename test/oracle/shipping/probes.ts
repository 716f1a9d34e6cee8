// Small jobs, of which some fail and some do not. Flink tells which.
export interface Probe {
  /** The statements of `build`, which has `env` and the stream `numbers`. */
  readonly code: string;
  /** The other members of its class. */
  readonly members?: string;
  readonly parents?: string;
  /** The job has to run for its fault to show. */
  readonly runs?: boolean;
  readonly onlyFlink1?: boolean;
  readonly isScala?: boolean;
}

const probe = (code: string, members = "", parents = ""): Probe => ({ code, members, parents });
const all = (traits: Partial<Probe>, probes: Probe[]) =>
  probes.map((each): Probe => ({ ...each, ...traits }));

const FORMAT = "DateTimeFormatter format = DateTimeFormatter.ISO_DATE;";
const SERIALIZABLE = "implements java.io.Serializable";
const filter = (test: string, more = "") =>
  `new FilterFunction<Long>() { ${more} public boolean filter(Long n) { return ${test}; } }`;
const HOLDER = (modifier: string) => `static class Holder implements FilterFunction<Long> {
  ${modifier} final Predicate<Long> test; Holder(Predicate<Long> test) { this.test = test; }
  public boolean filter(Long n) { return test.test(n); } }`;
const inner = (test: string) =>
  `int limit; class Above implements FilterFunction<Long> { public boolean filter(Long n) { return ${test}; } }`;

const CAPTURES = [
  probe(`${FORMAT} numbers.map(n -> "" + format);`),
  probe(`${FORMAT} String text = "" + format; numbers.map(n -> text);`),
  probe(`${FORMAT} numbers.keyBy(n -> "" + format);`),
  probe(`${FORMAT} numbers.filter(${filter("format != null")});`),
  probe(`${FORMAT} numbers.map(n -> "" + format).getType(); numbers.print();`),
  probe("DateTimeFormatter none = null; numbers.filter(n -> none == null);"),
  probe('numbers.map(n -> "" + format);', `static ${FORMAT}`),
  probe("numbers.filter(n -> env.getParallelism() > n);"),
  probe("numbers.filter(n -> n > limit);", "int limit;"),
  probe("numbers.filter(n -> n > limit);", "final int limit = 3;"),
  probe("numbers.filter(n -> n > limit);", "int limit;", SERIALIZABLE),
  probe("numbers.filter(n -> n > limit);", `int limit; ${FORMAT}`, SERIALIZABLE),
  probe("numbers.filter(n -> n > limit);", `int limit; transient ${FORMAT}`, SERIALIZABLE),
  probe("numbers.filter(this::keeps);", "boolean keeps(Long n) { return true; }"),
  probe("numbers.filter(n -> keeps(n));", "static boolean keeps(Long n) { return true; }"),
  probe("Object lock = new Object(); numbers.filter(lock::equals);"),
  probe('String text = "a"; numbers.filter(text::equals);'),
  probe(`numbers.filter(${filter("n > limit")});`, "int limit;"),
  probe(`numbers.filter(${filter("n > 0")});`, "int limit;"),
  probe(`numbers.filter(${filter("n > limit")});`, "final int limit = 2 * 3;"),
  probe(`numbers.filter(${filter("n > own", "int own = limit;")});`, "int limit;"),
  probe(`numbers.filter(${filter("n > limit", "int limit;")});`, "int limit;"),
  probe(`numbers.filter(${filter("n > hashCode()")});`),
  probe(`numbers.filter(${filter("n > SELF.this.hashCode()")});`),
  probe(`numbers.filter(${filter("n > limit()")});`, "int limit() { return 1; }"),
  probe(
    `numbers.filter(${filter("n > limit", "Object writeReplace() { return 1; }")});`,
    "int limit;",
  ),
  probe("numbers.filter(new Above());", inner("n > limit")),
  probe("numbers.filter(new Above());", inner("n > 0")),
  probe(`${FORMAT} class Local implements FilterFunction<Long> {
    public boolean filter(Long n) { return format != null; } } numbers.filter(new Local());`),
  probe(
    `${FORMAT} numbers.filter(new Base(format) { public boolean filter(Long n) { return true; } });`,
    "abstract static class Base implements FilterFunction<Long> { Base(Object ignored) {} }",
  ),
  probe(`FilterFunction<Long> first = ${filter("n > 0")}; numbers.filter(n -> first.filter(n));`),
  probe("Predicate<Long> test = n -> true; numbers.filter(n -> test.test(n));"),
  probe(`Predicate<Long> test = (Predicate<Long> & java.io.Serializable) n -> true;
    numbers.filter(n -> test.test(n));`),
  probe("numbers.filter(new Holder(n -> true));", HOLDER("")),
  probe("numbers.filter(new Holder(n -> true));", HOLDER("transient")),
  probe(
    "numbers.filter(above());",
    "int limit; FilterFunction<Long> above() { return n -> n > limit; }",
  ),
  probe(
    "numbers.filter(above(3));",
    "FilterFunction<Long> above(int limit) { return n -> n > limit; }",
  ),
  probe(
    "keep(numbers, n -> n > limit);",
    "int limit; static void keep(DataStream<Long> all, FilterFunction<Long> test) { all.filter(test); }",
  ),
  probe(
    "numbers.filter(same(n -> true)); same(n -> n > limit);",
    "int limit; static FilterFunction<Long> same(FilterFunction<Long> test) { return test; }",
  ),
  ...["", SERIALIZABLE].map((parents) =>
    probe(
      "new Job().add(numbers);",
      `abstract static class Base { int limit; void add(DataStream<Long> all) { all.filter(n -> n > limit); } }
      static class Job extends Base ${parents} {}`,
    ),
  ),
];

const encoder = (field: string) => `static class Days implements Encoder<Long> { ${field}
  public void encode(Long n, java.io.OutputStream out) {} }`;
const ANONYMOUS_ENCODER =
  "new Encoder<Long>() { public void encode(Long n, java.io.OutputStream out) {} }";
const files = (part: string, more = "") =>
  `FileSink.<Long>forRowFormat(new org.apache.flink.core.fs.Path("out"), ${part})${more}.build()`;
const assigner = (field: string) =>
  `static class Buckets extends BasePathBucketAssigner<Long> { ${field} }`;
const kafka = (schema: string) => `KafkaSink.<Long>builder().setBootstrapServers("unused")
  .setRecordSerializer(KafkaRecordSerializationSchema.<Long>builder().setTopic("t")
  .setValueSerializationSchema(${schema}).build()).build()`;
const schema = (value: string) =>
  `new SerializationSchema<Long>() { public byte[] serialize(Long n) { return ("" + ${value}).getBytes(); } }`;
const reader = (field: string) => `static class Reader extends SimpleStringSchema { ${field} }`;
const stamps = (value: string) =>
  `WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((n, at) -> ${value})`;
const jdbc = (builder: string) => `numbers.addSink(JdbcSink.sink("insert", ${builder},
  new JdbcConnectionOptions.JdbcConnectionOptionsBuilder().withUrl("unused").build()));`;

const PARTS = [
  ...[FORMAT, `transient ${FORMAT}`].flatMap((field) => [
    probe(`numbers.sinkTo(${files("new Days()")});`, encoder(field)),
    probe(
      "numbers.sinkTo(sink(new Days()));",
      `${encoder(field)} static FileSink<Long> sink(Encoder<Long> part) { return ${files("part")}; }`,
    ),
    probe(
      `numbers.sinkTo(${files("new SimpleStringEncoder<>()", ".withBucketAssigner(new Buckets())")});`,
      assigner(field),
    ),
    probe(
      `KafkaSourceBuilder<String> builder = KafkaSource.<String>builder().setBootstrapServers("unused");
      builder.setTopics("t").setValueOnlyDeserializer(new Reader());
      env.fromSource(builder.build(), WatermarkStrategy.noWatermarks(), "in").print();`,
      reader(field),
    ),
    probe(
      "numbers.countWindowAll(2).trigger(new Never()).sum(0);",
      `static class Never extends GlobalWindows.NeverTrigger { ${field} }`,
    ),
    {
      ...probe(
        jdbc("new Binder()"),
        `static class Binder implements JdbcStatementBuilder<Long> { ${field}
        public void accept(java.sql.PreparedStatement statement, Long n) {} }`,
      ),
      onlyFlink1: true,
    },
  ]),
  probe(`numbers.sinkTo(${files(ANONYMOUS_ENCODER)});`),
  probe(
    "numbers.sinkTo(sink());",
    `static FileSink<Long> sink() { return ${files(ANONYMOUS_ENCODER)}; }`,
  ),
  probe(`numbers.sinkTo(${files("(n, out) -> out.write(limit)")});`, "int limit;"),
  probe(`numbers.sinkTo(${kafka(schema("0"))});`, "int size;"),
  probe(`numbers.sinkTo(${kafka(schema("size"))});`, "int size;"),
  probe(`numbers.assignTimestampsAndWatermarks(${stamps("n + shift")});`, "int shift;"),
  probe(`numbers.assignTimestampsAndWatermarks(${stamps("n")});`),
  probe(
    `env.fromSource(new DataGeneratorSource<>(n -> n, 1, Types.LONG), ${stamps("n + shift")}, "in").print();`,
    "int shift;",
  ),
  probe(
    'env.fromSource(new DataGeneratorSource<>(n -> n + shift, 1, Types.LONG), WatermarkStrategy.noWatermarks(), "in").print();',
    "int shift;",
  ),
  ...all({ onlyFlink1: true }, [
    probe(jdbc("(statement, n) -> statement.setInt(1, shift)"), "int shift;"),
    probe(jdbc("(statement, n) -> statement.setLong(1, n)")),
    ...["", FORMAT, "long value() { return shift; }"].map((member) =>
      probe(
        jdbc(`new JdbcStatementBuilder<Long>() { ${member}
          public void accept(java.sql.PreparedStatement statement, Long n) {} }`),
        "int shift;",
      ),
    ),
  ]),
];

const GET_STATE = 'getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.LONG))';
const stateful = (
  open: string,
  more = "",
) => `static class Seen extends RichMapFunction<Long, Long> {
  transient ValueState<Long> seen; boolean isKeyed; ${more}
  public void open(OpenContext context) { ${open} } public Long map(Long n) { return n; } }`;
const SEEN = stateful(`seen = ${GET_STATE};`);
const timer = (
  guard: string,
) => `static class Alarm extends ProcessFunction<Long, Long> { boolean isOn;
  public void processElement(Long n, Context context, Collector<Long> out) {
    ${guard} context.timerService().registerEventTimeTimer(n); } }`;
const BOTH = `static class Both extends RichCoMapFunction<Long, Long, Long> {
  public void open(OpenContext context) { ${GET_STATE}; }
  public Long map1(Long n) { return n; } public Long map2(Long n) { return n; } }`;
const KEYED = "numbers.keyBy(n -> n)";

const STATE = [
  probe("numbers.map(new Seen());", SEEN),
  probe(`${KEYED}.map(new Seen());`, SEEN),
  probe(`${KEYED}.filter(n -> true).map(new Seen());`, SEEN),
  probe(`${KEYED}.union(numbers).map(new Seen());`, SEEN),
  probe(`DataStream<Long> all = numbers; all = ${KEYED}; all.map(new Seen());`, SEEN),
  probe("DataStream<Long> all = numbers; all = all.rebalance(); all.map(new Seen());", SEEN),
  probe(`add(${KEYED});`, `${SEEN} void add(DataStream<Long> all) { all.map(new Seen()); }`),
  ...["", "if (all instanceof KeyedStream)", "if (!(all instanceof KeyedStream)) return;"].map(
    (guard) =>
      probe(
        "add(numbers);",
        `${SEEN} void add(DataStream<Long> all) { ${guard} all.map(new Seen()); }`,
      ),
  ),
  ...["all.keyBy(n -> n)", "all.filter(n -> true)"].map((result) =>
    probe(
      "prepare(numbers).map(new Seen());",
      `${SEEN} DataStream<Long> prepare(DataStream<Long> all) { return ${result}; }`,
    ),
  ),
  probe("numbers.map(new Child());", `${SEEN} static class Child extends Seen {}`),
  probe(
    "numbers.map(new Child());",
    `${SEEN} static class Child extends Seen { public void open(OpenContext context) {} }`,
  ),
  probe("numbers.map(new Seen());", stateful("load();", `void load() { ${GET_STATE}; }`)),
  probe("numbers.map(new Seen());", stateful(`if (isKeyed) seen = ${GET_STATE};`)),
  probe("numbers.map(new Seen());", stateful(`if (!isKeyed) return; seen = ${GET_STATE};`)),
  probe("numbers.map(new Seen());", stateful(`boolean has = isKeyed && ${GET_STATE} != null;`)),
  probe(
    "numbers.map(new Seen());",
    stateful(`try { ${GET_STATE}; } catch (RuntimeException e) {}`),
  ),
  probe("numbers.map(new Seen());", stateful(`if (seen == null) seen = ${GET_STATE};`)),
  probe("numbers.process(new Alarm());", timer("if (n > 3)")),
  probe("numbers.process(new Alarm());", timer("if (isOn)")),
  probe(`${KEYED}.process(new Alarm());`, timer("")),
  probe("numbers.connect(numbers).map(new Both());", BOTH),
  probe("numbers.connect(numbers).keyBy(n -> n, n -> n).map(new Both());", BOTH),
  probe(
    `AsyncDataStream.orderedWait(${KEYED}, new Ask(), 9, java.util.concurrent.TimeUnit.SECONDS);`,
    `static class Ask extends RichAsyncFunction<Long, Long> {
      public void open(OpenContext context) { ${GET_STATE}; }
      public void asyncInvoke(Long n, ResultFuture<Long> result) { result.complete(List.of()); } }`,
  ),
];

const keyed = (selector: string, before = "", members = "") =>
  probe(`${before} numbers.keyBy(${selector}).reduce(Long::sum);`, members);

const KEYS = [
  keyed("n -> java.util.concurrent.ThreadLocalRandom.current().nextInt(16)"),
  keyed("n -> (int) (Math.random() * 16)"),
  keyed("n -> (int) Math.random() * 16"),
  keyed("n -> UUID.randomUUID().toString()"),
  keyed('n -> { int salt = new Random().nextInt(9); return n + "-" + salt; }'),
  keyed("n -> new Random(n).nextInt(16)"),
  keyed("n -> random.nextInt(16)", "Random random = new Random(1);"),
  keyed("n -> { random.setSeed(n); return random.nextInt(16); }", "Random random = new Random();"),
  keyed("n -> n + salt", "int salt = new Random().nextInt(16);"),
  keyed("n -> { long started = System.nanoTime(); return n; }"),
  keyed("n -> System.nanoTime()"),
  keyed("n -> n + salt()", "", "static int salt() { return new Random().nextInt(16); }"),
  keyed(
    "new Salted()",
    "",
    `static class Salted implements KeySelector<Long, Tuple2<Long, Integer>> { final Random random = new Random();
      public Tuple2<Long, Integer> getKey(Long n) { return Tuple2.of(n, random.nextInt(16)); } }`,
  ),
];

const RECORDS = `public static class Boat { public int seats; }
  public static class Lap { public String rower; public int strokes; public Boat boat; }
  public static class Closed { private int strokes; }`;
const PAIR = 'Tuple2.of("a", 1)';
const on = (record: string, ...calls: string[]) =>
  calls.map((call) => probe(`env.fromData(${record}).keyBy(each -> 1).${call};`, RECORDS));

const FIELDS = [
  ...on("new Lap()", 'sum("strokes")', 'sum("stroke")', 'sum("rower")', 'max("rower")', "max(0)"),
  ...on("new Lap()", 'minBy("boat.seats")', 'minBy("boat.seat")', 'countWindow(2).sum("laps")'),
  ...on("new Closed()", 'sum("strokes")', "sum(0)"),
  ...on(PAIR, "sum(1)", "sum(2)", "sum(0)", 'sum("f1")', 'sum("1")', 'sum("f2")', 'sum("count")'),
  ...on(PAIR, "project(1, 0)", "project(2)"),
  ...on("1L", "sum(0)", "sum(1)", 'sum("*")', 'sum("value")'),
  ...on("new int[] {1}", "sum(3)"),
  ...on("java.math.BigDecimal.ONE", "sum(0)", "max(0)"),
  ...all({ onlyFlink1: true }, [
    ...on("new Lap()", "keyBy(0)", 'keyBy("rower")', 'keyBy("rower", "lane")'),
    ...on(PAIR, "keyBy(0, 1)", "keyBy(2)", 'keyBy("f0")', 'keyBy("*")'),
    ...on("1L", "keyBy(0)"),
  ]),
];

const withNull = (type: string, rest = ".rebalance()") =>
  probe(
    `numbers.map(new Pad())${rest}.filter(pair -> false);`,
    `public enum Color { RED } public static class Boat { public int seats; }
    static class Pad implements MapFunction<Long, Tuple2<Long, ${type}>> {
      public Tuple2<Long, ${type}> map(Long n) { return Tuple2.of(n, null); } }`,
  );
const emitting = (body: string) =>
  probe(`numbers.flatMap((Long n, Collector<Tuple2<Long, Long>> out) -> { ${body} })
    .returns(Types.TUPLE(Types.LONG, Types.LONG)).keyBy(pair -> pair.f0).filter(pair -> false);`);

const NULLS = [
  ...["Integer", "Boolean", "String", "java.math.BigDecimal", "Color", "Boat", "byte[]", "String[]"]
    .concat("Tuple1<String>", "Object")
    .map((type) => withNull(type)),
  withNull("Integer", ""),
  withNull("Integer", ".filter(pair -> pair.f1 != null).rebalance()"),
  emitting("out.collect(new Tuple2<>(n, n > 3 ? n : null));"),
  emitting("Tuple2<Long, Long> pair = Tuple2.of(n, null); out.collect(pair);"),
  emitting("Tuple2<Long, Long> pair = Tuple2.of(n, null); pair.f1 = n; out.collect(pair);"),
];

const SCALA_FORMAT = 'val format = java.time.format.DateTimeFormatter.ofPattern("d")';
const SCALA_SEEN = `class Seen extends RichMapFunction[Long, Long] {
  lazy val seen = getRuntimeContext.getState(new ValueStateDescriptor("seen", classOf[String]))
  def map(n: Long): Long = { seen.value(); n } }`;
const scalaFilter = (test: string, more = "") =>
  `numbers.filter(new FilterFunction[Long] { ${more}\n def filter(n: Long): Boolean = ${test} })`;
const laps = (call: string) =>
  probe(
    `env.fromElements(Lap("a", 1)).keyBy(_.rower).${call}`,
    "",
    "case class Lap(rower: String, strokes: Int)",
  );

/** Here `parents` holds the declarations of the probe's companion. */
const SCALA = [
  probe(`${SCALA_FORMAT}\n numbers.map(n => "" + format)`),
  probe("numbers.filter(_ > limit)", "val limit = 3"),
  probe("val own = limit\n numbers.filter(_ > own)", "val limit = 3"),
  probe("numbers.filter(_ > limit)", "", "val limit = 3"),
  probe("numbers.filter(keeps _)", "def keeps(n: Long): Boolean = true"),
  probe(scalaFilter("n > limit"), "val limit = 3"),
  probe(scalaFilter("n > limit"), "final val limit = 3"),
  probe(scalaFilter("n > limit"), "", "val limit = 3"),
  probe(scalaFilter("n > own", "val own = limit"), "val limit = 3"),
  ...['sum("strokes")', 'sum("stroke")', "sum(1)", "sum(2)", "sum(0)"].map(laps),
  ...['sum("_2")', "max(2)"].map((call) => probe(`numbers.map(n => (n, 1)).keyBy(_._1).${call}`)),
  ...all({ runs: true }, [
    probe("numbers.filter(_ > 0).map(new Seen)", "", SCALA_SEEN),
    probe("numbers.keyBy(n => n).map(new Seen)", "", SCALA_SEEN),
    probe("numbers.keyBy(n => scala.util.Random.nextInt(16)).reduce(_ + _)"),
    probe("numbers.keyBy(n => n % 16).reduce(_ + _)"),
  ]),
];

export const PROBES: Probe[] = [
  ...CAPTURES,
  ...PARTS,
  ...FIELDS,
  ...all({ runs: true }, [...STATE, ...KEYS, ...NULLS]),
  ...all({ isScala: true, onlyFlink1: true }, SCALA),
];
