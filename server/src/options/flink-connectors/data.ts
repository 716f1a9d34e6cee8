// The shape of data/config/flink-connectors.json, which `npm run generate:flink-connectors` writes.
import { memo } from "../../base/memo";
import type { Version } from "../../base/version";
import type { Toolkit } from "../../project/workspace";
import type { FlinkOption } from "../flink/data";

export interface FactoryOption extends FlinkOption {
  /** The factory demands it, and it has no default. */
  readonly required?: true;
}

/** An option, from the first release to the second. */
export type FactoryOptionEra = readonly [Version, Version, FactoryOption];

export type FactoryRole = "source" | "sink" | "decoder" | "encoder" | "file-reader" | "file-writer";

export interface FactoryData {
  readonly name: string;
  /** The key of `libraries` whose releases the versions here are. */
  readonly library: string;
  readonly roles: readonly FactoryRole[];
  readonly releases: readonly Version[];
  readonly options: Readonly<Record<string, readonly FactoryOptionEra[]>>;
}

/** Something that is released on its own: Flink, or a connector. */
export interface ConnectorLibrary {
  /** Its releases, oldest first, each with the Flink versions that it was built for. */
  readonly releases: readonly (readonly [Version, readonly Version[]])[];
  /** Every release for a supported Flink is listed. */
  readonly isComplete: boolean;
}

export interface ConnectorData {
  readonly libraries: Readonly<Record<string, ConnectorLibrary>>;
  readonly factories: readonly FactoryData[];
}

export const connectorData = memo(
  (toolkit: Toolkit) => JSON.parse(toolkit.data("config/flink-connectors.json")) as ConnectorData,
);
