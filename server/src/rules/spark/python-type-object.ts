import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import { sqlClassOf } from "../../engines/spark/python/code";
import {
  ATOMIC_CLASSES,
  TYPE_TAKERS,
  type TypeArgument,
  typeArgumentsIn,
} from "../../engines/spark/python/type-arguments";
import { fixBy } from "../../fixes/fix";
import { mayMention } from "../../project/identifiers";
import { filesWhereText } from "../../project/assumption";
import type { SourceFile } from "../../project/workspace";
import { namesPySpark } from "../../semantic/apis/python";
import { parsed } from "../../semantic/classpath/classes";
import { constantOf } from "../../semantic/constants";
import { dottedNameOf, memberOf } from "../../semantic/typing/python/dotted-names";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { originOf } from "../../semantic/values";
import type { Report, Rule } from "../rule";

const FOR_BUILT_INS = new Map([
  ["str", "StringType()"],
  ["int", "LongType()"],
  ["float", "DoubleType()"],
  ["bool", "BooleanType()"],
]);

function reportsFor(typed: TypedFile, { expr, operation, takes }: TypeArgument): Report[] {
  const at = locate(typed.unit.path, expr);
  const needs = `${operation} needs a DataType object, and raises an error for`;
  if (takes === "object" && typeof constantOf(typed, expr) === "string")
    return [{ at, message: `${needs} a string: write a type such as StringType()` }];
  const origin = originOf(typed, expr);
  if (origin.expr.kind === "call") return [];
  const builtIn = memberOf("builtins", dottedNameOf(origin.typed, origin.expr)) ?? "";
  const meant = FOR_BUILT_INS.get(builtIn);
  if (meant) return [{ at, message: `${needs} Python's ${builtIn}: write ${meant}` }];
  const name = sqlClassOf(origin.typed, origin.expr);
  if (!name?.endsWith("Type")) return [];
  const canCall = ATOMIC_CLASSES.has(name) && origin.expr === expr;
  const edits = canCall ? [{ ...at, start: at.end, text: "()" }] : undefined;
  // Without arguments, a decimal has no digits after the point.
  const isGuess = name === "DecimalType";
  const title = `Write ${name}()${isGuess ? " (which keeps no fraction)" : ""}`;
  return [
    {
      at,
      message: `${needs} the class ${name}: add the parentheses, as in ${name}()`,
      fixes: () => fixBy(title, !isGuess, edits),
    },
  ];
}

const filesWithTypes = filesWhereText(
  (file) => namesPySpark(file) && mayMention(file, TYPE_TAKERS),
);

const reportsIn = memo((file: SourceFile): Report[] => {
  const typed = typedFileOf(parsed(file));
  return typeArgumentsIn(typed).flatMap((argument) => reportsFor(typed, argument));
});

function schema(type: string): string {
  return `from pyspark.sql.types import StringType, StructField, StructType

schema = StructType([StructField("name", ${type})])
`;
}

export const pythonTypeObject: Rule = {
  id: "spark/python-type-object",
  severity: "error",
  failures: [
    /should be an instance of <class 'pyspark\.sql\.types\.DataType'>/,
    /Argument `\w+` should be (?:a )?DataType or str/,
    { pattern: /AssertionError/, needsFrame: true },
  ],
  docs: {
    summary: "PySpark is given a class, such as `StringType`, where it needs a type object.",
    why: "In Scala `StringType` is an object, but in Python it is a class. `udf`, `cast`, `StructField`, `ArrayType` and `MapType` raise an error for it, and for Python's own `str` or `int`. The last three refuse a type's name as a string too.",
    example: { file: "job.py", bad: schema("StringType"), good: schema("StringType()") },
    fixes: "Adding the parentheses is safe, except for `DecimalType`, whose digits are a guess.",
  },
  check: (workspace) => filesWithTypes(workspace).flatMap(reportsIn),
};
