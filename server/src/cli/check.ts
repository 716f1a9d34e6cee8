import { expectNoEdits } from "../base/cells";
import { isJudgedBy } from "../options/judged";
import { type Finding, findings, inOrder } from "../features/findings";
import { classesLeftOut } from "../features/types";
import { unusedSuppressions } from "../features/unused-suppressions";
import { releaseTestTexts } from "../host/test-texts";
import { catalogFor } from "../options/schemas";
import { describeCheckedVersion } from "../project/engines";
import { ENGINES } from "../project/supported";
import type { Overrides } from "../project/workspace";
import { type RefComparison, comparisonLines, loadEarlier, uncomparedPlaces } from "./against";
import type { Baseline } from "./baseline";
import { diagnosticOf } from "./diagnostics";
import { openProject, type Project, versionsOf } from "./project";
import { findingLines, fixOnRequest, printDiff, printReport, type ReportOptions } from "./report";
import { skippedLines, type SkippedPlace, skippedPlaces } from "./skipped";
import { count } from "./terminal";

export interface CheckOptions extends Overrides, RefComparison, ReportOptions {
  readonly diff?: boolean;
  readonly baseline?: string;
  readonly writeBaseline?: string;
  readonly unusedSuppressions?: boolean;
  readonly showSkipped?: boolean;
}

/** Returns the exit status. */
export async function check(
  root: string,
  paths: readonly string[],
  options: CheckOptions,
): Promise<number> {
  const { accepted, written } = await baselinesOf(options);
  const project = await openProject(root, paths, options);
  const { workspace } = project;
  await loadEarlier(workspace, paths, options);
  if (!options.fix && !options.diff) {
    expectNoEdits();
    releaseTestTexts(workspace);
  }
  const findNew = (): Finding[] =>
    accepted?.newAmong(project, findAll(project, options)) ?? findAll(project, options);
  if (options.diff) return printDiff(project, findNew, options);
  const fixed = fixOnRequest(project, findNew, options);
  const all = findAll(project, options);
  written?.write(project, all);
  const baseline = written ?? accepted;
  const diagnostics = (baseline?.newAmong(project, all) ?? all).map((finding) =>
    diagnosticOf(workspace, finding),
  );
  const skipped = (): SkippedPlace[] => skippedPlaces(project);
  const summary = (): string[] => [
    ...fixed,
    ...findingLines(
      `Checked ${count(project.writtenFiles().length, "file")}`,
      diagnostics,
      options,
    ),
    ...(written ? [`Wrote ${options.writeBaseline ?? ""}.`] : []),
    ...(baseline?.summary(project, all.length - diagnostics.length) ?? []),
    ...skippedLines(skipped(), options.showSkipped ?? false),
    ...scopeLines(project),
    ...comparisonLines(workspace, options, options.showSkipped ?? false),
  ];
  return printReport(diagnostics, options, summary, () => [
    ...skipped(),
    ...uncomparedPlaces(workspace),
  ]);
}

async function baselinesOf({
  baseline,
  writeBaseline,
}: CheckOptions): Promise<{ accepted?: Baseline; written?: Baseline }> {
  if (baseline === undefined && writeBaseline === undefined) return {};
  const { Baseline } = await import("./baseline");
  return {
    accepted: baseline === undefined ? undefined : Baseline.read(baseline),
    written: writeBaseline === undefined ? undefined : Baseline.toWrite(writeBaseline),
  };
}

function findAll(project: Project, options: CheckOptions): Finding[] {
  const { workspace } = project;
  const unused = options.unusedSuppressions
    ? unusedSuppressions(workspace, options.against !== undefined)
    : [];
  return inOrder([...findings(workspace), ...unused]).filter(
    ({ at, failure }) => failure ?? project.covers(at.file),
  );
}

function scopeLines(project: Project): string[] {
  const files = project.files();
  const hadoopFile = files.find((file) => isJudgedBy(file, "hadoop"));
  const hadoop = hadoopFile ? [catalogFor(hadoopFile, "hadoop").title] : [];
  const versions = [
    ...ENGINES.flatMap((engine) => versionsOf(files, engine, describeCheckedVersion)),
    ...hadoop,
  ];
  const leftOut = versionsOf(files, "flink").length > 0 ? classesLeftOut(project.workspace) : 0;
  return [
    ...versionLines(versions),
    ...(leftOut > 0
      ? [
          `Left out ${count(leftOut, "class", "classes")} of the project as not reaching Flink; --all-types checks every class.`,
        ]
      : []),
  ];
}

function versionLines(versions: readonly string[]): string[] {
  if (versions.length === 0) return ["Found no use of Flink or Spark."];
  return versions.length <= 2
    ? [`Checked against ${versions.join(" and ")}.`]
    : ["Checked against:", ...versions.map((version) => `  ${version}`)];
}
