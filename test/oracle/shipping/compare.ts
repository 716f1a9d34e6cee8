// What the rules say that Flink cannot ship or run, against what Flink does. Prints each
// disagreement, and exits with 1 if there is one.
import { jars } from "../../../scripts/support/maven";
import { flinkArtifacts } from "../../../scripts/support/releases";
import { findings } from "../../../server/src/features/findings";
import { RULES } from "../../../server/src/rules";
import { straysOfLog } from "../../support/logged-failures";
import { savedAnswers } from "../../support/saved-answers";
import { sourcesIn, withProgram } from "../flink";
import { workspaceWith } from "../kryolens";
import { type Probe, PROBES } from "./probes";

/** On JDK 17, the cleaner may trip over a closed package before it tries to serialize. */
const NOT_SHIPPED = /NotSerializableException|InaccessibleObjectException[^]*ClosureCleaner/;

/** What Flink's failure says when each rule is right. */
const FAILURES: Record<string, RegExp> = {
  "flink/function-not-serializable": NOT_SHIPPED,
  "flink/closure-not-serializable": NOT_SHIPPED,
  "flink/state-without-key": /keyed stream|State is not supported in rich async/,
  "flink/random-key": /is not in KeyGroupRange/,
  "flink/invalid-field-reference":
    /FieldAccessorFactory|Keys\$ExpressionKeys|SumFunction|StreamProjection/,
  "flink/null-in-tuple": /TupleSerializer\.serialize/,
};
const rules = RULES.filter(({ id }) => id in FAILURES);

const CONNECTORS = {
  "1.20": ["kafka:3.3.0-1.20", "jdbc:3.2.0-1.19"],
  "2.3": ["kafka:4.0.1-2.0"],
};

const JAVA_IMPORTS = [
  ...["util", "util.function", "time.format"].map((name) => `java.${name}`),
  ...`api.common.eventtime api.common.functions api.common.serialization api.common.state
    api.common.typeinfo api.java.functions api.java.tuple connector.datagen.source connector.file.sink
    connector.kafka.sink connector.kafka.source streaming.api.datastream streaming.api.environment
    streaming.api.functions streaming.api.functions.async streaming.api.functions.co
    streaming.api.functions.sink.filesystem.bucketassigners streaming.api.windowing.assigners util`
    .split(/\s+/)
    .map((name) => `org.apache.flink.${name}`),
].map((name) => `import ${name}.*;`);
const JDBC_IMPORTS = ["Sink", "StatementBuilder", "ConnectionOptions"].map(
  (name) => `import org.apache.flink.connector.jdbc.Jdbc${name};`,
);

function javaSource(name: string, { code, members, parents }: Probe) {
  return `${[...JAVA_IMPORTS, ...(code.includes("Jdbc") ? JDBC_IMPORTS : [])].join("\n")}
    public class ${name} ${parents} {
      ${members}
      public void build(StreamExecutionEnvironment env) {
        DataStream<Long> numbers = env.fromSequence(1, 99);
        numbers.filter(each -> false);
        ${code.replaceAll("SELF", name)}
      }
    }`;
}

function scalaSource(name: string, { code, members, parents }: Probe) {
  return `import org.apache.flink.api.common.functions._
    import org.apache.flink.api.common.state._
    import org.apache.flink.streaming.api.scala._
    object ${name}Parts { ${parents} }
    import ${name}Parts._
    class ${name} {
      ${members}
      def build(inner: org.apache.flink.streaming.api.environment.StreamExecutionEnvironment): Unit = {
        val env = new StreamExecutionEnvironment(inner)
        val numbers = env.fromSequence(1, 99)
        ${code}
      }
    }`;
}

async function agreesWith(version: keyof typeof CONNECTORS) {
  const probes = PROBES.filter(({ onlyFlink1 }) => version === "1.20" || !onlyFlink1).map(
    (probe, i) => {
      const name = `${probe.runs ? "Run" : "Build"}${i}`;
      const file = probe.isScala
        ? { [`${name}.scala`]: scalaSource(name, probe) }
        : { [`${name}.java`]: javaSource(name, probe) };
      return { ...probe, name, file };
    },
  );
  const connectors = await jars([
    ...flinkArtifacts(version, ["connector-files", "connector-base", "file-sink-common"]),
    ...CONNECTORS[version].map((name) => `org.apache.flink:flink-connector-${name}`),
    "org.apache.kafka:kafka-clients:3.4.0",
  ]);
  const names = probes.map(({ name }) => name);
  const sources = Object.assign(sourcesIn("shipping"), ...probes.map(({ file }) => file));
  const failures = await savedAnswers([version, sources], names, (open) =>
    withProgram(
      sources,
      version,
      (program) => program.ask<string>("ShippingOracle", version, [...open]),
      connectors,
    ),
  );

  const confirmed = new Set<string>();
  const disagreements: string[] = [];
  for (const [i, { code, members, parents, file }] of probes.entries()) {
    const workspace = await workspaceWith(file, version);
    const found = findings(workspace, rules);
    const failure = failures[i];
    for (const { rule } of found) confirmed.add(rule);
    const agrees =
      found.length > 0 ? found.every(({ rule }) => FAILURES[rule].test(failure)) : failure === "";
    const cause = failure.match(/^Caused by: .*/gm)?.at(-1) ?? failure.split("\n")[0];
    if (agrees && failure) disagreements.push(...straysOfLog(workspace, failure, found));
    if (!agrees)
      disagreements.push(
        `${code} | ${members} ${parents} | Flink: ${cause} | kryolens: ${found[0]?.message}`,
      );
  }
  for (const rule of Object.keys(FAILURES))
    if (!confirmed.has(rule)) disagreements.push(`No probe draws ${rule}.`);
  for (const each of disagreements) console.log(each);
  const failing = failures.filter(Boolean).length;
  console.log(
    `Flink ${version}: ${probes.length} jobs, ${failing} fail, ${disagreements.length} disagreements`,
  );
  return disagreements.length === 0;
}

async function main() {
  const outcomes = [await agreesWith("1.20"), await agreesWith("2.3")];
  if (outcomes.includes(false)) process.exitCode = 1;
}

void main();
