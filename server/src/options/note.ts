/**
 * The project's own explanation of a key, in Markdown. It states no default or type, since those
 * are generated. It names a version only where the behaviour differs.
 */
export interface Note {
  readonly does: string;
  /** When to change it. */
  readonly when: string;
  /** What goes wrong. */
  readonly risk: string;
}
