import { locate } from "../../../base/text";
import { pickledStreamsIn, SINKS, TABLE_MAKERS } from "../../../engines/flink/python/pickled";
import { filesWhereText } from "../../../project/assumption";
import { mayMention } from "../../../project/identifiers";
import { isTestSource } from "../../../project/modules";
import { namesPyFlink } from "../../../semantic/apis/python";
import { NameSet } from "../../../syntax/tokens";
import { oncePerPlace, type Report, type Rule } from "../../rule";

const example = (type: string): string => `from pyflink.common import Encoder, Types
from pyflink.datastream import StreamExecutionEnvironment
from pyflink.datastream.connectors.file_system import FileSink

env = StreamExecutionEnvironment.get_execution_environment()
names = env.from_collection(["ada", "alan"], type_info=Types.STRING())
sink = FileSink.for_row_format("out", Encoder.simple_string_encoder()).build()
names.map(str.title${type}).sink_to(sink)`;

const CONSUMERS = new NameSet([...SINKS, ...TABLE_MAKERS]);
const consumingFiles = filesWhereText((file) => namesPyFlink(file) && mayMention(file, CONSUMERS));

const EFFECTS = {
  sink: "the sink gets pickled bytes in place of its records",
  table: "the table has one column of pickled bytes in place of the records' fields",
};

export const missingOutputType: Rule = {
  id: "flink/missing-output-type",
  severity: "error",
  docs: {
    summary:
      "A PyFlink operator has no `output_type`, and its pickled records reach a Java sink or a table.",
    why: `Without a type, PyFlink pickles an operator's records. Other Python operators and \`print\` read them back, but Java code sees only bytes. A \`FileSink\` writes lines such as \`[B@789690fd\` with no error, and \`from_data_stream\` gives a table without the records' columns. The same holds for \`from_collection\` without \`type_info\`.`,
    example: {
      file: "names.py",
      flink: "1.20",
      bad: example(""),
      good: example(", output_type=Types.STRING()"),
    },
    limits:
      "Silent where a stream may be one of several, as after an `if`. It is a warning for a table, which can still be turned back into a stream.",
  },
  check(workspace) {
    const files = consumingFiles(workspace).filter((file) => !isTestSource(file));
    const reports = files.flatMap((file) =>
      pickledStreamsIn(file).map(({ operator, path, parameter, consumer, reaches }): Report => {
        const nameOf = ({ expr }: typeof operator) => (expr.kind === "call" ? expr.nameSpan : expr);
        return {
          at: locate(path, nameOf(operator)),
          severity: reaches === "sink" ? "error" : "warning",
          message: `${operator.name} has no ${parameter}, so ${EFFECTS[reaches]}`,
          related: [
            { at: locate(file.path, nameOf(consumer)), message: "The records go to Java code" },
          ],
        };
      }),
    );
    return oncePerPlace(reports);
  },
};
