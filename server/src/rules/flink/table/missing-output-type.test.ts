import { test } from "vitest";
import { checkFunctions } from "../../../../../test/support/table-functions";

const START = `//- job.py
    from pyflink.common import Types
    from pyflink.datastream import StreamExecutionEnvironment
    from pyflink.table import StreamTableEnvironment
    env = StreamExecutionEnvironment.get_execution_environment()
    tables = StreamTableEnvironment.create(env)
    names = env.from_collection(["a"], Types.STRING())`;

test("pickled records are followed through variables, helpers and operators that keep them", () => {
  checkFunctions(`
    ${START}
    def parse(lines):
        return lines.flat_map(split)
        #            ^^^^^^^^ warning: flat_map has no output_type
    tables.create_temporary_view("words", parse(names))
    def main():
        ds = env.from_source(source, marks, "in")
        ds = ds.map(load)
        ds = ds.key_by(first).window(hourly).process(Count())
        #                                    ^^^^^^^ error: the sink gets pickled bytes
        ds = ds.filter(bool).name("counts")
        ds.sink_to(sink)
    env.from_collection([1]).add_sink(sink)
    #   ^^^^^^^^^^^^^^^ error: no type_info
  `);
});

test("a later type, Python's own consumers, tables and open cases draw nothing", () => {
  checkFunctions(`
    ${START}
    names.map(load).map(str, Types.STRING()).sink_to(sink)
    names.map(load, **options).sink_to(sink)
    names.key_by(first).reduce(longer).sink_to(sink)
    names.map(load).print()
    tables.create_temporary_view("v", tables.from_data_stream(names).map(load))
    ds = names.map(load)
    if as_text:
        ds = ds.map(str, output_type=Types.STRING())
    ds.sink_to(sink)
  `);
});

test("only a stream has a sink, whatever it is made from", () => {
  checkFunctions(`
    ${START}
    def write(stream):
        stream.map(load).key_by(first).sum(1).sink_to(sink)
        #      ^^^ error: no output_type
  `);
});
