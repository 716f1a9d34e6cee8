import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../../test/support/tester";
import { Api } from "../../apis/api";
import { callsTo } from "../../apis/calls";
import { capturesOf } from "../../captures";
import { parsed } from "../../classpath/classes";
import { constantText } from "../../constants";
import { show } from "../../symbols/types";
import { typedFileOf } from "../typed-file";

const IMPORTS = "from pyspark.sql import SparkSession, functions as F\nimport pyspark as ps\n";
const OTHERS = `
//- conf/__init__.py
from .keys import KEY
//- conf/keys.py
KEY = "a" + ".b"
class Keys:
    SIZE = 2 * 3
`;

/** Returns the argument of the call of `probe` in some code. */
function probe(code: string) {
  const file = fileOf(workspaceOf(`//- job.py\n${IMPORTS}${code}${OTHERS}`), "job.py");
  const typed = typedFileOf(parsed(file));
  return { file, typed, expr: typed.callsNamed("probe")[0].expr.args[0] };
}

test.each([
  ["probe(SparkSession.builder.appName('a').getOrCreate().read.csv('b').rdd)", "RDD"],
  ["probe(ps.conf.SparkConf())", "SparkConf"],
  ["def f(s: 'SparkSession'):\n  probe(s.sparkContext)", "SparkContext"],
  ["def f():\n  probe(g())\ndef g():\n  return SparkSession.builder", "Builder"],
  ["with ps.SparkContext() as c:\n  probe(c.getConf())", "SparkConf"],
  [
    "class A:\n  def f(self):\n    probe(self.c)\n  def __init__(self):\n    self.c = ps.SparkConf()",
    "SparkConf",
  ],
  ["x = ps.SparkConf()\nx = other()\nprobe(x)", "?"],
  ["x = ps.SparkConf()\ndef f(x):\n  probe(x)", "?"],
  ["x = ps.SparkConf()\n[probe(x) for x in y]", "?"],
])("%j is a %s", (code, name) => {
  const { typed, expr } = probe(code);
  expect(show(typed.typeOf(expr))).toBe(name);
});

test.each([
  ['n = 4\nprobe(f"{n}g" "\\x21")', "4g!"],
  ["probe(str(2 ** 10) + r'\\n')", "1024\\n"],
  ["x = 1\nx = True\nprobe(x)", "True"],
  ["from conf import KEY\nprobe(KEY)", "a.b"],
  ["import conf.keys as k\nprobe(k.Keys.SIZE)", "6"],
  ["x = 1\nif y:\n  x = 2\nprobe(x)", undefined],
  ["x = 1\ndef f():\n  global x\n  x = 2\nprobe(x)", undefined],
  ["x = 1\ndef f():\n  probe(x)\nx = 2", undefined],
  ["X = 1\nclass A:\n  X = 2\n  Y = X\nprobe(A.Y)", undefined],
  ["x = 1\nx += 1\nprobe(x)", undefined],
  ['probe(f"{1:>3}")', undefined],
])("%j has the value %s", (code, value) => {
  const { typed, expr } = probe(code);
  expect(constantText(typed, expr)).toBe(value);
});

test("a function is found under an alias of its module", () => {
  const { file } = probe("probe(F.udf(f), udf(g))");
  expect(callsTo(file, new Api(["pyspark.sql.functions"], ["udf"]))).toHaveLength(1);
});

test("a lambda captures self, and what the functions that it calls use", () => {
  const { typed, expr } = probe(
    "rate = 2\ndef f(x):\n  return x * rate\nclass A:\n  def g(self):\n    probe(lambda y: f(y) + self.z)",
  );
  const names = capturesOf(typed, expr).map(
    (each) => each.kind === "variable" && each.variable.name,
  );
  expect(names).toEqual(["self", "rate"]);
});
