import { describe, expect, test } from "vitest";
import { check, fileOf, workspaceOf } from "../../../test/support/tester";
import { memo } from "../base/memo";
import { PROJECT_RULES } from "../rules/project";
import { describeVersion, engineVersion, usesEngine } from "./engines";
import {
  isTestSource,
  moduleFolderOf,
  projectFolderOf,
  scalaVersion,
  visibleAmong,
} from "./modules";

const JOB = "job/src/main/java/Job.java";

function project(files, eol = "\n") {
  const workspace = workspaceOf(`//- ${JOB}`);
  const start = eol === "\n" ? "" : "\uFEFF";
  for (const [path, text] of Object.entries(files))
    workspace.setFile(`/project/${path}`, start + text.replaceAll("\n", eol));
  return (path = JOB) => fileOf(workspace, path);
}

const why = (file, engine = "flink") =>
  describeVersion(engine, engineVersion(file, engine), {
    path: (path) => path.slice("/project/".length),
  });
const pom = (id, ...body) =>
  `<?xml version="1.0"?>\n<project><groupId>g</groupId><artifactId>${id}</artifactId>\n${body.join("\n")}</project>`;
const dep = (artifact, version, group = "org.apache.flink", more = "") =>
  `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId>${version ? `<version>\n${version}\n</version>` : ""}${more}</dependency>`;
const deps = (...all) => `<dependencies>${all.join("")}</dependencies>`;
const managed = (...all) => `<dependencyManagement>${deps(...all)}</dependencyManagement>`;
const parent = (id) => `<parent><groupId>g</groupId><artifactId>${id}</artifactId></parent>`;
const v = (version) => `<properties><v>${version}</v></properties>`;
const profile = (activation, body) =>
  `<profile><activation>${activation}</activation>${body}</profile>`;
const core = deps(dep("flink-core", "${v}"));

describe.each(["\n", "\r\n"])("in files with lines that end in %j", (eol) => {
  test.each([
    [
      "a parent's property",
      "pom.xml",
      { "pom.xml": pom("top", v("1.19.1")), "job/pom.xml": pom("job", parent("top"), core) },
    ],
    [
      "a child's property in what it inherits",
      "job/pom.xml",
      {
        "pom.xml": pom("top", v("1.18.0"), core),
        "job/pom.xml": pom("job", parent("top"), v("1.19-SNAPSHOT")),
      },
    ],
    [
      "a parent beside the module",
      "base/pom.xml",
      {
        "base/pom.xml": pom("base", managed(dep("flink-core", "1.19.0"))),
        "job/pom.xml": pom("job", parent("base"), deps(dep("flink-core"))),
      },
    ],
    [
      "a BOM",
      "bom/pom.xml",
      {
        "bom/pom.xml": pom("bom", managed(dep("flink-core", "1.19.0"))),
        "job/pom.xml": pom("job", managed(dep("bom", "1", "g", "<scope>import</scope>"))),
      },
    ],
    [
      "a default profile",
      "job/pom.xml",
      {
        "job/pom.xml": pom(
          "job",
          v("1.17.0"),
          core,
          `<profiles>${profile("<activeByDefault>true</activeByDefault>", v("1.19.0"))}${profile("", v("2.0.0"))}</profiles>`,
        ),
      },
    ],
    [
      "a profile for an unset property",
      "job/pom.xml",
      {
        "job/pom.xml": pom(
          "job",
          core,
          `<profiles>${profile("<property><name>!next</name></property>", v("1.19.0"))}</profiles>`,
        ),
      },
    ],
    [
      "the core, past connectors and comments",
      "job/pom.xml",
      {
        "job/pom.xml": pom(
          "job",
          deps(
            `<!-- ${dep("flink-core", "2.0.0")} -->`,
            dep("flink-connector-kafka", "3.2.0-1.18"),
            dep("flink-ml-core", "2.2.0"),
            dep("flink-cdc-common", "3.1.0"),
            dep("flink-streaming-scala_${s}", "1.19.0"),
          ),
        ),
      },
    ],
    [
      "a half-typed POM",
      "job/pom.xml",
      { "job/pom.xml": pom("job", v("1.19.0"), core, "<build><plug") },
    ],
    [
      "the module that uses a model",
      "app/pom.xml",
      {
        "pom.xml": pom("top", "<modules><module>job</module><module>app/</module></modules>"),
        "job/pom.xml": pom("job"),
        "app/pom.xml": pom("app", v("1.19.0"), core),
      },
    ],
    [
      "Gradle's ext, for a subproject with no build file",
      "build.gradle",
      {
        "settings.gradle": "include 'a',\n 'job'",
        "build.gradle": `subprojects {\n ext { f = '1.19.0' }\n // f = '1.17.0'\n dependencies { api "org.apache.flink:flink-core:$f" } }`,
      },
    ],
    [
      "a project block",
      "build.gradle",
      {
        "settings.gradle": "include 'a', 'job'",
        "build.gradle": `project(':a') { api 'org.apache.flink:flink-core:1.17.0' }\nproject(':job') { api group: 'org.apache.flink', name: 'flink-core', version: '1.19.0' }`,
      },
    ],
    [
      "gradle.properties",
      "gradle.properties",
      {
        "settings.gradle.kts": 'include(":job")',
        "gradle.properties": "f = 1.19.0\n",
        "job/build.gradle.kts":
          'val f: String by project\napi("org.apache.flink:flink-core:${property("f")}")',
      },
    ],
    [
      "an applied script",
      "job/v.gradle",
      {
        "job/v.gradle": "ext.versions = [flink: '1.19.0']",
        "job/build.gradle": `apply from: 'v.gradle'\napi 'org.apache.flink:flink-core:' + versions.flink`,
      },
    ],
    [
      "a version catalog",
      "gradle/libs.versions.toml",
      {
        "settings.gradle": "include 'job'",
        "gradle/libs.versions.toml":
          '[versions]\nf = "1.19.0"\n[libraries]\nold = "org.apache.flink:flink-core:1.17.0"\nflink-core = { module = "org.apache.flink:flink-core", version.ref = "f" }\n[bundles]\nall = ["flink-core"]',
        "job/build.gradle": "api libs.bundles.all",
      },
    ],
    [
      "sbt's project folder",
      "project/V.scala",
      {
        "project/V.scala": 'object V { val flink = "1.19.0" }',
        "build.sbt":
          'lazy val a = project.settings("org.apache.flink" % "flink-core" % "1.17.0")\nlazy val j = (project in file("job"))\n  .settings(libraryDependencies += "org.apache.flink" %% "flink-scala" % V.flink % Provided)',
      },
    ],
    [
      "Maven's options, before the POM",
      ".mvn/maven.config",
      {
        ".mvn/maven.config": "-B\n# -Dv=2.0.0\n-Dv=1.19.0\n",
        "job/pom.xml": pom("job", v("1.20.1"), core),
      },
    ],
    ...[
      ["-Pother,next", "<id>next</id>"],
      [
        "--define flavor=next",
        "<activation><property><name>flavor</name><value>next</value></property></activation>",
      ],
    ].map(([options, head]) => [
      `a profile that ${options} switches on`,
      "job/pom.xml",
      {
        "job/.mvn/maven.config": options,
        "job/pom.xml": pom(
          "job",
          core,
          `<profiles><profile>${head}${v("1.19.0")}</profile>${profile("<activeByDefault>true</activeByDefault>", v("1.17.0"))}</profiles>`,
        ),
      },
    ]),
    [
      "the core, past formats and test helpers",
      "job/pom.xml",
      {
        "job/pom.xml": pom(
          "job",
          deps(
            dep("flink-avro-glue-schema-registry", "4.2.0-1.18"),
            dep("flink-json", "1.17.0"),
            dep("flink-runtime", "1.18.0", "org.apache.flink", "<scope>test</scope>"),
            dep("flink-streaming-java", "[1.19.0]"),
          ),
        ),
      },
    ],
    ...[
      "def f = findProperty('f') ?: '1.20.1'",
      'val f = project.findProperty("f") as String? ?: "1.20.1"',
      'val f = providers.gradleProperty("f").getOrElse("1.20.1")',
      "ext.f = project.hasProperty('f') ? project.f : '1.20.1'",
      'val f = if (hasProperty("f")) property("f") else "1.20.1"',
      "if (!project.hasProperty('f')) { ext.f = '1.20.1' }",
      "def f = System.getProperty('g', '1.20.1')",
    ].map((line) => [
      `gradle.properties, before the default in ${line}`,
      "job/gradle.properties",
      {
        "job/gradle.properties": "f=1.19.0\nsystemProp.g=1.19.0\n",
        "job/build.gradle": `${line}\napi "org.apache.flink:flink-core:$f"`,
      },
    ]),
    [
      "a default, where the property is not set",
      "job/build.gradle",
      {
        "job/build.gradle": `def f = findProperty('f') ?: '1.19.0'\n['core'].each { api "org.apache.flink:flink-$it:$f" }`,
      },
    ],
    ...[
      ["kotlin/V.kt", 'object V {\n const val FLINK = "1.19.0"\n}'],
      ["groovy/V.groovy", "class V { static final String FLINK = '1.19.0' }"],
    ].map(([name, text]) => [
      `buildSrc's ${name}`,
      `job/buildSrc/src/main/${name}`,
      {
        [`job/buildSrc/src/main/${name}`]: text,
        "job/build.gradle.kts": 'api("org.apache.flink:flink-core:${V.FLINK}")',
      },
    ]),
    ...["ThisBuild / f :=", "f in ThisBuild :="].map((setting) => [
      `sbt's ${setting}`,
      "job/build.sbt",
      {
        "job/build.sbt": `val f = settingKey[String]("Flink")\n${setting} "1.19.0"\n"org.apache.flink" % "flink-core" % f.value`,
      },
    ]),
    [
      "the block of a renamed project whose path is put together",
      "job/build.gradle",
      {
        "settings.gradle": `include ":a:b"\nproject(":a:b").projectDir = file("job/src")\nproject(":a:b").name = "job-1.19"`,
        "job/build.gradle": `String m = '1.19'\nproject(":a:job-$m") { api "org.apache.flink:flink-core:1.19.0" }\nproject(":a:old-$m") { api "org.apache.flink:flink-core:1.17.0" }`,
      },
    ],
    [
      "an image nearby, before a build far away",
      "job/docker/Dockerfile",
      {
        "job/docker/Dockerfile": "FROM flink:1.19",
        "other/pom.xml": pom("other", v("1.17.0"), core),
      },
    ],
    [
      "an artifact with a computed suffix",
      "job/build.gradle",
      { "job/build.gradle": 'api "org.apache.flink:flink-streaming-scala_${scala}:1.19.0"' },
    ],
    [
      "a Python pin",
      "requirements.txt",
      { "requirements.txt": "apache-flink==1.19.1  # pinned\napache-flink-ml==2.2.0" },
    ],
    [
      "pyproject.toml",
      "pyproject.toml",
      { "pyproject.toml": 'dependencies = ["numpy", "apache_flink>=1.19,<1.20"]' },
    ],
    [
      "an image tag",
      "job/Dockerfile",
      {
        "job/pom.xml": pom("job"),
        "job/Dockerfile": "ARG V=1.19.1\n# FROM flink:1.17\nFROM apache/flink:${V}-java17",
      },
    ],
    [
      "a manifest",
      "deploy/job.yaml",
      { "deploy/job.yaml": "spec:\n  image: registry/flink:1.0.3\n  flinkVersion: v1_19\n" },
    ],
    [
      "kryolens.json, before the build",
      "kryolens.json",
      { "kryolens.json": '{"flink": "1.19"}', "job/pom.xml": pom("job", v("1.17.0"), core) },
    ],
  ])("the version comes from %s", (_, source, files) => {
    const file = project(files, eol)();
    expect([why(file), usesEngine(file, "flink"), usesEngine(file, "spark")]).toEqual([
      `Flink 1.19 (from ${source})`,
      true,
      false,
    ]);
  });
});

test.each([
  [
    "only a connector",
    { "job/pom.xml": pom("job", deps(dep("flink-connector-kafka", "3.2.0-1.19"))) },
    true,
  ],
  ["only the project's own version", { "job/build.gradle": "version = '1.18.0'" }, false],
  [
    "a name for two versions",
    {
      "job/build.sbt":
        'object F { val v = "1.19.0" }; object K { val v = "2.0.0" }\n"org.apache.flink" % "flink-core" % F.v',
    },
    true,
  ],
  [
    "two branches",
    {
      "job/build.gradle":
        "if (old) api 'org.apache.flink:flink-core:1.18.1'\nelse api 'org.apache.flink:flink-core:1.20.1'",
    },
    true,
  ],
  ["an open range", { "requirements.txt": "apache-flink>=1.18" }, true],
  [
    "cycles",
    {
      "pom.xml": pom("top", parent("job")),
      "job/pom.xml": pom("job", parent("top"), v("${v}${v}"), core),
    },
    true,
  ],
  [
    "an unrelated project beside it",
    { "job/pom.xml": pom("job"), "other/pom.xml": pom("other", v("1.18.0"), core) },
    false,
  ],
])("with %s, the newest version stands in", (_, files, used) => {
  const file = project(files)();
  expect([engineVersion(file, "flink").source, usesEngine(file, "flink")]).toEqual([
    "default",
    used,
  ]);
});

test("an unsupported version is marked once, where it is written", () => {
  const { workspace } = check(
    `
    //- build.sbt
    val spark = "2.4.8"
    //           ^^^^^ info: Spark 2.4.8 is not a version that kryolens supports, so it judges by Spark 3.3
    libraryDependencies += "org.apache.spark" %% "spark-core" % spark
    //- conf/a.yaml
  `,
    { rules: PROJECT_RULES },
  );
  expect(why(fileOf(workspace, "conf/a.yaml"), "spark")).toBe(
    "Spark 3.3 (the nearest supported to 2.4.8, from build.sbt)",
  );
});

test.each([
  ["job/pom.xml", pom("job", deps(dep("flink-scala_2.12"))), "2.12"],
  ["job/pom.xml", pom("job", v("17")), undefined],
  ["job/build.gradle", "api 'org.scala-lang:scala-library:2.13.1'", "2.13"],
  ["job/build.sbt", 'val s = "3.3.1"\nThisBuild / scalaVersion := s', "3"],
])("the Scala version comes from %s", (path, text, scala) => {
  expect(scalaVersion(project({ [path]: text })())).toBe(scala);
});

test.each([
  [
    "Maven",
    {
      "pom.xml": pom("top", "<modules><module>job</module></modules>"),
      "job/pom.xml": pom("job", deps(dep("api", "1", "${project.groupId}"))),
      "api/pom.xml": pom("api", deps(dep("model", "1", "g"))),
      "model/pom.xml": pom("model"),
      "other/pom.xml": pom("other"),
    },
  ],
  [
    "Gradle",
    {
      "settings.gradle": "include 'job', 'api', 'model', 'other'",
      "job/build.gradle": "api project(path: ':api')",
      "api/build.gradle.kts": "api(projects.model)",
    },
  ],
  [
    "sbt",
    {
      "build.sbt":
        'lazy val job = project.dependsOn(api % "compile->compile")\nlazy val api = project\n  .dependsOn(model)\nlazy val model = project\nlazy val other = project',
    },
  ],
])(
  "%s: a class is looked for in the source set, the module, then what it depends on",
  (_, build) => {
    const [test, own, model, other, otherTest] = [
      "job/src/test",
      "job/src/main",
      "model/src/main",
      "other/src/main",
      "other/src/test",
    ].map((set) => `${set}/java/A.java`);
    const file = project({
      ...build,
      [test]: "",
      [own]: "",
      [model]: "",
      [other]: "",
      [otherTest]: "",
      "job/src/test/java/T.java": "",
    });
    const pick = (from, ...paths) =>
      visibleAmong(
        file(from),
        paths.map((path) => file(path)),
      )?.path.slice("/project/".length);
    expect(pick("job/src/test/java/T.java", own, test)).toBe(test);
    expect([
      pick(JOB, model, test, own),
      pick(JOB, other, test, model),
      pick(JOB, other, otherTest),
    ]).toEqual([own, model, undefined]);
    expect([
      moduleFolderOf(file()),
      projectFolderOf(file()),
      isTestSource(file()),
      isTestSource(file(test)),
    ]).toEqual(["/project/job", "/project", false, true]);
  },
);

test("what rests on the version runs again after an edit to the build, and not to a source", () => {
  const file = project({ "job/pom.xml": pom("job", v("1.19.0"), core) });
  const seen = [];
  const reader = memo((each) => seen.push(engineVersion(each, "flink").version));
  for (const [path, text] of [
    [JOB, "class A {}"],
    [JOB, "class B {}"],
    ["job/New.java", ""],
    ["job/pom.xml", pom("job", v("2.0.0"), core)],
  ]) {
    file().workspace.setFile(`/project/${path}`, text);
    reader(file());
  }
  expect(seen).toEqual(["1.19", "2.0"]);
});
