// SET statements that code hands to `spark.sql`.
import { hasHole } from "../../documents/templates";
import type { SourceFile } from "../../project/workspace";
import { callsNamedLike, callsTo } from "../../semantic/apis/calls";
import { namesPySpark } from "../../semantic/apis/python";
import { SPARK } from "../../semantic/apis/spark";
import { parsed } from "../../semantic/classpath/classes";
import { fragmentOf } from "../../semantic/strings";
import { isClass } from "../../semantic/symbols/types";
import { PYTHON_CLASSES } from "../../semantic/typing/python/library";
import type { Call } from "../../semantic/typing/typed-body";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { languageOf, tokensOf } from "../../project/identifiers";
import { assignmentsIn, type Operand } from "../../syntax/sql/assignments";
import type { Change, Group, Reading, Setting } from "../setting";

function groupOf(file: SourceFile, { expr }: Call): Group[] {
  const [statement] = expr.args;
  if (!statement) return [];
  const sql = fragmentOf(typedFileOf(parsed(file)), statement);
  const { key, value } = assignmentsIn(sql.text)[0] ?? {};
  if (!key || !value || !/^spark\.[\w.-]+$/.test(key.text) || key.quote === "'") return [];
  const [keySpan, valueSpan] = [sql.locate(key), sql.locate(value)];
  if (keySpan?.file !== file.path || valueSpan?.file !== file.path) return [];
  const rewrite = (operand: Operand, text: string): Change => {
    const edit = /[;'`]|--/.test(text) ? undefined : sql.edit(operand, text);
    return edit && [edit];
  };
  // Spark substitutes variables, and keeps any quotes but backquotes in the value.
  // PySpark also fills in `{name}` from the keyword arguments.
  const isUnclear = hasHole(value.text) || /\{|^["']/.test(value.quote + value.text);
  const settings: Setting[] = [];
  const group: Group = {
    file,
    schema: "spark",
    medium: "sql",
    timing: "session",
    span: expr,
    settings,
    open: true,
    unguardedEdits: { add: () => undefined },
  };
  settings.push({
    group,
    key: key.text,
    keySpan,
    value: isUnclear ? undefined : value.text,
    valueSpan,
    conditional: true,
    unguardedEdits: {
      rename: (name) => rewrite(key, name),
      setValue: (text) => rewrite(value, text),
      remove: () => undefined,
    },
  });
  return [group];
}

/** Only a statement that the file itself spells is reported, so one of its strings has the verb. */
function maySpellSet(file: SourceFile): boolean {
  if (file.workspace.toolkit.withoutShortcuts) return true;
  if (!/\bset\s/i.test(file.text)) return false;
  const strings = tokensOf(file).strings();
  return strings.some(({ start, end }) =>
    /(?:["'|\n]|\\n)\s*set\s/i.test(file.text.slice(start, end)),
  );
}

const PYTHON_SESSIONS = [PYTHON_CLASSES.SparkSession, PYTHON_CLASSES.SQLContext];

function sqlCallsIn(file: SourceFile): readonly Call[] {
  if (languageOf(file) !== "python") return callsTo(file, SPARK.sql);
  if (!namesPySpark(file)) return [];
  return callsNamedLike(file, SPARK.sql).filter(({ receiver }) =>
    PYTHON_SESSIONS.some((name) => isClass(receiver, name)),
  );
}

export function readSqlInCode(file: SourceFile): Reading {
  const calls = maySpellSet(file) ? sqlCallsIn(file) : [];
  return { groups: calls.flatMap((call) => groupOf(file, call)), problems: [] };
}
