import type { Schema } from "../schema";
import { parseTableVariant, schemaIdOf } from "./variant";

export const flinkTableSchema: Schema = {
  catalogFor: (_file, variant) => ({
    schema: schemaIdOf(parseTableVariant(variant)),
    title: "this table's connector",
    keys: () => [],
    find: () => undefined,
    absence: () => undefined,
    owns: () => false,
    isAddOn: () => true,
    refusal: () => undefined,
    plain: () => undefined,
    link: () =>
      "https://nightlies.apache.org/flink/flink-docs-stable/docs/connectors/table/overview/",
  }),
  isWriteOnly: true,
};
