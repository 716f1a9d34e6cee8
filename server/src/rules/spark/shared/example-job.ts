// The sample job that the manual pages of the Spark rules are built from.

/** A manual page's example: a Scala job with `conf` chained to its `SparkConf`. */
export function exampleJob(declarations: string, conf: readonly string[], work: string): string {
  return `import org.apache.spark.{SparkConf, SparkContext}

${declarations && `${declarations}\n\n`}object Job {
  def main(args: Array[String]): Unit = {
    val conf = ${["new SparkConf()", ...conf].join("\n      .")}
    val lines = new SparkContext(conf).textFile(args(0))
    ${work}
  }
}
`;
}

export const EXAMPLE = {
  order: "case class Order(id: String)",
  shuffle: "lines.map(id => Order(id)).repartition(8).saveAsTextFile(args(1))",
  kryo: 'set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")',
  required: 'set("spark.kryo.registrationRequired", "true")',
  registered: "registerKryoClasses(Array(classOf[Order]))",
};
