import {
  NEW,
  property,
  SITE,
  SPARK,
  testLeftAlone,
  testReported,
} from "../../../../../test/support/loading-rules";
import { syntax } from "./syntax";

testReported(syntax, [
  [
    SPARK,
    "spark.local.dir C:\\users\n",
    "\\u",
    "four hexadecimal",
    "spark.local.dir C:\\\\users\n",
  ],
  [NEW, "rest.port:\t1\n", "\t", "not a tab", "rest.port: 1\n"],
  [NEW, "rest:\n\tport: 1\n", "\t", "not a tab", "rest:\n  port: 1\n"],
  [NEW, "rest:\n  port:\na: 1\n", "port", "rest.port has no value", "a: 1\n"],
  [NEW, "rest.port: 1\nrest.port: 2\n", "rest.port", "duplicate"],
  [NEW, "rest.port: 1\na:\u00A01\n", "a:\u00A01", "no-break space"],
  [NEW, "rest.port:1\n", "rest.port:1", "space"],
  [NEW, "a: 1\nrest.port:1\nb: 2\n", "rest.port:1", "space"],
  [NEW, "rest:\n  port: 1\n   address: a\n", "address: a", "indented"],
  [NEW, "rest.port: 1\n---\na: 1\n", "---", "more than one"],
  [NEW, "rest.port: *a\n", "*a", "no anchor"],
  [SITE, property("<name>a</name><value>b<value>"), "<value>", "not closed"],
  [SITE, property("<name>a</name><value>b&c</value>"), "&", "&amp;"],
  ["app.yaml", "kind: SparkApplication\nspec:\n  a: 1\n   b: 2\n", "b: 2", "not valid YAML"],
]);

testLeftAlone([
  [NEW, "\uFEFFrest.port: 1\t# note\nrest:\n  port: 2\nheartbeat.timeout: 010\n"],
  [
    NEW,
    "rest.port: @port@\na: {{ b }}\n{% if c %}\nd: 1\n{% else %}\nd: 2\n{% endif %}\ne:\n{{- toYaml .e | nindent 2 }}\n",
  ],
  [NEW, "server:\n  port: 1\n   broken: but not Flink's\n"],
  [SITE, "{% if a %}<configuration>{% else %}<b>{% endif %}\n"],
]);
