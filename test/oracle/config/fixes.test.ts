// Every kind of config fix, in seeded surroundings, against the engines' own loaders and the real
// compilers.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { draftFixes } from "../../../server/src/cli/fixer";
import { RULES } from "../../../server/src/rules";
import { editedText, editsByFile } from "../../../server/src/features/edits";
import { findings } from "../../../server/src/features/findings";
import { Workspace } from "../../../server/src/project/workspace";
import { scratch } from "../../support/scratch";
import { toolkit } from "../../support/tester";
import { Random } from "../shapes/random";
import { effectiveSettings, type Sample } from "./fixes/engines";
import { type Fault, FLINK_FAULTS, HADOOP_FAULTS, SPARK_FAULTS, TEXT_FAULTS } from "./fixes/faults";
import { PROGRAMS } from "./fixes/programs";
import * as surroundings from "./fixes/surroundings";

/** How many surroundings each fault gets in each kind of file. */
const ROUNDS = Number(process.env.KRYOLENS_FIX_ROUNDS ?? 2);

/** The conversion of flink-conf.yaml is judged with the rest of the move to Flink 2. */
const CONFIG_RULES = RULES.filter(
  ({ id }) => /^(?:config|hadoop)\//.test(id) && id !== "config/unread-file",
);

const WRITERS: [file: string, write: surroundings.Writer, faults: readonly Fault[]][] = [
  ["spark-defaults.conf", surroundings.properties, SPARK_FAULTS],
  ["spark.sh", surroundings.sparkSubmit, SPARK_FAULTS],
  ["spark.sql", surroundings.sparkSql, SPARK_FAULTS],
  ["flink-conf.yaml", surroundings.flinkLines, FLINK_FAULTS],
  ["config.yaml", surroundings.flinkYaml, FLINK_FAULTS],
  ["deployment.yaml", surroundings.manifest, FLINK_FAULTS],
  ["flink.sh", surroundings.flinkRun, FLINK_FAULTS],
  ["flink.sql", surroundings.flinkSql, FLINK_FAULTS],
  ["core-site.xml", surroundings.hadoopXml, HADOOP_FAULTS],
  ...PROGRAMS.map(({ file, write }): (typeof WRITERS)[number] => [file, write, SPARK_FAULTS]),
];

interface Case extends Sample {
  readonly fix: string;
  readonly meant?: string;
}

function generated(
  file: string,
  write: surroundings.Writer,
  { fix, pairs, meant }: Fault,
  seed: string,
): Case {
  const eol = file.endsWith(".sh") ? "\n" : new Random(`${seed}/eol`).pick(["\n", "\r\n"]);
  const text = (values?: readonly string[]) =>
    write(
      pairs.map(([key, value], index) => [key, values?.[index] ?? value]),
      new Random(seed),
    ).replaceAll("\n", eol);
  return { file, fix, text: text(), meant: meant && text(meant) };
}

function allCases(): Case[] {
  const rounds = Array.from({ length: ROUNDS }, (_, round) => round);
  return [
    ...WRITERS.flatMap(([file, write, faults]) =>
      faults.flatMap((fault, index) =>
        rounds.map((round) => generated(file, write, fault, `${file}/${index}/${round}`)),
      ),
    ),
    ...PROGRAMS.flatMap(({ file, late }) =>
      late(new Random(file)).flatMap((text, index) => ({
        file,
        text,
        fix: index ? "Remove the setting (the job" : "Set it before",
      })),
    ),
    ...TEXT_FAULTS,
  ];
}

/** The text after each single fix, after `--fix`, and after `--fix --unsafe-fixes`. */
function resultsOf(root: string, { file, text }: Case) {
  const path = join(root, "conf", file);
  writeFileSync(path, text);
  const workspace = new Workspace(toolkit);
  workspace.overrides.set({ flink: "1.20", spark: "3.5" });
  workspace.setFile(join(root, "Audit.java"), "package shop; public class Audit {}");
  workspace.setFile(path, text);
  const find = () => findings(workspace, CONFIG_RULES);
  const single = find().flatMap((finding) => {
    expect(finding.failure, finding.message).toBeFalsy();
    return finding.fixes().map((fix) => {
      const edits = editsByFile(fix.edits());
      expect([...edits.keys()]).toEqual([path]);
      return {
        rule: finding.rule,
        title: fix.title,
        safe: fix.safe,
        text: editedText(text, edits.get(path)!),
      };
    });
  });
  const together = [false, true].map((unsafeToo) => {
    workspace.setFile(path, text);
    expect(draftFixes(workspace, find, unsafeToo).refusals).toEqual([]);
    const title = unsafeToo ? "--fix (--unsafe-fixes)" : "--fix";
    return { rule: "", title, safe: !unsafeToo, text: workspace.file(path)!.text };
  });
  return [...single, ...together.filter((result) => result.text !== text)];
}

const COPIES = /"spark\.app\.(?:copy|id)":"[^"]*",?/g;
const otherUsesIn = (settings = "") => settings.match(/"spark\.app\.id":"[^"]*"/g)?.join();
const notesIn = (text: string) => (text.match(/note \d+/g) ?? []).sort().join();
const lineBreaksIn = (text: string) => [...new Set(text.match(/\r?\n/g))].join();

test("no config fix does harm, and a safe one changes nothing but a failure", async () => {
  const root = scratch({ "conf/.keep": "" });
  const cases = allCases().map((each) => ({ ...each, results: resultsOf(root, each) }));
  const results = cases.flatMap((before) => before.results.map((after) => ({ before, after })));

  const samples = new Map<string, Sample>();
  for (const { before, after } of results) {
    const texts = after.safe
      ? [after.text, before.text, before.meant ?? before.text]
      : [after.text];
    for (const text of texts) samples.set(`${before.file} ${text}`, { file: before.file, text });
  }
  const answers = await effectiveSettings([...samples.values()]);
  const byText = new Map([...samples.keys()].map((name, index) => [name, answers[index]]));

  const harms = results.flatMap(({ before, after }) => {
    const [old, meant, fresh] = [before.text, before.meant, after.text].map((text) =>
      byText.get(`${before.file} ${text}`),
    );
    const failedBefore = old === "null" || old?.includes('"refused"');
    // A program copies what it reads back as it is spelled, and a constant's other use must stay as
    // it was.
    const givesMeant =
      fresh?.replace(COPIES, "") === meant?.replace(COPIES, "") &&
      otherUsesIn(fresh) === otherUsesIn(old);
    const checks = {
      "does not load": fresh !== "null",
      "loses a comment": notesIn(after.text) === notesIn(before.text),
      "changes the line breaks":
        lineBreaksIn(after.text) === lineBreaksIn(before.text) || before.fix.startsWith("Use LF"),
      "does not say what changes": after.safe || /\(.+\)$/.test(after.title),
      "is safe, and changes a setting": !after.safe || (failedBefore ? givesMeant : fresh === old),
    };
    const failed = Object.entries(checks).filter(([, holds]) => !holds);
    return failed.map(
      ([harm]) => `${after.title} ${harm}:\n${before.text}\n${after.text}\n${old}\n${fresh}`,
    );
  });
  expect.soft(harms.slice(0, 8), `${harms.length} harms in ${results.length} results`).toEqual([]);

  const drawn = results.filter(({ before, after }) => after.title.startsWith(before.fix));
  const unexercised = {
    fixes: [...new Set(cases.map(({ fix }) => fix))].filter(
      (fix) => !drawn.some(({ before }) => before.fix === fix),
    ),
    rules: CONFIG_RULES.filter(
      ({ id, docs }) => docs.fixes && !results.some(({ after }) => after.rule === id),
    ).map(({ id }) => id),
    files: WRITERS.flatMap(([file]) =>
      [true, false]
        .filter(
          (safe) => !drawn.some(({ before, after }) => before.file === file && after.safe === safe),
        )
        .map(() => file),
    ),
    safeFixes: cases
      .filter(
        ({ meant, fix }) =>
          meant && !drawn.some(({ before, after }) => before.fix === fix && after.safe),
      )
      .map(({ fix }) => fix),
  };
  expect(unexercised).toEqual({ fixes: [], rules: [], files: [], safeFixes: [] });
});
