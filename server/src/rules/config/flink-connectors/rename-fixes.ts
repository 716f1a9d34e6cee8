import type { UnreadKey } from "../../../engines/flink/connectors/option-keys";
import { type Fix, fixBy } from "../../../fixes/fix";
import { renameSetting } from "../../../fixes/settings";

/** All are unsafe, since the option then takes effect, here and in the tables made `LIKE` this one. */
export function optionRenameFixes({ setting, meant }: UnreadKey): Fix[] {
  return meant.flatMap((key) =>
    fixBy(`Change to ${key} (it then takes effect)`, false, renameSetting(setting, key)),
  );
}
