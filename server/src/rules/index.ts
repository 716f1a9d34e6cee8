import { CONFIG_RULES } from "./config";
import { flinkClosureNotSerializable } from "./flink/closure-not-serializable";
import { duplicateUid } from "./flink/duplicate-uid";
import { functionNotSerializable } from "./flink/function-not-serializable";
import { immutableCollection } from "./flink/immutable-collection";
import { invalidFieldReference } from "./flink/invalid-field-reference";
import { kryoFallback } from "./flink/kryo-fallback";
import { lambdaNeedsReturns } from "./flink/lambda-needs-returns";
import { missingUid } from "./flink/missing-uid";
import { nullInTuple } from "./flink/null-in-tuple";
import { randomKey } from "./flink/random-key";
import { orderedCollection } from "./flink/ordered-collection";
import { randomUid } from "./flink/random-uid";
import { recursiveCollection } from "./flink/recursive-collection";
import { removedCall } from "./flink/removed-call";
import { stateDropped } from "./flink/state-dropped";
import { stateIncompatible } from "./flink/state-incompatible";
import { stateWithoutKey } from "./flink/state-without-key";
import { TABLE_FUNCTION_RULES } from "./flink/table";
import { typeExtractionFails } from "./flink/type-extraction-fails";
import { unstableKey } from "./flink/unstable-key";
import { LOG_RULES } from "./log";
import { PROJECT_RULES } from "./project";
import type { Rule } from "./rule";
import { closureNotSerializable } from "./spark/closure-not-serializable";
import { SPARK_RULES } from "./spark";

const wide = (rule: Rule): Rule => ({ ...rule, isWide: true });

export const RULES: readonly Rule[] = [
  functionNotSerializable,
  flinkClosureNotSerializable,
  stateWithoutKey,
  randomKey,
  invalidFieldReference,
  nullInTuple,
  kryoFallback,
  lambdaNeedsReturns,
  recursiveCollection,
  removedCall,
  wide(stateDropped),
  wide(stateIncompatible),
  typeExtractionFails,
  missingUid,
  randomUid,
  duplicateUid,
  unstableKey,
  wide(immutableCollection),
  wide(orderedCollection),
  ...TABLE_FUNCTION_RULES.map(wide),
  ...SPARK_RULES.map((rule) => (rule === closureNotSerializable ? rule : wide(rule))),
  ...CONFIG_RULES,
  ...LOG_RULES,
  ...PROJECT_RULES.map(wide),
];
