// The fixes that register a job's classes with Kryo.
import { posix } from "node:path";
import type { Setting } from "../../options/setting";
import { confObjectOf } from "../../options/sources/code/groups";
import { isConditionalOn } from "../../options/sources/code/objects";
import { KRYO_SERIALIZER } from "../../options/spark/startup-checks";
import { type ClassSymbol, shortName } from "../../semantic/symbols/symbols";
import type { RequiredRegistration } from "../../engines/spark/kryo/required-registration";
import { registrationsOf } from "../../engines/spark/kryo/registrator";
import {
  CLASSES_KEY,
  namesIn,
  REGISTRATOR_KEY,
  SERIALIZER_KEY,
} from "../../engines/spark/kryo/setup";
import { allJobs, isCodeShared, isGroupShared } from "../../jobs/spark-sharing";
import { parsed } from "../../semantic/classpath/classes";
import { isScala } from "../../project/identifiers";
import { isGenerated } from "../../project/paths";
import type { SourceFile } from "../../project/workspace";
import { type Edit, type Fix, partsOfTitle, titleWithNotes } from "../fix";
import {
  type FixableJob,
  jobOf,
  mainsOf,
  registratorNameFor,
  sees,
  spareRegistrators,
} from "./job";
import { setForJob, sourcesOf, type SettingRequest } from "./job-settings";
import { extendRegisterCall } from "./register-call";
import { appendToRegistrator, freeName, newRegistrator } from "./registrator";

export const USE_KRYO: SettingRequest = {
  kind: "value",
  key: SERIALIZER_KEY,
  value: KRYO_SERIALIZER,
};

/**
 * Returns the fixes that register all that the jobs of `file` lack, the preferred one first.
 * `requirement` is the class that the finding is about.
 */
export function registrationFixes(file: SourceFile, requirement?: RequiredRegistration): Fix[] {
  const jobs = mainsOf(file)
    .map((main) => jobOf(main))
    .filter(({ lacking }) =>
      lacking.some(({ className }) => !requirement || className === requirement.className),
    );
  const [job, second] = jobs;
  if (!job || !second) return job ? fixesForJob(job) : [];
  // The finding goes once one job registers the class, so a fix must serve them all.
  const fix = updateCommonRegistrator(job, jobs) ?? forEachJob(jobs);
  return fix ? [fix] : [];
}

/** Adds what all the jobs lack to a registrator that they, and only they, have in common. */
function updateCommonRegistrator(first: FixableJob, jobs: readonly FixableJob[]): Fix | undefined {
  if (jobs.some(({ needsKryo }) => needsKryo)) return undefined;
  const lacking = first.lacking.filter(({ className }) =>
    jobs.every((job) => job.lacking.some((each) => each.className === className)),
  );
  const mains = jobs.map(({ home }) => home);
  return updateRegistrator(
    { ...first, lacking, mayStoreIds: jobs.some(({ mayStoreIds }) => mayStoreIds) },
    mains,
  );
}

function forEachJob(jobs: readonly FixableJob[]): Fix | undefined {
  const fixes = jobs.flatMap((job) => fixesForJob(job).find(({ manual }) => !manual) ?? []);
  if (fixes.length < jobs.length) return undefined;
  const parts = fixes.map(({ title }) => partsOfTitle(title));
  const steps = parts.map(({ action }) => action).join("; ");
  const action = fixes.length > 1 ? `Register in ${fixes.length} jobs: ${steps}` : steps;
  const notes = [...new Set(parts.flatMap((each) => each.notes))];
  return {
    title: titleWithNotes(action, notes),
    steps,
    safe: fixes.every(({ safe }) => safe),
    edits: () => fixes.flatMap((fix) => fix.edits()),
  };
}

export function fixesForJob(job: FixableJob): Fix[] {
  const update = updateRegistrator(job);
  const fixes = [
    update,
    extendCall(job),
    extendSetting(job),
    update ? undefined : (adoptRegistrator(job) ?? generateRegistrator(job)),
  ];
  return fixes.filter((fix): fix is Fix => fix !== undefined && fix.edits().length > 0);
}

/**
 * Updates or generates the registrator of the job that starts from `main`. It is `manual` where it
 * could not be wired in.
 */
export function registratorFix(main: SourceFile): Fix | undefined {
  const job = jobOf(main);
  const fix =
    job.lacking.length > 0
      ? (updateRegistrator(job) ?? adoptRegistrator(job) ?? generateRegistrator(job))
      : undefined;
  return fix?.edits().length ? fix : undefined;
}

function amount({ lacking }: FixableJob): string {
  return lacking.length === 1 ? "1 class" : `${lacking.length} classes`;
}

/**
 * Adds the settings that the edits call for, and grades the fix. Undefined where the job has no
 * place of its own for `requests`.
 */
function finish(
  job: FixableJob,
  title: string,
  edits: readonly Edit[],
  requests: readonly SettingRequest[] = [],
  risk?: string,
): Fix | undefined {
  const switched =
    job.needsKryo && !job.kryoObstacle ? setForJob(job.home, [USE_KRYO, ...requests]) : undefined;
  const settings = switched ?? setForJob(job.home, requests);
  if (!settings) return undefined;
  // A job that runs today may owe that to a setting from outside the project.
  const mayReplace = job.mayHideRegistrator || (!job.fails && !job.needsKryo);
  const replaced = mayReplace ? settings.added.find((key) => key !== SERIALIZER_KEY) : undefined;
  const risks = [
    ...(switched ? ["it switches the serializer to Kryo"] : []),
    ...(job.mayStoreIds ? ["it changes the class ids in data saved through Encoders.kryo"] : []),
    ...(replaced ? [`it overrides a ${replaced} that is set outside the project`] : []),
    ...(risk ? [risk] : []),
  ];
  const staysOff = job.needsKryo && !switched;
  const notes = [
    ...(risks.length > 0 ? [`unsafe: ${risks.join(", and ")}`] : []),
    ...(staysOff
      ? [
          job.kryoObstacle
            ? `Kryo stays off, since ${job.kryoObstacle}`
            : "set spark.serializer yourself",
        ]
      : []),
  ];
  return {
    title: titleWithNotes(title, notes),
    safe: risks.length === 0,
    manual: staysOff,
    edits: () => [...settings.edits, ...edits],
  };
}

/** Whether a fix may change a class, and it has all that the job lacks on its class path. */
function canTake({ home, lacking }: FixableJob, { source }: ClassSymbol): boolean {
  const file = source && home.workspace.file(source.unit.path);
  if (!file || isGenerated(file.path)) return false;
  return lacking.every(({ symbol }) => {
    const declarer = symbol?.source && home.workspace.file(symbol.source.unit.path);
    return !declarer || sees(file, declarer);
  });
}

/** Whether each of the jobs runs a registrator however it is started, and no other job runs it. */
function isOwnRegistrator(mains: readonly SourceFile[], registrator: ClassSymbol): boolean {
  const surelyRuns = (main: SourceFile): boolean => {
    const { settings } = sourcesOf(main, REGISTRATOR_KEY);
    const namesIt = (setting: Setting): boolean =>
      namesIn(setting).includes(registrator.name) && !isGroupShared(mains, setting.group);
    return settings.length > 0 && settings.every(namesIt);
  };
  const mayRun = (main: SourceFile): boolean =>
    sourcesOf(main, REGISTRATOR_KEY).settings.some((setting) =>
      namesIn(setting).includes(registrator.name),
    );
  const others = mains
    .slice(0, 1)
    .flatMap(({ workspace }) => allJobs(workspace).filter((job) => !mains.includes(job)));
  return (
    mains.every(surelyRuns) && !others.some(mayRun) && !isCodeShared(mains, { owner: registrator })
  );
}

function updateRegistrator(
  job: FixableJob,
  mains: readonly SourceFile[] = [job.home],
): Fix | undefined {
  for (const registrator of job.setup.registrators.toReversed()) {
    const mayChange = canTake(job, registrator) && isOwnRegistrator(mains, registrator);
    const edits = mayChange ? appendToRegistrator(registrator, job.lacking) : undefined;
    if (edits)
      return finish(job, `Register ${amount(job)} in ${shortName(registrator.name)}`, edits);
  }
  return undefined;
}

/**
 * Spark registers the listed classes before it runs a registrator, so they would miss a default
 * serializer that one adds.
 */
function canBeListed({ setup, lacking }: FixableJob): boolean {
  const mayAddSerializers =
    !setup.complete && setup.settings.some(({ key }) => key === REGISTRATOR_KEY);
  return (
    !mayAddSerializers &&
    !lacking.some(({ className, symbol }) => setup.hasSerializer(className, symbol))
  );
}

function extendCall(job: FixableJob): Fix | undefined {
  const confs = job.setup
    .groups()
    .flatMap((group) => confObjectOf(group) ?? [])
    .filter(({ kind, fresh }) => kind === "SparkConf" && fresh);
  // Of several objects, or in a branch, the call may not be the one that counts.
  const last = job.setup.registerCalls.findLast(({ typed, call }) => {
    const [only, second] = confs;
    const origin = only?.calls.includes(call) ? only.origin : undefined;
    const surelyRuns =
      !second && origin !== undefined && !isConditionalOn(typed, call.expr, origin);
    return surelyRuns && !isCodeShared([job.home], call.place) && canTake(job, call.place.owner);
  });
  const edits = last && canBeListed(job) ? extendRegisterCall(last, job.lacking) : undefined;
  return edits && finish(job, `Add ${amount(job)} to registerKryoClasses`, edits);
}

function extendSetting(job: FixableJob): Fix | undefined {
  const isOwnList = job.setup.settings.some(
    ({ key, group }) => key === CLASSES_KEY && !isGroupShared([job.home], group),
  );
  const mayHoldAlias =
    isScala(job.home) && job.lacking.some(({ unresolvedArity }) => unresolvedArity !== undefined);
  if (!isOwnList || mayHoldAlias || !canBeListed(job)) return undefined;
  const items = job.lacking.map(({ className }) => className);
  return finish(
    job,
    `Add ${amount(job)} to ${CLASSES_KEY}`,
    [],
    [{ kind: "items", key: CLASSES_KEY, items }],
  );
}

function wireIn(
  job: FixableJob,
  title: string,
  name: string,
  edits: readonly Edit[],
  risk?: string,
): Fix {
  const wired = finish(
    job,
    `${title} and wire it in`,
    edits,
    [{ kind: "items", key: REGISTRATOR_KEY, items: [name] }],
    risk,
  );
  return (
    wired ?? {
      title: `${title} (add ${name} to ${REGISTRATOR_KEY} yourself)`,
      safe: true,
      manual: true,
      edits: () => edits,
    }
  );
}

/**
 * A registrator that is not seen to be wired in: the only one, or the one with the job's name. A
 * second would displace it.
 */
function adoptRegistrator(job: FixableJob): Fix | undefined {
  const spare = spareRegistrators(job.home).filter(
    (each) => canTake(job, each) && !isCodeShared([job.home], { owner: each }),
  );
  const registrator =
    spare.length === 1
      ? spare[0]
      : spare.find(({ simpleName }) => simpleName === registratorNameFor(job.home));
  if (!registrator) return undefined;
  const { classes } = registrationsOf(registrator);
  const edits = appendToRegistrator(
    registrator,
    job.lacking.filter(({ className }) => !classes.includes(className)),
  );
  return (
    edits &&
    wireIn(
      job,
      `Complete ${shortName(registrator.name)}`,
      registrator.name,
      edits,
      "all else that it does then applies",
    )
  );
}

function generateRegistrator(job: FixableJob): Fix {
  const { home, lacking } = job;
  const unit = parsed(home);
  const { packageName } = unit.facts;
  const pathOf = (name: string): string =>
    `${posix.dirname(home.path)}/${name}${posix.extname(home.path)}`;
  const isFree = (name: string): boolean =>
    !home.workspace.file(pathOf(name)) &&
    [name, `${name}$`].every((each) => !unit.classPath.topLevel(packageName, each));
  const name = freeName(registratorNameFor(home), isFree);
  const edit = {
    file: pathOf(name),
    start: 0,
    end: 0,
    create: true,
    text: newRegistrator(unit, name, lacking),
  };
  return wireIn(
    job,
    `Generate ${name} with ${amount(job)}`,
    packageName ? `${packageName}.${name}` : name,
    [edit],
  );
}
