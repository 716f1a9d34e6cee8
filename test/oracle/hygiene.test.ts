// What the rules on uids, keys and collections say, against what Flink does.
import { versionsToRun } from "../support/sample";
import { describe, expect, test } from "vitest";
import { jar } from "../../scripts/support/maven";
import { findings } from "../../server/src/features/findings";
import { straysOfLog } from "../support/logged-failures";
import { sourcesIn, withProgram } from "./flink";
import { workspaceWith } from "./kryolens";

const GUAVA = "com.google.guava:guava:33.3.1-jre";
const IMPORTS = ["java.util", "java.util.stream", "com.google.common.collect"]
  .concat(
    ["api.java.functions", "api.java.tuple", "api.common.typeinfo"].map(
      (name) => `org.apache.flink.${name}`,
    ),
  )
  .concat(["datastream", "environment"].map((name) => `org.apache.flink.streaming.api.${name}`))
  .map((name) => `import ${name}.*;`)
  .join("\n");

const held = (value: string, type = "Object") => `
  public static class Holder { public ${type} items; public String toString() { return "" + items; } }
  static DataStream<Holder> stream;
  public static String judge() {
    List<String> list = new ArrayList<>(List.of("a", "b", "c"));
    Set<String> set = new TreeSet<>(list);
    Map<String, String> map = new TreeMap<>(Map.of("a", "b", "c", "d"));
    Holder holder = new Holder();
    holder.items = ${value};
    return Probe.roundTrip(Holder.class, holder);
  }`;

const COLLECTIONS = [
  ...["List", "Set"].flatMap((kind) => [`${kind}.of("a")`, `${kind}.copyOf(list)`]),
  ...[
    'List.of("a", "b", "c")',
    'Map.of("a", "b")',
    "Map.copyOf(map)",
    'Map.ofEntries(Map.entry("a", "b"))',
  ],
  "list.stream().toList()",
  ...["List", "Set"].map((kind) => `list.stream().collect(Collectors.toUnmodifiable${kind}())`),
  "list.stream().collect(Collectors.toUnmodifiableMap(s -> s, s -> s))",
  "list.stream().collect(Collectors.toList())",
  ...["List(list)", "Collection(list)", "Set(set)", "Map(map)"].map(
    (call) => `Collections.unmodifiable${call}`,
  ),
  ...["SortedSet(new TreeSet<>(set))", "SortedMap(new TreeMap<>(map))"].map(
    (call) => `Collections.unmodifiable${call}`,
  ),
  ...[
    "emptyList()",
    "emptyMap()",
    'singletonList("a")',
    'singleton("a")',
    'singletonMap("a", "b")',
  ].map((call) => `Collections.${call}`),
  ...["List", "Set", "SortedSet"].flatMap((kind) => [
    `Immutable${kind}.of("a")`,
    `Immutable${kind}.copyOf(list)`,
  ]),
  ...["Map", "SortedMap", "BiMap"].flatMap((kind) => [
    `Immutable${kind}.of("a", "b")`,
    `Immutable${kind}.copyOf(map)`,
  ]),
  'ImmutableList.builder().add("a").build()',
  ...["ImmutableList", "List", "Set", "Map"].map((kind) => `${kind}.of()`),
  'new ArrayList<>(List.of("a"))',
];

/** The entries go in against their natural order, which is also that of their hashes. */
const ordered = (type: string, value: string) => `
  public static class Holder { public ${type} items; public String toString() { return "" + items; } }
  static DataStream<Holder> stream;
  public static String judge() {
    Holder holder = new Holder();
    holder.items = ${value};
    for (String item : List.of("c", "b", "a")) holder.items.${type.includes("Map") ? "put(item, item)" : "add(item)"};
    return Probe.roundTrip(Holder.class, holder).equals("ok") ? "ok" : "changes";
  }`;

const ORDERS = [
  ordered("Map<String, String>", "new LinkedHashMap<>()"),
  ordered("Map<String, String>", "new TreeMap<>(Comparator.reverseOrder())"),
  ordered("Map<String, String>", "new HashMap<>()"),
  ordered("LinkedHashMap<String, String>", "new LinkedHashMap<>()"),
  ordered("Set<String>", "new LinkedHashSet<>()"),
  ...["LinkedHashSet", "TreeSet", "HashSet", "LinkedList", "ArrayDeque"].map((name) =>
    ordered("Collection<String>", `new ${name}<>()`),
  ),
  ordered("Set<String>", "new TreeSet<>(Comparator.reverseOrder())"),
];

const keyed = (type: string, value: string, declarations = "") => `
  public enum Color { RED }
  ${declarations}
  public static ${type} key() { return ${value}; }
  static class Selector implements KeySelector<Long, ${type}> { public ${type} getKey(Long n) { return key(); } }
  public static String judge() throws Exception { return Probe.key(SELF.class, SELF::build); }
  static void build(StreamExecutionEnvironment env) { env.fromSequence(1, 3).uid("numbers").keyBy(new Selector()); }`;

const pojo = (members: string, annotation = "") =>
  keyed("Key", "new Key()", `${annotation} public static class Key { ${members} }`);
const hashing = (field: string, hash: string) =>
  pojo(`public ${field}; public int hashCode() { return ${hash}; }`);

const KEYS = [
  keyed("String", '"a"'),
  keyed("byte[]", "new byte[1]"),
  keyed("String[]", 'new String[] {"a"}'),
  keyed("Color", "Color.RED"),
  keyed("Tuple2<String, Color>", 'Tuple2.of("a", Color.RED)'),
  keyed("Tuple2<String, Tuple1<int[]>>", 'Tuple2.of("a", Tuple1.of(new int[1]))'),
  keyed("Tuple2<String, Long>", 'Tuple2.of("a", 1L)'),
  keyed("List<Color>", "List.of(Color.RED)"),
  keyed("List<String>", 'List.of("a")'),
  pojo("public int id;"),
  pojo("private int id;"),
  pojo("private int id; public int hashCode() { return id; }"),
  pojo("int id;", "@lombok.Data"),
  pojo("int id;", "@lombok.Getter @lombok.Setter"),
  pojo("byte[] id = {1};", "@lombok.Data"),
  pojo("Color color = Color.RED;", "@lombok.Data"),
  pojo("int id; @lombok.EqualsAndHashCode.Exclude Color color = Color.RED;", "@lombok.Data"),
  hashing("Color color = Color.RED", "Objects.hash(1, color)"),
  hashing("Color color = Color.RED", "31 * color.hashCode()"),
  hashing("Color color = Color.RED", "color.name().hashCode()"),
  hashing("byte[] id = {1}", "Objects.hash(id)"),
  hashing("byte[] id = {1}", "Arrays.hashCode(id)"),
  hashing('String[] id = {"a"}', "Objects.hash(id)"),
  keyed("Key", "new Key(Color.RED)", "public record Key(Color color) {}"),
  keyed("Key", "new Key(new byte[1])", "public record Key(byte[] id) {}"),
  keyed("Key", 'new Key("a")', "public record Key(String id) {}"),
  keyed(
    "Key",
    "new Key()",
    "public static class Base { public int hashCode() { return 1; } } public static class Key extends Base { public int id; }",
  ),
];

/** The second job has one more stateless step. */
const identified = (uid: string, rest = "") => `
  public static String judge() throws Exception { return Probe.identity(env -> build(env, false), env -> build(env, true)); }
  static void build(StreamExecutionEnvironment env, boolean changed) {
    DataStream<Long> numbers = env.fromSequence(1, 3).uid("numbers");
    (changed ? numbers.filter(n -> true) : numbers).print();
    numbers.map(n -> n).keyBy(n -> n).reduce((a, b) -> a)${uid}.name("kept").print();
    ${rest}
  }`;

const UIDS = [
  identified(""),
  identified('.uid("sum")'),
  identified('.uid("sum-" + UUID.randomUUID())'),
  identified('.uid("sum")', 'numbers.map(n -> n).uid("sum");'),
  identified('.uid("sum")', 'numbers.print().uid("sum");'),
  identified('.uid("sum")', 'env.fromSequence(1, 2).uid("sum").print();'),
  identified('.uid("sum")', 'env.fromSequence(1, 2).uid("sum");'),
];

/** Sums 1, 1 and 1 under one key, on a running cluster. */
const SCATTERED = `
  public static class Key { private final int id = 1; }
  public static String judge() throws Exception {
    List<Long> sums = Probe.environment().fromData(1L, 1L, 1L).keyBy(n -> new Key()).reduce(Long::sum).uid("sum").executeAndCollect(3);
    return sums.equals(List.of(1L, 1L, 1L)) ? "unstable" : "sums " + sums;
  }
  static void build(DataStream<Long> ones) { ones.keyBy(n -> new Key()); }`;

interface Answer {
  outcome: string;
  /** It is empty unless Flink threw. */
  trace: string;
}

const OUTCOMES: Record<string, (severity: string) => string> = {
  "flink/immutable-collection": () => "fails",
  "flink/ordered-collection": () => "changes",
  "flink/unstable-key": (severity) => (severity === "error" ? "refused" : "unstable"),
  "flink/missing-uid": () => "changes",
  "flink/random-uid": () => "changes",
  "flink/duplicate-uid": () => "refused",
};

const collections = [
  ...COLLECTIONS.map((value) => held(value)),
  held('ImmutableList.of("a")', "List<String>"),
];
const bodies = [...collections, ...ORDERS, ...KEYS, ...UIDS, SCATTERED];
const cases = bodies.map((body, i) => {
  const name = `Case${i}_`;
  return {
    name,
    body,
    file: {
      [`${name}.java`]: `${IMPORTS}\npublic class ${name} {${body.replaceAll("SELF", name)}\n}`,
    },
  };
});

describe.each(versionsToRun(["1.20", "2.3"], "2.3"))("Flink %s", (version) => {
  test("does what the findings on uids, keys and collections say", async () => {
    const sources = Object.assign(sourcesIn("hygiene"), ...cases.map(({ file }) => file));
    const names = cases.map(({ name }) => name);
    const [opened, closed] = await withProgram(
      sources,
      version,
      async (program) => [
        await program.ask<Answer>("Probe", version, names),
        await program.ask<Answer>("Probe", version, names.slice(0, collections.length), []),
      ],
      [await jar(GUAVA)],
    );
    expect(new Set(opened.map(({ outcome }) => outcome))).toEqual(
      new Set(["ok", "fails", "refused", "unstable", "changes"]),
    );

    const disagreements = [];
    for (const [i, { body, file }] of cases.entries()) {
      const workspace = await workspaceWith(file, version);
      const found = findings(workspace).filter(({ rule }) => rule in OUTCOMES);
      const ours = found.map(({ rule, severity }) => OUTCOMES[rule](severity))[0] ?? "ok";
      // Without --add-opens, Flink 1 fails on every one of these values.
      const oursClosed = i >= collections.length ? undefined : version === "1.20" ? "fails" : ours;
      if (ours !== opened[i].outcome || oursClosed !== closed[i]?.outcome)
        disagreements.push(
          `Flink: ${opened[i].outcome}, without --add-opens: ${closed[i]?.outcome}, kryolens: ${ours}, for ${COLLECTIONS[i] ?? body}`,
        );
      // Flink 1 without --add-opens fails before it reaches the fault that is reported.
      const logged = version === "1.20" ? [opened[i]] : [opened[i], closed[i]];
      for (const answer of logged)
        if (answer?.trace) disagreements.push(...straysOfLog(workspace, answer.trace, found));
    }
    expect(disagreements).toEqual([]);
  });
});
