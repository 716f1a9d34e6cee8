// Where a fix must hold back or say more. test/oracle/fixed-jobs.test.ts compiles and runs what the
// fixes write.
import { describe, expect, test } from "vitest";
import { FLINK_IMPORTS } from "../../../../test/support/flink";
import { workspaceOf } from "../../../../test/support/tester";
import { draftFixes } from "../../cli/fixer";
import { applyEdits } from "../../features/edits";
import { findings } from "../../features/findings";

const project = (fixture: string, flink: string | null = "1.20") =>
  workspaceOf(fixture, { imports: FLINK_IMPORTS, flink: flink ?? undefined });
const flinkFindings = (workspace) =>
  findings(workspace).filter(({ rule }) => rule.startsWith("flink/"));

/** The titles on offer, for a fixture that must draw a finding. */
function offers(fixture: string, flink?: string | null) {
  const found = flinkFindings(project(fixture, flink));
  expect(found).not.toEqual([]);
  return found.flatMap((finding) => finding.fixes().map(({ title }) => title)).join("\n");
}

function applyFirst(workspace) {
  applyEdits(workspace, flinkFindings(workspace)[0].fixes()[0].edits());
  return (path: string) => workspace.file(`/project/${path}`)?.text;
}

const pom = (version: string, artifact = "flink-streaming-java", folder = "") => `
//- ${folder}pom.xml
<project><groupId>g</groupId><artifactId>a${folder.length}</artifactId><version>1</version><dependencies><dependency><groupId>org.apache.flink</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency></dependencies></project>`;

const recipe = (members: string, job = "") => `
//- Recipe.java
public class Recipe { ${members} }
//- Job.java
class Job { DataStream<Recipe> recipes; ${job} }`;

describe("a native type", () => {
  test.each([
    ["1.9.0", null, false],
    ["1.13.6", "1.20", false],
    ["1.14.0", null, true],
  ])("on a build with Flink %s, checked as %s", (version, flink, isOffered) => {
    expect(
      offers(recipe("public List<String> steps;") + pom(version), flink).includes("Give steps"),
    ).toBe(isOffered);
  });

  const MAP = "Map<String, Long>";
  test.each([
    ["an initializer", `public ${MAP} m = new TreeMap<>();`, ""],
    ["an assignment", `public ${MAP} m;`, "void f(Recipe r) { r.m = new LinkedHashMap<>(); }"],
    [
      "a setter",
      `private ${MAP} m; public ${MAP} getM() { return m; } public void setM(${MAP} v) { m = v; }`,
      `void f(Recipe r) { ${MAP} v = new TreeMap<>(); r.setM(v); }`,
    ],
    [
      "Lombok's setter",
      `@Getter @Setter private ${MAP} m;`,
      "void f(Recipe r) { r.setM(new TreeMap<>()); }",
    ],
    [
      "a collector",
      `public ${MAP} m;`,
      "void f(Recipe r, List<String> l) { r.m = l.stream().collect(java.util.stream.Collectors.toMap(k -> k, k -> 1L, Long::sum, TreeMap::new)); }",
    ],
    [
      "an inner map",
      `public Map<String, ${MAP}> m = new HashMap<>();`,
      'void f(Recipe r) { r.m.computeIfAbsent("a", k -> new TreeMap<>()); }',
    ],
  ])("is not offered for a map that is ordered by %s", (_, members, job) => {
    expect(offers(recipe(members, job))).not.toContain("native");
    const unordered = (text: string) => text.replace(/TreeMap|LinkedHashMap/, "HashMap");
    expect(
      offers(recipe(unordered(members), `${unordered(job)} Object other = new TreeMap<>();`)),
    ).toContain("keep no order");
  });

  test("has one factory for each type, across packages", () => {
    const workspace = project(`${pom("1.20.1")}
//- src/main/java/a/A.java
package a;
public class A { public List<String> x; public List<String> y; DataStream<A> s() { return null; } }
//- src/main/java/b/B.java
package b;
public class B { public List<String> z; DataStream<B> s() { return null; } }`);
    for (let left = 3; left > 0; left--) applyFirst(workspace);
    expect(flinkFindings(workspace)).toEqual([]);
    expect(workspace.files().flatMap(({ path }) => /\w+\/\w+Factory/.exec(path) ?? [])).toEqual([
      "a/StringListTypeInfoFactory",
    ]);
  });
});

test("a title names the fields that new getters expose", () => {
  const title = offers(
    recipe(
      "private String pan; private String holder; public String getHolder() { return holder; }",
    ),
  );
  expect(title).toMatch(/Jackson and its kin will expose pan\)/);
});

test("a constant that a case needs stays final", () => {
  expect(
    offers(recipe("private final int one = 1; void f(int n) { switch (n) { case one: } }")),
  ).not.toContain("POJO");
});

test("a moved class takes its comments and its imports along", () => {
  const text = applyFirst(
    workspaceOf(
      `
//- Job.java
package p;

import java.math.BigDecimal;
import org.apache.flink.streaming.api.datastream.DataStream;

public class Job { DataStream<Click> clicks; }

// One click.
class Click { public BigDecimal price; } // The end.
`,
      { flink: "1.20" },
    ),
  );
  expect(text("Click.java")).toBe(
    "package p;\n\nimport java.math.BigDecimal;\n\n// One click.\npublic class Click { public BigDecimal price; } // The end.\n",
  );
  expect(text("Job.java")).toBe(
    "package p;\n\nimport org.apache.flink.streaming.api.datastream.DataStream;\n\npublic class Job { DataStream<Click> clicks; }\n",
  );
});

describe("jobs", () => {
  const main = (name: string, body: string) => `
//- ${name}.java
class ${name} { public static void main(String[] args) {
  StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(); ${body} env.execute(); } }`;
  const SHAPE =
    "\n//- Shape.java\npublic interface Shape {}\n//- Step.java\nclass Step { DataStream<Shape> shapes; }";

  test("a set-up fix goes only into the job that uses the type", () => {
    expect(offers(SHAPE + main("Other", ""))).toBe("");
    expect(offers(SHAPE + main("Other", "") + main("Own", "new Step();"))).toMatch(
      /^Register.*\nDisable/,
    );
  });

  test("--fix takes no fix that only quiets a finding", () => {
    const workspace = project(SHAPE + main("Own", "new Step();"));
    expect(draftFixes(workspace, () => findings(workspace), true).fixes).toBe(0);
  });

  test("disabling generic types is never the first choice", () => {
    expect(
      offers(
        `//- Bad.java\npublic class Bad { public Object any; }${main("Own", "DataStream<Bad> bad;")}`,
      ),
    ).toBe("");
  });

  test("another job's switch makes no error", () => {
    const severities = (fixture: string) =>
      flinkFindings(project(SHAPE + fixture)).map(({ severity }) => severity);
    const disable = "env.getConfig().disableGenericTypes();";
    expect(severities(main("Own", "new Step();") + main("Other", disable))).toEqual(["warning"]);
    expect(severities(main("Own", `new Step(); ${disable}`) + main("Other", ""))).toEqual([
      "error",
    ]);
  });

  test("a uid comes from the operator's name, and is unique in its own job", () => {
    const source = 'env.fromSequence(1, 2).name("Page Views").print();';
    expect(offers(main("A", source + source) + main("B", source)).match(/".*"/g)).toEqual([
      '"page-views"',
      '"page-views-2"',
      '"page-views"',
    ]);
  });
});

test.each([
  [
    "initializeState needs it",
    "public void initializeState(Object context) { worker.getName(); }",
    '"w"',
  ],
  [
    "a constructor needs it through a method",
    "Parse() { name(); } private void name() { worker.setName(null); }",
    '"w"',
  ],
  ["main sets what it reads", "static String label;", "label"],
  [
    "a constructor fills what it reads",
    "final ArrayList<String> l = new ArrayList<>(); Parse() { l.add(null); }",
    "l.toString()",
  ],
  ["open's parameter would hide what it reads", 'static final String context = "c";', "context"],
  [
    "a subclass has its own open",
    "static class Sub extends Parse { public void open(OpenContext c) {} }",
    '"w"',
  ],
])("a field does not move to open where %s", (_, members, argument) => {
  const job = (more: string, value: string) => `
class Parse extends RichMapFunction<String, String> { ${more} private final Thread worker = new Thread(${value}); }
class Job { void run(DataStream<String> lines) { lines.map(new Parse()); } }`;
  expect(offers(job(members, argument))).toBe("");
  expect(offers(job("", '"w"'))).toContain("Make worker transient");
});

test("a removed call is not rewritten while the build lacks what replaces it", () => {
  const job =
    "//- Job.java\nclass Job { void run(StreamExecutionEnvironment env) { env.registerType(String.class); } }";
  expect(offers(job + pom("1.18.1"), "2.0")).toBe("");
  expect(offers(job + pom("1.19.1"), "2.0")).toContain("Set pipeline");
});

describe("Avro's generic records", () => {
  const job = (setUp: string, value = "new GenericData.Record(SCHEMA)") => `
//- Job.java
import org.apache.avro.generic.*;
class Job {
  static final org.apache.avro.Schema SCHEMA = load();
  static class Make implements MapFunction<String, GenericRecord> { public GenericRecord map(String s) { return ${value}; } }
  void run(StreamExecutionEnvironment env, DataStream<String> s) { ${setUp} s.map(new Make()).print(); }
}`;

  test.each([
    ["error", ""],
    ["error", "env.getConfig().registerKryoType(GenericRecord.class);"],
    ["warning", "env.getConfig().enableObjectReuse();"],
    ["info", "env.addDefaultKryoSerializer(GenericRecord.class, Own.class);"],
  ])("are %s after %j", (severity, setUp) => {
    expect(flinkFindings(project(job(setUp))).map((each) => each.severity)).toEqual([severity]);
  });

  test("get it from a lambda too, in place of a type that Kryo would fail on", () => {
    const lambda =
      "s.flatMap((String x, Collector<GenericRecord> out) -> out.collect(new GenericData.Record(SCHEMA)))";
    expect(offers(job("").replace("s.map(new Make())", lambda))).toMatch(
      /^Add .returns\(...\) with GenericRecordAvroTypeInfo.*$/,
    );
  });

  test("get their type only where the schema is known and the build has flink-avro", () => {
    expect(offers(job("") + pom("1.20.1", "flink-avro"))).toContain("GenericRecordAvroTypeInfo");
    expect(offers(job("") + pom("1.20.1"))).toBe("");
    expect(offers(job("", "Codec.decode(s)"))).toBe("");
  });
});
