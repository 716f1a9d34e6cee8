import { describe, expect, test } from "vitest";
import { check, type Options, toolkit } from "../../../../../test/support/tester";
import { applyEdits } from "../../../features/edits";
import { findings } from "../../../features/findings";
import { Workspace } from "../../../project/workspace";
import { LOADING_RULES } from ".";

const [SPARK, OLD, NEW, SITE] = [
  "spark-defaults.conf",
  "flink-conf.yaml",
  "config.yaml",
  "core-site.xml",
];
const COMPOSE = "services:\n  a:\n    environment:\n      FLINK_PROPERTIES: |\n        ";
const property = (body: string) =>
  `<configuration>\n<property>${body}</property>\n</configuration>\n`;

function checked(name: string, text: string, flink = name === OLD ? "1.18" : "2.2") {
  const workspace = new Workspace(toolkit);
  workspace.overrides.set({ flink, spark: "3.5" });
  workspace.setFile(`/p/conf/${name}`, text);
  return { workspace, found: findings(workspace, LOADING_RULES) };
}

describe.each(["\n", "\r\n"])("with the line ending %j", (eol) => {
  const saved = (text: string) => text.replaceAll("\n", eol);

  // The file, its text, the rule, the text marked, a part of the message, and the text after the
  // fix.
  test.each<[string, string, string, string, string, string?]>([
    [
      SPARK,
      "spark.local.dir C:\\users\n",
      "syntax",
      "\\u",
      "four hexadecimal",
      "spark.local.dir C:\\\\users\n",
    ],
    [
      SPARK,
      "spark.local.dir C:\\temp\n",
      "misread",
      "C:\\temp",
      '"C:\\temp"',
      "spark.local.dir C:\\\\temp\n",
    ],
    [SPARK, "spark.jars a,\\ \n b\n", "misread", "\\", "a blank follows", "spark.jars a,\\\n b\n"],
    [
      SPARK,
      "\uFEFFspark.master yarn\n",
      "misread",
      "spark.master",
      "byte order mark",
      "spark.master yarn\n",
    ],
    [SPARK, 'spark.yarn.queue "a"\n', "misread", '"a"', "quotes", "spark.yarn.queue a\n"],
    [
      SPARK,
      " spark.yarn.queue a  # b\n",
      "comment-in-value",
      "# b",
      "comment",
      " # b\n spark.yarn.queue a\n",
    ],
    [
      OLD,
      "rest.port:1\n",
      "dropped-line",
      "rest.port:1",
      "space after the colon",
      "rest.port: 1\n",
    ],
    [OLD, "rest.port:\t1\n", "dropped-line", "rest.port:\t1", "not a tab", "rest.port: 1\n"],
    [
      OLD,
      "rest.port = 1 # a\n",
      "dropped-line",
      "rest.port = 1",
      "a colon and a space",
      "rest.port: 1 # a\n",
    ],
    [OLD, "rest.port:\na: 1\n", "dropped-line", "rest.port:", "no value", "a: 1\n"],
    [
      OLD,
      "rest: # a\n  port: 1\n  b:\n    c: 2\n",
      "dropped-line",
      "rest",
      "rest.port, rest.b.c",
      "# a\nrest.port: 1\nrest.b.c: 2\n",
    ],
    [OLD, "pipeline.jars:\n- a\n- b\n", "dropped-line", "pipeline.jars", "no YAML lists"],
    [OLD, "s3.secret-key: a#b\n", "misread", "a", 'at the "#"'],
    [OLD, "\uFEFFrest.port: 1\n", "misread", "rest.port", "BOM", "rest.port: 1\n"],
    [OLD, '"rest.port": 1\n', "misread", '"rest.port"', "quotes", "rest.port: 1\n"],
    [OLD, "pipeline.name: 'a'\n", "misread", "'a'", "quotes", "pipeline.name: a\n"],
    [NEW, "rest.port:\t1\n", "syntax", "\t", "not a tab", "rest.port: 1\n"],
    [NEW, "rest:\n\tport: 1\n", "syntax", "\t", "not a tab", "rest:\n  port: 1\n"],
    [NEW, "rest:\n  port:\na: 1\n", "syntax", "port", "rest.port has no value", "a: 1\n"],
    [NEW, "rest.port: 1\nrest.port: 2\n", "syntax", "rest.port", "duplicate"],
    [OLD, "a:\u00A01\n", "dropped-line", "a:\u00A01", "no-break space", "a: 1\n"],
    [NEW, "rest.port: 1\na:\u00A01\n", "syntax", "a:\u00A01", "no-break space"],
    [NEW, "rest.port:1\n", "syntax", "rest.port:1", "space"],
    [NEW, "a: 1\nrest.port:1\nb: 2\n", "syntax", "rest.port:1", "space"],
    [NEW, "rest:\n  port: 1\n   address: a\n", "syntax", "address: a", "indented"],
    [NEW, "rest.port: 1\n---\na: 1\n", "syntax", "---", "more than one"],
    [NEW, "rest.port: *a\n", "syntax", "*a", "no anchor"],
    [NEW, "rest:\n  port:1\n", "dropped-line", "port:1", "space", "rest:\n  port: 1\n"],
    [NEW, "pipeline.name: 1.10\n", "misread", "1.10", '"1.1"', 'pipeline.name: "1.10"\n'],
    [NEW, "a: &a {b: 1, c: 2}\nrest:\n  <<: *a\n  port: 1\n", "misread", "<<", "merge"],
    [NEW, `rest.port: 1\na: ${"[".repeat(5000)}`, "past-limit", "", "100 levels"],
    [NEW, "rest.port: 1\na: &a {b: *a}\n", "past-limit", "", "expand"],
    [SITE, property("<name>a</name><value>b<value>"), "syntax", "<value>", "not closed"],
    [SITE, property("<name>a</name><value>b&c</value>"), "syntax", "&", "&amp;"],
    [SITE, property("<name>a</name><vaule>b</vaule>"), "dropped-line", "a", "no <value>"],
    [
      "app.yaml",
      "kind: SparkApplication\nspec:\n  a: 1\n   b: 2\n",
      "syntax",
      "b: 2",
      "not valid YAML",
    ],
    [
      "compose.yaml",
      `${COMPOSE}rest.port=1\n`,
      "dropped-line",
      "rest.port=1",
      "colon",
      `${COMPOSE}rest.port: 1\n`,
    ],
    [
      "compose.yaml",
      `${COMPOSE}rest.port: 1 # a\n`,
      "comment-in-value",
      "# a",
      "comment",
      `${COMPOSE}# a\n        rest.port: 1\n`,
    ],
    [
      "compose.yaml",
      `${COMPOSE}env.java.opts.all: -Da -Db\n`,
      "misread",
      "-Da -Db",
      "run together",
    ],
  ])("%s: %j", (name, text, rule, marked, message, fixed) => {
    const { workspace, found } = checked(name, saved(text));
    expect(found.map(({ rule, at }) => [rule, saved(text).slice(at.start, at.end)])).toEqual([
      [`config/${rule}`, marked],
    ]);
    expect(found[0].message).toContain(message);
    const [fix] = found[0].fixes();
    if (fix) applyEdits(workspace, fix.edits());
    expect(fix && workspace.files()[0].text).toBe(fixed && saved(fixed));
  });

  test.each([
    [
      SPARK,
      "\uFEFF# note\nspark.app.name Job #1\nspark.a \\t\nspark.b 'a # b'\nspark.c D:\\\\a\nspark.d a,\\\n  b\n",
    ],
    [
      SPARK,
      "spark.executor.cores 4 # refused, so reported as invalid\nspark.executor.instances '4'\n",
    ],
    [
      OLD,
      '\uFEFF# note\n---\nenv.java.opts: "-Da -Db"\n  rest.port : 1 # note\n{{ extra }}\n${MORE}\n',
    ],
    [NEW, "\uFEFFrest.port: 1\t# note\nrest:\n  port: 2\nheartbeat.timeout: 010\n"],
    [
      NEW,
      "rest.port: @port@\na: {{ b }}\n{% if c %}\nd: 1\n{% else %}\nd: 2\n{% endif %}\ne:\n{{- toYaml .e | nindent 2 }}\n",
    ],
    [NEW, "server:\n  port: 1\n   broken: but not Flink's\n"],
    [SITE, property("<name>a</name><value/>")],
    [SITE, "{% if a %}<configuration>{% else %}<b>{% endif %}\n"],
    ["compose.yaml", `${COMPOSE}rest.port:1\n`],
  ])("%s is left alone: %j", (name, text) => expect(checked(name, saved(text)).found).toEqual([]));
});

test("an image before 1.19 reads FLINK_PROPERTIES as flink-conf.yaml", () => {
  const { found } = checked(
    "compose.yaml",
    `${COMPOSE}rest.port:1\n        rest.address: a # note\n`,
    "1.18",
  );
  expect(found.map(({ message }) => message)).toEqual([
    "Flink drops this line: rest.port needs a space after the colon",
  ]);
});

describe("a file that Flink does not read", () => {
  const file = (name: string, message?: string) =>
    `//- conf/${name}\nparallelism.default: 2\n${message ? `# <- warning: ${message}\n` : ""}`;

  test.each<[Options["flink"], string]>([
    ["2.0", file(OLD, "move these settings to config.yaml") + file(NEW)],
    ["1.18", file(OLD) + file(NEW, "belong in flink-conf.yaml")],
    ["1.20", file(OLD) + file(NEW, "in the same folder")],
    ["1.19", file(NEW)],
    [undefined, file(OLD)],
  ])("on Flink %s", (flink, fixture) => void check(fixture, { flink, rules: LOADING_RULES }));
});
