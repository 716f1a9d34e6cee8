// Real Spark judges every kind of Kryo fix: the result compiles, the job gives the right output,
// and its neighbour is unchanged.
import { posix } from "node:path";
import { beforeAll, expect, test } from "vitest";
import type { Fix } from "../../../server/src/fixes/fix";
import { fileOfFrame } from "../../../server/src/logs/code";
import { Scanner } from "../../../server/src/logs/scanner";
import { SPARK_RULES } from "../../../server/src/rules/spark";
import { applyEdits } from "../../../server/src/features/edits";
import { explain } from "../../../server/src/features/explain";
import { findings } from "../../../server/src/features/findings";
import { placesToSet } from "../../../server/src/features/spark-setting";
import { Workspace } from "../../../server/src/project/workspace";
import { ROOT, toolkit } from "../../support/tester";
import { Random } from "../shapes/random";
import { straysOf } from "./analysis";
import { type Job, type Outcome, runJobs } from "./harness";
import {
  type Language,
  type Parts,
  projectAround,
  SERIALIZER,
  type Start,
  STARTS,
} from "./kryo-surroundings";

const SEED = process.env.KRYOLENS_SEED ?? "1";

const KRYO: Parts["settings"] = [["spark.serializer", SERIALIZER]];
const REQUIRED: Parts["settings"] = [["spark.kryo.registrationRequired", "true"]];
const STRICT = [...KRYO, ...REQUIRED];
const wired = (settings: Parts["settings"], name = "Own"): Parts["settings"] => [
  ...settings,
  ["spark.kryo.registrator", `PKG.${name}`],
];

const JAVA_IMPORTS =
  "package PKG;\nimport com.esotericsoftware.kryo.Kryo;\nimport org.apache.spark.serializer.KryoRegistrator;\n";
const javaRegistrator = (header: string, members = "") =>
  `${JAVA_IMPORTS}${header} implements KryoRegistrator {\n  ${members}\n  public void registerClasses(Kryo kryo) {\n    kryo.register(Order.class); // why\n  }\n}\n`;
const SCALA_BODIES = [
  " {\n    CALL // why\n  }",
  " /* why */ CALL",
  " // a = b\n    CALL",
  " { CALL }",
  "\n    for (_ <- 1 to 2)\n      CALL",
  " 1 match {\n    case _ => CALL\n  }",
];
const scalaRegistrator = (random: Random, header: string) =>
  `${JAVA_IMPORTS}${header} extends KryoRegistrator {\n  def registerClasses(kryo: Kryo): Unit =${random.pick(SCALA_BODIES).replace("CALL", "kryo.register(classOf[Order])")}\n}\n`;
const registrator = (random: Random, language: Language, name = "Own") => ({
  [name]:
    language === "java"
      ? javaRegistrator(`public class ${name}`)
      : scalaRegistrator(random, `class ${name}`),
});

const LARGE_ZERO = {
  java: `int result = sc.parallelize(Arrays.asList(1, 2, 3), 1).keyBy(n -> 0)
  .aggregateByKey(new byte[3 << 20], (zero, n) -> { zero[0] += n; return zero; }, (a, b) -> a).map(pair -> (int) pair._2()[0]).first();`,
  scala: `val result = sc.parallelize(List(1, 2, 3), 1).keyBy(_ => 0)
  .aggregateByKey(new Array[Byte](3 << 20))((zero, n) => { zero(0) = (zero(0) + n).toByte; zero }, (a, _) => a).map(_._2(0).toInt).first()`,
};
const OVERFLOW =
  "org.apache.spark.SparkException: Kryo serialization failed: Buffer overflow. Available: 0, required: 9.\n";
const WRAPPED =
  "Class is not registered: PKG.Or\nder\nNote: To register this class use: kryo.register(PKG.Order.class);\n";

interface Kind {
  title: RegExp;
  safe: boolean;
  /** How the job fails before the fix. Absent where it runs. */
  fails?: RegExp;
  languages?: Language[];
  fits?: (start: Start) => boolean;
  log?: string;
  spark?: string;
  parts: (language: Language, random: Random) => Parts;
}

const isOwn = ({ holder }: Start) => holder === "own";
const isOwnConf = ({ hasConf }: Start) => hasConf === true;
const UNREGISTERED = /Class is not registered/;
const BROKEN = /Failed to register classes with Kryo/;
const broken = (
  languages: Language[],
  title: RegExp,
  safe: boolean,
  file: (random: Random, language: Language) => string,
  name = "Own",
): Kind => ({
  title,
  safe,
  fails: BROKEN,
  languages,
  fits: isOwn,
  parts: (language, random) => ({
    settings: wired(KRYO, name),
    files: { Own: file(random, language) },
  }),
});
const overflow = (title: RegExp, safe: boolean): Kind => ({
  title,
  safe,
  fails: /Buffer overflow/,
  log: OVERFLOW,
  parts: (language) => ({
    settings: [...KRYO, ["spark.kryoserializer.buffer.max", "1m"]],
    work: LARGE_ZERO[language],
  }),
});

const KINDS: Record<string, Kind> = {
  generate: {
    title: /^Generate \w+ with .* and wire it in$/,
    safe: true,
    fails: UNREGISTERED,
    parts: () => ({ settings: STRICT }),
  },
  "generate for a job that runs": {
    title: /^Generate .*it overrides/,
    safe: false,
    parts: () => ({ settings: KRYO }),
  },
  "generate and switch": {
    title: /^Generate .*it switches/,
    safe: false,
    parts: () => ({ settings: [] }),
  },
  "generate from a wrapped log": {
    title: /^Generate/,
    safe: true,
    fails: UNREGISTERED,
    log: WRAPPED,
    parts: () => ({ settings: STRICT }),
  },
  "generate beside a shared registrator": {
    title: /^Generate/,
    safe: true,
    fails: UNREGISTERED,
    fits: (start) => !isOwn(start),
    parts: (language, random) => ({
      settings: wired(STRICT),
      files: registrator(random, language),
    }),
  },
  append: {
    title: /^Register \d+ class/,
    safe: true,
    fits: isOwn,
    parts: (language, random) => ({ settings: wired(KRYO), files: registrator(random, language) }),
  },
  complete: {
    title: /^Complete \w+ and wire/,
    safe: false,
    fails: UNREGISTERED,
    parts: (language, random) => ({
      settings: STRICT,
      files: registrator(random, language, "JobRegistrator"),
    }),
  },
  wire: {
    title: /^Wire \w+ into Job/,
    safe: false,
    parts: (language, random) => ({ settings: KRYO, files: registrator(random, language) }),
  },
  "extend the call": {
    title: /to registerKryoClasses$/,
    safe: true,
    fails: UNREGISTERED,
    fits: isOwnConf,
    parts: (language, random) => {
      const after = random.pick(["", " // why\n"]);
      return language === "scala"
        ? { settings: REQUIRED, links: `.registerKryoClasses(Array(classOf[String]${after}))` }
        : {
            settings: REQUIRED,
            links: `.registerKryoClasses(new Class<?>[] {String.class${after}})`,
            files: {
              Order:
                "package PKG;\nclass Order { final int id; Order(int id) { this.id = id; } }\n",
            },
          };
    },
  },
  "extend the list": {
    title: /to spark.kryo.classesToRegister$/,
    safe: true,
    fails: UNREGISTERED,
    fits: isOwn,
    parts: () => ({ settings: [...STRICT, ["spark.kryo.classesToRegister", "PKG.Order"]] }),
  },
  "use Kryo": { title: /^Use Kryo/, safe: false, parts: () => ({ settings: [] }) },
  "require registration": {
    title: /^Require registration/,
    safe: false,
    fits: (start) => isOwn(start) && !start.java.includes("SparkSession"),
    parts: (language) => ({
      settings: [...KRYO, ["spark.kryo.classesToRegister", "PKG.Order,[LPKG.Order;"]],
      files: {
        Order:
          language === "java"
            ? "package PKG;\nclass Order { final int id; Order(int id) { this.id = id; } }\n"
            : "package PKG\ncase class Order(id: Int)\n",
      },
    }),
  },
  "serialize the cache": {
    title: /^Store it with MEMORY_ONLY_SER/,
    safe: false,
    parts: (language, random) => ({
      settings: KRYO,
      work:
        language === "java"
          ? `int result = sc.parallelize(Arrays.asList(1, 2, 3), 1).map(Order::new).${random.pick(["cache(/* why */)", "persist(StorageLevel.MEMORY_ONLY())"])}.map(order -> order.id).reduce(Integer::sum);`
          : `val result = sc.parallelize(List(1, 2, 3), 1).map(id => Order(id)).${random.pick(["cache", "persist()", "persist(StorageLevel.MEMORY_ONLY)"])}.map(_.id).reduce(_ + _)`,
    }),
  },
  "raise the buffer for a model": {
    title: /^Raise the maximum to 512m/,
    safe: false,
    spark: "3.3",
    fits: isOwn,
    parts: (language) => ({
      settings: KRYO,
      work: `${language === "java" ? "var" : "val"} result = new org.apache.spark.mllib.clustering.KMeans().setK(6).getK${language === "java" ? "();" : ""}`,
    }),
  },
  "raise the buffer": overflow(/to 2047m$/, true),
  "guess the buffer": overflow(/the size is a guess/, false),
  "make public": broken(["java"], /^Make Own public$/, true, (random) =>
    random.pick([
      javaRegistrator("class Own"),
      javaRegistrator("public class Own", "private Own() {}"),
    ]),
  ),
  "make static": broken(
    ["java"],
    /public and static/,
    false,
    () => `${javaRegistrator("public class Own {\nclass Inner")}}\n`,
    "Own$Inner",
  ),
  "make the constructor public": broken(["scala"], /^Make the constructor/, true, (random) =>
    scalaRegistrator(random, "class Own private /* why */ ()"),
  ),
  "make a class": broken(["scala"], /^Make Own a class/, false, (random) =>
    scalaRegistrator(random, "/** An object. */ object Own"),
  ),
  "add a constructor": broken(
    ["java", "scala"],
    /^Add a public constructor/,
    false,
    (random, language) =>
      language === "java"
        ? javaRegistrator("public class Own", "public Own(short n, boolean b) {}")
        : scalaRegistrator(random, "class Own(n: Char, b: Boolean)"),
  ),
  "apply a run's advice": { title: /^Apply/, safe: false, parts: () => ({ settings: KRYO }) },
};

function moved(files: Record<string, string>, name: string) {
  return Object.fromEntries(
    Object.entries(files).map((pair) => pair.map((text) => text.replaceAll("PKG", name))),
  );
}

/** Gives the fixes on offer for the workspace as it is when asked. */
function offersIn(workspace: Workspace, { log, title }: Kind, name: string): () => Fix[] {
  const applied = () =>
    placesToSet(workspace, "spark.kryoserializer.buffer.max", "9m", ROOT)
      .filter(({ at }) => at.file.includes("/Job."))
      .flatMap(({ edits }) => (edits ? [{ title: "Apply", safe: false, edits: () => edits }] : []));
  if (title.test("Apply")) return applied;
  if (!log) return () => findings(workspace, SPARK_RULES).flatMap((finding) => finding.fixes());
  const scanner = new Scanner((frame) => fileOfFrame(workspace, frame) !== undefined);
  const file = posix.basename(workspace.files().find(({ path }) => path.includes("/Job."))!.path);
  scanner.write(`${log}\tat PKG.Job.main(${file}:1)\n`.replaceAll("PKG", name));
  const explanation = explain(workspace, scanner.end(), "job.log");
  return () => explanation.findings().flatMap((finding) => finding.fixes());
}

/** The project before and after the fix, each in a package of its own. */
function probe(kindName: string, language: Language, start: Start, id: number) {
  const kind = KINDS[kindName];
  const random = new Random(`${SEED} ${id}`);
  const files = projectAround(random, language, start, kind.parts(language, random));
  const name = `after${id}`;
  const original = moved(files, name);
  const workspace = new Workspace(toolkit);
  workspace.overrides.set({ spark: kind.spark });
  for (const [path, text] of Object.entries(original))
    workspace.setFile(posix.join(ROOT, path), text);
  const offers = offersIn(workspace, kind, name);
  const offered = offers().filter(({ manual }) => !manual);
  const fix = offered.find(({ title }) => kind.title.test(title));
  applyEdits(workspace, fix?.edits() ?? []);
  const fixed = Object.fromEntries(
    workspace.files().map(({ path, text }) => [posix.relative(ROOT, path), text]),
  );
  const isOfferedAgain = offers().some(({ title }) => title !== "Apply" && kind.title.test(title));
  const label = `${kindName}, in ${language}, with ${start.name}`;
  const before: Job = { main: `before${id}.Job`, files: moved(files, `before${id}`) };
  const after: Job = { main: `${name}.Job`, files: fixed };
  const neighbour: Job = {
    main: `${name}.Neighbour`,
    files: { "conf/spark-defaults.conf": fixed["conf/spark-defaults.conf"] },
  };
  return {
    label,
    isOfferedAgain,
    kind,
    language,
    start,
    fix,
    titles: offered.map(({ title }) => title),
    original,
    before,
    after,
    neighbour,
  };
}

/** Every kind in each of its languages, and then a new registrator for every way to start. */
function plan(): [string, Language, Start][] {
  const random = new Random(SEED);
  const languages: Language[] = ["java", "scala"];
  const byKind = Object.entries(KINDS).flatMap(
    ([name, { languages: own = languages, fits = () => true }]) =>
      own.map((language): [string, Language, Start] => [
        name,
        language,
        random.pick(STARTS.filter(fits)),
      ]),
  );
  return [
    ...byKind,
    ...STARTS.map((start): [string, Language, Start] => [
      "generate",
      random.pick(languages),
      start,
    ]),
  ];
}

const probes = plan().map((each, id) => probe(...each, id));
/** A safe fix is compared with the job before it. */
const compared = probes.filter(
  ({ kind }, i) => kind.safe && probes.findIndex((each) => each.kind === kind) === i,
);
/** Only a log can tell that a buffer is too small. */
const predicted = probes.filter(({ kind }) => kind.fails && kind.log !== OVERFLOW);
const withNeighbour = probes.filter(
  ({ start, kind }) => kind.safe && (!isOwn(start) || start.java.includes("Helper")),
);
let outcomeOf: (job: Job) => Outcome;

beforeAll(async () => {
  const jobs = [
    ...probes.map(({ after }) => after),
    ...[...new Set([...compared, ...predicted])].map(({ before }) => before),
    ...withNeighbour.map(({ neighbour }) => neighbour),
  ];
  const outcomes = await runJobs("3.5", jobs);
  outcomeOf = (job) => outcomes[jobs.indexOf(job)];
});

const RAN = { status: "ran", cause: "" };
const commentsIn = (text: string) => text.match(/\/\/ [a-z =]+|\/\*.*?\*\/|# why/g) ?? [];

test.for(probes)("$label", ({ kind, fix, titles, isOfferedAgain, original, after }) => {
  expect(fix, `among: ${titles.join(" | ")}`).toMatchObject({ safe: kind.safe });
  expect(isOfferedAgain, "the fix settles").toBe(false);
  const { status, cause } = outcomeOf(after);
  expect({ status, cause }, Object.values(after.files).join("\n")).toEqual(RAN);
  const isCrlf = original["build.sbt"].includes("\r");
  for (const [path, text] of Object.entries(after.files)) {
    expect(text, path).not.toMatch(isCrlf ? /(?<!\r)\n/ : /\r/);
    if (/Neighbour|Helper|spark-defaults/.test(path)) expect(text).toBe(original[path]);
    if (path in original) expect(commentsIn(text)).toEqual(commentsIn(original[path]));
  }
});

test.for(compared)(
  "before the safe fix, the job failed or gave the same output: $label",
  ({ kind, before }) => {
    const { status, cause, trace } = outcomeOf(before);
    if (kind.fails) expect(trace).toMatch(kind.fails);
    else expect({ status, cause }).toEqual(RAN);
  },
);

test.for(predicted)(
  "the log of the job before the fix leads to the finding: $label",
  ({ before }) => {
    expect(straysOf(before, outcomeOf(before).trace)).toEqual([]);
  },
);

test.for(withNeighbour)("the neighbour starts as it did: $label", ({ neighbour }) => {
  expect(outcomeOf(neighbour)).toMatchObject(RAN);
});

test("every fix that the rules offered is of a kind that was applied", () => {
  const applied = Object.values(KINDS).filter((kind) =>
    probes.some((each) => each.kind === kind && each.fix),
  );
  expect(applied).toEqual(Object.values(KINDS));
  const offered = new Set(probes.flatMap(({ titles }) => titles));
  expect([...offered].filter((title) => !applied.some((kind) => kind.title.test(title)))).toEqual(
    [],
  );
});
