// Settings in shell scripts.
import type { SourceFile } from "../../project/workspace";
import { NOTHING, type Reading, type Source } from "../setting";
import { MAY_HOLD_COMMAND, readCommands } from "./commands";
import { scriptText } from "./shell/command-text";
import { commandContextAt } from "./shell/completion";

function read(file: SourceFile): Reading {
  return MAY_HOLD_COMMAND.test(file.text) ? readCommands(scriptText(file)) : NOTHING;
}

export const shellSource: Source = {
  read,
  completionContextAt: (file, offset) => commandContextAt(file, offset, read),
};
