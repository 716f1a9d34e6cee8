// The key or the value that is being typed in a command.
import { Lines } from "../../../base/lines";
import { contains } from "../../../base/text";
import type { SourceFile } from "../../../project/workspace";
import { readCommand, UNKNOWN } from "../../../syntax/bash/words";
import type { CompletionContext, Reading } from "../../setting";
import { contextInReading } from "../structured/completion";
import { partOf } from "./groups";
import { LAUNCHER_NAMES, launchOf } from "./launchers";

const NAMES_LAUNCHER = new RegExp(`(?<![\\w.-])(?:${LAUNCHER_NAMES})(?=["']?\\s)`, "g");
const TYPING_CONF = /--conf["',=\s\\]+(?:(spark\.[\w.-]+)=([\w.-]*)|(spark\.[\w.-]*))$/;

/**
 * Reads up to the cursor only, with a letter in its place: an open quote or an empty word then does
 * no harm.
 */
function launcherContextAt({ text }: SourceFile, offset: number): CompletionContext | undefined {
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

/** Finds a `--conf` in a variable, a list or a string, which may not be closed yet. */
export function confContextAt({ text }: SourceFile, offset: number): CompletionContext | undefined {
  const before = text.slice(Math.max(offset - 300, 0), offset);
  const match = TYPING_CONF.exec(before);
  if (!match || /(?:^|\s)#[^\n]*$/.test(before)) return undefined;
  const [, key, value, typedKey] = match;
  const end = offset + (/^[\w.-]*/.exec(text.slice(offset, offset + 300))?.[0].length ?? 0);
  const span = { start: offset - (value ?? typedKey ?? "").length, end };
  const separator = key !== undefined || text[end] === "=" ? "" : "=";
  return { schema: "spark", medium: "command-line", span, key, prefix: "", separator };
}

/** `read` is the reader of the file's kind. */
export function commandContextAt(
  file: SourceFile,
  offset: number,
  read: (file: SourceFile) => Reading,
): CompletionContext | undefined {
  return (
    launcherContextAt(file, offset) ??
    confContextAt(file, offset) ??
    contextInReading(file, read(file), offset)
  );
}
