// Which properties files Spark loads.
import { filledPath } from "../../../documents/kinds";
import { posix } from "node:path";
import { memo, sameItems } from "../../../base/memo";
import { filesWithWords } from "../../../project/words";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { textIn } from "../../../base/text";
import { entriesOf } from "../../../syntax/properties";

const PASSED =
  /(?:--properties-file|\bsetPropertiesFile|\bproperties_file)[\s\\=(,]{1,40}(\S{1,300})/g;

const namesPassedIn = memo(
  (file: SourceFile): string[] =>
    [...file.text.matchAll(PASSED)].flatMap(
      ([, path = ""]) => /[\w.-]+\.(?:conf|properties)\b/.exec(path) ?? [],
    ),
  { same: sameItems },
);

const passing = filesWithWords(PASSED);
const namesPassed = memo((workspace: Workspace) => passing(workspace).flatMap(namesPassedIn), {
  same: sameItems,
});

const HOCON = /[{[][ \t]*$|[=:][ \t]*["[]|\$\{\?|^[ \t]*(?:include |\/\/)/m;

/** It is named or placed like a file for `--properties-file`, and holds little but Spark's keys. */
function looksLikeSparks({ path, text }: SourceFile): boolean {
  if (
    !/spark[^/]*$|\/conf\/[^/]*$/i.test(path) ||
    /\/resources\/|\/(?:application|reference)[^/]*$/.test(path)
  )
    return false;
  if (filledPath(path).endsWith(".conf") && HOCON.test(text)) return false;
  const keys = entriesOf(text, text.startsWith("\uFEFF") ? 1 : 0).map(({ key }) =>
    textIn(text, key),
  );
  return keys.filter((key) => key.startsWith("spark.")).length * 3 >= Math.max(keys.length * 2, 1);
}

export const isLoadedBySpark = memo((file: SourceFile): boolean => {
  const name = posix.basename(filledPath(file.path));
  if (name === "spark-defaults.conf") return true;
  return (
    file.text.includes("spark.") &&
    (looksLikeSparks(file) || namesPassed(file.workspace).includes(name))
  );
});
