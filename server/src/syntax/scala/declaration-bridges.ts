// The bridges for declarations and types. See `bridges.ts`.
import { wordSet } from "../../base/text";
import type { Substitution } from "../rewrite";
import { type Bridge, insert, replace } from "./bridge";
import {
  followsSeparator,
  nextSibling,
  opensTemplate,
  previousSibling,
  type Token,
} from "./scanner";

/** A class may hold nothing but its self type. */
export const loneSelfType: Bridge = (arrow) => {
  const { parent, next } = arrow;
  return parent && next?.text === "}" && opensTemplate(parent) ? [insert(arrow.end, ";")] : [];
};

/** The grammar takes the self type `_: A[B] =>` for a statement, unless it has a name. */
export const namelessSelf: Bridge = (blank) => {
  const { previous, next } = blank;
  const isSelf = previous?.text === "{" && next?.text === ":" && opensTemplate(previous);
  return isSelf ? [replace(blank, "x")] : [];
};

/** After `def run(a: Int)` with no type and no body, the grammar misses the end of the line. */
export const abstractProcedure: Bridge = (keyword) => {
  let last = keyword.next;
  let next = last && nextSibling(last);
  while (next?.text === "(" || next?.text === "[") [last, next] = [next.partner, nextSibling(next)];
  const endsHere = next && followsSeparator(next) && next.text !== "{";
  return last && endsHere ? [insert(last.end, ";")] : [];
};

const ACCESS = wordSet("private protected");

/** An enum takes no modifier, so it loses `private` or `private[scope]`. */
export const enumAccess: Bridge = (keyword) => {
  const before = previousSibling(keyword);
  const modifier = before?.text === "[" ? before.previous : before;
  return modifier && ACCESS.has(modifier.text)
    ? [{ start: modifier.start, end: keyword.start, text: "" }]
    : [];
};

/** An existential type loses its clause, which leaves the names that it declares unknown. */
export const existential: Bridge = ({ start, next }) =>
  next?.text === "{" && next.partner ? [{ start, end: next.partner.end, text: "" }] : [];

/** `given A with { ... }` is read as `given A = new { ... }`. */
export const givenWithBraces: Bridge = (keyword) => {
  let token: Token | undefined = keyword;
  while (token && token.text !== "with" && token.text !== "=") {
    token = nextSibling(token);
    if (token && followsSeparator(token)) return [];
  }
  return token?.text === "with" && token.next?.text === "{" ? [replace(token, "= new")] : [];
};

/** The grammar takes a class's parameters for more arguments of `@Inject()` before them. */
export const constructorAnnotations: Bridge = ({ next: name }) => {
  const changes: Substitution[] = [];
  let sign = name?.next?.text === "[" ? nextSibling(name.next) : name?.next;
  while (sign?.text === "@" && !sign.startsLine) {
    let list = sign.next?.next;
    while (list?.text === ".") list = list.next?.next;
    if (list?.text !== "(" || !list.partner) break;
    changes.push({ start: sign.start, end: list.partner.end, text: "" });
    sign = nextSibling(list);
  }
  return changes;
};

/** A parent takes two lists of arguments, or only one before `with`. More are joined into one. */
export const parentArguments: Bridge = ({ next }) => {
  let token = next?.next;
  while (token?.text === "." || token?.text === "[")
    token = token.text === "." ? token.next?.next : nextSibling(token);
  const lists: Token[] = [];
  for (; token?.text === "(" && !token.startsLine; token = nextSibling(token)) lists.push(token);
  if (lists.length <= (token?.text === "with" ? 1 : 2)) return [];
  const isFilled = (list: Token): boolean => list.next !== list.partner;
  return lists.slice(1).map((list, before) => ({
    start: list.previous?.start ?? list.start,
    end: list.end,
    text: isFilled(list) && lists.slice(0, before + 1).some(isFilled) ? "," : "",
  }));
};

const MEMBER_MODIFIERS = wordSet("override private protected final ]");

/** Among a class's parameters, `implicit` may only come first. */
export const lateImplicit: Bridge = (keyword) => {
  const { parent, previous, next } = keyword;
  const isLate = parent?.text === "(" && MEMBER_MODIFIERS.has(previous?.text ?? "");
  return isLate && (next?.text === "val" || next?.text === "var") ? [replace(keyword, "")] : [];
};
