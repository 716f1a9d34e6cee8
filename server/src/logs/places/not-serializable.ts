// Spark's "Task not serializable".
import { makeSerializable } from "../../fixes/spark/make-serializable";
import { fieldLocation } from "../../flink/fallbacks";
import { isSubtype } from "../../model/hierarchy";
import { is } from "../../model/symbols";
import { selfType } from "../../model/types";
import { closureNotSerializable as rule, reportOf } from "../../rules/spark/closure-not-serializable";
import type { Report } from "../../rules/rule";
import { declarationOf } from "../../rules/spark/support";
import { closureFaultsIn } from "../../spark/closures";
import { linesOf } from "../../workspace/lines";
import type { Workspace } from "../../workspace/workspace";
import { classNamed, fieldNamed, fileOfFrame } from "../code";
import type { Failure } from "../failure";
import { followReports, onFrame, type Placed, type Placer } from "../placement";

/** What the rule finds by itself in the call that failed. */
function foreseen(workspace: Workspace, { frames: [frame], className }: Failure): Report[] {
  const file = frame && fileOfFrame(workspace, frame);
  if (!file) return [];
  const lineAt = (offset: number): number => linesOf(file).position(offset).line + 1;
  return closureFaultsIn(file)
    .filter(({ call: { expr } }) => lineAt(expr.start) <= frame.line && frame.line <= lineAt(expr.end))
    .filter(({ obstacle }) => className === undefined || obstacle.type.name === className)
    .map((fault) => reportOf(file, fault));
}

export const placeNotSerializable: Placer = (workspace, failure) => {
  const culprit = failure.className ? `a ${failure.className}, which` : "something that";
  const message = `Task not serializable: a function takes along ${culprit} is not Serializable`;
  const known = foreseen(workspace, failure);
  const followed = followReports(workspace, rule, known);
  const frame = onFrame(workspace, failure, message);
  const places = (): Placed[] => {
    const symbol = classNamed(workspace, failure.className);
    const fixes = () => (symbol ? makeSerializable(workspace, symbol) : []);
    if (known.length > 0) return followed().map((each) => ({ ...each, fixes: () => [...(each.fixes?.() ?? []), ...fixes()] }));
    const [field] = failure.fields.flatMap((name) => fieldNamed(workspace, name) ?? []);
    const use = frame()[0]?.at;
    const at = (field && fieldLocation(field)) ?? (symbol && declarationOf(symbol)) ?? use;
    const isMended = (field && is(field, "transient")) || (symbol && isSubtype(selfType(symbol), "java.io.Serializable"));
    const related = use && use !== at ? [{ at: use, message: "the function is sent here" }] : [];
    return at ? [{ at, message, related, fixes, isMended }] : [];
  };
  return { rule, message, places };
};
