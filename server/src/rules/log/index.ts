import type { Rule } from "../rule";
import { classMismatch } from "./class-mismatch";
import { closedModule } from "./closed-module";
import { otherFailure } from "./other-failure";
import { resultTooLarge } from "./result-too-large";

/** The failures that only a log shows. */
export const LOG_RULES: readonly Rule[] = [
  classMismatch,
  closedModule,
  otherFailure,
  resultTooLarge,
];
