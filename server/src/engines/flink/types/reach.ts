// Which types one file brings to Flink, and how.
import { memo } from "../../../base/memo";
import { callsIn, callsTo } from "../../../semantic/apis/calls";
import { FLINK } from "../../../semantic/apis/flink";
import type { Call } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { ScalaClass } from "../../../semantic/symbols/scala-class";
import { partsOf, symbolOf, type Type } from "../../../semantic/symbols/types";
import { parsed } from "../../../semantic/classpath/classes";
import { isScala } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import { operatorTypes } from "../operators";
import { derivations, scalaApiFor } from "./scala-api";
import type { Erasure, TypeUse } from "./use";
import { extractingCallsIn, extractions, isWhole } from "./extractions";
import { functionClassUses, streamDeclarations } from "./declarations";
import { isInBrokenMember } from "../../../semantic/damage";

export interface Reach {
  readonly uses: readonly TypeUse[];
  readonly erasures: readonly Erasure[];
  /** Each `new OutputTag<>("id")` that has neither a body nor a type. */
  readonly untypedTags: readonly Call[];
}

export const reachOf = memo((file: SourceFile): Reach => {
  const typed = typedFileOf(parsed(file));
  // A half-typed statement may have lost the `returns` or the argument that gives the type.
  const isIntact = ({ expr }: Call): boolean => !isInBrokenMember(typed.unit, expr);
  const operators = callsTo(file, FLINK.addOperator).filter(isWhole);
  const fromOperators = operators.flatMap((call) => operatorTypes(file, call));
  const operatorUses = fromOperators
    .flatMap((each) => (each.kind === "typed" ? each.use : []))
    .map((use): TypeUse =>
      use.operator && !isIntact(use.operator.call) ? { ...use, evidence: "declared" } : use,
    );
  const extracting = extractingCallsIn(file);
  const forExtractor = [
    ...operatorUses,
    ...extracting.flatMap((call) => extractions(file, call)),
    ...functionClassUses(file),
    ...streamDeclarations(file),
  ].filter((use) => use.evidence !== "declared" || !mayBeDerived(file, use.type));
  const scalaCalls = isScala(file) ? callsIn(typed.bodies()).filter(isWhole).filter(isIntact) : [];
  return {
    uses: [...forExtractor, ...scalaCalls.flatMap((call) => derivations(file, call))],
    erasures: fromOperators.flatMap((each) =>
      each.kind === "erased" && isIntact(each.erasure.operator.call) ? each.erasure : [],
    ),
    untypedTags: extracting.filter((call) => isUntypedTag(call) && isIntact(call)),
  };
});

function isUntypedTag(call: Call): boolean {
  const { expr } = call;
  return (
    FLINK.newOutputTag.has(call) && expr.kind === "new" && !expr.body && expr.args.length === 1
  );
}

/**
 * Where a Scala API is in use, a declaration does not tell that the extractor ever sees the type.
 */
function mayBeDerived(file: SourceFile, type: Type): boolean {
  const touchesScala =
    isScala(file) || partsOf(type).some((part) => symbolOf(part) instanceof ScalaClass);
  return touchesScala && scalaApiFor(file) !== undefined;
}
