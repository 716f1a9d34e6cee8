"""Runs the jobs of runs.json in one JVM, each as an application with an event log of its own."""
import json
import os
from operator import add

from pyspark import SparkConf, SparkContext, StorageLevel
from pyspark.sql import SparkSession


def rows(spark, name):
    return spark.read.schema("key string, text string").csv(name)


def save(frame):
    frame.write.format("noop").mode("overwrite").save()


def spread(spark, name, partitions):
    save(rows(spark, name).repartition(partitions, "key"))


def keys(spark, name, partitions):
    save(rows(spark, name).select("key").repartition(partitions, "key"))


def ranged(spark, size):
    save(spark.range(size).repartition(4))


def generated(spark, size):
    spark.sparkContext.range(size, numSlices=1).map(lambda n: (n % 5, 1)).reduceByKey(add).count()


def cached(spark, name):
    lines = spark.sparkContext.textFile(name, 1).persist(StorageLevel.MEMORY_ONLY)
    lines.count()
    lines.count()


def failing(spark):
    spark.sparkContext.range(2, numSlices=1).count()
    spark.sparkContext.range(2, numSlices=1).map(lambda n: 1 // n).count()


for name, width in [("narrow.csv", 1), ("wide.csv", 20)]:
    with open(name, "w") as file:
        for n in range(2000):
            file.write(f"{n % 50},{'-'.join(str(n * 7919 * i % 104729) for i in range(width))}\n")

with open("runs.json") as file:
    runs = json.load(file)
for name, run in runs.items():
    os.mkdir(name)
    conf = SparkConf(loadDefaults=False).setMaster("local[1]").setAppName(name)
    conf.setAll(run["settings"].items()).set("spark.eventLog.dir", os.path.abspath(name))
    spark = SparkSession(SparkContext(conf=conf))
    job, *arguments = run["call"]
    try:
        globals()[job](spark, *arguments)
    except Exception:
        if job != "failing":
            raise
    finally:
        spark.stop()
