import { memo } from "../../base/memo";
import type { Location } from "../../base/text";
import { atLeast, type Version } from "../../base/version";
import type { Fix } from "../../fixes/fix";
import { addReturns } from "../../fixes/flink/add-returns";
import { giveAvroType } from "../../fixes/flink/avro-type";
import { disableGenericTypes, jobSetupFor, registerWithKryo } from "../../fixes/flink/job-setup";
import { makePojo } from "../../fixes/flink/make-pojo";
import { STRANDS_STATE } from "../../fixes/flink/risks";
import { makeScalaPojo } from "../../fixes/flink/scala-pojo";
import { deriveInsteadOfClass } from "../../fixes/flink/scala-type-information";
import { giveNativeType } from "../../fixes/flink/type-factory";
import { failsInKryo, holdsAvroSchema, isBeyondKryo } from "../../engines/flink/types/avro";
import {
  type Fallback,
  fallbacksOf,
  fieldLocation,
  type Sighting,
} from "../../engines/flink/types/fallbacks";
import { type Fault, isFieldFault, pathOf } from "../../engines/flink/types/type-info";
import { mayHoldOrdered } from "../../engines/flink/types/ordered";
import { serializedFields } from "../../engines/flink/types/pojo";
import { isOnUse, oncePerJob, type Repeated } from "../../engines/flink/types/repeats";
import { registersAt, setupAt } from "../../engines/flink/setup";
import { stateHolding } from "../../engines/flink/state/kryo-held";
import { spellingIn, whyKryo } from "../../engines/flink/types/wording";
import { isSubtype } from "../../semantic/symbols/hierarchy";
import { ScalaClass } from "../../semantic/symbols/scala-class";
import { namedType } from "../../semantic/symbols/scope";
import type { ClassSymbol, Field } from "../../semantic/symbols/symbols";
import { erasure, isClass, OBJECT, symbolOf } from "../../semantic/symbols/types";
import { classPathOf } from "../../semantic/classpath/classes";
import { isScala } from "../../project/identifiers";
import { isExcluded, settingsOf } from "../../project/settings";
import { isSuppressed } from "../../project/suppressions";
import type { Workspace } from "../../project/workspace";
import { KRYO_TRACE } from "../failure-messages";
import type { Report, Rule } from "../rule";

const MOST_USES = 5;
const SEVERITIES = ["error", "warning", "info"] as const;

export const kryoFallback: Rule = {
  id: "flink/kryo-fallback",
  severity: "warning",
  failures: [
    new RegExp(`KryoException: (?!Buffer overflow)[^]{0,1000}?${KRYO_TRACE}`),
    {
      pattern: /KryoException[^]{0,2000}\(org\.apache\.avro\.generic\.GenericData\$Record\)/,
      subject: "GenericRecord",
    },
    /Generic types have been disabled in the ExecutionConfig and type (\S+) is treated/,
  ],
  docs: {
    summary:
      "A type that reaches Flink is serialized by Kryo, not by one of Flink's own serializers.",
    why: `Flink serializes a class itself only if it is a POJO: public, not an inner class, with a public no-argument constructor,
and with every field public or behind a getter and a setter. Any other type goes to Kryo with no more than a line in the log.
Kryo is slower, and state that it wrote cannot evolve. The finding and the titles of its fixes name a state that holds the type.

A library's type, such as \`Map<String, String>\` or \`JSONObject\`, is reported once for each job, at its first use. The job's other
uses are the finding's related places, and a comment that silences the finding silences them all.

The finding is an error where the job disables generic types, since it then fails. It is one too for a stream or a state of Avro's
\`GenericRecord\` or \`Schema\`, which Kryo cannot read back, registered or not. It is info where the job registers
any other type with Kryo. [Flink types](../../flink-types.md) has the rules in full, and tells which classes count as reaching Flink.`,
    example: {
      file: "Click.java",
      flink: "1.20",
      bad: `import org.apache.flink.streaming.api.datastream.DataStream;

public class Click {
    public long at;

    public Click(long at) { this.at = at; }

    static void report(DataStream<Click> clicks) { clicks.print(); }
}`,
      good: `import org.apache.flink.streaming.api.datastream.DataStream;

public class Click {
    public long at;

    public Click() {}

    public Click(long at) { this.at = at; }

    static void report(DataStream<Click> clicks) { clicks.print(); }
}`,
    },
    fixes: `All are unsafe, because a savepoint that holds the type may not restore afterwards.

- **Make it a POJO** does all that the class needs: constructor, accessors, \`final\`, \`public\`, \`static\`, with Lombok's annotations in a class that uses them. Where an accessor's name is taken, it makes the field public. In Scala it writes \`var\` and a no-argument constructor. The title names the hidden fields that Jackson and similar libraries will then write out.
- **Use \`createTypeInformation\`**, or the implicit of flink-scala-api, replaces \`classOf\` in a project that has a Scala API.
- **Give a field a native type**, in Java, adds \`@TypeInfo\` (from Flink 1.14) and one factory for each type, for a \`List\`, a \`Map\`, a \`Set\` (from Flink 2.0) or a local date or time.
- **Add \`.returns(...)\`** does the same for an operator's result.
- **Add \`.returns(...)\` with \`GenericRecordAvroTypeInfo\`** is for an operator that makes all its Avro records with one schema. The build must have flink-avro.
- **Register with Kryo** is for types that are meant for Kryo, such as an interface. It registers the type and its known subclasses.
- **Disable generic types** makes every fallback a failure. It comes only after another choice.

The last two leave the type with Kryo, so \`--fix\` never applies them. Flink's own serializers read a map or a set back as a
\`HashMap\` or a \`HashSet\`, so there is no fix that would hand them a sorted or linked one.`,
    limits:
      "A type that is not in the project's sources, the JDK, Flink, a common library or a [dependency's jar](../../settings.md#dependencies) is unknown. Uses in test sources do not count.",
  },
  isLikelyIn: ({ workspace, path }) => fallbacksOf(workspace).some(({ at }) => at.file === path),
  check: memo((workspace: Workspace) => {
    // Which use stands for a job's others is not known from a few files.
    if (workspace.focus.get())
      return fallbacksOf(workspace)
        .filter((each) => !isOnUse(each))
        .map(report);
    const reports = new Map(fallbacksOf(workspace).map((each) => [each, report(each)]));
    const onUses = [...reports.keys()].filter((each) => isOnUse(each) && isShown(workspace, each));
    const repeated = SEVERITIES.flatMap((severity) =>
      oncePerJob(onUses.filter((each) => reports.get(each)?.severity === severity)),
    );
    for (const { others } of repeated) {
      // A comment that silences one of the other uses stays in use.
      for (const other of others) if (!isSilenced(workspace, other)) reports.delete(other);
    }
    for (const each of repeated) reports.set(each.first, reportOnce(workspace, each));
    return [...reports.values()];
  }),
};

/** A use in a file whose findings are switched off cannot stand for others. */
function isShown(workspace: Workspace, { at }: Fallback): boolean {
  const file = workspace.file(at.file);
  return !!file && !isExcluded(file) && settingsOf(file).rules?.[kryoFallback.id] !== "off";
}

function isSilenced(workspace: Workspace, { at }: Fallback): boolean {
  const file = workspace.file(at.file);
  return !!file && isSuppressed(file, kryoFallback.id, at.start);
}

function reportOnce(workspace: Workspace, { first, others }: Repeated): Report {
  if (others.length === 0) return report(first);
  const state = [first, ...others].map((each) => stateHolding(workspace, each)).find(Boolean);
  const own = reportHeldIn(first, state);
  const isApplicable = ({ manual }: Fix): boolean => !manual;
  const fixOfOther = (): Fix[] => {
    for (const other of others.filter((each) => !isSilenced(workspace, each))) {
      const fix = report(other).fixes?.().find(isApplicable);
      if (fix) return [{ ...fix, title: `At another use: ${fix.title}` }];
    }
    return [];
  };
  const count = others.length === 1 ? "1 more use" : `${others.length} more uses`;
  return {
    ...own,
    message: `${own.message}. The job has ${count} of it`,
    related: [...(own.related ?? []), ...others.flatMap(usesOf)],
    fixes: () => {
      const fixes = own.fixes?.() ?? [];
      return fixes.some(isApplicable) ? fixes : [...fixOfOther(), ...fixes];
    },
  };
}

function usesOf({ at, sightings }: Fallback): { at: Location; message: string }[] {
  const spell = spellingIn(at.file);
  const uses = new Map(sightings.map((each) => [JSON.stringify(each.judged.use.at), each]));
  return [...uses.values()].slice(0, MOST_USES).map(({ judged }) => ({
    at: judged.use.at,
    message: `${spell(judged.verdict.type)} reaches Flink as ${judged.use.role}`,
  }));
}

/**
 * Returns the path from the first class of the project, since `Order.id` says more than
 * `Tuple2.f0.id`.
 */
function fullPath({ trail, judged }: Sighting): string {
  const types = [judged.verdict.type, ...trail.map(({ info }) => info.type)];
  const start = Math.max(
    types.findIndex((type) => symbolOf(type)?.source),
    0,
  );
  return pathOf(
    trail.slice(start),
    spellingIn(judged.file.path)(erasure(types[start] ?? judged.verdict.type)),
  );
}

function isRegistered({ info: { type }, judged: { file, use } }: Sighting): boolean {
  if (type.kind !== "class" || type.name === OBJECT) return false;
  return registersAt(
    file,
    use.at,
    (name) => isSubtype(type, name) || isSubtype(namedType(classPathOf(file), name), type.name),
  );
}

export function report(fallback: Fallback): Report {
  return reportHeldIn(fallback, undefined);
}

/** `otherState` is a state that holds the type at another of the job's uses. */
function reportHeldIn(fallback: Fallback, otherState: string | undefined): Report {
  const { at, cause, sightings } = fallback;
  const fatal = sightings.find(({ judged }) => setupAt(judged.file, judged.use.at, "disablesKryo"));
  const crash = sightings.find(failsInKryo);
  const first = fatal ?? crash ?? sightings[0];
  const spell = spellingIn(at.file);
  const isUnreadable = !fatal && isBeyondKryo(first);
  const intended = !fatal && !isUnreadable && sightings.every(isRegistered);
  const outcome = fatal
    ? "needs Kryo, which the job disables"
    : intended
      ? "is registered with Kryo"
      : "falls back to Kryo";
  const verdict = isUnreadable
    ? `${outcome}, which cannot read back an Avro schema, registered or not: ${avroRemedy(first)}`
    : `${outcome}: ${whyKryo(first.info, first.judged.flink, spell, fullPath(first))}`;
  const faults =
    cause.kind === "not-pojo" && cause.faults.length > 1 ? cause.faults.filter(isFieldFault) : [];
  const state = stateHolding(first.judged.file.workspace, fallback);
  const holder = state ?? otherState;
  const held =
    holder === undefined
      ? ""
      : `. It is held in ${holder}${fatal ? "" : ", where it cannot evolve"}`;
  return {
    at,
    severity: (fatal ?? crash) ? "error" : intended ? "info" : "warning",
    message: `${fullPath(first)} ${verdict}${held}`,
    related: [
      ...usesOf(fallback),
      ...faults.flatMap(({ field }) => {
        const place = fieldLocation(field);
        return place ? { at: place, message: `Flink cannot get and set ${field.name}` } : [];
      }),
    ],
    fixes: () =>
      fixesFor(fallback, first, fatal !== undefined || intended, intended).map((fix) =>
        naming(state, fix),
      ),
  };
}

function naming(state: string | undefined, fix: Fix): Fix {
  if (state === undefined) return fix;
  return {
    ...fix,
    title: fix.title.replace(
      STRANDS_STATE,
      () => `unsafe: it is held in ${state}, which will not restore`,
    ),
  };
}

function avroRemedy({ info }: Sighting): string {
  return isClass(info.type, "org.apache.avro.Schema")
    ? "keep the schema as a string"
    : "give its type as a GenericRecordAvroTypeInfo, from flink-avro";
}

function pojoFix(
  workspace: Workspace,
  symbol: ClassSymbol,
  faults: readonly Fault[],
  flink: Version,
): Fix | undefined {
  // From 2.0, a POJO's field of the type Map or Set gets a native serializer too.
  const becomesNative = ({ type }: Field): boolean =>
    atLeast(flink, "2.0") && (isClass(type, "java.util.Map") || isClass(type, "java.util.Set"));
  if (
    serializedFields(symbol).some(
      (field) => becomesNative(field) && mayHoldOrdered(workspace, field),
    )
  )
    return undefined;
  return symbol instanceof ScalaClass
    ? makeScalaPojo(workspace, symbol, faults)
    : makePojo(workspace, symbol, faults);
}

function fixesFor(
  { cause, field, at }: Fallback,
  { judged, info }: Sighting,
  isDecided: boolean,
  intended: boolean,
): Fix[] {
  const { file, flink, use } = judged;
  const operator = at === use.at ? use.operator : undefined;
  if (holdsAvroSchema(info.type))
    return [operator && giveAvroType(file, operator)].filter((fix) => fix !== undefined);
  const setup = isDecided
    ? undefined
    : jobSetupFor(file, use.at.file === file.path ? use.at.start : 0);
  const registrable = ["not-pojo", "interface", "recursive"].includes(cause.kind)
    ? symbolOf(info.type)
    : undefined;
  const fixes = [
    use.classCall && at === use.at && isScala(file)
      ? deriveInsteadOfClass(file, use.classCall)
      : undefined,
    cause.kind === "not-pojo" && !field
      ? pojoFix(file.workspace, cause.symbol, cause.faults, flink)
      : undefined,
    field && giveNativeType(file.workspace, field),
    operator && addReturns(file, operator, true),
    setup && registrable && registerWithKryo(setup, registrable),
  ].filter((fix) => fix !== undefined);
  // By itself it would be the first choice, and would only turn this warning into a failure.
  if (setup && fixes.length > 0) fixes.push(disableGenericTypes(setup));
  return intended ? fixes.map((fix) => ({ ...fix, manual: true })) : fixes;
}
