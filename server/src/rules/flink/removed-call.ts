import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import { atLeast } from "../../base/version";
import type { Edit } from "../../fixes/fix";
import { replaceRemovedCall } from "../../fixes/flink/replace-removed-call";
import { compiledVersion } from "../../engines/flink/compiled-against";
import { nameSpanOf } from "../../engines/flink/operators";
import { fateOf, isRemovedCall, MAY_BE_REMOVED, REMOVED_CALLS } from "../../engines/flink/removed";
import { flinkFiles } from "../../semantic/apis/flink";
import type { Call } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { parsed } from "../../semantic/classpath/classes";
import { engineVersion } from "../../project/engines";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import type { Report, Rule } from "../rule";

/** What to do in place of a call, if Flink 2 lacks it. */
function remedyFor(
  file: SourceFile,
  typed: TypedFile,
  call: Call,
): { advice: string; title?: string; edits?: () => Edit[] | undefined } | undefined {
  const key = isRemovedCall(call) ? REMOVED_CALLS.get(call.name) : undefined;
  if (key)
    return {
      advice: `set ${key} instead`,
      title: `Set ${key}`,
      edits: () => replaceRemovedCall(file, typed, call),
    };
  const fate = fateOf(call);
  if (fate !== "moved") return fate && { advice: "nothing takes its place" };
  const { start } = nameSpanOf(call);
  const isAfterDot = /\.\s*$/.test(file.text.slice(call.expr.start, start));
  return {
    advice: "call it on getSerializerConfig()",
    title: "Call it on getSerializerConfig()",
    edits: () =>
      isAfterDot
        ? [{ file: file.path, start, end: start, text: "getSerializerConfig()." }]
        : undefined,
  };
}

const reportsIn = memo((file: SourceFile): Report[] => {
  const { version, source } = engineVersion(file, "flink");
  if (source === "default" || !atLeast(version, "2.0")) return [];
  const typed = typedFileOf(parsed(file));
  const safe = source === "build";
  const risk = safe ? "" : " (unsafe: it may not work until the build is on Flink 2)";
  return typed.callsNear(MAY_BE_REMOVED).flatMap((call) => {
    const remedy = remedyFor(file, typed, call);
    if (!remedy) return [];
    return {
      at: locate(file.path, nameSpanOf(call)),
      message: `Flink ${version} has no ${call.name}: ${remedy.advice}`,
      fixes: () => {
        // What takes the place of these calls compiles only from 1.19.
        const edits = atLeast(compiledVersion(file), "1.19") ? remedy.edits?.() : undefined;
        return edits ? [{ title: (remedy.title ?? "") + risk, safe, edits: () => edits }] : [];
      },
    };
  });
});

const job = (line: string): string => `import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

class Job {
    void setUp(StreamExecutionEnvironment env, Configuration conf) {
        ${line}
    }
}
`;

export const removedCall: Rule = {
  id: "flink/removed-call",
  severity: "error",
  docs: {
    summary: "A serialization call that Flink 2 no longer has.",
    why: "Flink 2 takes its serialization set-up from configuration only. `registerKryoType` and its kin do not compile against it, and a jar built for Flink 1 fails with `NoSuchMethodError`. The keys that replace them work from 1.19.",
    example: {
      file: "Job.java",
      flink: "2.2",
      bad: job("env.getConfig().registerKryoType(java.util.BitSet.class);"),
      good: job(
        'conf.setString("pipeline.serialization-config", "[{java.util.BitSet: {type: kryo}}]");',
      ),
    },
    fixes:
      "The call becomes a `configure` with the same effect, and registrations in a row become one list. That is safe once the build names Flink 2. See [Moving to Flink 2](../../flink-2.md).",
    limits:
      "It is silent where the project names no Flink version. There is no fix for a serializer that is passed as an object, since the setting takes only classes, nor while the build is on a Flink before 1.19.",
  },
  check: (workspace) => inFocus(workspace, flinkFiles).flatMap(reportsIn),
};
