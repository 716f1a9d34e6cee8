import { test } from "vitest";
import { checkFlink as check, FLINK_IMPORTS } from "../../../../../test/support/flink";

const imports = `${FLINK_IMPORTS} ${[
  "flink.streaming.util.serialization.JSONKeyValueDeserializationSchema",
  "flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema",
  "flink.formats.csv.CsvReaderFormat",
  "flink.formats.json.JsonNodeDeserializationSchema",
  "flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode",
  "kafka.common.serialization.*",
]
  .map((name) => `import org.apache.${name};`)
  .join(" ")}`;

test("a connector's schema produces the type that it extracts", () => {
  check(
    `
    class Job { void run(StreamExecutionEnvironment env) {
      Object tree = new JSONKeyValueDeserializationSchema(false);
      //                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning: ObjectNode falls back
      KafkaRecordDeserializationSchema.valueOnly(StringDeserializer.class);
      KafkaRecordDeserializationSchema.valueOnly(UUIDDeserializer.class);
      //                               ^^^^^^^^^ warning: UUID falls back
      CsvReaderFormat.forPojo(Line.class);
    }
    public static class Line { public LocalDate day; } }
    //                                          ^^^ warning: Line.day falls back`,
    { imports },
  );
});

test("not where the job has a type of its own for the records, or a subclass may", () => {
  check(
    `
    class Job {
      TypeInformation<ObjectNode> own = Own.info();
      Object tree = new JsonNodeDeserializationSchema();
      void run(StreamExecutionEnvironment env) {}
    }`,
    { imports },
  );
  check(
    `class Job { Object tree = new JsonNodeDeserializationSchema() {}; DataStream<String> in; }`,
    { imports },
  );
});

test("a schema extracts its type argument through a base class that gives no type", () => {
  check(`
    class Job {
      abstract static class Json<T> extends AbstractDeserializationSchema<T> {}
      static class Ids extends Json<UUID> {}
      //           ^^^ warning: UUID falls back
      abstract static class Typed<T> extends AbstractDeserializationSchema<T> {
        Typed() { super(Own.info()); }
      }
      static class Waits extends Typed<Duration> {}
    }`);
});
