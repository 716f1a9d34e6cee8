import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import { atLeast } from "../../base/version";
import type { Edit } from "../../fixes/fix";
import { callOnSerializerConfig, replaceRemovedCall } from "../../fixes/flink/replace-removed-call";
import { compiledVersion } from "../../engines/flink/compiled-against";
import { nameSpanOf } from "../../engines/flink/operators";
import { isRemovedCall, replacingKey } from "../../engines/flink/removed";
import type { Api } from "../../semantic/apis/api";
import { callsTo } from "../../semantic/apis/calls";
import { FLINK, flinkFiles } from "../../semantic/apis/flink";
import type { Call } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { parsed } from "../../semantic/classpath/classes";
import { engineVersion } from "../../project/engines";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import type { Report, Rule } from "../rule";

/** A call that Flink 2 lacks, and what to do in its place. */
interface Removal {
  readonly call: Call;
  readonly advice: string;
  readonly fix?: { readonly title: string; readonly edits: () => Edit[] | undefined };
}

function removalsIn(file: SourceFile): Removal[] {
  const typed = (): TypedFile => typedFileOf(parsed(file));
  const flinksOwn = (api: Api): Call[] =>
    callsTo(file, api).filter(({ method }) => !method?.owner.source);
  const replaced = callsTo(file, FLINK.configureSerialization).filter(isRemovedCall);
  return [
    ...replaced.map((call) => ({
      call,
      advice: `set ${replacingKey(call)} instead`,
      fix: {
        title: `Set ${replacingKey(call)}`,
        edits: () => replaceRemovedCall(file, typed(), call),
      },
    })),
    ...flinksOwn(FLINK.movedToSerializerConfig).map((call) => ({
      call,
      advice: "call it on getSerializerConfig()",
      fix: {
        title: "Call it on getSerializerConfig()",
        edits: () => callOnSerializerConfig(typed(), call),
      },
    })),
    ...flinksOwn(FLINK.droppedFromExecutionConfig).map((call) => ({
      call,
      advice: "nothing takes its place",
    })),
  ];
}

const reportsIn = memo((file: SourceFile): Report[] => {
  const { version, source } = engineVersion(file, "flink");
  if (source === "default" || !atLeast(version, "2.0")) return [];
  const safe = source === "build";
  const risk = safe ? "" : " (unsafe: it may not work until the build is on Flink 2)";
  return removalsIn(file).map(({ call, advice, fix }) => ({
    at: locate(file.path, nameSpanOf(call)),
    message: `Flink ${version} has no ${call.name}: ${advice}`,
    fixes: () => {
      // What takes the place of these calls compiles only from 1.19.
      const edits = atLeast(compiledVersion(file), "1.19") ? fix?.edits() : undefined;
      return fix && edits ? [{ title: fix.title + risk, safe, edits: () => edits }] : [];
    },
  }));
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
  failures: [/NoSuchMethodError: .{0,200}org\.apache\.flink\.[\w.]+\.(\w+)\(/],
  docs: {
    summary: "A serialization call that Flink 2 no longer has.",
    why: "Flink 2 takes its serialization set-up from configuration only. `registerKryoType` and the like do not compile against it, and a jar built for Flink 1 fails with `NoSuchMethodError`. The keys that replace them work from 1.19.",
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
