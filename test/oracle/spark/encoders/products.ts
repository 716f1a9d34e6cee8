// Random case classes. Most of their parts work, so that one odd part decides the outcome.
import type { Random } from "../../shapes/random";
import { type Sample, samples, type Shape } from "./samples";

const USUAL = samples(`
  Int = 7
  Long = 7L
  Double = 1.5
  Boolean = true
  String = "text"
  Byte = 7.toByte
  Short = 7.toShort
  Float = 1.5f
  java.lang.Long = java.lang.Long.valueOf(7L)
  Array[Byte] = Array[Byte](7)
  BigDecimal = BigDecimal(7)
  BigInt = BigInt(7)
  java.math.BigDecimal = java.math.BigDecimal.TEN
  java.sql.Timestamp = new java.sql.Timestamp(7000L)
  java.sql.Date = java.sql.Date.valueOf("2024-05-06")
  Instant = Instant.ofEpochSecond(7L)
  LocalDate = LocalDate.of(2024, 5, 6)
  LocalDateTime = LocalDateTime.of(2024, 5, 6, 7, 8)
  Duration = Duration.ofHours(7L)
  DayOfWeek = DayOfWeek.MONDAY
  Colour.Value = Colour.Red
  Colour.Colour = Colour.Red
  Names = List("a")`);

const ODD = samples(`
  java.util.UUID = new java.util.UUID(1L, 2L)
  java.util.Date = new java.util.Date(7000L)
  ZonedDateTime = ZonedDateTime.now()
  OffsetDateTime = OffsetDateTime.now()
  YearMonth = YearMonth.of(2024, 5)
  LocalTime = LocalTime.NOON
  Period = Period.of(1, 2, 3)
  java.net.URI = new java.net.URI("a:b")
  Throwable = new Error()
  Char = 'c'
  Character = Character.valueOf('c')
  Unit = ()
  Any = "any"
  AnyRef = "any"
  Iterable[Int] = List(7)
  Iterator[Int] = Iterator(7)
  (Int => Int) = ((n: Int) => n)
  java.util.List[String] = java.util.Arrays.asList("a")
  java.util.Optional[String] = java.util.Optional.of("a")
  scala.concurrent.duration.FiniteDuration = scala.concurrent.duration.Duration.Zero
  Range = (1 to 3)
  Either[String, Int] = Right(7)
  scala.util.Try[Int] = scala.util.Success(7)
  immutable.SortedSet[Int] = immutable.SortedSet(7)
  immutable.TreeMap[Int, Int] = immutable.TreeMap(7 -> 7)
  immutable.SortedMap[Int, Int] = immutable.SortedMap(7 -> 7)
  mutable.TreeSet[Int] = mutable.TreeSet(7)
  Plain = new Plain(7)
  Health = Well
  Well.type = Well
  Shape = Square(7)
  Animal = Dog(7)
  Outer#Inner = Shared.inner`);

export const SHARED_PRODUCTS = `package products
object Colour extends Enumeration { type Colour = Value; val Red, Green = Value }
class Plain(val n: Int)
sealed trait Health
case object Well extends Health
sealed trait Shape extends Product
case class Square(side: Int) extends Shape
sealed abstract class Animal extends Product
case class Dog(age: Int) extends Animal
case class Box[T](content: T)
case class Id(number: Long) extends AnyVal
class Outer { case class Inner(n: Int) }
object Shared {
  type Names = List[String]
  private val outer = new Outer
  def inner: Outer#Inner = outer.Inner(7)
}
`;

const HOLDERS = `Option Seq List Vector Set Array IndexedSeq Box immutable.Queue mutable.ArrayBuffer
  mutable.ListBuffer mutable.Buffer mutable.Set scala.collection.Seq`.split(/\s+/);
const MAPS = ["Map", "mutable.Map", "mutable.HashMap", "immutable.ListMap", "immutable.HashMap"];

class ProductWriter {
  readonly declarations: string[] = [];
  private count = 0;

  constructor(
    private readonly random: Random,
    private readonly root: string,
  ) {}

  caseClass(depth: number): Sample {
    const { random } = this;
    const name = depth === 0 ? this.root : `${this.root}n${this.count++}`;
    const fields = Array.from({ length: 1 + random.below(3) }, (_, i) => {
      const odd = i === 0 ? ["`default`", "`type`", "`a-b c`", "F1"] : [`\`g ${i}\``];
      const [type, value] = random.chance(0.01)
        ? [`${random.pick(["Option", "Seq"])}[${name}]`, "null"]
        : random.chance(0.04)
          ? ["Id", "Id(7L)"]
          : this.type(depth);
      const modifier = random.mostly("", 0.05, ["private val ", "@transient ", "var ", "val "]);
      return { text: `${modifier}${random.mostly(`f${i}`, 0.04, odd)}: ${type}`, value };
    });
    const body = random.mostly("", 0.1, [" { val extra: Any = 'c' }"]);
    this.declarations.push(
      `case class ${name}(${fields.map(({ text }) => text).join(", ")})${body}`,
    );
    return [name, `${name}(${fields.map(({ value }) => value).join(", ")})`];
  }

  private type(depth: number): Sample {
    const { random } = this;
    const leaf = () => random.pick(random.chance(0.12) ? ODD : USUAL);
    if (depth >= 2) return leaf();
    const holder = (): Sample => {
      const [name, [type, value]] = [random.pick(HOLDERS), this.type(depth + 1)];
      return [`${name}[${type}]`, `${name}[${type}](${value})`];
    };
    const map = (): Sample => {
      const [name, [type, value]] = [random.pick(MAPS), this.type(depth + 1)];
      return [`${name}[String, ${type}]`, `${name}[String, ${type}](("key", ${value}))`];
    };
    const pair = (): Sample => {
      const [a, b] = [leaf(), this.type(depth + 1)];
      return [`(${a[0]}, ${b[0]})`, `(${a[1]}, ${b[1]})`];
    };
    return random.weighted([
      [12, leaf],
      [5, holder],
      [2, map],
      [1, pair],
      [2, () => this.caseClass(depth + 1)],
    ]);
  }
}

/** Returns the declarations of a case class, and the expression of a sample. */
export function randomProduct(random: Random, name: string): Shape {
  const writer = new ProductWriter(random, name);
  const [, value] = writer.caseClass(0);
  return { name, declarations: writer.declarations.join("\n"), value };
}

export function productFile(holder: string, shapes: readonly Shape[]) {
  return `package products
import java.time._
import scala.collection.{immutable, mutable}
import Shared.Names
${shapes.map(({ declarations }) => declarations).join("\n")}
object ${holder} {
${shapes.map(({ name, value }) => `def sample${name}: ${name} = ${value}`).join("\n")}
}
`;
}
