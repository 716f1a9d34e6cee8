// The results of a file's Python UDFs that do not arrive, by the way in which each UDF is run.
import { memo } from "../../../base/memo";
import { atLeast } from "../../../base/version";
import { RUN_MODULE } from "../../../documents/notebooks/magics";
import { candidateText, settingFor } from "../../../jobs/setting-for";
import { sparkJobOf } from "../../../jobs/spark-jobs";
import { groupsAround } from "../../../options/groups";
import { engineVersion } from "../../../project/engines";
import type { SourceFile } from "../../../project/workspace";
import { parsed } from "../../../semantic/classpath/classes";
import { constantOf } from "../../../semantic/constants";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import type { Expr } from "../../../syntax/facts";
import type { SqlType } from "../ddl/sql-type";
import { type PythonFunction, resultsOf } from "./code";
import { isLostWithArrow, lossOf, type Misfit, misfitsOf } from "./conversion";
import { pandasMisfitsOf } from "./pandas-results";
import { alternativesOf, type PythonClassName, pythonValueOf } from "./python-values";
import { sqlTypeOf } from "./type-arguments";
import { type PythonUdf, udfsIn } from "./udfs";

export const ARROW_KEY = "spark.sql.execution.pythonUDF.arrow.enabled";

/** How a UDF's results get to the JVM. */
export type Transport = "pickle" | "arrow" | "either";

export interface LostResult {
  readonly udf: PythonUdf;
  readonly fn: PythonFunction;
  readonly declared: SqlType;
  readonly transport: Transport;
  /** There is at least one. */
  readonly misfits: readonly Misfit[];
}

function transportFor(value: string): Transport {
  if (value === "false") return "pickle";
  return value === "true" ? "arrow" : "either";
}

/** PySpark reads the setting when it makes the UDF. */
function configuredTransport(file: SourceFile, { at }: PythonUdf): Transport {
  const late = groupsAround(file, "spark")
    .filter((group) => group.timing !== "start")
    .flatMap(({ settings }) => settings.filter(({ key }) => key === ARROW_KEY));
  const valueOf = ({ value }: (typeof late)[number]): Transport =>
    typeof value === "string" ? transportFor(value.toLowerCase()) : "either";
  const isSetBefore = late.some(
    ({ group, conditional, keySpan }) =>
      group.file === file && !conditional && keySpan.end < at.start,
  );
  const transports = new Set(late.map(valueOf));
  if (!isSetBefore) {
    if (parsed(file).facts.imports.some(({ path }) => path[0] === RUN_MODULE)) return "either";
    const { candidates, settings, mayBeSetUnread } = settingFor(sparkJobOf(file), ARROW_KEY);
    for (const each of candidates) transports.add(transportFor(candidateText(each).toLowerCase()));
    if (mayBeSetUnread || settings.some(({ value }) => value === undefined)) return "either";
  }
  return transports.size === 1 ? ([...transports][0] ?? "either") : "either";
}

function transportOf(file: SourceFile, typed: TypedFile, udf: PythonUdf): Transport {
  // `register` never uses Arrow for a plain function, and Spark 3.3 has no Arrow UDFs.
  if (udf.maker === "register" || !atLeast(engineVersion(file, "spark").version, "3.4"))
    return "pickle";
  const { args = [], argNames = [] } = udf.call?.expr ?? {};
  const useArrow = args[argNames.indexOf("useArrow")];
  if (useArrow) return transportFor(String(constantOf(typed, useArrow)));
  return configuredTransport(file, udf);
}

/** Newer versions take a function with such hints for a vectorized one. */
function hasVectorHints({ method }: PythonFunction): boolean {
  return (method?.declaration?.params ?? []).some(
    ({ type }) =>
      type?.kind === "named" &&
      /^(?:Series|DataFrame|Array|Iterator)$/.test(type.path.at(-1) ?? ""),
  );
}

const HINTED_CLASSES: readonly PythonClassName[] = ["bool", "int", "float", "str", "Decimal"];

/** A hint may be wrong, so it counts only where the code tells the class of no result. */
function hintedMisfits(fn: PythonFunction, type: SqlType): Misfit[] {
  const hint = fn.method?.declaration?.result;
  const value = HINTED_CLASSES.find((name) => hint?.kind === "named" && hint.path.at(-1) === name);
  const loss = value && lossOf(value, type);
  if (!loss) return [];
  const classOf = (expr: Expr): PythonClassName | undefined => pythonValueOf(fn.typed, expr)?.name;
  const results = resultsOf(fn)
    .flatMap(alternativesOf)
    .filter((expr) => classOf(expr) !== "None");
  if (results.some(classOf)) return [];
  return results.map((expr) => ({ expr, value, type, loss, isNested: false, isHinted: true }));
}

function hasSpreadArguments({ call }: PythonUdf): boolean {
  return (
    call?.expr.args.some((arg) => arg.kind === "operator" && /^\*/.test(arg.operator)) ?? false
  );
}

export const lostResultsIn = memo((file: SourceFile): LostResult[] => {
  const typed = typedFileOf(parsed(file));
  return udfsIn(typed).flatMap((udf): LostResult[] => {
    const { fn, maker, returnType } = udf;
    const isScalar = maker === "udf" || maker === "register";
    const isPandas = maker === "pandas_udf" && returnType !== undefined;
    if (!fn || hasSpreadArguments(udf) || !(isPandas || (isScalar && !hasVectorHints(fn))))
      return [];
    const declared: SqlType = returnType
      ? sqlTypeOf(typed, returnType, engineVersion(file, "spark").version)
      : { kind: "atomic", name: "string" };
    if (isPandas) {
      const misfits = pandasMisfitsOf(udf, fn, declared);
      return misfits.length > 0 ? [{ udf, fn, declared, transport: "arrow", misfits }] : [];
    }
    const pickled = [
      ...resultsOf(fn).flatMap((result) => misfitsOf(fn.typed, result, declared)),
      ...hintedMisfits(fn, declared),
    ];
    if (pickled.length === 0) return [];
    const transport = transportOf(file, typed, udf);
    const misfits = transport === "pickle" ? pickled : pickled.filter(isLostWithArrow);
    return misfits.length > 0 ? [{ udf, fn, declared, transport, misfits }] : [];
  });
});
