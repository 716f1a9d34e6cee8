import { posix } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, toolkit, workspaceOf } from "../../../../test/support/tester";
import { applyEdits } from "../../features/edits";
import { menuTitle } from "../../features/menu-title";
import { registrationFixes } from "./register";

const IMPORTS = `import org.apache.spark.SparkConf; import org.apache.spark.SparkContext;
  import org.apache.spark.api.java.JavaSparkContext; import org.apache.spark.serializer.KryoRegistrator;
  import com.esotericsoftware.kryo.Kryo;`;
const KRYO = '.set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")';
const STRICT = `${KRYO}.set("spark.kryo.registrationRequired", "true")`;
const WIRED = `${KRYO}.set("spark.kryo.registrator", "shop.Own")`;

function scala(conf = KRYO, rest = "", shipped = "Order(1)", order = "case class Order(id: Int)") {
  return `//- shop/Job.scala
package shop
${order}
object Job {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf()${conf})
    sc.parallelize(Seq(${shipped})).collect()
  }
}
${rest}`;
}

function java(conf = KRYO, rest = "", visibility = "") {
  return `//- shop/Job.java
package shop;
public class Job {
\tstatic ${visibility} class Order { int id; }
\tpublic static void main(String[] args) {
\t\tnew JavaSparkContext(new SparkConf()${conf}).broadcast(new Order());
\t}
}
${rest}`;
}

/** Applies the preferred fix, which must leave the sources parsing and nothing to register. */
function fixed(fixture: string, eol = "\n") {
  const workspace = workspaceOf(fixture, { imports: IMPORTS, spark: "3.5", eol });
  const job = workspace.files().find(({ path }) => /\/Job\.\w+$/.test(path));
  const fixes = registrationFixes(job);
  applyEdits(workspace, fixes[0].edits());
  expect(registrationFixes(job)).toEqual([]);
  for (const { path, text } of workspace.files()) {
    const language = /\.(java|scala)$/.exec(path)?.[1] as "java" | "scala";
    if (language) expect(toolkit.parse(language, text).hasError, text).toBe(false);
  }
  const files = Object.fromEntries(
    workspace.files().map(({ path, text }) => [posix.basename(path), text]),
  );
  return {
    ...fixes[0],
    titles: fixes.map(({ title }) => title),
    files,
    paths: workspace.files().map(({ path }) => path),
  };
}

describe("a new registrator", () => {
  test("is written in Scala beside the job, and wired in", () => {
    const { title, safe, files, paths } = fixed(scala(STRICT));
    expect([title, safe]).toEqual(["Generate JobRegistrator with 2 classes and wire it in", true]);
    expect(paths).toContain(`${ROOT}/shop/JobRegistrator.scala`);
    expect(files["Job.scala"]).toContain('.set("spark.kryo.registrator", "shop.JobRegistrator")');
    expect(files["JobRegistrator.scala"]).toBe(`package shop

import com.esotericsoftware.kryo.Kryo
import org.apache.spark.serializer.KryoRegistrator

/** Add new classes at the end: the order decides their ids. */
class JobRegistrator extends KryoRegistrator {
  override def registerClasses(kryo: Kryo): Unit = {
    kryo.register(classOf[Order])
    kryo.register(classOf[Array[Order]])
  }
}
`);
  });

  test("is written in Java with the job's tabs and line endings", () => {
    const text = fixed(java(), "\r\n").files["JobRegistrator.java"];
    expect(text).toContain(
      "\tpublic void registerClasses(Kryo kryo) {\r\n\t\tkryo.register(Job.Order.class);\r\n\t}\r\n",
    );
    expect(text).not.toMatch(/(?<!\r)\n/);
  });

  test("is unsafe for a job that runs, which may get a registrator from outside the project", () => {
    expect(fixed(scala())).toMatchObject({
      safe: false,
      title: expect.stringContaining("it overrides a spark.kryo.registrator"),
    });
  });

  test("switches Kryo on, which is unsafe", () => {
    const { title, safe, files } = fixed(scala(""));
    expect([title, safe]).toEqual([
      expect.stringContaining("(unsafe: it switches the serializer to Kryo)"),
      false,
    ]);
    expect(files["Job.scala"]).toContain(KRYO);
  });

  test.each([
    ['"lib.Theirs"', '"lib.Theirs,shop.JobRegistrator"'],
    ["classOf[lib.Theirs].getName", 'classOf[lib.Theirs].getName + ",shop.JobRegistrator"'],
  ])("joins %s in the list", (before, after) => {
    expect(
      fixed(scala(`${KRYO}.set("spark.kryo.registrator", ${before})`)).files["Job.scala"],
    ).toContain(after);
  });

  test("is wired in by the code, since a shell reads the defaults too", () => {
    const { files } = fixed(
      scala(
        "",
        "//- spark-defaults.conf\nspark.serializer org.apache.spark.serializer.KryoSerializer\n",
      ),
    );
    expect(files["spark-defaults.conf"]).not.toContain("JobRegistrator");
    expect(files["Job.scala"]).toContain(
      'new SparkConf().set("spark.kryo.registrator", "shop.JobRegistrator")',
    );
  });

  test("leaves a file of its name alone", () => {
    const { files } = fixed(
      scala(KRYO, "//- shop/JobRegistrator.scala\npackage shop\nclass Notes\n"),
    );
    expect(files["JobRegistrator.scala"]).toMatch(/class Notes\n$/);
    expect(files["JobRegistrator2.scala"]).toContain("class JobRegistrator2");
  });

  test("is not written twice when the first has lost its wiring", () => {
    const first = fixed(scala()).files["JobRegistrator.scala"];
    const { files } = fixed(scala(KRYO, `//- shop/JobRegistrator.scala\n${first}`));
    expect(Object.keys(files)).toHaveLength(2);
    expect(files["JobRegistrator.scala"].match(/classOf\[Order]/g)).toHaveLength(1);
  });
});

describe("naming", () => {
  test.each([
    ["case class Box[T](item: T)", "Box(1)", "classOf[Array[Box[_]]]"],
    ["object Model { case class Order(id: Int) }", "Model.Order(1)", "classOf[Model.Order]"],
    [
      "private case class Order(id: Int)",
      "Order(1)",
      'Class.forName("[Lshop.Order;", false, loader)',
    ],
    [
      "case object Empty; case class Order(e: Empty.type)",
      "Order(Empty)",
      'Class.forName("shop.Empty$", false, loader)',
    ],
    ["case class Order(at: java.time.LocalDate)", "Order(null)", "classOf[java.time.LocalDate]"],
    ["case class Order(grid: Array[Array[Float]])", "Order(null)", "classOf[Array[Array[Float]]]"],
    [
      "case class Order(n: BigInt)",
      "Order(null)",
      'Class.forName("scala.math.BigInt", false, loader)',
    ],
    ["import lib.Point; case class Order(at: Point)", "Order(null)", "classOf[lib.Point]"],
    [
      "private case class Thread(id: Int)",
      "Thread(1)",
      "val loader = java.lang.Thread.currentThread()",
    ],
  ])("%s", (declarations, shipped, expected) => {
    expect(fixed(scala(KRYO, "", shipped, declarations)).files["JobRegistrator.scala"]).toContain(
      expected,
    );
  });

  test("a keyword in a package is quoted", () => {
    const { files } = fixed(
      scala(
        KRYO,
        "//- shop/type/Sku.java\npackage shop.type;\npublic class Sku {}",
        "new shop.`type`.Sku()",
      ),
    );
    expect(files["JobRegistrator.scala"]).toContain("classOf[shop.`type`.Sku]");
  });

  test("Java loads a private class through the context's loader", () => {
    expect(fixed(java(KRYO, "", "private")).files["JobRegistrator.java"]).toContain(`\t\ttry {
\t\t\tClassLoader loader = Thread.currentThread().getContextClassLoader();
\t\t\tkryo.register(Class.forName("shop.Job$Order", false, loader));
\t\t} catch (ClassNotFoundException e) {`);
  });
});

describe("a registrator that exists", () => {
  const own = (body: string) =>
    `//- shop/Own.scala\npackage shop\nclass Own extends KryoRegistrator {\n  def registerClasses(k: Kryo): Unit =${body}\n}\n`;
  const [old, added] = [
    "k.register(classOf[Array[Order]])",
    "\n    k.register(classOf[Order])\n  }",
  ];

  test.each([
    [` {\n    ${old} // first\n  }`, ` {\n    ${old} // first${added}`],
    [` { ${old} }`, ` { ${old}${added}`],
    [` ${old}`, ` {\n    ${old}${added}`],
    [`\n    ${old}`, ` {\n    ${old}${added}`],
    [`\n    k.reset()\n    ${old}`, ` {\n    k.reset()\n    ${old}${added}`],
    [`\n    for (n <- 1 to 2)\n      ${old}`, ` {\n    for (n <- 1 to 2)\n      ${old}${added}`],
    [` /* a = b */ ${old}`, ` { /* a = b */\n    ${old}${added}`],
  ])("is only appended to: %j", (before, after) => {
    const { titles, files } = fixed(scala(WIRED, own(before)));
    expect(titles).toEqual(["Register 1 class in Own"]);
    expect(files["Own.scala"]).toContain(`Unit =${after}\n}\n`);
  });

  test("is completed and wired in, where no setting names it", () => {
    const { titles, safe, files } = fixed(scala(KRYO, own(` ${old}`)));
    expect([titles, safe]).toEqual([
      [expect.stringMatching(/^Complete Own and wire it in \(unsafe/)],
      false,
    ]);
    expect(files["Own.scala"]).toContain(old + added);
    expect(files["Job.scala"]).toContain(WIRED);
  });

  test("keeps its own variables", () => {
    const registrator = `//- shop/Own.java\npackage shop;\npublic class Own implements KryoRegistrator {
  public void registerClasses(Kryo kryo) {\n    int loader = 0;\n  }\n}\n`;
    expect(fixed(java(WIRED, registrator, "private")).files["Own.java"]).toContain(
      "int loader = 0;\n    try {\n      ClassLoader loader2 =",
    );
  });
});

describe("the mechanism in use comes first", () => {
  test.each([
    [
      scala(".registerKryoClasses(Array(classOf[Order]))"),
      "Array(classOf[Order], classOf[Array[Order]])",
    ],
    [
      scala(".registerKryoClasses(Array(\n      classOf[Order]\n    ))"),
      "classOf[Order],\n      classOf[Array[Order]]\n",
    ],
    [java(".registerKryoClasses(new Class<?>[] {Job.class})"), "{Job.class, Job.Order.class}"],
    [
      scala(`${KRYO}.set("spark.kryo.classesToRegister", "shop.Order")`),
      '"shop.Order,[Lshop.Order;"',
    ],
  ])("case %#", (fixture, expected) => {
    const { titles, files } = fixed(fixture);
    expect(titles).toEqual([
      expect.stringMatching(/^Add 1 class to/),
      expect.stringMatching(/^Generate/),
    ]);
    expect(Object.values(files)).toEqual([expect.stringContaining(expected)]);
  });

  test("unless Java cannot name a class there", () => {
    const { titles } = fixed(
      java(".registerKryoClasses(new Class<?>[] {Job.class})", "", "private"),
    );
    expect(titles).toEqual([
      expect.stringMatching(/^Generate JobRegistrator with 1 class and wire it in/),
    ]);
  });
});

test("a fix for several jobs names their risk once, at its end", () => {
  const main = (name) => `//- ${name}.scala
object ${name} {
  def main(args: Array[String]): Unit = Shared.run(new SparkContext(new SparkConf()${KRYO}))
}
`;
  const shared = `//- Shared.scala
case class Rate(n: Int)
object Shared { def run(sc: SparkContext): Unit = sc.broadcast(Rate(1)) }`;
  const workspace = workspaceOf(main("A") + main("B") + shared, { imports: IMPORTS, spark: "3.5" });
  const [fix] = registrationFixes(workspace.file(posix.join(ROOT, "Shared.scala")));
  expect(fix.steps).toMatch(/^Generate ARegistrator [^(]*; Generate BRegistrator [^(]*$/);
  expect(menuTitle(fix).title).toMatch(/^Register in 2 jobs \(unsafe: it overrides [^;]*\)$/);
});
