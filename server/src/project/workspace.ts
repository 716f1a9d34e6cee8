import { posix } from "node:path";
import { Cell, Input, tracksReads } from "../base/cells";
import { entry, memo } from "../base/memo";
import type { Version } from "../base/version";
import {
  isNotebook,
  isProgramPath,
  type Notebook,
  programPathsOf,
  readNotebook,
} from "../documents/notebooks/notebook";
import type { CompiledClass } from "../syntax/classfile";
import type { Parse } from "../syntax/cst";
import type { Language } from "../syntax/lexer";

export interface Artifact {
  readonly group: string;
  readonly artifact: string;
  readonly version: string;
  readonly classifier?: string | undefined;
}

/** What the build tools have downloaded. A file that is absent or unreadable gives undefined. */
export interface Caches {
  /** It stays the same object until the caches are read afresh. */
  edition(): object;
  /** The text of a POM. */
  pom(artifact: Artifact): string | undefined;
  /** The path of a jar. */
  jar(artifact: Artifact): string | undefined;
  /** `mentions` tells whether a text is among the constants of the class file. */
  compiled(
    jar: string,
    className: string,
  ): (CompiledClass & { readonly mentions: (text: string) => boolean }) | undefined;
}

/** What the analysis needs from the program around it. */
export interface Toolkit {
  readonly parse: Parse;
  /** The text of a file under the package's `data` folder. */
  readonly data: (name: string) => string;
  readonly caches?: Caches | undefined;
  /** Switches off all that only saves work. The tests check that no finding changes with it. */
  readonly withoutShortcuts?: true;
}

/** What a flag or an editor setting says. It wins over `kryolens.json` and the build. */
export interface Overrides {
  readonly flink?: Version;
  readonly spark?: Version;
  readonly allTypes?: boolean;
}

/**
 * An earlier version of the project, whose savepoints this one has to restore. Its files have the
 * same paths.
 */
export interface Earlier {
  /** How a message names it: a git ref, or such as "Flink 1.20". */
  readonly label: string;
  readonly workspace: Workspace;
}

const LANGUAGES = new Map<string, Language>([
  [".java", "java"],
  [".scala", "scala"],
  [".py", "python"],
]);

/** The text of a file. */
class Content extends Input<string> {
  private reread: (() => string) | undefined;
  /** What was computed from the text before it was released may not fit what was read again. */
  private wasReleased = false;

  /** Lets go of the text, which `reread` gives back if it is asked for again. */
  release(reread: () => string): void {
    this.value = "";
    this.reread = reread;
    this.wasReleased = true;
  }

  /** Like `get`, but a text that was released is not kept. */
  borrow(): string {
    const text = super.get();
    return this.reread?.() ?? text;
  }

  override set(text: string): void {
    if (this.wasReleased) this.replace(text);
    else super.set(text);
    this.reread = undefined;
    this.wasReleased = false;
  }

  override get(): string {
    if (this.reread) this.value = this.reread();
    this.reread = undefined;
    return super.get();
  }
}

/** A file, for as long as it exists. Use it as the key of a `memo`. */
export class SourceFile {
  readonly content: Content;
  /** It is absent for a file that is no source code. */
  readonly language: Language | undefined;

  constructor(
    readonly workspace: Workspace,
    /** The path is absolute, with forward slashes. */
    readonly path: string,
    text: string | Content,
    readonly folder = posix.dirname(path),
  ) {
    this.content = typeof text === "string" ? new Content(text) : text;
    this.language = LANGUAGES.get(path.slice(path.lastIndexOf(".")));
  }

  get text(): string {
    return this.content.get();
  }
}

/** Returns the cells and programs of a file, if it is a notebook. */
export const notebookOf = memo(({ path, text }: SourceFile): Notebook | undefined =>
  isNotebook(path, text) && !isProgramPath(path) ? readNotebook(path, text) : undefined,
);

/** The texts under analysis. Everything else is computed from them on demand. */
export class Workspace {
  readonly overrides = new Input<Overrides>({});
  readonly earlier = new Input<Earlier | undefined>(undefined);
  /**
   * While this is set, the rules go through these files only. What they know of the others stays
   * the same.
   */
  readonly focus = new Input<readonly SourceFile[] | undefined>(undefined);
  private readonly present = new Map<string, SourceFile>();
  private readonly folders = new Map<string, string>();
  private readonly notebooks = new Set<string>();
  private readonly membership = new Input({});
  private readonly lookups = new Map<string, Cell<SourceFile | undefined>>();
  private readonly sorted = new Cell(() => {
    this.membership.get();
    return [...this.present.values()]
      .filter(({ path }) => !this.notebooks.has(path))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  });

  constructor(
    readonly toolkit: Toolkit,
    /**
     * The version to take for each engine, in the files that leave it open. Without one, all
     * versions are in question there.
     */
    readonly assumed: Pick<Overrides, "flink" | "spark"> = {},
  ) {}

  setFile(path: string, text: string): void {
    const file = this.put(path, text);
    this.setPrograms(path, isNotebook(path, text) ? notebookOf(file) : undefined);
  }

  deleteFile(path: string): void {
    if (this.present.delete(path)) this.membership.set({});
    this.setPrograms(path, undefined);
  }

  private put(path: string, text: string): SourceFile {
    const file = entry(this.present, path, () => {
      this.membership.set({});
      // Tables find a folder sooner if all its files share one string.
      const folder = posix.dirname(path);
      return new SourceFile(
        this,
        path,
        text,
        entry(this.folders, folder, () => folder),
      );
    });
    file.content.set(text);
    return file;
  }

  private setPrograms(path: string, notebook: Notebook | undefined): void {
    const wasNotebook = this.notebooks.has(path);
    if (!notebook && !wasNotebook) return;
    if (notebook) this.notebooks.add(path);
    else this.notebooks.delete(path);
    if (!notebook || !wasNotebook) this.membership.set({});
    for (const each of programPathsOf(path)) {
      const program = notebook?.programs.get(each);
      if (program) this.put(each, program.text);
      else this.deleteFile(each);
    }
  }

  hasNotebooks(): boolean {
    this.membership.get();
    return this.notebooks.size > 0;
  }

  /** Returns the files as the user has them: with notebooks, and without their programs. */
  writtenFiles(): readonly SourceFile[] {
    const notebooks = [...this.notebooks].flatMap((path) => this.file(path) ?? []);
    return [...this.files().filter(({ path }) => !isProgramPath(path)), ...notebooks];
  }

  /** A computation that calls this runs again only when that one file comes or goes. */
  file(path: string): SourceFile | undefined {
    const find = (): SourceFile | undefined => {
      this.membership.get();
      return this.present.get(path);
    };
    if (!tracksReads) return find();
    return entry(this.lookups, path, () => new Cell(find)).get();
  }

  /** Returns all files, ordered by path. A notebook is not among them, but its programs are. */
  files(): readonly SourceFile[] {
    return this.sorted.get();
  }
}
