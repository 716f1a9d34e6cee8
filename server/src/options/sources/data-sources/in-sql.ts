// The options of a table or a view that Spark SQL declares, in a script or in a string of code.
import { contains, locate, type Span } from "../../../base/text";
import { Fragment } from "../../../documents/fragment";
import { hasHole, mask } from "../../../documents/templates";
import type { SourceFile } from "../../../project/workspace";
import type { Operand } from "../../../syntax/sql/assignments";
import { type OptionsClause, optionsClausesIn } from "../../../syntax/sql/source-options";
import type { Change, CompletionContext, Group, Reading, SchemaId, Setting } from "../../setting";
import { formatNamed, sourceSchemaId } from "../../spark-sources/variant";

export const OPTIONS_CLAUSE = /\boptions\b/i;

function schemaOf({ format }: OptionsClause): SchemaId {
  return sourceSchemaId({ format: formatNamed(format), use: "table", form: "open" });
}

/** Spark fills in variables, and applies escapes that are not worked out here. */
function isPlain(operand: Operand | undefined): operand is Operand {
  return operand !== undefined && !hasHole(operand.text) && !/[\\{]/.test(operand.text);
}

function groupOf(file: SourceFile, sql: Fragment, clause: OptionsClause): Group[] {
  const inFile = (span: Span): Span | undefined => {
    const place = sql.locate(span);
    return place?.file === file.path ? place : undefined;
  };
  const rewrite = (operand: Operand | undefined, text: string): Change => {
    const fits = operand?.quote ? /^[^'"`\\]*$/ : /^\w[\w.]*$/;
    const edit = operand && fits.test(text) ? sql.edit(operand, text) : undefined;
    return edit && [edit];
  };
  const span = inFile(clause);
  if (!span || formatNamed(clause.format) === "other") return [];
  const settings: Setting[] = [];
  const group: Group = {
    file,
    schema: schemaOf(clause),
    medium: "sql",
    timing: "start",
    span,
    settings,
    open: true,
    unguardedEdits: { add: () => undefined },
  };
  const isSet = (name: string): boolean =>
    clause.items.some(({ key }) => key.text.toLowerCase() === name.toLowerCase());
  for (const { key, value } of clause.items) {
    const keySpan = inFile(key);
    if (!keySpan || !isPlain(key)) continue;
    const valueSpan = value && inFile(value);
    settings.push({
      group,
      key: key.text,
      keySpan,
      value: valueSpan && isPlain(value) ? value.text : undefined,
      valueSpan: valueSpan ?? keySpan,
      unguardedEdits: {
        rename: (name) => (isSet(name) ? undefined : rewrite(key, name)),
        setValue: (text) => rewrite(value, text),
        remove: () => undefined,
      },
    });
  }
  return [group];
}

export function optionGroupsIn(file: SourceFile, sql: Fragment): Group[] {
  if (!OPTIONS_CLAUSE.test(sql.text)) return [];
  return optionsClausesIn(sql.text).flatMap((clause) => groupOf(file, sql, clause));
}

export function readScriptOptions(file: SourceFile): Reading {
  if (!OPTIONS_CLAUSE.test(file.text)) return { groups: [], problems: [] };
  const { text } = mask(file.text);
  const place = locate(file.path, { start: 0, end: text.length });
  const sql = new Fragment([
    { kind: "plain", text, ...place, quoting: { escape: (each) => each } },
  ]);
  return { groups: optionGroupsIn(file, sql), problems: [] };
}

/** Reads up to the cursor only, with a letter in its place. */
export function optionContextInScript(
  { text }: SourceFile,
  offset: number,
): CompletionContext | undefined {
  const clause = optionsClausesIn(`${text.slice(0, offset)}x`).at(-1);
  const item = clause?.items.at(-1);
  const operand = item?.value ?? item?.key;
  if (!clause || !item || !operand || !contains(operand, offset + 1)) return undefined;
  const end = offset + (/^[\w.]*/.exec(text.slice(offset))?.[0].length ?? 0);
  return {
    schema: schemaOf(clause),
    medium: "sql",
    span: { start: operand.start, end },
    key: item.value && item.key.text,
    prefix: "",
    separator: "",
  };
}
