// What each module of a project sees, judged by the findings.
import { expect, test } from "vitest";
import { checkFlink } from "../../../test/support/flink";
import { dependency, pom } from "../../../test/support/jars";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { isTestSource } from "./modules";

const flink = (version) =>
  `<dependency><groupId>org.apache.flink</groupId><artifactId>flink-core</artifactId><version>${version}</version></dependency>`;

/** `one` is on Flink 1.20 and needs `good`. `two` is on Flink 2.0 and needs `bad`. */
const BUILDS = {
  Maven: `//- pom.xml
${pom("top", [], `<modules>${["one", "two", "good", "bad"].map((name) => `<module>${name}</module>`).join("")}</modules>`)}
//- one/pom.xml
${pom("one", [flink("1.20.1"), dependency("good:1")])}
//- two/pom.xml
${pom("two", [flink("2.0.0"), dependency("bad:1")])}
//- good/pom.xml
${pom("good")}
//- bad/pom.xml
${pom("bad")}`,
  Gradle: `//- settings.gradle
include 'one', 'two', 'good', 'bad'
//- one/build.gradle
dependencies { api 'org.apache.flink:flink-core:1.20.1'; api project(':good') }
//- two/build.gradle.kts
dependencies { api("org.apache.flink:flink-core:2.0.0"); api(project(":bad")) }`,
  sbt: `//- build.sbt
lazy val one = project.dependsOn(good).settings(libraryDependencies += "org.apache.flink" % "flink-core" % "1.20.1")
lazy val two = project.dependsOn(bad).settings(libraryDependencies += "org.apache.flink" % "flink-core" % "2.0.0")
lazy val good = project
lazy val bad = project`,
};

test.each(Object.keys(BUILDS))(
  "%s: each module has its own Flink, and its own class of a shared name",
  (tool) => {
    const { findings } = checkFlink(
      `${BUILDS[tool]}
//- good/src/main/java/shop/Item.java
package shop;
public class Item { public int id; }
//- bad/src/main/java/shop/Item.java
package shop;
public class Item { private int id; }
//                              ^^ warning: Order.item falls back
//- one/src/main/java/shop/Order.java
package shop;
public class Order { public Item item; public List<String> tags; static DataStream<Order> all; }
//                                                         ^^^^ warning: Order.tags falls back
//- two/src/main/java/shop/Order.java
package shop;
public class Order { public Item item; public List<String> tags; static DataStream<Order> all; }`,
      { flink: undefined },
    );
    expect(findings.map(({ related }) => related.map(({ at }) => at.file.split("/")[2]))).toEqual([
      ["two"],
      ["one"],
    ]);
  },
);

test("a name that two other modules declare, neither of them needed, is unknown", () => {
  checkFlink(`
    //- a/pom.xml
    ${pom("a")}
    //- a/src/main/java/Item.java
    class Item {}
    //- b/pom.xml
    ${pom("b")}
    //- b/src/main/java/Item.java
    class Item {}
    //- job/pom.xml
    ${pom("job")}
    //- job/src/main/java/Job.java
    class Job { DataStream<Item> all; }`);
});

test.each([
  ["pom.xml", "target/generated-sources/annotations"],
  ["build.gradle", "build/generated/source/proto/main/java"],
  ["build.sbt", "target/scala-2.12/src_managed/main"],
])(
  "beside %s, a class in %s resolves, and the finding is on the field that holds it",
  (build, folder) => {
    const { titles } = checkFlink(`
    //- ${build}
    //- ${folder}/made/Item.java
    package made;
    public class Item { private int id; }
    //- src/main/java/Order.java
    import made.Item;
    public class Order { public Item item; static DataStream<Order> all; }
    //                               ^^^^ warning: Order.item falls back`);
    expect(titles().filter((title) => title.includes("a POJO"))).toEqual([]);
  },
);

test.each([
  ...[
    "test",
    "it",
    "e2e",
    "integrationtest",
    "integrationTest",
    "integration-test",
    "testFixtures",
  ].map((name) => [name, true] as const),
  ...["main", "latest", "contest", "testimony"].map((name) => [name, false] as const),
])("the source set %s is a test's: %s", (name, expected) => {
  const path = `src/${name}/java/A.java`;
  expect(isTestSource(fileOf(workspaceOf(`//- ${path}\nclass A {}`), path))).toBe(expected);
});
