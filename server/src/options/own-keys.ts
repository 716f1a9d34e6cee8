// The keys that are the project's own, and so need no engine to know them.
import { settingsOf } from "../project/settings";
import { type KeyRead, readsOfKey } from "./key-reads";
import { schemaById } from "./schemas";
import { type Setting, textOf } from "./setting";

/**
 * Whether `kryolens.json` gives the key to the project. `bare` is the key without its Hadoop
 * prefix.
 */
export function hasOwnPrefix({ group, key }: Setting, bare: string): boolean {
  return (settingsOf(group.file).configPrefixes ?? []).some(
    (prefix) => key.startsWith(prefix) || bare.startsWith(prefix),
  );
}

function readsOf({ group, key }: Setting, bare: string): KeyRead[] {
  if (schemaById(group.schema).isWriteOnly) return [];
  return [...new Set([key, bare])].flatMap((name) => readsOfKey(group.file.workspace, name));
}

function isInAnotherValue({ group, key }: Setting, bare: string): boolean {
  return [key, bare].some((name) =>
    group.settings.some((other) => textOf(other)?.includes(`\${${name}}`)),
  );
}

/** Whether the project's code reads or declares the key, or another value refers to it. */
export function isReadByProject(setting: Setting, bare: string): boolean {
  return readsOf(setting, bare).length > 0 || isInAnotherValue(setting, bare);
}

/**
 * Whether the project does more with the key than check that the setting took effect. A job checks
 * by printing the value, or by reading it back in the file that sets it, and copies a typo as it does.
 */
export function isUsedByProject(setting: Setting, bare: string): boolean {
  const isUse = ({ file, isPrinted }: KeyRead): boolean =>
    !isPrinted && file !== setting.group.file;
  return readsOf(setting, bare).some(isUse) || isInAnotherValue(setting, bare);
}
