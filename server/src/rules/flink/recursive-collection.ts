import { entry } from "../../base/memo";
import { keepOnKryo } from "../../fixes/flink/type-factory";
import { fieldLocation } from "../../engines/flink/types/fallbacks";
import { setupFor } from "../../engines/flink/setup";
import { reachedTypes } from "../../engines/flink/types/verdicts";
import { whyFails } from "../../engines/flink/types/wording";
import { shortName } from "../../semantic/symbols/symbols";
import { show } from "../../semantic/symbols/types";
import type { Report, Rule } from "../rule";

const example = (replies: string): string => `import java.util.List;
import org.apache.flink.streaming.api.datastream.DataStream;

public class Comment {
    public ${replies};

    static void report(DataStream<Comment> comments) { comments.print(); }
}`;

export const recursiveCollection: Rule = {
  id: "flink/recursive-collection",
  severity: "error",
  failures: [
    { pattern: /StackOverflowError/, needsFrame: true },
    // The JVM keeps only the innermost 1,024 frames, so the job's own are mostly lost.
    { pattern: /StackOverflowError/, thrownIn: /typeutils\.TypeExtractor\./ },
  ],
  docs: {
    summary:
      "A class holds a collection of itself, which overflows the stack of Flink 2's type extraction.",
    why: `From 2.0, Flink extracts the elements of a \`List\`, \`Set\`, \`Map\`, \`Collection\` or \`Iterable\` without remembering which classes
it is inside. A class that holds itself that way, directly or through others, throws a \`StackOverflowError\` while the job is built.
Flink 1 left such a field to Kryo.`,
    example: {
      file: "Comment.java",
      flink: "2.0",
      bad: example("List<Comment> replies"),
      good: example("List<Long> replyIds"),
    },
    fixes:
      "Leaves the field to Kryo with a `@TypeInfo` factory. It is safe: that is the serializer that Flink 1 used.",
  },
  check(workspace) {
    const reports = new Map<
      unknown,
      Report & { related: NonNullable<Report["related"]>[number][] }
    >();
    for (const { use, verdict, flink, file } of reachedTypes(workspace)) {
      if (verdict.kind !== "error" || verdict.reason !== "overflow") continue;
      const { field } = verdict;
      const subject = field ? `${shortName(field.owner.name)}.${field.name}` : show(verdict.type);
      const report = entry(reports, field ?? use, () => ({
        at: (field && fieldLocation(field)) ?? use.at,
        message: `${subject} throws a StackOverflowError on Flink ${flink}: ${whyFails(verdict)}`,
        related: [],
        fixes: () =>
          [
            field && !setupFor(file, "disablesKryo") ? keepOnKryo(workspace, field) : undefined,
          ].filter((fix) => fix !== undefined),
      }));
      report.related.push({ at: use.at, message: `It reaches Flink as ${use.role}` });
    }
    return reports.values();
  },
};
