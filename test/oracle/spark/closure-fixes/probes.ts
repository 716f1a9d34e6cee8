// Runs many small classes on one SparkContext. Each is `Probe` in a package of its own, and `run`
// takes an RDD of 1, 2 and 3.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { SparkMinor } from "../../../../scripts/support/releases";
import { draftFixes } from "../../../../server/src/cli/fixer";
import { RULES } from "../../../../server/src/rules";
import { findings } from "../../../../server/src/features/findings";
import { Workspace } from "../../../../server/src/project/workspace";
import { straysOfLog } from "../../../support/logged-failures";
import { scratch } from "../../../support/scratch";
import { toolkit } from "../../../support/tester";
import { runJobs } from "../harness";

export type Language = "java" | "scala";

export interface Probe {
  /** What it is made of, for the messages of the test. */
  name: string;
  language: Language;
  /** Without the package and the imports. */
  code: string;
  eol: string;
}

export interface Result<P extends Probe> {
  probe: P;
  /** The errors, before any fix. */
  errors: { rule: string; fixes: { title: string; safe: boolean }[] }[];
  /** The messages of the errors that the fixes have left. */
  left: string[];
  original: string;
  fixed: string;
  /**
   * What `run` gives or throws: as written, after the fixes, and as written on an RDD that
   * serializes nothing.
   */
  before: string;
  after: string;
  right: string;
  /** Where `explain` does not follow `check`, given what the probe threw as written. */
  strays: string[];
}

const IMPORTS = {
  java: "import java.util.*;\nimport java.util.function.Supplier;\nimport org.apache.spark.api.java.JavaRDD;",
  scala: "import scala.collection.mutable.ArrayBuffer\nimport org.apache.spark.rdd.RDD",
};

/** Tells the analysis that the job keeps the Java serializer. */
const MAIN = `import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
class Main {
  public static void main(String[] args) { new Probe().run(new JavaSparkContext(new SparkConf()).emptyRDD()); }
}`;

/** As lazy as Spark's, so a function reads its fields when an action runs. */
const UNSERIALIZED = {
  "plain/JavaRDD.java": `package plain;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;
public class JavaRDD<T> {
  private final Supplier<Stream<T>> items;
  public JavaRDD(Supplier<Stream<T>> items) { this.items = items; }
  public <R> JavaRDD<R> map(Function<T, R> f) { return new JavaRDD<>(() -> items.get().map(f)); }
  public JavaRDD<T> filter(Predicate<T> f) { return new JavaRDD<>(() -> items.get().filter(f)); }
  public JavaRDD<T> repartition(int n) { return this; }
  public List<T> collect() { return items.get().collect(Collectors.toList()); }
  public long count() { return collect().size(); }
  public T reduce(BinaryOperator<T> f) { return items.get().reduce(f).get(); }
  public void foreach(Consumer<T> f) { items.get().forEach(f); }
}`,
  "plain/RDD.scala": `package plain
import scala.reflect.ClassTag
class RDD[T: ClassTag](items: () => List[T]) {
  def map[R: ClassTag](f: T => R): RDD[R] = new RDD(() => items().map(f))
  def filter(f: T => Boolean): RDD[T] = new RDD(() => items().filter(f))
  def repartition(n: Int): RDD[T] = this
  def collect(): Array[T] = items().toArray
  def count(): Long = items().size
  def reduce(f: (T, T) => T): T = items().reduce(f)
  def foreach(f: T => Unit): Unit = items().foreach(f)
}
object Inputs {
  def unserialized(): RDD[Int] = new RDD(() => List(1, 2, 3))
  def real(context: org.apache.spark.SparkContext): org.apache.spark.rdd.RDD[Int] = context.parallelize(List(1, 2, 3), 1)
}`,
};

function driver(packages: string[], output: string) {
  return `import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import org.apache.spark.api.java.JavaSparkContext;
public class Driver {
  public static void main(String[] args) throws Exception {
    JavaSparkContext context = new JavaSparkContext();
    List<Integer> numbers = Arrays.asList(1, 2, 3);
    List<Object> inputs = List.of(context.parallelize(numbers, 1), plain.Inputs.real(context.sc()),
        new plain.JavaRDD<Integer>(numbers::stream), plain.Inputs.unserialized());
    Map<String, String> results = new TreeMap<>();
    for (String name : ${JSON.stringify(packages.join(" "))}.split(" ")) {
      Class<?> probe = Class.forName(name + ".Probe");
      Method run = Arrays.stream(probe.getMethods()).filter(each -> each.getName().equals("run")).findFirst().get();
      Object input = inputs.stream().filter(run.getParameterTypes()[0]::isInstance).findFirst().get();
      try {
        results.put(name, String.valueOf(run.invoke(probe.getConstructor().newInstance(), input)));
      } catch (InvocationTargetException e) {
        results.put(name, "failed: " + e.getCause());
        results.put(name + ".trace", org.apache.spark.util.Utils.exceptionString(e.getCause()));
      }
    }
    new com.fasterxml.jackson.databind.ObjectMapper().writeValue(Paths.get(${JSON.stringify(output)}).toFile(), results);
  }
}`;
}

/**
 * Fixes the probes as `kryolens check --fix --unsafe-fixes` does, with the rules on Java
 * serialization, and runs each three ways.
 */
export async function runProbes<P extends Probe>(
  minor: SparkMinor,
  probes: P[],
): Promise<Result<P>[]> {
  const pathOf = (top: string, i: number) => `${top}/p${i}/Probe.${probes[i].language}`;
  const originals = probes.map(({ language, code, eol }, i) =>
    `package before.p${i};\n\n${IMPORTS[language]}\n\n${code}\n`.replaceAll("\n", eol),
  );
  const folder = scratch(
    Object.fromEntries(originals.map((text, i) => [pathOf("before", i), text])),
  );
  const rules = RULES.filter(({ id }) => /^spark\/.*not-serializable$/.test(id));
  const open = (i: number) => {
    const path = join(folder, pathOf("before", i));
    const workspace = new Workspace(toolkit);
    workspace.overrides.set({ spark: minor });
    workspace.setFile(path, originals[i]);
    workspace.setFile(join(path, "../Main.java"), `package before.p${i};\n${MAIN}`);
    return { path, workspace };
  };
  const analysed = originals.map((original, i) => {
    const { path, workspace } = open(i);
    const find = () => findings(workspace, rules);
    const errors = find().map(({ rule, fixes }) => ({
      rule,
      fixes: fixes().map(({ title, safe }) => ({ title, safe })),
    }));
    // Switching to Kryo is another kind of fix.
    const findWithoutKryo = () =>
      find().map((each) => ({
        ...each,
        fixes: () => each.fixes().filter(({ title }) => !title.includes("Kryo")),
      }));
    draftFixes(workspace, findWithoutKryo, true);
    return {
      probe: probes[i],
      errors,
      left: find().map(({ message }) => message),
      original,
      fixed: workspace.file(path)!.text,
    };
  });
  const sources = analysed.flatMap(({ original, fixed }, i) => [
    [pathOf("before", i), original],
    [
      pathOf("right", i),
      original
        .replace("before.", "right.")
        .replace(/org\.apache\.spark\.(?:api\.java|rdd)\./, "plain."),
    ],
    ...(fixed === original ? [] : [[pathOf("after", i), fixed.replace("before.", "after.")]]),
  ]);
  const output = join(folder, "results.json");
  const packages = sources.map(([path]) => path.split("/").slice(0, 2).join("."));
  const files = {
    ...Object.fromEntries(sources),
    ...UNSERIALIZED,
    "Driver.java": driver(packages, output),
  };
  const [{ status, cause }] = await runJobs(minor, [{ main: "Driver", files }]);
  if (status !== "ran") {
    const culprits = sources.filter(([path]) => cause.includes(path)).map(([, text]) => text);
    throw new Error([`the probes are ${status}: ${cause}`, ...culprits.slice(0, 5)].join("\n\n"));
  }
  const results = JSON.parse(readFileSync(output, "utf8"));
  const straysOf = (i: number) => {
    const trace = results[`before.p${i}.trace`];
    if (!trace) return [];
    const { workspace } = open(i);
    return straysOfLog(workspace, trace, findings(workspace, rules));
  };
  return analysed.map((each, i) => {
    const before = results[`before.p${i}`];
    return {
      ...each,
      before,
      after: results[`after.p${i}`] ?? before,
      right: results[`right.p${i}`],
      strays: straysOf(i),
    };
  });
}
