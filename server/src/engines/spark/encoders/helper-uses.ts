// A generic helper, such as `def load[T: Encoder]`, encodes whatever its callers give it.
import { locate } from "../../../base/text";
import { mayMention } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import { callsOfMethod } from "../../../semantic/apis/calls";
import { parsed } from "../../../semantic/classpath/classes";
import type { Method } from "../../../semantic/symbols/symbols";
import { partsOf, substitute, symbolOf } from "../../../semantic/symbols/types";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { NameSet } from "../../../syntax/tokens";
import { implicitEncoderFor } from "./given-encoders";
import type { EncoderUse } from "./uses";

/** Returns the method whose type parameters a use's type is made of. */
export function helperOf({ type, call }: EncoderUse): Method | undefined {
  const { member } = call.place;
  if (member.kind !== "method") return undefined;
  const isOwn = member.typeParams.some((variable) => partsOf(type).includes(variable));
  return isOwn ? member : undefined;
}

/** Returns what a use in a helper amounts to at each of a file's calls to that helper. */
export function usesThroughHelper(use: EncoderUse, file: SourceFile): EncoderUse[] {
  const helper = helperOf(use);
  if (!helper || !mayMention(file, new NameSet([helper.name]))) return [];
  const explicit = helper.stub?.lists?.reduce((sum, length) => sum + length, 0) ?? Infinity;
  return callsOfMethod(typedFileOf(parsed(file)), helper).flatMap((call) => {
    const type = substitute(use.type, call.bindings);
    const isOwnClass = partsOf(type).some((part) => symbolOf(part)?.source);
    if (!isOwnClass || call.expr.kind !== "call" || call.expr.args.length > explicit) return [];
    const given = use.isFromCaller ? implicitEncoderFor(type, call, file) : [use];
    const at = locate(file.path, call.expr.nameSpan);
    const { stages } = use;
    return given.map(({ style }): EncoderUse => {
      return { type, style, file, call, at, role: "type-argument", stages };
    });
  });
}
