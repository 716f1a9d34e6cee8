import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { json, kryolens } from "../support/cli";
import { scratch } from "../support/scratch";

const ORDERS = "src/main/java/com/example/orders";
const TYPO = "kryolens-ignore project/unknown-rul";

function example() {
  const folder = scratch();
  cpSync("examples/flink", folder, { recursive: true });
  return folder;
}

test("the example shows its fallbacks with carets, uses and a summary", () => {
  const { status, stdout, stderr } = kryolens(".", "check", "examples/flink");
  expect([status, stderr]).toEqual([1, ""]);
  expect(stdout).toMatch(
    /CustomerTotal.java:4:14: warning: .*\n {2}4 \| public class CustomerTotal \{\n {4}\| {14}\^{13}\n {4}= .*OrderTotalsJob.java:\d+/,
  );
  expect(stdout).toContain("Order.location.metadata");
  expect(stdout).toContain("Checked 6 files: 2 warnings.");
  expect(stdout).toContain("Checked against Flink 1.20 (from examples/flink/pom.xml).");
  expect(stdout).toMatch(/Left out \d+ class/);
});

test("a path is judged within its project, and flags change the verdict", () => {
  const files = (...args: string[]) =>
    json(`examples/flink/${ORDERS}`, "check", ...args).diagnostics.map(({ file }) => file);
  expect(files("Location.java")).toEqual(["Location.java"]);
  expect(files("--flink", "2.0.1", "--from-flink", "2.0")).toEqual(["CustomerTotal.java"]);
});

test("--all-types checks a class that Flink never sees", () => {
  const folder = scratch({
    "Idle.java": "public class Idle { public int id; public Idle(int id) { this.id = id; } }",
  });
  expect([
    kryolens(folder, "check").status,
    kryolens(folder, "check", "--all-types").status,
  ]).toEqual([0, 1]);
});

test("types lists every class", () => {
  const { types } = json("examples/flink", "types");
  expect(types).toHaveLength(6);
  expect(types).toContainEqual({
    class: "com.example.orders.Order",
    file: `${ORDERS}/Order.java`,
    line: 3,
    kind: "pojo",
    kryoPaths: ["location.metadata"],
    encoders: [],
    tree: expect.objectContaining({
      serializer: "PojoSerializer",
      bytes: null,
      kryo: "inside",
      omitted: 0,
    }),
  });
  expect(kryolens("examples/flink", "types").stdout).toMatch(
    /[├└] \[KRYO\] metadata: .* KryoSerializer .* cannot evolve$/m,
  );
  expect(kryolens("examples/flink", "types").stdout).toMatch(
    /^pojo +com.example.orders.Order {2}\(Kryo: location.metadata\)$/m,
  );
});

test("unsafe fixes wait to be asked for, mend the example, and change nothing a second time", () => {
  const folder = example();
  expect(kryolens(folder, "check", "--fix")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Applied 0 fixes"),
  });
  expect(kryolens(folder, "check", "--fix", "--unsafe-fixes")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Applied 2 fixes"),
  });
  expect(readFileSync(join(folder, ORDERS, "CustomerTotal.java"), "utf8")).toContain(
    "public CustomerTotal()",
  );
  expect(kryolens(folder, "check", "--fix", "--unsafe-fixes")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Applied 0 fixes"),
  });
});

test("a fix leaves the rest of a Latin-1 file alone", () => {
  const text = `# café\r\n# ${TYPO}\r\n# naïve`;
  const folder = scratch({ "a.sh": Buffer.from(text, "latin1") });
  expect(kryolens(folder, "check", "--fix").status).toBe(0);
  expect(readFileSync(join(folder, "a.sh"), "latin1")).toBe(text.replace(TYPO, `${TYPO}e`));
});

test("every format tells the same place, and none lets a file's text drive the terminal", () => {
  const folder = scratch({ "a, b.sh": `\uFEFF\t# ${TYPO} \x1B[2J\n` });
  expect(json(folder, "check").diagnostics).toEqual([
    {
      file: "a, b.sh",
      line: 1,
      column: 20,
      endLine: 1,
      endColumn: 39,
      severity: "warning",
      rule: "project/unknown-rule",
      message: expect.any(String),
      related: [],
      fixes: [{ title: "Change to project/unknown-rule", safe: true }],
    },
  ]);
  expect(kryolens(folder, "check").stdout).toContain(
    `  1 |     # ${TYPO} \uFFFD[2J\n    | ${" ".repeat(22)}${"^".repeat(19)}\n`,
  );
  expect(kryolens(folder, "check", "--format", "github").stdout).toMatch(
    /^::warning file=a%2C b.sh,line=1,endLine=1,col=20,endColumn=39,title=project\/unknown-rule::This/,
  );
  const [{ tool, results }] = JSON.parse(
    kryolens(folder, "check", "--format", "sarif").stdout,
  ).runs;
  expect(tool.driver.rules[results[0].ruleIndex].id).toBe("project/unknown-rule");
  expect(results[0].locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: "a%2C%20b.sh" },
    region: { startLine: 1, startColumn: 20 },
  });
});

test("users' text cannot end a GitHub annotation, or start another", () => {
  const folder = scratch({
    "a:%0A\n::b/spark-defaults.conf": "spark.executor.cores 5%0A\\n::error::x\n",
  });
  const lines = kryolens(folder, "check", "--format", "github").stdout.split("\n");
  expect(lines.filter((line) => line.trimStart().startsWith("::"))).toEqual([
    expect.stringMatching(
      /^::error file=a%3A%250A%0A%3A%3Ab\/spark-defaults.conf,line=1,[^:]*::.*5%250A/,
    ),
  ]);
});

test("a file that cannot be read is named, and the rest is checked", () => {
  const { status, stderr } = kryolens(scratch({ "A.java": "\0", "a.sh": `# ${TYPO}` }), "check");
  expect([status, stderr]).toEqual([
    1,
    "kryolens: skipped A.java: it is binary or UTF-16, not UTF-8 text\n",
  ]);
});

test.each([
  [["check", "nowhere"], "cannot read nowhere: no such file or directory"],
  [["check", "notes.txt"], "not a source, build or configuration file"],
  [["check", "--fixx"], "unknown option '--fixx' (Did you mean --fix?)"],
  [["check", "--format", "xml"], "text, json, sarif, github"],
  [["check", "--unsafe-fixes"], "needs --fix"],
  [["types", "--flink", "1.12"], "The supported versions are 1.17"],
  [["chekc"], "unknown command"],
  [["check", "syntax/A.java"], "syntax/kryolens.json:2:1: not valid JSON"],
  [["types", "rule"], 'rule/kryolens.json:1:12: there is no rule "nope"'],
])("%j gets one line and status 2", (args, message) => {
  const folder = scratch({
    "notes.txt": "",
    "syntax/A.java": "",
    "syntax/kryolens.json": '{"flink": "1.20",\n}',
    "rule/kryolens.json": '{"rules": {"nope": "off"}}',
  });
  const { status, stdout, stderr } = kryolens(folder, ...args);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(/^kryolens: .*\n$/)]);
  expect(stderr).toContain(message);
});

test("--help and --version succeed", () => {
  expect(kryolens(".", "--help")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("check"),
  });
  expect(kryolens(".", "--version")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/),
  });
});

test("config explains a key by the project's version, and names the near matches of an unknown one", () => {
  expect(kryolens("examples/flink", "config", "state.backend").stdout).toMatch(
    /^Flink 1\.20: [^]*Use state\.backend\.type/,
  );
  const folder = scratch();
  expect(json(folder, "config", "spark.locality.wait", "--spark", "3.5")).toMatchObject({
    engine: "Spark 3.5",
    system: "spark",
  });
  expect(kryolens(folder, "config", "spark.locality.wiat")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("did you mean spark.locality.wait"),
  });
});

test("the summary names the version that a config file is judged by", () => {
  const folder = scratch({ "spark-defaults.conf": "spark.master yarn\n" });
  expect(kryolens(folder, "check").stdout).toMatch(
    /Checked against Spark \d\.\d to \d\.\d \(only what holds on all/,
  );
});
