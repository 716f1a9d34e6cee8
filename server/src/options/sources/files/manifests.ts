// The custom resources of Flink's Kubernetes operator, and of both Spark operators.
import { isMap, isScalar, visit } from "yaml";
import type { SourceFile } from "../../../project/workspace";
import type { Group, GroupEdits, LaunchedProgram, SchemaId } from "../../setting";
import { programOf } from "../program";
import { makeGroup } from "./building";
import { hasHole } from "../../../documents/templates";
import { nodeAt, pairAt, sourceOf, spanOf, type Yaml } from "../../../syntax/yaml";
import { flinkFields, sparkFields } from "./resource-fields";
import { addToMap, type YamlDialect, draftOf, leavesOf } from "./yaml-settings";

/** The fields of a spec that hold settings. */
export const FIELDS = new Map<string, SchemaId>([
  ["flinkConfiguration", "flink"],
  ["sparkConf", "spark"],
  ["hadoopConf", "hadoop"],
]);

const FIELD_READERS: Partial<Record<SchemaId, typeof flinkFields>> = {
  flink: flinkFields,
  spark: sparkFields,
};

const SPEC_PATHS = new Map([
  ["FlinkDeployment", ["spec"]],
  ["FlinkSessionJob", ["spec"]],
  ["FlinkBlueGreenDeployment", ["spec", "template", "spec"]],
  ["SparkConnect", ["spec"]],
  ["SparkApplication", ["spec"]],
  ["SparkCluster", ["spec"]],
  ["ScheduledSparkApplication", ["spec", "template"]],
]);

export const MANIFEST_KIND = new RegExp(
  String.raw`\bkind["']?[ \t]*:\s*["']?(?:${[...SPEC_PATHS.keys()].join("|")})\b`,
);

/**
 * Kubernetes reads YAML 1.1, so a plain `yes`, or a number with another spelling, does not arrive
 * as written.
 */
const DIALECT: YamlDialect = {
  stringsOnly: true,
  spell({ type, value, source = "" }) {
    if (type !== "PLAIN") return source;
    if (typeof value === "string")
      return /^(?:y|n|yes|no|on|off|\d[\d_]*)$/i.test(value) ? undefined : value;
    return value !== null && JSON.stringify(value) === source.toLowerCase() ? source : undefined;
  },
};

export function manifestGroups(
  file: SourceFile,
  yaml: Yaml,
  root: unknown,
  generated: boolean,
): Group[] {
  const resourceKind = sourceOf(nodeAt(yaml, root, "kind")) ?? "";
  const path = SPEC_PATHS.get(resourceKind);
  const spec = path && nodeAt(yaml, root, ...path);
  return [...FIELDS].flatMap(([field, schema]) => {
    const map = nodeAt(yaml, spec, field);
    const implied = FIELD_READERS[schema]?.({ file, yaml, dialect: DIALECT, spec }) ?? [];
    if (!isMap(map) && implied.length === 0) return [];
    const leaves = isMap(map) ? leavesOf(yaml, map) : [];
    // In a patch, a null takes the key out of the resource.
    const known = (leaves ?? []).filter(
      ({ key, pair }) =>
        !hasHole(key) &&
        !key.includes("<<") &&
        !(isScalar(pair.value) && pair.value.value === null),
    );
    const isFilledIn = isScalar(map)
      ? map.value !== null
      : pairAt(yaml, spec, "sparkConfigMap") !== undefined;
    const open = generated || isFilledIn || known.length !== leaves?.length;
    const add: GroupEdits["add"] = (key, value) =>
      isMap(map) && !yaml.isShared(map) ? addToMap(file, DIALECT, map, key, value) : undefined;
    // A blue-green deployment keeps the operator's own keys beside its template.
    const own =
      schema === "flink" &&
      resourceKind === "FlinkBlueGreenDeployment" &&
      nodeAt(yaml, root, "spec", "configuration");
    const steps = [
      ...known,
      ...(isMap(own) ? (leavesOf(yaml, own) ?? []) : []).filter(({ key }) => !hasHole(key)),
    ];
    const drafts = [...steps.map((step) => draftOf(file, yaml, DIALECT, step)), ...implied];
    const conditional = drafts.map((draft) => ({ ...draft, conditional: generated }));
    return makeGroup(
      {
        file,
        schema,
        medium: "manifest",
        span: spanOf(map ?? spec),
        open,
        program: { ...programIn(yaml, spec), resourceKind },
        add,
      },
      conditional,
    );
  });
}

function programIn(yaml: Yaml, spec: unknown): LaunchedProgram {
  const mainClass = nodeAt(yaml, spec, "mainClass") ?? nodeAt(yaml, spec, "job", "entryClass");
  const scalars: string[] = [];
  if (isMap(spec)) visit(spec, { Scalar: (_, { source = "" }) => void scalars.push(source) });
  return { ...programOf(sourceOf(mainClass), scalars), requestsMemory: scalars.includes("memory") };
}
