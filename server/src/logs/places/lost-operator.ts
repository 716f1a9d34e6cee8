// Flink's "Cannot map checkpoint/savepoint state for operator". It gives only the hash of the uid.
import { locate, type Location } from "../../base/text";
import { textOfName, uidOf } from "../../engines/flink/state/description";
import { operatorStatesIn } from "../../engines/flink/state/extraction";
import { operatorIdOf } from "../../engines/flink/state/operator-id";
import { comparedOperators } from "../../engines/flink/state/restore";
import type { Workspace } from "../../project/workspace";
import { stateIncompatible as rule } from "../../rules/flink/state-incompatible";
import { flinkDependents } from "../../semantic/apis/flink";
import type { Failure } from "../failure";
import { onFrame, type Placement } from "../placement";
import { placeLosses } from "./state-loss";

const LOST =
  /(?:Cannot map checkpoint\/savepoint state for operator|There is no operator for the state) (\p{AHex}{32})/u;

/** A sink's committer is an operator of its own, whose uid Flink derives from the sink's. */
function idsOf(uid: string): string[] {
  return [uid, `Sink Committer: ${uid}`].map(operatorIdOf);
}

/** Finds the uid of an operator, or else any quoted text that has the hash, even in a comment. */
function uidWithId(workspace: Workspace, id: string): { text: string; at: Location } | undefined {
  for (const operator of operatorStatesIn(workspace)) {
    const uid = uidOf(operator);
    const text = uid && textOfName(uid);
    if (uid && text !== undefined && idsOf(text).includes(id)) return { text, at: uid.at };
  }
  for (const file of flinkDependents(workspace))
    for (const { 1: text = "", index } of file.text.matchAll(/"([^"\\\n]{0,200})"/g))
      if (operatorIdOf(text) === id)
        return { text, at: locate(file.path, { start: index, end: index + text.length + 2 }) };
  return undefined;
}

export function placeLostOperator(workspace: Workspace, failure: Failure): Placement | undefined {
  const id = LOST.exec(failure.messages?.join("\n") ?? "")?.[1];
  if (id === undefined) return undefined;
  const earlier = workspace.earlier.get();
  const uid = (earlier && uidWithId(earlier.workspace, id)) ?? uidWithId(workspace, id);
  if (!uid) {
    const advice = earlier
      ? `No uid in ${earlier.label} has this hash, so the operator may have had none`
      : "The id is a hash of its uid: pass --against with the version that wrote the savepoint to name it, or run check --against";
    const message = `The savepoint has state for the operator ${id}, which the job no longer has. ${advice}`;
    // An operator with a uid would have been found by its hash.
    const moved = comparedOperators(workspace)
      .filter(({ label }) => !label.includes('"'))
      .flatMap(({ losses }) =>
        losses.filter(({ cause }) => cause === "uid" || cause === "operator"),
      );
    const places = onFrame(workspace, failure, message);
    return placeLosses(workspace, moved, message) ?? { rule, message, places };
  }
  const name = JSON.stringify(uid.text);
  const message = `The savepoint has state for the operator with the uid ${name}, which the job that ran did not have. Give the operator that uid again, or drop its state with --allowNonRestoredState`;
  const frame = onFrame(workspace, failure, message);
  const places: Placement["places"] = () => {
    const compared = comparedOperators(workspace).find(({ label }) => label.includes(name));
    const at = compared?.losses[0]?.at ?? uidWithId(workspace, id)?.at;
    return at ? [{ at, message }] : frame();
  };
  return { rule, message, places };
}
