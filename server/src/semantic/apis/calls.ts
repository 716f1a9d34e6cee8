import { memo } from "../../base/memo";
import { mayMention } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import { parsed } from "../classpath/classes";
import type { Call } from "../typing/typed-body";
import { typedFileOf } from "../typing/typed-file";
import type { Api } from "./api";

const finderFor = memo((api: Api) =>
  memo((file: SourceFile): readonly Call[] =>
    typedFileOf(parsed(file))
      .bodiesNaming(api.identifiers)
      .flatMap(({ calls }) => [...calls.values()].filter((call) => api.has(call))),
  ),
);

/** Returns a file's calls to an API. A file that names none of its methods is not parsed. */
export function callsTo(file: SourceFile, api: Api): readonly Call[] {
  return mayMention(file, api.identifiers) ? finderFor(api)(file) : [];
}
