// Small jobs in Scala, and some in Java beside them. Each is a package with a main class `Job`, and
// has one fault or none.
import type { Sources } from "./flink";

const IMPORTS = `import org.apache.flink.api.common.functions._
import org.apache.flink.api.common.state._
import org.apache.flink.api.common.typeinfo.TypeInformation
import org.apache.flink.util.Collector`;

function scalaJob(api: string, declarations: string, stream: string) {
  return (name: string): Sources => ({
    [`${name}/Job.scala`]: `package ${name}

${IMPORTS}
import org.apache.flink.streaming.api.${api}

${declarations}

object Job {
  def main(args: Array[String]): Unit = {
    val env = StreamExecutionEnvironment.getExecutionEnvironment
    val words = env.fromElements("a", "b")
    ${stream}.print()
    env.execute()
  }
}
`,
  });
}

const onJavaApi = (declarations, stream) =>
  scalaJob("environment.StreamExecutionEnvironment", declarations, stream);
const onScalaApi = (declarations, stream) => scalaJob("scala._", declarations, stream);
/** A stream of a case class with one field. */
const holding = (type, declarations = "") =>
  onScalaApi(
    `${declarations}\ncase class Event(value: ${type})`,
    "words.filter(_ => false).map(_ => Event(null))",
  );

const CLICK = "case class Click(page: String, at: Long)";
const PARSER =
  "class Parser { def parse(line: String): String = line }\nclass Tools extends Serializable { val parser = new Parser }";

function withState(descriptor: string, method = "getState") {
  const keeper = `class Keep extends RichMapFunction[String, String] {
  override def map(word: String): String = { getRuntimeContext.${method}(${descriptor}); word }
}`;
  return onScalaApi(`${CLICK}\n${keeper}`, "words.keyBy(word => word).map(new Keep)");
}

function aggregating(accumulator: string, intermediate: string) {
  const functions = `import org.apache.flink.streaming.api.windowing.windows.GlobalWindow
class Sum extends AggregateFunction[String, ${accumulator}, ${intermediate}] {
  def createAccumulator(): ${accumulator} = null
  def add(word: String, sum: ${accumulator}) = sum
  def merge(a: ${accumulator}, b: ${accumulator}) = a
  def getResult(sum: ${accumulator}): ${intermediate} = null
}
class Emit extends function.WindowFunction[${intermediate}, String, String, GlobalWindow] {
  def apply(key: String, window: GlobalWindow, sums: Iterable[${intermediate}], out: Collector[String]): Unit = ()
}`;
  return onScalaApi(
    functions,
    "words.keyBy(word => word).countWindow(9).aggregate(new Sum, new Emit)",
  );
}

function withField(members: string, creation = "new Parse", params = "") {
  const parse = `class Parse${params} extends RichMapFunction[String, String] {
  ${members}
  override def map(word: String): String = word
}`;
  return onScalaApi(`${PARSER}\n${parse}`, `words.map(${creation})`);
}

function withJavaField(members: string, creation = "new Parse()") {
  return (name: string): Sources => ({
    [`${name}/Job.java`]: `package ${name};

import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

public class Job {
    static class Parser {}

    class Inner implements java.io.Serializable {}

    static class Parse extends RichMapFunction<String, String> {
        ${members}

        @Override
        public String map(String word) { return word; }
    }

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.fromElements("a").map(${creation}).print();
        env.execute();
    }
}
`,
  });
}

const TWO_CONSTRUCTORS = "Parser parser; Parse() {} Parse(int size) { parser = new Parser(); }";

/** Those whose name starts with `fix` run once the preferred fixes are applied. */
const JOBS = {
  fix_case_class: onJavaApi(CLICK, "words.map(word => Click(word, 1L))"),
  fix_plain_class: onJavaApi(
    "class Page(name: String, private val hits: Int) {\n  def show = name + hits\n}",
    "words.map(new Page(_, 1))",
  ),
  fix_function_class: onJavaApi(
    `${CLICK}\nclass ToClick extends MapFunction[String, Click] { def map(word: String) = Click(word, 1L) }`,
    "words.map(new ToClick)",
  ),
  fix_primitive_function: onJavaApi(
    "class Size extends MapFunction[String, Int] { def map(word: String) = 1 }",
    "words.map(new Size)",
  ),
  fix_primitive_lambda: onJavaApi("", "words.map(word => word.length)"),
  fix_flink_tuple_lambda: onJavaApi(
    "import org.apache.flink.api.java.tuple.Tuple2",
    "words.map(word => Tuple2.of(word, word))",
  ),
  tuple_lambda: onJavaApi("", "words.map(word => (word, 1))"),
  tuple_function: onJavaApi(
    "",
    "words.map(new MapFunction[String, (String, Int)] { def map(word: String) = (word, 1) })",
  ),
  collector_lambda: onJavaApi(
    "",
    "words.flatMap((word: String, out: Collector[String]) => out.collect(word))",
  ),
  string_lambda: onJavaApi("", "words.map(word => word.trim)"),
  var_pojo: onJavaApi(
    "class Page(var name: String) { def this() = this(null) }",
    "words.map(word => new Page(word))",
  ),
  option_field: onJavaApi(
    "class Page { var name: Option[String] = None }",
    "words.map(word => new Page)",
  ),
  returns_given: onJavaApi("", "words.map(word => word.length).returns(classOf[Int])"),

  case_class: onScalaApi(
    CLICK,
    "words.map(Click(_, 1L)).keyBy(_.page).map(click => (click, Option(1)))",
  ),
  declared_function: onScalaApi(
    `${CLICK}\nclass ToClick extends MapFunction[String, Click] { def map(word: String) = Click(word, 1L) }`,
    "words.map(new ToClick)",
  ),
  fix_java_stream: onScalaApi(
    CLICK,
    "words.filter(_ => true).javaStream.map(word => (Click(word, 1L), 1))",
  ),
  collections: holding(
    "(List[Int], Map[String, Seq[Long]], Set[String], Vector[Option[Int]], Either[String, Array[Int]])",
  ),
  mutable_collections: holding(
    "mutable.Map[String, mutable.ArrayBuffer[Int]]",
    "import scala.collection.mutable",
  ),
  java_values: holding("(java.time.Instant, java.math.BigDecimal, Integer, java.sql.Timestamp)"),
  enumeration: holding("Color.Value", "object Color extends Enumeration { val Red = Value }"),
  scala_pojo: holding("Page", "class Page { var names: List[String] = Nil }"),
  flink_tuple: holding("org.apache.flink.api.java.tuple.Tuple2[Int, List[Int]]"),
  generic_case_class: holding("Box[Int]", "case class Box[T](value: T)"),
  sorted_map: holding("scala.collection.immutable.TreeMap[String, Int]"),
  big_decimal: holding("BigDecimal"),
  any_value: holding("Map[String, Any]"),
  java_list: holding("java.util.List[String]"),
  optional_uuid: holding("Option[java.util.UUID]"),
  sealed_trait: holding("Shape", "sealed trait Shape\ncase class Dot(size: Int) extends Shape"),
  recursive: holding("Option[Event]"),
  fix_immutable_class: holding("Page", "class Page(val name: String)"),
  window_accumulator: aggregating("java.util.UUID", "String"),
  window_intermediate: aggregating("String", "java.util.UUID"),
  own_implicit: onScalaApi(
    "class Page(val name: String)\nobject Infos { implicit val info: TypeInformation[Page] = TypeInformation.of(classOf[String]).asInstanceOf[TypeInformation[Page]] }\nimport Infos._",
    "words.filter(_ => false).map(word => new Page(word))",
  ),
  fix_state_class: withState('new ValueStateDescriptor[Click]("s", classOf[Click])'),
  fix_state_of: withState('new ValueStateDescriptor("s", TypeInformation.of(classOf[Click]))'),
  fix_state_map: withState(
    'new MapStateDescriptor("s", classOf[Long], classOf[(Int, Click)])',
    "getMapState",
  ),
  state_derived: withState('new ValueStateDescriptor[Click]("s", createTypeInformation[Click])'),
  state_primitive: withState('new ValueStateDescriptor[Long]("s", classOf[Long])'),

  fix_field: withField("private val parser = new Parser"),
  fix_nested_field: withField("val tools = new Tools"),
  parameter_field: withField("", "new Parse(new Parser)", "(val parser: Parser)"),
  null_parameter: withField("", "new Parse(null)", "(val parser: Parser)"),
  unused_parameter: withField("", "new Parse(new Parser)", "(parser: Parser)"),
  unset_field: withField("var parser: Parser = _"),
  lazy_field: withField("lazy val parser = new Parser"),
  transient_field: withField("@transient val parser = new Parser"),
  fix_java_field: withJavaField("private final Parser parser = new Parser();"),
  fix_java_open: withJavaField(
    "Parser parser = new Parser();\n        public void open(org.apache.flink.configuration.Configuration c) {\n        }",
  ),
  java_unset_field: withJavaField("private Parser parser;"),
  java_static_field: withJavaField("static Parser parser = new Parser();"),
  java_other_constructor: withJavaField(TWO_CONSTRUCTORS),
  java_setting_constructor: withJavaField(TWO_CONSTRUCTORS, "new Parse(1)"),
  java_cleaned_outer: withJavaField(
    "Inner inner; Parse(Inner inner) { this.inner = inner; }",
    "new Parse(new Job().new Inner())",
  ),
};

/** The sources of a job under a package name of choice, by the job's name. */
export const SCALA_JOBS = new Map(Object.entries(JOBS));
