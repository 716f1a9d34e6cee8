import { memo } from "../../../base/memo";
import type { SourceFile } from "../../../project/workspace";
import { dependsOnSpark } from "../../../semantic/apis/spark";
import type { KryoSetup } from "./kryo-setup";
import type {
  RequiredRegistration,
  Requirements,
  SerializationSite,
} from "./required-registration";
import { reachableClasses } from "./reachable-classes";
import {
  findSitesIn,
  type TracedSite,
  unknownSitesIn,
  type WrittenSite,
} from "./serialization-sites";
import { kryoSetupFor, serializerFor } from "./setup";

export const writtenSitesIn = memo(findSitesIn);

/** Tells whether a file has a call that serializes data, whichever job runs it. */
export function hasSites(file: SourceFile): boolean {
  return dependsOnSpark(file) && writtenSitesIn(file).length + unknownSitesIn(file).length > 0;
}

const tracedFrom = memo((site: WrittenSite) => site.trace());
const classesFrom = memo(reachableClasses);

/** Returns a file's sites apart from those that always use Java serialization. */
function sitesThatMayUseKryo(file: SourceFile): TracedSite[] {
  return writtenSitesIn(file)
    .flatMap(tracedFrom)
    .filter(({ serialization }) => serialization.serializer !== "java");
}

const surelyHoldsOwnClass = memo((site: TracedSite) =>
  reachableClasses(site, true).requirements.some(({ sure, symbol }) => sure && symbol?.source),
);

/** A shortcut: tells whether a class of the project's can be a sure requirement of a file. */
export function maySurelyRequireOwnClass(file: SourceFile): boolean {
  return (
    file.workspace.toolkit.withoutShortcuts ?? sitesThatMayUseKryo(file).some(surelyHoldsOwnClass)
  );
}

/**
 * Returns what a file sends through Java serialization. That costs far less than finding the
 * classes behind it.
 */
export function javaSitesIn(file: SourceFile): TracedSite[] {
  return writtenSitesIn(file)
    .filter((site) => serializerOf(site) === "java")
    .flatMap(tracedFrom);
}

/** Returns the classes that Kryo meets for a file, also those that are registered already. */
export const requirementsIn = memo((file: SourceFile): Requirements => {
  const traced = writtenSitesIn(file).flatMap(tracedFrom);
  const closures = sitesThatMayUseKryo(file).map(classesFrom);
  const all = [...unknownSitesIn(file), ...closures.flatMap((closure) => closure.gaps)];
  return {
    serializations: traced.map(({ serialization }) => serialization),
    requirements: closures.flatMap((closure) => closure.requirements),
    gaps: [
      ...new Map(all.map((gap) => [`${gap.at.file} ${gap.at.start} ${gap.reason}`, gap])).values(),
    ],
  };
});

export function serializerOf({
  serializer,
  file,
}: Pick<SerializationSite, "serializer" | "file">): KryoSetup["serializer"] {
  return serializer === "configured" ? serializerFor(file) : serializer;
}

/**
 * Returns a file's requirements if one of its sites goes through the serializer and its set-up is
 * of interest. Both tests are cheap, while the search for the classes may read much of the project.
 */
export function requirementsUnder(
  serializer: "kryo" | "java",
  file: SourceFile,
  isOfInterest: (setup: KryoSetup) => boolean,
): readonly RequiredRegistration[] {
  const isUsed = writtenSitesIn(file).some((site) => serializerOf(site) === serializer);
  return isUsed && isOfInterest(kryoSetupFor(file)) ? requirementsIn(file).requirements : [];
}
