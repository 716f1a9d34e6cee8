// The types that the connectors' own schemas and formats ask the extractor for.
import { locate } from "../../../base/text";
import { FLINK } from "../../../semantic/apis/flink";
import { asSuper } from "../../../semantic/symbols/hierarchy";
import { erasure, symbolOf } from "../../../semantic/symbols/types";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { classArgument } from "../../../semantic/values";
import { RESULT_TYPE_QUERYABLE } from "../names";
import { nameSpanOf, typeArgumentOf } from "../operators";
import type { TypeUse } from "./use";

const KAFKA_DESERIALIZER = "org.apache.kafka.common.serialization.Deserializer";

export const SCHEMA_APIS = [FLINK.newJsonTreeSchema, FLINK.kafkaValueOnly, FLINK.csvFormatForPojo];

export function schemaUses(typed: TypedFile, call: Call): TypeUse[] {
  const produced = producedBy(typed, call);
  if (!produced) return [];
  const at = locate(typed.unit.path, nameSpanOf(call));
  const role = "the type that this schema produces";
  return [{ ...produced, at, role, evidence: "extracted", isDefault: true }];
}

function producedBy(typed: TypedFile, call: Call): Pick<TypeUse, "type" | "hierarchy"> | undefined {
  const { expr, receiver } = call;
  if (FLINK.newJsonTreeSchema.has(call)) {
    // A subclass may answer for its type itself.
    const isPlain = expr.kind === "new" && !expr.body;
    const type = isPlain ? asSuper(receiver, RESULT_TYPE_QUERYABLE)?.args[0] : undefined;
    return type && { type };
  }
  const named = classArgument(typed, expr.args[0]);
  if (FLINK.csvFormatForPojo.has(call)) return named && { type: erasure(named) };
  const deserializer = symbolOf(named);
  return deserializer && typeArgumentOf(deserializer, KAFKA_DESERIALIZER, 0);
}
