// What a rule may say of a file whose engine version is not known for sure.
import { addTo, entry, sameItems } from "../base/memo";
import type { Location } from "../base/text";
import type { Version } from "../base/version";
import { tableVariantOf } from "../options/flink-connectors/variant";
import { readingOf } from "../options/groups";
import type { Fix } from "../fixes/fix";
import type { Report, Rule, Severity } from "../rules/rule";
import { documentVersions, engineVersion } from "../project/engines";
import { mirrorsFor } from "../project/mirrors";
import { describeVersions, type Engine, ENGINE_NAMES, ENGINES } from "../project/supported";
import type { SourceFile, Workspace } from "../project/workspace";

type Check = (workspace: Workspace) => Iterable<Report>;
type RuleHead = Pick<Rule, "id" | "severity" | "isWide">;

/**
 * These rules tell one release from the next, so a stand-in for an unsupported version tells them
 * nothing.
 */
const NEEDS_EXACT_VERSION = ["config/deprecated-key", "config/key-of-other-version"];

/**
 * These rules' fixes write a key that an unsupported version may lack, or replace one that it
 * reads.
 */
const FIXES_NEED_EXACT_VERSION = ["config/unknown-key", "config/false-advice"];

const MILDEST_FIRST: readonly Severity[] = ["hint", "info", "warning", "error"];

/**
 * The engine whose version a report may rest on: the rule's own, or else that of the settings
 * around the report.
 */
function engineOf(rule: RuleHead, file: SourceFile, { start }: Location): Engine | undefined {
  const [family] = rule.id.split("/");
  if (family !== "config") return ENGINES.find((engine) => engine === family);
  const { groups } = readingOf(file);
  const holder = groups.find(({ settings }) =>
    settings.some((each) => [each.keySpan.start, each.valueSpan.start].includes(start)),
  );
  const { schema } =
    holder ??
    groups.find(({ span }) => span.start <= start && start <= span.end) ??
    groups[0] ??
    {};
  if (schema && tableVariantOf(schema)) return "flink";
  return ENGINES.find((engine) => engine === schema);
}

function documentVersionAt(
  file: SourceFile,
  engine: Engine,
  { start }: Location,
): Version | undefined {
  return documentVersions(file, engine).find((each) => each.start <= start && start < each.end)
    ?.version;
}

function placeOf({ at }: Report): string {
  return `${at.start}:${at.end}:${at.file}`;
}

/**
 * One rule's reports on other versions. The rule runs on a version only when that version is first
 * asked about.
 */
class OtherVersions {
  private readonly runs = new Map<string, ReadonlyMap<string, readonly Report[]>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly check: Check,
    /** The only files to go through. Without them, those are all whose version is open. */
    private readonly paths?: readonly string[],
  ) {}

  byPlace(engine: Engine, version: Version): ReadonlyMap<string, readonly Report[]> {
    return entry(this.runs, `${engine} ${version}`, () => {
      const reports = new Map<string, Report[]>();
      for (const report of this.check(
        mirrorsFor(engine).assuming(this.workspace, version, this.paths),
      ))
        addTo(reports, placeOf(report), report);
      return reports;
    });
  }

  /** The report that another version gives at the same place, for choice in the same words. */
  counterpart(report: Report, engine: Engine, version: Version): Report | undefined {
    const there = this.byPlace(engine, version).get(placeOf(report)) ?? [];
    return there.find((other) => isWordedAlike(engine, report, other)) ?? there[0];
  }
}

/** A message in parts, of which every second one names a version, as "Flink 1.20" does. */
function partsOf(engine: Engine, { message }: Report): string[] {
  return message.split(new RegExp(String.raw`\b(${ENGINE_NAMES[engine]} \d+\.\d+)\b(?!\.\d)`));
}

function isWordedAlike(engine: Engine, a: Report, b: Report): boolean {
  const words = (report: Report): string[] => partsOf(engine, report).filter((_, i) => i % 2 === 0);
  return sameItems(words(a), words(b));
}

/** A report's message, with the candidates in place of the version that was assumed. */
function commonMessage(
  engine: Engine,
  report: Report,
  counterparts: readonly Report[],
  candidates: readonly Version[],
): string {
  const parts = partsOf(engine, report);
  if (parts.length === 1) return report.message;
  if (!counterparts.every((other) => isWordedAlike(engine, report, other)))
    return `${report.message} (the version is not known, and the others find fault here too)`;
  const others = counterparts.map((other) => partsOf(engine, other));
  return parts
    .map((part, i) =>
      others.every((other) => other[i] === part) ? part : describeVersions(engine, candidates),
    )
    .join("");
}

/** The fixes that make the same edits on every version. One is safe only if it is safe on all. */
function commonFixes(report: Report, counterparts: readonly Report[]): Fix[] {
  const own = report.fixes?.() ?? [];
  const others = own.length > 0 ? counterparts.map((each) => each.fixes?.() ?? []) : [];
  const editsOf = new Map<Fix, string>();
  const spelled = (fix: Fix): string => entry(editsOf, fix, () => JSON.stringify(fix.edits()));
  return own.flatMap((fix) => {
    const same = others.flatMap(
      (fixes) => fixes.find((other) => spelled(other) === spelled(fix)) ?? [],
    );
    if (same.length < others.length) return [];
    return [fix, ...same].find(({ safe }) => !safe) ?? fix;
  });
}

/**
 * A shortcut: tells whether runs that go through few files can judge a report. They can if they
 * repeat it on all other versions, or at least on its own.
 */
function canJudge(near: OtherVersions, report: Report, file: SourceFile, engine: Engine): boolean {
  const { version, candidates } = engineVersion(file, engine);
  const repeats = (each: Version): boolean => {
    const other = near.counterpart(report, engine, each);
    if (!other) return false;
    return other.severity === report.severity && isWordedAlike(engine, report, other);
  };
  return candidates.every((each) => each === version || repeats(each)) || repeats(version);
}

function pathsOf(reports: readonly Report[]): string[] {
  const places = reports.flatMap(({ at, related = [] }) => [at, ...related.map((each) => each.at)]);
  return [...new Set(places.map(({ file }) => file))].sort();
}

/** A report as it holds on all the versions that its file may run on, if it does. */
function commonReport(
  rule: RuleHead,
  report: Report,
  file: SourceFile,
  engine: Engine,
  others: OtherVersions,
): Report[] {
  const { version, candidates } = engineVersion(file, engine);
  const rest = candidates.filter((each) => each !== version);
  const counterparts = rest.flatMap((each) => others.counterpart(report, engine, each) ?? []);
  // The other runs go through the files with an open version only. A report that none gives comes
  // from a file with a known one, as when a job uses a class of a module that names no engine.
  if (counterparts.length === 0 && !others.counterpart(report, engine, version)) return [report];
  if (counterparts.length < rest.length) return [];

  const severities = [report, ...counterparts].map(({ severity }) => severity ?? rule.severity);
  const message = commonMessage(engine, report, counterparts, candidates);
  const severity = MILDEST_FIRST.find((each) => severities.includes(each));
  return [{ ...report, message, severity, fixes: () => commonFixes(report, counterparts) }];
}

/**
 * The reports in those YAML documents that name a version of their own, in files where not all name
 * the same.
 */
function documentReports(
  workspace: Workspace,
  rule: RuleHead,
  engine: Engine,
  others: OtherVersions,
): Report[] {
  const mayApply =
    !rule.isWide && [engine, "config"].some((family) => rule.id.startsWith(`${family}/`));
  return (mayApply ? mirrorsFor(engine).mixedFiles(workspace) : []).flatMap((file) =>
    [...new Set(documentVersions(file, engine).map(({ version }) => version))].flatMap(
      (version) => {
        const reports = [...others.byPlace(engine, version).values()]
          .flat()
          .filter(({ at }) => at.file === file.path);
        return reports.filter(
          ({ at }) =>
            engineOf(rule, file, at) === engine && documentVersionAt(file, engine, at) === version,
        );
      },
    ),
  );
}

function onStandIn(rule: RuleHead, report: Report): Report[] {
  if (NEEDS_EXACT_VERSION.includes(rule.id)) return [];
  return [FIXES_NEED_EXACT_VERSION.includes(rule.id) ? { ...report, fixes: undefined } : report];
}

/**
 * A rule's reports, without those and those fixes that hold only on a version which was assumed.
 */
export function* certainReports(
  workspace: Workspace,
  rule: RuleHead,
  check: Check,
): Generator<Report> {
  const reports: Report[] = [];
  try {
    for (const report of check(workspace)) reports.push(report);
  } finally {
    // What a rule has reported before it failed still counts.
    yield* certainAmong(reports, workspace, rule, check);
  }
}

function* certainAmong(
  reports: readonly Report[],
  workspace: Workspace,
  rule: RuleHead,
  check: Check,
): Generator<Report> {
  const others = new OtherVersions(workspace, check);
  const near = workspace.toolkit.withoutShortcuts
    ? others
    : new OtherVersions(workspace, check, pathsOf(reports));
  for (const report of reports) {
    const file = workspace.file(report.at.file);
    const engine = file && engineOf(rule, file, report.at);
    if (!file || !engine) yield report;
    else if (documentVersionAt(file, engine, report.at) === undefined) {
      const { candidates, declared } = engineVersion(file, engine);
      const judge = canJudge(near, report, file, engine) ? near : others;
      const common =
        candidates.length > 1 ? commonReport(rule, report, file, engine, judge) : [report];
      yield* declared ? common.flatMap((each) => onStandIn(rule, each)) : common;
    }
  }
  for (const engine of ENGINES) yield* documentReports(workspace, rule, engine, others);
}
