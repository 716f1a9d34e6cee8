import { posix } from "node:path";
import { memo } from "../../base/memo";
import { type Fix, fixBy } from "../../fixes/fix";
import { isMeantFor, jobOf, sees } from "../../fixes/spark/job";
import { setForJob } from "../../fixes/spark/job-settings";
import { USE_KRYO } from "../../fixes/spark/register";
import { hasMain } from "../../jobs/entry-points";
import { type ClassSymbol, shortName } from "../../semantic/symbols/symbols";
import { filesOfJob, isSeenWhole, launchesOf } from "../../jobs/spark";
import type { RequiredRegistration } from "../../engines/spark/kryo/required-registration";
import { requirementsIn, serializerOf } from "../../engines/spark/kryo/requirements";
import { registrationsOf } from "../../engines/spark/kryo/registrator";
import { kryoSetupFor, REGISTRATOR_KEY } from "../../engines/spark/kryo/setup";
import { defectOf, fileOfClass, unwiredRegistrators } from "../../engines/spark/kryo/wiring";
import { projectFolderOf } from "../../project/modules";
import type { SourceFile, Workspace } from "../../project/workspace";
import { sparkDependents } from "../../semantic/apis/spark";
import { declarationOf } from "../../semantic/symbols/locations";
import { UNREGISTERED } from "../failure-messages";
import type { Report, Rule } from "../rule";
import { EXAMPLE, exampleJob } from "./shared/example-job";
import { describeRequirement } from "./shared/wording";

interface Unused {
  readonly registrator: ClassSymbol;
  /** The jobs that it may be meant for. */
  readonly mains: readonly SourceFile[];
  /** What they lack, and it registers. */
  readonly missed: readonly RequiredRegistration[];
}

function missedBy(main: SourceFile, registrator: ClassSymbol): RequiredRegistration[] {
  const { classes } = registrationsOf(registrator);
  return filesOfJob(main).flatMap((file) =>
    requirementsIn(file).requirements.filter(
      ({ sure, className }) =>
        sure && classes.includes(className) && !kryoSetupFor(file).registered.includes(className),
    ),
  );
}

const unusedIn = memo((workspace: Workspace): Unused[] =>
  unwiredRegistrators(workspace).flatMap((registrator) => {
    const home = fileOfClass(workspace, registrator);
    const all = sparkDependents(workspace).filter(
      (file) =>
        home &&
        hasMain(file) &&
        projectFolderOf(file) === projectFolderOf(home) &&
        sees(file, home) &&
        launchesOf(file).some((launch) => launch.main === file && isSeenWhole(launch)),
    );
    if (all.length === 0 || !all.every((main) => kryoSetupFor(main).complete)) return [];
    const lacking = all.filter((main) => missedBy(main, registrator).length > 0);
    return {
      registrator,
      mains: lacking.length > 0 ? lacking : all,
      missed: lacking.flatMap((main) => missedBy(main, registrator)),
    };
  }),
);

/** Whether this rule reports the fault: a registrator lists the class, and is not wired in. */
export function isLeftToRegistrator(requirement: RequiredRegistration): boolean {
  return unusedIn(requirement.serialization.file.workspace).some(({ missed }) =>
    missed.includes(requirement),
  );
}

function fails({ serialization }: RequiredRegistration): boolean {
  return (
    serializerOf(serialization) === "kryo" &&
    kryoSetupFor(serialization.file).registrationRequired === true
  );
}

function wireInto(main: SourceFile, { name }: ClassSymbol): Fix[] {
  const { setup, kryoObstacle } = jobOf(main);
  const switches = setup.serializer === "java";
  if (switches && kryoObstacle) return [];
  const wiring = setForJob(main, [
    ...(switches ? [USE_KRYO] : []),
    { kind: "items", key: REGISTRATOR_KEY, items: [name] },
  ]);
  const risk = switches
    ? ", and switch to Kryo (it changes the serializer)"
    : " (its serializers then apply)";
  return fixBy(
    `Wire ${shortName(name)} into ${posix.basename(main.path)}${risk}`,
    false,
    wiring?.edits,
  );
}

function reportOf({ registrator, mains, missed }: Unused): Report[] {
  const at = declarationOf(registrator);
  const failure = missed.find(fails);
  const isAwaited = mains
    .map(kryoSetupFor)
    .some((setup) => setup.serializer === "kryo" && setup.registrators.length === 0);
  const outcome = failure ? `: the job fails where ${describeRequirement(failure)}` : "";
  const isRightJob = (main: SourceFile): boolean =>
    !defectOf(registrator) &&
    (isMeantFor(main, registrator) ||
      missedBy(main, registrator).some(({ symbol }) => symbol?.source));
  if (!at) return [];
  return [
    {
      at,
      severity: failure ? "error" : missed.length > 0 || isAwaited ? "warning" : "info",
      message: `${shortName(registrator.name)} never runs, because ${REGISTRATOR_KEY} does not name it${outcome}`,
      related: missed.map((requirement) => ({
        at: requirement.serialization.at,
        message: describeRequirement(requirement),
      })),
      fixes: () => mains.filter(isRightJob).flatMap((main) => wireInto(main, registrator)),
    },
  ];
}

const REGISTRATOR = `${EXAMPLE.order}

class Registrator extends org.apache.spark.serializer.KryoRegistrator {
  def registerClasses(kryo: com.esotericsoftware.kryo.Kryo): Unit = kryo.register(classOf[Order])
}`;

export const unusedRegistrator: Rule = {
  id: "spark/unused-registrator",
  severity: "warning",
  failures: [UNREGISTERED],
  docs: {
    summary: "A `KryoRegistrator` is never wired in.",
    why: "Spark runs only the registrators that `spark.kryo.registrator` names. It is an error where a job requires registration and lacks one of its classes, and only advice where no job is seen to miss it.",
    example: {
      file: "Job.scala",
      spark: "3.5",
      bad: exampleJob(REGISTRATOR, [EXAMPLE.kryo], EXAMPLE.shuffle),
      good: exampleJob(
        REGISTRATOR,
        [EXAMPLE.kryo, `set("${REGISTRATOR_KEY}", "Registrator")`],
        EXAMPLE.shuffle,
      ),
    },
    fixes:
      "An unsafe fix names it in the job's settings, and switches Kryo on if it is off. Among several jobs, it is offered for one that has the registrator's name or serializes its classes.",
    limits:
      "It is silent in a library that starts no job, where any code, script or setting names the class, and where a job's settings cannot be read in full.",
  },
  check: (workspace) => unusedIn(workspace).flatMap(reportOf),
};
