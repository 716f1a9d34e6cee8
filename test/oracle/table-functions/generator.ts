// Java functions of the Table API, each with a query that calls it, and records for fromDataStream.
import { words } from "../../../server/src/base/text";
import { Random } from "../shapes/random";

export interface Probe {
  readonly name: string;
  readonly source: string;
  /** Absent for a record. */
  readonly query?: string;
}

const IMPORTS = words(`java.util java.time java.math org.apache.flink.table.annotation
  org.apache.flink.table.functions org.apache.flink.table.api.dataview`)
  .map((name) => `import ${name}.*;`)
  .concat("import org.apache.flink.types.Row;", "import org.apache.flink.api.java.tuple.Tuple2;")
  .join("\n");

const PRIMITIVES = words("int long double boolean byte short float");
const PLAIN = words(`String Integer Long Double Boolean Byte Short Float byte[] int[] String[]
  Instant LocalDate LocalDateTime java.sql.Date java.sql.Timestamp java.sql.Time`);
const REFUSED = words(`BigDecimal BigDecimal BigInteger Character java.util.Date DayOfWeek UUID
  ZonedDateTime Optional<String> Set<String> Collection<String> Iterable<Long> ArrayList<String>
  HashMap<String,Long> List Map List<?> Object Row Number CharSequence java.nio.ByteBuffer Runnable
  org.apache.flink.table.data.RowData org.apache.flink.table.data.StringData Tuple2 char[]`);
/** Flink extracts these, and the planner may refuse them afterwards. */
const TEMPORAL = words("LocalTime Duration Period OffsetDateTime");

/** Type strings, each with a class that fits it. */
const HINTS = [
  ["INT", "Integer"],
  ["BIGINT", "Long"],
  ["bigint not null", "Long"],
  ["STRING", "String"],
  ["VARCHAR(20)", "String"],
  ["DOUBLE PRECISION", "Double"],
  ["DECIMAL", "BigDecimal"],
  ["DECIMAL(12, 2)", "BigDecimal"],
  ["BYTES", "byte[]"],
  ["DATE", "LocalDate"],
  ["TIME(0)", "LocalTime"],
  ["TIMESTAMP(3)", "LocalDateTime"],
  ["TIMESTAMP(3)", "java.sql.Timestamp"],
  ["TIMESTAMP_LTZ(3)", "Instant"],
  ["TIMESTAMP(3) WITH LOCAL TIME ZONE", "Instant"],
  ["ARRAY<STRING>", "List<String>"],
  ["STRING ARRAY", "String[]"],
  ["MAP<STRING, INT>", "Map<String,Integer>"],
  ["ROW<value INT, count BIGINT>", "Row"],
  ["ROW(`timestamp` BIGINT 'when', tags ARRAY<STRING>)", "Row"],
  ["RAW", "Object"],
];
const BAD_HINTS = `LONG|TEXT|ROW<a LONG>|ROW<timestamp BIGINT>|ROW<day INT>|ROW<a INT, a INT>|ARRAY
  |ROW<a INT|MAP<STRING>|DECIMAL(40, 2)|DECIMAL(2, 4)|TIMESTAMP(12)|ROW<a:INT>|ARRAY(INT)|INT INT
  |ROW<a INT,>|ROW<STRING, INT>|VARCHAR(0)`.split(/\s*\|/);
const OPEN_HINTS = [
  "defaultDecimalPrecision = 12, defaultDecimalScale = 2",
  "allowRawGlobally = HintFlag.TRUE",
];
/** Parameter types, each with an argument that it takes. */
const ARGUMENTS = [
  ...Array<string[]>(6).fill(["String", "s"]),
  ["int", "n"],
  ["Long", "CAST(n AS BIGINT)"],
  ["String...", "s, s"],
  ["List<String>", "ARRAY[s]"],
  ["Map<String,String>", "MAP[s, s]"],
  ["LocalDate", "CAST(s AS DATE)"],
  ["LocalTime", "CAST(s AS TIME)"],
  ["BigDecimal", "CAST(n AS DECIMAL(12, 2))"],
  ['@DataTypeHint("DECIMAL(12, 2)") BigDecimal', "CAST(n AS DECIMAL(12, 2))"],
  ["Object", "s"],
  ["Object...", "s, n"],
  ["@DataTypeHint(inputGroup = InputGroup.ANY) Object", "s"],
  ["@DataTypeHint(inputGroup = InputGroup.ANY) Object...", "s, n"],
  ["@DataTypeHint(inputGroup = InputGroup.ANY) String", "s"],
];

class Writer {
  private readonly classes: string[] = [];
  private count = 0;

  constructor(
    private readonly name: string,
    private readonly random: Random,
  ) {}

  private type(depth = 0): string {
    const { random } = this;
    const inner = () => this.type(depth + 1);
    const nests = depth < 2 ? 1 : 0;
    return random.weighted([
      [20, () => random.pick(PLAIN)],
      [4, () => random.pick(REFUSED)],
      [1, () => random.pick(TEMPORAL)],
      [2 * nests, () => `List<${inner()}>`],
      [2 * nests, () => `Map<String,${inner()}>`],
      [nests, () => `Tuple2<String,${inner()}>`],
      [nests, () => `${inner()}[]`],
      [depth === 0 ? 12 : 2 * nests, () => this.structured(depth)],
    ]);
  }

  private fieldOf(owner: string, name: string, depth: number) {
    const { random } = this;
    const [hint, fitting] = random.pick(HINTS);
    const [annotation, type] = random.weighted([
      [30, () => ["", this.type(depth + 1)]],
      [10, () => ["", random.pick(PRIMITIVES)]],
      [4, () => [`@DataTypeHint("${hint}") `, fitting]],
      [2, () => [`@DataTypeHint(${random.pick(OPEN_HINTS)}) `, this.type(depth + 1)]],
      [1, () => ["", random.pick([owner, `List<${owner}>`, "char"])]],
    ]);
    return { annotation, type, name };
  }

  /** Declares a class, and returns its type. */
  private structured(depth: number): string {
    const { random } = this;
    const name = `S${this.count++}`;
    const names = ["zone", "id", "last_seen"].slice(
      0,
      random.mostly(1 + random.below(3), 0.02, [0]),
    );
    const fields = names.map((each) => this.fieldOf(name, each, depth));
    const head = random.mostly("public static", 0.06, [
      "static",
      "public",
      "public abstract static",
    ]);
    const each = (line: (field: (typeof fields)[number]) => string) => fields.map(line).join("\n");
    const capital = (word: string) =>
      word.replace(/(?:^|_)(.)/g, (_, first) => first.toUpperCase());
    const declared = (modifiers: string) =>
      each((field) => `${field.annotation}${modifiers} ${field.type} ${field.name};`);
    const getters = each((f) => `public ${f.type} get${capital(f.name)}() { return ${f.name}; }`);
    const setters = (result: string, end: string) =>
      each((f) => `public ${result} set${capital(f.name)}(${f.type} v) { ${f.name} = v; ${end} }`);
    const constructor = (prefix: string) =>
      `public ${name}(${fields.map((f) => `${f.type} ${prefix}${f.name}`).join(", ")}) {
      ${each((f) => `this.${f.name} = ${prefix}${f.name};`)} }`;
    if (random.chance(0.1)) {
      const components = fields.map((f) => `${f.annotation}${f.type} ${f.name}`);
      this.classes.push(`public record ${name}(${components.join(", ")}) {}`);
      return `${this.name}.${name}`;
    }
    const body = random.weighted([
      [8, () => [declared("public")]],
      [4, () => [declared("private"), getters, setters("void", "")]],
      [1, () => [declared("private"), getters, setters(name, "return this;")]],
      [1, () => [declared("private"), random.pick([getters, setters("void", ""), ""])]],
      [1, () => [declared("private"), getters, constructor("")]],
      [3, () => [declared("public final"), constructor(random.mostly("", 0.2, ["a"]))]],
      [2, () => [declared("private final"), getters, constructor("")]],
      [2, () => [declared("public"), constructor(random.pick(["", "a"]))]],
      [1, () => [declared("public"), "public static Object shared; transient Thread worker;"]],
    ]);
    const isGeneric = random.chance(0.08) && !fields.some(({ type }) => type.includes(name));
    const hint = random.chance(0.06) ? `@DataTypeHint(${random.pick(OPEN_HINTS)}) ` : "";
    const parent = random.chance(0.08) ? ` extends ${name}Base` : "";
    if (parent)
      this.classes.push(`public static class ${name}Base { public ${this.type(2)} base; }`);
    const variable = isGeneric ? "public T held;" : "";
    this.classes.push(
      `${hint}${head} class ${name}${isGeneric ? "<T>" : ""}${parent} {\n${body.join("\n")}\n${variable}}`,
    );
    return `${this.name}.${name}${isGeneric ? `<${this.type(2)}>` : ""}`;
  }

  /** Returns a type string, and a class that mostly fits it. */
  private hinted(): string[] {
    const { random } = this;
    const [hint, fitting] = random.pick(HINTS);
    const others = [...PLAIN, ...words("Object Set<String> DayOfWeek Row BigDecimal Number")];
    return [random.mostly(hint, 0.15, BAD_HINTS), random.mostly(fitting, 0.3, others)];
  }

  /** Returns the annotations of the class and of the method, and the type of the result. */
  private result(): string[] {
    const { random } = this;
    const [hint, type] = this.hinted();
    const direct = `@DataTypeHint("${hint}")`;
    const ofFunction = `@FunctionHint(output = ${direct})`;
    const open = `@DataTypeHint(${random.pick(OPEN_HINTS)})`;
    return random.weighted([
      [20, () => ["", "", this.type()]],
      [4, () => ["", direct, type]],
      [2, () => [direct, "", type]],
      [2, () => [ofFunction, "", type]],
      [2, () => ["", ofFunction, type]],
      [1, () => ["", open, this.type()]],
      [1, () => [open, "", this.type()]],
    ]);
  }

  /** An overload that the query does not call. */
  private overload(result: string, name: string, first: string): string {
    const { random } = this;
    if (!random.chance(0.2)) return "";
    const [hint, type] = this.hinted();
    const param = random.chance(0.3) ? `@DataTypeHint("${hint}") ${type}` : this.type();
    const access = random.mostly("public", 0.1, ["private", "protected", ""]);
    return `${access} ${result} ${name}(${first}Boolean a, Boolean b, ${param} c) { throw new Error(); }`;
  }

  function(): Probe {
    const { random, name } = this;
    const [onClass, onMethod, result] = this.result();
    const [param, argument] = random.pick(ARGUMENTS);
    const access = random.mostly("public", 0.05, ["public static", "protected", ""]);
    const method = (returned: string, usual: string, first = "") =>
      `${onMethod} ${access} ${returned} ${random.mostly(usual, 0.015, ["evaluate"])}(${first}${param} x) { throw new Error(); }`;
    const nothing = random.mostly("void", 0.03, ["String"]);
    const aggregate = () => {
      const state = random.weighted([
        [5, () => this.structured(0)],
        [3, () => this.type(1)],
        [2, () => `${name}.Views`],
      ]);
      const view = random.pick([`ListView<${this.type(2)}>`, `MapView<String,${this.type(2)}>`]);
      this.classes.push(`public static class Views { public ${view} seen; }`);
      const first = random.mostly(`${state} state, `, 0.03, ["Thread state, "]);
      return [
        `AggregateFunction<${result}, ${state}>`,
        `SELECT f(${argument}) FROM t`,
        `public ${state} createAccumulator() { return null; }`,
        `public ${result} getValue(${state} state) { return null; }`,
        method(nothing, "accumulate", first),
        this.overload("void", "accumulate", first),
      ];
    };
    const scalar = () => [
      "ScalarFunction",
      `SELECT f(${argument}) FROM t`,
      method(random.mostly(result, 0.06, [...PRIMITIVES, "void", "char"]), "eval"),
      this.overload("String", "eval", ""),
    ];
    const table = () => [
      `TableFunction<${result}>`,
      `SELECT * FROM t, LATERAL TABLE(f(${argument}))`,
      method(nothing, "eval"),
      this.overload("void", "eval", ""),
    ];
    const [parent, query, ...members] = random.pick([scalar, scalar, table, aggregate])();
    const extra = random.mostly("", 0.08, [
      "private final Thread worker = new Thread();",
      "private final transient Thread worker = new Thread();",
      "private Thread worker;",
      "private final Optional<String> label = Optional.empty();",
      "private final List<String> seen = new ArrayList<>();",
      `public ${name}(int size) {}`,
      `${name}() {}`,
    ]);
    const head = random.mostly("public", 0.02, ["", "public abstract"]);
    const body = [...members, extra, ...this.classes].filter(Boolean).join("\n");
    const source = `${IMPORTS}\n${onClass}\n${head} class ${name} extends ${parent} {\n${body}\n}\n`;
    return { name, source, query };
  }

  record(): Probe {
    const { name, random } = this;
    const type = random.mostly(this.type(1), 0.4, [...REFUSED, ...TEMPORAL, "char"]);
    const members = [`public int id;`, `public ${type} held;`, ...this.classes].join("\n");
    return { name, source: `${IMPORTS}\npublic class ${name} {\n${members}\n}\n` };
  }
}

export function generateProbes(seed: string, functions: number, records: number): Probe[] {
  const writer = (name: string) => new Writer(name, new Random(`${seed}/${name}`));
  return [
    ...Array.from({ length: functions }, (_, i) => writer(`F${i}`).function()),
    ...Array.from({ length: records }, (_, i) => writer(`R${i}`).record()),
  ];
}
