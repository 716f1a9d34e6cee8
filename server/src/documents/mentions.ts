// Cheap tests of a text, which tell the data files that may hold settings from all the others.

/** The namespaces of Flink that other programs hardly use, unlike `rest.` or `security.`. */
export const FLINK_NAMESPACE = new RegExp(
  [
    String.raw`(?:job|task)manager\.\w|restart-strategy|parallelism\.d|high-availability\.`,
    String.raw`execution\.(?:checkpoint|runtime|savepoint|state|batch|buffer|target)`,
    String.raw`state\.(?:backend|checkpoint|savepoint)|table\.(?:exec|optimizer|local-time|dynamic)`,
    String.raw`job\.autoscaler\.|kubernetes\.(?:operator|jobmanager|taskmanager)\.|env\.java\.opts`,
    String.raw`pipeline\.(?:max-par|generic|object|auto|serial|operator|force)|metrics\.reporter\.`,
  ].join("|"),
);

/** Finds a key of an engine, a field that holds such keys, a launcher, or a table of Flink SQL. */
export const SETTINGS_MENTION = new RegExp(
  [
    String.raw`spark\.(?!apache\.|io\b(?!\.))[a-z]\w*(?:\.\w|["']?[ \t]*[=:])`,
    FLINK_NAMESPACE.source,
    String.raw`flinkConfiguration|flink-conf|hadoopConf|"(?:core|hdfs)-site"|: (?:core|hdfs)-site`,
    String.raw`spark-(?:submit|defaults)|[sS]park_?[sS]ubmit|flink["',\s\\-]{1,40}run\b|'connector'`,
  ].join("|"),
);

/** A schema, an API's description, an event log and kryolens's reports only talk about keys. */
const TALKS_ABOUT_KEYS =
  /\bopenAPIV3Schema\b|^[\s{]{0,20}"(?:swagger|openapi|diagnostics|kryolensBaseline|Event)"/;

export function mayHoldSettings(text: string): boolean {
  return SETTINGS_MENTION.test(text) && !TALKS_ABOUT_KEYS.test(text);
}
