// Adds comments to a file, in words that would mislead any search of its raw text.
import { Lines } from "../../server/src/base/lines";
import { lex } from "../../server/src/syntax/lexer";
import type { Random } from "../oracle/shapes/random";

const MISLEADING = [
  "import org.apache.flink.streaming.api.datastream.DataStream; import org.apache.flink.api.scala._",
  "import org.apache.spark.rdd.RDD; from pyspark import StorageLevel; import org.apache.flinkx.api._",
  "import org.apache.spark.ml._ import lombok.Data; com.esotericsoftware.kryo.DefaultSerializer",
  "env.getConfig().disableGenericTypes(); pipeline.generic-types: false; enableObjectReuse()",
  "addDefaultKryoSerializer(A.class, B.class) registerTypeWithKryoSerializer registerKryoType",
  "pipeline.serialization-config: Click: {type: kryo, kryo-type: registered}",
  "env.enableCheckpointing(1000); setRuntimeMode(BATCH); state.backend.type: rocksdb",
  "Encoders.kryo[A] new KryoSerializer(conf) conf.registerKryoClasses(a) .readStream .persist()",
  'conf.get("spark.executor.memroy") conf.set("spark.serializer", "x") spark.kryo.registrator',
  "public static void main(String[] args) { new SparkContext(); SparkSession.builder.stop()",
  "except AttributeError: hasattr(StorageLevel, name) try (lazy val implicit given TypeInformation",
  "package other; class Click extends Order implements Serializable { object Job with Base",
  "@EqualsAndHashCode.Include super(a) Schema[A](b) value_= count++ name = 1 isInstanceOf",
  `it's "quoted ( [ { memory: 1g`,
];

const LANGUAGES = { java: "java", scala: "scala", py: "python" };
const TRAILERS = [
  [/\.(?:ya?ml|conf|properties|sh)$/, (words) => `# ${words}`],
  [/\.sql$/, (words) => `-- ${words}`],
  [/\.xml$/, (words) => `<!-- ${words} -->`],
  [/\.(?:gradle|kts|sbt)$/, (words) => `// ${words}`],
];

/** At line ends and before identifiers, so that no line moves and no indentation changes. */
function inCode(language, text: string, random: Random) {
  const tokens = lex(language, text);
  const taken = new Uint8Array(text.length + 1);
  for (const { start, end } of tokens.strings()) taken.fill(1, start + 1, end);
  for (const { start, end } of tokens.comments()) taken.fill(1, start, end + 1);
  const lines = new Lines(text);
  const ends = Array.from({ length: lines.count }, (_, line) => lines.span(line).end)
    .filter((at) => !taken[at] && text[at - 1] !== "\\" && random.chance(0.3))
    .map((at) => ({
      at,
      text: ` ${language === "python" ? "#" : "//"} ${random.pick(MISLEADING)}`,
    }));
  const inline = Array.from({ length: language === "python" ? 0 : tokens.count }, (_, i) =>
    tokens.startOf(i),
  )
    .filter((at) => !taken[at] && /(?:\S |[.(,])$/.test(text.slice(Math.max(at - 2, 0), at)))
    .filter(() => random.chance(0.05))
    .map((at) => ({ at, text: `/* ${random.pick(MISLEADING)} */ ` }));
  return [...ends, ...inline].sort((a, b) => a.at - b.at);
}

/** Returns the new text, and a function that takes its offsets back to those of the old one. */
export function withComments(path: string, text: string, random: Random) {
  const language = LANGUAGES[path.slice(path.lastIndexOf(".") + 1)];
  const comment = TRAILERS.find(([name]) => name.test(path))?.[1];
  const { eol } = new Lines(text);
  const trailer = comment
    ? eol + eol + MISLEADING.map((words) => comment(words) + eol).join("")
    : "";
  const insertions = language
    ? inCode(language, text, random)
    : [{ at: text.length, text: trailer }];
  const pieces = insertions.map(
    (each, i) => text.slice(insertions[i - 1]?.at ?? 0, each.at) + each.text,
  );
  const originalOffset = (offset: number) => {
    for (const each of insertions) {
      if (offset <= each.at) break;
      offset = Math.max(each.at, offset - each.text.length);
    }
    return offset;
  };
  return { text: pieces.join("") + text.slice(insertions.at(-1)?.at ?? 0), originalOffset };
}
