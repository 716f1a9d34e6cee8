// What a string in code is a part of, and what the names around it say that this is for.
import { constantText } from "../../../semantic/constants";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { type Expr, qualifierOf, writtenName } from "../../../syntax/facts";
import { itemsOf, sidesOf } from "./nodes";

export interface DataUse {
  /** The outermost map, list or string. */
  readonly root: Expr;
  /** The keyword that it is passed under. */
  readonly keyword: string | undefined;
  /** The function or the class that it is passed to. */
  readonly callee: string | undefined;
  /** The keys above it, and the variables, keywords and functions that it goes to. */
  readonly names: readonly string[];
}

const STRING_METHOD = /^(?:\+|format|formatted|stripMargin|strip|trim)$/;
const MAX_STEPS = 200;

function isPartOf(child: Expr, parent: Expr): boolean {
  if (itemsOf(parent)?.includes(child) || sidesOf(parent)) return true;
  if (itemsOf(child)) return false;
  if (parent.kind === "operator") return parent.operator === "+" || parent.operator === "%";
  return parent.kind === "call" && STRING_METHOD.test(parent.name);
}

/** Returns the names of what takes the value of an expression. */
function takersOf(typed: TypedFile, start: Expr): Omit<DataUse, "root"> {
  let [expr, parent] = [start, typed.parents.get(start)];
  const passesOn = (outer: Expr): boolean =>
    outer.kind === "operator" ||
    outer.kind === "choice" ||
    itemsOf(outer) !== undefined ||
    (outer.kind === "call" &&
      (outer.target === expr || /^(?:dedent|dumps|join|split)$/.test(outer.name)));
  for (let steps = 0; parent && passesOn(parent) && steps < MAX_STEPS; steps++)
    [expr, parent] = [parent, typed.parents.get(parent)];
  const nothing = { keyword: undefined, callee: undefined };
  if (parent?.kind === "call" || parent?.kind === "new") {
    const keyword = parent.argNames?.[parent.args.indexOf(expr)];
    const type =
      parent.kind === "new" && parent.type.kind === "named" ? parent.type.path.at(-1) : undefined;
    const callee = writtenName(parent) ?? type;
    const isFilling =
      parent.kind === "call" && /^(?:update|append|extend|putAll)$/.test(parent.name);
    const target = isFilling ? qualifierOf(parent) : undefined;
    const receiver = target && writtenName(target);
    return {
      keyword,
      callee,
      names: [keyword, receiver ?? callee].filter((name) => name !== undefined),
    };
  }
  const holder =
    parent?.kind === "assign" ? writtenName(parent.target) : typed.holderOf(expr)?.name;
  const method = parent?.kind === "return" ? enclosingName(typed, parent) : undefined;
  const name = holder ?? method ?? (parent?.kind === "local" ? parent.name : undefined);
  return { ...nothing, names: name === undefined ? [] : [name] };
}

function enclosingName(typed: TypedFile, { start, value }: Expr<"return">): string | undefined {
  const returns = typed.bodiesAt(start).flatMap(({ returned }) => [...returned]);
  return returns.find(([, values]) => value && values.includes(value))?.[0].name;
}

export function useOf(typed: TypedFile, literal: Expr): DataUse {
  const keys: string[] = [];
  let root = literal;
  for (
    let parent = typed.parents.get(root);
    parent && isPartOf(root, parent);
    parent = typed.parents.get(root)
  ) {
    const [key, value] = sidesOf(parent) ?? [];
    if (value === root) keys.push(constantText(typed, key) ?? "");
    root = parent;
  }
  const own = takersOf(typed, root);
  const holder = typed.holderOf(root);
  const later = (holder ? typed.mentionsOf(holder) : [])
    .slice(0, MAX_STEPS)
    .flatMap((mention) => takersOf(typed, mention).keyword ?? []);
  return { ...own, root, names: [...keys, ...own.names, ...later] };
}

const FOR_SETTINGS =
  /conf|cfg|prop|setting|spark|flink|session|cluster|default|opt|param|tuning|override/i;
const FOR_COMMAND = /command|cmd|arg|system|run|popen|call|check_output|exec|submit|script|step/i;
const FOR_PEOPLE =
  /^(?:print|log|info|debug|warn|error|echo|assert)|(?:Error|Exception)$|help|usage|^docs?(?:_|$)|_docs?$|descri|message|example|sample|expect|deprecat|renam|alias|legacy|removed|mapping|explan|label|hint|_types?$/i;

/** Tells whether the names show data that an engine or a launcher gets. */
export function isApplied({ names }: DataUse, isCommand: boolean): boolean {
  const tells = (name: string): boolean =>
    FOR_SETTINGS.test(name) || (isCommand && FOR_COMMAND.test(name));
  return names.some(tells) && !names.some((name) => FOR_PEOPLE.test(name));
}
