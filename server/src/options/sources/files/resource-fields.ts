// The fields of the operators' resources that become settings. The operators apply them last, so
// they win over `flinkConfiguration` and `sparkConf`.
import { isMap, isScalar } from "yaml";
import type { SourceFile } from "../../../project/workspace";
import { nodeAt, pairAt, sourceOf, type Yaml } from "../../../syntax/yaml";
import type { SettingDraft } from "./building";
import { draftOf, type YamlDialect } from "./yaml-settings";

export interface ResourceSpec {
  readonly file: SourceFile;
  readonly yaml: Yaml;
  readonly dialect: YamlDialect;
  readonly spec: unknown;
}

function fieldAt(
  { file, yaml, dialect, spec }: ResourceSpec,
  path: string,
  key: string,
): SettingDraft[] {
  const names = path.split(".");
  const [map, pair] = [nodeAt(yaml, spec, ...names.slice(0, -1)), pairAt(yaml, spec, ...names)];
  const value = yaml.resolve(pair?.value);
  if (!isMap(map) || !pair || !isScalar(value) || value.value === null) return [];
  // The resource's schema gives some fields a type, so a number must not gain quotes.
  const typed = { ...dialect, stringsOnly: typeof value.value === "string" };
  const draft = draftOf(file, yaml, typed, { map, pair, key, parent: undefined, borrowed: false });
  const none = (): undefined => undefined;
  return [{ ...draft, implied: true, rename: none, remove: none }];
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

/** `resources` replaces the older `resource` as a whole, and a request wins over a limit. */
function processSize(resource: ResourceSpec, process: string): SettingDraft[] {
  const hasRequirements = ["requests", "limits"].some((name) => {
    const map = nodeAt(resource.yaml, resource.spec, process, "resources", name);
    return isMap(map) && map.items.length > 0;
  });
  const key = `${process.toLowerCase()}.memory.process.size`;
  const [draft] = (
    hasRequirements ? ["resources.requests", "resources.limits"] : ["resource"]
  ).flatMap((field) => fieldAt(resource, `${process}.${field}.memory`, key));
  if (!draft) return [];
  const value = typeof draft.value === "string" ? flinkSize(draft.value) : undefined;
  // Kubernetes reads the same text, and to it the `m` of Flink's sizes means a thousandth.
  return [{ ...draft, value, ...(hasRequirements && { setValue: () => undefined }) }];
}

export function flinkFields(resource: ResourceSpec): SettingDraft[] {
  return ["jobManager", "taskManager"].flatMap((process) => processSize(resource, process));
}

function podFields(field: string, role: string): [string, string][] {
  return [
    [`${field}.cores`, `spark.${role}.cores`],
    [`${field}.coreRequest`, `spark.kubernetes.${role}.request.cores`],
    [`${field}.coreLimit`, `spark.kubernetes.${role}.limit.cores`],
    [`${field}.memory`, `spark.${role}.memory`],
    [`${field}.memoryOverhead`, `spark.${role}.memoryOverhead`],
    [`${field}.javaOptions`, `spark.${role}.extraJavaOptions`],
  ];
}

/** A `SparkConnect` calls its driver `server`. */
const SPARK_FIELDS: readonly [string, string][] = [
  ...podFields("driver", "driver"),
  ...podFields("server", "driver"),
  ...podFields("executor", "executor"),
  ["executor.instances", "spark.executor.instances"],
  ["executor.deleteOnTermination", "spark.kubernetes.executor.deleteOnTermination"],
];

const ALLOCATION_FIELDS: readonly [string, string][] = [
  ...["enabled", "initialExecutors", "minExecutors", "maxExecutors"].map((name) => [name, name]),
  ["shuffleTrackingEnabled", "shuffleTracking.enabled"],
  ["shuffleTrackingTimeout", "shuffleTracking.timeout"],
].map(([field, key]) => [`dynamicAllocation.${field}`, `spark.dynamicAllocation.${key}`]);

/** Kubeflow's operator passes over the whole `dynamicAllocation` field unless that is enabled. */
export function sparkFields(resource: ResourceSpec): SettingDraft[] {
  const enabled = sourceOf(nodeAt(resource.yaml, resource.spec, "dynamicAllocation", "enabled"));
  const isOff = enabled === undefined || /^(?:false|no|off|)$/i.test(enabled);
  const read = ([path, key]: [string, string]): SettingDraft[] => fieldAt(resource, path, key);
  const allocation = isOff ? [] : ALLOCATION_FIELDS.flatMap(read);
  const isOn = enabled?.toLowerCase() === "true";
  return [
    ...SPARK_FIELDS.flatMap(read),
    ...allocation.map((draft) => (isOn ? draft : { ...draft, value: undefined })),
  ];
}
