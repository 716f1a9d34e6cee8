import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { measuresAt } from "./measure";

function offered(path, text, dependency = "") {
  const workspace = workspaceOf("");
  const flink =
    "<dependency><groupId>org.apache.flink</groupId><artifactId>flink-core</artifactId><version>1.20.1</version></dependency>";
  workspace.setFile(
    "/project/pom.xml",
    `<project><dependencies>${flink}${dependency}</dependencies></project>`,
  );
  workspace.setFile(`/project/src/main/${path}`, text);
  return measuresAt(fileOf(workspace, `src/main/${path}`), text.indexOf("Click")).flatMap((fix) =>
    fix.edits(),
  );
}

test("a POJO gets both files, in the test sources and the file's own layout", () => {
  const junit = "<dependency><groupId>junit</groupId><artifactId>junit</artifactId></dependency>";
  const [pin, timing] = offered(
    "java/a/Click.java",
    "package a;\r\npublic class Click {\r\n\tpublic long at;\r\n}",
    junit,
  );
  expect([pin.file, timing.file]).toEqual(
    ["SerializationTest", "Benchmark"].map((end) => `/project/src/test/java/a/Click${end}.java`),
  );
  expect(pin.text).toContain("import org.junit.Test;\r\n");
  expect(timing.text).toContain("\r\n\t\tvalue.at = 1700000000000L;\r\n");
});

test("a class that goes to Kryo gets only the test, and one that Java cannot name is loaded by name", () => {
  const [pin, ...rest] = offered(
    "scala/Model.scala",
    "package a\nobject Model { case class Click(at: Long) }",
  );
  expect([pin.text, rest]).toEqual([expect.stringContaining('Class.forName("a.Model$Click")'), []]);
});

test("a generic class, and one without data, get nothing", () => {
  expect(offered("java/Click.java", "public class Click<T> { public T at; }")).toEqual([]);
  expect(offered("java/Click.java", "public class Click { void run() {} }")).toEqual([]);
});

test.each([
  ["build.gradle", "dependencies { implementation FLINK }", true],
  ["build.gradle", "dependencies { api FLINK\ntestImplementation 'junit:junit:4.13.2' }", false],
  [
    "build.gradle",
    "dependencies { api FLINK\ntestImplementation 'org.junit.jupiter:junit-jupiter' }",
    false,
  ],
  ["build.sbt", "libraryDependencies += SBT", true],
  [
    "build.sbt",
    'libraryDependencies ++= Seq(SBT, "com.github.sbt" % "junit-interface" % "0.13.3" % Test)',
    false,
  ],
])("with the %s %j, the test asks for JUnit: %s", (name, build, asks) => {
  const workspace = workspaceOf("");
  const text = "public class Click { public long at; }";
  workspace.setFile(
    `/project/${name}`,
    build
      .replace("FLINK", "'org.apache.flink:flink-core:1.20.1'")
      .replace("SBT", '"org.apache.flink" % "flink-core" % "1.20.1"'),
  );
  workspace.setFile("/project/src/main/java/Click.java", text);
  const [pin] = measuresAt(fileOf(workspace, "src/main/java/Click.java"), text.indexOf("Click"));
  expect([pin.title.endsWith("names no JUnit)"), pin.reminder !== undefined]).toEqual([asks, asks]);
});
