import { test } from "vitest";
import { check } from "../../../../test/support/tester";
import { pythonCannotPickle } from "./python-cannot-pickle";

const rules = [pythonCannotPickle];

test("the finding sits on the use, also in a function that the task calls", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    rates = spark.table("rates")
    def rate(day):
        return rates.where(day).first()
    #          ^^^^^ error: captures rates, a DataFrame
    @F.udf("double")
    def price(day):
        return rate(day)
    spark.range(3).writeStream.foreachBatch(lambda batch, n: batch.join(rates))
    spark.range(1).select(price("id"))`;
  check(fixture, { rules });
});

test("an object goes with all of its attributes", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    class Scorer:
        def __init__(self, spark):
            self.spark = spark
            self.weight = 2
        def score(self, row):
            return self.weight
        def run(self, frame):
            weight = self.weight
            frame.rdd.map(lambda row: weight)
            frame.rdd.map(lambda row: self.weight)
    #                                 ^^^^ error: self.spark, the SparkSession
            frame.foreachPartition(self.score)
    #                              ^^^^ error: self.spark`;
  check(fixture, { rules });
});

test("a writer object is pickled before it opens", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    import sqlite3
    class Eager:
        def __init__(self):
            self.db = sqlite3.connect("a")
    class Lazy:
        def open(self, partition, epoch):
            self.db = sqlite3.connect("a")
    spark.readStream.load().writeStream.foreach(Eager())
    #                                           ^^^^^^^ error: a database connection
    spark.readStream.load().writeStream.foreach(Lazy())`;
  check(fixture, { rules });
});

test("a function at the top of an imported module goes by name, unless it is decorated", () => {
  const fixture = `
    //- job.py
    import lib
    //- lib.py
    import threading
    from pyspark.sql.functions import udf
    lock = threading.Lock()
    def plain(x):
        return lock
    by_name = udf(plain)
    @udf
    def decorated(x):
        return lock
    #          ^^^^ error: a lock`;
  check(fixture, { rules });
});

test("a name alone does not make a context, and a replaced DataFrame is none", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    import joblib
    sc = joblib.load("scaler")
    frame = spark.table("a")
    frame = frame.toPandas()
    small = frame.drop("b")
    scale = F.udf(lambda x: sc.transform(x) + frame[x] + small[x])
    spark.range(1).select(scale("id"))`;
  check(fixture, { rules });
});
