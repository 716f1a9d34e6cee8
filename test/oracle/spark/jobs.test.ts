import { IS_FULL_RUN } from "../../support/sample";
import { savedAnswers } from "../../support/saved-answers";
import { beforeAll, describe, expect, test } from "vitest";
import type { SparkMinor } from "../../../scripts/support/releases";
import {
  alarms,
  straysOf,
  surelyMissing,
  withFixes,
  withRegistrator,
  withSchemas,
} from "./analysis";
import { type Outcome, runJobs } from "./harness";
import { movedTo, type Project, projectsIn } from "./jobs";

const VERSIONS = (process.env.KRYOLENS_SPARK ?? "3.5,4.1").split(",") as SparkMinor[];

const RUNS_ALL =
  IS_FULL_RUN || (process.env.KRYOLENS_SPARK ?? process.env.KRYOLENS_JOBS) !== undefined;

/** A sample takes one in so many jobs of the large sets, and other ones for each version. */
const STRIDES: Record<string, number> = { unregistered: 5, captured: 2, failing: 2, running: 2 };

function sampleOf(set: string, version: SparkMinor): Project[] {
  const stride = RUNS_ALL ? 1 : (STRIDES[set] ?? 1);
  return projectsIn(set, version).filter((_, i) => (i + VERSIONS.indexOf(version)) % stride === 0);
}

const UNREGISTERED = /Class is not registered/;

/** How Spark fails where a rule reports an error. */
const FAILURES: Record<string, RegExp> = {
  "spark/closure-not-serializable":
    /Task not serializable|DStreams with their functions are not serializable/,
  "spark/not-serializable": /NotSerializableException|not serializable result/,
  "spark/udf-data-type": /UNTYPED_SCALA_UDF|ClassCastException/,
  "spark/unregistered-class": UNREGISTERED,
  "spark/unused-registrator": UNREGISTERED,
  "spark/broken-registrator": /Failed to register classes with Kryo/,
  "spark/kryo-cannot-serialize": /UnsupportedOperationException|InaccessibleObjectException/,
  "spark/lazy-map-view": /object not serializable \(class: scala\.collection\.\S+\$\$anon/,
  "spark/nested-operation":
    /lacks a SparkContext|CANNOT_INVOKE_IN_TRANSFORMATIONS|NullPointerException[^]*SparkSession/,
};

/**
 * The job without `registrationRequired`, so that Kryo goes on and names every class that it would
 * have refused.
 */
function lenient(project: Project): Project {
  const files = Object.entries(project.files).map(([path, text]) => [
    path,
    text.replace(/(registrationRequired\W+)true/g, "$1false"),
  ]);
  return { ...project, files: Object.fromEntries(files), traceKryo: true };
}

describe.each(VERSIONS)("Spark %s", (version) => {
  const jobsIn = (...sets: string[]) => sets.flatMap((set) => sampleOf(set, version));
  // These jobs need a registration on Scala 2.13 only.
  const [passing, refused] = version.startsWith("3.") ? [["scala-2.13"], []] : [[], ["scala-2.13"]];
  // These jobs send a map view, which is serializable from Scala 2.13 on.
  const [lazy, harmless] = version.startsWith("3.") ? [["views"], []] : [[], ["views"]];
  const unregistered = jobsIn("unregistered", ...refused).map((job) => {
    return {
      name: job.name,
      job,
      traced: lenient(movedTo("traced", job)),
      fixed: withRegistrator(movedTo("fixed", job)),
    };
  });
  const captured = jobsIn("captured", ...lazy).map((job) => ({
    name: job.name,
    job,
    fixed: withFixes(movedTo("fixed", job)),
  }));
  const mended = jobsIn("mended").map((job) => ({
    name: job.name,
    job,
    fixed: withSchemas(withFixes(movedTo("fixed", job))),
  }));
  const growing = jobsIn("growing").map((job) => ({
    name: job.name,
    job,
    fixed: withRegistrator(movedTo("fixed", job)),
  }));
  const [failing, running, slow] = [
    jobsIn("failing"),
    jobsIn("running", ...passing, ...harmless),
    jobsIn("slow"),
  ];
  let outcomeOf: (job: Project) => Outcome;

  beforeAll(async () => {
    const all = [
      ...unregistered.flatMap(({ job, traced, fixed }) => [job, traced, fixed]),
      ...[...captured, ...mended, ...growing].flatMap(({ job, fixed }) => [job, fixed]),
      ...failing,
      ...running,
      ...slow,
    ];
    const outcomes = await savedAnswers(version, all, (open) => runJobs(version, open));
    outcomeOf = (job) => outcomes[all.indexOf(job)];
  });

  function expectToRun(job: Project) {
    const { status, cause } = outcomeOf(job);
    expect({ status, cause }).toEqual({ status: "ran", cause: "" });
  }

  function expectToFailAsReported(job: Project) {
    const { status, cause, trace } = outcomeOf(job);
    const errors = alarms(job).filter(({ severity }) => severity === "error");
    expect(status, cause).toBe("failed");
    expect(errors, `errors for ${cause}`).not.toEqual([]);
    expect(
      errors.filter(({ rule }) => !FAILURES[rule]?.test(trace)).map(({ message }) => message),
      cause,
    ).toEqual([]);
    expect(straysOf(job, trace)).toEqual([]);
  }

  describe.each(unregistered)("$name", ({ job, traced, fixed }) => {
    test("fails for a class that is not registered, as reported", () => {
      expect(outcomeOf(job).trace).toMatch(UNREGISTERED);
      expectToFailAsReported(job);
    });

    test("meets every class that is said to be missing", () => {
      expectToRun(traced);
      const met = outcomeOf(traced).unregistered;
      expect(surelyMissing(traced).filter((name) => !met.includes(name))).toEqual([]);
    });

    test("runs with the generated registrator", () => {
      expectToRun(fixed);
      expect(alarms(fixed).map(({ message }) => message)).toEqual([]);
    });
  });

  test.for(captured)("$name fails as reported, and runs with its fixes", ({ job, fixed }) => {
    expectToFailAsReported(job);
    expectToRun(fixed);
    expect(alarms(fixed).map(({ message }) => message)).toEqual([]);
  });

  // Each job asserts that its values come back, and that its schemas are those in `schemas`.
  test.for(mended)("$name fails, and keeps its values with its fixes", ({ job, fixed }) => {
    expect(outcomeOf(job).status, outcomeOf(job).cause).toBe("failed");
    expect(straysOf(job, outcomeOf(job).trace)).toEqual([]);
    expectToRun(fixed);
    expect(alarms(fixed).map(({ message }) => message)).toEqual([]);
  });

  test.for(growing)("$name fails as warned, and runs with the registrator", ({ job, fixed }) => {
    expect(outcomeOf(job).trace).toMatch(UNREGISTERED);
    expect(alarms(job)).toMatchObject([{ rule: "spark/unregistered-class", severity: "warning" }]);
    expect(straysOf(job, outcomeOf(job).trace)).toEqual([]);
    expectToRun(fixed);
    expect(alarms(fixed).map(({ message }) => message)).toEqual([]);
  });

  test.for(failing)("$name fails as reported", expectToFailAsReported);

  test.for(running)("$name runs, and draws no error or warning", (job) => {
    expectToRun(job);
    expect(alarms(job).map(({ message }) => message)).toEqual([]);
  });

  test.for(slow)("$name runs on Java serialization, and draws only warnings", (job) => {
    expectToRun(job);
    expect(new Set(alarms(job).map(({ severity }) => severity))).toEqual(new Set(["warning"]));
  });
});
