import { expect, test } from "vitest";
import { findings } from "../server/src/features/findings";
import { FLINK_IMPORTS } from "./support/flink";
import { fileOf, toolkit, workspaceOf } from "./support/tester";

const CLEAN = `
  //- Order.java
  public class Order extends Base {
    private String id;
    private Line line;

    public Order() {}

    public Order(String id) {
      int length = id.length();
      this.id = id;
    }

    public String getId() { return id; }
    public void setId(String id) { this.id = id; }
    public Line getLine() { return line; }
    public void setLine(Line line) { this.line = line; }

    public static class Line { public int count; }
  }
  //- Base.java
  public abstract class Base { public long at; }
  //- Job.java
  public class Job {
    void run(DataStream<Order> orders) {
      orders.map(order -> Tuple2.of(order.getId(), 1))
          .returns(Types.TUPLE(Types.STRING, Types.INT))
          .keyBy(pair -> pair.f0)
          .print();
    }
  }`;

const SNIPPETS = [
  "private List<String> ",
  "public void helper(int a) { if (a > 0) { foo.",
  'String s = "abc',
  "@Deprecated(",
  "}",
  "import java.",
];

test.each(["Order.java", "Job.java"])(
  "typing anything half-way into %s draws no finding while it does not parse",
  (path) => {
    const workspace = workspaceOf(CLEAN, { flink: "1.20", imports: FLINK_IMPORTS });
    expect(findings(workspace)).toEqual([]);
    const file = fileOf(workspace, path);
    const { text } = file;
    const typed = [...text.matchAll(/^/gm)].flatMap(({ index }) =>
      SNIPPETS.flatMap((snippet) => [snippet, snippet.slice(0, snippet.length / 2)]).map(
        (part) => `${text.slice(0, index)}${part}\n${text.slice(index)}`,
      ),
    );
    const cut = [...text.matchAll(/[{}();]/g)]
      .slice(-60)
      .map(({ index }) => text.slice(0, index) + text.slice(index + 1));
    const broken = [...typed, ...cut].filter((each) => toolkit.parse("java", each).hasError);
    expect(broken.length).toBeGreaterThan(80);
    const noisy = broken.flatMap((each) => {
      workspace.setFile(file.path, each);
      return findings(workspace).map(
        ({ message }) => `${message} in ${each.replace(FLINK_IMPORTS, "")}`,
      );
    });
    expect(noisy).toEqual([]);
  },
);

const SPARK_JOBS = {
  "Job.scala": `
    //- Job.scala
    import org.apache.spark.{SparkConf, SparkContext}
    import org.apache.spark.storage.StorageLevel
    case class Crate(id: Long)
    class Scale extends Serializable {
      val factor = 2
    }
    object Job {
      def configure(conf: SparkConf): Unit = {
        conf.registerKryoClasses(Array(classOf[Crate], classOf[Array[Crate]]))
      }
      def main(args: Array[String]): Unit = {
        val conf = new SparkConf()
        conf.set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
        conf.set("spark.kryo.registrationRequired", "true")
        configure(conf)
        val sc = new SparkContext(conf)
        val scale = new Scale
        val crates = sc.parallelize(1 to 9).map(id => Crate(id * scale.factor))
        crates.persist(StorageLevel.MEMORY_ONLY_SER).count()
      }
    }`,
  "Job.java": `
    //- Job.java
    import org.apache.spark.SparkConf;
    import org.apache.spark.api.java.*;
    import org.apache.spark.storage.StorageLevel;
    public class Job {
      public static class Crate implements java.io.Serializable {
        int id;
      }
      static void configure(SparkConf conf) {
        conf.registerKryoClasses(new Class<?>[] {Crate.class, Crate[].class});
      }
      public static void main(String[] args) {
        SparkConf conf = new SparkConf();
        conf.set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
        conf.set("spark.kryo.registrationRequired", "true");
        configure(conf);
        JavaSparkContext sc = new JavaSparkContext(conf);
        JavaRDD<Crate> crates = sc.textFile("in").map(line -> new Crate());
        crates.persist(StorageLevel.MEMORY_ONLY_SER()).count();
      }
    }`,
};

/** The same job, with the registration in `main` itself. */
function inlined(fixture: string): string {
  const [registration = ""] = /conf\.registerKryoClasses.*/.exec(fixture) ?? [];
  return fixture.replace(registration, "").replace(/configure\(conf\);?/, registration);
}

test.each(
  Object.entries(SPARK_JOBS).flatMap(([path, job]) => [
    [path, "a helper", job],
    [path, "main", inlined(job)],
  ]),
)(
  "cutting a line of %s, which registers in %s, draws no finding while it does not parse",
  (path, _, fixture) => {
    const workspace = workspaceOf(fixture, { spark: "3.5" });
    expect(findings(workspace)).toEqual([]);
    const file = fileOf(workspace, path);
    const { text } = file;
    const broken = [...text.matchAll(/\b(?=.)/g)]
      .map(({ index }) => text.slice(0, index) + text.slice(index).replace(/.*/, "/*cut*/"))
      .filter((each) => toolkit.parse(path.endsWith("java") ? "java" : "scala", each).hasError);
    expect(broken.length).toBeGreaterThan(80);
    const noisy = broken.flatMap((each) => {
      workspace.setFile(file.path, each);
      // This rule only says that the analysis cannot follow the code, which is true here.
      return findings(workspace)
        .filter(({ rule }) => rule !== "spark/incomplete-registrations")
        .map(({ rule }) => `${rule} at ${/.*\/\*cut/.exec(each)?.[0]}`);
    });
    expect(noisy).toEqual([]);
  },
);
