// What the titles of unsafe fixes say of a change from Kryo to one of Flink's own serializers.
import { hasMapOrSet } from "../../engines/flink/types/ordered";
import { listInWords } from "../../engines/flink/types/wording";
import { partsOf, type Type } from "../../semantic/symbols/types";

export const STRANDS_STATE = "unsafe: state that Kryo wrote will not restore";

/** Returns the risks of describing a type with `Types`, for the title of a fix. */
export function nativeRisks(type: Type): string {
  const hasElements = partsOf(type).some(
    (part) => part.kind === "class" && part.name.startsWith("java.util.") && part.args.length > 0,
  );
  const risks = [
    STRANDS_STATE,
    hasElements && "elements must not be null",
    hasMapOrSet(type) && "maps and sets keep no order",
  ];
  return risks.filter(Boolean).join("; ");
}

/**
 * Returns the risks of making a class a POJO. `exposed` are the fields that were hidden and can now
 * be read.
 */
export function pojoRisks(exposed: readonly string[]): string {
  if (exposed.length === 0) return STRANDS_STATE;
  return `${STRANDS_STATE}; Jackson and its kin will expose ${listInWords(exposed, 6)}`;
}
