import type { Rule } from "../../rule";
import { commentAfterBackslash } from "./comment-after-backslash";
import { commentInValue } from "./comment-in-value";
import { droppedLine } from "./dropped-line";
import { ignoredFlag } from "./ignored-flag";
import { invalidCommand } from "./invalid-command";
import { misread } from "./misread";
import { pastLimit } from "./past-limit";
import { syntax } from "./syntax";
import { unreadFile } from "./unread-file";

export const LOADING_RULES: readonly Rule[] = [
  syntax,
  droppedLine,
  commentInValue,
  commentAfterBackslash,
  invalidCommand,
  ignoredFlag,
  misread,
  unreadFile,
  pastLimit,
];
