import { memo } from "../../../base/memo";
import type { SourceFile } from "../../../project/workspace";
import type { Requirements, SerializationSite } from "./required-registration";
import { closeOver } from "./reachable-classes";
import { traceSitesIn } from "./serialization-sites";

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
    .map(closeOver);
  const all = [...gaps, ...closures.flatMap((closure) => closure.gaps)];
  return {
    serializations: serializationSitesIn(file),
    requirements: closures.flatMap((closure) => closure.requirements),
    gaps: [
      ...new Map(all.map((gap) => [`${gap.at.file} ${gap.at.start} ${gap.reason}`, gap])).values(),
    ],
  };
});
