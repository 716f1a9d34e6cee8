// The jars and POMs that Maven, Gradle and Coursier have left on this machine.
import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { Input } from "../base/cells";
import { entry } from "../base/memo";
import { ClassFileError, readClassFile } from "../syntax/classfile";
import type { Artifact, Caches } from "../project/workspace";
import { parseXmlLeniently, textAt } from "../syntax/xml";
import { readText, reasonOf } from "./text";
import { type Skipped } from "./files";
import { EntryError, Jar } from "./jar";

type Environment = Readonly<Partial<Record<string, string>>>;

/** The folders that may hold the files of an artifact. */
type Layout = (artifact: Artifact) => string[];

/** It changes when a file does, or a folder's list of entries. It is empty for what is absent. */
function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
  } catch {
    return "";
  }
}

/** The caches as they were first seen, with each path that an answer rests on. */
class Snapshot {
  layouts: Layout[] | undefined;
  readonly jars = new Map<string, Jar>();
  readonly skipped = new Set<string>();
  private readonly stamps = new Map<string, string>();

  has(path: string): boolean {
    return entry(this.stamps, path, () => stampOf(path)) !== "";
  }

  foldersIn(folder: string): string[] {
    try {
      const entries = this.has(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
      return entries.flatMap((each) => (each.isDirectory() ? each.name : []));
    } catch {
      return [];
    }
  }

  isOutdated(): boolean {
    return [...this.stamps].some(([path, stamp]) => stampOf(path) !== stamp);
  }
}

function mavenLayout(root: string): Layout {
  return ({ group, artifact, version }) => [join(root, ...group.split("."), artifact, version)];
}

/** Each file lies in a folder that is named by its checksum. */
function gradleLayout(seen: Snapshot, root: string): Layout {
  return ({ group, artifact, version }) => {
    const folder = join(root, group, artifact, version);
    return seen.foldersIn(folder).map((checksum) => join(folder, checksum));
  };
}

/** Coursier mirrors each repository under its URL, whose path may have a few steps. */
function coursierRoots(seen: Snapshot, cache: string): string[] {
  const below = (folder: string, steps: number): string[] => {
    const names = seen.foldersIn(folder);
    if (steps === 0 || names.some((name) => /^(?:org|com|io|net)$/.test(name))) return [folder];
    return [folder, ...names.flatMap((name) => below(join(folder, name), steps - 1))];
  };
  return ["https", "http"].flatMap((scheme) =>
    seen.foldersIn(join(cache, scheme)).flatMap((host) => below(join(cache, scheme, host), 3)),
  );
}

function coursierCache(env: Environment, home: string): string {
  if (env.COURSIER_CACHE) return env.COURSIER_CACHE;
  if (process.platform === "darwin") return join(home, "Library/Caches/Coursier/v1");
  if (process.platform === "win32")
    return join(env.LOCALAPPDATA ?? join(home, "AppData/Local"), "Coursier/Cache/v1");
  return join(env.XDG_CACHE_HOME ?? join(home, ".cache"), "coursier/v1");
}

/** An ASCII text as the constant pool of a class file holds it. */
function utf8Constant(text: string): Buffer {
  return Buffer.concat([Buffer.of(1, text.length >> 8, text.length), Buffer.from(text)]);
}

const PLAIN_NAME = /^\w[\w+-]*(?:\.[\w+-]+)*$/;

/** `onSkipped` hears once of each file that cannot be read. */
export class LocalCaches implements Caches {
  private readonly snapshot = new Input(new Snapshot());

  constructor(
    private readonly onSkipped: (skipped: Skipped) => void,
    private readonly env: Environment = process.env,
    private readonly home = homedir(),
  ) {}

  edition(): object {
    return this.snapshot.get();
  }

  /** Tells whether a file that was asked for has since arrived, changed or gone. */
  isOutdated(): boolean {
    return this.snapshot.peek().isOutdated();
  }

  /** Has all that rests on the caches computed again. */
  forget(): void {
    this.snapshot.set(new Snapshot());
  }

  pom(artifact: Artifact): string | undefined {
    const path = this.locate(artifact, ".pom");
    return path && this.attempt(path, () => readText(path));
  }

  jar(artifact: Artifact): string | undefined {
    return this.locate(artifact, artifact.classifier ? `-${artifact.classifier}.jar` : ".jar");
  }

  compiled(jar: string, className: string): ReturnType<Caches["compiled"]> {
    const name = `${className.replaceAll(".", "/")}.class`;
    return this.attempt(jar, () => {
      try {
        const bytes = entry(this.snapshot.get().jars, jar, () => new Jar(jar)).read(name);
        return (
          bytes && {
            ...readClassFile(bytes),
            mentions: (text: string) => bytes.includes(utf8Constant(text)),
          }
        );
      } catch (error) {
        if (!(error instanceof EntryError || error instanceof ClassFileError)) throw error;
        this.skip(
          `${jar}!/${name}`,
          error instanceof EntryError ? error.message : "it is damaged, or not a class file",
        );
        return undefined;
      }
    });
  }

  private locate(artifact: Artifact, ending: string): string | undefined {
    const name = `${artifact.artifact}-${artifact.version}${ending}`;
    // A build file must not lead out of the caches.
    if (
      ![artifact.group, artifact.artifact, artifact.version, name].every((part) =>
        PLAIN_NAME.test(part),
      )
    )
      return undefined;
    const seen = this.snapshot.get();
    seen.layouts ??= this.findLayouts(seen);
    const paths = seen.layouts
      .flatMap((layout) => layout(artifact))
      .map((folder) => join(folder, name));
    return paths.find((path) => seen.has(path));
  }

  private findLayouts(seen: Snapshot): Layout[] {
    const { env, home } = this;
    if (env.KRYOLENS_REPOSITORIES !== undefined)
      return env.KRYOLENS_REPOSITORIES.split(delimiter).filter(Boolean).map(mavenLayout);
    const gradle = join(
      env.GRADLE_USER_HOME ?? join(home, ".gradle"),
      "caches/modules-2/files-2.1",
    );
    return [
      ...[this.mavenRepository(seen)].filter((root) => seen.has(root)).map(mavenLayout),
      ...[gradle].filter((root) => seen.has(root)).map((root) => gradleLayout(seen, root)),
      ...coursierRoots(seen, coursierCache(env, home)).map(mavenLayout),
    ];
  }

  private mavenRepository(seen: Snapshot): string {
    const path = join(this.home, ".m2/settings.xml");
    const settings = (seen.has(path) ? this.attempt(path, () => readText(path)) : undefined) ?? "";
    const written = textAt([parseXmlLeniently(settings) ?? []].flat(), "localRepository") ?? "";
    const folder = written
      .replaceAll("${user.home}", () => this.home)
      .replace(/\$\{env\.(\w+)\}/g, (_, name: string) => this.env[name] ?? "");
    return folder || join(this.home, ".m2/repository");
  }

  private attempt<T>(path: string, read: () => T): T | undefined {
    if (this.snapshot.get().skipped.has(path)) return undefined;
    try {
      return read();
    } catch (error) {
      this.skip(path, reasonOf(error));
      return undefined;
    }
  }

  private skip(path: string, reason: string): void {
    const { skipped } = this.snapshot.get();
    if (!skipped.has(path)) this.onSkipped({ path, reason });
    skipped.add(path);
  }
}
