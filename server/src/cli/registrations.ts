import type { Location } from "../base/text";
import { mainsOf } from "../fixes/spark/job";
import { registratorFix } from "../fixes/spark/register";
import { reasonOf } from "../host/text";
import {
  mergeRegistrations,
  type Registration,
  type Registrations,
  registrationsIn,
} from "../features/registrations";
import type { Overrides, SourceFile, Workspace } from "../project/workspace";
import { sparkDependents } from "../semantic/apis/spark";
import { placeOf } from "./diagnostics";
import { type Applied, applyInTurn } from "./fixer";
import { openProject, versionsOf } from "./project";
import { count, jsonText, note, print, printable, shownPath } from "./terminal";

export interface RegistrationsOptions extends Overrides {
  readonly format: "text" | "json";
  readonly write?: boolean;
}

/** A file that cannot be analysed is a gap in the list. */
function listOf(file: SourceFile): Registrations {
  try {
    return registrationsIn(file);
  } catch (error) {
    return {
      classes: [],
      gaps: [
        { at: { file: file.path, start: 0, end: 0 }, reason: `it was skipped: ${reasonOf(error)}` },
      ],
    };
  }
}

function write(workspace: Workspace, files: readonly SourceFile[]): Applied {
  const mains = new Set(files.filter((file) => listOf(file).classes.length > 0).flatMap(mainsOf));
  return applyInTurn(
    workspace,
    Array.from(mains, (main) => () => registratorFix(main)),
  );
}

export async function registrations(
  root: string,
  paths: readonly string[],
  options: RegistrationsOptions,
): Promise<void> {
  const project = await openProject(root, paths, options);
  const { workspace } = project;
  const jobs = new Set(sparkDependents(workspace));
  const files = project.files().filter((file) => jobs.has(file));
  const applied = options.write ? write(workspace, files) : undefined;
  const list = mergeRegistrations(files.map(listOf));
  if (options.format === "json") {
    for (const title of applied?.titles ?? []) note(title);
    print([jsonText(jsonOf(workspace, list, applied))]);
    return;
  }
  const versions = versionsOf(files, "spark").join(" and ");
  const summary =
    files.length > 0
      ? `${tally(list)} Checked against ${versions}.`
      : "Found no use of Spark in Java or Scala.";
  const blocks = [
    classLines(workspace, list),
    gapLines(workspace, list),
    [...writeLines(list, applied), summary],
  ];
  print(
    blocks
      .flatMap((lines, i) => (lines.length > 0 && i < 2 ? [...lines, ""] : lines))
      .map(printable),
  );
}

function named({ classes }: Registrations, status: Registration["status"]): string[] {
  return classes.filter((each) => each.status === status).map(({ className }) => className);
}

function jsonOf(workspace: Workspace, list: Registrations, applied: Applied | undefined): object {
  return {
    classes: list.classes.map(({ className }) => className),
    missing: named(list, "missing"),
    unknown: named(list, "unknown"),
    needSerializer: named(list, "needs-serializer"),
    gaps: list.gaps.map(({ at, reason }) => {
      const { file, line } = placeOf(workspace, at);
      return { file, line, reason };
    }),
    written: applied?.paths.map(shownPath),
  };
}

function where(workspace: Workspace, at: Location): string {
  const { file, line } = placeOf(workspace, at);
  return `${file}:${line}`;
}

function classLines(workspace: Workspace, { classes }: Registrations): string[] {
  const width = classes.reduce((widest, { status }) => Math.max(widest, status.length), 0);
  return classes.flatMap(({ className, status, requirement: { serialization, path, sure } }) => [
    `${status.padEnd(width)}  ${className}`,
    `${" ".repeat(width)}    ${serialization.operation} at ${where(workspace, serialization.at)} ${sure ? "serializes" : "may serialize"} it${path && ` in ${path}`}`,
  ]);
}

function gapLines(workspace: Workspace, { gaps }: Registrations): string[] {
  return gaps.length > 0
    ? [
        "The list may be incomplete:",
        ...gaps.map(({ at, reason }) => `  ${where(workspace, at)}: ${reason}`),
      ]
    : [];
}

function writeLines(list: Registrations, applied: Applied | undefined): string[] {
  if (!applied)
    return named(list, "missing").length > 0 ? ["--write registers the missing classes."] : [];
  if (applied.paths.length === 0) return ["Nothing to write."];
  return [
    ...applied.titles.map((title) => `Applied: ${title}.`),
    ...applied.paths.map((path) => `Wrote ${shownPath(path)}.`),
  ];
}

function tally(list: Registrations): string {
  const [missing = 0, unknown = 0, unsaved = 0] = (
    ["missing", "unknown", "needs-serializer"] as const
  ).map((status) => named(list, status).length);
  const gaps = new Set(list.gaps.map(({ at }) => `${at.file} ${at.start}`)).size;
  const isNoneMissing = missing === 0 && unknown === 0 && gaps === 0;
  return `${[
    count(list.classes.length, "class", "classes"),
    ...(missing > 0 || isNoneMissing ? [`${gaps > 0 ? "at least " : ""}${missing} missing`] : []),
    ...(unknown > 0 ? [`${unknown} not seen to be registered`] : []),
    ...(unsaved > 0 ? [`${unsaved} in need of a serializer`] : []),
    ...(gaps > 0 ? [`${count(gaps, "place", "places")} where more may be missing`] : []),
  ].join(", ")}.`;
}
