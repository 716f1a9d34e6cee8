// The classes that `CREATE FUNCTION` statements name, in SQL files and in the strings of code.
import { memo, sameItems } from "../base/memo";
import { filesWhereText } from "./assumption";
import { stringLiteralsIn } from "./identifiers";
import { isTestSource } from "./modules";
import type { SourceFile, Workspace } from "./workspace";

const COMMENT = /--[^\r\n]*|\/\*[^]*?(?:\*\/|$)/g;
const CREATION = /\bFUNCTION\s+(?:IF\s+NOT\s+EXISTS\s+)?\S{1,200}\s+AS[\s"\\n]+'([\w.$]+)\\?'/gi;

const filesOnFunctions = filesWhereText(
  (file) =>
    (file.path.endsWith(".sql") || file.language !== undefined) &&
    !isTestSource(file) &&
    /\b(?:FUNCTION|function) /.test(file.text),
);

const createdIn = memo(
  (file: SourceFile): string[] => {
    const sql = (file.language ? stringLiteralsIn(file) : [file.text]).map((each) =>
      each.replace(COMMENT, " "),
    );
    return Array.from(sql.join(" ").matchAll(CREATION), (match) => match[1] ?? "");
  },
  { same: sameItems },
);

/** Returns the binary names of the classes that the project's SQL creates functions from. */
export const classesCreatedInSql = memo(
  (workspace: Workspace): string[] => filesOnFunctions(workspace).flatMap(createdIn),
  { same: sameItems },
);
