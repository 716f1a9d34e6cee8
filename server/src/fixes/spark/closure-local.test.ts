// What the fix writes. `test/oracle/spark/closure-fixes` compiles and runs it in many more
// surroundings.
import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { closureNotSerializable } from "../../rules/spark/closure-not-serializable";
import { applyEdits } from "../../features/edits";
import { findings } from "../../features/findings";

const IMPORTS = {
  java: "import org.apache.spark.api.java.*;",
  scala: "import org.apache.spark.rdd.RDD;",
};

/** The file after all fixes at once, or undefined where its findings have none. */
function fixed(language: "java" | "scala", code: string, more = "") {
  const workspace = workspaceOf(`//- Job.${language}\n${code}\n${more}`, {
    spark: "3.5",
    imports: IMPORTS[language],
  });
  const found = findings(workspace, [closureNotSerializable]);
  expect(found).not.toEqual([]);
  const edits = found.flatMap((finding) => finding.fixes().flatMap((fix) => fix.edits()));
  applyEdits(workspace, edits);
  return edits.length > 0 ? fileOf(workspace, `Job.${language}`).text : undefined;
}

test("a loop's body gets braces, and its comments stay with it", () => {
  const code = `class Job {
  int rate;
  void run(JavaRDD<Integer> ns) {
    for (rate = 1; rate < 3; rate++) // each rate
      // scales
      ns.map(n -> n * rate).count(); // runs
  }
}`;
  expect(fixed("java", code)).toContain(`
    for (rate = 1; rate < 3; rate++) { // each rate
      int localRate = this.rate;
      // scales
      ns.map(n -> n * localRate).count(); // runs
    }
  }`);
});

test("fixes that are applied together take different names", () => {
  const code =
    "class Job { int rate; void run(JavaRDD<Integer> ns, int localRate) { ns.map(n -> rate); ns.map(n -> -rate); } }";
  expect(fixed("java", code)).toContain(
    "int localRate2 = this.rate; ns.map(n -> localRate2); int localRate3 = this.rate; ns.map(n -> -localRate3);",
  );
});

test("a lambda that fits two overloads keeps its body", () => {
  const code = `class Job { final Long rate = 2L;
    Object run(JavaRDD<Long> ns, java.util.concurrent.ExecutorService pool) { return pool.submit(() -> ns.map(n -> rate).count()); } }`;
  expect(fixed("java", code)).toContain(
    "Long localRate = this.rate; return pool.submit(() -> ns.map(n -> localRate).count());",
  );
});

test("a result that lives on has no copy of a field that another file assigns", () => {
  const job = "class Job { var rate = 1; def scale(ns: RDD[Int]) = ns.map(_ * rate) }";
  expect(fixed("scala", job)).toContain("= { val localRate = this.rate; ns.map(_ * localRate) }");
  expect(
    fixed("scala", job, "//- Tuner.scala\nobject Tuner { def tune(job: Job) = job.rate += 1 }"),
  ).toBeUndefined();
  expect(
    fixed("scala", job, "//- Tuner.java\nclass Tuner { void tune(Job job) { job.rate_$eq(2); } }"),
  ).toBeUndefined();
});

test("a constructor's own assignment is over before the copy", () => {
  const code = `class Job { final int rate; JavaRDD<Integer> scaled;
    Job(JavaRDD<Integer> ns, int given) { rate = given; scaled = ns.map(n -> n * this.rate); } }`;
  expect(fixed("java", code)).toContain("rate = given; int localRate = this.rate; scaled =");
});

test.each([
  "class Job(rate: => Int) { def run(ns: RDD[Int]) = ns.map(_ * rate) }",
  "class Job(rate: Int) { class Row(n: Int); def run(ns: RDD[Int]) = ns.map(n => new Row(n * rate)) }",
  "class Tally extends Serializable { var n = 0; def note() = n += 1 }\nclass Job(tally: Tally) { def run(ns: RDD[Int]) = ns.foreach(_ => tally.note()) }",
  "class Job(counts: Array[Int]) { def run(ns: RDD[Int]) = ns.foreach(n => counts(n) += 1) }",
  "class Job(counts: Array[Int]) { def run(ns: RDD[Int]) = ns.foreach(n => counts(n) = 1) }",
  "class Job(ns: RDD[Int]) { var rate = 1; def run() = { val a = ns.map(_ * rate); a.count(); rate = 2; a.count() } }",
])("there is none for %j", (code) => {
  expect(fixed("scala", code)).toBeUndefined();
});

test("an accumulator and an inherited field are copied", () => {
  const code = `class Base { protected val rate = 2 }
class Job(sum: org.apache.spark.util.LongAccumulator) extends Base { def run(ns: RDD[Int]) = ns.foreach(n => sum.add(n * rate)) }`;
  expect(fixed("scala", code)).toContain("ns.foreach(n => localSum.add(n * localRate))");
});
