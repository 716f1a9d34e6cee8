// The little that Groovy, Kotlin and Scala build scripts have in common: comments, strings and
// constants.
import { memo } from "../../base/memo";
import type { SourceFile } from "../workspace";
import { expand, type Stated, type Variables } from "./build";

/** Part of a script, without its comments. */
export interface Code {
  readonly text: string;
  readonly file: string;
}

export const codeOf = memo((file: SourceFile): Code => {
  const tokens =
    /("""[^]*?"""|"(?:[^"\\\r\n]|\\.)*"|'(?:[^'\\\r\n]|\\.)*')|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
  return {
    text: file.text.replace(tokens, (_, string: string | undefined) => string ?? " "),
    file: file.path,
  };
});

/** A string literal or a name, as the source of a regular expression with no groups. */
export const TERM = String.raw`(?:s?"[^"\r\n]*"|'[^'\r\n]*'|[A-Za-z_][\w.]*)`;

/** The text that a term stands for, with `${name}` for a name. */
export function templateOf(term: string): string {
  return /["']$/.test(term) ? term.replace(/^s?["']|["']$/g, "") : `\${${term}}`;
}

/**
 * What comes before the default in `findProperty("x") ?: "1"`, `sys.props.getOrElse("x", "1")` and
 * the like.
 */
const BEFORE_DEFAULT = [
  String.raw`\?:`,
  String.raw`(?:[gG]etOrElse|orElse|getOrDefault|propOrElse|envOrElse)\((?:["'][^"']*["'],)?`,
  String.raw`getProperty\(["'][^"']*["'],`,
  String.raw`hasProperty\(["'][^"']*["']\)\s*\?[^:\r\n]{1,200}:`,
  String.raw`hasProperty\(["'][^"']*["']\)\)[^\r\n]{1,200}?\belse\b`,
];
const LOOK_UP = String.raw`(?<lookUp>[^\r\n=]{0,200}?(?:${BEFORE_DEFAULT.join("|")})\s*)?`;
const DEFINITIONS = [
  String.raw`\b(?<name>\w+)(?:\s*:\s*String\??|[ \t]+in[ \t]+\w+)?\s*:?=\s*${LOOK_UP}(?<term>${TERM}|\d[\d.]*)`,
  String.raw`(?<!\?[ \t]?|\.)\b(?<name>\w+)["']?\s*:\s*(?<term>"\d[^"\r\n]*"|'\d[^'\r\n]*')`,
  String.raw`\b(?<name>\w+)(?:\s*:\s*String)?\s+by\s+extra\s*[({]\s*${LOOK_UP}(?<term>${TERM})`,
  String.raw`\b(?:ext|extra)\[["'](?<name>[\w.]+)["']\]\s*=\s*${LOOK_UP}(?<term>${TERM})`,
  String.raw`\b(?:set|version)\(\s*["'](?<name>[\w.]+)["']\s*,\s*${LOOK_UP}(?<term>${TERM})`,
  String.raw`["'](?<name>\w+)["']\s*(?:->|to)\s*(?<term>"\d[^"\r\n]*")`,
].map((source) => new RegExp(source, "g"));

/**
 * The property that a look-up finds among those that the build is given, in place of its default.
 */
function lookedUp(lookUp: string, given: Variables): Stated | undefined {
  const name = /["']([\w.-]+)["']/.exec(lookUp)?.[1];
  if (name === undefined || /getenv|environmentVariable/.test(lookUp)) return undefined;
  return given.get(/System\.|systemProperty/.test(lookUp) ? `systemProp.${name}` : name);
}

/** The modules of a build share most of their code. */
const matchesIn = memo(({ text }: Code) => ({
  definitions: DEFINITIONS.flatMap((pattern) => [...text.matchAll(pattern)]),
  // `if (!hasProperty("x")) ext.x = "1"` gives a default too.
  defaulted: [...text.matchAll(/!\s*(?:\w+\.)*hasProperty\(["']([\w.]+)["']\)/g)].map(
    ([, name]) => name,
  ),
}));

function definitionsIn(code: Code, given: Variables): (Stated & { readonly name: string })[] {
  const { definitions, defaulted } = matchesIn(code);
  return definitions.map(({ groups }) => {
    const { name = "", lookUp = "", term = "" } = groups ?? {};
    const property = defaulted.includes(name) ? given.get(name) : lookedUp(lookUp, given);
    const value = /^\d/.test(term) ? term : templateOf(term);
    return { name, ...(property ?? { value, file: code.file }) };
  });
}

/**
 * Constants by their simple name. A later piece of code wins, but a version wins over any other
 * value. A name that one piece gives two versions, in two objects or branches, is unknown.
 */
export function constantsOf(
  pieces: readonly Code[],
  given: Variables = new Map(),
): Map<string, Stated> {
  const constants = new Map(given);
  for (const piece of pieces) {
    const versions = new Map<string, Stated>();
    for (const { name, value, file } of definitionsIn(piece, given)) {
      const isDisputed = (versions.get(name)?.value ?? value) !== value;
      if (/^\d/.test(value)) versions.set(name, { value: isDisputed ? "" : value, file });
      else if (!/^\d/.test(constants.get(name)?.value ?? "")) constants.set(name, { value, file });
    }
    for (const [name, version] of versions) constants.set(name, version);
  }
  return constants;
}

/** Finds `flink` for `Versions.flink`, `rootProject.ext.flink` or `property("flink")`. */
export function lookUpIn(constants: Variables): (name: string) => Stated | undefined {
  return (reference) => {
    const name =
      /["']([\w.-]+)["']/.exec(reference)?.[1] ??
      reference.trim().replace(/\.(?:get\(\)|get|value)$/, "");
    return constants.get(name) ?? constants.get(name.slice(name.lastIndexOf(".") + 1));
  };
}

export function valueOf(template: string, { file }: Code, constants: Variables): Stated {
  return expand({ value: template, file }, lookUpIn(constants));
}

/** The offset after the bracket that closes the one at `open`. */
export function afterBracket(text: string, open: number): number {
  let depth = 0;
  for (let offset = open; offset < text.length; offset++) {
    const character = text.charAt(offset);
    if ("({".includes(character)) depth++;
    else if (")}".includes(character) && --depth === 0) return offset + 1;
  }
  return text.length;
}
