import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import { addReturns } from "../../fixes/flink/add-returns";
import { makeTagAnonymous } from "../../fixes/flink/anonymous-tag";
import { nameSpanOf } from "../../engines/flink/operators";
import { reachOf } from "../../engines/flink/types/reach";
import { judgedIn } from "../../engines/flink/types/verdicts";
import { whyFails } from "../../engines/flink/types/wording";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import type { Report, Rule } from "../rule";
import { flinkFiles } from "../../semantic/apis/flink";

const example = (
  type: string,
): string => `import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;

class Totals {
    Object state = new ValueStateDescriptor<>("totals", ${type});
}`;

export const typeExtractionFails: Rule = {
  id: "flink/type-extraction-fails",
  severity: "error",
  failures: [{ pattern: /InvalidTypesException/, needsFrame: true }],
  docs: {
    summary: "Flink's type extraction throws on a type, so the job cannot start.",
    why: `Flink reads types by reflection, which does not see what the compiler has erased. It throws an \`InvalidTypesException\` for a
tuple without its type arguments, for a type variable that neither a subclass nor the function's input binds, and for an
\`OutputTag\` that is neither an anonymous class nor given its type.`,
    example: {
      file: "Totals.java",
      bad: example("Tuple2.class"),
      good: example("Types.TUPLE(Types.STRING, Types.LONG)"),
    },
    fixes:
      "Adds `.returns(...)` to an operator, or `{}` to an `OutputTag`. Both are safe: the job could not run before.",
    limits: "Test sources are not checked, since tests provoke these failures on purpose.",
  },
  *check(workspace) {
    for (const file of inFocus(workspace, flinkFiles)) yield* reportsIn(file);
  },
};

const reportsIn = memo((file: SourceFile) => [...onUses(file), ...onTags(file)]);

function onUses(file: SourceFile): Report[] {
  return judgedIn(file).flatMap(({ use, verdict }) => {
    if (verdict.kind !== "error" || verdict.reason === "overflow" || use.evidence !== "extracted")
      return [];
    const { operator } = use;
    return {
      at: use.at,
      message: `Flink cannot extract ${use.role}: ${whyFails(verdict)}; ${operator?.takesReturns ? "add .returns(...)" : "pass a TypeInformation"}`,
      fixes: () =>
        [operator && addReturns(file, operator, false)].filter((fix) => fix !== undefined),
    };
  });
}

function onTags(file: SourceFile): Report[] {
  return reachOf(file).untypedTags.map((call) => ({
    at: locate(file.path, nameSpanOf(call)),
    message:
      "Flink cannot extract the type of this OutputTag: make it an anonymous class with {}, or pass a TypeInformation",
    fixes: () => [makeTagAnonymous(file, call)].filter((fix) => fix !== undefined),
  }));
}
