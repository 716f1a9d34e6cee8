import { atLeast } from "../../base/version";
import { holdsAvroSchema } from "../../engines/flink/types/avro";
import { compiledVersion } from "../../engines/flink/compiled-against";
import { TYPE_HINT, TYPE_INFORMATION } from "../../engines/flink/names";
import { hasMapOrSet, mayCarryOrdered } from "../../engines/flink/types/ordered";
import { setupFor } from "../../engines/flink/setup";
import type { Operator } from "../../engines/flink/types/use";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { partsOf, show } from "../../semantic/symbols/types";
import { parsed } from "../../semantic/classpath/classes";
import { engineVersion } from "../../project/engines";
import { isScala } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import type { Fix } from "../fix";
import { JavaEditor } from "../java-editor";
import { giveAvroType } from "./avro-type";
import { addToOperator } from "./operator-call";
import { nativeRisks } from "./risks";
import { addScalaReturns } from "./scala-type-information";
import { typeExpression } from "./type-expression";
import { isWritable } from "./writable";

/**
 * Tells Flink an operator's type. With `runsToday`, the job has a serializer for it already, and
 * only a native one is worth the change.
 */
export function addReturns(
  file: SourceFile,
  operator: Operator,
  runsToday: boolean,
): Fix | undefined {
  const unit = parsed(file);
  const { actual, call } = operator;
  if (!isWritable(actual, unit.facts.packageName, unit)) return undefined;
  // Extraction would leave these to Kryo, and the job would go on to fail there.
  if (partsOf(actual).some(holdsAvroSchema) && !setupFor(file, "hasKryoSerializers"))
    return giveAvroType(file, operator);
  const isOrdered =
    hasMapOrSet(actual) &&
    mayCarryOrdered(file.workspace, { typed: typedFileOf(unit), expr: call.expr });
  // A type hint leaves a collection to Kryo, which keeps its order, but only on Flink 1.
  if (
    isOrdered &&
    (runsToday || isScala(file) || atLeast(engineVersion(file, "flink").version, "2.0"))
  )
    return undefined;
  return isScala(file)
    ? addScalaReturns(file, operator, runsToday)
    : addJavaReturns(file, operator, runsToday, isOrdered);
}

function addJavaReturns(
  file: SourceFile,
  operator: Operator,
  runsToday: boolean,
  isOrdered: boolean,
): Fix | undefined {
  const { call, gives, actual, takesReturns, implicitCollector } = operator;
  const { expr, place } = call;
  const { source } = place.owner;
  const last = expr.args.at(-1);
  if (!source || !last || (!takesReturns && !/^(keyBy|where|apply)$/.test(call.name)))
    return undefined;
  const { unit, scope } = source;
  const editor = new JavaEditor(unit);
  const native = isOrdered
    ? undefined
    : typeExpression(actual, {
        editor,
        scope,
        flink: compiledVersion(file),
        mayExtract: (type) =>
          !runsToday ||
          (type !== actual && type.kind === "class" && type.symbol?.source !== undefined),
      });
  if (runsToday && (!native || gives === "key")) return undefined;
  const hint = (): string =>
    `new ${editor.name(TYPE_HINT, scope)}<${editor.type(actual, scope)}>() {}`;
  if (takesReturns) {
    const addition = {
      text: `.returns(${native ?? hint()})`,
      element: actual,
      needsTypeArgument: implicitCollector,
    };
    if (!addToOperator(editor, typedFileOf(unit), call, addition)) return undefined;
  } else {
    editor.insert(
      last.end,
      `, ${native ?? `${editor.name(TYPE_INFORMATION, scope)}.of(${hint()})`}`,
    );
  }
  const title = takesReturns
    ? `Add .returns(...) for ${show(actual)}`
    : `Pass the ${gives}'s type, ${show(actual)}`;
  return {
    title: runsToday ? `${title} (${nativeRisks(actual)})` : title,
    safe: !runsToday,
    edits: () => editor.edits(),
  };
}
