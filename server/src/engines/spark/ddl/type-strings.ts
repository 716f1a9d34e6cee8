// The strings that Java, Scala and Python code gives to Spark as a type or a schema.
import { mayMention } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import { callsNamedLike, callsTo } from "../../../semantic/apis/calls";
import { SPARK_TYPE_STRINGS } from "../../../semantic/apis/spark-type-strings";
import { parsed } from "../../../semantic/classpath/classes";
import type { Call } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { TYPE_TAKERS, typeArgumentsIn } from "../python/type-arguments";
import type { DdlForm } from "./parse";

export interface TypeString {
  readonly expr: Expr;
  readonly form: DdlForm;
}

/** A chain of calls is followed no further than this. */
const MAX_LINKS = 50;
const COLUMN_MAKER = /^(?:col|column|lit|expr|when|\$)$/;

function isSparks({ receiver }: Call): boolean {
  return receiver.kind === "class" && receiver.name.startsWith("org.apache.spark.sql.");
}

/** Tells whether `cast` is that of a `Column`, also where the chain before it has no known type. */
function castsColumn(typed: TypedFile, call: Call): boolean {
  if (call.receiver.kind !== "unknown") return SPARK_TYPE_STRINGS.cast.has(call);
  let link: Expr | undefined = call.expr;
  for (let links = 0; link?.kind === "call" && links < MAX_LINKS; links++) {
    const made = typed.calls.get(link);
    if (made?.method?.owner.source?.unit === typed.unit) return false;
    if (COLUMN_MAKER.test(link.name) || (made && isSparks(made))) return true;
    link = link.target && originOf(typed, link.target).expr;
  }
  const parent = typed.parents.get(call.expr);
  return parent?.kind === "call" && /^(?:withColumn|select|as|alias)$/.test(parent.name);
}

function inJvmCode(file: SourceFile): TypeString[] {
  const { cast, schema, fromDdl, addField } = SPARK_TYPE_STRINGS;
  const argument = (position: number, form: DdlForm) => (call: Call) =>
    call.expr.args.slice(position, position + 1).map((expr) => ({ expr, form }));
  const casts = callsNamedLike(file, cast).filter(
    (call) => call.expr.args.length === 1 && castsColumn(typedFileOf(parsed(file)), call),
  );
  return [
    ...casts.flatMap(argument(0, "type")),
    ...[...callsTo(file, schema), ...callsTo(file, fromDdl)].flatMap(argument(0, "schema")),
    ...callsTo(file, addField).flatMap(argument(1, "type")),
  ];
}

/** Returns the arguments that Spark parses if they are strings. */
export function typeStringsIn(file: SourceFile): TypeString[] {
  if (file.language !== "python") return inJvmCode(file);
  const all = mayMention(file, TYPE_TAKERS) ? typeArgumentsIn(typedFileOf(parsed(file))) : [];
  return all.flatMap(({ expr, takes }) =>
    takes === "type" || takes === "schema" ? { expr, form: takes } : [],
  );
}
