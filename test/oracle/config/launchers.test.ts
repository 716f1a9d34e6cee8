// The reader of command lines against the option parsers of `spark-submit` and `flink run`.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { classpath } from "../../../scripts/support/maven";
import { flinkArtifacts } from "../../../scripts/support/releases";
import { sparkClasspath } from "../../../scripts/support/spark-classpath";
import { findings } from "../../../server/src/features/findings";
import { readingOf } from "../../../server/src/options/groups";
import { settingIn, textOf } from "../../../server/src/options/setting";
import { Workspace } from "../../../server/src/project/workspace";
import { invalidCommand } from "../../../server/src/rules/config/loading/invalid-command";
import { QUICK_START } from "../../support/jvm";
import { straysOfLog } from "../../support/logged-failures";
import { versionsToRun } from "../../support/sample";
import { scratch } from "../../support/scratch";
import { fileOf, toolkit } from "../../support/tester";
import { Random } from "../shapes/random";

const COUNT = 500;
const JAR = "app.jar";

interface Launcher {
  readonly command: string;
  readonly oracle: string;
  /** The key and the flag whose values the oracle prints. */
  readonly key: string;
  readonly flag: string;
  /** Each may be given once. A `#` stands for a number. */
  readonly options: readonly string[];
  readonly settings: readonly string[];
  readonly slips: readonly string[];
}

const SPARK: Launcher = {
  command: "spark-submit",
  oracle: "SparkLauncherOracle.java",
  key: "spark.task.cpus",
  flag: "--files",
  options: [
    ...["--class a.B", "--master=local", "--name n", "--executor-memory #g", "--supervise"],
    ...["--jars a.jar,b.jar", "--queue q", "--driver-java-options -Da=#", "--archives=a.zip"],
    ...["--num-executors #", "--repositories r", "--exclude-packages a:b", "--driver-cores #"],
  ],
  settings: ["--conf spark.task.cpus=#", "-c spark.task.cpus=#", "--conf=spark.task.cpus=#"],
  slips: [
    ...[
      "--conf spark.a #",
      "--conf spark.a = #",
      "--conf spark.a= #",
      "--conf spark.a=# spark.b=#",
    ],
    ...["--packages a:b:1, c:d:2", "--py-files a.zip b.zip", "--principal a b", "-Dspark.a=#"],
    ...["--verbose=true", "-master local", "--exec 4", "--executor_cores #"],
  ],
};

const FLINK: Launcher = {
  command: "flink run",
  oracle: "FlinkLauncherOracle.java",
  key: "parallelism.default",
  flag: "-s",
  options: [
    ...["-c a.B", "--detached", "-n", "-sae", "--target=local", "-m host:#", "--para #"],
    ...["-C file:///a.jar", "-zname", "-Dflag", "-D a.b #"],
  ],
  settings: ["-Dparallelism.default=#", "-D parallelism.default=#", "-D parallelism.default #"],
  slips: [
    "-Da.b=# s",
    "-Da.b= #",
    "-Da.b=# c.d=#",
    "--conf a=#",
    "-x",
    "--detached=true",
    "-paralelism #",
  ],
};

function generate(launcher: Launcher, random: Random): { line: string; flags: string[] } {
  const some = (items: readonly string[], chance: number) =>
    items.filter(() => random.chance(chance));
  const misspelled = (option: string) => option.replace(/^(--\w\w)(\w)(\w)/, "$1$3q$2");
  const flags = some(["first", "second"], 0.4);
  const before = [
    ...some(launcher.options, 0.25).map((each) => (random.chance(0.05) ? misspelled(each) : each)),
    ...flags.map((value) => `${launcher.flag} ${value}`),
    ...some(launcher.settings, 0.3),
  ];
  for (const slip of some(launcher.slips, 0.03))
    before.splice(random.below(before.length + 1), 0, slip);
  const words = [
    ...before,
    JAR,
    ...some(["input", "--day #", ...launcher.settings.slice(0, 1)], 0.3),
  ];
  return { line: words.join(" ").replaceAll("#", () => String(1 + random.below(9))), flags };
}

async function compare(launcher: Launcher, jars: string[]) {
  const cases = Array.from({ length: COUNT }, (_, i) =>
    generate(launcher, new Random(`launch/${i}`)),
  );
  const folder = scratch({ lines: cases.map(({ line }) => line).join("\n") });
  const program = [join(__dirname, "launchers", launcher.oracle), "lines", "results"];
  await promisify(execFile)("java", [...QUICK_START, "-cp", jars.join(delimiter), ...program], {
    cwd: folder,
  });
  const results = readFileSync(join(folder, "results"), "utf8").split(/\r?\n/);
  let failing = 0;
  let logs = 0;
  for (const [i, { line, flags }] of cases.entries()) {
    const workspace = new Workspace(toolkit);
    const text = `${launcher.command} ${line}\n`;
    workspace.setFile("/run.sh", text);
    const { groups, problems } = readingOf(fileOf(workspace, "/run.sh"));
    const [application, kept, value] = results[i].split("\t");
    expect
      .soft(
        problems.some(({ kind }) => kind === "invalid-command"),
        line,
      )
      .toBe(application !== JAR);
    if (application !== JAR) {
      failing++;
      if (application !== "refused") continue;
      logs++;
      const log = results[i].slice("refused\t".length).replaceAll("\f", "\n");
      expect
        .soft(straysOfLog(workspace, log, findings(workspace, [invalidCommand])), line)
        .toEqual([]);
      continue;
    }
    expect.soft(textOf(settingIn(groups[0], launcher.key)) ?? "", line).toBe(value);
    const dropped = problems
      .filter((each) => each.kind === "ignored-flag" && each.cause === "repeated")
      .map(({ span }) => text.slice(span.end).split(" ")[1]);
    expect.soft(dropped, line).toEqual(flags.filter((each) => each !== kept));
    const isLate = problems.some(
      (each) => each.kind === "ignored-flag" && each.cause === "after-application",
    );
    expect.soft(isLate, line).toBe(line.split(JAR)[1].includes(launcher.key));
  }
  console.log(`${launcher.command}: ${failing} lines fail, ${logs} with a log`);
  expect(logs).toBeGreaterThan(COUNT / 10);
  expect(failing).toBeLessThan(COUNT / 2);
}

test.each(versionsToRun(["3.5", "4.1"], "3.5"))(
  "spark-submit %s parses as is judged",
  async (minor) => {
    await compare(SPARK, await sparkClasspath(minor, ["sql"]));
  },
);

test.each(versionsToRun(["1.18", "1.20", "2.3"], "1.20"))(
  "flink run %s parses as is judged",
  async (minor) => {
    await compare(FLINK, await classpath(flinkArtifacts(minor, ["streaming-java", "clients"])));
  },
);
