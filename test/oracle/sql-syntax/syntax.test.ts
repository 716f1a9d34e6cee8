// Flink judges the forms of SET, the syntax of definitions, reserved names and table settings.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { tableClasspath, type TableEngine } from "../../../scripts/support/flink-table-jars";
import { applyEdits } from "../../../server/src/features/edits";
import { findings } from "../../../server/src/features/findings";
import { QUICK_START } from "../../support/jvm";
import { versionsToRun } from "../../support/sample";
import { fileOf, workspaceOf } from "../../support/tester";

const PROGRAM = fileURLToPath(new URL("Statements.java", import.meta.url));

const table = (columns: string, options = "", name = "t") =>
  `CREATE TABLE ${name} (${columns}) WITH ('connector' = 'datagen'${options})`;
const T = table("a INT");
const batching = (...pairs: string[]) => [
  T,
  ...["enabled' = 'true", ...pairs].map((pair) => `SET 'table.exec.mini-batch.${pair}'`),
  "SELECT a, COUNT(*) FROM t GROUP BY a",
];

const SETS = `pipeline.name = a b|pipeline.name = a|pipeline.name = 'a b'|pipeline.name = "a b"
  |'pipeline.name' = a|'pipeline.name' = "a"|'pipeline.name' 'a'|'pipeline.name': 'a'|pipeline.name a
  |'pipeline.name=a'|'pipeline.name' = 'a', 'a.b' = 'c'|'pipeline.name' = 'it''s'|pipeline.name=a=b`;
const COLUMNS = `a INT,|a INT b INT|"a" INT|a INT DEFAULT 1|a BIGINT UNSIGNED|a INT NULL|value INT
  |\`value\` INT|a ROW<user INT>|model INT|variant INT|name INT, type INT|a INT, count AS a
  |timestamp TIMESTAMP(3), WATERMARK FOR timestamp AS timestamp`;
const OPTIONS = `,| 'number-of-rows' = '5'|, 'number-of-rows' = 5|, "number-of-rows" = "5"
  |, number-of-rows = '5'|, 'number-of-rows': '5'`;
const INTERVALS = "'99' SECOND|'120' SECOND|'120' SECONDS|'120' SECOND(3)|'099' SECOND|'100' DAY";
const HINTS =
  "OPTION('number-of-rows'='5')|options(`number-of-rows`='5')|OPTIONS('number-of-rows'=5)";
const ZONES = `UTC+8|PST|EST|GMT+08:00|GMT+8|GMT+0800|GMT-8:00|UTC|Z|+08:00|default|CET|Etc/GMT+8
  |Asia/Beijing|asia/shanghai|Asia/Shanghai|US/Pacific`;

const each = (list: string) => list.split(/\s*\|/);

const SCRIPTS: string[][] = [
  ...each(SETS).map((text) => [`SET ${text}`]),
  ...each(COLUMNS).map((text) => [table(text)]),
  ...each(OPTIONS).map((text) => [table("a INT", text)]),
  ...each(INTERVALS).map((text) => [
    table(`a TIMESTAMP(3), WATERMARK FOR a AS a - INTERVAL ${text}`),
  ]),
  ...each(HINTS).map((text) => [T, `SELECT a FROM t /*+ ${text} */`]),
  ...each(ZONES).map((text) => [T, `SET 'table.local-time-zone' = '${text}'`, "SELECT a FROM t"]),
  [table("a INT", "", "user")],
  batching("size' = '5"),
  batching("allow-latency' = '1 s"),
  batching("allow-latency' = '1 s", "size' = '0"),
  batching("allow-latency' = '1 s", "size' = '5"),
];

async function acceptedBy(engine: TableEngine, scripts: readonly string[][]): Promise<boolean[]> {
  const folder = mkdtempSync(join(tmpdir(), "kryolens-sql-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const input = join(folder, "scripts");
  writeFileSync(input, scripts.map((script) => script.join("\u0001")).join("\u0002"));
  const path = (await tableClasspath(engine)).join(delimiter);
  const { stdout } = await promisify(execFile)("java", [
    ...QUICK_START,
    "-cp",
    path,
    PROGRAM,
    input,
  ]);
  return [...stdout.matchAll(/^> (ok|fails)/gm)].map(([, verdict]) => verdict === "ok");
}

/** Returns whether a script draws no finding, and the script after its first fix. */
function judged(flink: string, script: readonly string[]) {
  const workspace = workspaceOf(`//- a.sql\n${script.join(";\n")};`, { flink });
  const found = findings(workspace).filter(({ severity }) =>
    ["error", "warning"].includes(severity),
  );
  const [fix] = found.flatMap((finding) => finding.fixes());
  if (fix) applyEdits(workspace, fix.edits());
  const fixed = fix && fileOf(workspace, "a.sql").text.split(/;\s*/).filter(Boolean);
  return { isClean: found.length === 0, fixed };
}

test.each(versionsToRun(["1.20", "2.2"], "2.2"))(
  "Flink %s refuses the scripts that draw a finding, and takes them once they are fixed",
  async (engine) => {
    const ours = SCRIPTS.map((script) => judged(engine, script));
    const fixed = ours.flatMap((each) => (each.fixed ? [each.fixed] : []));
    const accepted = await acceptedBy(engine, [...SCRIPTS, ...fixed]);
    expect(SCRIPTS.filter((_, i) => ours[i].isClean !== accepted[i])).toEqual([]);
    expect(fixed.filter((_, i) => !accepted[SCRIPTS.length + i])).toEqual([]);
    expect(fixed.length).toBeGreaterThan(20);
  },
);
