// Jobs with one fault each, and what each must print once it is fixed.

export interface Scenario {
  readonly language?: "java" | "scala";
  readonly flink?: "1.20" | "2.3";
  /** The start of the title of the fix that it is there for. Absent where any fix would do harm. */
  readonly fix?: string;
  readonly imports?: readonly string[];
  readonly members?: string;
  /** Top-level classes of the same file. */
  readonly others?: string;
  /** One statement, or one on each line. */
  readonly code: string;
  readonly prints: string;
  /** How the job ends before the fix, where it does not print the same. */
  readonly before?: "fails" | "does not compile";
}

const AVRO = [
  "org.apache.avro.Schema",
  "org.apache.avro.SchemaBuilder",
  "org.apache.avro.generic.*",
];
const SCHEMA = 'SchemaBuilder.record("R").fields().requiredInt("n").endRecord()';
const SHAPES = `public interface Shape {}
    public static class Dot implements Shape { public String toString() { return "dot"; } }`;
const SCALA_SHAPES = 'trait Shape\nclass Dot extends Shape { override def toString = "dot" }';
const SCALA_SHAPE_JOB =
  'env.fromData("a").map(new MapFunction[String, Shape] { def map(s: String): Shape = new Dot }).print()';
const TRAIL = `public static class Trail {
        public Map<String, Long> steps;
        public Trail() {}
        public Trail(Map<String, Long> steps) { this.steps = steps; }
        public String toString() { return steps.toString(); }
    }
    static Map<String, Long> steps() { Map<String, Long> all = new LinkedHashMap<>(); all.put("z", 1L); all.put("a", 2L); return all; }`;

const JAVA: Scenario[] = [
  {
    fix: "Add .returns(...) for",
    code: 'env.fromData("a")§.map(w -> Tuple2.of(w, 1)§)§.print();',
    prints: "(a,1)",
    before: "fails",
  },
  {
    fix: "Add .returns(...) for",
    code: 'DataStream<Tuple2<String, Number>> pairs = env.fromData("a")§.map(w -> Tuple2.of(w, 1));¶\npairs.print();',
    prints: "(a,1)",
    before: "fails",
  },
  {
    fix: "Add .returns(...) for",
    imports: ["java.sql.*", "org.apache.flink.api.common.typeinfo.*"],
    code: 'env.fromData("a b")§.flatMap((line, out) -> { for (String w : line.split(" ")) out.collect(w); })§.print();',
    prints: "a b",
    before: "fails",
  },
  {
    fix: "Add .returns(...) for",
    members: TRAIL,
    code: "env.fromData(1)§.map(n -> steps())§.print();",
    prints: "{z=1, a=2}",
    before: "fails",
  },
  {
    fix: "Add .returns(...) for",
    imports: ["org.apache.flink.streaming.api.functions.source.SourceFunction"],
    members: `static class Menus implements SourceFunction<List<String>> {
        public void run(SourceContext<List<String>> out) { out.collect(new ArrayList<>(Arrays.asList("soup"))); }
        public void cancel() {}
    }`,
    code: "DataStreamSource<List<String>> menus = env.addSource(new Menus())§.setParallelism(1);¶\nmenus.print();",
    prints: "[soup]",
  },
  {
    fix: "Pass the key's type",
    code: 'env.fromData("a").keyBy(w -> Tuple1.of(w)§)§.print();',
    prints: "a",
    before: "fails",
  },
  {
    fix: "Make the OutputTag",
    imports: ["org.apache.flink.util.*"],
    members: `final OutputTag<String> late = new OutputTag<>(§"late");¶
    static class Split extends ProcessFunction<String, String> {
        final OutputTag<String> tag;
        Split(OutputTag<String> tag) { this.tag = tag; }
        public void processElement(String s, Context context, Collector<String> out) { context.output(tag, s); }
    }`,
    code: 'env.fromData("a").process(new Split(new Job().late)).getSideOutput(new Job().late).print();',
    prints: "a",
    before: "fails",
  },
  {
    fix: "Add .uid",
    code: 'env.fromData(1L, 1L).keyBy(n -> n)§.reduce(Long::sum)§.name("Running \\"sum\\"")§.print();',
    prints: "1 2",
  },
  {
    fix: "Add .uid",
    code: "DataStreamSource<Long> numbers = env§.fromSequence(1, 2);¶\nnumbers.print();",
    prints: "1 2",
  },
  {
    fix: "Add .uid",
    imports: [
      "org.apache.flink.streaming.api.windowing.windows.GlobalWindow",
      "org.apache.flink.streaming.api.functions.windowing.*",
      "org.apache.flink.util.Collector",
    ],
    members: `static class Pass<T> implements AllWindowFunction<T, T, GlobalWindow> {
        public void apply(GlobalWindow window, Iterable<T> all, Collector<T> out) { all.forEach(out::collect); }
    }`,
    code: "DataStream<Long> passed = env.fromData(1L).countWindowAll(1)§.apply(new Pass<>());¶\npassed.print();",
    prints: "1",
  },
  {
    fix: "Make Click a POJO",
    imports: ["java.math.BigDecimal", "java.time.Duration"],
    members: "Duration timeout;",
    others: `// note above.
/** note in Javadoc. */
class Click {¶
    private final BigDecimal price;¶
    Click(int price) { this.price = new BigDecimal(price); }
    public String toString() { return "click " + price; }¶
}¶`,
    code: "env.fromData(1).map(n -> new Click(n)).print();",
    prints: "click 1",
  },
  {
    fix: "Make Job.Coupon a POJO",
    imports: ["lombok.Value"],
    members: "@Value§ public static class Coupon { String code;¶\n    }",
    code: 'env.fromData("a").map(code -> new Coupon(code)).print();',
    prints: "Job.Coupon(code=a)",
  },
  {
    fix: "Give tags a native type",
    members: `public static class Post {
        public§ List<String> tags = new ArrayList<>(Arrays.asList("b", "a"));¶
        public List<String> authors = new ArrayList<>();
        public Map<String, Long> votes = new HashMap<>();
        public String toString() { return "" + tags + authors + votes; }
    }`,
    code: "env.fromData(1).map(n -> new Post()).print();",
    prints: "[b, a][]{}",
  },
  {
    members: TRAIL,
    code: "env.fromData(1).map(n -> new Trail(steps())).print();",
    prints: "{z=1, a=2}",
  },
  {
    fix: "Make helper transient",
    members: `static class Parse extends RichMapFunction<String, String> {
        private final Thread helper =
            new Thread(§"h");¶
        public void open(OpenContext context) {¶
            System.out.println(helper.getName());
        }
        public String map(String s) { return s + helper.getName(); }
    }`,
    code: 'env.fromData("a").map(new Parse()).print();',
    prints: "h ah",
    before: "fails",
  },
  {
    fix: "Make worker transient",
    members: `static class Parse extends RichMapFunction<String, String> {
        private final Thread worker = new Thread(§"w");¶
        public String map(String s) { return s + worker.getName(); }¶
    }`,
    code: 'env.fromData("a").map(new Parse()).print();',
    prints: "aw",
    before: "fails",
  },
  {
    fix: "Register Job.Shape",
    members: SHAPES,
    code: "env.fromData(1).map(n -> (Shape) new Dot()).print();",
    prints: "dot",
  },
  {
    fix: "Add .returns(...) with GenericRecordAvroTypeInfo",
    imports: AVRO,
    members: `static class ToRecord implements MapFunction<Integer, GenericRecord> {
        public GenericRecord map(Integer n) {
            Schema schema = ${SCHEMA};¶
            GenericRecord record = new GenericData.Record(schema);
            record.put("n", n);
            return record;
        }
    }`,
    code: "env.registerType(GenericRecord.class);\nenv.fromData(1)§.map(new ToRecord())§.print();",
    prints: '{"n": 1}',
    before: "fails",
  },
  {
    flink: "2.3",
    fix: "Add .returns(...) with GenericRecordAvroTypeInfo",
    imports: AVRO,
    members: `private static final Schema SCHEMA = ${SCHEMA};`,
    code: 'env.fromData(1)§.map(n -> (GenericRecord) new GenericRecordBuilder(SCHEMA).set("n", n).build())§.print();',
    prints: '{"n": 1}',
    before: "fails",
  },
  {
    flink: "2.3",
    fix: "Leave replies to Kryo",
    members: `public static class Post {
        public List<Post> replies = new ArrayList<>();¶
        public String toString() { return "post" + replies; }
    }`,
    code: "env.fromData(1).map(n -> new Post()).print();",
    prints: "post[]",
    before: "fails",
  },
  {
    flink: "2.3",
    members: TRAIL.replace("public Trail() {}", ""),
    code: "env.fromData(1).map(n -> new Trail(steps())).print();",
    prints: "{z=1, a=2}",
  },
  {
    flink: "2.3",
    fix: "Register Job.Shape",
    members: SHAPES,
    code: "env.fromData(1).map(n -> (Shape) new Dot()).print();",
    prints: "dot",
  },
  {
    flink: "2.3",
    fix: "Set pipeline.serialization-config",
    code: `env.getConfig().registerKryoType(BitSet.class);¶
        env.getConfig().registerKryoType(Locale.class);¶
        env.fromData(env.getConfig().getSerializerConfig().getRegisteredKryoTypes().size()).print();`,
    prints: "2",
    before: "does not compile",
  },
  {
    flink: "2.3",
    fix: "Set pipeline.force-kryo",
    members:
      "static void report(StreamExecutionEnvironment env) { env.fromData(env.getConfig().getSerializerConfig().isForceKryoEnabled()).print(); }",
    code: "if (args.length == 0) env.getConfig().enableForceKryo(); else return;¶\nreport(env);",
    prints: "true",
    before: "does not compile",
  },
  {
    flink: "2.3",
    fix: "Call it on getSerializerConfig",
    code: "env.fromData(env.getConfig()§.isForceKryoEnabled()).print();",
    prints: "false",
    before: "does not compile",
  },
];

const SCALA: Scenario[] = [
  {
    fix: "Add .returns(...) for",
    imports: ["org.apache.flink.api.java.tuple.Tuple2"],
    code: 'env.fromData("a")§.map((w: String) => new Tuple2(w, w))§.print()',
    prints: "(a,a)",
    before: "fails",
  },
  {
    fix: "Make the OutputTag",
    imports: ["org.apache.flink.util.OutputTag"],
    code: 'env.fromData(new OutputTag[String]("late").getTypeInfo.toString).print()',
    prints: "String",
    before: "fails",
  },
  {
    fix: "Add .uid",
    code: "val numbers: DataStreamSource[java.lang.Long] = env§.fromSequence(1, 2)¶\nnumbers.print()",
    prints: "1 2",
  },
  { fix: "Add .uid", code: "env§.fromSequence(1, 2)§.print()", prints: "1 2" },
  {
    fix: "Make Click a POJO",
    members: "case class Click(§at: Long)¶",
    code: 'env.fromData("a").map(new MapFunction[String, Click] { def map(s: String) = Click(1) }).print()',
    prints: "Click(1)",
  },
  {
    fix: "Use createTypeInformation",
    imports: ["org.apache.flink.api.scala._"],
    members: "case class Sale(amount: Int)",
    code: 'env.fromData("a").map((s: String) => Sale(1))§.returns(§classOf[Sale])§.print()',
    prints: "Sale(1)",
  },
  {
    fix: "Make worker a @transient lazy val",
    members: `class Parse extends MapFunction[String, String] {
  private val worker = new Thread(§"w")¶
  def map(s: String): String = s + worker.getName
}`,
    code: 'env.fromData("a").map(new Parse).print()',
    prints: "aw",
    before: "fails",
  },
  { fix: "Register Shape", members: SCALA_SHAPES, code: SCALA_SHAPE_JOB, prints: "dot" },
  {
    fix: "Add .returns(...) with GenericRecordAvroTypeInfo",
    imports: [...AVRO.slice(0, 2), "org.apache.avro.generic._"],
    members: `class ToRecord extends MapFunction[String, GenericRecord] {
  def map(s: String): GenericRecord = {
    val record = new GenericData.Record(${SCHEMA})¶
    record.put("n", 1)
    record
  }
}`,
    code: 'env.fromData("a")§.map(new ToRecord)§.print()',
    prints: '{"n": 1}',
    before: "fails",
  },
];

/** The fix is meant to stop the job while a fallback remains. */
const DISABLED = "fails: java.lang.UnsupportedOperationException: Generic types have been disabled";

export const SCENARIOS: readonly Scenario[] = [
  ...JAVA,
  {
    fix: "Disable generic types",
    members: SHAPES,
    code: "env.fromData(1).map(n -> (Shape) new Dot()).print();",
    prints: DISABLED,
  },
  ...[
    ...SCALA,
    {
      fix: "Disable generic types",
      members: SCALA_SHAPES,
      code: SCALA_SHAPE_JOB,
      prints: DISABLED,
    },
  ].map((scenario): Scenario => ({ ...scenario, language: "scala" })),
];
