import { testLeftAlone, testReported } from "../../../../../test/support/loading-rules";
import { invalidCommand } from "./invalid-command";

const SH = "run.sh";

testReported(invalidCommand, [
  [
    SH,
    "spark-submit --executor-memroy 4g a.jar\n",
    "--executor-memroy",
    "--executor-memory?",
    "spark-submit --executor-memory 4g a.jar\n",
  ],
  [SH, "spark-submit -Dspark.a=1 a.jar\n", "-Dspark.a", "has no flag"],
  [SH, "spark-submit '--master yarn' a.jar\n", "--master", "as one word"],
  [SH, "spark-submit --conf spark.task.cpus 2 a.jar\n", "spark.task.cpus", 'without "="'],
  [
    SH,
    "spark-submit --jars a.jar, b.jar c.jar\n",
    "b.jar",
    "a blank ends",
    "spark-submit --jars a.jar,b.jar c.jar\n",
  ],
  [SH, "spark-submit --conf spark.a=1 spark.b=2 a.py\n", "spark.b=2", "its own --conf"],
  [SH, "spark-submit --name My Job a.py\n", "Job", "the value of --name"],
  [
    SH,
    "flink run --paralelism 4 a.jar\n",
    "--paralelism",
    "--parallelism?",
    "flink run --parallelism 4 a.jar\n",
  ],
  [SH, "flink run -Da.b=10 s a.jar\n", "s", "for the jar"],
]);

testLeftAlone([
  [SH, "spark-submit --jars a.jar, b.jar\n"],
  [SH, "spark-submit $APP --own-flag 1\n"],
  [SH, "spark-submit --master yarn $FLAG value a.py\n"],
  [SH, "spark-submit --master {{ master }} {{ app }} --day 1\n"],
  [SH, "spark-sql -e 'SELECT 1' --hiveconf a=b\n"],
  [SH, "flink run --para 4 -p4 -dn -yjm 1g a.jar --own\n"],
  [SH, "flink run -py a.py --own 1\n"],
]);
