import { join } from "node:path";
import { ErrorCodes, ResponseError } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { RULES } from "../rules";
import { onCommand } from "./commands";
import { READ_RULE_COMMAND } from "./protocol";
import type { Feature, Session } from "./session";

/** The pages ship in the package, so that they match the installed version and need no network. */
function fileUriOf(session: Session, rule: string): string {
  return URI.file(join(session.root, "docs", "rules", `${rule}.md`)).toString();
}

/** VS Code opens a link to the page's file as source, and renders the page only for the command. */
export function rulePageUri(session: Session, rule: string): string {
  return session.options.commandLinks
    ? `command:${READ_RULE_COMMAND}?${encodeURIComponent(JSON.stringify([rule]))}`
    : fileUriOf(session, rule);
}

export const rulePages: Feature = (session) => {
  onCommand(session, READ_RULE_COMMAND, async (given) => {
    const rule = RULES.find(({ id }) => id === given);
    if (!rule) {
      throw new ResponseError(ErrorCodes.InvalidParams, `${READ_RULE_COMMAND} takes a rule's id.`);
    }
    await session.connection.window.showDocument({
      uri: fileUriOf(session, rule.id),
      takeFocus: true,
    });
  });
  return {};
};
