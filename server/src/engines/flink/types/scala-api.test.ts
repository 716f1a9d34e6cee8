import { describe, expect, test } from "vitest";
import { check, fileOf, type Options } from "../../../../../test/support/tester";
import { findings } from "../../../features/findings";
import { hoverAt } from "../../../features/hover";

const COMMON = ["functions", "state", "typeinfo"]
  .map((name) => `import org.apache.flink.api.common.${name}._;`)
  .join(" ");
const API = {
  java: "import org.apache.flink.streaming.api.datastream._;",
  scala: "import org.apache.flink.streaming.api.scala._;",
  flinkx: "import org.apache.flinkx.api._; import org.apache.flinkx.api.serializers._;",
};

function on(api: keyof typeof API, fixture: string, options: Options = {}) {
  const text = fixture.replace(/^\n( *)/, `\n$1//- Job.scala\n$1${COMMON} ${API[api]}\n$1`);
  return check(text, { flink: "1.20", ...options });
}

describe("through the Java API", () => {
  const CLICKS = `
    case class Click(page: String, at: Long)
    //         ^^^^^ warning: Click falls back to Kryo: it is a case class
    object Job { def run(clicks: DataStream[Click]) = clicks.print() }
  `;

  test.each(["\n", "\r\n"])("a case class becomes a POJO, with the line ending %j", (eol) => {
    expect(on("java", CLICKS, { eol }).fix("Make Click a POJO")["Job.scala"]).toContain(
      [
        "case class Click(var page: String, var at: Long) {",
        "  def this() = this(null, 0L)",
        "}",
      ].join(eol),
    );
  });

  test("Scala 3's indented body takes the constructor", () => {
    const fixed = on(
      "java",
      `
      case class Click(page: String):
      //         ^^^^^ warning
        def size: Int = page.length
      object Job:
        def run(clicks: DataStream[Click]) =
          clicks.print()
    `,
    ).fix("Make Click");
    expect(fixed["Job.scala"]).toContain(
      "case class Click(var page: String):\n  def this() = this(null)\n\n  def size",
    );
  });

  test.each([
    "{ require(page.nonEmpty) }",
    "{ @transient val size = page.length }",
    "extends Paged",
  ])("no POJO is made of a class with %s", (rest) => {
    const { titles } = on(
      "java",
      `
        case class Click(page: String) ${rest}
        //         ^^^^^ warning
        trait Paged { val page: String }
        object Job { def run(clicks: DataStream[Click]) = clicks.print() }
      `,
    );
    expect(titles()).toEqual([]);
  });

  test("fields are worded as Scala, and get no Java fix", () => {
    const { titles } = on(
      "java",
      `
      class Page {
        var tags: List[String] = Nil
        //  ^^^^ warning: Page.tags falls back to Kryo: Flink's Java API has no serializer for Scala's List[String]
        var names: java.util.List[String] = _
        //  ^^^^^ warning: a collection such as List[String]
        var hits: org.apache.flink.api.java.tuple.Tuple1[Int] = _
        //  ^^^^ warning: Scala compiles the type argument Int to Object
      }
      object Job { def run(pages: DataStream[Page]) = pages.print() }
    `,
    );
    expect(titles()).toEqual([]);
  });

  test("Java sees a Scala class through a Scala object", () => {
    check(
      `
      //- Clicks.scala
      case class Click(page: String)
      //         ^^^^^ warning: it is a case class
      object Clicks { def parse(line: String): Click = Click(line) }
      //- Job.java
      import org.apache.flink.streaming.api.datastream.DataStream;
      class Job { void run(DataStream<String> lines) { lines.map(line -> Clicks.parse(line)).print(); } }
    `,
      { flink: "1.20" },
    );
  });
});

describe("with a Scala API", () => {
  const STATE = `
    case class Click(page: String)
    object Job {
      def run(lines: DataStream[String]) = lines.map(Click(_)).print()
      val state = new ValueStateDescriptor("last", classOf[Click])
      //                                           ^^^^^^^^^^^^^^ warning: it is a case class
    }
  `;

  test.each([
    ["scala", '("last", createTypeInformation[Click])'],
    ["flinkx", '("last", implicitly[TypeInformation[Click]])'],
  ] as const)("classOf is at fault under %s", (api, written) => {
    expect(on(api, STATE).fix("Use ")["Job.scala"]).toContain(written);
  });

  test.each([
    ["Map", 1],
    ["scala.collection.immutable.TreeMap", 0],
  ])("a class whose Map field is given a %s has %i fixes that derive its type", (maker, count) => {
    const { titles } = on(
      "scala",
      `
      case class Click(seen: Map[String, Int])
      object Job {
        def first = Click(${maker}("a" -> 1))
        val state = new ValueStateDescriptor("last", classOf[Click])
        //                                           ^^^^^^^^^^^^^^ warning
      }
    `,
    );
    expect(titles().filter((title) => title.startsWith("Use "))).toHaveLength(count);
  });

  test("a given is derived, since it cannot summon itself", () => {
    const { fix } = on(
      "flinkx",
      `
      case class Click(page: String)
      object Click:
        given info: TypeInformation[Click] =
          TypeInformation.of(classOf[Click])
      //                     ^^^^^^^^^^^^^^ warning
    `,
    );
    expect(fix("Use ")["Job.scala"]).toContain("=\n    deriveTypeInformation[Click]\n");
  });

  test("what the macro leaves to Kryo is put on the field", () => {
    on(
      "scala",
      `
      sealed trait Kind
      case class Order(lines: List[(Int, String)], id: Option[java.util.UUID], kind: Kind)
      //                                           ^^ warning: Order.id[] falls back to Kryo
      //                                                                       ^^^^ warning: Kind is a trait
      object Job { def run(lines: DataStream[String]) = lines.map(_ => Order(Nil, None, null)) }
    `,
    );
  });

  test.each([
    ["flinkx", "", ""],
    ["scala", "implicit val info: TypeInformation[Order] = Infos.order", ""],
    ["scala", "implicit def info[T]: TypeInformation[T] = Infos.any", ""],
    ["scala", "implicit val info = Infos.orderTypeInfo", ""],
    ["scala", "", "(Infos.order)"],
  ] as const)("the macro does not decide under %s with %s%s", (api, implicit, argument) => {
    on(
      api,
      `
      case class Order(id: java.util.UUID)
      object Job {
        ${implicit}
        def run(lines: DataStream[String]) = lines.map(_ => Order(null))${argument}
      }
    `,
    );
  });

  test("a hover gives both verdicts", () => {
    const file = fileOf(on("scala", STATE).workspace, "Job.scala");
    expect(hoverAt(file, file.text.indexOf("Click"))?.markdown).toMatch(
      /Scala API:\*\* `Click` is a case class, with no Kryo part\.\n\n```text\n[^`]*```\n\n.*\n\n.*through classOf.*falls back to Kryo/,
    );
  });
});

test.each(["java", "scala"] as const)(
  "a sound job on the %s API draws nothing wherever a line is cut short",
  (api) => {
    const { workspace } = on(
      api,
      `
    class Page(var name: String) {
      def this() = this(null)
      def size: Int = { val trimmed = name.trim; trimmed.length }
    }
    class Read extends RichMapFunction[String, Page] {
      @transient lazy val thread = new Thread()
      override def map(line: String): Page = new Page(line)
    }
    object Job { def run(lines: DataStream[String]) = lines.map(new Read).print() }
  `,
    );
    const { path, text } = fileOf(workspace, "Job.scala");
    const noisy = [];
    for (let cut = text.indexOf("def size"); cut < text.length; cut += 3) {
      const typed = text.slice(0, cut) + text.slice(text.indexOf("\n", cut));
      workspace.setFile(path, typed);
      noisy.push(
        ...findings(workspace).map(({ message }) => `${text.slice(cut - 20, cut)}: ${message}`),
      );
    }
    expect(noisy).toEqual([]);
  },
);
