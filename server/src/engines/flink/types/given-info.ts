// The type information that an argument stands for.
import type { SourceFile } from "../../../project/workspace";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { classArgument, makerOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { TYPE_INFORMATION } from "../names";
import { infoFor } from "../state/descriptors";
import { describedInfo } from "./factories";
import type { TypeInfo } from "./type-info";

/**
 * Returns what a `Class`, a `TypeInformation` or a serializer made from one amounts to. Any other
 * serializer is unknown.
 */
export function infoOfArgument(file: SourceFile, start: TypedFile, argument: Expr): TypeInfo {
  const { typed, expr } = makerOf(start, argument);
  const named = classArgument(typed, expr);
  if (named) return infoFor(file, named);
  const describer =
    expr.kind === "call" && expr.name === "createSerializer" ? expr.target : undefined;
  const value =
    describer && isSubtype(typed.typeOf(describer), TYPE_INFORMATION)
      ? makerOf(typed, describer)
      : { typed, expr };
  return describedInfo(value, (type) => infoFor(file, type));
}
