import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import type { Version } from "../../base/version";
import { filesMatching } from "../../project/builds/build";
import { engineVersion } from "../../project/engines";
import { isExcluded } from "../../project/settings";
import { type Engine, ENGINE_NAMES, ENGINES } from "../../project/supported";
import { mentionOfVersion } from "../../project/words";
import type { SourceFile, Workspace } from "../../project/workspace";
import type { Report, Rule } from "../rule";

/** The files that can state an engine's version. */
const STATES_VERSION =
  /\/(?:pom\.xml|pyproject\.toml|requirements[^/]*|Dockerfile[^/]*)$|\.(?:gradle|kts|sbt|ya?ml|sh|conf|properties)$/;

/**
 * Returns the one note for an engine. It stands at the first file that names an unsupported
 * version, and points to the others.
 */
function noteFor(workspace: Workspace, engine: Engine): Report[] {
  const builds = filesMatching(workspace, STATES_VERSION);
  const byFile = new Map<SourceFile, { declared: string; version: Version }>();
  for (const build of builds) {
    const { version, declared, file: path } = engineVersion(build, engine);
    const file = path === undefined ? undefined : workspace.file(path);
    if (declared && file && !isExcluded(file) && !byFile.has(file))
      byFile.set(file, { declared, version });
  }
  const name = ENGINE_NAMES[engine];
  const [first, ...others] = [...byFile].map(([file, found]) => ({
    ...found,
    at: locate(file.path, mentionOfVersion(file, engine, found.declared)),
  }));
  if (!first) return [];
  return [
    {
      at: first.at,
      message: `${name} ${first.declared} is not a version that kryolens supports, so it judges by ${name} ${first.version}`,
      related: others.map(({ at, declared }) => ({
        at,
        message: `${name} ${declared} is named here`,
      })),
    },
  ];
}

const reportsOf = memo((workspace: Workspace): Report[] =>
  ENGINES.flatMap((engine) => noteFor(workspace, engine)),
);

export const unsupportedVersion: Rule = {
  id: "project/unsupported-version",
  severity: "info",
  docs: {
    summary: "The project uses a version of Flink or Spark that kryolens does not know.",
    why: "Every rule states what one version of an engine does. The nearest supported version stands in, so a finding may not hold for yours. No key is then called deprecated or of another version, and no fix changes a key.",
    example: {
      file: "requirements.txt",
      bad: "apache-flink==1.16.3\n",
      good: "apache-flink==1.20.1\n",
    },
    limits:
      "There is one note for each engine, which points to the other files that name such a version. It is silent where a flag, an editor setting or `kryolens.json` chooses the version.",
  },
  check: reportsOf,
};
