// Settings in shell scripts.
import { SETTINGS_MENTION } from "../../documents/mentions";
import type { SourceFile } from "../../project/workspace";
import { NOTHING, type Reading, type Source } from "../setting";
import { MAY_HOLD_COMMAND, readCommands } from "./commands";
import { SCRIPT_DATA } from "./script-data";
import { scriptText } from "./shell/command-text";
import { commandContextAt } from "./shell/completion";

function read(file: SourceFile): Reading {
  const mayHold = MAY_HOLD_COMMAND.test(file.text) || SETTINGS_MENTION.test(file.text);
  return mayHold ? readCommands(scriptText(file), SCRIPT_DATA) : NOTHING;
}

export const shellSource: Source = {
  read,
  completionContextAt: (file, offset) => commandContextAt(file, offset, read),
};
