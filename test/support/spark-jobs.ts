// Small Spark jobs for the tests of the rules about serializers.
import type { Rule } from "../../server/src/rules/rule";
import { check } from "./tester";

export const KRYO = '.set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")';
export const STRICT = `${KRYO}.set("spark.kryo.registrationRequired", "true")`;
export const WIRED = `${KRYO}.set("spark.kryo.registrator", "R")`;

/** A mark for what starts in the third column of the line above. */
export const mark = (finding: string) => (finding ? `\n//^... ${finding}` : "");

export function checkScalaJob(rules: Rule[], conf: string, work: string, more = "", spark = "3.5") {
  const imports =
    "import org.apache.spark._; import org.apache.spark.serializer._; import com.esotericsoftware.kryo.Kryo;";
  const main = `object Job { def main(args: Array[String]): Unit = {
val conf = new SparkConf()${conf}
val sc = new SparkContext(conf)
val orders = sc.textFile("in").map(id => Order(id, Address(id)))
${work}
} }`;
  const model = "case class Address(city: String); case class Order(id: String, to: Address)";
  return check(`//- Job.scala\n${model}\n${main}\n${more}`, { rules, imports, spark });
}

export function checkJavaJob(rules: Rule[], conf: string, work: string, more = "") {
  const imports = `import org.apache.spark.*; import org.apache.spark.api.java.*; import org.apache.spark.serializer.*;
    import com.esotericsoftware.kryo.Kryo;`;
  const main = `public class Job { public static void main(String[] args) {
JavaRDD<String> lines = new JavaSparkContext(new SparkConf()${conf}).textFile("in");
${work}
} }`;
  return check(`//- Job.java\n${main}\n${more}`, { rules, imports, spark: "3.5" });
}

export const shuffle = (finding = "", rdd = "orders") =>
  `${rdd}\n .repartition(2)${mark(finding)}\n.count();`;
export const scalaRegistrator = (
  header: string,
  finding = "",
  body = "kryo.register(classOf[Order]); kryo.register(classOf[Address])",
) =>
  `${header.replace(" R", "\n  R")} extends KryoRegistrator {${mark(finding)}\ndef registerClasses(kryo: Kryo): Unit = { ${body} }\n}`;

/** A setting that chooses Kryo, with a mark on its key. */
export const markedKryo = (finding: string) =>
  `.set(\n "spark.serializer",${mark(finding)}\n"org.apache.spark.serializer.KryoSerializer")`;
