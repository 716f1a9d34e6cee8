// SET statements in Flink SQL and Spark SQL scripts.
import { Lines } from "../../base/lines";
import { contains } from "../../base/text";
import { usesEngine } from "../../project/engines";
import type { Engine } from "../../project/supported";
import type { SourceFile } from "../../project/workspace";
import type { Problem } from "../problem";
import { catalogFor } from "../schemas";
import {
  type Change,
  type CompletionContext,
  type Group,
  NOTHING,
  type Reading,
  type Setting,
  type Source,
} from "../setting";
import { removeSpan } from "./comments";
import { hasUnclearQuotes, withKeptQuotes } from "./spark-quotes";
import { type Assignment, assignmentsIn, type Operand } from "../../syntax/sql/assignments";
import { type SetFault, setFaultsIn } from "../../syntax/sql/set-forms";
import { sqlTokensIn } from "../../syntax/sql/tokens";

const FLINK_KEY =
  /^(?:execution|pipeline|table\.(?:exec|optimizer|local-time-zone|dml-sync|sql-dialect)|sql-client|sql-gateway|state\.(?:backend|checkpoints|savepoints)|restart-strategy|parallelism\.default|taskmanager|jobmanager)(?:\.|$)/;
const FLINK_DDL = /'connector'\s*=|\bWATERMARK\s+FOR\b|\bSTATEMENT\s+SET\b/i;
const TEMPLATED = /\$[{(A-Za-z_]|\{[{%]|<%|%\(|^\{\w*\}$|^<[\w -]+>$|^@\w+@$/;

/**
 * Tells the engine of each statement. Other databases have SET too, but none of them puts a key in
 * single quotes.
 */
function judge(
  file: SourceFile,
  all: readonly Assignment[],
): (assignment: Assignment) => Engine | undefined {
  const hasFlinkKey = all.some(
    ({ key }) => FLINK_KEY.test(key.text) && (key.quote === "'" || usesEngine(file, "flink")),
  );
  const isFlink = hasFlinkKey || FLINK_DDL.test(file.text);
  return ({ key }) => {
    if (key.text.startsWith("spark.") && key.quote !== "'") return isFlink ? undefined : "spark";
    return isFlink || (key.quote === "'" && usesEngine(file, "flink")) ? "flink" : undefined;
  };
}

function rewrite(file: SourceFile, { start, end, quote }: Operand, value: string): Change {
  if (!quote && /[;'\r\n]|--/.test(value)) return undefined;
  return [
    { file: file.path, start, end, text: quote ? value.replaceAll(quote, quote + quote) : value },
  ];
}

function addition(
  { path: file, text }: SourceFile,
  engine: Engine,
  before: number,
  key: string,
  value: string,
): Change {
  if (engine === "spark" && /[;\r\n]|--/.test(value)) return undefined;
  const lines = new Lines(text);
  const indent = /^[ \t]*/.exec(lines.content(lines.position(before).line))?.[0] ?? "";
  const pair =
    engine === "spark" ? `${key}=${value}` : `'${key}' = '${value.replaceAll("'", "''")}'`;
  return [{ file, start: before, end: before, text: `SET ${pair};${lines.eol}${indent}` }];
}

function problemOf({ path: file }: SourceFile, fault: SetFault): Problem {
  const { cause, key, value, start, end, repair: edit } = fault;
  const span = { start, end };
  const change = (): Change => edit && [{ file, ...edit }];
  if (cause === "quoted-key" || cause === "quoted-value") {
    const part = cause === "quoted-key" ? "key" : "value";
    return { kind: "misread", span, cause: "quotes-in-set", key, part, repair: { change } };
  }
  const repair = { safe: true, change };
  return { kind: "syntax", span, cause: "set-statement", form: cause, key, value, repair };
}

/** Hive's dialect has a SET of its own. */
function flinkProblems(file: SourceFile, all: readonly Assignment[], isFlink: boolean): Problem[] {
  const hasHive =
    all.some(({ key }) => key.text === "table.sql-dialect") && /\bhive\b/i.test(file.text);
  const isFlinks = (key: string): boolean =>
    FLINK_KEY.test(key) &&
    (usesEngine(file, "flink") || catalogFor(file, "flink").find(key) !== undefined);
  return setFaultsIn(file.text, sqlTokensIn(file.text))
    .filter(({ key, cause }) => {
      if (cause === "unquoted-value") return isFlink || usesEngine(file, "flink") || isFlinks(key);
      return !hasHive && (isFlink || isFlinks(key));
    })
    .map((fault) => problemOf(file, fault));
}

function groupOf(file: SourceFile, schema: Engine, assignments: readonly Assignment[]): Group {
  const settings: Setting[] = [];
  const span = { start: assignments[0]?.start ?? 0, end: assignments.at(-1)?.end ?? 0 };
  const timing = schema === "spark" ? "session" : "start";
  // A script runs in a session that has settings of its own.
  const group: Group = {
    file,
    schema,
    medium: "sql",
    timing,
    span,
    settings,
    open: true,
    unguardedEdits: { add: (key, value) => addition(file, schema, span.start, key, value) },
  };
  const uses = new Map<string, number>();
  for (const { key } of assignments) uses.set(key.text, (uses.get(key.text) ?? 0) + 1);
  for (const assignment of assignments) {
    const { key, value: written, resets } = assignment;
    const value = written && schema === "spark" ? withKeptQuotes(written, file.text) : written;
    if ((!value && !resets) || !/^[\w.-]+$/.test(key.text)) continue;
    // Flink keeps backticks in the key, so the key that is meant is not set.
    if (schema === "flink" && key.quote === "`") continue;
    const unclear =
      !value ||
      TEMPLATED.test(value.text) ||
      (schema === "spark"
        ? hasUnclearQuotes(file, value)
        : key.quote !== value.quote && value.quote !== "'");
    const setting: Setting = {
      group,
      key: key.text,
      keySpan: { start: key.start, end: key.end },
      value: unclear ? undefined : value.text,
      valueSpan: { start: (value ?? key).start, end: (value ?? key).end },
      conditional: resets || uses.get(key.text) !== 1,
      unguardedEdits: {
        rename: (name) => rewrite(file, key, name),
        setValue: (text) => value && rewrite(file, value, text),
        remove: () => removeSpan(file, assignment, "sql"),
      },
    };
    settings.push(setting);
  }
  return group;
}

function read(file: SourceFile): Reading {
  if (!/\b(?:re)?set\s*['"`\s][\w-]+\./i.test(file.text)) return NOTHING;
  const all = assignmentsIn(file.text);
  const engineOf = judge(file, all);
  const of = (engine: Engine): Assignment[] => all.filter((each) => engineOf(each) === engine);
  return {
    groups: (["flink", "spark"] as const)
      .map((engine) => groupOf(file, engine, of(engine)))
      .filter(({ settings }) => settings.length > 0),
    problems: flinkProblems(file, all, of("flink").length > 0 || FLINK_DDL.test(file.text)),
  };
}

/**
 * Reads up to the cursor only, with a letter in its place: an open quote or an empty key then does
 * no harm.
 */
function completionContextAt(file: SourceFile, offset: number): CompletionContext | undefined {
  const { text } = file;
  const typed = assignmentsIn(`${text.slice(0, offset)}x`).at(-1);
  const operand = typed?.value ?? typed?.key;
  if (!typed || !operand || !contains(operand, offset + 1)) return undefined;
  const startsSparkKey =
    !typed.key.quote &&
    "spark.".startsWith(text.slice(typed.key.start, offset)) &&
    usesEngine(file, "spark");
  const schema =
    judge(file, [...assignmentsIn(text), typed])(typed) ?? (startsSparkKey ? "spark" : undefined);
  if (!schema) return undefined;
  const end = offset + (/^[\w.-]*/.exec(text.slice(offset))?.[0].length ?? 0);
  const completionContext = {
    schema,
    medium: "sql",
    span: { start: operand.start, end },
    prefix: "",
  } as const;
  if (typed.value) return { ...completionContext, key: typed.key.text, separator: "" };
  return {
    ...completionContext,
    separator: operand.quote || typed.resets || /^\s*=/.test(text.slice(end)) ? "" : "=",
  };
}

export const sqlSource: Source = { read, completionContextAt };
