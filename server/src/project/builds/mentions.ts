// Engine versions outside JVM builds: Python pins, image tags and Kubernetes manifests.
import { memoBy, sameJson } from "../../base/memo";
import type { Span } from "../../base/text";
import { atLeast } from "../../base/version";
import { type Engine, minorOf, supportedVersion } from "../supported";
import type { SourceFile, Workspace } from "../workspace";
import { expand, filesMatching, type Stated } from "./build";

/** Blanks take their place, so that offsets stay as they are. */
export function withoutComments(file: SourceFile): string {
  return file.text.replace(/(?:^|[ \t\uFEFF])#.*/gm, (comment) => " ".repeat(comment.length));
}

const PYTHON_PACKAGES: Record<Engine, string> = { flink: "apache[-_]flink", spark: "pyspark" };

/** A requirement that leaves the minor version open has an empty value. */
const requirementsIn = memoBy(
  (file: SourceFile, engine: Engine): Stated[] => {
    const requirement = new RegExp(
      String.raw`(?:^[ \t\uFEFF]*|["'])${PYTHON_PACKAGES[engine]}(?![\w-])(?:\[[^\]]*\])?[ \t(]*(.*)`,
      "gim",
    );
    const pin =
      /^(?:===?\s*(\d+\.\d+[\w.*]*)|~=\s*(\d+\.\d+\.\d+)|=\s*(?:\{.*?version\s*=\s*)?["'](?:==|~)?(\d+\.\d+[\w.*]*))/;
    const range = /^>=\s*((\d+)\.(\d+)[\d.]*)\s*,\s*<\s*\2\.(\d+)(?:\.0)?(?![.\d])/;
    return [...withoutComments(file).matchAll(requirement)].map(([, rest = ""]) => {
      const [, lowest = "", , minor, nextMinor] = range.exec(rest) ?? [];
      const value =
        pin.exec(rest)?.slice(1).find(Boolean) ??
        (Number(minor) + 1 === Number(nextMinor) ? lowest : "");
      return { value, file: file.path };
    });
  },
  { same: sameJson },
);

export const pythonRequirements = memoBy((workspace: Workspace, engine: Engine): Stated[] =>
  filesMatching(workspace, /\/(?:requirements[^/]*\.txt|pyproject\.toml)$/).flatMap((file) =>
    requirementsIn(file, engine),
  ),
);

/**
 * An image that is named like the engine but has a lower tag than this is the user's own, with
 * their own numbers.
 */
const FIRST_IMAGES: Record<Engine, string> = { flink: "1.9", spark: "2.3" };

/** A YAML document, or a whole file of another kind, with the versions that it names. */
export interface Deployment extends Span {
  /**
   * The list is never empty. The version of a `flinkVersion` or `sparkVersion` field comes first.
   */
  readonly versions: readonly Stated[];
}

/**
 * The tags of the images that are named like the engine, or whose tag has the form of Flink's own,
 * as `1.18.0-scala_2.12` has.
 */
function imageTags(text: string, engine: Engine): string[] {
  const images = text.matchAll(
    /\b(?:image(?:\.ref)?["']?(?:[ \t]*[:=][ \t]*|[ \t]+)|FROM(?:[ \t]+--\S+)*[ \t]+)["']?([^\s"',]+)/gi,
  );
  return [...images].flatMap(([, image = ""]) => {
    const [, name = "", tag = ""] = /^(?:.*\/)?([\w.-]+):v?(.+)$/.exec(image) ?? [];
    const isEngine =
      name === engine ||
      name === `${engine}-py` ||
      (name.includes(engine) && /^[\d.]+-scala_?2\.1\d/.test(tag));
    return isEngine ? [tag] : [];
  });
}

function versionsIn(text: string, file: string, engine: Engine): Stated[] {
  const args = new Map(
    [...text.matchAll(/^[ \t\uFEFF]*ARG\s+(\w+)=["']?([^\s"']+)/gim)].map(
      ([, name, value = ""]) => [name, { value, file }],
    ),
  );
  const read = (tags: readonly string[]): Stated[] =>
    tags
      .map((tag) => tag.replace(/^(\d+)_/, "$1.").replace(/\$\{\w+:?-([^}]*)\}/, "$1"))
      .map((value) => expand({ value, file }, (name) => args.get(name)))
      .filter(({ value }) => atLeast(minorOf(value) ?? "0.0", FIRST_IMAGES[engine]));
  const written = text.matchAll(
    new RegExp(String.raw`\b${engine}Version["']?[ \t]*:[ \t]*["']?v?(\d[\w.]*)`, "g"),
  );
  const fields = read([...written].map(([, tag = ""]) => tag));
  // Beside a field, a tag that is no supported version is more likely the user's own number.
  const images = read(imageTags(text, engine)).filter(
    ({ value }) => fields.length === 0 || supportedVersion(engine, value),
  );
  return [...fields, ...images];
}

function documentsOf(file: SourceFile): Span[] {
  const markers = /\.ya?ml$/.test(file.path) ? [...file.text.matchAll(/^---(?!\S)/gm)] : [];
  const starts = [0, ...markers.map(({ index }) => index)];
  return starts.map((start, i) => ({ start, end: starts[i + 1] ?? file.text.length }));
}

const DEPLOYMENT_FILE = /\.ya?ml$|[/.][dD]ockerfile(?:\.[^/]*)?$/;

/**
 * These may name the image that their own settings are for, but say nothing of the files around
 * them.
 */
const LAUNCH_FILE = /\.(?:sh|json|tf|conf|properties)$/;

const deploymentsByFile = memoBy(
  (file: SourceFile, engine: Engine): Deployment[] => {
    if (!file.text.includes(engine)) return [];
    const text = withoutComments(file);
    return documentsOf(file)
      .map((span) => ({
        ...span,
        versions: versionsIn(text.slice(span.start, span.end), file.path, engine),
      }))
      .filter(({ versions }) => versions.length > 0);
  },
  { same: sameJson },
);

/** The parts of a file that name a version of the engine, in a field or as an image's tag. */
export function deploymentsIn(file: SourceFile, engine: Engine): readonly Deployment[] {
  return !file.language && (DEPLOYMENT_FILE.test(file.path) || LAUNCH_FILE.test(file.path))
    ? deploymentsByFile(file, engine)
    : [];
}

export const deployedVersions = memoBy(
  (workspace: Workspace, engine: Engine): Stated[] =>
    filesMatching(workspace, DEPLOYMENT_FILE).flatMap((file) =>
      deploymentsIn(file, engine).flatMap(({ versions }) => versions),
    ),
  { same: sameJson },
);
