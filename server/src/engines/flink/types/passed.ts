// The types that reach Flink through a helper or a generic class, as the `Class` or the function
// that a caller passes to it. Each counts at the caller's argument, and in the caller's job.
import { memo } from "../../../base/memo";
import { locate } from "../../../base/text";
import type { SourceFile } from "../../../project/workspace";
import { callsTo } from "../../../semantic/apis/calls";
import { FLINK } from "../../../semantic/apis/flink";
import { parsed } from "../../../semantic/classpath/classes";
import { isInBrokenMember } from "../../../semantic/damage";
import { valuesPassedFor } from "../../../semantic/passed-values";
import { erasure, isClass } from "../../../semantic/symbols/types";
import type { Call } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { classArgument } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { passedFunctionUses } from "../operators";
import { classRoleOf, extractingCallsIn, isWhole } from "./extractions";
import type { PassedUse } from "./use";

const TESTS_CLASS = new Set(["equals", "isAssignableFrom", "isAnnotationPresent", "containsKey"]);

/** Returns the uses that come about in a file's helpers. */
export const usesPassedTo = memo((file: SourceFile): readonly PassedUse[] => {
  const unit = parsed(file);
  const isIntact = (call: Call): boolean => isWhole(call) && !isInBrokenMember(unit, call.expr);
  return [
    ...extractingCallsIn(file).flatMap((call) => passedClassUses(file, call)),
    ...callsTo(file, FLINK.addOperator)
      .filter(isIntact)
      .flatMap((call) => passedFunctionUses(file, call)),
  ];
});

function passedClassUses(file: SourceFile, call: Call): PassedUse[] {
  const typed = typedFileOf(parsed(file));
  const role = classRoleOf(typed, call);
  if (role === undefined) return [];
  return call.expr.args
    .filter((expr) => isClass(typed.typeOf(expr), "java.lang.Class") && !isTested(typed, expr))
    .flatMap((expr) => valuesPassedFor(file.workspace, { typed, expr }))
    .flatMap((passed): PassedUse[] => {
      const type = classArgument(passed.typed, passed.expr);
      if (!type) return [];
      const at = locate(passed.file.path, passed.expr);
      return [{ file: passed.file, use: { type: erasure(type), at, role, evidence: "extracted" } }];
    });
}

/** Tells whether the code asks which class it has, and so may treat some in another way. */
function isTested(typed: TypedFile, expr: Expr): boolean {
  const holder = typed.references.get(expr);
  const bodies = typed.bodiesAt(expr.start);
  const mentions = holder ? bodies.flatMap((body) => body.mentionsOf(holder)) : [];
  return mentions.some((mention) => {
    const parent = typed.parents.get(mention);
    if (parent?.kind === "operator") return parent.operator !== "+";
    return parent?.kind === "choice" || (parent?.kind === "call" && TESTS_CLASS.has(parent.name));
  });
}
