// Spark's "Task not serializable".
import { makeSerializable } from "../../fixes/spark/make-serializable";
import { fieldLocation } from "../../engines/flink/types/fallbacks";
import { isSubtype } from "../../semantic/symbols/hierarchy";
import { is } from "../../semantic/symbols/symbols";
import { selfType } from "../../semantic/symbols/types";
import {
  closureNotSerializable as rule,
  reportOf,
} from "../../rules/spark/closure-not-serializable";
import { changesCapture, type ClosureFault, closureFaultsIn } from "../../engines/spark/closures";
import { linesOf } from "../../project/lines";
import type { SourceFile } from "../../project/workspace";
import { declarationOf } from "../../semantic/symbols/locations";
import { classNamed, fieldNamed, fileOfFrame } from "../code";
import type { Failure } from "../failure";
import { followReports, onFrame, type Placed, type Placer } from "../placement";
import { placePredicted } from "../predicted";

/** What the rule finds by itself in the call that failed. */
function foreseen(file: SourceFile, { frames: [frame], className }: Failure): ClosureFault[] {
  if (!frame) return [];
  const lineAt = (offset: number): number => linesOf(file).position(offset).line + 1;
  return closureFaultsIn(file)
    .filter(
      ({ call: { expr } }) => lineAt(expr.start) <= frame.line && frame.line <= lineAt(expr.end),
    )
    .filter(({ obstacle }) => className === undefined || obstacle.type.name === className);
}

export const placeNotSerializable: Placer = (workspace, failure) => {
  const culprit = failure.className ? `a ${failure.className}, which` : "something that";
  const message = `Task not serializable: a function captures ${culprit} is not Serializable`;
  const file = failure.frames[0] && fileOfFrame(workspace, failure.frames[0]);
  const known = file ? foreseen(file, failure) : [];
  // A function may be sent far from where it is written, and other rules know this failure too.
  const { messages = [] } = failure;
  const predicted = known.length === 0 && placePredicted(workspace, { ...failure, messages });
  if (predicted) return predicted;
  const followed = followReports(
    workspace,
    rule,
    file ? known.map((fault) => reportOf(file, fault)) : [],
  );
  const isChanged = known.some(changesCapture);
  const frame = onFrame(workspace, failure, message);
  const places = (): Placed[] => {
    const symbol = classNamed(workspace, failure.className);
    const fixes = () => (symbol && !isChanged ? makeSerializable(workspace, symbol) : []);
    if (known.length > 0)
      return followed().map((each) => ({
        ...each,
        fixes: () => [...(each.fixes?.() ?? []), ...fixes()],
      }));
    const [field] = failure.fields.flatMap((name) => fieldNamed(workspace, name) ?? []);
    const use = frame()[0]?.at;
    const at = (field && fieldLocation(field)) ?? (symbol && declarationOf(symbol)) ?? use;
    const isMended =
      (field && is(field, "transient")) ||
      (symbol && isSubtype(selfType(symbol), "java.io.Serializable"));
    const related = use && use !== at ? [{ at: use, message: "the function is sent here" }] : [];
    return at ? [{ at, message, related, fixes, isMended }] : [];
  };
  return { rule, message, places };
};
