import { basename } from "node:path";
import { expect, test } from "vitest";
import { dependency, pom, repository } from "../../../test/support/jars";
import { toolkit } from "../../../test/support/tester";
import { jarsOf } from "./dependencies";
import { Workspace } from "./workspace";

const scope = (name) => `<scope>${name}</scope>`;
const without = (name) =>
  `<exclusions><exclusion><groupId>g</groupId><artifactId>${name}</artifactId></exclusion></exclusions>`;
const managing = (...all) =>
  `<dependencyManagement><dependencies>${all.join("")}</dependencies></dependencyManagement>`;
const parent = (name) =>
  `<parent><groupId>g</groupId><artifactId>${name}</artifactId><version>1</version></parent>`;

const POMS = {
  "top:1": pom("top", [
    dependency("mid:1"),
    dependency("run:1", scope("runtime")),
    dependency("tool:1", scope("test")),
    dependency("given:1", scope("provided")),
    dependency("maybe:1", "<optional>true</optional>"),
  ]),
  "mid:1": pom("mid", [dependency("leaf:${leaf}"), dependency("top:1")], parent("base")),
  "base:1": pom("base", [], "<properties><leaf>2</leaf></properties>"),
  "old:1": pom("old", [dependency("leaf:1")]),
  "bom:1": pom("bom", [], managing(dependency("leaf:10"))),
};
const JARS =
  "top:1 mid:1 run:1 tool:1 given:1 maybe:1 old:1 leaf:1 leaf:2 leaf:2-rc1 leaf:10 leaf:1-tests api:1 lib_2.13:1";

/**
 * The jars that the main code of the module `job` sees, and after a bar those that only its tests
 * see.
 */
function jarsFor(build, eol) {
  const { caches } = repository({
    ...Object.fromEntries(Object.entries(POMS).map(([name, text]) => [`${name}.pom`, text])),
    ...Object.fromEntries(JARS.split(" ").map((name) => [`${name}.jar`, ""])),
  });
  const workspace = new Workspace({ ...toolkit, caches });
  for (const [path, text] of Object.entries(build))
    workspace.setFile(`/p/${path}`, text.replaceAll("\n", eol));
  const [main, all] = ["main", "test"].map((each) =>
    [...jarsOf(workspace, "/p/job", each)].map((jar) => basename(jar, ".jar")),
  );
  const forTests = all.filter((jar) => !main.includes(jar));
  return [...main, ...(forTests.length > 0 ? ["|", ...forTests] : [])].join(" ");
}

const maven = (dependencies, more) => ({ "job/pom.xml": pom("job", dependencies, more) });
const gradle = (...lines) => ({ "job/build.gradle": `dependencies {\n${lines.join("\n")}\n}` });
const sbt = (...all) => ({
  "job/build.sbt": `scalaVersion := "2.13.8"\nlibraryDependencies ++= Seq(\n${all.join(",\n")})`,
});

test.each([
  [
    "Maven passes on compile and runtime, through a cycle",
    maven([dependency("top:1")]),
    "top-1 mid-1 run-1 leaf-2",
  ],
  [
    "Maven takes the nearest",
    maven([dependency("top:1"), dependency("old:1")]),
    "top-1 old-1 mid-1 run-1 leaf-1",
  ],
  [
    "Maven excludes at any depth",
    maven([dependency("top:1", without("leaf"))]),
    "top-1 mid-1 run-1",
  ],
  ["Maven excludes by a star", maven([dependency("top:1", without("*"))]), "top-1"],
  [
    "Maven excludes on one path only",
    maven([dependency("old:1", without("leaf")), dependency("mid:1")]),
    "old-1 mid-1 leaf-2 top-1 run-1",
  ],
  [
    "Maven's scopes",
    maven([dependency("old:1", scope("test")), dependency("given:1", scope("provided"))]),
    "given-1 | old-1 leaf-1",
  ],
  [
    "Maven's own test scope wins",
    maven([dependency("old:1"), dependency("leaf:2", scope("test"))]),
    "old-1 | leaf-2",
  ],
  ["Maven's test jar", maven([dependency("leaf:1", "<type>test-jar</type>")]), "leaf-1-tests"],
  [
    "Maven manages what is passed on",
    maven([dependency("old:1")], managing(dependency("leaf:2"))),
    "old-1 leaf-2",
  ],
  [
    "Maven manages a test jar apart",
    maven(
      [dependency("old:1")],
      managing(dependency("leaf:2", `<type>test-jar</type>${scope("test")}`)),
    ),
    "old-1 leaf-1",
  ],
  [
    "Maven's BOM",
    maven([dependency("leaf")], managing(dependency("bom:1", scope("import")))),
    "leaf-10",
  ],
  ["Maven's parent in the cache", maven([dependency("leaf")], parent("bom")), "leaf-10"],
  [
    "no other version stands in",
    maven([dependency("leaf:3"), dependency("old:[1,)"), dependency("top:${unset}")]),
    "",
  ],
  [
    "a Maven module passes on its dependencies, and not its installed jar",
    {
      ...maven([dependency("api:1", without("run"))]),
      "api/pom.xml": pom("api", [
        dependency("old:1"),
        dependency("run:1"),
        dependency("tool:1", scope("test")),
      ]),
    },
    "old-1 leaf-1",
  ],
  [
    "Gradle takes the newest",
    gradle("api 'g:old:1'", "api 'g:leaf:2'", "api 'g:leaf:10'"),
    "old-1 leaf-10",
  ],
  [
    "a release is newer than its candidate",
    gradle("api 'g:leaf:2-rc1'", "api 'g:leaf:2'", "api 'g:leaf:2-rc1'"),
    "leaf-2",
  ],
  ["Gradle's platform", gradle("api platform('g:bom:1')", "api 'g:old:1'"), "old-1 leaf-10"],
  [
    "Gradle's configurations",
    gradle("compileOnly('g:given:1')", "testImplementation 'g:old:1'"),
    "given-1 | old-1 leaf-1",
  ],
  ["Gradle's classifier", gradle("api 'g:leaf:1:tests'"), "leaf-1-tests"],
  [
    "Groovy's exclude",
    gradle("api('g:top:1') {", "exclude group: 'g', module: 'mid'", "}", "api 'g:api:1'"),
    "top-1 api-1 run-1",
  ],
  ["Kotlin's exclude", gradle('api("g:top:1") { exclude(module = "leaf") }'), "top-1 mid-1 run-1"],
  ["Gradle's transitive", gradle('api("g:top:1") { isTransitive = false }'), "top-1"],
  [
    "a Gradle project passes on its dependencies",
    {
      ...gradle("api project(':api')", "testImplementation libs.tool"),
      "settings.gradle": "include 'job', 'api'",
      "gradle/libs.versions.toml": '[libraries]\ntool = "g:tool:1"',
      "api/build.gradle": "api 'g:old:1'\ncompileOnly 'g:given:1'\ntestImplementation 'g:run:1'",
    },
    "old-1 leaf-1 | tool-1",
  ],
  [
    "sbt adds the Scala version, and takes the newest",
    sbt('"g" %% "lib" % "1"', '"g" % "old" % "1"', '"g" % "leaf" % "2"'),
    "lib_2.13-1 old-1 leaf-2",
  ],
  [
    "sbt's configurations",
    sbt('"g" % "given" % "1" % "provided"', '"g" % "old" % "1" % Test'),
    "given-1 | old-1 leaf-1",
  ],
  [
    "sbt's exclude",
    sbt('("g" % "top" % "1")\n.exclude("g", "mid")', '"g" % "old" % "1" intransitive()'),
    "top-1 old-1 run-1",
  ],
])("%s", (_, build, expected) => {
  expect(["\n", "\r\n"].map((eol) => jarsFor(build, eol))).toEqual([expected, expected]);
});

test("a chain of dependencies is followed eight deep", () => {
  const links = Array.from({ length: 12 }, (_, i) => [
    [`a${i}:1.pom`, pom(`a${i}`, [dependency(`a${i + 1}:1`)])],
    [`a${i}:1.jar`, ""],
  ]);
  const workspace = new Workspace({
    ...toolkit,
    caches: repository(Object.fromEntries(links.flat())).caches,
  });
  workspace.setFile("/p/pom.xml", pom("job", [dependency("a0:1")]));
  expect([...jarsOf(workspace, "/p", "main")]).toHaveLength(8);
});
