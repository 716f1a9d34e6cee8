// Files that nest, repeat or refer to themselves without end.
const N = 20_000;
const nested = (open: string, core: string, close: string, depth = N) =>
  open.repeat(depth) + core + close.repeat(depth);
const numbered = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join("\n");

export const FLINK = "import org.apache.flink.streaming.api.datastream.DataStream;\n";
const SPARK = "import org.apache.spark._\nimport org.apache.spark.rdd.RDD\n";
const javaJob = (type: string, body = "") =>
  `${FLINK}class Job { void run(DataStream<${type}> s) { s.keyBy(x -> x).map(x -> x.next).print(); ${body} } }\n`;
const scalaJob = (type: string, body = "") => `${SPARK}object Job {
  val sc = new SparkContext(new SparkConf().set("spark.serializer", "org.apache.spark.serializer.KryoSerializer").set("spark.kryo.registrationRequired", "true"))
  def run(rdd: RDD[${type}], held: ${type}) = { rdd.map(x => (x, held)).groupByKey().collect(); ${body} }
}\n`;

export const PAST_A_LIMIT = {
  "parentheses/Job.java": javaJob("String", `int i = ${nested("(", "1", ")")};`),
  "generics/Job.java": javaJob(nested("java.util.List<", "String", ">")),
  "chain/Job.java": javaJob("String", `s${".map(x -> x)".repeat(N)};`),
  "blocks/Job.scala": scalaJob("String", nested("{", "1", "}", 2000)),
  "arguments/Job.scala": scalaJob("String", nested("List(\n        ", "1", ")", 490)),
  "branches/Job.scala": scalaJob("String", nested("if (true) 1 else\n", "1", "", 980)),
  "long-line/Job.scala": scalaJob("String", `Seq(${"1, ".repeat(N)}1)`),
  "lists/job.py": `import pyspark\nconf = pyspark.SparkConf().set("spark.a", ${nested("[", "1", "]")})\n`,
  "commands/submit.sh": `spark-submit --conf spark.a=${nested("$(echo ", "1", ")", 2000)} a.jar\n`,
  "elements/core-site.xml": `<configuration>${nested("<property>", "", "</property>")}</configuration>`,
  "angles/Job.java": javaJob("String", `a${"<a".repeat(N)};`),
  "levels/job.py": `from pyspark import StorageLevel\na = ${nested("[", "1", "]")}\n`,
  "lists/conf/config.yaml": `parallelism.default: 1\njobmanager.rpc.address: ${nested("[", "1", "]")}\n`,
};

/** Within the limits, or followed only so far. */
export const ENDLESS = {
  "cycle/Job.java": `${javaJob("A")}class A extends B { public A next; } class B extends A {} interface I extends J {} interface J extends I {}`,
  "own-member/Job.java": `${javaJob("A")}class A extends A.B implements A.B.C { static class B extends C {} }`,
  "bounds/Job.java": `${javaJob("A<?, ?>")}class A<T extends U, U extends T> { public T next; }`,
  "expanding/Job.java": `${javaJob("Job2.A<String>")}class Job2 { public static class A<T> { public A<A<T>> next; public A<T[]> other; } }`,
  "expanding-parent/Job.java": `${javaJob("A<String>", "Comparable<? super A<String>> c = new A<String>();")}class A<T> extends B<A<A<T>>> implements Comparable<Comparable<? super A<A<T>>>> {} class B<T> extends A<B<B<T>>> { public T next; }`,
  "long-line/Job.java": `${javaJob("C0")}${numbered(300, (i) => `class C${i} extends C${i + 1} { public C${i + 1} next; }`)}`,
  "diamonds/Job.java": `${javaJob("I0")}${numbered(60, (i) => `interface I${i} extends I${i + 1}, J${i + 1} {} interface J${i} extends I${i + 1}, J${i + 1} {}`)}`,
  "constants/Job.java": `${javaJob("String", "s.map(x -> x).uid(K.A).uid(K.S0);")}class K { static final String A = B + B, B = A + A; ${numbered(45, (i) => `static final String S${i} = S${i + 1} + S${i + 1};`)} static final String S45 = "x"; }`,
  "near-limit/Job.java": javaJob(
    "String",
    `s${".map(x -> x)".repeat(950)}; int i = ${nested("(", "1", ")", 950)};`,
  ),
  "lambdas/Job.java": javaJob(
    "String",
    `${nested("s.map(x -> ", "1", ")", 9).replace(/x/g, (_, at) => `x${at}`)};`,
  ),
  "variables/Job.java": javaJob(
    "String",
    `var s0 = s; ${numbered(1000, (i) => `var s${i + 1} = s${i}.map(x -> x);`)} s1000.print();`,
  ),
  "cycle/Job.scala": `${scalaJob("A")}class A extends B with T; class B extends A; trait T extends U; trait U extends T`,
  "aliases/Job.scala": `import O._\n${scalaJob("X", "a.map(f); f(1)")}object O { type X = List[Y]; type Y = X; val a = b; val b = a; def f(i: Int) = f(i) }`,
  "expanding/Job.scala": `${scalaJob("A[Int]")}case class A[T](next: A[A[T]], other: A[(T, T)])`,
  "near-limit/Job.scala": scalaJob("String", `rdd${".map(x => x)".repeat(480)}.collect()`),
  "near-arguments/Job.scala": scalaJob("String", nested("List {\n", "1", "}", 240)),
  "near-branches/Job.scala": scalaJob("String", nested("if (true) 1 else\n", "1", "", 485)),
  "values/Job.scala": scalaJob(
    "String",
    `val r0 = rdd\n${numbered(1000, (i) => `val r${i + 1} = r${i}.map(x => x)`)}\nr1000.collect()`,
  ),
  "doubling/Job.scala": scalaJob("String", `rdd${".map(x => (x, x))".repeat(40)}.collect()`),
  "doubling/Job.java": javaJob(
    "String",
    `var a0 = s; ${numbered(40, (i) => `var a${i + 1} = java.util.Map.of(a${i}, a${i});`)}`,
  ),
  "blanks/Job.java": `package ${" ".repeat(N)}!\n${javaJob("String")}`,
  "blanks/Dockerfile": `FROM flink:1.20${"\n".repeat(20 * N)}`,
  "blanks/lombok.config": "\n".repeat(20 * N),
  "constants/job.py": `import pyspark\nA = B + B\nB = A + A\npyspark.SparkConf().set(A, B)\n`,
  "parent/pom.xml": `<project><parent><groupId>a</groupId><artifactId>a</artifactId><version>1</version><relativePath>pom.xml</relativePath></parent><artifactId>a</artifactId><properties><a>\${a}\${a}</a></properties><dependencies><dependency><groupId>org.apache.flink</groupId><artifactId>flink-core</artifactId><version>\${a}</version></dependency></dependencies>${nested("<a>", "", "</a>")}</project>`,
  "gradle/build.gradle": `apply from: "build.gradle"\next.a = "$a$a"\n${nested("subprojects {", 'implementation "org.apache.flink:flink-core:$a"', "}")}`,
  "sbt/build.sbt": `val a = b + b\nval b = a + a\nlazy val p = project.dependsOn(p).settings(${nested("Seq(", '"org.apache.spark" %% "spark-core" % a', ")")})`,
  "comments/a.sql": `SET 'parallelism.default' = '1';\n${"/* '".repeat(N)}`,
  "blanks/spark-defaults.conf": `spark.executor.memory 1${" ".repeat(10 * N)}x\nspark.${"a.".repeat(N)}b 1`,
  "blanks/flink-conf.yaml": `taskmanager.memory.process.size: 1${" ".repeat(10 * N)}x\n${"{{".repeat(N)}`,
};
