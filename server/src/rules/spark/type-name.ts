import { closest, distance } from "fastest-levenshtein";
import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import type { Version } from "../../base/version";
import {
  type DdlFault,
  type DdlForm,
  parseDdl,
  SIMPLE_TYPE_NAMES,
} from "../../engines/spark/ddl/parse";
import { type TypeString, typeStringsIn } from "../../engines/spark/ddl/type-strings";
import { fixBy } from "../../fixes/fix";
import { engineVersion } from "../../project/engines";
import { inFocus } from "../../project/outline";
import { filesWhereText } from "../../project/assumption";
import type { SourceFile } from "../../project/workspace";
import { namesPySpark } from "../../semantic/apis/python";
import { sparkFiles } from "../../semantic/apis/spark";
import { parsed } from "../../semantic/classpath/classes";
import { fragmentOf } from "../../semantic/strings";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { oncePerPlace, type Report, type Rule } from "../rule";
import { pythonExample } from "./shared/python-example";

/** The names of other systems that can mean only one of Spark's types. */
const SAME_TYPES = new Map(
  Object.entries({
    str: "string",
    text: "string",
    bool: "boolean",
    int16: "smallint",
    int32: "int",
    int64: "bigint",
    float32: "float",
    float64: "double",
  }),
);
const SIMILAR_TYPES = new Map(
  Object.entries({
    datetime: "timestamp",
    number: "decimal",
    bytes: "binary",
    blob: "binary",
    uuid: "string",
    object: "string",
  }),
);

function replacementFor(written: string): { name: string; safe: boolean } | undefined {
  const name = written.toLowerCase();
  const same = SAME_TYPES.get(name);
  if (same) return { name: same, safe: true };
  const stem = name.replace(/type$/, "");
  const near = closest(stem, SIMPLE_TYPE_NAMES);
  const isNear = distance(stem, near) <= (stem.length > 4 ? 2 : 1);
  const guess = SIMILAR_TYPES.get(name) ?? (isNear ? near : undefined);
  return guess === undefined ? undefined : { name: guess, safe: false };
}

function describe(
  fault: DdlFault,
  form: DdlForm,
  version: Version,
  replacement: string | undefined,
): string {
  if (fault.kind === "refused") return `Spark cannot parse this type: ${fault.reason}`;
  if (fault.kind === "newer type")
    return `Spark ${version} has no type ${fault.name}, which came with ${fault.since}`;
  const otherwise =
    form === "schema"
      ? 'a schema reads like "id int, name string"'
      : "the types include string, int and double";
  const advice = replacement ? `write ${replacement}` : otherwise;
  return `Spark has no type "${fault.name}", so this throws a ParseException: ${advice}`;
}

function reportsFor(file: SourceFile, { expr, form }: TypeString): Report[] {
  const fragment = fragmentOf(typedFileOf(parsed(file)), expr);
  const { version } = engineVersion(file, "spark");
  const { fault } = parseDdl(fragment.text, form, version);
  if (!fault) return [];
  const replacement = fault.kind === "unknown type" ? replacementFor(fault.name) : undefined;
  const written = fragment.locate(fault);
  const report: Report = {
    at: written?.file === file.path ? written : locate(file.path, expr),
    message: describe(fault, form, version, replacement?.name),
    fixes: () => {
      // A constant may serve another library too.
      const edit = replacement && expr.kind === "literal" && fragment.edit(fault, replacement.name);
      if (!edit) return [];
      const note = replacement.safe ? "" : " (a guess at the type that was meant)";
      return fixBy(`Use ${replacement.name}${note}`, replacement.safe, [edit]);
    },
  };
  return [report];
}

const reportsIn = memo((file: SourceFile) =>
  oncePerPlace(typeStringsIn(file).flatMap((each) => reportsFor(file, each))),
);

const pythonFiles = filesWhereText(namesPySpark);

export const typeName: Rule = {
  id: "spark/type-name",
  severity: "error",
  failures: [
    /Unsupported data type "(\w+)/,
    /INCOMPLETE_TYPE_DEFINITION|DATATYPE_MISSING_SIZE|DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION/,
    { pattern: /ParseException|PARSE_SYNTAX_ERROR/, needsFrame: true },
  ],
  docs: {
    summary: "A type or a schema is given as a string that Spark cannot parse.",
    why: "Spark parses the string of `cast`, `schema`, `fromDDL`, `createDataFrame`, `from_json` and a Python UDF's `returnType` as SQL. It throws for a name such as `str` or `bool`, for `varchar` without a length, and for `array` without its element type.",
    example: {
      file: "job.py",
      bad: pythonExample('spark.range(3).select(F.col("id").cast("str"))'),
      good: pythonExample('spark.range(3).select(F.col("id").cast("string"))'),
    },
    fixes:
      "Replacing a name that can mean only one type, such as `str`, is safe. The nearest name to a misspelled one is a guess, and so unsafe.",
    limits:
      "It reports the first fault of a string. It is silent on a string that is partly computed or holds a comment, on a schema in JSON, and on the types in SQL statements.",
  },
  check: (workspace) =>
    [...inFocus(workspace, sparkFiles), ...pythonFiles(workspace)].flatMap(reportsIn),
};
