import { join } from "node:path";
import { ErrorCodes, ResponseError } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { RULES } from "../rules";
import { READ_RULE_COMMAND } from "./protocol";
import type { Feature, Session } from "./session";

/** The pages ship in the package, so that they match the installed version and need no network. */
export function rulePageUri(session: Session, rule: string): string {
  return URI.file(join(session.root, "docs", "rules", `${rule}.md`)).toString();
}

export const rulePages: Feature = (session) => {
  session.connection.onExecuteCommand(async ({ command, arguments: given }) => {
    const rule = RULES.find(({ id }) => id === given?.[0]);
    if (command !== READ_RULE_COMMAND || !rule) {
      throw new ResponseError(
        ErrorCodes.InvalidParams,
        `The only command is ${READ_RULE_COMMAND}, and it takes a rule's id.`,
      );
    }
    await session.connection.window.showDocument({
      uri: rulePageUri(session, rule.id),
      takeFocus: true,
    });
    return null;
  });
  return { executeCommandProvider: { commands: [READ_RULE_COMMAND] } };
};
