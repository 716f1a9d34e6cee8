// A project as it would be if a version that it leaves open were a given one.
import { Cell, Input } from "../base/cells";
import { entry, memo, sameItems } from "../base/memo";
import type { Version } from "../base/version";
import type { Engine } from "./supported";
import { filesWhere } from "./file-groups";
import { type Earlier, type Overrides, SourceFile, Workspace } from "./workspace";

/** A file of an `AssumingWorkspace`. Its text is always that of the original. */
export class MirroredFile extends SourceFile {
  declare readonly workspace: AssumingWorkspace;

  constructor(
    workspace: AssumingWorkspace,
    readonly original: SourceFile,
  ) {
    super(workspace, original.path, original.content, original.folder);
  }
}

/** Takes the place of an input, with a value that follows from the original workspace. */
class Following<T> extends Input<T | undefined> {
  constructor(private readonly cell: Cell<T | undefined>) {
    super(undefined);
  }

  override get(): T | undefined {
    return this.cell.get();
  }
}

export interface Assumption {
  readonly engine: Engine;
  readonly version: Version;
  /** Lists the files of the original that the rules go through. Without it, those are all. */
  readonly focus?: () => readonly SourceFile[];
  /** A workspace that differs only in its focus. This one shares its files, and so their results. */
  readonly twin?: AssumingWorkspace;
  /** Returns the workspace whose classes and typed code serve this one too, if another's do. */
  readonly typedLike?: () => Workspace | undefined;
}

/** Follows every edit to the original, and has results of its own. */
export class AssumingWorkspace extends Workspace {
  override readonly overrides: Input<Overrides>;
  override readonly earlier: Input<Earlier | undefined>;
  override readonly focus: Input<readonly SourceFile[] | undefined>;
  private readonly mirrors = new WeakMap<SourceFile, SourceFile>();
  private readonly mirrored = new Cell(() =>
    this.original.files().map((file) => this.mirror(file)),
  );

  constructor(
    readonly original: Workspace,
    readonly assumption: Assumption,
  ) {
    const { engine, version } = assumption;
    super(original.toolkit, { ...original.assumed, [engine]: version });
    const assuming = memo((other: Workspace) => new AssumingWorkspace(other, { engine, version }));
    const earlier = (): Earlier | undefined => {
      const found = original.earlier.get();
      return found && { label: found.label, workspace: assuming(found.workspace) };
    };
    const focus = (): readonly SourceFile[] | undefined =>
      assumption.focus?.().map((file) => this.mirror(file));
    this.overrides = original.overrides;
    this.earlier = new Following(new Cell(earlier));
    this.focus = new Following(
      new Cell(focus, { same: (old, fresh) => !!old && !!fresh && sameItems(old, fresh) }),
    );
  }

  override file(path: string): SourceFile | undefined {
    const file = this.original.file(path);
    return file && this.mirror(file);
  }

  override files(): readonly SourceFile[] {
    return this.mirrored.get();
  }

  mirror(file: SourceFile): SourceFile {
    return (
      this.assumption.twin?.mirror(file) ??
      entry(this.mirrors, file, () => new MirroredFile(this, file))
    );
  }
}

/** Returns the file whose classes and typed code stand for a file's own. Mostly that is itself. */
export function typedAs(file: SourceFile): SourceFile {
  if (!(file instanceof MirroredFile)) return file;
  const home = file.workspace.assumption.typedLike?.();
  if (!home) return file;
  return typedAs(home instanceof AssumingWorkspace ? home.mirror(file.original) : file.original);
}

type Search<Args extends unknown[]> = (
  workspace: Workspace,
  ...args: Args
) => readonly SourceFile[];

/** Wraps a search for files that no version bears on. The original's answer serves its mirrors. */
export function sameOnAllVersions<Args extends unknown[]>(search: Search<Args>): Search<Args> {
  const mirrored = memo((workspace: AssumingWorkspace) =>
    memo((files: readonly SourceFile[]) => files.map((file) => workspace.mirror(file))),
  );
  const find: Search<Args> = (workspace, ...args) => {
    if (!(workspace instanceof AssumingWorkspace)) return search(workspace, ...args);
    const files = find(workspace.original, ...args);
    return files.length === 0 ? files : mirrored(workspace)(files);
  };
  return find;
}

/** Like `filesWhere`, for a test that no version bears on. */
export function filesWhereText(test: (file: SourceFile) => boolean): Search<[]> {
  return sameOnAllVersions(filesWhere(test));
}
