import { memo } from "../../base/memo";
import { locate, type Location } from "../../base/text";
import { classLocation, fieldLocation } from "../../engines/flink/types/fallbacks";
import type { TypeInfo } from "../../engines/flink/types/type-info";
import { refusedPart, type Unhashable, unstablePart } from "../../engines/flink/types/key-hash";
import { TYPE_INFORMATION } from "../../engines/flink/names";
import { nameSpanOf } from "../../engines/flink/operators";
import { infoOfArgument } from "../../engines/flink/types/given-info";
import { judgedIn } from "../../engines/flink/types/verdicts";
import { spellingIn } from "../../engines/flink/types/wording";
import { callsTo } from "../../semantic/apis/calls";
import { FLINK, flinkFiles } from "../../semantic/apis/flink";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { isSubtype } from "../../semantic/symbols/hierarchy";
import { symbolOf } from "../../semantic/symbols/types";
import { parsed } from "../../semantic/classpath/classes";
import { predates } from "../../project/engines";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import type { Report, Rule } from "../rule";

const job = (key: string): string => `import org.apache.flink.streaming.api.datastream.DataStream;

public class Job {
    public enum Status { OPEN, PAID }

    static void count(DataStream<Status> statuses) {
        statuses.keyBy(status -> ${key}).print();
    }
}`;

export const unstableKey: Rule = {
  id: "flink/unstable-key",
  severity: "warning",
  failures: [
    /cannot be used as key\. Contained UNSUPPORTED key types/,
    /Key group \d+ is not in KeyGroupRange/,
  ],
  docs: {
    summary: "A key's hash is not the same in every process.",
    why: `Flink picks a key's task and key group from its \`hashCode\`. An array, an enum and a class without \`hashCode\` are hashed by identity.

| The key | Flink | Finding |
|---|---|---|
| An array, an enum or a POJO without \`hashCode\`, alone or in a tuple | Refuses the job at \`keyBy\`. | error |
| A Kryo type without \`hashCode\`, or a key whose \`hashCode\` takes in that of an array or of such a class | Runs, and takes equal keys for different ones. | warning |
| A key whose \`hashCode\` takes in that of an enum, as a record's and Lombok's do | Runs, but each process puts the key in another key group. A local run does not show it. | warning |

Flink before 1.11 runs with an enum as a key too, which is then a warning. Key by an enum's \`name()\`, and hash an array with \`Arrays.hashCode\`.`,
    example: { file: "Job.java", flink: "1.20", bad: job("status"), good: job("status.name()") },
    limits: `In a written \`hashCode\` it follows \`Objects.hash\`, \`Objects.hashCode\` and \`field.hashCode()\`. It is silent on keys that are given by
position or field name, and on the \`keyBy\` of Flink's Scala API.`,
  },
  check: (workspace) => inFocus(workspace, flinkFiles).flatMap(reportsIn),
};

function keysIn(file: SourceFile): { at: Location; info: TypeInfo }[] {
  const typed = typedFileOf(parsed(file));
  const extracted = judgedIn(file).flatMap(({ use, verdict }) =>
    use.operator?.gives === "key" && use.evidence === "extracted" && verdict.kind !== "error"
      ? { at: use.at, info: verdict }
      : [],
  );
  const given = callsTo(file, FLINK.keyBy).flatMap((call) => {
    const argument = call.expr.args.find((arg) => isSubtype(typed.typeOf(arg), TYPE_INFORMATION));
    return argument
      ? { at: locate(file.path, nameSpanOf(call)), info: infoOfArgument(file, typed, argument) }
      : [];
  });
  return [...extracted, ...given];
}

const WHAT: Record<Unhashable["reason"], string> = {
  array: "is an array",
  enum: "is an enum",
  "no-hash-code": "has no hashCode",
};

const reportsIn = memo((file: SourceFile): Report[] =>
  keysIn(file).flatMap(({ at, info }) => {
    const refusesEnums = !predates(file, "flink", "1.11");
    const refused = refusedPart(info, refusesEnums);
    const part = refused ?? unstablePart(file.workspace, info.type);
    if (!part) return [];
    const { reason, type, field } = part;
    const spell = spellingIn(file.path);
    const subject = field
      ? `${spell(type)} in ${field.owner.simpleName}.${field.name}`
      : spell(type);
    const why = `${subject === spell(info.type) ? "it" : subject} ${WHAT[reason]}`;
    const harm =
      reason === "enum"
        ? "hashes differently in each process"
        : "hashes differently for equal values";
    const symbol = symbolOf(type);
    const place =
      reason === "no-hash-code" && symbol ? classLocation(symbol) : field && fieldLocation(field);
    return {
      at,
      severity: refused ? "error" : "warning",
      message: refused
        ? `Flink refuses ${spell(info.type)} as a key: ${why}`
        : `The key ${spell(info.type)} ${harm}, so its records and state are scattered: ${why}`,
      related: place ? [{ at: place, message: `${subject} ${WHAT[reason]}` }] : [],
    };
  }),
);
