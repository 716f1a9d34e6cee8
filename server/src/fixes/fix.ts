import type { Location } from "../base/text";

/**
 * Replaces a range of a file. With `create`, the file does not exist yet, and `text` is all of it.
 */
export interface Edit extends Location {
  readonly text: string;
  readonly create?: boolean;
  /** The file then moves to this path, which must be free. */
  readonly renameTo?: string;
}

export interface Fix {
  /**
   * The title of an unsafe fix says why it is, in parentheses at its end. Semicolons part several
   * risks, and the gravest comes first.
   */
  readonly title: string;
  /** The part of the title, after a colon, that lists the steps. A menu may leave it out. */
  readonly steps?: string;
  /** What the user has left to do once the fix is made. */
  readonly reminder?: string;
  /**
   * A fix is unsafe if it can change a serializer, an operator's identity or what the program does.
   */
  readonly safe: boolean;
  /**
   * Only ever applied by the user's own choice: it does not remove the fault, or may do harm that
   * only the user can rule out.
   */
  readonly manual?: boolean;
  /**
   * Computed on demand. Ranges do not overlap, and insertions at one offset apply in the order
   * given.
   */
  edits(): readonly Edit[];
}

/** Returns the fix that makes some edits, or no fix where the change cannot be made. */
export function fixBy(title: string, safe: boolean, edits: readonly Edit[] | undefined): Fix[] {
  return edits ? [{ title, safe, edits: () => edits }] : [];
}

/** The notes may hold parentheses themselves, as in a call. */
const NOTES = / \(((?:[^()]|\([^()]*\))*)\)$/;

/** Parts a title into what the fix does, and the risks and other notes at its end. */
export function partsOfTitle(title: string): { action: string; notes: string[] } {
  const found = NOTES.exec(title);
  return { action: title.slice(0, found?.index), notes: found?.[1]?.split("; ") ?? [] };
}

export function titleWithNotes(action: string, notes: readonly string[]): string {
  return notes.length > 0 ? `${action} (${notes.join("; ")})` : action;
}
