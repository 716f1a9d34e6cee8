"""Runs scripts in one local session. Usage: runner.py SCRIPTS.json OUTCOMES.json

A script is given `spark` and `sc`, and may leave a value in `result`.
"""
import json
import sys
import traceback

from pyspark.sql import SparkSession

ARROW = "spark.sql.execution.pythonUDF.arrow.enabled"

spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.ui.enabled", "false")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.sql.shuffle.partitions", "1")
    .config("spark.sql.codegen.wholeStage", "false")
    .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    .getOrCreate()
)
spark.sparkContext.setLogLevel("OFF")


def run(source):
    names = {"__name__": "__main__", "spark": spark, "sc": spark.sparkContext}
    try:
        exec(compile(source, "job.py", "exec"), names)
        return {"failed": False, "text": repr(names.get("result"))}
    except Exception as error:
        return {"failed": True, "text": f"{type(error).__name__}: {error}", "log": traceback.format_exc()}
    finally:
        spark.conf.unset(ARROW)


with open(sys.argv[1], encoding="utf8") as scripts:
    outcomes = [run(source) for source in json.load(scripts)]
with open(sys.argv[2], "w", encoding="utf8") as output:
    json.dump(outcomes, output)
spark.stop()
