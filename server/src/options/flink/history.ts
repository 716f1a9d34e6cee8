// Keys over the versions: when they came, when they went, and what took their place.
import { atLeast, type Version } from "../../base/version";
import { SUPPORTED } from "../../project/supported";
import type { Absence, KeyFacts } from "../catalog";
import { type Era, type FlinkData, own } from "./data";
import type { Options } from "./options";

/** Successors that are not read in the old key's place, so that no option records them. */
const SUCCESSORS: Record<string, string> = {
  "jobmanager.heap.size": "jobmanager.memory.process.size",
  "jobmanager.heap.mb": "jobmanager.memory.process.size",
  "taskmanager.heap.size": "taskmanager.memory.process.size",
  "taskmanager.heap.mb": "taskmanager.memory.process.size",
  "taskmanager.network.numberOfBuffers": "taskmanager.memory.network.max",
  "pipeline.default-kryo-serializers": "pipeline.serialization-config",
  "pipeline.registered-kryo-types": "pipeline.serialization-config",
  "pipeline.registered-pojo-types": "pipeline.serialization-config",
};

function erasOf(data: FlinkData, key: string): readonly Era[] {
  return own(data.keys, key) ?? [];
}

/** Not the keys that it merely falls back on, which are options of their own. */
function olderNames(data: FlinkData, key: string): string[] {
  const others = erasOf(data, key).flatMap(({ otherKeys = [] }) => otherKeys);
  return others.filter((other) => erasOf(data, other).some(({ readAs }) => readAs === key));
}

/**
 * The live key of this version that does the job of another, found by following renames in either
 * direction.
 */
function counterpart(data: FlinkData, options: Options, key: string): string | undefined {
  const names = new Set([key]);
  for (const name of names) {
    const option = options.byKey.get(name);
    if (name !== key && option && !option.deprecated) return name;
    const eras = erasOf(data, name);
    const older = option ? [] : olderNames(data, name);
    for (const next of [
      option?.readAs,
      ...eras.map(({ readAs }) => readAs),
      own(SUCCESSORS, name),
      ...older,
    ]) {
      if (next) names.add(next);
    }
  }
  return undefined;
}

function ifKnown(version: Version | undefined): Version | undefined {
  return version === SUPPORTED.flink[0] ? undefined : version;
}

/** Undefined for a key that the oldest supported version has. */
export function sinceOf(data: FlinkData, key: string): Version | undefined {
  return ifKnown(erasOf(data, key)[0]?.from);
}

export function deprecationOf(
  data: FlinkData,
  options: Options,
  key: string,
): KeyFacts["deprecated"] {
  if (!options.byKey.get(key)?.deprecated) return undefined;
  const since = ifKnown(erasOf(data, key).find(({ deprecated }) => deprecated)?.from);
  return { since, replacement: counterpart(data, options, key) };
}

export function absenceOf(data: FlinkData, options: Options, key: string): Absence | undefined {
  const eras = erasOf(data, key);
  const [first, last] = [eras[0], eras.at(-1)];
  if (!first || !last || options.match(key)) return undefined;
  const removed = atLeast(options.version, first.from);
  return { versions: [first.from, last.to], removed, replacement: counterpart(data, options, key) };
}
