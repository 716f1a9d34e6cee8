import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { writeFiles } from "../../../../test/lsp/project";
import { checkFlink } from "../../../../test/support/flink";
import {
  classFile,
  dependency,
  jarOf,
  pathInRepository,
  pom,
  repository,
} from "../../../../test/support/jars";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { typeVerdicts } from "../../features/types";

const FLINK = "Lorg/apache/flink/api";
const LIBRARY = jarOf({
  "lib.Good": {},
  "lib.Bad": { hasConstructor: false },
  "lib.Holder": { fields: { bad: "Llib/Bad;" } },
  "lib.Closed": { fields: { "-secret": "J" } },
  "lib.Partial": { fields: { other: "Lgone/Other;" } },
  "lib.OfScala": { hasConstructor: false, constants: ["ScalaSig"] },
  "lib.Described": { hasConstructor: false, constants: [`${FLINK}/common/typeinfo/TypeInfo;`] },
  "lib.Misplaced": classFile("other.Misplaced"),
  "lib.Loop": { signature: "Llib/Loop;" },
  "lib.Deep": { fields: { all: `${"[".repeat(60_000)}J` } },
  "lib.Growing": {
    signature: "<T:Ljava/lang/Object;>Ljava/lang/Object;",
    fields: { next: "Llib/Growing<[TT;>;" },
  },
  "lib.Filter": {
    signature: `<T:Ljava/lang/Object;C:Ljava/lang/Object;>Ljava/lang/Object;${FLINK}/common/functions/FilterFunction<TT;>;`,
  },
});
const BUILD = `//- pom.xml\n${pom("job", [dependency("lib:1")])}\n`;
const MAIN = "src/main/java/A.java";

const library = () => repository({ "lib:1.jar": LIBRARY, "lib:2.jar": jarOf({ "lib.Bad": {} }) });
const holding = (type) => `public class A { public ${type} a; }`;

function verdict(workspace, path = MAIN) {
  const [{ kind, kryoPaths }] = typeVerdicts(fileOf(workspace, path));
  return [kind, ...kryoPaths].join(" ");
}

const extending = (name, caches, more = "") =>
  workspaceOf(`${BUILD}${more}//- ${MAIN}\npublic class A extends ${name} { public int own; }`, {
    caches,
    flink: "1.20",
  });

test("a jar that arrives, is rebuilt or goes is read afresh", () => {
  const { caches, folder } = repository({});
  const workspace = workspaceOf(`${BUILD}//- ${MAIN}\n${holding("lib.Late")}`, {
    caches,
    flink: "1.20",
  });
  const jar = pathInRepository("lib:1.jar");
  const after = (change: () => void) => {
    expect(caches.isOutdated()).toBe(false);
    change();
    expect(caches.isOutdated()).toBe(true);
    caches.forget();
    return verdict(workspace);
  };
  const install = (bytes) => after(() => writeFiles(folder, { [jar]: bytes }));
  const unknown = verdict(workspace);
  expect(install("PK")).toBe(unknown);
  expect(install(jarOf({ "lib.Late": { hasConstructor: false } }))).toBe("pojo a");
  expect(install(jarOf({ "lib.Late": {} }))).toBe("pojo");
  expect(after(() => rmSync(join(folder, jar)))).toBe(unknown);
});

test("a class from a jar is judged, unless its class file does not tell enough", () => {
  const { caches, skipped } = library();
  const workspace = extending("Object", caches);
  const names = [
    "Good",
    "Holder",
    "Closed",
    "OfScala",
    "Described",
    "Misplaced",
    "Loop",
    "Absent",
    "Partial",
    "Deep",
  ];
  const verdicts = names.map((name) => {
    workspace.setFile(`/project/${MAIN}`, `public class A extends lib.${name} { public int own; }`);
    return verdict(workspace);
  });
  expect(verdicts).toEqual([
    "pojo",
    "pojo bad",
    "generic ",
    ...Array(5).fill("unknown"),
    "pojo",
    "unknown",
  ]);
  expect(skipped).toEqual([]);
});

test("a type that grows without end gets an answer", () => {
  const workspace = workspaceOf(
    `${BUILD}//- ${MAIN}\n${holding("lib.Growing<String>")}`,
    library(),
  );
  expect(verdict(workspace)).toBe("pojo a.next");
});

test("with `dependencies` off, no cache is touched, until the setting changes", () => {
  const { caches } = library();
  const reads = ["pom", "jar", "compiled"].map((name) => vi.spyOn(caches, name));
  const workspace = extending("lib.Good", caches, '//- kryolens.json\n{"dependencies": false}\n');
  expect([verdict(workspace), reads.flatMap(({ mock }) => mock.calls)]).toEqual(["unknown", []]);
  workspace.setFile("/project/kryolens.json", "{}");
  expect(verdict(workspace)).toBe("pojo");
});

test("each module sees its own version of a jar, and follows an edit to its build", () => {
  const module = (name, ...all) =>
    `//- ${name}/pom.xml\n${pom(name, all)}\n//- ${name}/${MAIN}\n${holding("lib.Bad")}\n`;
  const workspace = workspaceOf(
    module("a", dependency("lib:1")) + module("b", dependency("lib:2")),
    library(),
  );
  const both = () => ["a", "b"].map((name) => verdict(workspace, `${name}/${MAIN}`));
  expect(both()).toEqual(["pojo a", "pojo"]);
  workspace.setFile("/project/a/pom.xml", pom("a", [dependency("lib:2")]));
  workspace.setFile("/project/b/pom.xml", pom("b", [dependency("lib:1")]));
  expect(both()).toEqual(["pojo", "pojo a"]);
});

test("only tests see a test dependency, and a source wins over a jar", () => {
  const [TEST, source] = ["src/test/java/T.java", holding("lib.Bad")];
  const build = pom("job", [dependency("lib:1", "<scope>test</scope>")]);
  const workspace = workspaceOf(
    `//- pom.xml\n${build}\n//- ${MAIN}\n${source}\n//- ${TEST}\n${source.replace("A", "T")}`,
    library(),
  );
  expect([verdict(workspace), verdict(workspace, TEST)]).toEqual(["pojo", "pojo a"]);
  workspace.setFile(
    "/project/src/main/java/lib/Bad.java",
    "package lib; public class Bad { public int id; }",
  );
  expect(verdict(workspace, TEST)).toBe("pojo");
});

const JOB = `class Job {
  DataStream<A> all;
  void run() { StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(); env.execute(); }
}`;

test.each([
  [
    "a field's class",
    `public class A { public lib.Bad bad; }\n${"//".padEnd(32)}^^^ warning: A.bad falls back`,
  ],
  [
    "a field of a field's class",
    `public class A { public lib.Holder one; }\n${"//".padEnd(35)}^^^ warning: A.one.bad falls back`,
  ],
  [
    "a superclass",
    `public class A extends lib.Closed { public int own; }\n${"//".padEnd(13)}^ warning: secret`,
  ],
])("where %s in a jar is at fault, the finding and all fixes are in the project", (_, source) => {
  const { findings, titles, workspace } = checkFlink(
    `${BUILD}//- ${MAIN}\n${source}\n//- src/main/java/Job.java\n${JOB}`,
    library(),
  );
  expect(titles().filter((title) => title.includes("a POJO"))).toEqual([]);
  const places = findings.flatMap(({ fixes, related }) => [
    ...fixes().flatMap((fix) => fix.edits()),
    ...related.map(({ at }) => at),
  ]);
  expect(places.length).toBeGreaterThan(1);
  expect(places.filter(({ file }) => !workspace.file(file))).toEqual([]);
});

test("of a jar function's type arguments, only those that it hands to Flink's interface reach Flink", () => {
  checkFlink(
    `${BUILD}//- ${MAIN}
abstract class A extends lib.Filter<Event, Options> implements Function {}
class Options {}
class Event {}
//    ^^^^^ warning: Event falls back`,
    library(),
  );
});
