// Flink's catalog, parsers and memory sums against Flink's own loader, options and calculator.
import { versionsToRun } from "../../support/sample";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import { dump, type Field } from "../../../scripts/catalogs/flink-dump";
import { flinkJars, type Jars } from "../../../scripts/catalogs/flink-jars";
import { keyOf } from "../../../scripts/catalogs/flink-merge";
import { flinkCatalog } from "../../../server/src/options/flink/catalog";
import { Lookup } from "../../../server/src/engines/flink/config/lookup";
import { MemoryMisfit, type Process } from "../../../server/src/options/flink/memory";
import { planMemory } from "../../../server/src/engines/flink/config/memory-plan";
import { readingOf } from "../../../server/src/options/groups";
import { FLINK_RULES } from "../../../server/src/rules/config/flink";
import { findings } from "../../../server/src/features/findings";
import { errorsIn, straysOfLog } from "../../support/logged-failures";
import { fileOf, toolkit, workspaceOf } from "../../support/tester";
import { dice, memoryFile, ROUNDS, START_UP, valueFor } from "./flink-samples";

interface Question {
  ask: "refused" | "start" | Process;
  file: string;
  text: string;
}

const MEMORY_FILES = 1000;

async function judge(
  { scanned, support }: Jars,
  options: Field[],
  questions: Question[],
): Promise<{ answers: unknown[]; logs: Record<string, string>[] }> {
  const cwd = mkdtempSync(join(tmpdir(), "kryolens-oracle-"));
  try {
    writeFileSync(join(cwd, "questions"), JSON.stringify({ options, questions }));
    const flags = [
      "-Xmx1g",
      "-XX:TieredStopAtLevel=1",
      "-XX:+UseSerialGC",
      "-cp",
      [...scanned, ...support].join(delimiter),
    ];
    await promisify(execFile)(
      "java",
      [...flags, join(__dirname, "flink-judge.java"), "questions", "answers"],
      { cwd },
    );
    return JSON.parse(readFileSync(join(cwd, "answers"), "utf8"));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** One field for each key: a live one, where there is one. */
function fieldsByKey(fields: Field[]) {
  const settable = fields.filter((field) => keyOf(field) === field.key && !field.key.includes("<"));
  return [
    ...new Map(
      settable.toSorted((a, b) => +b.deprecated - +a.deprecated).map((field) => [field.key, field]),
    ).values(),
  ];
}

function questionsFor(file: string, fields: Field[]): Question[] {
  const roll = dice(7);
  const values = (round: number) =>
    fields.map((field) => `${field.key}: ${valueFor(field, round, roll)}\n`).join("");
  return [
    ...Array.from({ length: ROUNDS }, (_, round) => ({
      ask: "refused" as const,
      file,
      text: values(round),
    })),
    ...START_UP.map((text) => ({ ask: "start" as const, file, text })),
    ...Array.from({ length: MEMORY_FILES }, (_, index) => {
      const ask: Process = index % 3 ? "taskmanager" : "jobmanager";
      return { ask, file, text: memoryFile(ask, roll) };
    }),
  ];
}

const FILES = {
  "1.18": ["flink-conf.yaml"],
  "1.20": ["flink-conf.yaml", "config.yaml"],
  "2.3": ["config.yaml"],
};

describe.each(versionsToRun(["1.18", "1.20", "2.3"], "1.20"))("Flink %s", (version) => {
  const files = FILES[version];
  const catalog = flinkCatalog(toolkit, version);
  let fields: Field[];
  let cases: (Question & { answer: unknown; logs: Record<string, string> })[];

  beforeAll(async () => {
    const jars = await flinkJars(version);
    fields = fieldsByKey(dump(jars).options);
    // A deprecated text option that a typed one reads in its place is judged by that one's parser.
    const judged = fields.filter(
      ({ key, type }) => type !== "String" || /string/.test(catalog.find(key)?.type ?? "string"),
    );
    const questions = files.flatMap((file) => questionsFor(file, judged));
    const { answers, logs } = await judge(jars, judged, questions);
    cases = questions.map((question, index) => ({
      ...question,
      answer: answers[index],
      logs: logs[index],
    }));
  }, 900_000);

  function read({ file, text }: Question) {
    const workspace = workspaceOf(`//- conf/${file}\n${text}`, { flink: version });
    return { workspace, group: readingOf(fileOf(workspace, `conf/${file}`)).groups[0] };
  }

  test("the catalog has every option", () => {
    expect(fields.length).toBeGreaterThan(650);
    expect(fields.filter(({ key }) => catalog.find(key)?.key !== key)).toEqual([]);
  });

  test("each key's parser takes the same values", () => {
    const verdicts = cases
      .filter(({ ask }) => ask === "refused")
      .flatMap((question) => {
        const refused = new Set(question.answer as string[]);
        return read(question).group.settings.map((setting) => ({
          about: `${question.file}: ${setting.key}: ${JSON.stringify(setting.value)}`,
          flink: refused.has(setting.key),
          own: catalog.refusal(setting)?.when === "read",
        }));
      });
    const refused = verdicts.filter(({ flink }) => flink).length;
    console.info(
      `Flink ${version}: ${fields.length} keys, ${verdicts.length} values, ${refused} refused`,
    );
    expect(verdicts.filter(({ flink, own }) => flink !== own)).toEqual([]);
    expect(Math.min(refused, verdicts.length - refused)).toBeGreaterThan(5000);
  });

  test("the same settings stop the start", () => {
    const verdicts = cases
      .filter(({ ask }) => ask === "start")
      .map((question) => {
        const { workspace, group } = read(question);
        const own =
          !group.settings.some((setting) => catalog.refusal(setting)) &&
          findings(workspace, FLINK_RULES).length === 0;
        return {
          about: `${question.file}: ${question.text.split("\n").at(-2)}`,
          flink: question.answer,
          own,
        };
      });
    console.info(
      `Flink ${version}: ${verdicts.length} starts, ${verdicts.filter(({ flink }) => !flink).length} refused`,
    );
    expect(verdicts.filter(({ flink, own }) => flink !== own)).toEqual([]);
  });

  test("memory is divided the same, to the byte", () => {
    const sums = cases.flatMap((question) => {
      if (question.ask === "refused" || question.ask === "start") return [];
      const plan = planMemory(question.ask, Lookup.of(read(question).group));
      const own =
        plan && !(plan instanceof MemoryMisfit)
          ? [...Object.values(plan.flink), plan.metaspace, plan.overhead].join(" ")
          : null;
      return {
        text: question.text,
        flink: question.answer,
        own,
        misfit: plan instanceof MemoryMisfit,
      };
    });
    const [fits, misfits] = [
      sums.filter(({ flink }) => flink).length,
      sums.filter(({ misfit }) => misfit).length,
    ];
    console.info(
      `Flink ${version}: ${sums.length} memory files, ${fits} start, ${misfits} do not add up`,
    );
    expect(sums.filter(({ flink, own }) => flink !== own)).toEqual([]);
    expect(Math.min(fits, misfits)).toBeGreaterThan(200);
  });

  test("the log of a refusal leads to the finding", () => {
    const failed = cases.flatMap(({ logs, ...question }) =>
      Object.entries(logs).map(([key, log]) => {
        const lines = question.text
          .split("\n")
          .filter((line) => line.startsWith(key && `${key}: `));
        const { workspace } = read({ ...question, text: lines.join("\n") });
        return { workspace, log, predicted: errorsIn(workspace) };
      }),
    );
    const judged = failed.filter(({ predicted }) => predicted.length > 0);
    console.info(`Flink ${version}: ${judged.length} logs of ${failed.length}`);
    expect(judged.flatMap((each) => straysOfLog(each.workspace, each.log, each.predicted))).toEqual(
      [],
    );
    expect(judged.length).toBeGreaterThan(40);
  });
});
