// A `.template` file, which is filled in or copied before an engine reads it.
import type { Reading, Source } from "../setting";
import { makeGroup } from "./files/building";

/** Such a file may mark what is to be filled in in any way. */
const PLACEHOLDER = /[<>{}%$@]|[A-Z]+_[A-Z]|^[A-Z]{4,}$|^x{3,}|^\.\.\.$|change-?me|^your/;

function asTemplate({ groups, problems, tables }: Reading): Reading {
  return {
    groups: groups.map((group) =>
      makeGroup(
        { ...group, open: true, add: () => undefined },
        group.settings.map(({ unguardedEdits, value, ...setting }) => ({
          ...setting,
          ...unguardedEdits,
          value: typeof value === "string" && PLACEHOLDER.test(value) ? undefined : value,
          conditional: true,
        })),
      ),
    ),
    problems: problems.filter(({ kind }) => kind === "past-limit"),
    tables,
  };
}

export function templateSource(filled: Source): Source {
  return { ...filled, read: (file) => asTemplate(filled.read(file)) };
}
