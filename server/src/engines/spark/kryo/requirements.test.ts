import { describe, expect, test } from "vitest";
import { dependency, jarOf, pom, repository } from "../../../../../test/support/jars";
import { fileOf, workspaceOf } from "../../../../../test/support/tester";
import { requirementsIn } from "./requirements";

/** Each class once. One that is not sure ends in `?`, and one that cannot be saved in `!`. */
function summary(fixture: string, path: string, spark: string, caches?) {
  const { requirements, gaps } = requirementsIn(
    fileOf(workspaceOf(fixture, { spark, caches }), path),
  );
  const names = requirements.map(
    ({ className, sure, unsupported }) => className + (unsupported ? "!" : sure ? "" : "?"),
  );
  return [
    ...new Set(names.filter((name) => !name.endsWith("?") || !names.includes(name.slice(0, -1)))),
  ]
    .concat(gaps.length > 0 ? ["GAP"] : [])
    .sort();
}

function scala(classes: string, body: string, spark = "4.1") {
  const fixture = `//- Job.scala
import org.apache.spark.SparkContext
import org.apache.spark.rdd.RDD
import org.apache.spark.storage.StorageLevel
case class A(x: Int)
case class K(x: Int)
${classes}
object Job {
  def run(sc: SparkContext, as: RDD[A], pairs: RDD[(K, A)]): Unit = {
    ${body}
  }
}`;
  return summary(fixture, "Job.scala", spark);
}

function java(classes: string, body: string) {
  const fixture = `//- Job.java
import java.util.*;
import org.apache.spark.api.java.*;
${classes}
class Job { void run(JavaSparkContext sc, JavaRDD<String> lines) { ${body} } }`;
  return summary(fixture, "Job.java", "4.1");
}

const list = (text: string) => text.split(" ").filter(Boolean).sort();

describe("operations", () => {
  test.each([
    ["as.filter(_.x > 0).coalesce(1).cache().count()", ""],
    ["as.persist(StorageLevel.MEMORY_AND_DISK)", ""],
    ['as.saveAsObjectFile("out")', ""],
    ["as.coalesce(1, shuffle = true)", "A"],
    ["as.persist(StorageLevel.MEMORY_ONLY_2)", "A"],
    ["as.collect()", "A [LA;"],
    ["as.glom().collect()", "A [LA; [[LA;"],
    ["as.map(a => Array.fill(2, 2)(a).flatten).collect()", "A [LA; [[LA;"],
    ["pairs.collect()", "A K"],
    ["pairs.countByKey()", "K"],
    ["pairs.aggregateByKey(0)(_ + _.x, _ + _)", "K"],
    ["pairs.sortByKey()", "A K [LK;"],
    ["pairs.groupByKey().collect()", "A K [LA;?"],
    ["pairs.cogroup(pairs).collect()", "A K scala.reflect.ManifestFactory$AnyManifest"],
    ["as.map(_.x.toDouble).mean()", "org.apache.spark.util.StatCounter"],
    ["as.map(a => (a.x, true)).collect()", "scala.Tuple2$mcIZ$sp"],
    ["sc.parallelize(1 to 5)", ""],
    ["sc.parallelize(1L to 5L)", "scala.math.Numeric$LongIsIntegral$"],
    ["sc.parallelize(Seq(1, 2))", "scala.collection.immutable.ArraySeq$ofInt"],
    ["sc.broadcast(Array(A(1)).toSeq)", "A [LA;"],
  ])("%s", (body, expected) => expect(scala("", body)).toEqual(list(expected)));

  test("a known partitioner may save the shuffle", () =>
    expect(
      scala(
        "case class B(x: Int)",
        "pairs.reduceByKey((a, _) => a).mapValues(a => B(a.x)).groupByKey()",
      ),
    ).toEqual(list("A K B?")));

  test("Scala 2.12 names the element class of a slice, and has the other Seq", () => {
    expect(scala("", "sc.parallelize(Seq(1, 2))", "3.5")).toEqual([]);
    expect(scala("", "sc.parallelize(Seq(Seq(1)))", "3.5")).toEqual(
      list("[Lscala.collection.Seq; scala.collection.Seq"),
    );
  });

  test("a generic method serializes what its callers give it", () => {
    const helper = "object Util { def all[T](rdd: RDD[T]) = rdd.collect() }";
    expect(scala(helper, "Util.all(as)")).toEqual(list("A [LA;"));
    expect(scala(helper, "")).toEqual(["GAP"]);
  });

  test("an implicit class serializes what its methods are called on", () =>
    expect(
      scala(
        "trait S; class C extends S; class D extends S; object Ops { implicit class Rich(all: RDD[S]) { def mixed = all.distinct() } }",
        "import Ops._; val all: RDD[S] = as.map(_ => new C); all.mixed",
      ),
    ).toEqual(list("C D?")));

  test("Java collects into an array of objects", () =>
    expect(java("class P {}", "lines.map(l -> new P()).collect();")).toEqual(["P"]));
});

describe("Scala's fields", () => {
  const shapes =
    "sealed trait S; case class C(x: Int) extends S; case class D(x: Int) extends S; case object E extends S";
  test.each([
    ["class H(val x: Int) { @transient val a = A(1); lazy val k = K(1) }", "new H(1)", "H K?"],
    ["class V(val a: A) extends AnyVal; case class H(v: V)", "H(new V(a))", "A H"],
    ["case class H(xs: Int*)", "H(1, 2)", "GAP H scala.collection.immutable.ArraySeq$ofInt?"],
    ["case class H(k: Option[K])", "H(None)", "H K?"],
    ["case class H(n: BigDecimal)", "H(BigDecimal(1))", "H java.math.BigDecimal"],
    [`${shapes}; case class H(s: S)`, "H(if (a.x > 0) C(1) else E)", "C E$ H"],
    [
      "object Color extends Enumeration { val Red = Value }; case class H(c: Color.Value)",
      "H(Color.Red)",
      "Color$ H scala.Enumeration$Val",
    ],
    [
      "case class H(all: scala.collection.mutable.Buffer[Int])",
      "H(scala.collection.mutable.ListBuffer(1))",
      "H scala.collection.mutable.ListBuffer",
    ],
    ["case class H(next: Option[H], a: A)", "H(Some(H(None, a)), a)", "A H"],
  ])("%s", (classes, value, expected) =>
    expect(scala(classes, `as.map(a => ${value}).repartition(2)`)).toEqual(list(expected)),
  );

  test("a test of the class makes the subclasses doubtful", () =>
    expect(
      scala(
        `${shapes}; object P { def of(a: A): S = if (a.x > 0) C(1) else E }`,
        "as.map(P.of).filter(_.isInstanceOf[C]).distinct()",
      ),
    ).toEqual(list("C? D? E$?")));

  test("a type that expands without end ends", () =>
    expect(
      scala(
        "class N[T](val t: T, val a: N[List[T]], val b: N[Set[T]])",
        'sc.objectFile[N[A]]("in").distinct()',
      ),
    ).toEqual(list("A N")));
});

test("what another job puts into a shared class is not sure", () => {
  const fixture = `
    //- P.java
    class P { java.util.List<String> all; P(java.util.List<String> all) { this.all = all; } }
    //- Other.java
    class Other { static void main(String[] args) { new P(new java.util.LinkedList<>()); } }
    //- Job.java
    class Job { static void main(org.apache.spark.api.java.JavaSparkContext sc) { sc.broadcast(new P(new java.util.Vector<>())); } }`;
  expect(summary(fixture, "Job.java", "4.1")).toEqual(
    list("P java.util.LinkedList? java.util.Vector"),
  );
});

describe("Java's fields", () => {
  test.each([
    [
      "class P { java.time.LocalDate day; Q unset; static Q shared = new Q(); } class Q {}",
      "P Q? java.time.LocalDate",
    ],
    ["class P { List<Q> all = new LinkedList<>(); } class Q {}", "P Q? java.util.LinkedList"],
    [
      "class P { List<String> all; P() { set(new Vector<>()); } void set(List<String> all) { this.all = all; } }",
      "P java.util.Vector",
    ],
    ["class P { List<String> all = Other.load(); }", "GAP P java.util.ArrayList?"],
    ['class P { List<String> all = List.of("a"); }', "P java.util.ImmutableCollections$List12!"],
    [
      "class P { Set<String> all = Collections.unmodifiableSet(new TreeSet<>()); }",
      "P java.util.TreeSet",
    ],
    ["class P { R r = new R(1); } record R(int x) {}", "P R!"],
    [
      "class P { Set<String> all = new TreeSet<>(new C()); } class C implements Comparator<String> {}",
      "C P java.util.TreeSet",
    ],
    ["class P { Object any = new int[1][1]; }", "P [[I"],
    [
      "class P implements com.esotericsoftware.kryo.KryoSerializable { Q q = new Q(); } class Q {}",
      "P Q?",
    ],
  ])("%s", (classes, expected) =>
    expect(java(classes, "lines.map(l -> new P()).repartition(2);")).toEqual(list(expected)),
  );
});

test.each([
  ["3.3.1", ["scala.collection.immutable.ArraySeq$ofRef"]],
  ["3.4.4", []],
  ["3.5.5", []],
])("the built-in classes of Spark %s on Scala 2.13", (version, expected) => {
  const workspace = workspaceOf(`
    //- build.sbt
    scalaVersion := "2.13.8"
    libraryDependencies += "org.apache.spark" %% "spark-core" % "${version}"
    //- Job.scala
    object Job { def run(sc: org.apache.spark.SparkContext) = sc.parallelize(Seq("a")) }`);
  expect(
    requirementsIn(fileOf(workspace, "Job.scala")).requirements.map(({ className }) => className),
  ).toEqual(expected);
});

describe("classes that hold their own kind, and classes from jars", () => {
  const FINAL = 0x11;
  const library = jarOf({
    "lib.Node": { access: FINAL, signature: "Ljava/lang/Object;Ljava/lang/Iterable<Llib/Node;>;" },
    "lib.Cursor": {
      access: FINAL,
      signature: "<T:Ljava/lang/Object;>Ljava/lang/Object;Ljava/lang/Iterable<TT;>;",
    },
    "lib.Bag": { access: FINAL, signature: "<T:Ljava/lang/Object;>Ljava/util/ArrayList<TT;>;" },
    "lib.Tree": { access: FINAL, signature: "Ljava/util/ArrayList<Llib/Tree;>;" },
    "lib.Open": {},
  });

  test.each([
    ["lib.Node", "lib.Node"],
    ["lib.Cursor<A>", "lib.Cursor"],
    ["lib.Bag<A>", "lib.Bag A"],
    ["lib.Tree", "lib.Tree"],
    ["lib.Open", "lib.Open?"],
    ["Tree", "Tree"],
    ["Growing<A>", "Growing GAP"],
  ])("%s", (type, expected) => {
    const fixture = `//- pom.xml
${pom("job", [dependency("lib:1")])}
//- Job.java
import java.util.*;
import org.apache.spark.api.java.*;
final class A {}
final class Tree extends ArrayList<Tree> {}
final class Growing<T> extends ArrayList<Growing<T[]>> {}
class Job { void run(JavaRDD<${type}> all) { all.repartition(2); } }`;
    expect(
      summary(fixture, "Job.java", "4.1", repository({ "lib:1.jar": library }).caches),
    ).toEqual(list(expected));
  });
});
