from pyspark.sql import SparkSession
from pyspark.sql.functions import udf

spark = SparkSession.builder.appName("shipping").getOrCreate()


@udf("double")
def fee(country):
    return 0 if country == "PT" else 5


orders = spark.read.option("header", "true").option("delimeter", ";").csv("orders.csv")
orders.withColumn("fee", fee("country")).show()
