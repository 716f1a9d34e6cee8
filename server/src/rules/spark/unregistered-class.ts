import { posix } from "node:path";
import { memo } from "../../base/memo";
import { registrationFixes } from "../../fixes/spark/register";
import { restsOnAssumedScala } from "../../engines/spark/kryo/builtins";
import type { KryoSetup } from "../../engines/spark/kryo/kryo-setup";
import type {
  RequiredRegistration,
  SerializationSite,
} from "../../engines/spark/kryo/required-registration";
import { hasSites, requirementsIn, writtenSitesIn } from "../../engines/spark/kryo/requirements";
import { kryoSetupFor } from "../../engines/spark/kryo/setup";
import {
  mayBeRegisteredUnread,
  outnumberingUnread,
} from "../../engines/spark/kryo/unread-registrations";
import { isReachedFrom } from "../../engines/spark/reach";
import { canRegister, lacksSerializer, mainsOf } from "../../fixes/spark/job";
import { lineageOf } from "../../semantic/symbols/members";
import { atKey } from "../../options/setting";
import type { SourceFile } from "../../project/workspace";
import { UNREGISTERED } from "../failure-messages";
import type { Rule, Severity } from "../rule";
import { EXAMPLE, exampleJob } from "./shared/example-job";
import { type JobReport, oncePerJob } from "./shared/once-per-job";
import { describeRequirement, displayName, relatedTo } from "./shared/wording";
import { isLeftToRegistrator } from "./unused-registrator";

/** A report about several classes names no more than this. */
const MAX_NAMED = 4;

function outcomeUnder({ registrationRequired }: KryoSetup): string {
  if (registrationRequired) return "the job fails, since registration is required";
  return registrationRequired === false
    ? "Kryo writes its name with the data"
    : "the job fails wherever registration is required";
}

function reportOf(setup: KryoSetup, requirement: RequiredRegistration): JobReport {
  return {
    subject: requirement.className,
    at: requirement.serialization.at,
    severity: setup.registrationRequired ? "error" : "info",
    message: `${describeRequirement(requirement)}, which is not registered: ${outcomeUnder(setup)}`,
    related: [
      ...relatedTo(requirement),
      ...setup.settings.map((each) => ({
        at: atKey(each),
        message: "The job registers its classes here.",
      })),
    ],
    fixes: () => registrationFixes(setup.file, requirement),
  };
}

/** Returns one report for several classes, at the first of them. */
function jointReport(
  setup: KryoSetup,
  requirements: readonly RequiredRegistration[],
  severity: Severity,
  wording: (operation: string, classes: string) => string,
): JobReport[] {
  const [first] = requirements;
  if (!first) return [];
  const names = [...new Set(requirements.map(({ className }) => displayName(className)))];
  const rest = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  const message = wording(
    first.serialization.operation,
    names.slice(0, MAX_NAMED).join(", ") + rest,
  );
  return [{ ...reportOf(setup, first), subject: names.join(), severity, message }];
}

/** Returns the requirements that go through Kryo, and that a job is not seen to register. */
function missingUnder(file: SourceFile, setup: KryoSetup): RequiredRegistration[] {
  const usesKryo = ({ serializer }: Pick<SerializationSite, "serializer">): boolean =>
    (serializer === "configured" ? setup.serializer : serializer) === "kryo";
  if (setup.unread.includes(undefined) || !writtenSitesIn(file).some(usesKryo)) return [];
  const registered = new Set(setup.registered);
  return requirementsIn(file).requirements.filter(
    (requirement) =>
      usesKryo(requirement.serialization) &&
      !registered.has(requirement.className) &&
      !lacksSerializer(requirement, setup) &&
      !isLeftToRegistrator(requirement) &&
      !restsOnAssumedScala(file, requirement.className),
  );
}

/** Reports the classes that only some data brings. Any fix for a sure one registers them too. */
function doubtfulReports(setup: KryoSetup, missing: readonly RequiredRegistration[]): JobReport[] {
  const open = missing.filter(
    (each) => !each.sure && !mayBeRegisteredUnread(setup, each) && canRegister(setup.file, each),
  );
  const possible = missing.some(({ sure }) => sure) ? [] : open.filter(({ likely }) => !likely);
  return [
    ...jointReport(
      setup,
      open.filter(({ likely }) => likely),
      "warning",
      (operation, classes) =>
        `${operation} fails once its input has more than 32 folders or paths: Spark then lists them in tasks, and does not register ${classes}`,
    ),
    ...jointReport(
      setup,
      possible,
      "info",
      (operation, classes) =>
        `${operation} may serialize ${classes}: the job then fails, since registration is required`,
    ),
  ];
}

/**
 * Reports what a file that several jobs share lacks in one of them. A subclass is left out, since
 * only another job's data may have it.
 */
function reportsForOneJob(
  file: SourceFile,
  main: SourceFile,
  reported: ReadonlySet<string>,
): JobReport[] {
  const setup = kryoSetupFor(main);
  if (!setup.registrationRequired) return [];
  return missingUnder(file, setup)
    .filter((requirement) => {
      const { sure, symbol, serialization } = requirement;
      if (!serialization.call || reported.has(requirement.className)) return false;
      const { place } = serialization.call;
      const { member } = place;
      const isGeneric = member.kind === "method" && member.typeParams.length > 0;
      const isSubclass = symbol && lineageOf(symbol).some((each) => each !== symbol && each.source);
      return (
        sure &&
        symbol?.source &&
        !isGeneric &&
        !isSubclass &&
        !mayBeRegisteredUnread(setup, requirement) &&
        isReachedFrom(main, place)
      );
    })
    .map((requirement) => {
      const report = reportOf(setup, requirement);
      const job = posix.parse(main.path).name;
      return {
        ...report,
        subject: `${report.subject} in ${main.path}`,
        message: `${describeRequirement(requirement)}, which the job ${job} does not register: ${outcomeUnder(setup)}`,
      };
    });
}

const reportsIn = memo((file: SourceFile): JobReport[] => {
  if (writtenSitesIn(file).length === 0) return [];
  const setup = kryoSetupFor(file);
  const missing = missingUnder(file, setup);
  const sure = missing.filter((each) => each.sure);
  const certain = sure.filter((each) => !mayBeRegisteredUnread(setup, each));
  const mains = mainsOf(file);
  const errors = new Set(setup.registrationRequired ? certain.map((each) => each.className) : []);
  const ofOneJob =
    mains.length > 1 ? mains.flatMap((main) => reportsForOneJob(file, main, errors)) : [];
  const reports = [...certain.map((each) => reportOf(setup, each)), ...ofOneJob];
  if (!setup.registrationRequired) return reports;
  return [
    ...reports,
    ...jointReport(
      setup,
      outnumberingUnread(setup, sure),
      "error",
      (operation, classes) =>
        `${operation} serializes ${classes}, and the registrations that cannot be read are too few for all: ${outcomeUnder(setup)}`,
    ),
    ...doubtfulReports(setup, missing),
  ];
});

export const unregisteredClass: Rule = {
  id: "spark/unregistered-class",
  severity: "error",
  failures: [UNREGISTERED],
  docs: {
    summary: "An operation sends a class through Kryo that the job does not register.",
    why: 'With `spark.kryo.registrationRequired`, the job fails with "Class is not registered", one class for each run. Without it, Kryo writes the name of the class into the data, and the finding is only advice. The classes of fields count, and so do the arrays that Scala\'s `collect` and `sortByKey` build, local classes, specialized ones, and those that Spark sends without registering them. Where registration is required, a read that will fail once its input has many folders is a warning, and the classes that only some data brings are advice.',
    example: {
      file: "Job.scala",
      spark: "3.5",
      bad: exampleJob(EXAMPLE.order, [EXAMPLE.kryo, EXAMPLE.required], EXAMPLE.shuffle),
      good: exampleJob(EXAMPLE.order, [EXAMPLE.registered, EXAMPLE.required], EXAMPLE.shuffle),
    },
    fixes:
      "Each fix registers all that the job lacks: in its registrator, in `registerKryoClasses`, in `spark.kryo.classesToRegister`, or in a new registrator. It edits [nothing that another job uses](../../spark.md#which-files-a-fix-edits).",
    limits:
      "A class is reported once for each job. A registration that cannot be read hides the one class that it may be, and a library's registrator or a list that cannot be read hides all. In a file that serves several jobs, what only some of them lack is reported for those whose calls lead there, and not for subclasses or generic methods. It cannot see the cluster's own defaults.",
  },
  isLikelyIn: hasSites,
  check: (workspace) => oncePerJob(workspace, reportsIn),
};
