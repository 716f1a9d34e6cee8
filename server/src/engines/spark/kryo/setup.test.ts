import { describe, expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../../test/support/tester";
import { kryoSetupFor } from "./setup";

const KRYO = "org.apache.spark.serializer.KryoSerializer";
const SCALA =
  "import org.apache.spark._; import org.apache.spark.serializer._; import com.esotericsoftware.kryo.Kryo;";
const JAVA = `import org.apache.spark.*; import org.apache.spark.api.java.*; import org.apache.spark.serializer.*;
  import com.esotericsoftware.kryo.Kryo; import java.util.*;`;

function setupOf(fixture: string, path: string) {
  const imports = path.endsWith(".java") ? JAVA : SCALA;
  return kryoSetupFor(fileOf(workspaceOf(fixture, { imports, spark: "3.5" }), path));
}

function scalaMain(name: string, conf: string, work = "") {
  return `object ${name} { def main(args: Array[String]): Unit = { val sc = new SparkContext(${conf}); ${work} } }`;
}

function inScala(body: string, more = "") {
  const main = scalaMain(
    "Job",
    'new SparkConf().set("spark.kryo.registrator", classOf[R].getName)',
  );
  const registrator = `class R extends KryoRegistrator { def registerClasses(kryo: Kryo): Unit = {\n${body}\n} }`;
  return setupOf(
    `//- Job.scala\npackage p\nclass A; class B; object O\n${main}\n${registrator}\n${more}`,
    "Job.scala",
  );
}

function inJava(body: string, more = "", parent = "implements KryoRegistrator") {
  return setupOf(
    `//- Job.java
package p;
public class Job {
  static class A {} static class B {}
  public static void main(String[] args) { new JavaSparkContext(new SparkConf().set("spark.kryo.registrator", R.class.getName())); }
  public static class R ${parent} { public void registerClasses(Kryo kryo) { ${body} } }
  ${more}
}`,
    "Job.java",
  );
}

describe("a Scala registrator", () => {
  test.each([
    [
      "kryo.register(classOf[A]); kryo.register(classOf[Array[Array[B]]]); kryo.register(classOf[Array[Int]])",
      "p.A [[Lp.B; [I",
    ],
    ['kryo.register(O.getClass); kryo.register(Class.forName("x.Y$Z"))', "p.O$ x.Y$Z"],
    ["Seq(classOf[A], classOf[B]).foreach(kryo.register)", "p.A p.B"],
    ["(classOf[A] :: (classOf[B] :: Nil)).foreach(kryo.register(_))", "p.A p.B"],
    [
      'for (n <- List("x.A") ++ Seq("x.B")) kryo.register(Class.forName(s"[L$n;"))',
      "[Lx.A; [Lx.B;",
    ],
    ['Array("x.A").map(Class.forName).foreach { c => kryo.register(c) }', "x.A"],
    [
      "def add(c: Class[_]): Unit = kryo.register(c)\nadd(classOf[A])\nSeq(classOf[B]).foreach(add)",
      "p.A p.B",
    ],
    ["Helper.add(kryo, Helper.All: _*)", "p.A p.B"],
    ["new Other().registerClasses(kryo)", "p.B"],
  ])("%s", (body, classes) => {
    const more = `object Helper { val All = Seq(classOf[A], classOf[B]); def add(k: Kryo, all: Class[_]*): Unit = all.foreach(c => k.register(c)) }
class Other extends KryoRegistrator { def registerClasses(k: Kryo): Unit = k.register(classOf[B]) }`;
    expect(inScala(body, more)).toMatchObject({ complete: true, registered: classes.split(" ") });
  });

  test.each([
    'kryo.register(Class.forName(sys.env("C")))',
    "new com.acme.Registrar().apply(kryo)",
    "com.acme.All.classes.foreach(kryo.register)",
    "Seq(new com.acme.Registrar).foreach(_.registerClasses(kryo))",
    "import kryo._\nregister(com.acme.All.first)",
    "registerClasses(kryo)",
    "kryo.register(classOf[A]",
  ])("cannot be read to its end: %s", (body) => {
    expect(inScala(body).complete).toBe(false);
  });
});

describe("a Java registrator", () => {
  test.each([
    ["kryo.register(A.class); kryo.register(B[].class, 100);", "p.Job$A [Lp.Job$B;"],
    ["for (Class<?> c : new Class<?>[] {A.class, B.class}) kryo.register(c);", "p.Job$A p.Job$B"],
    ["Arrays.asList(A.class, B.class).forEach(kryo::register);", "p.Job$A p.Job$B"],
    ["java.util.stream.Stream.of(A.class).forEach(c -> kryo.register(c));", "p.Job$A"],
    [
      "List<Class<?>> all = new ArrayList<>(); all.add(B.class); for (Class<?> c : all) kryo.register(c);",
      "p.Job$B",
    ],
    ["both(kryo, A.class);", "p.Job$A [Lp.Job$A;"],
    [
      'try { kryo.register(Class.forName("x." + "Y")); } catch (Exception e) { throw new RuntimeException(e); }',
      "x.Y",
    ],
  ])("%s", (body, classes) => {
    const more = `static void both(Kryo k, Class<?> c) { k.register(c); k.register(java.lang.reflect.Array.newInstance(c, 0).getClass()); }`;
    expect(inJava(body, more)).toMatchObject({ complete: true, registered: classes.split(" ") });
  });

  test("runs its parent first", () => {
    const parent =
      "public static class Base implements KryoRegistrator { public void registerClasses(Kryo k) { k.register(B.class); } }";
    const setup = inJava(
      "super.registerClasses(kryo); kryo.register(A.class);",
      parent,
      "extends Base",
    );
    expect(setup).toMatchObject({ complete: true, registered: ["p.Job$B", "p.Job$A"] });
    expect(inJava("super.registerClasses(kryo);", "", "extends com.acme.Base").complete).toBe(
      false,
    );
  });

  test("gives classes serializers, and may require registration", () => {
    const setup = inJava(`kryo.register(A.class, new Own()); kryo.register(B.class, 7);
      kryo.addDefaultSerializer(Date.class, Own.class); kryo.setRegistrationRequired(true);`);
    expect(
      ["p.Job$A", "p.Job$B", "java.util.Date"].map((name) => setup.hasSerializer(name)),
    ).toEqual([true, false, true]);
    expect(setup.registrationRequired).toBe(true);
  });
});

describe("the job of a file", () => {
  const strict = (name: string) =>
    `new SparkConf().set("spark.kryo.registrationRequired", "true").registerKryoClasses(Array(classOf[${name}]))`;
  const project = `//- One.scala\nclass A; ${scalaMain("One", strict("A"), "Shared.run(); Own.run()")}
//- Two.scala\n${scalaMain("Two", "new SparkConf()", "Shared.run(); new A")}
//- Shared.scala\nobject Shared { def run() = 1 }
//- Own.scala\nobject Own { def run() = 1 }`;

  test.each([
    ["One.scala", { serializer: "kryo", registrationRequired: true, registered: ["A"] }],
    ["Two.scala", { serializer: "java", registrationRequired: false, registered: [] }],
    ["Own.scala", { serializer: "kryo", registrationRequired: true }],
    ["Shared.scala", { serializer: undefined, registrationRequired: undefined }],
  ])("%s", (path, expected) => {
    expect(setupOf(project, path)).toMatchObject(expected);
  });

  test("takes the settings that a helper makes", () => {
    const fixture = `//- Job.scala\n${scalaMain("Job", "Confs.strict()")}\n//- Confs.scala\nobject Confs { def strict() = ${strict("String")} }`;
    expect(setupOf(fixture, "Job.scala")).toMatchObject({
      serializer: "kryo",
      registrationRequired: true,
      complete: true,
    });
  });

  test("takes only the command that runs it", () => {
    const fixture = `//- One.scala\n${scalaMain("One", "new SparkConf()")}\n//- Two.scala\n${scalaMain("Two", "new SparkConf()")}
//- run.sh
spark-submit --class One --conf spark.serializer=${KRYO} --conf spark.kryo.classesToRegister=a.B,a.C app.jar
spark-submit --class Two app.jar`;
    expect(setupOf(fixture, "One.scala")).toMatchObject({
      serializer: "kryo",
      registered: ["a.B", "a.C"],
      complete: true,
    });
    expect(setupOf(fixture, "Two.scala")).toMatchObject({ serializer: "java", registered: [] });
  });

  test.each(["com.acme.Confs.load()", 'new SparkConf().set(args(0), "x")'])(
    "is unknown with %s",
    (conf) => {
      expect(setupOf(`//- Job.scala\n${scalaMain("Job", conf)}`, "Job.scala")).toMatchObject({
        serializer: undefined,
        complete: false,
      });
    },
  );

  test("is unknown in a library", () => {
    expect(setupOf("//- Lib.scala\nobject Lib", "Lib.scala")).toMatchObject({
      serializer: undefined,
      complete: false,
    });
  });

  test("is unknown where a library only fetches the running session", () => {
    const fixture =
      "//- Lib.scala\nclass Lib { lazy val spark = org.apache.spark.sql.SparkSession.builder().getOrCreate() }";
    expect(setupOf(fixture, "Lib.scala").serializer).toBeUndefined();
  });

  test("is unknown where a scheduler's file names the key", () => {
    const fixture = `//- Job.scala\n${scalaMain("Job", "new SparkConf()")}\n//- dag.py\nsubmit(conf={"spark.serializer": KRYO})`;
    expect(setupOf(fixture, "Job.scala").serializer).toBeUndefined();
  });

  test("has GraphX's classes", () => {
    const conf =
      "{ val conf = new SparkConf(); graphx.GraphXUtils.registerKryoClasses(conf); conf }";
    const setup = setupOf(`//- Job.scala\n${scalaMain("Job", conf)}`, "Job.scala");
    expect(setup).toMatchObject({ serializer: "kryo", complete: true });
    expect(setup.registered).toContain("org.apache.spark.graphx.Edge");
  });
});
