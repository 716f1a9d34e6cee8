// A library's type has no declaration in the project to take a finding, so it falls back at each of
// its uses. One use stands for all that a job has.
import { addTo, entry, memo } from "../../../base/memo";
import { contains, type Location } from "../../../base/text";
import { type FlinkProgram, mainProgramsSeeing } from "../../../jobs/flink-programs";
import { moduleFolderOf } from "../../../project/modules";
import type { SourceFile } from "../../../project/workspace";
import { ancestryOf } from "../../../semantic/symbols/hierarchy";
import { erasure, isRaw, show, type Type } from "../../../semantic/symbols/types";
import type { Fallback } from "./fallbacks";

export interface Repeated {
  readonly first: Fallback;
  /** The job's other uses of the type. */
  readonly others: readonly Fallback[];
}

/** A program, or the folder of a module for the code that no `main` is seen to run. */
type Owner = FlinkProgram | string;

export function isOnUse({ at, sightings }: Fallback): boolean {
  return sightings.some(({ judged }) => judged.use.at === at);
}

function typeOf({ sightings }: Fallback): Type {
  return sightings[0].info.type;
}

function fileOf({ sightings }: Fallback): SourceFile {
  return sightings[0].judged.file;
}

function fullName(type: Type): string {
  return show(type, (name) => name);
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return [...groups.values()];
}

/** Groups the fallbacks that sit on uses, by their type and their job. */
export function oncePerJob(fallbacks: readonly Fallback[]): Repeated[] {
  const inOrder = fallbacks.toSorted(
    ({ at: a }, { at: b }) =>
      Number(a.file > b.file) - Number(a.file < b.file) || a.start - b.start,
  );
  return groupBy(inOrder, (each) => fullName(erasure(typeOf(each)))).flatMap((ofClass) =>
    ofClass.length > 1 ? byJob(ofClass) : ofClass.map((first) => ({ first, others: [] })),
  );
}

/** A use in code that several jobs share comes first only for a job that has none of its own. */
function byJob(ofClass: readonly Fallback[]): Repeated[] {
  const usesOf = new Map<Owner, Fallback[]>();
  const owned = ofClass.map((use) => ({ use, owners: ownersOf(fileOf(use), use.at) }));
  for (const { use, owners } of owned.toSorted((a, b) => a.owners.length - b.owners.length))
    for (const owner of owners) addTo(usesOf, owner, use);
  const othersOf = new Map<Fallback, Set<Fallback>>();
  for (const [first, ...others] of [...usesOf.values()].flatMap(byTypeArguments)) {
    const known = first && entry(othersOf, first, () => new Set());
    for (const other of others) known?.add(other);
  }
  return Array.from(othersOf, ([first, others]) => ({ first, others: [...others] }));
}

/** `List<Order>` and `List<String>` need different remedies. A raw `List` goes with the first. */
function byTypeArguments(uses: readonly Fallback[]): Fallback[][] {
  const written = uses.map(typeOf).find((type) => !isRaw(type));
  return groupBy(uses, (use) => fullName(isRaw(typeOf(use)) && written ? written : typeOf(use)));
}

/** Returns the files of the classes that a program makes objects of, such as its functions. */
const filesOfObjects = memo(({ walk }: FlinkProgram): ReadonlySet<string> => {
  const supertypes = [...walk.classes].flatMap((symbol) => [...ancestryOf(symbol).types.values()]);
  return new Set(supertypes.flatMap(({ symbol }) => symbol?.source?.unit.path ?? []));
});

function runs({ members }: FlinkProgram, at: Location): boolean {
  return [...members].some(
    ({ owner, declaration }) =>
      owner.source?.unit.path === at.file && declaration && contains(declaration, at.start),
  );
}

function ownersOf(file: SourceFile, at: Location): readonly Owner[] {
  const programs = mainProgramsSeeing(file);
  const running = programs.filter((program) => program.paths.has(at.file) && runs(program, at));
  if (running.length > 0) return running;
  const using = programs.filter(
    (program) => program.paths.has(at.file) || filesOfObjects(program).has(at.file),
  );
  if (using.length > 0) return using;
  return programs.length === 1 ? programs : [moduleFolderOf(file)];
}
