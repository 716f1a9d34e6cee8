import { ErrorCodes, ResponseError } from "vscode-languageserver/node";
import type * as z from "zod";
import { entry } from "../base/memo";
import type { Feature, Session } from "./session";

type Run = (argument: unknown) => Promise<void>;

const tables = new WeakMap<Session, Map<string, Run>>();

function commandsOf(session: Session): Map<string, Run> {
  return entry(tables, session, () => new Map<string, Run>());
}

/** Adds a command for `workspace/executeCommand`. Each takes one argument. */
export function onCommand(session: Session, name: string, run: Run): void {
  commandsOf(session).set(name, run);
}

export function argumentAs<T>(shape: z.ZodType<T>, argument: unknown): T {
  const parsed = shape.safeParse(argument);
  if (parsed.success) return parsed.data;
  throw new ResponseError(ErrorCodes.InvalidParams, "This is not what a code action has given.");
}

/** Runs the commands of the features that are listed before this one. */
export const commands: Feature = (session) => {
  const known = commandsOf(session);
  session.connection.onExecuteCommand(async ({ command, arguments: given }) => {
    const run = known.get(command);
    if (!run) throw new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    await run(given?.[0]);
    return null;
  });
  return { executeCommandProvider: { commands: [...known.keys()] } };
};
