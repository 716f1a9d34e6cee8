// The files of data/library that hold common libraries. Each is read only when code names one of
// its packages.
import type { Engine } from "../../project/supported";

export interface Bundle {
  /** The name of its file, without the extension. */
  readonly name: string;
  /** It holds the classes in and below these packages. */
  readonly packages: readonly string[];
  /** The engine whose classes it extends. It is seen with the job's version of that engine. */
  readonly engine?: Engine;
}

const BUNDLES: readonly Bundle[] = [
  { name: "avro", packages: ["org.apache.avro"] },
  { name: "bson", packages: ["org.bson"] },
  { name: "commons-lang", packages: ["org.apache.commons.lang3"] },
  { name: "fastjson", packages: ["com.alibaba.fastjson", "com.alibaba.fastjson2"] },
  {
    name: "flink-connectors",
    packages: [
      "com.ververica.cdc",
      "org.apache.flink.cdc",
      "org.apache.flink.formats.csv",
      "org.apache.flink.formats.parquet",
      "org.apache.flink.streaming.connectors.kinesis",
    ],
    engine: "flink",
  },
  { name: "flink-jackson", packages: ["org.apache.flink.shaded.jackson2"] },
  { name: "gson", packages: ["com.google.gson"] },
  { name: "guava", packages: ["com.google.common"] },
  { name: "hadoop", packages: ["org.apache.hadoop"] },
  { name: "hutool", packages: ["cn.hutool"] },
  { name: "jackson", packages: ["com.fasterxml.jackson"] },
  { name: "joda", packages: ["org.joda"] },
  { name: "json", packages: ["org.json"] },
  { name: "kafka", packages: ["org.apache.kafka"] },
  { name: "kryo", packages: ["com.esotericsoftware.kryo"] },
  {
    name: "loggers",
    packages: ["org.apache.commons.logging", "org.apache.log4j", "org.apache.logging", "org.slf4j"],
  },
  { name: "protobuf", packages: ["com.google.protobuf"] },
];

const BY_PACKAGE = new Map(
  BUNDLES.flatMap((bundle) => bundle.packages.map((name) => [name, bundle] as const)),
);
const IN_BUNDLE = new RegExp(
  `^(?:${[...BY_PACKAGE.keys()].join("|").replaceAll(".", "\\.")})(?=\\.|$)`,
);

/** Returns the bundle that would hold a class or a package. */
export function bundleOf(name: string): Bundle | undefined {
  const root = IN_BUNDLE.exec(name)?.[0];
  return root === undefined ? undefined : BY_PACKAGE.get(root);
}
