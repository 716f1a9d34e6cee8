// The classes that Spark registers with Kryo itself, from the list that
// `npm run generate:spark-builtins` writes.
import { entry } from "../../../base/memo";
import { atLeast } from "../../../base/version";
import { engineVersion } from "../../../project/engines";
import { scalaVersion } from "../../../project/modules";
import type { SourceFile, Toolkit } from "../../../project/workspace";

export interface SparkBuild {
  readonly scala: "2.12" | "2.13";
  /**
   * How Kryo writes a built-in class: by its fields, or with a serializer that writes only its
   * contents.
   */
  builtIn(className: string): "fields" | "serializer" | undefined;
}

interface Data {
  /** Such as `3.5/2.12`, oldest first. */
  readonly builds: readonly string[];
  readonly classes: Record<string, string | undefined>;
}

const loaded = new WeakMap<Toolkit, Data>();

/**
 * Whether a class exists in one Scala version only, or Spark needs it in one only, while the job's
 * version is not stated. Naming it would then rest on a guess.
 */
export function restsOnAssumedScala(file: SourceFile, className: string): boolean {
  if (!/^(?:\[+L)?scala\.collection\./.test(className) || className.includes(".mutable.ListBuffer"))
    return false;
  const { version, source } = engineVersion(file, "spark");
  const stated = scalaVersion(file);
  if (source === "default") return stated === undefined || stated === "2.12";
  return stated === undefined && version.startsWith("3.");
}

export function sparkBuildOf(file: SourceFile): SparkBuild {
  const { toolkit } = file.workspace;
  const { builds, classes } = entry(
    loaded,
    toolkit,
    () => JSON.parse(toolkit.data("spark/builtins.json")) as Data,
  );
  const { version } = engineVersion(file, "spark");
  // Scala 3 runs on the library of 2.13.
  const scala =
    version.startsWith("3.") && (scalaVersion(file) ?? "2.12") === "2.12" ? "2.12" : "2.13";
  const exact = builds.indexOf(`${version}/${scala}`);
  // Without a list of its own, a build takes Scala's classes from the next build of its Scala, and
  // the others from its minor.
  const ofScala =
    exact >= 0
      ? exact
      : builds.findIndex(
          (build) => build.endsWith(`/${scala}`) && atLeast(build.split("/")[0] ?? "", version),
        );
  const ofSpark = exact >= 0 ? exact : builds.findIndex((build) => build.startsWith(`${version}/`));
  return {
    scala,
    builtIn(className) {
      const letter = classes[className]?.at(
        className.startsWith("scala.collection.") ? ofScala : ofSpark,
      );
      return letter === "f" ? "fields" : letter === "s" ? "serializer" : undefined;
    },
  };
}
