// Settings on the command lines of the engines' launchers, in shell scripts.
import { Lines } from "../../base/lines";
import { contains } from "../../base/text";
import { readScript } from "../../syntax/bash/script";
import { readCommand, UNKNOWN } from "../../syntax/bash/words";
import type { SourceFile } from "../../project/workspace";
import { NOTHING, type Reading, type CompletionContext, type Source } from "../setting";
import { scriptText } from "./shell/command-text";
import { launchGroup, partOf } from "./shell/groups";
import { breakProblems, lineEndingProblems } from "./shell/breaks";
import { LAUNCHER_NAMES, launchOf } from "./shell/launchers";

const NAMES_LAUNCHER = new RegExp(`(?<![\\w.-])(?:${LAUNCHER_NAMES})(?=["']?\\s)`, "g");

function read(file: SourceFile): Reading {
  if (file.text.search(NAMES_LAUNCHER) < 0) return NOTHING;
  const launches = readScript(file.workspace.toolkit.parse, file.text).flatMap((command) => {
    const launch = launchOf(command.words);
    return launch ? [{ ...command, launch }] : [];
  });
  return {
    groups: launches.map(({ launch, words }) => launchGroup(scriptText(file), launch, words)),
    problems: [
      ...launches.flatMap((command) => breakProblems(file, command)),
      ...lineEndingProblems(file, launches),
    ],
  };
}

/**
 * Reads up to the cursor only, with a letter in its place: an open quote or an empty word then does
 * no harm.
 */
function completionContextAt({ text }: SourceFile, offset: number): CompletionContext | undefined {
  const typed = `${text.slice(0, offset)}x`;
  const lines = new Lines(text);
  for (const { index } of [...typed.matchAll(NAMES_LAUNCHER)].slice(-5)) {
    if (/(?:^|\s)#/.test(text.slice(lines.span(lines.position(index).line).start, index))) continue;
    // The launcher's name may end a quoted path.
    const unquoted = typed.slice(0, index) + typed.slice(index).replace(/^([\w.-]+)["']/, "$1 ");
    const launch = launchOf(readCommand(unquoted, index, () => undefined).words);
    const option = launch?.options.at(-1);
    if (!launch || !option || !contains(partOf(option.word, option.from), typed.length)) continue;
    const { word, from, implies } = option;
    const equals = implies ? from - 1 : word.text.indexOf("=", from);
    const isKey = !implies && equals < 0;
    const part = partOf(word, isKey ? from : equals + 1);
    if (word.text.includes(UNKNOWN)) return undefined;
    const end = offset + (/^[^\s"'=\\;&|)]*/.exec(text.slice(offset))?.[0].length ?? 0);
    const completionContext = {
      schema: launch.engine,
      medium: "command-line",
      span: { start: part.start, end },
      prefix: "",
    } as const;
    if (isKey)
      return { ...completionContext, separator: /^["']?=/.test(text.slice(end)) ? "" : "=" };
    return { ...completionContext, key: implies ?? word.text.slice(from, equals), separator: "" };
  }
  return undefined;
}

export const shellSource: Source = { read, completionContextAt };
