import { describe, expect, test } from "vitest";
import { check as checkWith, workspaceOf } from "../../../../../test/support/tester";
import { findings } from "../../../features/findings";
import { SPARK_RULES } from "./index";

const DEFAULTS = "conf/spark-defaults.conf";
const check = (fixture: string) => checkWith(fixture, { spark: "3.5", rules: SPARK_RULES });

/** The severity and the message of each finding in a defaults file, with other files beside it. */
function found(defaults: string, others: Record<string, string> = {}) {
  const files = Object.entries({ [DEFAULTS]: defaults.replaceAll("; ", "\n"), ...others });
  const workspace = workspaceOf(files.map(([path, text]) => `//- ${path}\n${text}`).join("\n"), {
    spark: "3.5",
  });
  return findings(workspace, SPARK_RULES).map(({ severity, message }) => `${severity}: ${message}`);
}

const submit = (...settings: string[]) =>
  `spark-submit ${settings.map((each) => `--conf ${each} `).join("")}job.jar`;
const python = (body: string) => `from pyspark.sql import SparkSession\n${body}`;
const like = (text: string) => [expect.stringMatching(new RegExp(text))];

describe("Kryo without the serializer", () => {
  const REGISTRATOR = "spark.kryo.registrator com.acme.Registrator";

  test("is reported once, and the fix turns Kryo on", () => {
    const fixed = check(`
      //- ${DEFAULTS}
      spark.kryoserializer.buffer.max 256m
        spark.kryo.registrationRequired true
      # ^... warning: spark.serializer is not
    `).fix("Use Kryo");
    expect(fixed[DEFAULTS]).toMatch(
      /spark.serializer\s+org.apache.spark.serializer.KryoSerializer/,
    );
  });

  test("a buffer alone is advice", () =>
    expect(found("spark.kryoserializer.buffer.max 256m")).toEqual(like("^info")));

  test.each([
    ["run.sh", submit("spark.serializer=org.apache.spark.serializer.KryoSerializer")],
    ["run.sh", submit("spark.serializer=$SERIALIZER")],
    ["run.sh", submit("$EXTRA")],
    [
      "Job.scala",
      "import org.apache.spark.sql.Encoders\nobject Job { val rides = Encoders.kryo[Ride] }",
    ],
  ])("is silent beside %s: %s", (path, text) =>
    expect(found(REGISTRATOR, { [path]: text })).toEqual([]),
  );
});

describe("values that clash", () => {
  test("a buffer above its maximum, each in its own unit", () => {
    const fixed = check(`
      //- ${DEFAULTS}
      spark.serializer org.apache.spark.serializer.KryoSerializer
      spark.kryoserializer.buffer 131072
      #                           ^^^^^^ warning: above spark.kryoserializer.buffer.max (127)
      spark.kryoserializer.buffer.max 127
    `).fix("Set spark.kryoserializer.buffer.max");
    expect(fixed[DEFAULTS]).toContain("buffer.max 128m");
  });

  test("a heartbeat at the default timeout", () => {
    const fixed = check(`
      //- ${DEFAULTS}
      spark.executor.heartbeatInterval 2min
      #                                ^^^^ error: less than spark.network.timeout (120s by default)
    `).fix("Set spark.executor.heartbeatInterval");
    expect(fixed[DEFAULTS]).toContain("heartbeatInterval 30s");
  });

  test("a timeout under the checking interval", () => {
    const fixed = check(`
      //- ${DEFAULTS}
      spark.network.timeout 30s
      #                     ^^^ error: spark.network.timeoutInterval (60s by default)
    `).fix("Set spark.network.timeoutInterval");
    expect(fixed[DEFAULTS]).toMatch(/timeoutInterval\s+15s/);
  });

  test("a minimum above the maximum", () => {
    const fixed = check(`
      //- ${DEFAULTS}
      spark.dynamicAllocation.enabled true
      spark.dynamicAllocation.minExecutors 10
      #                                    ^^ error: above spark.dynamicAllocation.maxExecutors (4)
      spark.dynamicAllocation.maxExecutors 4
    `).fix("Set spark.dynamicAllocation.maxExecutors");
    expect(fixed[DEFAULTS]).toContain("maxExecutors 10");
  });

  test("a fixed count matters only while dynamic allocation is on", () => {
    const counts = "spark.executor.instances 8; spark.dynamicAllocation.maxExecutors 4";
    expect(found(counts)).toEqual([]);
    expect(found(`${counts}; spark.dynamicAllocation.enabled true`)).toEqual(
      like("^warning: spark.executor.instances"),
    );
  });

  test("a first count below the minimum is ignored", () => {
    const lines = "enabled true; initialExecutors 1; minExecutors 2".replace(
      /\w+ \w+/g,
      "spark.dynamicAllocation.$&",
    );
    expect(found(lines)).toEqual(like("^warning: .*Spark ignores it"));
  });

  test.each([
    "spark.network.timeout=600s",
    "spark.network.timeout=$TIMEOUT",
    "spark.executor.heartbeatInterval=10s",
  ])("a command with %s may settle it", (setting) =>
    expect(found("spark.executor.heartbeatInterval 200s", { "run.sh": submit(setting) })).toEqual(
      [],
    ),
  );

  test("a command is judged with the defaults file, and apart from other commands", () => {
    const scripts = {
      "a.sh": submit("spark.executor.heartbeatInterval=400s"),
      "b.sh": submit("spark.network.timeout=900s"),
    };
    expect(found("spark.network.timeout 300s", scripts)).toEqual(
      like(String.raw`^error: .*spark.network.timeout \(300s\)`),
    );
    expect(found("spark.network.timeout 500s", scripts)).toEqual([]);
    expect(found("spark.master yarn", scripts)).toEqual(like("^warning: .*cluster's defaults"));
  });

  test("a value that is refused by itself is not compared", () => {
    expect(
      found("spark.executor.heartbeatInterval 200s; spark.network.timeout 10 minutes"),
    ).toEqual([]);
  });
});

describe("a setting made too late", () => {
  test("throws for core and static keys, and the fix moves it", () => {
    const fixed = check(`
      //- job.py
      from pyspark.sql import SparkSession
      spark = SparkSession.builder.appName("rides").getOrCreate()
      spark.conf.set("spark.executor.memory", "4g")
      #               ^... error: spark.executor.memory is read when the context starts
      spark.conf.set("spark.sql.extensions", "com.acme.Rules")
      #               ^... error: spark.sql.extensions is static
      spark.conf.set("spark.default.parallelism", "8")
      #               ^... warning: has no effect
      spark.conf.set("spark.sql.shuffle.partitions", "8")
      spark.conf.set("spark.acme.mode", "fast")
    `).fix("Set it before");
    expect(fixed["job.py"]).toMatch(/config\("spark.executor.memory", "4g"\)[^]*getOrCreate/);
  });

  test("does nothing on a second builder or a copy", () => {
    const start = "spark = SparkSession.builder.getOrCreate()\n";
    const second =
      'SparkSession.builder.appName("b").config("spark.executor.cores", "2").config("spark.sql.ansi.enabled", "true")';
    expect(found("", { "job.py": python(`${start}${second}.getOrCreate()`) })).toEqual(
      like("^warning: spark.executor.cores"),
    );
    const copy = 'spark.sparkContext.getConf().set("spark.sql.ansi.enabled", "true")';
    expect(found("", { "job.py": python(start + copy) })).toEqual(like("^warning: .*a copy"));
  });
});

describe("advice", () => {
  test("a bare wait is milliseconds", () => {
    const fixed = check(`
      //- ${DEFAULTS}
      spark.locality.wait 3
      #                   ^ info: milliseconds
      spark.locality.wait.node 3000
      spark.locality.wait.rack 2min
      #                        ^^^^ info: may idle
    `).fix("Change to 3s");
    expect(fixed[DEFAULTS]).toContain("wait 3s");
  });

  test("waits and speculation draw advice in a streaming job only", () => {
    const settings = "spark.locality.wait 3s; spark.speculation true";
    const job = (read: string) => ({
      "job.py": python(`SparkSession.builder.appName("a").getOrCreate().${read}.load()`),
    });
    expect(found(settings, job("readStream"))).toEqual([
      ...like("^info: spark.locality.wait"),
      ...like("^info: spark.speculation"),
    ]);
    expect(found(settings, job("read"))).toEqual([]);
  });
});
