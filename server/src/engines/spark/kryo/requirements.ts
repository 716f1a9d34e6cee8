import { memo } from "../../../base/memo";
import type { SourceFile } from "../../../project/workspace";
import type { KryoSetup } from "./kryo-setup";
import type {
  RequiredRegistration,
  Requirements,
  SerializationSite,
} from "./required-registration";
import { reachableClasses } from "./reachable-classes";
import { traceSitesIn } from "./serialization-sites";
import { kryoSetupFor } from "./setup";

export const tracedSitesOf = memo(traceSitesIn);

/** Returns what a file serializes. That costs far less than finding the classes behind it. */
export function serializationSitesIn(file: SourceFile): SerializationSite[] {
  return tracedSitesOf(file).traced.map(({ serialization }) => serialization);
}

/** Returns the classes that Kryo meets for a file, also those that are registered already. */
export const requirementsIn = memo((file: SourceFile): Requirements => {
  const { traced, gaps } = tracedSitesOf(file);
  const closures = traced
    .filter(({ serialization }) => serialization.serializer !== "java")
    .map(reachableClasses);
  const all = [...gaps, ...closures.flatMap((closure) => closure.gaps)];
  return {
    serializations: serializationSitesIn(file),
    requirements: closures.flatMap((closure) => closure.requirements),
    gaps: [
      ...new Map(all.map((gap) => [`${gap.at.file} ${gap.at.start} ${gap.reason}`, gap])).values(),
    ],
  };
});

export function serializerOf({ serializer, file }: SerializationSite): KryoSetup["serializer"] {
  return serializer === "configured" ? kryoSetupFor(file).serializer : serializer;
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
  const isUsed = serializationSitesIn(file).some((site) => serializerOf(site) === serializer);
  return isUsed && isOfInterest(kryoSetupFor(file)) ? requirementsIn(file).requirements : [];
}
