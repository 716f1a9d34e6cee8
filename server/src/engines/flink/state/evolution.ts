// Whether data that one serializer wrote can be read after a change:
// `TypeSerializerSnapshot.resolveSchemaCompatibility`.
import type { Location } from "../../../base/text";
import { atLeast, type Version } from "../../../base/version";
import { ancestryOf } from "../../../semantic/symbols/hierarchy";
import { type ClassSymbol, shortName } from "../../../semantic/symbols/symbols";
import {
  BOXES,
  erasure,
  isKnown,
  show,
  symbolOf,
  type Type,
} from "../../../semantic/symbols/types";
import type { SourceFile } from "../../../project/workspace";
import { classLocation, fieldLocation } from "../types/fallbacks";
import { isFieldFault, kryoParts, type TypePart, pathOf, type TypeInfo } from "../types/type-info";
import {
  counterpartIn,
  fieldChange,
  heldSubclasses,
  isDeclared,
  kryoBreaks,
  namesakeOf,
} from "./kryo-layout";
import { versionBreaks } from "./kryo-versions";
import { mayBeConfigured, registrationsFor } from "../registrations";
import { mayHideMembers } from "../../../semantic/damage";

export interface Break {
  /** `fails`: the restore does. `drops`: it succeeds without some of the data. */
  readonly effect: "fails" | "drops";
  readonly cause:
    | "type"
    | "class"
    | "serializer"
    | "field"
    | "enum"
    | "kryo"
    | "kryo-version"
    | "kryo-avro"
    | "key"
    | "subclass";
  /** Absent where the change is in the state's own type. */
  readonly at: Location | undefined;
  /** What changed, as a clause. */
  readonly change: string;
  /**
   * `rocksdb`: the heap backend copes. `perhaps`: no fault is known, but Flink makes no promise.
   */
  readonly only?: "rocksdb" | "perhaps";
}

export interface Side {
  /** The file whose set-up applies. */
  readonly file: SourceFile;
  readonly flink: Version;
}

export interface Comparison {
  readonly before: Side;
  readonly after: Side;
  /** A key's bytes and hash decide where its state lies, so it cannot be migrated. */
  readonly isKey: boolean;
  /** The identifiers in the earlier version of the function that holds the state. */
  readonly namesInFunction: ReadonlySet<string>;
}

export function breaksBetween(old: TypeInfo, fresh: TypeInfo, comparison: Comparison): Break[] {
  const root = symbolOf(fresh.type)?.simpleName ?? show(erasure(fresh.type));
  const breaks = new Evolution(comparison, root).compare(old, fresh, []);
  const sure = breaks.filter(({ only }) => only !== "perhaps");
  return sure.length > 0 ? sure : [...registrationBreaks(old, comparison), ...breaks].slice(0, 1);
}

/**
 * Flink keeps the saved ids, so registrations may be reordered, added and removed. But each saved
 * class has to exist.
 */
function registrationBreaks(old: TypeInfo, { before, after }: Comparison): Break[] {
  if (kryoParts(old).length === 0) return [];
  const gone = registrationsFor(before.file).find(
    ({ how, symbol, file }) =>
      (how === "kryo" || how === "serializer") &&
      file === before.file &&
      symbol.source &&
      !isDeclared(after.file.workspace, symbol),
  )?.symbol;
  if (!gone) return [];
  const change = `the class ${gone.name}, which the savepoint lists as registered with Kryo, is gone`;
  return [{ effect: "fails", cause: "class", at: namesakeOf(after.file.workspace, gone), change }];
}

/** Returns the class of a saved type, if the project no longer has it. */
export function missingClass(old: TypeInfo, { file }: Side): ClassSymbol | undefined {
  const symbol = old.kind === "unknown" ? undefined : symbolOf(old.type);
  return symbol?.source && !isDeclared(file.workspace, symbol) ? symbol : undefined;
}

/** `int` and `Integer` share a serializer. */
function boxedName(type: Type): string {
  return type.kind === "primitive"
    ? (BOXES.get(type.name) ?? type.name)
    : show(erasure(type), String);
}

/** Its snapshot names the class that it builds, and no other class is compatible. */
function isScalaCollection({ type }: TypeInfo): boolean {
  return type.kind === "class" && type.name.startsWith("scala.collection.");
}

const SERIALIZERS: Partial<Record<TypeInfo["kind"], string>> = { generic: "Kryo", pojo: "a POJO" };

function constantsOf({ source }: ClassSymbol): string[] {
  return source?.declaration.enumConstants.map(({ name }) => name) ?? [];
}

class Evolution {
  constructor(
    private readonly comparison: Comparison,
    private readonly root: string,
  ) {}

  compare(old: TypeInfo, fresh: TypeInfo, trail: readonly TypePart[]): Break[] {
    // Avro has rules of its own, and a serializer of the user's says for itself what it can read.
    if (
      [old, fresh].some(
        ({ kind, via, custom }) =>
          kind === "unknown" || custom || via === "avro" || via === "writable",
      )
    )
      return [];
    const path = pathOf(trail, this.root);
    const field = trail.findLast((part) => part.field)?.field;
    const at = field && fieldLocation(field);
    const symbol = symbolOf(fresh.type);
    const fails = (cause: Break["cause"], change: string, place = at): Break[] => [
      { effect: "fails", cause, at: place, change },
    ];
    const isRecord = old.kind === "pojo" || old.kind === "case";
    const isContainer =
      old.kind === fresh.kind && !isRecord && old.parts.length > 0 && !isScalaCollection(old);
    if (boxedName(old.type) !== boxedName(fresh.type) && !isContainer) {
      if (old.kind === fresh.kind && [old, fresh].some(({ type }) => !isKnown(erasure(type))))
        return [];
      const [from, to] = [old, fresh].map(({ type }) =>
        show(type, show(old.type) === show(fresh.type) ? String : shortName),
      );
      const isGone =
        symbolOf(old.type)?.source &&
        symbol?.source &&
        !isDeclared(this.comparison.after.file.workspace, symbolOf(old.type));
      return isGone
        ? fails("class", `the class ${from ?? ""} is now ${to ?? ""}`, classLocation(symbol))
        : fails(
            "type",
            `${trail.length > 0 ? path : "the type"} changes from ${from ?? ""} to ${to ?? ""}`,
          );
    }
    if (old.kind !== fresh.kind) {
      const [from, to] = [old, fresh].map(
        ({ kind }) => SERIALIZERS[kind] ?? `Flink's ${kind} serializer`,
      );
      const isChosen =
        [old, fresh].some(({ cause }) => cause?.kind === "chosen") || old.via !== fresh.via;
      const why =
        this.crossesVersions() && [old, fresh].some(({ nullable }) => nullable)
          ? ", as Flink 2 has its own for collections"
          : "";
      return fails(
        "serializer",
        `${path} changes from ${from ?? ""} to ${to ?? ""}${why}`,
        isChosen ? at : (faultLocation(fresh) ?? (symbol && classLocation(symbol)) ?? at),
      );
    }
    if (!old.nullable !== !fresh.nullable) {
      const [from, to] = old.nullable ? ["takes nulls", "does not"] : ["takes no nulls", "does"];
      return fails(
        "serializer",
        `${path} changes from a ${fresh.kind} serializer that ${from} to one that ${to}`,
      );
    }
    switch (fresh.kind) {
      case "generic":
        return this.inKryo(old, fresh, path, at);
      case "enum":
        return this.constants(symbolOf(old.type), symbol);
      case "pojo":
        return [...this.fields(old, fresh, trail), ...this.subclasses(symbolOf(old.type), symbol)];
      case "case":
        return this.components(old, fresh, trail, at);
      default:
        if (old.parts.length !== fresh.parts.length)
          return fails("type", `${path} changes from ${show(old.type)} to ${show(fresh.type)}`);
        if (
          fresh.kind === "array" &&
          old.parts[0]?.info.type.kind !== fresh.parts[0]?.info.type.kind
        )
          return fails("type", `${path} changes from ${show(old.type)} to ${show(fresh.type)}`);
        return fresh.parts.flatMap((part, i) =>
          old.parts[i] ? this.compare(old.parts[i].info, part.info, [...trail, part]) : [],
        );
    }
  }

  /** A case class is saved by the positions of its fields, and cannot be migrated. */
  private components(
    old: TypeInfo,
    fresh: TypeInfo,
    trail: readonly TypePart[],
    at: Location | undefined,
  ): Break[] {
    const symbol = symbolOf(fresh.type);
    const name = symbol?.simpleName ?? this.root;
    const placeOf = (part?: TypePart): Location | undefined =>
      (part?.field && fieldLocation(part.field)) ?? (symbol && classLocation(symbol)) ?? at;
    const indexIn = ({ parts }: TypeInfo, { step }: TypePart): number =>
      parts.findIndex((part) => part.step === step);
    if (old.parts.length !== fresh.parts.length) {
      const added = fresh.parts.find((part) => indexIn(old, part) < 0);
      const removed = old.parts.find((part) => indexIn(fresh, part) < 0);
      const grows = fresh.parts.length > old.parts.length;
      const fate = grows
        ? `gains the field ${added?.step ?? ""}`
        : `loses the field ${removed?.step ?? ""}`;
      const change = `the case class ${name} ${fate}, which Flink cannot migrate`;
      return [{ effect: "fails", cause: "field", at: placeOf(grows ? added : undefined), change }];
    }
    const retyped = fresh.parts.flatMap((part, i) =>
      old.parts[i] ? this.compare(old.parts[i].info, part.info, [...trail, part]) : [],
    );
    const moved = fresh.parts.find((part, i) => ![-1, i].includes(indexIn(old, part)));
    if (!moved || retyped.length > 0) return retyped;
    const change = `the field ${name}.${moved.step} moves, so it gets the saved values of another`;
    return [{ effect: "drops", cause: "field", at: placeOf(moved), change }];
  }

  private crossesVersions(): boolean {
    return (
      atLeast(this.comparison.before.flink, "2.0") !== atLeast(this.comparison.after.flink, "2.0")
    );
  }

  private inKryo(old: TypeInfo, fresh: TypeInfo, path: string, at: Location | undefined): Break[] {
    const changes = kryoBreaks(old.type, fresh.type, this.comparison);
    const breaks =
      changes.length === 0 && this.crossesVersions()
        ? versionBreaks(old.type, path, this.comparison)
        : changes;
    return breaks.map((each) => ({ ...each, at: each.at ?? at }));
  }

  /**
   * Flink reads a removed field's old values to get past them, and looks the field up by
   * reflection.
   */
  private removal({ step, info }: TypePart, owner: ClassSymbol | undefined): Break[] {
    const at = owner && classLocation(owner);
    const path = `${owner?.simpleName ?? this.root}.${step}`;
    const remnant =
      owner &&
      ancestryOf(owner)
        .classes.flatMap((each) => each.fields())
        .find(({ name }) => name === step);
    if (remnant) {
      const change = `the field ${path} is still declared but no longer serialized, which Flink cannot migrate`;
      return [{ effect: "fails", cause: "field", at: fieldLocation(remnant), change }];
    }
    const gone = missingClass(info, this.comparison.after);
    if (gone)
      return [
        {
          effect: "fails",
          cause: "class",
          at,
          change: `the class ${gone.name} of the removed field ${path} is gone`,
        },
      ];
    return (this.crossesVersions() ? kryoParts(info) : [])
      .flatMap((part) =>
        versionBreaks(part.info.type, `the removed field ${path}`, this.comparison),
      )
      .flatMap((each) => (each.only ? [] : { ...each, at }));
  }

  /**
   * A subclass that is not registered is written under its name, and the savepoint need not say
   * with which fields.
   */
  private subclasses(old: ClassSymbol | undefined, fresh: ClassSymbol | undefined): Break[] {
    const { before, after } = this.comparison;
    return (old?.source ? heldSubclasses(old, this.comparison) : []).flatMap((symbol): Break[] => {
      const successor = counterpartIn(after.file.workspace, symbol);
      if (!successor) {
        const at = namesakeOf(after.file.workspace, symbol) ?? (fresh && classLocation(fresh));
        const change = `the subclass ${symbol.name} is gone`;
        return isDeclared(after.file.workspace, symbol)
          ? []
          : [{ effect: "fails", cause: "class", at, change }];
      }
      const isRegistered =
        mayBeConfigured(before.file, symbol) ||
        registrationsFor(before.file).some((each) => each.symbol === symbol);
      const found =
        isRegistered || mayHideMembers(successor) ? undefined : fieldChange(symbol, successor);
      const change = `${found?.change ?? ""}, and the subclass of a POJO evolves only if it is registered`;
      return found ? [{ effect: "fails", cause: "subclass", at: found.at, change }] : [];
    });
  }

  /** Flink keeps the old ordinals, so constants may be added and moved. */
  private constants(old: ClassSymbol | undefined, fresh: ClassSymbol | undefined): Break[] {
    if (!old || !fresh?.source) return [];
    const gone = constantsOf(old).filter((name) => !constantsOf(fresh).includes(name));
    return gone.map((name) => ({
      effect: "fails",
      cause: "enum",
      at: classLocation(fresh),
      change: `the enum ${fresh.simpleName} no longer has the constant ${name}`,
    }));
  }

  private fields(old: TypeInfo, fresh: TypeInfo, trail: readonly TypePart[]): Break[] {
    if ([old, fresh].some(({ parts }) => parts.some(({ step }) => step === "?"))) return [];
    const symbol = symbolOf(fresh.type);
    const name = symbol?.simpleName ?? this.root;
    const partIn = ({ parts }: TypeInfo, step: string): TypePart | undefined =>
      parts.find((part) => part.step === step);
    const added = fresh.parts.filter(({ step }) => !partIn(old, step));
    const removed = old.parts.filter(({ step }) => !partIn(fresh, step));
    const kept = fresh.parts.flatMap((part) => {
      const earlier = partIn(old, part.step);
      return earlier ? this.compare(earlier.info, part.info, [...trail, part]) : [];
    });
    const ofRemoved = removed.flatMap((part) => this.removal(part, symbol));
    if (ofRemoved.length > 0) return [...kept, ...ofRemoved];
    const placeOf = (part?: TypePart): Location | undefined =>
      (part?.field && fieldLocation(part.field)) ?? (symbol && classLocation(symbol));
    if (this.comparison.isKey && added.length + removed.length > 0) {
      const change = added[0]
        ? `the key class ${name} gains the field ${added[0].step}`
        : `the key class ${name} loses the field ${removed[0]?.step ?? ""}`;
      return [...kept, { effect: "fails", cause: "key", at: placeOf(added[0]), change }];
    }
    const renamed = removed.flatMap(({ step, info }): Break[] => {
      const index = added.findIndex((part) => boxedName(part.info.type) === boxedName(info.type));
      const [successor] = index < 0 ? [] : added.splice(index, 1);
      return successor
        ? [
            {
              effect: "drops",
              cause: "field",
              at: placeOf(successor),
              change: `the field ${name}.${step} is renamed to ${successor.step}, so its saved values are dropped`,
            },
          ]
        : [];
    });
    return [...kept, ...renamed];
  }
}

/** Returns the field that keeps a class from being a POJO, where only one does. */
function faultLocation({ cause }: TypeInfo): Location | undefined {
  const [only, ...others] = cause?.kind === "not-pojo" ? cause.faults : [];
  return only && isFieldFault(only) && others.length === 0 ? fieldLocation(only.field) : undefined;
}
