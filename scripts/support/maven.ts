// Jars from Maven Central, fetched by `mvn` so that the user's mirrors and proxies apply.
// A coordinate is `group:artifact:version`, or `group:artifact:version:classifier`.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { lock } from "proper-lockfile";

export const CACHE = join(homedir(), ".cache", "kryolens");
const MAVEN_CACHE = join(CACHE, "maven");
const PLUGIN = {
  groupId: "org.apache.maven.plugins",
  artifactId: "maven-dependency-plugin",
  version: "3.8.1",
};

/**
 * The jars of the artifacts and of all that they need at run time. `pinned` sets the versions of
 * some of the latter.
 */
export async function classpath(
  coordinates: readonly string[],
  pinned: readonly string[] = [],
): Promise<string[]> {
  const pomBody = `<dependencyManagement>${dependenciesXml(pinned)}</dependencyManagement>${dependenciesXml(coordinates)}`;
  const listing = join(
    MAVEN_CACHE,
    `${createHash("sha256").update(pomBody).digest("hex").slice(0, 16)}.classpath`,
  );
  const listed = (): string[] => readFileSync(listing, "utf8").trim().split(delimiter);
  await ensure(
    () => existsSync(listing) && listed().every(existsSync),
    async (folder) => {
      const options = ["-Dmdep.outputFile=classpath", "-DincludeScope=runtime"];
      await maven(folder, pomBody, "build-classpath", options);
      renameSync(join(folder, "classpath"), listing);
    },
  );
  return listed();
}

/**
 * One jar for each artifact, in the same order, without dependencies. Maven starts at most once.
 */
export async function jars(coordinates: readonly string[]): Promise<string[]> {
  const missing = (): string[] =>
    [...new Set(coordinates)].filter((coordinate) => !existsSync(cachedJar(coordinate)));
  await ensure(
    () => missing().length === 0,
    async (folder) => {
      const wanted = missing();
      const items = wanted.map(
        (coordinate, index) =>
          `<artifactItem>${artifactXml(coordinate)}<destFileName>${index}.jar</destFileName></artifactItem>`,
      );
      const configuration = `<configuration><artifactItems>${items.join("")}</artifactItems></configuration>`;
      const build = `<build><plugins><plugin>${elements(PLUGIN)}${configuration}</plugin></plugins></build>`;
      await maven(folder, build, "copy", [`-DoutputDirectory=${folder}`]);
      wanted.forEach((coordinate, index) =>
        renameSync(join(folder, `${index}.jar`), cachedJar(coordinate)),
      );
    },
  );
  return coordinates.map(cachedJar);
}

/** The jar of one artifact, without dependencies. */
export async function jar(coordinate: string): Promise<string> {
  await jars([coordinate]);
  return cachedJar(coordinate);
}

function cachedJar(coordinate: string): string {
  return join(MAVEN_CACHE, `${coordinate.replaceAll(":", "_")}.jar`);
}

/**
 * Maven's local repository does not bear two writers, so callers take turns. Results appear by an
 * atomic rename.
 */
async function ensure(
  cached: () => boolean,
  fetch: (scratchFolder: string) => Promise<void>,
): Promise<void> {
  if (cached()) return;
  mkdirSync(MAVEN_CACHE, { recursive: true });
  const release = await lock(MAVEN_CACHE, {
    stale: 60_000,
    retries: { retries: 3600, factor: 1, minTimeout: 500 },
  });
  const folder = mkdtempSync(join(MAVEN_CACHE, "run-"));
  try {
    if (!cached()) await fetch(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
    await release();
  }
}

async function maven(
  folder: string,
  pomBody: string,
  goal: string,
  options: readonly string[],
): Promise<void> {
  const identity = elements({
    modelVersion: "4.0.0",
    groupId: "kryolens",
    artifactId: "fetch",
    version: "0",
  });
  writeFileSync(join(folder, "pom.xml"), `<project>${identity}${pomBody}</project>`);
  const args = [
    "--batch-mode",
    "--quiet",
    `${Object.values(PLUGIN).join(":")}:${goal}`,
    ...options,
  ];
  const env = {
    ...process.env,
    MAVEN_OPTS: `-XX:TieredStopAtLevel=1 ${process.env.MAVEN_OPTS ?? ""}`,
  };
  try {
    await promisify(execFile)("mvn", args, { cwd: folder, env, maxBuffer: Infinity });
  } catch (cause) {
    const {
      code,
      stdout = "",
      stderr = "",
    } = cause as { code?: unknown; stdout?: string; stderr?: string };
    if (code === "ENOENT")
      throw new Error("Fetching jars needs Maven: install it so that `mvn` is on the PATH.", {
        cause,
      });
    throw new Error(`Maven could not fetch the jars:\n${stdout}${stderr}`, { cause });
  }
}

function dependenciesXml(coordinates: readonly string[]): string {
  return `<dependencies>${coordinates.map((each) => `<dependency>${artifactXml(each)}</dependency>`).join("")}</dependencies>`;
}

function artifactXml(coordinate: string): string {
  const parts =
    /^(?<groupId>[\w.-]+):(?<artifactId>[\w.-]+):(?<version>[\w.+-]+)(?::(?<classifier>[\w.-]+))?$/.exec(
      coordinate,
    );
  if (!parts?.groups)
    throw new Error(
      `"${coordinate}" is not a Maven coordinate of the form group:artifact:version.`,
    );
  return elements(parts.groups);
}

function elements(values: Record<string, string | undefined>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? "" : `<${name}>${value}</${name}>`))
    .join("");
}
