// The SET statements and OPTIONS clauses that code hands to `spark.sql`.
import type { Fragment } from "../../documents/fragment";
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
import { isCode, mayMention, tokensOf } from "../../project/identifiers";
import { assignmentsIn, type Operand } from "../../syntax/sql/assignments";
import type { Change, CompletionContext, Group, Reading, Setting } from "../setting";
import { mayUseSparkSql } from "./data-sources/in-code";
import { optionGroupsIn } from "./data-sources/in-sql";
import { hasUnclearQuotes, withKeptQuotes } from "./spark-quotes";

function assignmentIn(file: SourceFile, { expr }: Call, sql: Fragment): Group[] {
  const { key, value: written } = assignmentsIn(sql.text)[0] ?? {};
  const value = written && withKeptQuotes(written, sql.text);
  if (!key || !value || !/^spark\.[\w.-]+$/.test(key.text) || key.quote === "'") return [];
  const [keySpan, valueSpan] = [sql.locate(key), sql.locate(value)];
  if (keySpan?.file !== file.path || valueSpan?.file !== file.path) return [];
  const rewrite = (operand: Operand, text: string): Change => {
    const edit = /[;'`]|--/.test(text) ? undefined : sql.edit(operand, text);
    return edit && [edit];
  };
  // Spark substitutes variables, and PySpark also fills in `{name}` from the keyword arguments.
  const isUnclear =
    hasHole(value.text) || value.text.includes("{") || hasUnclearQuotes(file, value);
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

/** Only a statement that the file itself spells is reported, so one of its strings has the word. */
function maySpellSettings(file: SourceFile): boolean {
  if (file.workspace.toolkit.withoutShortcuts) return true;
  if (isCode(file) && !mayMention(file, SPARK.sql.identifiers)) return false;
  if (!/\bset\s|options\s*\(/i.test(file.text)) return false;
  const strings = tokensOf(file).strings();
  const spells = (words: RegExp): boolean =>
    strings.some(({ start, end }) => words.test(file.text.slice(start, end)));
  return spells(/(?:["'|\n]|\\n)\s*set\s/i) || spells(/(?:\b|\\n)options\s*\(/i);
}

const PYTHON_SESSIONS = [PYTHON_CLASSES.SparkSession, PYTHON_CLASSES.SQLContext];

function sqlCallsIn(file: SourceFile): readonly Call[] {
  if (file.language !== "python") return callsTo(file, SPARK.sql);
  if (!namesPySpark(file)) return [];
  return callsNamedLike(file, SPARK.sql).filter(({ receiver }) =>
    PYTHON_SESSIONS.some((name) => isClass(receiver, name)),
  );
}

const TYPING_SET = /\.\s*sql\s*\(\s*[sf]?["']{1,3}\s*set\s+(?:([\w.-]+)\s*=\s*)?([\w.-]*)$/i;

/** Finds the key or the value of a SET that is being typed, whose string may not be closed yet. */
export function setContextInCode(file: SourceFile, offset: number): CompletionContext | undefined {
  const match = TYPING_SET.exec(file.text.slice(Math.max(offset - 300, 0), offset));
  if (!match || !mayUseSparkSql(file)) return undefined;
  const [, key, typed = ""] = match;
  const rest = /^[\w.-]*/.exec(file.text.slice(offset, offset + 300))?.[0] ?? "";
  const span = { start: offset - typed.length, end: offset + rest.length };
  return { schema: "spark", medium: "sql", span, key, prefix: "", separator: "" };
}

export function readSqlInCode(file: SourceFile): Reading {
  const calls = maySpellSettings(file) ? sqlCallsIn(file) : [];
  const groups = calls.flatMap((call) => {
    const [statement] = call.expr.args;
    const sql = statement && fragmentOf(typedFileOf(parsed(file)), statement);
    return sql ? [...assignmentIn(file, call, sql), ...optionGroupsIn(file, sql)] : [];
  });
  return { groups, problems: [] };
}
