// The functions that a file hands to operators, and that Java serialization surely refuses.
import { memo } from "../../base/memo";
import { callsTo } from "../../semantic/apis/calls";
import { FLINK } from "../../semantic/apis/flink";
import type { Call } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { type Obstacle, obstacleIn } from "../../semantic/serialization/serializable";
import { isSubtype } from "../../semantic/symbols/hierarchy";
import type { Expr } from "../../syntax/facts";
import { parsed } from "../../semantic/classpath/classes";
import type { SourceFile } from "../../project/workspace";
import { FUNCTION } from "./names";
import { isInBrokenMember } from "../../semantic/damage";

export interface Unshippable extends Obstacle {
  readonly call: Call;
  readonly argument: Expr;
}

export const unshippableIn = memo((file: SourceFile): Unshippable[] => {
  const calls = callsTo(file, FLINK.addOperator);
  if (calls.length === 0) return [];
  const typed = typedFileOf(parsed(file));
  const found = calls.flatMap((call) =>
    call.expr.args.flatMap((argument) => {
      const obstacle = obstacleOf(file, typed, argument);
      return obstacle ? { ...obstacle, call, argument } : [];
    }),
  );
  return found.filter(({ argument }) => !isInBrokenMember(typed.unit, argument));
});

function obstacleOf(file: SourceFile, typed: TypedFile, expr: Expr): Obstacle | undefined {
  const type = typed.typeOf(expr);
  if (!isSubtype(type, FUNCTION)) return undefined;
  // Flink's ClosureCleaner sets the outer instance of an inner class to null where the class does
  // not use it.
  const obstacle = obstacleIn(file.workspace, type, { typed, expr }, { followsOuter: false });
  return obstacle?.path.length ? obstacle : undefined;
}
