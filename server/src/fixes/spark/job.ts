// The files that run with one Kryo set-up, and what that set-up lacks.
import { posix } from "node:path";
import { addTo, memo, memoBy } from "../../base/memo";
import { hasMain } from "../../jobs/entry-points";
import { settingFor } from "../../jobs/setting-for";
import { sparkJobOf } from "../../jobs/spark-jobs";
import { groupsOf } from "../../options/groups";
import { ancestryOf, isSubtype } from "../../semantic/symbols/hierarchy";
import { type ClassSymbol, packageOf, shortName } from "../../semantic/symbols/symbols";
import { selfType, symbolOf } from "../../semantic/symbols/types";
import { restsOnAssumedScala } from "../../engines/spark/kryo/builtins";
import { isSeenWhole, launchesOf } from "../../jobs/spark";
import { sparkFilesIn } from "../../jobs/spark-links";
import type { KryoSetup } from "../../engines/spark/kryo/kryo-setup";
import type { RequiredRegistration } from "../../engines/spark/kryo/required-registration";
import { requirementsIn } from "../../engines/spark/kryo/requirements";
import { registrationsOf, REGISTRATOR } from "../../engines/spark/kryo/registrator";
import { kryoSetupFor, namesIn, REGISTRATOR_KEY } from "../../engines/spark/kryo/setup";
import { jvmJobs } from "../../jobs/spark-sharing";
import { writingOf } from "../../engines/spark/kryo/classes";
import { defectOf, fileOfClass, unwiredRegistrators } from "../../engines/spark/kryo/wiring";
import { filesNaming } from "../../project/identifiers";
import { parsed } from "../../semantic/classpath/classes";
import { classPathOf, isOnClassPath, moduleFolderOf, projectFolderOf } from "../../project/modules";
import type { SourceFile, Workspace } from "../../project/workspace";

export interface FixableJob {
  readonly setup: KryoSetup;
  /** The file that it starts from. A new registrator goes beside it. */
  readonly home: SourceFile;
  /** One requirement for each class that is not registered, ordered by `byClass`. */
  readonly lacking: readonly RequiredRegistration[];
  /** The job is on Java serialization, where registrations count for nothing. */
  readonly needsKryo: boolean;
  /** Why switching to Kryo would break it. */
  readonly kryoObstacle: string | undefined;
  /** It fails for a class that is not registered. */
  readonly fails: boolean;
  /** It uses `Encoders.kryo`, whose bytes hold class ids and may outlive the job. */
  readonly mayStoreIds: boolean;
  /** Code that cannot be read may name a registrator, which a new setting would replace. */
  readonly mayHideRegistrator: boolean;
}

/** Whether the module of `from` has that of `file` on its class path. */
export function sees(from: SourceFile, file: SourceFile): boolean {
  return classPathOf(from.workspace, moduleFolderOf(from)).includes(moduleFolderOf(file));
}

/** Orders classes by name, with each class's arrays after it. */
export function byClass(
  a: Pick<RequiredRegistration, "className">,
  b: Pick<RequiredRegistration, "className">,
): number {
  const [left = "", right = ""] = [a, b].map(({ className }) =>
    className.replace(/^(\[+)L?([^;]*);?$/, "$2 $1"),
  );
  return left < right ? -1 : Number(left > right);
}

/** Registering such a class does not help, and for a record it makes the registrator throw. */
export function lacksSerializer(
  { unsupported, className, symbol }: RequiredRegistration,
  setup: KryoSetup,
): boolean {
  return unsupported !== undefined && !setup.hasSerializer(className, symbol);
}

/**
 * Returns the entry points of the jobs that may run a file. If none is seen to start a context, the
 * file itself counts as one.
 */
export function mainsOf(file: SourceFile): SourceFile[] {
  const launches = launchesOf(file);
  const seen = launches.filter(isSeenWhole);
  return [...new Set((seen.length > 0 ? seen : launches).map(({ main }) => main))];
}

/** The registrators that no readable setting names. A script that cannot be read may. */
const unclaimedIn = memo((workspace: Workspace): ClassSymbol[] => {
  const settings = groupsOf(workspace, "spark").flatMap((group) => group.settings);
  const claimed = new Set(settings.filter(({ key }) => key === REGISTRATOR_KEY).flatMap(namesIn));
  return filesNaming(workspace, shortName(REGISTRATOR))
    .flatMap((file) => parsed(file).classes)
    .filter(
      (symbol) =>
        isSubtype(selfType(symbol), REGISTRATOR) && !defectOf(symbol) && !claimed.has(symbol.name),
    );
});

/** The name that a job's new registrator gets. */
export function registratorNameFor({ path }: SourceFile): string {
  const stem = posix.parse(path).name.replace(/^\P{L}+|[^\p{L}\p{N}_]/gu, "");
  return `${stem === "Kryo" ? "Job" : stem.replace(/^./u, (first) => first.toUpperCase())}Registrator`;
}

/**
 * Whether a registrator that is not wired in belongs to a job, and to no other: by its name, its
 * place or its classes.
 */
export function isMeantFor(main: SourceFile, registrator: ClassSymbol): boolean {
  const file = fileOfClass(main.workspace, registrator);
  if (!file || projectFolderOf(file) !== projectFolderOf(main) || !sees(main, file)) return false;
  const others = jvmJobs(main.workspace).filter((job) => job !== main && sees(job, file));
  const claims = (job: SourceFile): boolean =>
    job === file || registrator.simpleName.startsWith(registratorNameFor(job));
  const isBeside = (job: SourceFile): boolean =>
    posix.dirname(job.path) === posix.dirname(file.path);
  const rivals = others.filter(claims);
  if (claims(main)) return rivals.length === 0 || (isBeside(main) && !rivals.some(isBeside));
  if (rivals.length > 0 || hasMain(file)) return false;
  if (others.length === 0) return true;
  const { classes } = registrationsOf(registrator);
  const wants = (job: SourceFile): boolean =>
    requirementsOfJob(job).some(
      ({ className, symbol }) => symbol?.source && classes.includes(className),
    );
  return (
    unwiredRegistrators(main.workspace).includes(registrator) && wants(main) && !others.some(wants)
  );
}

/** The unclaimed registrators that are meant for a job. */
export function spareRegistrators(main: SourceFile): ClassSymbol[] {
  return unclaimedIn(main.workspace).filter((symbol) => isMeantFor(main, symbol));
}

const filesByMain = memoBy((workspace: Workspace, project) => {
  const byMain = new Map<SourceFile, SourceFile[]>();
  for (const file of sparkFilesIn(workspace, project))
    for (const main of mainsOf(file)) addTo(byMain, main, file);
  return byMain;
});

function filesOf(main: SourceFile): SourceFile[] {
  const run = filesByMain(main.workspace, projectFolderOf(main)).get(main) ?? [];
  const others = run.filter((file) => file !== main && sees(main, file));
  return [main, ...others];
}

const requirementsOfJob = memo((main: SourceFile): RequiredRegistration[] =>
  filesOf(main).flatMap((file) => requirementsIn(file).requirements),
);

/** Whether all that a job serializes is known. */
export function isFullyListed(main: SourceFile): boolean {
  return filesOf(main).every((file) => requirementsIn(file).gaps.length === 0);
}

/** The packages of the JDK that Spark's launcher opens to reflection. */
const OPEN_PACKAGE =
  /^java\.(?:lang(?:\.invoke|\.reflect)?|io|net|nio|util(?:\.concurrent(?:\.atomic)?)?|time|math|sql)$/;

/**
 * Whether a job's registrator can load and register a class. If not, naming it would stop the job
 * at its first task.
 */
export function canRegister(
  main: SourceFile,
  { className, symbol, sure }: RequiredRegistration,
): boolean {
  const declarer = symbol && fileOfClass(main.workspace, symbol);
  if (declarer) return isOnClassPath(main, declarer);
  // Registering makes the serializer at once, and from Java 17 one that reads a closed class's
  // fields cannot be made.
  const isClosed = /^javax?\./.test(className) && !OPEN_PACKAGE.test(packageOf(className));
  return sure || !isClosed || (symbol !== undefined && writingOf(symbol) !== "fields");
}

const JAVA_HOOKS = new Set([
  "readObject",
  "writeObject",
  "readResolve",
  "writeReplace",
  "readExternal",
]);

/** Why Kryo would fail on a class, or give back another value than Java serialization does. */
export function kryoObstacleIn(
  requirements: readonly RequiredRegistration[],
  setup: KryoSetup,
): string | undefined {
  const refused = requirements.find((requirement) => lacksSerializer(requirement, setup));
  if (refused) return `it cannot handle ${shortName(refused.className)}`;
  const hasHook = ({ className, symbol }: RequiredRegistration): boolean => {
    if (!symbol?.source || className.startsWith("[") || setup.hasSerializer(className, symbol))
      return false;
    const lineage = [
      symbol,
      ...[...ancestryOf(symbol).types.values()].flatMap((type) => symbolOf(type) ?? []),
    ];
    return lineage.some(({ source }) =>
      source?.declaration.methods.some(({ name }) => JAVA_HOOKS.has(name)),
    );
  };
  const hooked = requirements.find(hasHook);
  return hooked && `it would skip the serialization methods of ${shortName(hooked.className)}`;
}

export const jobOf = memo((main: SourceFile): FixableJob => {
  const setup = kryoSetupFor(main);
  const requirements = requirementsOfJob(main);
  const registered = new Set(setup.registered);
  const lacking = requirements.filter(
    (requirement) =>
      !registered.has(requirement.className) &&
      !lacksSerializer(requirement, setup) &&
      canRegister(main, requirement) &&
      !restsOnAssumedScala(main, requirement.className),
  );
  const configured = requirements.filter(
    ({ serialization }) => serialization.serializer === "configured",
  );
  const meetsKryo = ({ sure, serialization }: RequiredRegistration): boolean =>
    sure && (setup.serializer === "kryo" || serialization.serializer === "kryo");
  return {
    setup,
    home: main,
    lacking: [
      ...new Map(lacking.map((requirement) => [requirement.className, requirement])).values(),
    ].sort(byClass),
    needsKryo: setup.serializer === "java" && configured.length > 0,
    kryoObstacle: kryoObstacleIn(configured, setup),
    fails: setup.registrationRequired === true && lacking.some(meetsKryo),
    mayStoreIds: requirements.some(({ serialization }) => serialization.serializer === "kryo"),
    mayHideRegistrator: settingFor(sparkJobOf(main), REGISTRATOR_KEY).mayBeSetUnread,
  };
});
