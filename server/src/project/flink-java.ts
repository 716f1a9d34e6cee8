// Which Java a project runs Flink on, as far as its images and builds tell.
import { posix } from "node:path";
import { filesMatching } from "./builds/build";
import { withoutComments } from "./builds/mentions";
import { projectFolderOf } from "./modules";
import type { SourceFile } from "./workspace";

const DOCKERFILE = /[/.][dD]ockerfile(?:\.[^/]*)?$/;
const POM = /\/pom\.xml$/;
const IMAGE_JAVA = /\bflink:\S*?\bjava(\d+)/g;
const COMPILED_FOR =
  /<(?:maven\.compiler\.(?:release|target)|release|(?:target\.)?java\.version)>(\d+)</g;

/** From this release on, Java refuses reflection into its own modules unless they are opened. */
const FIRST_CLOSED = 17;

function releasesIn(text: string, pattern: RegExp): number[] {
  return [...text.matchAll(pattern)].map(([, release]) => Number(release));
}

function closedRelease(releases: readonly number[]): number | undefined {
  const oldest = Math.min(...releases);
  return releases.length > 0 && oldest >= FIRST_CLOSED ? oldest : undefined;
}

/** A file goes by those of its project, and by those in the folders above it. */
function closedJavaAround(file: SourceFile): number | undefined {
  const isAround = (other: SourceFile): boolean =>
    projectFolderOf(other) === projectFolderOf(file) ||
    file.path.startsWith(posix.join(other.path, "../"));
  const named = (pattern: RegExp): SourceFile[] =>
    filesMatching(file.workspace, pattern).filter(isAround);
  const dockerfiles = named(DOCKERFILE).map(withoutComments);
  if (dockerfiles.some((text) => text.includes("--add-opens"))) return undefined;
  const images = dockerfiles.flatMap((text) => releasesIn(text, IMAGE_JAVA));
  const builds = named(POM).flatMap(({ text }) =>
    releasesIn(text.replace(/<!--[^]*?(?:-->|$)/g, ""), COMPILED_FOR),
  );
  return closedRelease(images.length > 0 ? images : builds);
}

/**
 * Returns the release of Java that a file's Flink runs on, if that keeps its modules closed and
 * neither the file nor an image may open them in another way.
 */
export function closedJavaOf(file: SourceFile): number | undefined {
  const text = withoutComments(file);
  if (text.includes("--add-opens")) return undefined;
  const own = releasesIn(text, IMAGE_JAVA);
  return own.length > 0 ? closedRelease(own) : closedJavaAround(file);
}
