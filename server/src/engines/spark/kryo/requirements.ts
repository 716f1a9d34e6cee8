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

const tracedSitesOf = memo(traceSitesIn);

/** For one of `sparkFiles`. Far cheaper than its needs. */
export function serializationSitesIn(file: SourceFile): SerializationSite[] {
  return tracedSitesOf(file).traced.map(({ serialization }) => serialization);
}

/** For one of `sparkFiles`. It includes the classes that the project has registered already. */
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
