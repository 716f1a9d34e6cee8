// Seeded Flink jobs. Each step of a job is cut out into a helper, in one of many ways.
import type { Sources } from "../flink";
import { Random } from "../shapes/random";

const IMPORTS = [
  ...["java.util", "java.util.function"],
  ...["api.common.functions", "api.java.tuple", "streaming.api.datastream"].map(inFlink),
  ...["streaming.api.environment", "streaming.api.functions.co"].map(inFlink),
].map((name) => `import ${name}.*;`);

function inFlink(name: string) {
  return `org.apache.flink.${name}`;
}

/** The types of records, each with an expression that makes one. */
const RECORDS = {
  Long: "1L",
  String: '"a"',
  Plain: "new Plain()",
  Closed: "new Closed(1)",
  Tagged: "new Tagged()",
  UUID: "new UUID(1, 2)",
  "Tuple2<String, Closed>": 'Tuple2.of("a", new Closed(1))',
};
type RecordType = keyof typeof RECORDS;

const CLASSES = {
  Plain: "public class Plain { public long id; }",
  Closed: "public class Closed { final int id; Closed(int id) { this.id = id; } }",
  Tagged: "public class Tagged { public String id; public List<String> tags; }",
};

interface Stream {
  readonly name: string;
  readonly type: RecordType;
}

/** One operator. `input` is the type of its input as the helper spells it. */
interface Step {
  /** Absent where its records are those of its input. */
  readonly output?: RecordType;
  readonly on: (stream: string, input: string) => string;
}

/** A step that is to become a helper. The types may name `T`, which `generics` then declares. */
interface Cut {
  readonly id: number;
  readonly stream: string;
  readonly uid: string;
  readonly generics: string;
  readonly typeArgs: string;
  readonly takes: string;
  readonly gives: string;
  /** The operator's code, on a stream named `in`. */
  readonly code: string;
  readonly inline: string;
  readonly exactly: { readonly takes: string; readonly gives: string; readonly code: string };
}

class Job {
  readonly classes: Record<string, string> = { ...CLASSES };
  readonly members: string[] = [];
  readonly statements: string[] = [];

  declare(name: string, code: string) {
    this.classes[name] = code;
    return name;
  }
}

/** Each returns an expression for the operator, and adds the helpers that it needs to the job. */
export const CUTS: Record<string, (cut: Cut, job: Job) => string> = {
  inline: ({ inline, uid }) => `${inline}.uid(${uid})`,
  "no uid": ({ id, generics, takes, gives, code, stream }, job) => {
    job.members.push(`static ${generics} ${gives} step${id}(${takes} in) { return ${code}; }`);
    return `step${id}(${stream})`;
  },
  "uid from the caller": (cut, job) => `${CUTS["no uid"](cut, job)}.name("n").uid(${cut.uid})`,
  "naming helper": ({ id, inline, uid }, job) => {
    job.members
      .push(`static <R> DataStream<R> named${id}(SingleOutputStreamOperator<R> op, String id) {
      op.uid(String.format("%s-named", id)); return op; }`);
    return `named${id}(${inline}, ${uid})`;
  },
  "static helper": ({ id, generics, takes, gives, code, stream, uid }, job) => {
    const body = `static ${generics} ${gives} add(${takes} in, String id) { return ${code}.uid("s-" + id); }`;
    return `${job.declare(`Steps${id}`, `class Steps${id} { ${body} }`)}.add(${stream}, ${uid})`;
  },
  "helper called twice": (cut, job) => {
    job.statements.push(
      `${CUTS["static helper"]({ ...cut, uid: `${cut.uid} + 2` }, job)}.print();`,
    );
    return CUTS["static helper"](cut, job);
  },
  "base class": ({ id, generics, typeArgs, takes, gives, code, stream, uid }, job) => {
    job.declare(
      `Base${id}`,
      `abstract class Base${id}${generics} { private final String prefix;
        Base${id}(String prefix) { this.prefix = prefix; }
        abstract String suffix();
        ${gives} add(${takes} in) { return ${code}.uid(prefix + getClass().getSimpleName() + suffix()); } }`,
    );
    const child = `class Stage${id} extends Base${id}${typeArgs} {
      Stage${id}(String id) { super(id + "-"); } @Override String suffix() { return "-x"; } }`;
    return `new ${job.declare(`Stage${id}`, child)}(${uid}).add(${stream})`;
  },
  "anonymous class": ({ id, exactly: { takes, gives, code }, stream, uid }, job) => {
    job.declare(
      `Part${id}`,
      `interface Part${id}<A, B> { B build(A in); default B addTo(A in) { return build(in); } }`,
    );
    return `new Part${id}<${takes}, ${gives}>() {
      public ${gives} build(${takes} in) { return ${code}.uid(${uid}); } }.addTo(${stream})`;
  },
  lambda: ({ id, exactly: { takes, gives, code }, stream, uid }, job) => {
    job.statements.push(
      `java.util.function.Function<${takes}, ${gives}> f${id} = in -> ${code}.uid(${uid});`,
    );
    return `f${id}.apply(${stream})`;
  },
  "method reference": (cut, job) => {
    const { id, exactly, stream, uid } = cut;
    CUTS["no uid"](cut, job);
    const type = `java.util.function.Function<${exactly.takes}, ${exactly.gives}>`;
    job.statements.push(`${type} f${id} = Main::step${id};`);
    return `f${id}.apply(${stream}).uid(${uid})`;
  },
  builder: ({ id, generics, typeArgs, takes, gives, code, stream, uid }, job) => {
    const self = `Builder${id}${generics}`;
    job.declare(
      `Builder${id}`,
      `class ${self} { private ${takes} in; private String id = "unset";
        ${self} from(${takes} in) { this.in = in; return this; }
        ${self} id(String id) { this.id = id; return this; }
        ${gives} build() { return ${code}.uid(id); } }`,
    );
    return `new Builder${id}${typeArgs}().id(${uid}).from(${stream}).build()`;
  },
  "config object": ({ id, inline, uid }, job) => {
    job.declare(
      `Names${id}`,
      `class Names${id} { static final Names${id} DEFAULT = new Names${id}(${uid}); final String job;
        Names${id}(String job) { this.job = job; } String of(Kind kind) { return job + "." + kind; }
        enum Kind { STEP } }`,
    );
    return `${inline}.uid(Names${id}.DEFAULT.of(Names${id}.Kind.STEP).toLowerCase())`;
  },
  flag: ({ id, generics, takes, gives, code, stream, uid }, job) => {
    job.members.push(`static ${generics} ${gives} step${id}(${takes} in, boolean logs) {
      if (logs) in.print().uid("log${id}");
      ${gives} out = ${code};
      if (logs) return out;
      return out.uid(${uid}); }`);
    return `step${id}(${stream}, ${String(id % 2 === 0)})`;
  },
  loop: ({ id, inline, uid }, job) => {
    job.statements.push(
      `for (String each : List.of("a", "b")) ${inline}.uid(each + ${uid}).print().uid(each + ${id});`,
    );
    return inline;
  },
};

function stepFor(random: Random, job: Job, id: number): Step {
  const output = random.pick(Object.keys(RECORDS) as RecordType[]);
  const made = RECORDS[output];
  const keyed = (stream: string): string => `${stream}.keyBy(x -> "key")`;
  const steps: Step[] = [
    { on: (stream) => `${stream}.rebalance().filter(x -> true)` },
    { on: (stream) => `${keyed(stream)}.reduce((a, b) -> b)` },
    { on: (stream) => `${keyed(stream)}.countWindow(2).reduce((a, b) -> a)` },
    { on: (stream) => `${stream}.union(${stream}.filter(x -> false)).filter(x -> true)` },
    {
      output,
      on: (stream, input) => {
        const mapper = `class To${id}<I> implements MapFunction<I, ${output}> {
          public ${output} map(I x) { return ${made}; } }`;
        return `${stream}.map(new ${job.declare(`To${id}`, mapper)}<${input}>())`;
      },
    },
    {
      output,
      on: (stream, input) => {
        const mapper = `class Both${id}<I> implements CoMapFunction<I, I, ${output}> {
          public ${output} map1(I x) { return ${made}; } public ${output} map2(I x) { return ${made}; } }`;
        const connected = `${keyed(stream)}.connect(${keyed(`${stream}.filter(x -> false)`)})`;
        return `${connected}.map(new ${job.declare(`Both${id}`, mapper)}<${input}>())`;
      },
    },
    ...(output.includes("<") ? [] : [{ output, on: (s: string) => `${s}.map(x -> ${made})` }]),
  ];
  return random.pick(steps);
}

function cutFor(random: Random, step: Step, from: Stream, id: number): Cut {
  const spelled = (input: string) => ({
    takes: `DataStream<${input}>`,
    gives: `SingleOutputStreamOperator<${step.output ?? input}>`,
    code: step.on("in", input),
  });
  const isGeneric = random.chance(0.6);
  return {
    id,
    stream: from.name,
    uid: JSON.stringify(random.mostly(`u${id}`, 0.3, ["shared"])),
    generics: isGeneric ? "<T>" : "",
    typeArgs: isGeneric ? `<${from.type}>` : "",
    ...spelled(isGeneric ? "T" : from.type),
    inline: step.on(from.name, from.type),
    exactly: spelled(from.type),
  };
}

export interface GeneratedJob {
  readonly main: string;
  readonly sources: Sources;
  /** The keys of `CUTS` that it uses. */
  readonly cuts: readonly string[];
}

export function generateJob(seed: number): GeneratedJob {
  const random = new Random(`graph ${seed}`);
  const job = new Job();
  const streams: Stream[] = [{ name: "s0", type: "Long" }];
  const cuts = Array.from({ length: 3 + random.below(4) }, () => random.pick(Object.keys(CUTS)));
  for (const [i, name] of cuts.entries()) {
    const [id, from] = [i + 1, random.pick(streams.slice(-2))];
    const step = stepFor(random, job, id);
    const stream = { name: `s${id}`, type: step.output ?? from.type };
    const expression = CUTS[name](cutFor(random, step, from, id), job);
    job.statements.push(`DataStream<${stream.type}> ${stream.name} = ${expression};`);
    streams.push(stream);
  }
  job.declare(
    "Template",
    `abstract class Template {
      abstract void define(StreamExecutionEnvironment env);
      void run(boolean checkpoints) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        if (checkpoints) env.enableCheckpointing(1000);
        define(env);
        env.execute("job"); } }`,
  );
  job.declare(
    "Main",
    `public class Main extends Template {
      public static void main(String[] args) throws Exception { new Main().run(${random.chance(0.5)}); }
      @Override void define(StreamExecutionEnvironment env) {
        env.fromData("unread");
        DataStream<Long> s0 = env.fromData(1L, 2L).uid("source");
        ${job.statements.join("\n        ")}
        ${streams.at(-1)?.name}.print();
      }
      ${job.members.join("\n      ")}
    }`,
  );
  const files = Object.entries(job.classes).map(([name, code]) => [
    `job${seed}/${name}.java`,
    `package job${seed}; ${IMPORTS.join(" ")}\n${code}\n`,
  ]);
  return { main: `job${seed}.Main`, sources: Object.fromEntries(files), cuts };
}
