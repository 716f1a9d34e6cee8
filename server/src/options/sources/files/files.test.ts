import { describe, expect, test } from "vitest";
import { fileOf, toolkit } from "../../../../../test/support/tester";
import { applyEdits } from "../../../features/edits";
import { Workspace } from "../../../project/workspace";
import { readingOf, completionContextAt } from "../../groups";
import type { Change, Setting } from "../../setting";
import { addSetting, changeValue, removeSetting, renameSetting } from "../../../fixes/settings";

const [SPARK, OLD, NEW, SITE] = [
  "spark-defaults.conf",
  "flink-conf.yaml",
  "conf/config.yaml",
  "core-site.xml",
];
const APP = "kind: SparkApplication\nspec:\n  sparkConf:\n";
const site = (...lines: string[]) =>
  `<configuration>\n${lines.map((line) => `\t${line}\n`).join("")}</configuration>\n`;

function open(path: string, text: string, script = "") {
  const workspace = new Workspace(toolkit);
  workspace.setFile(`/p/${path}`, text);
  workspace.setFile("/p/run.sh", script);
  return fileOf(workspace, `/p/${path}`);
}

function groupsIn(path: string, text: string, script?: string) {
  const show = ({ key, value }: Setting) =>
    ` ${key}=${typeof value === "string" ? value : (JSON.stringify(value) ?? "?")}`;
  return readingOf(open(path, text, script)).groups.map(
    ({ schema, open, settings }) => schema + (open ? "+" : "") + settings.map(show).join(""),
  );
}

describe.each(["\n", "\r\n"])("with the line ending %j", (eol) => {
  const saved = (text: string) => text.replaceAll("\n", eol);

  test.each<[string, string, ...string[]]>([
    ["conf/prod.properties", "spark.a=1\n", "spark spark.a=1"],
    ["conf/application.properties", "spark.a=1\n"],
    ["conf/spark.conf", 'spark.master = "local"\n'],
    ["src/main/resources/spark.properties", "spark.a=1\n"],
    [
      SPARK,
      "spark.a ${A}\nspark.b @b@\nspark.{{ c }} 1\nspark.d a.B$C\n",
      "spark+ spark.a=? spark.b=? spark.d=a.B$C",
    ],
    [SPARK, "spark.a {% if b %}1{% else %}2{% endif %}\n", "spark+ spark.a=?"],
    ["config.yaml", "rest.port: 1\nname: app\n"],
    [
      "config.yaml",
      "rest.port: 1\nparallelism:\n  default: 2\n",
      "flink rest.port=1 parallelism.default=2",
    ],
    [
      NEW,
      "rest: &a {port: 0x10}\nb: *a\nc: [d, {e: 1.10}]\n",
      'flink rest.port=16 b.port=16 c=["d",{"e":"1.1"}]',
    ],
    [
      SITE,
      `<!DOCTYPE c [<!ENTITY e SYSTEM "secret.txt">]>${site("<property><name>a</name><value>&e;</value></property>")}`,
      "hadoop a=?",
    ],
    [
      "a.yaml",
      `${APP}    spark.a: yes\n    spark.b: {{ .Values.b | quote }}\n    spark.c: 4\n`,
      "spark spark.a=? spark.b=? spark.c=4",
    ],
    [
      "a.yaml",
      `${APP}    {{- range $k, $v := .Values.c }}\n    {{ $k }}: {{ $v }}\n    {{- end }}\n    spark.a: b\n`,
      "spark+ spark.a=b",
    ],
    [
      "a.yaml",
      "a: 1\n---\nkind: ScheduledSparkApplication\nspec:\n  template:\n    hadoopConf: {a: b}\n",
      "hadoop a=b",
    ],
    [
      "a.yaml",
      "kind: FlinkDeployment\nspec:\n  taskManager:\n    resource: {memory: 2Gi}\n",
      "flink taskmanager.memory.process.size=2g",
    ],
    [
      "a.yaml",
      "env:\n- name: FLINK_PROPERTIES\n  value: |\n    a: 1\n---\nb:\n- 'FLINK_PROPERTIES=c: 2'\n",
      "flink a=1",
      "flink c=2",
    ],
    ["a.yaml", "a:\n  FLINK_PROPERTIES: &p |\n    a: 1\nb:\n  FLINK_PROPERTIES: *p\n", "flink a=1"],
    [
      "a.yaml",
      "kind: ConfigMap\ndata:\n  flink-conf.yaml: |+\n    a: 1\n  config.yaml: |\n    taskmanager:\n      numberOfTaskSlots: 2\n    rest.port: 1\n",
      "flink a=1",
      "flink taskmanager.numberOfTaskSlots=2 rest.port=1",
    ],
  ])("%s holds %j", (path, text, ...groups) => expect(groupsIn(path, saved(text))).toEqual(groups));

  const NESTED = "state:\n  backend:\n    type: a # b\n  c: 1\n";
  const PROPERTY = ["<property>", "\t<name>a</name>", "\t<value>b</value>", "</property>"];

  test.each<[string, string, (first: Setting) => Change, string]>([
    [
      SPARK,
      "spark.a     1\n",
      (first) => addSetting(first.group, "spark.bc", "\\"),
      "spark.a     1\nspark.bc    \\\\\n",
    ],
    [SPARK, "spark.a 1,\\\n 2\nb 3\n", (first) => removeSetting(first), "b 3\n"],
    [SPARK, "spark.a\n", (first) => changeValue(first, "1"), "spark.a 1\n"],
    [OLD, "a: 1 # b\n", (first) => addSetting(first.group, "c", "2"), "a: 1 # b\nc: 2\n"],
    [
      NEW,
      NESTED,
      (first) => renameSetting(first, "state.backend.x"),
      "state:\n  backend:\n    x: a # b\n  c: 1\n",
    ],
    [NEW, NESTED, (first) => renameSetting(first, "state.x.y"), "state:\n  x.y: a # b\n  c: 1\n"],
    [NEW, NESTED, (first) => renameSetting(first, "x.y"), "x.y: a # b\nstate:\n  c: 1\n"],
    [NEW, NESTED, (first) => removeSetting(first), "state:\n  # b\n  c: 1\n"],
    [NEW, NESTED, (first) => changeValue(first, "1.10"), NESTED.replace("a #", '"1.10" #')],
    [NEW, NESTED, (first) => addSetting(first.group, "state.d.e", "2"), `${NESTED}  d.e: 2\n`],
    [NEW, "rest: {port: 1, a: 2}\n", (first) => removeSetting(first), "rest: {a: 2}\n"],
    [
      "a.yaml",
      `${APP}    "a": 'b'\n`,
      (first) => renameSetting(first, "c"),
      `${APP}    "c": 'b'\n`,
    ],
    [
      "a.yaml",
      `${APP}    a: b\n`,
      (first) => addSetting(first.group, "c", "true"),
      `${APP}    a: b\n    c: "true"\n`,
    ],
    [
      SITE,
      site(...PROPERTY),
      (first) => addSetting(first.group, "c", "b"),
      site(...PROPERTY, ...PROPERTY.map((line) => line.replace(">a<", ">c<"))),
    ],
    [SITE, site(...PROPERTY), (first) => removeSetting(first), site()],
    [
      SITE,
      site('<property name="a" value="b"/>'),
      (first) => changeValue(first, "&"),
      site('<property name="a" value="&amp;"/>'),
    ],
  ])("%s: %j changes by %s", (path, text, change, expected) => {
    const file = open(path, saved(text));
    applyEdits(file.workspace, change(readingOf(file).groups[0].settings[0])!);
    expect(file.text).toBe(saved(expected));
  });

  // The cursor is at the ‸.
  test.each<[string, string, object | undefined]>([
    [SPARK, "a=1\nspark.ex‸e", { typed: "spark.exe", separator: "=" }],
    [SPARK, "spark.a  ‸\n", { typed: "", key: "spark.a" }],
    [SPARK, "# spark.‸", undefined],
    [OLD, "rest.‸", { typed: "rest.", separator: ": " }],
    [OLD, "a: b‸c d # e", { typed: "bc d", key: "a" }],
    [
      NEW,
      "rest.port: 1\nstate:\n  a: 1\n  backend:\n    ‸\n",
      { typed: "", prefix: "state.backend." },
    ],
    [NEW, 'state:\n  backend:\n    type: "ro‸', { typed: "ro", key: "state.backend.type" }],
    [
      "a.yaml",
      `${APP}    a: b\n    spark.‸\n  c: 1\n`,
      { schema: "spark", typed: "spark.", prefix: "" },
    ],
    ["a.yaml", `${APP}    a: b\n  ‸`, undefined],
    ["a.yaml", "FLINK_PROPERTIES: |\n  a: 1\n  ‸\nb: 1", { medium: "compose", typed: "" }],
    [SITE, "<configuration><property><name>fs.‸", { typed: "fs." }],
    [
      SITE,
      "<configuration><property><name>a</name>\n<value>t‸r</value>",
      { typed: "tr", key: "a" },
    ],
  ])("%s has a slot in %j", (path, marked, expected) => {
    const text = saved(marked).replace("‸", "");
    const completionContext = completionContextAt(open(path, text), saved(marked).indexOf("‸"));
    expect(
      completionContext && {
        ...completionContext,
        typed: text.slice(completionContext.span.start, completionContext.span.end),
      },
    ).toEqual(expected && expect.objectContaining(expected));
  });
});

test("a file of any name is Spark's once a command passes it", () => {
  expect(groupsIn("job.conf", "spark.a 1")).toEqual([]);
  expect(
    groupsIn("job.conf", "spark.a 1", 'spark-submit --properties-file "$DIR/job.conf" a.jar'),
  ).toEqual(["spark spark.a=1"]);
});

test("a bomb of aliases is not expanded", () => {
  const levels = Array.from(
    { length: 20 },
    (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]\n`,
  );
  expect(groupsIn(NEW, `parallelism.default: 1\na0: &a0 [b]\n${levels.join("")}`)[0]).toMatch(
    / a20=\?$/,
  );
});
