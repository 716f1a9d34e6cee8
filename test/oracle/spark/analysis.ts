// What kryolens says of a job, and the job after its fixes.
import { posix } from "node:path";
import type { Fix } from "../../../server/src/fixes/fix";
import { registratorFix } from "../../../server/src/fixes/spark/register";
import { applyEdits } from "../../../server/src/features/edits";
import { type Finding, findings } from "../../../server/src/features/findings";
import { reachedClasses } from "../../../server/src/features/encoded-classes";
import { columnsOf, schemaLines } from "../../../server/src/features/spark-schema";
import { requirementsIn } from "../../../server/src/engines/spark/kryo/requirements";
import { kryoSetupFor } from "../../../server/src/engines/spark/kryo/setup";
import { Workspace } from "../../../server/src/project/workspace";
import { sparkFiles } from "../../../server/src/semantic/apis/spark";
import { isAlarm, straysOfLog } from "../../support/logged-failures";
import { ROOT, toolkit } from "../../support/tester";
import type { Job } from "./harness";
import type { Project } from "./jobs";

const PRIMITIVES = {
  Z: "boolean",
  B: "byte",
  C: "char",
  S: "short",
  I: "int",
  J: "long",
  F: "float",
  D: "double",
};

function open({ files }: Job) {
  const workspace = new Workspace(toolkit);
  for (const [path, text] of Object.entries(files)) workspace.setFile(posix.join(ROOT, path), text);
  return workspace;
}

/** The errors and warnings. */
export function alarms(project: Project): Finding[] {
  return findings(open(project)).filter(isAlarm);
}

/** Says how `explain` strays from the job's errors and warnings, given the log of its failure. */
export function straysOf(project: Job, log: string): string[] {
  const workspace = open(project);
  const predicted = findings(workspace).filter(isAlarm);
  // Spark logs nothing of lost data. Such a job fails on an assertion of its own.
  if (predicted.some(({ rule }) => rule === "spark/encoder-loses-data")) return [];
  return straysOfLog(workspace, log, predicted);
}

/** The classes for whose lack the job is said to fail, as Kryo writes their names. */
export function surelyMissing(project: Project): string[] {
  const names = sparkFiles(open(project)).flatMap((file) => {
    const { registered } = kryoSetupFor(file);
    return requirementsIn(file).requirements.filter(
      ({ sure, className }) => sure && !registered.includes(className),
    );
  });
  return [...new Set(names.map(({ className }) => inKryosWords(className)))];
}

export function inKryosWords(binaryName: string): string {
  const [, depth, element] = /^(\[*)(.*)$/.exec(binaryName)!;
  const name = depth
    ? (PRIMITIVES[element as keyof typeof PRIMITIVES] ?? element.slice(1, -1))
    : element;
  return name.replace(/^java\.lang\.(?=Object$|String$)/, "") + "[]".repeat(depth.length);
}

/** As `kryolens registrations --write` leaves it. */
export function withRegistrator(project: Project): Project {
  return edited(project, (workspace) =>
    sparkFiles(workspace)
      .map((file) => registratorFix(file))
      .find(Boolean),
  );
}

/** With the preferred fix of each error in turn. */
export function withFixes(project: Project): Project {
  const firstFix = (workspace: Workspace) =>
    findings(workspace).flatMap((finding) =>
      finding.severity === "error" ? finding.fixes() : [],
    )[0];
  return alarms(project).reduce((current) => edited(current, firstFix), project);
}

/** With the schema that is shown for each class, in a file `schemas/NAME`. */
export function withSchemas(project: Project): Project {
  const schemas = [...reachedClasses(open(project)).values()]
    .flat()
    .map(({ symbol, encoding }) => [
      `schemas/${symbol.simpleName}`,
      `${schemaLines(columnsOf(encoding)).join("\n")}\n`,
    ]);
  return { ...project, files: { ...project.files, ...Object.fromEntries(schemas) } };
}

function edited(project: Project, choose: (workspace: Workspace) => Fix | undefined): Project {
  const workspace = open(project);
  applyEdits(workspace, choose(workspace)?.edits() ?? []);
  return {
    ...project,
    files: Object.fromEntries(
      workspace.files().map(({ path, text }) => [posix.relative(ROOT, path), text]),
    ),
  };
}
