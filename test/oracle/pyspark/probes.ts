// Small scripts whose fate PySpark decides. None says what it expects.

export const HEADER = `import datetime, decimal, functools, logging, math, multiprocessing, queue
import concurrent.futures, socket, sqlite3, ssl, threading
from dataclasses import dataclass
from pyspark.sql import SparkSession, DataFrame, functions as F
from pyspark.sql.types import *
spark = SparkSession.builder.getOrCreate()
sc = spark.sparkContext
rdd = sc.parallelize([1], 1)
df = spark.range(1)
`;

export const MODULES = {
  "shared.py": `import threading
lock = threading.Lock()
def locked(x):
    with lock:
        return x
class Cache:
    def __init__(self):
        self.guard = threading.RLock()
class Plain:
    def get(self, x):
        return locked(x)
`,
};

const VALUES =
  `spark sc df rdd spark.read spark.conf sc._jvm sc._jsc df.groupBy() F.col("id") df.collect()
    df.schema df.columns df.count() sc.broadcast(1) sc.accumulator(0) logging.getLogger("a")
    threading.Lock() threading.RLock() threading.Event() threading.Condition() threading.local()
    threading.Semaphore() threading.BoundedSemaphore() multiprocessing.Lock() queue.Queue()
    queue.LifoQueue() queue.PriorityQueue() queue.SimpleQueue() socket.socket()
    concurrent.futures.ThreadPoolExecutor() ssl.create_default_context() [1,df] {"a":sc}
    sqlite3.connect(":memory:") sqlite3.connect(":memory:").cursor() open("shared.py")
    open("shared.py","rb") open("out.txt","w") sc._jvm.java.lang.Integer.MAX_VALUE
    sc._jvm.org.apache.log4j.LogManager.getLogger("a") sc._jvm.System.getProperty("a")`.split(
    /\s+/,
  );

const SEND = "rdd.map(f).collect()";

function holder(members: string, use = "lambda x: self.n"): string {
  return `class Job:\n${members}\n  def run(self, frame):\n    frame.rdd.map(${use}).collect()`;
}

const INIT = "  def __init__(self, session):\n    self.session = session\n    self.n = 1";
const RUN = "\nJob(spark).run(df)";

export const CAPTURES = [
  ...VALUES.map((value) => `v = ${value}\nrdd.map(lambda x: v is None).collect()`),
  `def g(x): return spark\ndef f(x): return g is None\n${SEND}`,
  `def f(x, n=df.count()): return n\n${SEND}`,
  `def f(x, frame=df): return 1\n${SEND}`,
  `def f(x):\n  df = 1\n  return df\n${SEND}`,
  `def f(x): return [df for df in [1]]\n${SEND}`,
  `def g(c, x): return 1\nf = functools.partial(g, sc)\n${SEND}`,
  `c = None\ndef f(x):\n  global c\n  c = c or sqlite3.connect(":memory:")\n${SEND}`,
  `def f(x): return len(df)\ndf = df.collect()\n${SEND}`,
  `def f(x): return df is None\ndf = df.limit(1)\n${SEND}`,
  `def make(): return threading.Lock()\nv = make()\nf = lambda x: v is None\n${SEND}`,
  `with sqlite3.connect(":memory:") as c:\n  rdd.foreach(lambda x: c)`,
  `with threading.Lock() as held:\n  rdd.foreach(lambda x: held)`,
  `def go(frame):\n  rdd.foreach(lambda x: frame)\ngo(df)`,
  `def go(sc):\n  rdd.foreach(lambda x: sc)\ngo(2)`,
  `from shared import lock\nrdd.foreach(lambda x: lock)`,
  `import shared\nrdd.foreach(lambda x: shared.lock)`,
  `from shared import locked as f\n${SEND}`,
  `def f(x):\n  from shared import lock\n  return lock is None\n${SEND}`,
  `from shared import Cache\nv = Cache()\nrdd.foreach(lambda x: v)`,
  `from shared import Plain\nv = Plain()\nrdd.foreach(lambda x: v.get(x))`,
  holder(INIT) + RUN,
  holder(INIT, "lambda x, n=self.n: n") + RUN,
  holder(`${INIT}\n  def f(self, x): return 1`, "self.f") + RUN,
  holder(`${INIT}\n  @staticmethod\n  def f(x): return 1`, "self.f") + RUN,
  holder(`${INIT}\n  def __getstate__(self): return {"n": 1}`) + RUN,
  `${holder(INIT)}\nJob(None).run(df)`,
  `${holder("  n = 1\n  def unused(self): return spark")}\nJob().run(df)`,
  `${holder("  n = 1\n  def open(self): self.lock = threading.Lock()")}\nJob().run(df)`,
  `${holder("  n = 1\n  lock = threading.Lock()")}\nJob().run(df)`,
  `@dataclass\n${holder("  session: SparkSession\n  n: int = 1")}${RUN}`,
  `@F.udf("long")\ndef f(x): return df.count()\ndf.select(f("id")).collect()`,
  `@F.pandas_udf("long")\ndef f(x): return x + df.count()\ndf.select(f("id")).collect()`,
  `spark.udf.register("f", lambda x: sc.appName)`,
  `df.mapInPandas(lambda parts: spark and parts, "id long").collect()`,
  `df.groupBy("id").applyInPandas(lambda part: spark and part, "id long").collect()`,
  `df.foreachPartition(lambda rows: spark)`,
  `df.transform(lambda frame: spark.range(1)).collect()`,
];

export const DRIVER_CALLS = [
  `df.select(F.udf(lambda x: F.upper("a"))("id")).collect()`,
  `def g(x): return F.lit(x)\nrdd.map(lambda x: g(x)).collect()`,
  `from pyspark.sql.functions import *\nrdd.map(lambda x: round(x / 3, 2)).collect()`,
  `from pyspark.sql.functions import *\nrdd.map(lambda x: len([x])).collect()`,
  `def g():\n  from pyspark.sql.functions import abs\nrdd.map(lambda x: abs(x)).collect()`,
  `@F.udf\ndef g(x): return "a"\nrdd.map(lambda x: g("id")).collect()`,
  `@F.udf\ndef g(x): return "a"\nrdd.map(lambda x: g.func(x)).collect()`,
  `rdd.foreach(lambda x: SparkSession.builder.getOrCreate())`,
  `def f(x):\n  try: F.lit(x)\n  except Exception: pass\n${SEND}`,
];

const TYPE_NAMES = `str string bool boolean text long integer int(11) real numeric dec(3) void
  decimal(38,2) decimal(40,2) varchar varchar(3) char character(3) string(10) timestamp_ntz
  timestamp_ltz variant time datetime geometry(4326) interval array map struct struct<> array<str>
  array<int array<array<INT>> map<int> map<string,int> struct<a> struct<a:int,b:date> float64`;
const SCHEMAS = [
  "a str",
  "a: int, `b c` string not null comment 'x'",
  "a, b",
  "a int b int",
  "a int,",
  "date date, timestamp timestamp, comment string, time string",
  "struct<a:int>",
  "a interval day to second",
];

export const TYPES = [
  ...[...TYPE_NAMES.split(/\s+/), "interval day", "double precision"].map(
    (name) => `F.col("id").cast("${name}")`,
  ),
  'spark.read.schema("a bool")',
  ...SCHEMAS.map((schema) => `spark.createDataFrame([], "${schema}")`),
  ...`StructField("a",StringType) StructField("a","string") StructField("a",StringType())
    ArrayType(StringType) MapType(StringType(),LongType) StructType().add("a",StringType)
    StructType().add("a","string") df.id.cast(StringType) df["id"].astype(int) F.udf(len,IntegerType)
    F.udf(len,"str")("id")`.split(/\s+/),
];

const RESULTS =
  `x+1 round(x/3) len(str(x)) x/4 x*1.5 math.sqrt(x) round(x*1.5,1) str(x) f"{x}" x>0 2**40
    decimal.Decimal(x) datetime.date(2020,1,2) datetime.datetime(2020,1,2) [1,2] [1.5] (1,2) {1}
    {"a":1} {"a":1.5} [len(c)for(c)in"ab"] np.std([x,2]) np.array([1.5]) np.sqrt(x)*2
    str(x).split(",") list(np.array([1.5])) sum((1)for(c)in"ab") max(0,len("a")) float(np.mean([x])) np.array([1.5]).tolist()`.split(
    /\s+/,
  );
const DECLARED = `boolean int long double decimal(20,2) string binary date timestamp array<int>
  array<double> map<string,double> struct<a:double> struct<a:int,b:int,c:int>`.split(/\s+/);

export function resultProbe(result: string, type: string, options: string, before = ""): string {
  const imports = result.includes("np.") ? "import numpy as np\n" : "";
  return `${imports}${before}f = F.udf(lambda x: ${result}, "${type}"${options})
result = spark.range(1, 2).select(f("id")).first()[0]`;
}

/** Each result with each declared type. */
export const RESULT_PAIRS = RESULTS.flatMap((result) => DECLARED.map((type) => [result, type]));

const ARROW_ON = `spark.conf.set("spark.sql.execution.pythonUDF.arrow.enabled", "true")\n`;

export const TRANSPORTS = [
  resultProbe("len(str(x))", "double", ""),
  resultProbe("len(str(x))", "double", ", useArrow=True"),
  resultProbe("len(str(x))", "double", "", ARROW_ON),
  resultProbe("len(str(x))", "double", ", useArrow=False", ARROW_ON),
  resultProbe("np.std([x, 2])", "double", ""),
  `${ARROW_ON}f = spark.udf.register("f", lambda x: len(str(x)), "double")
result = df.select(f("id")).first()[0]`,
];

function pandasProbe(result: string, type: string, hint = "pd.Series"): string {
  return `import numpy as np, pandas as pd
@F.pandas_udf("${type}")
def f(s: pd.Series) -> ${hint}: return ${result}
value = spark.range(1, 2).select(f("id")).first()[0]
assert value in (0.5, 1), value`;
}

/** Each gives 0.5 or 1 unless it goes wrong. */
export const PANDAS = [
  ...["s / 2", "s.apply(lambda x: x / 2)", "pd.Series([x / 2 for x in s])"].flatMap((result) => [
    pandasProbe(result, "long"),
    pandasProbe(result, "double"),
  ]),
  ...`[1] [(x)for(x)in(s)] s.tolist() s.to_numpy() np.where(s>0,1,0) np.array(s) np.sqrt(s) s*1.0
    s.map(abs) pd.Series(np.where(s>0,1,0))`
    .split(/\s+/)
    .map((result) => pandasProbe(result, "long")),
  pandasProbe("s.sum() / 2", "double", "float"),
];
