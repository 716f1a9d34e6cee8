// The arguments of Airflow's Spark operators and hooks that stand for flags of `spark-submit`.
import type { SourceFile } from "../../../project/workspace";
import { hasHole } from "../../../documents/templates";
import { keywordSpanOf } from "../../../semantic/source-text";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { NOTHING, type Reading } from "../../setting";
import { joined, makeGroup, type SettingDraft } from "../files/building";
import { SPARK_FLAG_KEYS } from "../shell/flags";
import { CodeData } from "./nodes";

export const SPARK_OPERATORS = [
  "SparkSubmitOperator",
  "SparkSqlOperator",
  "SparkJDBCOperator",
  "SparkSubmitHook",
  "SparkSqlHook",
];

const SIZES = /^(?:(?:driver|executor)_memory|(?:total_)?executor_cores|num_executors)$/;

export function readOperatorArguments(file: SourceFile, typed: TypedFile): Reading {
  const data = new CodeData(typed);
  const calls = typed.bodies().flatMap(({ calls }) => [...calls.keys()]);
  return joined(
    calls.map((call) => {
      if (call.kind !== "call" || !SPARK_OPERATORS.includes(call.name)) return NOTHING;
      const drafts = call.args.flatMap((arg, i): SettingDraft[] => {
        const keyword = call.argNames?.[i] ?? "";
        const key = SIZES.test(keyword) && SPARK_FLAG_KEYS.get(`--${keyword.replaceAll("_", "-")}`);
        const node = key && data.nodeOf(arg);
        // The hook leaves out a flag whose value is empty or zero.
        if (!key || !node || node.kind !== "text" || /^0?$/.test(node.content.text)) return [];
        const { content, span } = node;
        const setValue = (text: string) => {
          const edit = content.edit({ start: 0, end: content.text.length }, text);
          return edit && [edit];
        };
        const keySpan = keywordSpanOf(typed.unit, arg, keyword) ?? span;
        const value = hasHole(content.text) ? undefined : content.text;
        const none = (): undefined => undefined;
        return [
          {
            key,
            keySpan,
            value,
            valueSpan: span,
            implied: true,
            setValue,
            rename: none,
            remove: none,
          },
        ];
      });
      const span = { start: call.start, end: call.end };
      const shell = { file, schema: "spark", medium: "command-line", span, open: true } as const;
      const groups =
        drafts.length > 0 ? [makeGroup({ ...shell, add: () => undefined }, drafts)] : [];
      return { groups, problems: [] };
    }),
  );
}
