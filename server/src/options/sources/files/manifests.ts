// The custom resources of Flink's Kubernetes operator, and of both Spark operators.
import { isMap, isScalar, visit, type YAMLMap } from "yaml";
import type { SourceFile } from "../../../project/workspace";
import type { Group, GroupEdits, LaunchedProgram, SchemaId } from "../../setting";
import { programOf } from "../program";
import { type SettingDraft, makeGroup } from "./building";
import { hasHole } from "../../../documents/templates";
import { innerSpanOf, nodeAt, pairAt, sourceOf, spanOf, type Yaml } from "../../../syntax/yaml";
import { addToMap, type YamlDialect, draftOf, leavesOf, setScalar } from "./yaml-settings";

/** The fields of a spec that hold settings. */
export const FIELDS = new Map<string, SchemaId>([
  ["flinkConfiguration", "flink"],
  ["sparkConf", "spark"],
  ["hadoopConf", "hadoop"],
]);

const SPEC_PATHS = new Map([
  ["FlinkDeployment", ["spec"]],
  ["FlinkSessionJob", ["spec"]],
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
  const path = SPEC_PATHS.get(sourceOf(nodeAt(yaml, root, "kind")) ?? "");
  const spec = path && nodeAt(yaml, root, ...path);
  return [...FIELDS].flatMap(([field, schema]) => {
    const map = nodeAt(yaml, spec, field);
    const implied = schema === "flink" ? processSizes(file, yaml, spec) : [];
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
    const drafts = [...known.map((step) => draftOf(file, yaml, DIALECT, step)), ...implied];
    const conditional = drafts.map((draft) => ({ ...draft, conditional: generated }));
    return makeGroup(
      {
        file,
        schema,
        medium: "manifest",
        span: spanOf(map ?? spec),
        open,
        program: programIn(yaml, spec),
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

const QUANTITY = /^(\d+(?:\.\d+)?)([KMGT])i$/;

/** The operator takes Flink's own sizes, and Kubernetes quantities too. */
function flinkSize(written: string): string | undefined {
  if (/^\d+ ?(?:[kmgt]b?)?$/i.test(written)) return written;
  const [, amount, unit] = QUANTITY.exec(written) ?? [];
  if (!amount || !unit) return undefined;
  return amount.includes(".")
    ? `${Math.floor(Number(amount) * 1024 ** ("KMGT".indexOf(unit) + 1))}b`
    : amount + unit.toLowerCase();
}

/** The operator sets these last, so they win over `flinkConfiguration`. */
function processSizes(file: SourceFile, yaml: Yaml, spec: unknown): SettingDraft[] {
  return ["jobManager", "taskManager"].flatMap((process) => {
    const pair = pairAt(yaml, spec, process, "resource", "memory");
    if (!pair?.value) return [];
    const resource = nodeAt(yaml, spec, process, "resource") as YAMLMap;
    return {
      key: `${process.toLowerCase()}.memory.process.size`,
      keySpan: innerSpanOf(pair.key),
      value: flinkSize(sourceOf(yaml.resolve(pair.value)) ?? ""),
      valueSpan: innerSpanOf(pair.value),
      implied: true,
      rename: () => undefined,
      setValue: (value: string) =>
        yaml.isShared(pair.value)
          ? undefined
          : setScalar(file, DIALECT, resource, pair.value, value),
      remove: () => undefined,
    };
  });
}
