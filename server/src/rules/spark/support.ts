// What the rules about Spark's serializers share.
import { type Location, locate } from "../../base/text";
import { KRYO_SERIALIZER } from "../../options/spark/startup-checks";
import type { Fix } from "../../fixes/fix";
import { jobOf, mainsOf } from "../../fixes/spark/job";
import { setForJobs } from "../../fixes/spark/job-settings";
import { type ClassSymbol, shortName } from "../../semantic/symbols/symbols";
import { launchesOf } from "../../jobs/spark";
import type { KryoSetup } from "../../engines/spark/kryo/kryo-setup";
import type {
  RequiredRegistration,
  SerializationSite,
} from "../../engines/spark/kryo/required-registration";
import { requirementsIn, serializationSitesIn } from "../../engines/spark/kryo/requirements";
import { kryoSetupFor, SERIALIZER_KEY } from "../../engines/spark/kryo/setup";
import { sparkFiles } from "../../project/outline";
import type { SourceFile, Workspace } from "../../project/workspace";
import { fixBy } from "../config/support";
import type { Report } from "../rule";

/** A report that is made once for each job and subject. */
export interface JobReport extends Report {
  readonly subject: string;
}

export function* oncePerJob(
  workspace: Workspace,
  reportsIn: (file: SourceFile) => readonly JobReport[],
): Iterable<Report> {
  const seen = new Set<string>();
  for (const file of sparkFiles(workspace)) {
    for (const { subject, ...report } of reportsIn(file)) {
      const keys = launchesOf(file).map(({ main }) => `${main.path} ${subject}`);
      if (keys.some((key) => !seen.has(key))) yield report;
      for (const key of keys) seen.add(key);
    }
  }
}

export function serializerOf({ serializer, file }: SerializationSite): KryoSetup["serializer"] {
  return serializer === "configured" ? kryoSetupFor(file).serializer : serializer;
}

/**
 * Empty where nothing in the file goes through that serializer, which spares the search for the
 * classes.
 */
export function requirementsUnder(
  serializer: "kryo" | "java",
  file: SourceFile,
): readonly RequiredRegistration[] {
  return serializationSitesIn(file).some(
    (serialization) => serializerOf(serialization) === serializer,
  )
    ? requirementsIn(file).requirements
    : [];
}

const PRIMITIVES = new Map(
  ["byte", "char", "double", "float", "int", "short"].map((name) => [name[0]?.toUpperCase(), name]),
)
  .set("Z", "boolean")
  .set("J", "long");

/** A binary name as Kryo's errors print it. */
export function displayName(className: string): string {
  const element = className.replace(/^\[+/, "");
  const dimensions = className.length - element.length;
  return dimensions === 0
    ? className
    : (PRIMITIVES.get(element) ?? element.slice(1, -1)) + "[]".repeat(dimensions);
}

/** Such as "reduceByKey serializes shop.Address (in Order.address)". */
export function describe({ serialization, className, path }: RequiredRegistration): string {
  return `${serialization.operation} serializes ${displayName(className)}${path && ` (in ${path})`}`;
}

export function declarationOf({ source }: ClassSymbol): Location | undefined {
  return source && locate(source.unit.path, source.declaration.nameSpan);
}

export function relatedTo({
  source,
  symbol,
}: Pick<RequiredRegistration, "source" | "symbol">): NonNullable<Report["related"]> {
  const declaration = symbol && declarationOf(symbol);
  return [
    ...(source ? [{ at: source, message: "it comes in here" }] : []),
    ...(declaration
      ? [{ at: declaration, message: `${shortName(symbol.name)} is declared here` }]
      : []),
  ];
}

/**
 * There is no fix where Kryo would fail on a class of the job, or for a class that is not
 * registered.
 */
export function useKryo({ file }: KryoSetup): Fix[] {
  const mains = mainsOf(file);
  const wouldFail = mains
    .map((main) => jobOf(main))
    .some(
      ({ kryoObstacle, setup, lacking }) =>
        kryoObstacle ?? (setup.registrationRequired && lacking.length > 0),
    );
  const change = wouldFail ? undefined : setForJobs(mains, SERIALIZER_KEY, KRYO_SERIALIZER);
  return fixBy("Use Kryo as the serializer (it changes how objects are written)", false, change);
}

/** A manual page's example: a Scala job with `conf` chained to its `SparkConf`. */
export function exampleJob(declarations: string, conf: readonly string[], work: string): string {
  return `import org.apache.spark.{SparkConf, SparkContext}

${declarations}

object Job {
  def main(args: Array[String]): Unit = {
    val conf = ${["new SparkConf()", ...conf].join("\n      .")}
    val lines = new SparkContext(conf).textFile(args(0))
    ${work}
  }
}
`;
}

export const EXAMPLE = {
  order: "case class Order(id: String)",
  shuffle: "lines.map(id => Order(id)).repartition(8).saveAsTextFile(args(1))",
  kryo: 'set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")',
  required: 'set("spark.kryo.registrationRequired", "true")',
  registered: "registerKryoClasses(Array(classOf[Order]))",
};
