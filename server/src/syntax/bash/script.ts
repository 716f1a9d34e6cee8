// The commands of a script, with what its variables are known to hold.
import { entry } from "../../base/memo";
import type { Span } from "../../base/text";
import { HOLE } from "../../documents/templates";
import { type Cst, field, type Parse } from "../cst";
import { hereDocumentOf } from "./here-documents";
import { type ListAssignment, withoutContinuations, WordLists } from "./word-lists";
import {
  type Command,
  readCommand,
  readWord,
  type ShellVariables,
  UNKNOWN,
  verbatimWord,
  type Word,
} from "./words";

export interface ScriptCommand extends Command {
  /** The files that its output goes to: directly, through `tee`, or with that of its block. */
  readonly outputs: readonly Word[];
  /** The command that its output is piped to. */
  readonly pipesTo: Command | undefined;
}

export interface ShellScript {
  readonly commands: readonly ScriptCommand[];
  /** Options that are gathered in a variable which no command of the script expands. */
  readonly unusedLists: readonly (readonly Word[])[];
  readonly assignments: readonly ListAssignment[];
}

interface Placed {
  readonly node: Cst;
  /** The innermost branch, loop or function around it. */
  readonly scope: Span | undefined;
  /** The end of the innermost block around it whose output is redirected. */
  readonly blockEnd: number | undefined;
}

const UNCONDITIONAL =
  /^(?:program|declaration_command|variable_assignments?|redirected_statement)$/;
const TEMPLATE_TAG = /\{\{[^\r\n]{0,500}?\}\}|\{%[^\r\n]{0,500}?%\}|<%[^\r\n]{0,500}?%>/g;
const PIPE = /\|(?!\|)(?:\s|\\)*/y;

function collect(parent: Cst, around: Omit<Placed, "node">, found: Placed[] = []): Placed[] {
  // The first branch of an `if` has no node of its own.
  const firstOther = parent.children.find(({ type }) => /^el(?:se|if)_clause$/.test(type));
  for (const node of parent.children) {
    const branch = { start: parent.start, end: firstOther?.start ?? parent.end };
    const scope = UNCONDITIONAL.test(parent.type) ? around.scope : branch;
    const isBlock = /^(?:compound_statement|subshell)$/.test(node.type);
    const blockEnd = isBlock && parent.type === "redirected_statement" ? node.end : around.blockEnd;
    const isAssignment = node.type === "variable_assignment";
    if (isAssignment || node.type === "command_name") found.push({ node, scope, blockEnd });
    collect(node, { scope, blockEnd }, found);
  }
  return found;
}

function countNames(text: string, pattern: RegExp): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [, name] of text.matchAll(pattern))
    if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/** A name may be given a value anywhere but in a plain expansion, an export or a comment. */
const WRITE =
  /^[ \t]*(?:#.*|export[ \t]+\w+[ \t]*$)|\$\{\w+(?:\[[@*]\]\+?|\})|\$\w+|[-./][\w.-]+|(\w+)/gm;
const USE = /\$\{?(\w+)/g;

class ScriptReader {
  private readonly constants = new Map<string, { value: string; from: number }>();
  private readonly writes: Map<string, number>;
  /** Where other code is run, which may change any variable. */
  private readonly includes: number[];

  constructor(
    private readonly text: string,
    private readonly placed: readonly Placed[],
  ) {
    this.writes = countNames(text, WRITE);
    this.includes = placed
      .map(({ node }) => node.start)
      .filter((start) => /^(?:source|eval|\.)\s/.test(text.slice(start, start + 7)));
  }

  read(): ShellScript {
    const assignments = this.placed.flatMap((each) => this.assignmentAt(each) ?? []);
    const uses = countNames(this.text, USE);
    const lastInclude = this.includes.findLast((at) => !this.text.startsWith("eval", at)) ?? -1;
    const firstStarts = new Map(assignments.toReversed().map(({ name, start }) => [name, start]));
    const lists = new WordLists(
      (name, count) =>
        this.writes.get(name) !== count || (firstStarts.get(name) ?? 0) < lastInclude,
      (name) => (uses.get(name) ?? 0) > 1,
    );
    for (const assignment of assignments) lists.add(assignment);
    const commands = this.placed
      .filter(({ node }) => node.type === "command_name")
      .map((each) => this.commandAt(each, lists));
    return { commands, unusedLists: lists.unused(), assignments };
  }

  private commandAt({ node: { start }, blockEnd }: Placed, lists: WordLists): ScriptCommand {
    const read = (at: number): Command => readCommand(this.text, at, this.variablesAt(at));
    const command = read(start);
    PIPE.lastIndex = command.end;
    const pipesTo = PIPE.test(this.text) ? read(PIPE.lastIndex) : undefined;
    const block = blockEnd === undefined ? [] : [read(blockEnd)];
    const outputs = [command, ...(pipesTo ? [pipesTo] : []), ...block].flatMap(filesWrittenBy);
    const name = command.words[0]?.text;
    const onlyPrints = name === "echo" || name === "printf";
    const words = command.words.flatMap((word) =>
      onlyPrints ? word : lists.expand({ ...word, splits: word.splits || name === "eval" }, start),
    );
    return { ...command, words, outputs, pipesTo };
  }

  private variablesAt(offset: number): ShellVariables {
    return (name) => {
      const constant = this.constants.get(name);
      if (!constant || constant.from > offset) return undefined;
      const mayBeChanged = this.includes.some((start) => constant.from <= start && start < offset);
      return mayBeChanged ? undefined : constant.value;
    };
  }

  private assignmentAt({ node, scope }: Placed): ListAssignment | undefined {
    const { text } = this;
    const { start } = node;
    if (node.type === "command_name") return this.readIntoVariable(start, scope);
    const [target, value] = [field(node, "name"), field(node, "value")];
    if (target?.type !== "variable_name") return undefined;
    const name = text.slice(target.start, target.end);
    const shell = { name, start, scope, appends: text[target.end] === "+" };
    if (value?.type === "array") return { ...shell, isArray: true, words: this.itemsOf(value) };
    if (!value) return { ...shell, isArray: false, words: [] };
    const cat = /^"?\$\(\s*(?=cat\s*<<)/.exec(text.slice(value.start, value.start + 40));
    const lines = cat && this.linesAfter(readCommand(text, value.start + cat[0].length, noValue));
    const word = lines ?? readWord(text, value.start, this.variablesAt(value.start));
    const isKnown = word.text === "" || /[^\0]/.test(word.text);
    // Options and data are read where they are written.
    const isOption = /^-\D|\s--\w|\srun\s|^\s*[[{]/.test(word.text);
    if (!scope && !shell.appends && this.writes.get(name) === 1 && isKnown && !isOption && !lines)
      entry(this.constants, name, () => ({ value: word.text, from: word.end }));
    return { ...shell, isArray: false, words: [word] };
  }

  /** Reads `read -r -d '' NAME <<END`. */
  private readIntoVariable(start: number, scope: Span | undefined): ListAssignment | undefined {
    if (!this.text.startsWith("read ", start)) return undefined;
    const command = readCommand(this.text, start, noValue);
    const [name, lines] = [command.words.at(-1)?.text, this.linesAfter(command)];
    if (name === undefined || !lines) return undefined;
    return { name, start, scope, appends: false, isArray: false, words: [lines] };
  }

  private linesAfter(command: Command): Word | undefined {
    const lines = hereDocumentOf(this.text, command);
    return (
      lines &&
      withoutContinuations(verbatimWord(this.text.slice(lines.start, lines.end), lines.start))
    );
  }

  private itemsOf(array: Cst): Word[] {
    const words: Word[] = [];
    for (const { start } of array.children.slice(1, -1))
      if (start >= (words.at(-1)?.end ?? 0))
        words.push(readWord(this.text, start, this.variablesAt(start)));
    return words;
  }
}

function noValue(): undefined {
  return undefined;
}

function filesWrittenBy({ words, redirections }: Command): Word[] {
  const tee = words.slice(0, 2).findIndex(({ text }) => text === "tee");
  const redirected = redirections.filter(({ operator }) => /^1?>>?$/.test(operator));
  return [...(tee < 0 ? [] : words.slice(tee + 1)), ...redirected.map(({ target }) => target)];
}

export function readScript(parse: Parse, written: string): ShellScript {
  const text = written.replace(TEMPLATE_TAG, (tag) => HOLE.repeat(tag.length));
  // The grammar knows neither a byte order mark nor CRLF. Blanks of the same length keep the
  // offsets. It wants nothing after the word that closes a here-document, so blanks go below.
  const plain = text
    .replace(/^\uFEFF/, " ")
    .replaceAll(HOLE, "x")
    .replaceAll(UNKNOWN, "x")
    .replace(/\\\r\n/g, " \\\n")
    .replace(/^(\t*\w+)\r\n/gm, "$1\n\n")
    .replaceAll("\r", " ");
  const { root } = parse("bash", plain);
  return new ScriptReader(text, collect(root, { scope: undefined, blockEnd: undefined })).read();
}
