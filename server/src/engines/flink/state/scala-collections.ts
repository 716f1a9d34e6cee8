// Flink restores a Scala collection with the builder that the savepoint names, and so as the class
// that the old type had.
import type { TypeInfo } from "../types/type-info";

/** For each declared class, those of the others that its builder's result is an instance of. */
const RESTORES_AS = new Map([
  ["List", ["List", "Seq"]],
  ["Seq", ["List", "Seq"]],
  ["Vector", ["Vector", "Seq"]],
  ["Set", ["Set"]],
]);

function nameOf({ type }: TypeInfo): string {
  const name = type.kind === "class" ? type.name : "";
  return /^scala\.collection\.(?:immutable\.)?(\w+)$/.exec(name)?.[1] ?? "";
}

/** Tells whether a restored collection is not of the class that the job now casts it to. */
export function isMiscast(old: TypeInfo, fresh: TypeInfo): boolean {
  const fitting = old.kind === "list" ? RESTORES_AS.get(nameOf(old)) : undefined;
  return !!fitting && RESTORES_AS.has(nameOf(fresh)) && !fitting.includes(nameOf(fresh));
}
