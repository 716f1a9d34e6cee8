// The names by which a failure's message and a rule's report can be told to mean the same thing.

const NAME = /[\p{L}\p{N}_$][\p{L}\p{N}_$.-]*/gu;
const QUALIFIED_CLASS = /^(?:[\p{L}\p{N}_]+\.)+\p{Lu}[\p{L}\p{N}_$]*$|\$/u;
const NAME_PART = /[\p{L}\p{N}_-]/u;
const QUOTED_OR_CLASS = /['"`]([^\s'"`]{1,200})['"`]|\b((?:[a-z]\w{0,50}\.){1,20}[A-Z][\w$]*)/g;
const MOST_NAMES = 50;

/** A class goes by its simple name, and an anonymous class or a lambda by the class around it. */
function spokenName(name: string): string {
  if (!QUALIFIED_CLASS.test(name)) return name;
  const [named = ""] = name.split("$$");
  return named.split(/[.$]/).findLast((part) => /^\D/.test(part)) ?? name;
}

/** Returns the classes, keys and other names in a part of a message, in lower case. */
export function namesIn(text: string): string[] {
  const names = (text.match(NAME) ?? []).map((name) => spokenName(name.replace(/\.+$/, "")));
  return [...new Set(names.map((name) => name.toLowerCase()))].slice(0, MOST_NAMES);
}

/** Returns the names that stand out in a message: those in quotes, and those of classes. */
export function prominentNamesIn(message: string): string[] {
  const found = [...message.matchAll(QUOTED_OR_CLASS)].map((match) => match[1] ?? match[2]);
  return namesIn(found.join(" "));
}

/** Whether a text in lower case has the name, and not just as a part of a longer word. */
export function hasName(text: string, name: string): boolean {
  if (name === "") return false;
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    // The dashes of a flag are no part of its name.
    const before = text
      .slice(Math.max(at - 3, 0), at)
      .replace(/--?$/, "")
      .slice(-1);
    if (!NAME_PART.test(before + text.charAt(at + name.length))) return true;
  }
  return false;
}

/** Whether a value, as it is written, is the number but for quotes, a `0x` and a short unit. */
export function isNumberOf(value: string, number: string): boolean {
  const bare = value
    .replace(/["']/g, "")
    .trim()
    .toLowerCase()
    .replace(/^(-?)0x/, "$1");
  const start = number.toLowerCase().replace(/^(-?)0x/, "$1");
  return bare.startsWith(start) && /^[a-z]{0,2}$/.test(bare.slice(start.length));
}
