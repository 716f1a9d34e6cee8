// Whether a factory takes the value of an option.
import type { Version } from "../../base/version";
import type { Refusal } from "../catalog";
import { readRefusal } from "../flink/values";
import { choiceOf, CSV_CHARACTERS, type TextChoice } from "./additions";
import type { TableOption } from "./factories";

/** An option under the key that it has in a table. */
export interface PlacedOption extends TableOption {
  readonly key: string;
  /** The name of the connector or the format that reads it. */
  readonly owner: string;
  /** Its key without the format's prefix. */
  readonly ownKey: string;
}

const JAVA_ESCAPE = /^\\(?:u+[\da-fA-F]{4}|[0-3]?[0-7]{1,2}|.)$/s;

function refusalOfChoice({ values, anyCase }: TextChoice, text: string): Refusal | undefined {
  const isTaken = values.some((value) =>
    anyCase ? value.toLowerCase() === text.toLowerCase() : value === text,
  );
  if (isTaken) return undefined;
  const letters = (value: string): string => value.toLowerCase().replace(/[^a-z\d]/g, "");
  return {
    when: "read",
    reason: `Flink expects one of ${values.join(", ")}${anyCase ? "" : ", in this letter case"}`,
    corrections: values.filter((value) => letters(value) === letters(text)),
  };
}

function refusalOfCharacter(key: string, text: string): Refusal | undefined {
  const takesEscapes = key === "field-delimiter";
  if (text.length === 1 || (takesEscapes && JAVA_ESCAPE.test(text))) return undefined;
  const reason = `Flink expects one character${takesEscapes ? ", or an escape such as \\t" : ""}`;
  return { when: "read", reason, corrections: [] };
}

export function refusalOfOption(
  option: PlacedOption,
  text: string,
  version: Version,
  isWritten: boolean,
): Refusal | undefined {
  const { owner, ownKey } = option;
  const choice = choiceOf(owner, ownKey);
  if (choice) return choice.isForWriting && !isWritten ? undefined : refusalOfChoice(choice, text);
  if (owner === "csv" && CSV_CHARACTERS.includes(ownKey)) return refusalOfCharacter(ownKey, text);
  return readRefusal(option, text, { version, yaml: true });
}
