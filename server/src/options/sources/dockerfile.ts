// The commands that a Dockerfile runs, and those that its image starts with.
import { Fragment } from "../../documents/fragment";
import type { SourceFile } from "../../project/workspace";
import { readJson } from "../../syntax/json";
import { NOTHING, type Reading, type Source } from "../setting";
import { MAY_HOLD_COMMAND, readCommandWords, readShellText } from "./commands";
import { joined } from "./files/building";
import { commandContextAt } from "./shell/completion";
import { scriptText } from "./shell/command-text";

/** Docker leaves out the comments and the empty lines inside an instruction. */
const CONTINUATION = String.raw`\\[ \t]*\r?\n(?:[ \t]*(?:#.*)?\r?\n)*`;
const INSTRUCTION = new RegExp(
  String.raw`^[ \t\uFEFF]*([a-z]+)(?=[ \t\\])((?:${CONTINUATION}|.)*)`,
  "gim",
);

interface Instruction {
  readonly name: string;
  /** What follows the name and its flags, with the lines of a here-document. */
  readonly operand: Fragment;
}

function instructionsOf(file: SourceFile): Instruction[] {
  const { fragment, text } = scriptText(file);
  const found: Instruction[] = [];
  const pattern = new RegExp(INSTRUCTION);
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [, name = "", written = ""] = match;
    const start = pattern.lastIndex - written.length;
    const delimiter = /(?<!<)<<-?["']?(\w+)/.exec(written)?.[1];
    const closer = delimiter && new RegExp(String.raw`^\t*${delimiter}$`, "gm");
    if (closer) closer.lastIndex = pattern.lastIndex;
    if (closer && closer.test(text)) pattern.lastIndex = closer.lastIndex;
    const whole = fragment
      .slice(start, pattern.lastIndex)
      .replaceAll(new RegExp(CONTINUATION, "g"), () => undefined);
    const flags = /^\s*(?:--\S+\s+)*/.exec(whole.text)?.[0] ?? "";
    found.push({ name: name.toUpperCase(), operand: whole.slice(flags.length) });
  }
  return found;
}

/** Returns the words of an instruction that is written as a JSON list. */
function listedWords(operand: Fragment | undefined): Fragment[] | undefined {
  const list = operand?.text.startsWith("[") ? readJson(operand) : undefined;
  if (list?.kind !== "list") return undefined;
  return list.items.flatMap((item) => (item.kind === "text" ? item.content : []));
}

function readRun(file: SourceFile, operand: Fragment): Reading {
  const words = listedWords(operand);
  if (words) return readCommandWords(file, words);
  const opener = /^<<-?["']?\w+["']?[ \t]*\r?\n/.exec(operand.text)?.[0] ?? "";
  return readShellText(file, operand.slice(opener.length));
}

/** `COPY <<END FILE` does what `tee <<END FILE` does. */
function readCopy(file: SourceFile, operand: Fragment): Reading {
  if (!operand.text.startsWith("<<")) return NOTHING;
  const tee = operand.slice(0, 1).standingFor("tee ").readOnly();
  return readShellText(file, Fragment.join([tee, operand]));
}

function read(file: SourceFile): Reading {
  if (!MAY_HOLD_COMMAND.test(file.text)) return NOTHING;
  const stages: Instruction[][] = [[]];
  for (const instruction of instructionsOf(file)) {
    if (instruction.name === "FROM") stages.push([]);
    stages.at(-1)?.push(instruction);
  }
  return joined(
    stages.flatMap((stage) => {
      const last = (wanted: string) => stage.findLast(({ name }) => name === wanted)?.operand;
      const [entryPoint, command] = [last("ENTRYPOINT"), last("CMD")];
      const [program, args] = [listedWords(entryPoint), listedWords(command)];
      const started =
        program && args
          ? [readCommandWords(file, [...program, ...args])]
          : [entryPoint, command].flatMap((operand) => (operand ? readRun(file, operand) : []));
      // `ENV NAME=VALUE` reads as a shell's assignment.
      const copied = stage.flatMap(({ name, operand }) =>
        name === "COPY" ? readCopy(file, operand) : [],
      );
      const run = stage.filter(({ name }) => name === "RUN" || name === "ENV");
      return [...run.map(({ operand }) => readRun(file, operand)), ...copied, ...started];
    }),
  );
}

export const dockerfileSource: Source = {
  read,
  completionContextAt: (file, offset) => commandContextAt(file, offset, read),
};
