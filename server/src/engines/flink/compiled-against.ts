// What a file's code can name: the Flink release and the Flink modules that its build compiles it
// against.
import { compareVersions, type Version } from "../../base/version";
import type { Dependency } from "../../project/builds/build";
import { engineVersion } from "../../project/engines";
import { classPathOf, moduleAt, moduleFolderOf } from "../../project/modules";
import { minorOf } from "../../project/supported";
import type { SourceFile } from "../../project/workspace";
import { flinkDependents } from "../../semantic/apis/flink";

const STREAM_API = /^flink-(?:core|streaming-(?:java|scala)|clients)(?:_.*)?$/;

/**
 * Returns the Flink artifacts that a module declares for its main code, or gets from the modules
 * that it depends on.
 */
function flinkDependencies(file: SourceFile): Dependency[] {
  const own = moduleFolderOf(file);
  return classPathOf(file.workspace, own).flatMap((folder) =>
    (moduleAt(file.workspace, folder)?.dependencies ?? []).filter(
      ({ group, scope = "compile" }) => {
        const isVisible = scope === "compile" || (scope === "provided" && folder === own);
        return group === "org.apache.flink" && isVisible;
      },
    ),
  );
}

/**
 * Returns the version whose API a fix may use. It is older than the version that is checked against
 * if the build's is unsupported, or if a setting asks for a later one.
 */
export function compiledVersion(file: SourceFile): Version {
  const { version, declared = version } = engineVersion(file, "flink");
  const built =
    flinkDependencies(file).find(({ artifact }) => STREAM_API.test(artifact))?.version?.value ?? "";
  const versions = [version, minorOf(declared), minorOf(built)].filter(
    (each) => each !== undefined,
  );
  return versions.sort(compareVersions)[0] ?? version;
}

/** Tells whether a file's module can use Flink's classes. A module of data classes may not. */
export function seesFlink(file: SourceFile): boolean {
  const module = moduleFolderOf(file);
  return (
    flinkDependencies(file).length > 0 ||
    flinkDependents(file.workspace).some((each) => moduleFolderOf(each) === module)
  );
}

/** Tells whether a file's module depends on flink-avro. It is undefined without a build. */
export function seesFlinkAvro(file: SourceFile): boolean | undefined {
  if (!moduleAt(file.workspace, moduleFolderOf(file))) return undefined;
  return flinkDependencies(file).some(({ artifact }) =>
    /^flink-avro(?:-confluent-registry)?$/.test(artifact),
  );
}
