// What the jobs that may run a file tell Spark about serialization.
import { memo } from "../../../base/memo";
import { contains } from "../../../base/text";
import { type Group, type Setting, textOf } from "../../../options/setting";
import { confObjectOf, registersGraphX } from "../../../options/sources/jvm";
import { isExpr } from "../../../options/sources/jvm/objects";
import { JAVA_SERIALIZER, KRYO_SERIALIZER } from "../../../options/spark/startup-checks";
import { hasReference } from "../../../options/spark/values";
import { ancestryOf } from "../../../semantic/symbols/hierarchy";
import { namedType } from "../../../semantic/symbols/scope";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import { classPathOf } from "../../../semantic/classpath/classes";
import type { SourceFile } from "../../../project/workspace";
import { type Launch, launchesOf, maySetUnseen, startsAfresh } from "../../../jobs/spark";
import type { KryoSetup } from "./kryo-setup";
import { type Listed, listedIn, newFrame } from "./listed";
import { type Registrations, registrationsOf, UNREADABLE } from "./registrator";

export const SERIALIZER_KEY = "spark.serializer";
export const REQUIRED_KEY = "spark.kryo.registrationRequired";
export const REGISTRATOR_KEY = "spark.kryo.registrator";
export const CLASSES_KEY = "spark.kryo.classesToRegister";
export const BUFFER_MAX_KEY = "spark.kryoserializer.buffer.max";

const SERIALIZERS = new Map<string | undefined, KryoSetup["serializer"]>([
  [KRYO_SERIALIZER, "kryo"],
  [JAVA_SERIALIZER, "java"],
]);

/** What `GraphXUtils.registerKryoClasses` lists, without `Tuple2`. */
const GRAPHX_CLASSES = [
  "graphx.Edge",
  "graphx.impl.EdgePartition",
  "graphx.impl.ShippableVertexPartition",
  "graphx.impl.RoutingTablePartition",
  "util.collection.BitSet",
  "util.collection.OpenHashSet",
  "graphx.impl.VertexAttributeBlock",
  "graphx.PartitionStrategy",
  "util.BoundedPriorityQueue",
  "graphx.EdgeDirection",
  "graphx.util.collection.GraphXPrimitiveKeyOpenHashMap",
].map((name) => `org.apache.spark.${name}`);

/** A setting that may win, the key's default, or a value from somewhere that cannot be read. */
type Outcome = Setting | "default" | "unknown";

function isOpaque(group: Group): boolean {
  return confObjectOf(group)?.opaque ?? group.open;
}

/** Of two fresh objects of one kind, a job uses one or the other. */
function surelySet(layer: readonly Group[], key: string): boolean {
  const sets = ({ settings }: Group): boolean =>
    settings.some((each) => each.key === key && !each.conditional);
  const rivalsOf = (group: Group): Group[] => {
    const own = confObjectOf(group);
    return layer.filter(
      (other) => own?.fresh && confObjectOf(other)?.fresh && confObjectOf(other)?.kind === own.kind,
    );
  };
  return layer.some((group) => sets(group) && rivalsOf(group).every(sets));
}

/**
 * Whether a method makes the group's object, and its caller then sets the key anew:
 * `Confs.base().set(key, ...)`.
 */
function isOverriddenByCaller(group: Group, layer: readonly Group[], key: string): boolean {
  const [first] = confObjectOf(group)?.calls ?? [];
  return layer.some((other) => {
    const object = confObjectOf(other);
    const maker =
      object && isExpr(object.origin) ? object.typed.calls.get(object.origin)?.method : undefined;
    const setsKey = other.settings.some((each) => each.key === key && !each.conditional);
    return setsKey && other !== group && maker !== undefined && maker === first?.place.member;
  });
}

export function outcomesOf(launch: Launch, key: string): Outcome[] {
  const found: Outcome[] = [];
  for (const layer of [
    launch.code,
    ...[launch.command, launch.properties].map((group) => (group ? [group] : [])),
  ]) {
    for (const { settings } of layer.filter((group) => !isOverriddenByCaller(group, layer, key))) {
      const all = settings.filter((each) => each.key === key);
      const lastSure = all.findLastIndex(({ conditional }) => !conditional);
      found.push(...all.slice(Math.max(lastSure, 0)));
    }
    if (surelySet(layer, key)) return found;
    if (layer.some(isOpaque) || (layer === launch.code && !startsAfresh(launch)))
      found.push("unknown");
  }
  return [...found, maySetUnseen(launch, key) ? "unknown" : "default"];
}

/** A value that code builds from the names of classes. */
function computed({ group, valueSpan }: Setting): string | undefined {
  const object = confObjectOf(group);
  const expr = object?.calls
    .map((call) => call.expr.args[1])
    .find((arg) => arg && contains(arg, valueSpan.start));
  const texts = object && expr ? listedIn({ typed: object.typed, expr }, newFrame()) : [];
  return texts.length === 1 ? texts[0] : undefined;
}

export function valueOf(outcome: Outcome, byDefault: string): string | undefined {
  const text =
    outcome === "default"
      ? byDefault
      : outcome === "unknown"
        ? undefined
        : (textOf(outcome) ?? computed(outcome));
  return text === undefined || hasReference(text) ? undefined : text.trim();
}

function agreed<T>(values: readonly (T | undefined)[]): T | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}

export function namesIn(outcome: Outcome): Listed[] {
  const names = valueOf(outcome, "")?.split(",");
  return names ? names.map((name) => name.trim()).filter(Boolean) : [undefined];
}

/** The project's class that a job loads by a name. */
function classNamed(name: Listed, { main }: Launch): ClassSymbol | undefined {
  const symbol = name === undefined ? undefined : namedType(classPathOf(main), name).symbol;
  return symbol?.source ? symbol : undefined;
}

function registratorsOf(launch: Launch): (ClassSymbol | undefined)[] {
  return outcomesOf(launch, REGISTRATOR_KEY)
    .flatMap(namesIn)
    .map((name) => classNamed(name, launch));
}

function read(registrator: ClassSymbol | undefined): Registrations {
  return registrator ? registrationsOf(registrator) : UNREADABLE;
}

/** Registrators run after Spark has applied the setting, so they have the last word. */
function requires(launch: Launch): boolean | undefined {
  const overrides = registratorsOf(launch).flatMap((each) => read(each).required);
  if (overrides.length > 0) return agreed(overrides);
  const text = agreed(
    outcomesOf(launch, REQUIRED_KEY).map((each) => valueOf(each, "false")?.toLowerCase()),
  );
  return text === "true" ? true : text === "false" ? false : undefined;
}

function hasSerializerIn(all: readonly Registrations[]): KryoSetup["hasSerializer"] {
  const exact = new Set(all.flatMap(({ withSerializer }) => withSerializer));
  const inherited = new Set(all.flatMap(({ withDefaultSerializer }) => withDefaultSerializer));
  return (className, symbol) =>
    exact.has(className) ||
    inherited.has(undefined) ||
    [className, ...(symbol ? ancestryOf(symbol).types.keys() : [])].some((name) =>
      inherited.has(name),
    );
}

/**
 * Where a file may belong to several jobs: what they agree on, and all that any of them registers.
 */
export const kryoSetupFor = memo((file: SourceFile): KryoSetup => {
  const launches = launchesOf(file);
  const outcomes = (key: string): Outcome[] => [
    ...new Set(launches.flatMap((launch) => outcomesOf(launch, key))),
  ];
  const code = [...new Set(launches.flatMap((launch) => launch.code))];
  const calls = code
    .flatMap((group) => confObjectOf(group) ?? [])
    .flatMap(({ typed, calls: all }) =>
      all.filter(({ name }) => name === "registerKryoClasses").map((call) => ({ typed, call })),
    );
  const registerCalls = calls.filter(({ call }) => !registersGraphX(call));
  const registrators = [...new Set(launches.flatMap(registratorsOf))];
  const listed = [
    ...outcomes(CLASSES_KEY).flatMap(namesIn),
    ...calls.flatMap(({ typed, call }) =>
      registersGraphX(call)
        ? GRAPHX_CLASSES
        : call.expr.args.flatMap((expr) => listedIn({ typed, expr }, newFrame())),
    ),
    ...registrators.flatMap((each) => read(each).classes),
  ];
  const outside = [
    ...launches.flatMap(({ command }) => command ?? []),
    ...launches.flatMap(({ properties }) => properties ?? []),
  ];
  const setsKryo = ({ settings }: Group): boolean =>
    settings.some(({ key }) => /^spark\.(?:serializer$|kryo)/.test(key));
  const groups = [...new Set([...code, ...outside])];
  return {
    file,
    serializer: agreed(
      outcomes(SERIALIZER_KEY).map((each) => SERIALIZERS.get(valueOf(each, JAVA_SERIALIZER))),
    ),
    registrationRequired: agreed(launches.map(requires)),
    registered: [...new Set(listed.filter((name) => name !== undefined))],
    complete: !listed.includes(undefined),
    registrators: registrators.filter((each) => each !== undefined),
    registerCalls,
    settings: [...outcomes(REGISTRATOR_KEY), ...outcomes(CLASSES_KEY)].filter(
      (each) => typeof each !== "string",
    ),
    groups: [...groups.filter(setsKryo), ...groups.filter((group) => !setsKryo(group))],
    hasSerializer: hasSerializerIn(registrators.map(read)),
  };
});
