// What the analysis gave up on, so that a check without findings can be told from one that did not
// look. A new kind of gap adds its reader to `READERS`.
import type { Location, Span } from "../base/text";
import { isProgramPath } from "../documents/notebooks/notebook";
import { readingOf } from "../options/groups";
import { hidesSettings } from "../options/sources/structured/source";
import { isCode } from "../project/identifiers";
import { isTestSource } from "../project/modules";
import { checkedFilesOf, writtenAt } from "../project/notebooks";
import { isExcluded } from "../project/settings";
import { notebookOf, type SourceFile } from "../project/workspace";
import { namesFlink } from "../semantic/apis/flink";
import { namesPythonEngine } from "../semantic/apis/python";
import { namesSpark } from "../semantic/apis/spark";
import { parsed, wasParsed } from "../semantic/classpath/classes";
import { declarationAround, type Enclosing } from "../semantic/damage";
import type { Unit } from "../semantic/symbols/symbols";
import type { LostCode } from "../syntax/late-body";
import type { Declaration } from "../syntax/facts";

export interface SkippedPart {
  readonly kind: "syntax-error" | "past-limit";
  readonly at: Location;
  /** A clause that names the part, such as "the method run has a syntax error". */
  readonly reason: string;
}

function part(
  file: SourceFile,
  kind: SkippedPart["kind"],
  span: Span,
  reason: string,
): SkippedPart {
  return { kind, at: { file: file.path, start: span.start, end: span.end }, reason };
}

const WHOLE_FILE: Span = { start: 0, end: 0 };

function subjectOf(enclosing: Enclosing | undefined): string {
  if (!enclosing) return "a statement outside any class";
  const { kind, declaration } = enclosing;
  if (kind === "class") return `a member of ${declaration.name}`;
  if (kind === "field") return `the field ${declaration.name}`;
  if (declaration.name === "<init>") return "a constructor";
  return declaration.name === "<block>" ? "a class's body" : `the method ${declaration.name}`;
}

/** Gives one part for each member, at its first error. */
function lostMembers(file: SourceFile, unit: Unit, losses: readonly LostCode[]): SkippedPart[] {
  const [first] = losses;
  if (first && !unit.facts.damage.isLocal)
    return [part(file, "syntax-error", first, "a syntax error hides the structure of the file")];
  // The classes and members around a cell's code are mostly not the user's.
  const isNotebook = isProgramPath(file.path);
  const parts = new Map<Declaration | LostCode, SkippedPart>();
  for (const loss of losses) {
    const enclosing = isNotebook ? undefined : declarationAround(unit, loss.start);
    const member = enclosing && enclosing.kind !== "class" ? enclosing.declaration : loss;
    if (parts.has(member)) continue;
    const subject = isNotebook ? "a statement" : subjectOf(enclosing);
    parts.set(
      member,
      loss.kind === "limit"
        ? part(file, "past-limit", loss, `${subject} is past a limit: ${loss.reason}`)
        : part(file, "syntax-error", loss, `${subject} has a syntax error`),
    );
  }
  return [...parts.values()];
}

/**
 * All code counts in a file that names an engine. Of any other file, only the declarations and the
 * methods count that a question has led to.
 */
function inJvmCode(file: SourceFile): SkippedPart[] {
  // A file that no question has led to cannot hide a finding.
  if (!isCode(file) || !wasParsed(file)) return [];
  const dealsWithEngine = namesFlink(file) || namesSpark(file);
  const unit = parsed(file);
  if (unit.refusal) return [part(file, "past-limit", WHOLE_FILE, unit.refusal)];
  const { damage } = unit.facts;
  return lostMembers(file, unit, dealsWithEngine ? damage.losses() : damage.lossesMet());
}

function inPython(file: SourceFile): SkippedPart[] {
  if (file.language !== "python") return [];
  const dealsWithEngine = namesPythonEngine(file);
  if (!dealsWithEngine && !wasParsed(file)) return [];
  const { refusal, facts } = parsed(file);
  if (refusal) return [part(file, "past-limit", WHOLE_FILE, refusal)];
  return facts.damage.early.map((span) =>
    part(file, "syntax-error", span, "a statement has a syntax error"),
  );
}

function inSettings(file: SourceFile): SkippedPart[] {
  const { groups, problems } = readingOf(file);
  // The reader of one of Flink's own files has the whole text, and reports its faults itself.
  const isReadWhole = groups.some(({ span }) => span.start === 0 && span.end === file.text.length);
  if (problems.length === 0 && !isReadWhole && hidesSettings(file))
    return [part(file, "syntax-error", WHOLE_FILE, "a syntax error hides the settings")];
  return problems
    .filter(({ kind }) => kind === "past-limit")
    .map(({ span }) => part(file, "past-limit", span, "the settings are past a limit"));
}

const READERS = [inJvmCode, inPython, inSettings];

/** Returns the parts of a file that were not checked. Ask after the findings. */
export function skippedIn(file: SourceFile): SkippedPart[] {
  if (isTestSource(file) || isExcluded(file)) return [];
  const { damage, hasUnreadCode } = notebookOf(file) ?? {};
  if (damage) return [part(file, "syntax-error", WHOLE_FILE, damage)];
  const language = "the notebook's language is not Python, Scala or SQL";
  const unread = hasUnreadCode ? [part(file, "past-limit", WHOLE_FILE, language)] : [];
  return checkedFilesOf(file)
    .flatMap((checked) => READERS.flatMap((read) => read(checked)))
    .map((each) => ({ ...each, at: writtenAt(file.workspace, each.at) }))
    .concat(unread)
    .sort((a, b) => a.at.start - b.at.start);
}
