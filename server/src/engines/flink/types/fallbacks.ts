// Each Kryo fallback, put on the field, the class or the use that is at fault.
import { entry, memo } from "../../../base/memo";
import { locate, type Location } from "../../../base/text";
import { ancestryOf, isSubtype } from "../../../semantic/symbols/hierarchy";
import type { ClassSymbol, Field } from "../../../semantic/symbols/symbols";
import { classType, isRaw, partsOf, symbolOf, type Type } from "../../../semantic/symbols/types";
import { isScala } from "../../../project/identifiers";
import { isExcluded } from "../../../project/settings";
import type { Workspace } from "../../../project/workspace";
import {
  type Cause,
  isFieldFault,
  type KryoPart,
  kryoParts,
  type TypePart,
  type TypeInfo,
} from "./type-info";
import { scalaApiFor } from "./scala-api";
import { isCaseClass, storedType } from "./scala-members";
import { type Judged, reachedTypes } from "./verdicts";

export interface Sighting extends KryoPart {
  readonly judged: Judged;
}

export interface Fallback {
  readonly at: Location;
  readonly cause: Cause;
  /** The field that holds the type, where that is what is at fault. */
  readonly field: Field | undefined;
  /** The most certain and direct comes first. */
  readonly sightings: readonly [Sighting, ...Sighting[]];
}

type Blame = Pick<Fallback, "at" | "field">;

const RANK = { extracted: 0, implied: 1, declared: 2 };

export function fieldLocation({ owner, declaration }: Field): Location | undefined {
  return owner.source && declaration && locate(owner.source.unit.path, declaration.nameSpan);
}

export function classLocation({ source }: ClassSymbol): Location | undefined {
  return source && locate(source.unit.path, source.declaration.nameSpan);
}

export function isProtobuf(type: Type): boolean {
  return isSubtype(type, "com.google.protobuf.MessageLite");
}

export const fallbacksOf = memo((workspace: Workspace) => fallbacksAmong(reachedTypes(workspace)));

export function fallbacksAmong(types: readonly Judged[]): readonly Fallback[] {
  const byPlace = new Map<string, Blame & { cause: Cause; sightings: Sighting[] }>();
  for (const judged of types) {
    for (const { blame, cause, sighting } of blamed(judged)) {
      const key = `${blame.at.file}:${blame.at.start}:${blame.field ? "holder" : cause.kind}`;
      entry(byPlace, key, () => ({ ...blame, cause, sightings: [] })).sightings.push(sighting);
    }
  }
  return [...byPlace.values()].flatMap((fallback) => {
    const [first, ...rest] = fallback.sightings.toSorted(
      (a, b) =>
        RANK[a.judged.use.evidence] - RANK[b.judged.use.evidence] ||
        a.trail.length - b.trail.length,
    );
    return first
      ? { ...fallback, cause: first.info.cause ?? fallback.cause, sightings: [first, ...rest] }
      : [];
  });
}

const blamed = memo((judged: Judged) => {
  const { verdict, file, use } = judged;
  const isEditable = (at: Location | undefined): at is Location => {
    const home = at && file.workspace.file(at.file);
    return home !== undefined && !isExcluded(home);
  };
  return (verdict.kind === "error" ? [] : kryoParts(verdict)).flatMap((part) => {
    const { cause } = part.info;
    if (
      !cause ||
      cause.kind === "chosen" ||
      part.trail.some(({ info }) => info.via) ||
      (verdict.kind !== "error" && verdict.via)
    )
      return [];
    // Only the extractor itself sees a type variable or a wildcard that a declaration leaves open.
    if (
      use.evidence === "declared" &&
      isOpen(use.type) &&
      (cause.kind === "variable" || cause.kind === "wildcard")
    )
      return [];
    if (
      use.evidence === "declared" &&
      cause.kind === "boxed" &&
      !part.trail.some(({ field }) => field)
    )
      return [];
    const onUse = use.evidence === "extracted" ? { at: use.at, field: undefined } : undefined;
    // With a Scala API at hand, the fault is to ask the Java extractor about a Scala type.
    const asksWrongly =
      onUse &&
      !use.derived &&
      isScala(file) &&
      scalaApiFor(file) !== undefined &&
      needsScalaApi(part.info);
    const blame = asksWrongly
      ? onUse
      : (candidates(part, verdict as TypeInfo).find(({ at }) => isEditable(at)) ?? onUse);
    return blame?.at
      ? { blame: { at: blame.at, field: blame.field }, cause, sighting: { ...part, judged } }
      : [];
  });
});

/** Tells whether only a Scala API has a serializer for a type. */
export function needsScalaApi({ cause, type }: TypeInfo): boolean {
  return (
    cause?.kind === "scala" ||
    cause?.kind === "boxed" ||
    (cause?.kind === "not-pojo" && isCaseClass(symbolOf(type)))
  );
}

function isOpen(type: Type): boolean {
  return partsOf(type).some(
    (part) => part.kind === "variable" || part.kind === "wildcard" || isRaw(part),
  );
}

/** Returns the places that could take the finding, best first. */
function candidates(
  { info, trail }: KryoPart,
  root: TypeInfo,
): { at: Location | undefined; field?: Field }[] {
  const { cause, type } = info;
  const symbol = symbolOf(type);
  const holders = holdersOf(type, trail, root);
  if (cause?.kind === "not-pojo" && symbol?.source && !isProtobuf(type)) {
    const [only, ...others] = cause.faults;
    const onField =
      only && isFieldFault(only) && others.length === 0 ? [{ at: fieldLocation(only.field) }] : [];
    return [...onField, { at: classLocation(symbol) }, ...holders];
  }
  return cause?.kind === "interface" && symbol
    ? [...holders, { at: classLocation(symbol) }]
    : holders;
}

/**
 * Returns where a type was written: in a field, or as a type argument in a field or an `extends`
 * further out.
 */
function holdersOf(
  type: Type,
  trail: readonly TypePart[],
  root: TypeInfo,
): { at: Location | undefined; field?: Field }[] {
  const found: { at: Location | undefined; field?: Field }[] = [];
  const mentions = (written: Type | undefined): boolean =>
    written !== undefined && partsOf(written).includes(type);
  const infos = [root, ...trail.map((part) => part.info)];
  for (const [i, { field }] of [...trail.entries()].reverse()) {
    const outer = trail.slice(0, i).findLast((part) => part.field)?.field;
    const leftOpen =
      type.kind === "variable" && outer !== undefined && partsOf(outer.type).some(isRaw);
    if (field && leftOpen && found.length === 0)
      found.push({ at: fieldLocation(outer), field: outer });
    if (field && (found.length > 0 || mentions(storedType(field))))
      found.push({ at: fieldLocation(field), field });
    const owner = symbolOf(infos[i]?.type);
    const binder = owner && ancestryOf(owner).classes.find((each) => mentions(each.superclass()));
    if (binder && found.length === 0 && !isSubtype(classType(binder), "java.lang.Enum"))
      found.push({ at: classLocation(binder) });
  }
  return found;
}
