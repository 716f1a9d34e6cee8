import { memo } from "../../../base/memo";
import type { SourceFile } from "../../../project/workspace";
import type { Needs, Shipment } from "./required-registration";
import { closeOver } from "./reachable-classes";
import { cargoIn } from "./serialization-sites";

const cargoOf = memo(cargoIn);

/** For one of `sparkFiles`. Far cheaper than its needs. */
export function shipmentsIn(file: SourceFile): Shipment[] {
  return cargoOf(file).cargo.map(({ shipment }) => shipment);
}

/** For one of `sparkFiles`. It includes the classes that the project has registered already. */
export const needsIn = memo((file: SourceFile): Needs => {
  const { cargo, gaps } = cargoOf(file);
  const closures = cargo.filter(({ shipment }) => shipment.serializer !== "java").map(closeOver);
  const all = [...gaps, ...closures.flatMap((closure) => closure.gaps)];
  return {
    shipments: shipmentsIn(file),
    needs: closures.flatMap((closure) => closure.needs),
    gaps: [...new Map(all.map((gap) => [`${gap.at.file} ${gap.at.start} ${gap.reason}`, gap])).values()],
  };
});
