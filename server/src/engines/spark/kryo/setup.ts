// What the jobs that may run a file tell Spark about serialization.
import { memo, memoBy } from "../../../base/memo";
import { contains } from "../../../base/text";
import { type Answer, candidateText, settingFor } from "../../../jobs/setting-for";
import { runsOfCall } from "../../../jobs/spark-bindings";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { jobOfLaunch } from "../../../jobs/spark-jobs";
import { type Group, type Setting, textOf } from "../../../options/setting";
import { registersGraphX } from "../../../options/sources/code/objects";
import { confObjectOf } from "../../../options/sources/code/groups";
import { JAVA_SERIALIZER, KRYO_SERIALIZER } from "../../../options/spark/startup-checks";
import { hasReference } from "../../../options/spark/values";
import { isGuavaImmutable } from "../../../semantic/serialization/immutable-collections";
import { ancestryOf } from "../../../semantic/symbols/hierarchy";
import { namedType } from "../../../semantic/symbols/scope";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import { classPathOf } from "../../../semantic/classpath/classes";
import type { SourceFile } from "../../../project/workspace";
import { type Launch, launchesOf } from "../../../jobs/spark";
import type { KryoSetup } from "./kryo-setup";
import { isNamed, type ListedClass, listedIn, listedInWalk, newFrame } from "./listed";
import { type RegistratorEffects, registrationsOf, UNREADABLE } from "./registrator";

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

/** A value that code builds from the names of classes. */
function computed({ group, valueSpan, isOverridden }: Setting): string | undefined {
  const object = isOverridden ? undefined : confObjectOf(group);
  const expr = object?.calls
    .map((call) => call.expr.args[1])
    .find((arg) => arg && contains(arg, valueSpan.start));
  const texts = object && expr ? listedIn({ typed: object.typed, expr }, newFrame()) : [];
  return texts.length === 1 ? texts.find(isNamed) : undefined;
}

/** Returns a setting's value, also where code builds it from the names of classes. */
export function valueOf(setting: Setting): string | undefined {
  const text = textOf(setting) ?? computed(setting);
  return text === undefined || hasReference(text) ? undefined : text.trim();
}

/** Returns the values that an answer allows, with undefined for each that cannot be read. */
function valuesIn({ settings, candidates, mayBeSetUnread }: Answer): (string | undefined)[] {
  const defaults = candidates.filter(({ setting }) => !setting).map(candidateText);
  return [...settings.map(valueOf), ...defaults, ...(mayBeSetUnread ? [undefined] : [])];
}

function agreed<T>(values: readonly (T | undefined)[]): T | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}

function classesIn(list: string | undefined): (string | undefined)[] {
  const names = list?.split(",");
  return names ? names.map((name) => name.trim()).filter(Boolean) : [undefined];
}

/** Returns the class names in a setting that lists them. */
export function namesIn(setting: Setting): (string | undefined)[] {
  return classesIn(valueOf(setting));
}

/** Returns the project's class that a job loads by a name. */
function classNamed(name: string | undefined, { main }: Launch): ClassSymbol | undefined {
  const symbol = name === undefined ? undefined : namedType(classPathOf(main), name).symbol;
  return symbol?.source ? symbol : undefined;
}

/** Shared code may belong to every job of a project, so each launch is asked only once. */
const answerFor = memoBy((launch: Launch, key) => settingFor(jobOfLaunch(launch), key));
const valuesFor = memoBy((launch: Launch, key) => valuesIn(answerFor(launch, key)));

const registratorsOf = memo((launch: Launch): (ClassSymbol | undefined)[] =>
  valuesFor(launch, REGISTRATOR_KEY)
    .flatMap(classesIn)
    .map((name) => classNamed(name, launch)),
);

function read(registrator: ClassSymbol | undefined): RegistratorEffects {
  return registrator ? registrationsOf(registrator) : UNREADABLE;
}

/** Registrators run after Spark has applied the setting, so they have the last word. */
function requires(launch: Launch): boolean | undefined {
  const overrides = registratorsOf(launch).flatMap((each) => read(each).required);
  if (overrides.length > 0) return agreed(overrides);
  const text = agreed(valuesFor(launch, REQUIRED_KEY).map((each) => each?.toLowerCase()));
  return text === "true" ? true : text === "false" ? false : undefined;
}

function hasSerializerIn(all: readonly RegistratorEffects[]): KryoSetup["hasSerializer"] {
  const exact = new Set(all.flatMap(({ withSerializer }) => withSerializer));
  const inherited = new Set(all.flatMap(({ withDefaultSerializer }) => withDefaultSerializer));
  // Guava's `RegularImmutableList` and `SingletonImmutableList` stand behind `ImmutableList`.
  const hasGuavaSerializer = [...exact].some(
    (name) => isNamed(name) && /^com\.google\.common\.collect\.\w*Immutable/.test(name),
  );
  return (className, symbol) =>
    exact.has(className) ||
    (hasGuavaSerializer && isGuavaImmutable(className)) ||
    inherited.has(undefined) ||
    [className, ...(symbol ? ancestryOf(symbol).types.keys() : [])].some((name) =>
      inherited.has(name),
    );
}

interface RegisterCall {
  readonly typed: TypedFile;
  readonly call: Call;
  readonly classes: readonly ListedClass[];
}

/** Returns a job's calls of `registerKryoClasses`, each with the classes that this job gives it. */
const registerCallsOf = memo(({ main, code }: Launch): RegisterCall[] =>
  code
    .flatMap((group) => confObjectOf(group) ?? [])
    .flatMap(({ typed, calls }) =>
      calls
        .filter(({ name }) => name === "registerKryoClasses")
        .flatMap((call) => {
          const runs = runsOfCall(main, call);
          if (runs?.length === 0) return [];
          if (registersGraphX(call)) return { typed, call, classes: GRAPHX_CLASSES };
          const bound = runs?.flatMap(({ args }) => args.flatMap(listedInWalk));
          if (bound?.every(isNamed)) return { typed, call, classes: bound };
          const self = runs?.length === 1 ? runs[0]?.frame.self : undefined;
          const frame = newFrame(self?.kind === "object" ? self.symbol : undefined);
          const classes = call.expr.args.flatMap((expr) => listedIn({ typed, expr }, frame));
          return { typed, call, classes };
        }),
    ),
);

/**
 * Where a file may belong to several jobs: what they agree on, and all that any of them registers.
 */
export const kryoSetupFor = memo((file: SourceFile): KryoSetup => ({
  file,
  ...setupOf(launchesOf(file)),
}));

/** Returns a file's serializer. Unlike the whole set-up, it stays the same through most edits. */
export const serializerFor = memo((file: SourceFile) => setupOf(launchesOf(file)).serializer);

/** Shared code can have hundreds of launches, and many lists of them, so each is read in one step. */
const partsOf = memo((launch: Launch) => ({
  serializers: valuesFor(launch, SERIALIZER_KEY).map((each) => SERIALIZERS.get(each)),
  isRequired: requires(launch),
  classLists: valuesFor(launch, CLASSES_KEY),
  calls: registerCallsOf(launch),
  registrators: registratorsOf(launch),
  registratorSettings: answerFor(launch, REGISTRATOR_KEY).settings,
  classSettings: answerFor(launch, CLASSES_KEY).settings,
}));

export function speaksOfKryo({ settings }: Group): boolean {
  return settings.some(({ key }) => /^spark\.(?:serializer$|kryo)/.test(key));
}

const groupsOfLaunches = memo((launches: readonly Launch[]): Group[] => {
  const groups = [
    ...launches.flatMap(({ code }) => code),
    ...launches.flatMap(({ command }) => command ?? []),
    ...launches.flatMap(({ properties }) => properties ?? []),
  ];
  const distinct = [...new Set(groups)];
  return [...new Set([...distinct.filter(speaksOfKryo), ...distinct])];
});

const setupOf = memo((launches: readonly Launch[]): Omit<KryoSetup, "file"> => {
  const parts = launches.map(partsOf);
  const inAny = <T>(pick: (each: (typeof parts)[number]) => readonly T[]): T[] => {
    const all = new Set<T>();
    for (const each of parts) for (const item of pick(each)) all.add(item);
    return [...all];
  };
  const calls = inAny((each) => each.calls);
  const distinct = new Map(calls.map(({ typed, call }) => [call, { typed, call }]));
  const registerCalls = [...distinct.values()].filter(({ call }) => !registersGraphX(call));
  const registrators = inAny((each) => each.registrators);
  const listed = [
    ...inAny((each) => each.classLists).flatMap(classesIn),
    ...new Set(calls.flatMap(({ classes: own }) => own)),
    ...registrators.flatMap((each) => read(each).classes),
  ];
  const serialized = registrators
    .map(read)
    .flatMap((each) => [...each.withSerializer, ...each.withDefaultSerializer]);
  return {
    serializer: agreed(inAny((each) => each.serializers)),
    registrationRequired: agreed(parts.map(({ isRequired }) => isRequired)),
    registered: [...new Set(listed.filter(isNamed))],
    complete: listed.every(isNamed),
    unread: listed.flatMap((each) => (isNamed(each) ? [] : [each])),
    mayHaveUnreadSerializer: (candidate) =>
      serialized.some((each) => !isNamed(each) && (each?.mayBe(candidate) ?? true)),
    registrators: registrators.filter((each) => each !== undefined),
    registerCalls,
    settings: [
      ...inAny((each) => each.registratorSettings),
      ...inAny((each) => each.classSettings),
    ],
    groups: () => groupsOfLaunches(launches),
    hasSerializer: hasSerializerIn(registrators.map(read)),
  };
});
