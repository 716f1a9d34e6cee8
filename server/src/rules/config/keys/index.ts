import type { Rule } from "../../rule";
import { deprecatedKey } from "./deprecated-key";
import { duplicateKey } from "./duplicate-key";
import { falseAdvice } from "./false-advice";
import { invalidValue } from "./invalid-value";
import { missingClass } from "./missing-class";
import { missingPrefix } from "./missing-prefix";
import { keyOfOtherVersion } from "./key-of-other-version";
import { unknownKey } from "./unknown-key";
import { unusableValue } from "./unusable-value";

export const KEYS_RULES: readonly Rule[] = [
  invalidValue,
  unusableValue,
  unknownKey,
  keyOfOtherVersion,
  deprecatedKey,
  duplicateKey,
  missingPrefix,
  falseAdvice,
  missingClass,
];
