import { describe, expect, test } from "vitest";
import { fileOf, ROOT, workspaceOf } from "../../../../test/support/tester";
import { applyEdits } from "../../features/edits";
import { findings } from "../../features/findings";
import { RULES } from "../../rules";
import { completionContextAt, readingOf } from "../groups";

function open(name: string, text: string) {
  const workspace = workspaceOf("//- other.txt\n", { flink: "1.20", spark: "3.5" });
  workspace.setFile(`${ROOT}/${name}`, text);
  return fileOf(workspace, name);
}

const TYPO = "spark.executor.memroy";
const FLINK_TYPO = "execution.checkpointing.intervall";
const KEY_RULES = RULES.filter(({ id }) => id.startsWith("config/"));

/** In each text, `@` stands for a misspelled key of Spark and `%` for one of Flink. */
const READ: [name: string, text: string][] = [
  ["a.sh", 'O="--conf @=4g --verbose"\nspark-submit $O a.py\n'],
  ["a.sh", 'O="--master yarn"\nif x; then\n  O="$O --conf @=4g"\nfi\nspark-submit ${O} a.py\n'],
  ["a.sh", 'o=(\n  # why\n  --master yarn\n)\no+=(--conf "@=4g")\nspark-submit "${o[@]}" a.py\n'],
  ["a.sh", 'f() {\n  local o=(-D%=1s)\n  flink run "${o[@]}" a.jar\n}\n'],
  ["a.sh", 'C="spark-submit --conf @=4g a.py"\neval "$C"\n'],
  ["a.sh", 'export PYSPARK_SUBMIT_ARGS="--conf @=4g pyspark-shell"\n'],
  ["a.sh", "O=$(cat <<E\n--conf @=4g\nE\n)\nspark-submit $O a.py\n"],
  ["a.sh", "read -r -d '' O <<E\n--conf @=4g\nE\nspark-submit $O a.py\n"],
  ["a.sh", '"$SPARK_SUBMIT" --conf @=4g "$JAR"\n'],
  ["a.sh", "./wrapper.sh --day 1 --conf @=4g\n"],
  ["a.sh", 'ssh edge "spark-submit --conf @=4g a.py"\n'],
  ["a.sh", "docker exec a bash -c 'flink run -D%=1s a.jar'\n"],
  ["a.sh", "ssh edge <<'E'\nspark-submit --conf @=4g a.py\nE\n"],
  ["a.sh", 'cat > "$H/conf/spark-defaults.conf" <<E\n# why\n@ 4g\nspark.master $M\nE\n'],
  ["a.sh", "cat <<E >> conf/flink-conf.yaml\n%: 1s\nrest.port: $P\nE\n"],
  ["a.sh", "cat <<-E | sudo tee -a /opt/flink/conf/config.yaml\n\t%: 1s\n\tE\n"],
  ["a.sh", '{\n  echo "@ 4g"\n} >> spark-defaults.conf\n'],
  ["a.sh", 'docker run -e FLINK_PROPERTIES="%: 1s" flink jobmanager\n'],
  ["a.sh", 'export FLINK_PROPERTIES="rest.port: 1\n%: 1s"\n'],
  ["a.sh", "sql-client.sh <<E\nSET '%' = '1s';\nE\n"],
  [
    "a.sh",
    `aws emr-serverless start-job-run --job-driver '{"sparkSubmit": {\n"entryPoint": "'$A'", "sparkSubmitParameters": "--conf @=4g"}}'\n`,
  ],
  [
    "a.sh",
    'aws emr create-cluster --configurations "[{\\"Classification\\":\\"spark-defaults\\",\\"Properties\\":{\\"@\\":\\"4g\\"}}]"\n',
  ],
  ["a.sh", "aws emr add-steps --steps Type=Spark,Name=a,Args=[--conf,@=4g,a.py]\n"],
  ["a.sh", 'cat > job.json <<E\n{"spark_conf": {"@": "4g", "spark.app.name": "$N"}}\nE\n'],
  ["a.sh", "gcloud dataproc jobs submit pyspark a.py --properties=spark.task.cpus=1,@=4g\n"],
  ["a.sh", "gcloud dataproc clusters create c --properties '^#^spark:@=4g#yarn:a.b=1,2'\n"],
  ["bin/submit", "#!/bin/sh\nspark-submit --conf @=4g a.py\n"],
  ["conf/spark-defaults.conf.template", "spark.task.cpus <cpus>\n@ 4g\n"],
  ["conf/config.yaml.template", "parallelism.default: SLOT_COUNT\n%: 1s\n"],
  ["Dockerfile", 'FROM a\nRUN true && \\\n  # why\n  echo "%: 1s" >> conf/flink-conf.yaml\n'],
  ["Dockerfile", "FROM a\nRUN <<E\necho '@=4g' >> /opt/spark/conf/spark-defaults.conf\nE\n"],
  ["Dockerfile", "FROM a\nRUN cat <<E >> /opt/flink/conf/config.yaml\n%: 1s\nE\n"],
  ["Dockerfile", 'FROM a\nENTRYPOINT ["spark-submit"]\nCMD ["--conf", \\\n "@=4g", "a.py"]\n'],
  ["Dockerfile", "FROM a\nCOPY <<E /opt/spark/conf/spark-defaults.conf\n@ 4g\nE\n"],
  ["Dockerfile", 'FROM a\nCMD ["standalone-job", "-D%=1s"]\n'],
  ["Dockerfile", "FROM a\nCMD spark-submit \\ \n\n  --conf @=4g a.py\n"],
  ["Dockerfile", 'FROM a\nENV FLINK_PROPERTIES="%: 1s"\n'],
  ["a.py", 'SparkSubmitOperator(conf={"@": "4g", "spark.task.cpus": "{{ params.n }}"})\n'],
  ["a.py", 'BIG = {"@": "4g"}\nSparkSubmitOperator(conf=BIG)\n'],
  [
    "a.py",
    'BashOperator(bash_command=f"spark-submit --name {n} "\n  "--conf @=4g a.py {{ ds }}")\n',
  ],
  [
    "a.py",
    'emr.start_job_run(jobDriver={"sparkSubmit": {"sparkSubmitParameters": "--conf @=4g"}})\n',
  ],
  [
    "a.py",
    'JOB = {"Configurations": [{"Classification": "spark-defaults", "Properties": {"@": "4g"}}]}\n',
  ],
  ["a.py", 'glue.start_job_run(Arguments={"--conf": "spark.task.cpus=1 --conf @=4g"})\n'],
  ["a.py", 'create(properties={"spark:@": "4g"})\n'],
  ["a.py", 'subprocess.run(["spark-submit", "--conf", "@=4g", path])\n'],
  ["a.py", 'def spark_settings():\n    return {"@": "4g"}\n'],
  ["a.py", 'conf = {}\nconf["@"] = "4g"\n'],
  ["A.scala", 'object A { val settings = Map("@" -> "4g") }\n'],
  ["A.java", 'class A { Object CONF = java.util.Map.of("%", "1s"); }\n'],
  ["A.java", 'class A { void f(java.util.Map<String, String> conf) { conf.put("@", "4g"); } }\n'],
];

const filled = (text: string) => text.replace(/@(?![\]])/, TYPO).replace("%", FLINK_TYPO);

describe.each([
  ["LF", (text: string) => text],
  ["CRLF and a BOM", (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("with %s", (form, saved) => {
  // A byte order mark before the first key of such a file is a fault of its own.
  const cases = READ.filter(([name]) => form === "LF" || !name.endsWith(".template"));
  test.each(cases)("the key is found and fixed in %s: %j", (name, marked) => {
    const text = saved(filled(marked));
    const file = open(name, text);
    const found = findings(file.workspace, KEY_RULES);
    const typo = text.includes(TYPO) ? TYPO : FLINK_TYPO;
    expect(found.map(({ rule, at }) => [rule, text.slice(at.start, at.end)])).toEqual([
      ["config/unknown-key", typo],
    ]);
    expect(completionContextAt(file, found[0].at.end - 1)?.span.start).toBe(found[0].at.start);
    applyEdits(file.workspace, found[0].fixes()[0].edits());
    expect(file.text).toBe(text.replace("memroy", "memory").replace("intervall", "interval"));
  });
});

test.each([
  ["a.sh", 'echo "usage: spark-submit --conf @=4g"\ngrep -- --conf @=4g log\n'],
  ["a.sh", "cat <<E\nspark-submit --conf @=4g a.py\nE\n"],
  ["a.sh", 'echo "server.prot: 1" >> /etc/app/config.yaml\n'],
  ["a.py", '"""Run it with spark-submit --conf @=4g a.py."""\n'],
  ["a.py", 'print("try spark-submit --conf @=4g")\n'],
  ["a.py", 'RENAMED_SETTINGS = {"@": "spark.executor.memory"}\n'],
  ["a.py", 'SETTINGS = {"spark.executor.memory": "The heap of each executor"}\n'],
  ["a.py", 'counts = {"@": 3}\n'],
  ["Dockerfile", "FROM a\n# RUN spark-submit --conf @=4g a.py\n"],
])("nothing is read in %s: %j", (name, text) => {
  expect(readingOf(open(name, filled(text))).groups).toEqual([]);
});

test("the branches of a script do not set a key twice", () => {
  const script =
    'if x; then o="--conf spark.task.cpus=1"; else o="--conf spark.task.cpus=2"; fi\nspark-submit $o a.py\n';
  const file = open("a.sh", script);
  expect(readingOf(file).groups[0].settings.map(({ value }) => value)).toEqual(["1", "2"]);
  expect(findings(file.workspace, KEY_RULES)).toEqual([]);
});

test.each([
  ['o="--conf spark.task.cpus=1"\nspark-submit $o --conf spark.task.cpus=2 a.py\n', []],
  ["if x; then j=-Da; else j=-Db; fi\nspark-submit --driver-java-options $j a.py\n", []],
  ['spark-submit "$FLAG" --conf spark.task.cpus=1 a.py\n', []],
  ["spark-submit --jars a.jar --jars b.jar a.py\n", ["config/ignored-flag"]],
  ['o=(--clas a.B)\nspark-submit "${o[@]}" a.jar\n', ["config/invalid-command"]],
])("%j draws %j", (script, rules) => {
  const { workspace } = open("a.sh", script);
  expect(findings(workspace, KEY_RULES).map(({ rule }) => rule)).toEqual(rules);
});

test("an argument of an Airflow operator stands for its key", () => {
  const { workspace } = open(
    "a.py",
    'SparkSubmitOperator(executor_memory="4Gi", num_executors=2)\n',
  );
  expect(findings(workspace, KEY_RULES).map(({ rule }) => rule)).toEqual(["config/invalid-value"]);
});

test.each([
  ["taskmanager.numberOfTaskSlots=4", "config/invalid-value"],
  ["jobmanager.rpc.address=a", "config/misread"],
  ['parallelism.default: "2"', "config/invalid-value"],
  ['jobmanager.rpc.address: "a"', "config/misread"],
  ["pipeline.serialization-config: [java.util.Date: {type: kryo}]", "config/misread"],
  ["execution.checkpointing.interval: 10 s", undefined],
])("Flink's image edits %s", (line, rule) => {
  const { workspace } = open("compose.yaml", `a:\n  FLINK_PROPERTIES: |\n    ${line}\n`);
  expect(findings(workspace, KEY_RULES).map((each) => each.rule)).toEqual(rule ? [rule] : []);
});
