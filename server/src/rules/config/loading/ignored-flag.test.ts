import { testLeftAlone, testReported } from "../../../../../test/support/loading-rules";
import { ignoredFlag } from "./ignored-flag";

const SH = "run.sh";

testReported(ignoredFlag, [
  [SH, "spark-submit a.py --conf spark.task.cpus=2\n", "--conf", "does not read --conf"],
  [
    SH,
    'spark-submit --class A "$JAR" --num-executors 2\n',
    "--num-executors",
    "before the application",
  ],
  [
    SH,
    "spark-submit --files a --files b c.py\n",
    "--files",
    "only the last",
    "spark-submit --files a,b c.py\n",
  ],
  [SH, "flink run a.jar -Dparallelism.default=2\n", "-Dparallelism.default=2", "before the jar"],
  [SH, "flink run -p 2 --parallelism 4 a.jar\n", "--parallelism", "only the first"],
]);

testLeftAlone([
  [SH, "spark-submit a.py --name a --conf app.conf --files b\n"],
  [SH, "spark-submit --num-executors 2 a.py --num-executors 2\n"],
  [SH, "spark-submit --files a --files a,b c.py\n"],
  [SH, "flink run -C file:///a -C file:///b a.jar -p 9000 -Down.key=1\n"],
]);
