// Random beans. Most of their parts work, so that one odd part decides the outcome.
import type { Random } from "../../shapes/random";
import { type Sample, samples, type Shape } from "./samples";

const PRIMITIVES = samples(`
  int = 7
  long = 7L
  double = 1.5
  boolean = true
  short = (short) 7
  byte[] = new byte[] {7}
  int[] = new int[] {7}`);

const USUAL = samples(`
  String = "text"
  Integer = 7
  Long = 7L
  Boolean = true
  Float = 1.5f
  String[] = new String[] {"a"}
  java.math.BigDecimal = java.math.BigDecimal.TEN
  java.math.BigInteger = java.math.BigInteger.TEN
  java.sql.Timestamp = new java.sql.Timestamp(7000L)
  Instant = Instant.ofEpochSecond(7L)
  LocalDate = LocalDate.of(2024, 5, 6)
  LocalDateTime = LocalDateTime.of(2024, 5, 6, 7, 8)
  Duration = Duration.ofHours(7L)
  DayOfWeek = DayOfWeek.MONDAY`);

const ODD = samples(`
  Object = (Object) "any"
  Number = (Number) 7
  Character = 'c'
  Date = new Date(7000L)
  UUID = new UUID(1L, 2L)
  java.net.URI = java.net.URI.create("a:b")
  Optional<String> = Optional.of("a")
  scala.Tuple2<String, String> = new scala.Tuple2<>("a", "b")
  LocalTime = LocalTime.NOON
  Period = Period.of(1, 2, 3)
  OffsetDateTime = OffsetDateTime.now()
  ZonedDateTime = ZonedDateTime.now()
  Set<String> = Set.of("a")
  HashSet<String> = new HashSet<>(Set.of("a"))
  LinkedHashSet<String> = new LinkedHashSet<>(Set.of("a"))
  TreeSet<String> = new TreeSet<>(Set.of("a"))
  HashMap<String, String> = new HashMap<>(Map.of("a", "b"))
  LinkedHashMap<String, String> = new LinkedHashMap<>(Map.of("a", "b"))
  TreeMap<String, String> = new TreeMap<>(Map.of("a", "b"))
  Collection<String> = List.of("a")
  Iterable<String> = List.of("a")
  Deque<String> = new ArrayDeque<>(List.of("a"))
  CharSequence = "text"
  java.io.Serializable = "text"
  List = List.of("a")
  Map = Map.of("a", "b")
  List<?> = List.of("a")
  List<? extends Number> = List.of(7)
  Shared.Box = Shared.box("a")
  Shared.Point = new Shared.Point(7)
  Shared.Named = new Shared.Dog()
  Shared.Animal = new Shared.Dog()`);

export const SHARED_BEANS = `package beans;
public class Shared {
  public static class Box<T> {
    private T content;
    public T getContent() { return content; }
    public void setContent(T content) { this.content = content; }
  }
  public static <T> Box<T> box(T content) { Box<T> box = new Box<>(); box.content = content; return box; }
  public record Point(int x) {}
  public interface Named {}
  public abstract static class Animal {}
  public static class Dog extends Animal implements Named { public int age = 7; }
}
`;

function accessors(random: Random, owner: string, name: string, type: string): string {
  const capital = name.toUpperCase();
  const field = `private ${type} ${name};`;
  const getterNamed = (prefix: string) =>
    `public ${type} ${prefix}${capital}() { return ${name}; }`;
  const getter = getterNamed(type === "boolean" && random.chance(0.5) ? "is" : "get");
  const setterOf = (head: string, param: string, end = "") =>
    `${head} set${capital}(${param} value) { this.${name} = value; ${end}}`;
  const setter = setterOf("public void", type);
  return random
    .mostly([field, getter, setter], 0.14, [
      [field, getter],
      [field, setter],
      [field, getterNamed("is"), setter],
      [field, getter, setterOf(`public ${owner}`, type, "return this; ")],
      [field, getter, setterOf("void", type)],
      [field, getter, setterOf("public void", type === "int" ? "Integer" : type)],
      [`public ${type} ${name};`],
      [`public ${type} ${name};`, getter, setter],
      [field, getter, setter, `public int getSize${capital}() { return 7; }`],
      [field, getter, setter, `private static Object lock${capital} = new Object();`],
    ])
    .join(" ");
}

class BeanWriter {
  readonly declarations: string[] = [];
  private count = 0;

  constructor(
    private readonly random: Random,
    private readonly root: string,
    private readonly holder: string,
  ) {}

  bean(depth: number): Sample {
    const { random } = this;
    const name = depth === 0 ? this.root : `${this.root}n${this.count++}`;
    const fields = Array.from({ length: 1 + random.below(3) }, (): Sample => {
      if (random.chance(0.01)) return [`List<${name}>`, "List.of()"];
      return random.chance(0.3) ? random.pick(PRIMITIVES) : this.type(depth);
    });
    const members = fields.map(([type], i) => accessors(random, name, `f${i}`, type));
    const head = random.mostly("public static", 0.03, ["static", "public"]);
    const [constructor, argument] = random.mostly(["", ""], 0.08, [
      [`public ${name}(int n) {}`, "7"],
      [`public ${name}(int n) {} public ${name}() {}`, "7"],
      [`private ${name}() {}`, ""],
      [`${name}() {}`, ""],
    ]);
    const hasParent = random.chance(0.08);
    const filling = [
      ...fields.map(([, value], i) => `v.f${i} = ${value};`),
      hasParent ? 'v.setContent("a");' : "",
    ];
    const creation = `${head === "public" ? `new ${this.holder}().` : ""}new ${name}(${argument})`;
    this.declarations.push(
      `${head} class ${name}${hasParent ? " extends Shared.Box<String>" : ""} { ${constructor}`,
      `  ${members.join("\n  ")} }`,
      `static ${name} new${name}() { ${name} v = ${creation}; ${filling.join(" ")} return v; }`,
    );
    return [name, `new${name}()`];
  }

  private type(depth: number): Sample {
    const { random } = this;
    const leaf = () => random.pick(random.chance(0.16) ? ODD : USUAL);
    if (depth >= 2) return leaf();
    const around = (wrap: (type: string, value: string) => Sample) => () =>
      wrap(...this.type(depth + 1));
    const list = (type: string, value: string) => `List.<${type}>of(${value})`;
    const concrete = random.pick(["ArrayList", "LinkedList"]);
    return random.weighted<Sample>([
      [12, leaf],
      [2, around((type, value) => [`List<${type}>`, list(type, value)])],
      [
        1,
        around((type, value) => [
          `${concrete}<${type}>`,
          `new ${concrete}<>(${list(type, value)})`,
        ]),
      ],
      [
        2,
        around((type, value) => [
          `Map<String, ${type}>`,
          `Map.<String, ${type}>of("key", ${value})`,
        ]),
      ],
      [1, around((type, value) => [`Shared.Box<${type}>`, `Shared.<${type}>box(${value})`])],
      [3, () => this.bean(depth + 1)],
    ]);
  }
}

export function randomBean(random: Random, name: string, holder: string): Shape {
  const writer = new BeanWriter(random, name, holder);
  const [, value] = writer.bean(0);
  return { name, declarations: writer.declarations.join("\n"), value };
}

export function beanFile(holder: string, shapes: readonly Shape[]) {
  return `package beans;
import java.time.*;
import java.util.*;
public class ${holder} {
${shapes.map(({ declarations }) => declarations).join("\n")}
${shapes.map(({ name, value }) => `public static ${name} sample${name}() { return ${value}; }`).join("\n")}
}
`;
}
