import { locate } from "../../../base/text";
import {
  type RawField,
  rawFieldsOf,
  type StreamConversion,
  streamConversionsOf,
} from "../../../engines/flink/table/columns";
import { describedIn } from "../../../engines/flink/types/described";
import { fieldLocation } from "../../../engines/flink/types/fallbacks";
import { filesNaming, stringLiteralsIn } from "../../../project/identifiers";
import { conversionName } from "../../../engines/flink/table/conversions";
import { show } from "../../../semantic/symbols/types";
import { oncePerPlace, type Report, type Rule } from "../../rule";

const example = (
  type: string,
): string => `import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

public class Parcel {
    public long id;
    public ${type} sent;

    static void query(StreamTableEnvironment tables, DataStream<Parcel> parcels) {
        tables.createTemporaryView("parcels", parcels);
        tables.executeSql("SELECT id FROM parcels WHERE sent < CURRENT_TIMESTAMP");
    }
}`;

export const rawColumn: Rule = {
  id: "flink/raw-column",
  severity: "warning",
  failures: [
    /Cannot apply '[^']+' to arguments of type '.{0,400}?RAW\(/,
    /Logical type 'RAW\(.{0,400}does not support a conversion/,
  ],
  docs: {
    summary: "A field of a stream's records becomes a `RAW` column, which SQL cannot look into.",
    why: `\`fromDataStream\` and \`createTemporaryView\` take the columns from the stream's \`TypeInformation\`, and ignore \`@DataTypeHint\`. All that is left to Kryo becomes \`RAW\`, such as a \`LocalDate\`. So do enums, \`java.util.Date\`, \`BigInteger\`, \`Character\` and Flink 2's \`Set\`, which need no Kryo. A query that compares such a column with a literal, or writes it to a column of another type, fails. A field that is a \`char\` or an abstract POJO fails the conversion itself.

Give the field a class that has a SQL type, such as \`String\` or \`Instant\`, or map the records first.`,
    example: {
      file: "Parcel.java",
      flink: "1.20",
      bad: example("java.util.Date"),
      good: example("java.time.Instant"),
    },
    limits: `It is a warning where a string in the converting file names the column, or inserts all columns. Otherwise it is advice, and a field that is left to Kryo is left to \`flink/kryo-fallback\`. Silent where a \`Schema\` or expressions declare the columns, and on Kryo's fields where the project describes the class with \`Types.POJO\`.`,
  },
  check(workspace) {
    const reports = streamConversionsOf(workspace).flatMap((conversion) => {
      const fields = rawFieldsOf(conversion.info).filter(
        ({ info }) => info.kind !== "generic" || !mayBeDescribed(conversion),
      );
      return fields.flatMap((raw) => reportOn(raw, conversion) ?? []);
    });
    return oncePerPlace(
      reports.toSorted((a, b) => Number(a.severity === "info") - Number(b.severity === "info")),
    );
  },
};

/** Tells whether the project may list the types of the record's fields itself. */
function mayBeDescribed({ file: { workspace }, info }: StreamConversion): boolean {
  const files = ["POJO", "PojoTypeInfo"].flatMap((name) => filesNaming(workspace, name));
  return files.flatMap(describedIn).includes(conversionName(info.type) ?? "");
}

function isQueried(name: string, { file }: StreamConversion): boolean {
  const strings = stringLiteralsIn(file).map((text) => text.replace(/\\[nrt]/g, " "));
  const insertsAll = /\bINSERT\s+(?:INTO|OVERWRITE)\s+\S+[\s"]+SELECT\s+\*/i.test(
    strings.join(" "),
  );
  return insertsAll || strings.some((text) => text.split(/[^\p{L}\p{N}_]+/u).includes(name));
}

function reportOn(
  { field, info, refusal }: RawField,
  conversion: StreamConversion,
): Report | undefined {
  const { file, call } = conversion;
  const converted = locate(file.path, call.expr.kind === "call" ? call.expr.nameSpan : call.expr);
  const at = fieldLocation(field) ?? converted;
  const related =
    at === converted ? [] : [{ at: converted, message: "The stream becomes a table" }];
  const subject = `${field.owner.simpleName}.${field.name}`;
  if (refusal) {
    const message = `${call.name} fails on ${subject}: ${refusal}`;
    return { at, related, message, severity: "error" };
  }
  const isUsed = isQueried(field.name, conversion);
  if (!isUsed && info.kind === "generic") return undefined;
  const message = `${subject} becomes a RAW column in ${call.name}, so SQL cannot look into its ${show(info.type)}`;
  return { at, related, message, severity: isUsed ? "warning" : "info" };
}
