// The tables that code defines with `TableDescriptor`, and the calls that use a table by its name.
import { constantText } from "../../../semantic/constants";
import { fragmentOf } from "../../../semantic/strings";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import { type Expr, writtenName } from "../../../syntax/facts";
import type { Change } from "../../setting";
import type { TableUse } from "../../table";
import { contentSpan } from "../code/editor";
import { builderCalls, constantTexts, javaName, shapeOfSchema } from "./descriptor-schemas";
import type { CreateStep, TablePath, UseStep, WrittenOption } from "./steps";

export const DESCRIPTOR_FACTORIES = ["forConnector", "for_connector"];

const DIRECTIONS: ReadonlyMap<string, TableUse["direction"]> = new Map([
  ...["from", "from_path", "from_descriptor"].map((name) => [name, "read"] as const),
  ..."executeInsert execute_insert insertInto insert_into addInsert add_insert"
    .split(" ")
    .map((name) => [name, "write"] as const),
]);
const REGISTRARS = [
  "createTable",
  "createTemporaryTable",
  "create_table",
  "create_temporary_table",
];
const PLAIN_LINKS = new Set([
  "schema",
  "partitionedBy",
  "comment",
  "build",
  "distributedBy",
  "distributedByHash",
  "distributedByRange",
  "distributedInto",
]);

function callsNamed(typed: TypedFile, names: Iterable<string>): Expr<"call">[] {
  return [...names].flatMap((name) =>
    typed
      .callsNamed(name)
      .flatMap(({ expr, method }) => (expr.kind === "call" && !method?.owner.source ? expr : [])),
  );
}

function pathOf(name: string | undefined): TablePath {
  return name?.match(/`[^`]*`|[^.]+/g)?.map((part) => part.replaceAll("`", "")) ?? [];
}

/** Only a literal that stands in the call itself is rewritten. */
function rewrite(typed: TypedFile, expr: Expr, text: string): Change {
  const written = expr.kind === "literal" ? fragmentOf(typed, expr) : undefined;
  const edit = written?.edit({ start: 0, end: written.text.length }, text);
  return edit && [edit];
}

/** `key` is the argument that spells the key after `prefix`, or the key of a method such as `format`. */
function optionOf(
  typed: TypedFile,
  call: Expr<"call">,
  key: Expr | string,
  value: Expr,
  prefix = "",
): WrittenOption | undefined {
  const isImplied = typeof key === "string";
  const name = isImplied ? key : constantText(typed, key);
  if (name === undefined) return undefined;
  const { text } = typed.unit;
  return {
    key: prefix + name,
    keySpan: isImplied ? call.nameSpan : contentSpan(text, key),
    value: constantText(typed, value),
    valueSpan: contentSpan(text, value),
    implied: isImplied,
    unguardedEdits: {
      rename: (to) =>
        isImplied || !to.startsWith(prefix)
          ? undefined
          : rewrite(typed, key, to.slice(prefix.length)),
      setValue: (to) => rewrite(typed, value, to),
      remove: () => undefined,
    },
  };
}

/** Returns the options that a call sets. An item is undefined where its key is not known. */
function optionsSetBy(
  typed: TypedFile,
  call: Expr<"call">,
  prefix = "",
): (WrittenOption | undefined)[] {
  const [method, [first, second]] = [javaName(call), call.args];
  if (PLAIN_LINKS.has(method)) return [];
  if (!first || call.argNames?.some(Boolean)) return [undefined];
  if (method === "forConnector") return [optionOf(typed, call, "connector", first)];
  if (method === "option" && second) return [optionOf(typed, call, first, second, prefix)];
  if (method !== "format" || second) return [undefined];
  if (constantText(typed, first) !== undefined) return [optionOf(typed, call, "format", first)];
  const [factory, ...links] = builderCalls(typed, first, "forFormat") ?? [];
  const [format, name] = [factory?.args[0], constantText(typed, factory?.args[0])];
  if (!format || name === undefined) return [undefined];
  return [
    optionOf(typed, call, "format", format),
    ...links.flatMap((link) => optionsSetBy(typed, link, `${name}.`)),
  ];
}

function chainFrom(typed: TypedFile, start: Expr): Expr<"call">[] {
  const calls: Expr<"call">[] = [];
  for (
    let last = start, next = typed.parents.get(last);
    next?.kind === "call" && next.target === last;
    next = typed.parents.get(last)
  ) {
    calls.push(next);
    last = next;
    if (next.name === "build") break;
  }
  return calls;
}

function stepOf(
  typed: TypedFile,
  factory: Expr<"call">,
  takers: readonly Expr<"call">[],
): CreateStep {
  const calls = [factory, ...chainFrom(typed, factory)];
  const last = calls.at(-1) ?? factory;
  const holder = last.name === "build" ? undefined : typed.holderOf(last);
  // A builder that is kept in a variable gets more calls, perhaps in a branch or from other code.
  const later = (holder ? typed.mentionsOf(holder) : []).flatMap((each) => chainFrom(typed, each));
  const own = calls.flatMap((call) => optionsSetBy(typed, call));
  const added = later
    .flatMap((call) => optionsSetBy(typed, call))
    .map((each) => each && { ...each, conditional: true });
  const taking = takers.filter(({ args }) =>
    args.some((each) => originOf(typed, each).expr === last),
  );
  const registrar = taking.find(({ name }) => REGISTRARS.includes(name));
  const schema = calls.findLast(({ name }) => name === "schema")?.args[0];
  const partitions = calls.find((call) => javaName(call) === "partitionedBy")?.args ?? [];
  const isBuilt = last.name === "build";
  const shape = shapeOfSchema(typed, schema);
  return {
    kind: "create",
    path: pathOf(constantText(typed, registrar?.args[0])),
    nameSpan: factory.nameSpan,
    clause: {
      span: { start: factory.start, end: last.end },
      medium: "sql",
      options: [...own, ...added].filter((each) => each !== undefined),
      isOpen: !isBuilt || own.includes(undefined) || taking.length === 0,
      edits: { add: () => undefined },
    },
    shape: {
      ...shape,
      hasAllColumns: shape.hasAllColumns && isBuilt,
      partitionKeys: constantTexts(typed, partitions) ?? [],
    },
    direction: taking.map(({ name }) => DIRECTIONS.get(name)).find(Boolean),
  };
}

export function descriptorsIn(typed: TypedFile): CreateStep[] {
  const factories = callsNamed(typed, DESCRIPTOR_FACTORIES).filter(
    ({ target }) => !target || writtenName(target) === "TableDescriptor",
  );
  const takers =
    factories.length > 0 ? callsNamed(typed, [...REGISTRARS, ...DIRECTIONS.keys()]) : [];
  return factories.map((factory) => stepOf(typed, factory, takers));
}

/** Returns the calls such as `from("orders")` and `executeInsert("totals")`. */
export function usesByNameIn(typed: TypedFile): UseStep[] {
  return callsNamed(typed, DIRECTIONS.keys()).flatMap(({ name, args: [table] }) => {
    const [kind, path] = [DIRECTIONS.get(name), pathOf(constantText(typed, table))];
    return kind && table ? { kind, path, span: contentSpan(typed.unit.text, table) } : [];
  });
}
