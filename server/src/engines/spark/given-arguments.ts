// What the project's calls of a method give to one of its parameters.
import { callersOf } from "../../semantic/callers";
import type { Workspace } from "../../project/workspace";
import { is } from "../../semantic/symbols/symbols";
import type { Variable } from "../../semantic/typing/typed-body";
import type { TypedFile } from "../../semantic/typing/typed-file";
import { argumentOf, positionOfParameter } from "../../semantic/values";
import type { Expr } from "../../syntax/facts";

export interface GivenArguments {
  /** There is at least one call. A call that leaves the parameter out has no arguments here. */
  readonly calls: readonly { readonly typed: TypedFile; readonly args: readonly Expr[] }[];
  /** The parameter takes any number of arguments. */
  readonly isRepeated: boolean;
  /** Something else may call the method too. */
  readonly open: boolean;
}

/** Returns undefined for a variable that is no parameter, and for a method that nothing calls. */
export function argumentsGivenTo(
  workspace: Workspace,
  variable: Variable,
): GivenArguments | undefined {
  const { member } = variable.place;
  const index = positionOfParameter(variable);
  if (member.kind !== "method" || index < 0) return undefined;
  const isRepeated = is(member, "varargs") && index === member.params.length - 1;
  const callers = callersOf(workspace, member);
  const calls = callers.calls.map(({ typed, call }) => ({
    typed,
    args: isRepeated
      ? call.expr.args.slice(index)
      : [argumentOf(call, index, variable.name) ?? []].flat(),
  }));
  return calls.length > 0 ? { calls, isRepeated, open: callers.open } : undefined;
}
