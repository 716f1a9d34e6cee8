// The jobs under `fixtures`, as projects. A job is one folder, and its classes are in a package of
// its own below `shop`.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { SPARK_RELEASES, type SparkMinor } from "../../../scripts/support/releases";
import type { Job } from "./harness";

export interface Project extends Job {
  name: string;
}

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

/** To run only some jobs: `KRYOLENS_JOBS=sensor|ledger`. */
const WANTED = new RegExp(process.env.KRYOLENS_JOBS ?? "");

export function projectsIn(set: string, minor: SparkMinor): Project[] {
  return readdirSync(join(FIXTURES, set))
    .filter((name) => WANTED.test(name))
    .map((name) => {
      const files = filesIn(join(FIXTURES, set, name));
      const [entry] = Object.entries(files).find(([, text]) =>
        /(?:void|def) main\(|extends App\b/.test(text),
      )!;
      const main = entry.replace(/^src\/main\/\w+\/|\.\w+$/g, "").replaceAll("/", ".");
      return {
        name,
        main,
        files: { ...files, ...(entry.endsWith(".scala") ? sbtBuild(minor) : mavenBuild(minor)) },
      };
    });
}

/** A copy in another top-level package, so that it can run beside the original. */
export function movedTo(top: string, project: Project): Project {
  const move = (text: string) => text.replace(/(?<=\b|\[L)shop(?=[./])/g, top);
  const files = Object.entries(project.files).map(([path, text]) => [move(path), move(text)]);
  return { ...project, main: move(project.main), files: Object.fromEntries(files) };
}

/** Sources go to the folder of their package. */
function filesIn(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return Object.fromEntries(
    entries.map(({ parentPath, name }) => {
      const text = readFileSync(join(parentPath, name), "utf8");
      const language = /\.(java|scala)$/.exec(name)?.[1];
      if (!language) return [relative(folder, join(parentPath, name)), text];
      const [, packageName] = /^package ([\w.]+)/m.exec(text)!;
      return [`src/main/${language}/${packageName.replaceAll(".", "/")}/${name}`, text];
    }),
  );
}

function sbtBuild(minor: SparkMinor) {
  const [release, scala] = SPARK_RELEASES[minor];
  const dependency = `"org.apache.spark" %% "spark-mllib" % "${release}" % Provided`;
  return { "build.sbt": `scalaVersion := "${scala}.17"\nlibraryDependencies += ${dependency}\n` };
}

function mavenBuild(minor: SparkMinor) {
  const [release, scala] = SPARK_RELEASES[minor];
  const artifact = `<groupId>org.apache.spark</groupId><artifactId>spark-mllib_${scala}</artifactId><version>${release}</version>`;
  return {
    "pom.xml": `<project><dependencies><dependency>${artifact}</dependency></dependencies></project>\n`,
  };
}
