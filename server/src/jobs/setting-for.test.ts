import { describe, expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { flinkJobs } from "./flink-jobs";
import { type Answer, settingFor } from "./setting-for";
import { sparkJobOf } from "./spark-jobs";

const shown = ({ kind, candidates }: Answer) =>
  [kind, ...(kind === "unknown" ? [] : candidates.map(({ value }) => value))].join(" ");

describe("a Spark job", () => {
  const CORES = "spark.executor.cores";
  const defaults = (line: string) => `//- conf/spark-defaults.conf\n${line}\n`;
  const submit = (...args: string[]) =>
    `//- run.sh\n${args.map((each) => `spark-submit ${each} job.jar\n`).join("")}`;
  const ask = (code: string, others: string, key = CORES) => {
    const fixture = `//- Job.java
import org.apache.spark.SparkConf;
class Job { public static void main(String[] args) {
  SparkConf conf = new SparkConf(); ${code}
  new org.apache.spark.api.java.JavaSparkContext(conf);
} }\n${others}`;
    const file = fileOf(workspaceOf(fixture, { spark: "3.5" }), "Job.java");
    return shown(settingFor(sparkJobOf(file), key));
  };

  test.each([
    ["the default", "", "", "known 1"],
    ["a file", "", defaults(`${CORES} 2`), "known 2"],
    ["a command over a file", "", defaults(`${CORES} 2`) + submit("--executor-cores 3"), "known 3"],
    ["code over a command", `conf.set("${CORES}", "4");`, submit("--executor-cores 3"), "known 4"],
    ["a branch", `if (args.length > 0) conf.set("${CORES}", "4");`, "", "several 4 1"],
    ["two commands", "", submit("--executor-cores 3", "--executor-cores 5"), "several 3 5"],
    ["another job's command", "", submit("--class Other --executor-cores 3"), "known 1"],
    ["a computed value", `conf.set("${CORES}", args[0]);`, "", "unknown"],
    ["a computed key", 'conf.set(args[0], "4");', "", "unknown"],
    ["a reference", "", defaults(`${CORES} \${spark.task.cpus}`), "unknown"],
    ["a scheduler's script", "", `//- dag.py\nsubmit({"${CORES}": 2})\n`, "unknown"],
    ["a comment in one", "", `//- dag.py\nsubmit() # "${CORES}": 2\n`, "known 1"],
  ])("%s", (_, code, others, expected) => expect(ask(code, others)).toBe(expected));

  test("of a helper class's sessions, a job has the one that it asks for", () => {
    const session = (name: string, cores: number) =>
      `def ${name}() = SparkSession.builder().config("${CORES}", "${cores}").getOrCreate()`;
    const workspace = workspaceOf(
      `//- Sessions.scala
import org.apache.spark.sql.SparkSession
object Sessions { ${session("small", 2)}\n ${session("large", 8)} }
//- Job.scala
object Job { def main(args: Array[String]): Unit = Sessions.large().range(1).count() }`,
      { spark: "3.5" },
    );
    expect(shown(settingFor(sparkJobOf(fileOf(workspace, "Job.scala")), CORES))).toBe("known 8");
  });

  test("a key that is not set takes the value of its fallback", () => {
    expect(ask("", defaults("spark.locality.wait 9s"), "spark.locality.wait.node")).toBe(
      "known 9s",
    );
  });
});

describe("a Flink job", () => {
  const MODE = "execution.runtime-mode";
  const config = (line: string) => `//- conf/config.yaml\n${line}\n`;
  const job = (name: string, code: string) => `//- ${name}.java
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.*;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
class ${name} { public static void main(String[] args) {
  StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
  ${code}
} }\n`;
  const ask = (code: string, others: string, key = MODE) => {
    const file = fileOf(workspaceOf(job("Job", code) + others, { flink: "1.20" }), "Job.java");
    return shown(settingFor(flinkJobs.running(file), key)).toLowerCase();
  };
  const BATCH = "env.setRuntimeMode(RuntimeExecutionMode.BATCH);";

  test.each([
    ["a method", BATCH, "", "known batch"],
    ["a comment", `// ${BATCH}`, "", "known streaming"],
    ["a branch", `if (args.length > 0) ${BATCH}`, "", "several batch streaming"],
    ["another job's code", "", job("Other", BATCH), "known streaming"],
    [
      "a typed option",
      "new Configuration().set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.BATCH);",
      "",
      "known batch",
    ],
    ["a map", `Configuration.fromMap(java.util.Map.of("${MODE}", "BATCH"));`, "", "known batch"],
    ["nested YAML", "", config("execution:\n  runtime-mode: BATCH"), "known batch"],
    ["code over a file", BATCH, config(`${MODE}: STREAMING`), "known batch"],
    ["its command", "", `//- run.sh\nflink run -c Job -D${MODE}=BATCH a.jar\n`, "known batch"],
    [
      "another's command",
      "",
      `//- run.sh\nflink run -c Other -D${MODE}=BATCH a.jar\n`,
      "known streaming",
    ],
    [
      "a file of another program",
      "",
      "//- codegen.yaml\ncodegen:\n  runtime-mode: BATCH\n",
      "known streaming",
    ],
  ])("%s", (_, code, others, expected) => expect(ask(code, others)).toBe(expected));

  test("an older name counts, but the newer one wins from any layer", () => {
    const command = "//- run.sh\nflink run -Dstate.backend=rocksdb a.jar\n";
    expect(ask("", command, "state.backend.type")).toBe("known rocksdb");
    expect(ask("", command + config("state.backend.type: hashmap"), "state.backend.type")).toBe(
      "known hashmap",
    );
  });
});
