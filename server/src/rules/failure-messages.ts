// The engines' words for the failures that several rules predict.
import type { FailureMessage } from "./rule";

/** Java serialization names the class that it cannot write. */
export const NOT_SERIALIZABLE = /NotSerializableException: ([\w$]+(?:\.[\w$]+)*)\s*$/m;

/** How Flink fails on a function or a connector that it cannot ship. */
export const NOT_SHIPPED: readonly FailureMessage[] = [
  NOT_SERIALIZABLE,
  /InvalidProgramException: .{0,400} is not serializable/,
  // On Java 17, the cleaner may trip over a closed package before it tries to serialize.
  /InaccessibleObjectException: Unable to make field [^:]{0,400} ([\w.$]+)\.[\w$]+ accessible/,
];

/** Kryo lists the fields that lead to the object, each with its class. */
export const KRYO_TRACE = String.raw`Serialization trace:((?:\s+[\w$]+ \([\w.$]+\)){1,20})`;

export const UNREGISTERED = /Class is not registered: ([\w.$]+)/;

export const SQL_NOT_PARSED = /SQL parse failed/;

/** How the engines refuse a value, whether its key's parser or a later check does. */
export const VALUE_REFUSED: readonly FailureMessage[] = [
  /Could not parse value (?:'.{0,400}' )?for key '([^']+)'/,
  /Invalid value for option '([^']+)'/,
  /Unsupported value '([^']+)' for/,
  /Unknown restart strategy (?:configuration )?(\S+)/,
  /Cannot find configured state backend factory class: (\S+)/,
  /ValidationException: Invalid (time.zone)/,
  /in the config "([^"]+)" is invalid/,
  /The value of the config "([^"]+)" must be/,
  /' in (spark\.\S+) is invalid/,
  /\b(spark\.[\w.]+) (?:should be|must be|is not allowed to)/,
  /Illegal value for config key (\S+):/,
  /Invalid suffix: "(\w+)"/,
  /Fractional values are not supported\. Input was: (\S+)/,
  /(?:Size|Time) must be specified as /,
  /(?:Driver|Executor|executor) (memory|cores) must be a positive number/,
  /Number of executors must be a positive number/,
  /For input string: "([^"]+)"/,
  /Codec \[(\w+)\] is not available/,
  /Invalid compression codec: (\w+)/,
  /Unknown save mode: (\w+)/,
  /Invalid value `([^`]+)` for parameter/,
  /No value found for '(\w+)'/,
  /No enum constant [\w.$]+\.(\w+)/,
  /Expected e\.g\. \{.{0,200}, got (\S+)/,
  /\b(\w+) (?:flag can be true or false|cannot be more than one character|should be an integer)/,
];
