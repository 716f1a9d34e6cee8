// The compilers and Kryo judge whether a generated registrator names the classes that it is meant
// to.
import { expect, test } from "vitest";
import { newRegistrator } from "../../server/src/fixes/spark/registrator";
import { parsed } from "../../server/src/semantic/classpath/classes";
import { fileOf, workspaceOf } from "../support/tester";
import { runJobs } from "./spark/harness";

const SOURCES = {
  "shop/Model.scala": `package shop
case class Box[T <: Comparable[T], U](item: T)
case class Wrap[F[_]](item: F[Int])
case class Meter(value: Int) extends AnyVal
case object Empty
case class Thread(id: Int)
case class Kryo(id: Int)
case class +:+(id: Int)
class Outer { class Inner }
object Outer { case class Nested(id: Int); private class Hidden; object Deep { class Down; case object Leaf } }
`,
  "shop/Parts.java": `package shop;
public class Parts<T> { public static class Open<U> {} static class Near {} private static class Shut {} public class Inner {} }
`,
  "shop/type/Sku.java":
    "package shop.type;\npublic class Sku { static class Far {} public enum Size { S } }\n",
  "shop/goto/Stop.scala": "package shop.goto\nclass Stop\n",
};

const ELEMENTS = [
  ...[
    "Box",
    "Wrap",
    "Meter",
    "Empty$",
    "Thread",
    "Kryo",
    "$plus$colon$plus",
    "Outer$Inner",
    "Outer$Nested",
    "Outer$Hidden",
  ],
  ...[
    "Outer$Deep$Down",
    "Outer$Deep$Leaf$",
    "Parts",
    "Parts$Open",
    "Parts$Near",
    "Parts$Shut",
    "Parts$Inner",
  ],
  ...["type.Sku", "type.Sku$Far", "type.Sku$Size", "goto.Stop"],
].map((name) => `shop.${name}`);
const LIBRARY = [
  "java.util.HashMap",
  "java.util.RegularEnumSet",
  "java.util.Collections$EmptyList",
  "scala.math.BigInt",
];
const NAMES = [
  ...[...ELEMENTS, ...LIBRARY].flatMap((name) => [name, `[L${name};`]),
  "[[F",
  "[[[Lshop.Box;",
];

const check = (name: string, registrator: string) => `package shop;
public class ${name} {
  public static void main(String[] args) throws Exception {
    var conf = new org.apache.spark.SparkConf().set("spark.kryo.registrator", "shop.${registrator}");
    var kryo = new org.apache.spark.serializer.KryoSerializer(conf).newKryo();
    for (String name : new String[] {${NAMES.map((each) => `"${each}"`).join(", ")}})
      if (kryo.getClassResolver().getRegistration(Class.forName(name)) == null) throw new IllegalStateException(name);
  }
}`;

test("awkward classes are registered from Scala and from Java", async () => {
  const workspace = workspaceOf(
    Object.entries(SOURCES).reduce((all, [path, text]) => `${all}//- ${path}\n${text}`, ""),
  );
  const symbols = workspace.files().flatMap((file) => parsed(file).classes);
  const needs = NAMES.map((className) => {
    return {
      className,
      symbol: symbols.find(({ name }) => name === className.replace(/^\[+L|;$/g, "")),
    };
  });
  const beside = (path: string, name: string) =>
    newRegistrator(parsed(fileOf(workspace, path)), name, needs);
  const inScala = {
    "shop/S.scala": beside("shop/Model.scala", "S"),
    "shop/CheckS.java": check("CheckS", "S"),
  };
  const inJava = {
    "shop/J.java": beside("shop/Parts.java", "J"),
    "shop/CheckJ.java": check("CheckJ", "J"),
  };
  const outcomes = await runJobs("3.5", [
    { main: "shop.CheckS", files: { ...SOURCES, ...inScala } },
    { main: "shop.CheckJ", files: inJava },
  ]);
  expect(outcomes.map(({ status, cause }) => (status === "ran" ? status : cause))).toEqual([
    "ran",
    "ran",
  ]);
});
