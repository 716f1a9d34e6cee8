package com.example.bookings

import java.util.UUID
import org.apache.spark.sql.SparkSession

case class Booking(id: UUID, guest: String, nights: Int)

object Bookings {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().appName("bookings").getOrCreate()
    import spark.implicits._

    val bookings = Seq(Booking(UUID.randomUUID(), "Ada", 3)).toDS()
    bookings.groupBy("guest").sum("nights").show()
    spark.stop()
  }
}
