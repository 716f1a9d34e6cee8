/** A Spark job that requires registration, and lacks it. */
export const ORDERS = `package shop

import org.apache.spark.{SparkConf, SparkContext}

case class Order(id: Int)

object Orders {
  def main(args: Array[String]): Unit = {
    val conf = new SparkConf()
      .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
      .set("spark.kryo.registrationRequired", "true")
    new SparkContext(conf).broadcast(Order(1))
  }
}
`;
