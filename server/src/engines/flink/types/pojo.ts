// Flink's conditions for a POJO: `analyzePojo` and `isValidPojoField` in `TypeExtractor`.
import { EVERYWHERE } from "../../../base/text";
import { addTo, entry, memo } from "../../../base/memo";
import { atLeast, type Version } from "../../../base/version";
import { identifiersIn, quotedSource } from "../../../semantic/source-text";
import { typeOfMember } from "../../../semantic/typing/scala/typer";
import { ancestryOf } from "../../../semantic/symbols/hierarchy";
import { instanceFields, lineageOf } from "../../../semantic/symbols/members";
import { isObject } from "../../../semantic/symbols/scala-scope";
import {
  type ClassSymbol,
  type Field,
  is,
  isInner,
  type Method,
  type Unit,
} from "../../../semantic/symbols/symbols";
import {
  BOXES,
  erasure,
  isClass,
  isKnown,
  sameType,
  show,
  type Type,
} from "../../../semantic/symbols/types";
import type { Fault, MissingAccessor } from "./type-info";
import { ROW } from "../names";
import { isCaseClass, isMutableProperty, isProperty } from "./scala-members";
import { mayHideMembers } from "../../../semantic/damage";

/** A fault, no fault, or no way to tell. */
export type Check = Fault | undefined | "unknown";

export function serializedFields(symbol: ClassSymbol): Field[] {
  return instanceFields(symbol).filter((field) => !is(field, "transient"));
}

export function shadowing(fields: readonly Field[]): Fault | undefined {
  const seen = new Map<string, Field>();
  for (const field of fields) {
    const first = entry(seen, field.name, () => field);
    if (first !== field && first.owner !== field.owner)
      return { kind: "shadowing", field: first, hidden: field };
  }
  return undefined;
}

export function isNativeRecord(symbol: ClassSymbol, flink: Version): boolean {
  return symbol.kind === "record" && atLeast(flink, "1.19");
}

/** Returns the checks that concern the class as a whole. */
export function classChecks(
  symbol: ClassSymbol,
  fields: readonly Field[],
  flink: Version,
): Check[] {
  if (isObject(symbol) && symbol.source?.declaration.isObject) return [{ kind: "object" }];
  const name = escape(symbol.simpleName);
  const { classes } = ancestryOf(symbol);
  const hook = classes
    .flatMap((owner) => owner.methods())
    .find((method) => method.name === "readObject" || method.name === "writeObject");
  return [
    is(symbol, "public")
      ? undefined
      : unlessHidden([symbol], new RegExp(`public\\s[\\w\\s]*?\\b${name}\\b(?!\\s*\\()`), {
          kind: "not-public",
        }),
    // The field that holds the outer instance has no accessors.
    classes.some(isInner)
      ? unlessHidden([symbol], new RegExp(`static\\s[\\w\\s]*?\\b${name}\\b`), { kind: "inner" })
      : undefined,
    fields.length > 0 ? undefined : unlessHidden(classes, /;/, { kind: "no-fields" }),
    hook && { kind: "hook", method: hook },
    symbol.kind === "record"
      ? atLeast(flink, "1.19")
        ? undefined
        : recordCheck(symbol)
      : constructorCheck(symbol),
  ];
}

/**
 * Before 1.19 a record is an ordinary class, which lacks what a POJO needs unless it was written to
 * have it.
 */
function recordCheck(symbol: ClassSymbol): Check {
  return constructorCheck(symbol) && { kind: "record" };
}

function constructorCheck(symbol: ClassSymbol): Check {
  const found = symbol
    .methods()
    .find(({ name, params }) => name === "<init>" && params.length === 0);
  if (found ? is(found, "public") : is(symbol, "abstract")) return undefined;
  // The implicit constructor is as visible as its class, which has a fault of its own.
  if (found && symbol.source && !found.declaration && !found.generatedBy) return undefined;
  return unlessHidden(
    [symbol],
    new RegExp(`public\\s+${escape(symbol.simpleName)}[\\s(]*(?:[){]|$)|NoArgsConstructor`, "m"),
    {
      kind: "constructor",
      hidden: found,
    },
  );
}

function normalized(name: string): string {
  return name.toLowerCase().replaceAll("_", "").replace(/=$/, "$$eq");
}

/** Returns the methods that `Class.getMethods` may return, and those that only lack `public`. */
const methodsByNormalizedName = memo((symbol: ClassSymbol) => {
  const table = new Map<string, Method[]>();
  for (const method of lineageOf(symbol).flatMap((owner) => owner.methods())) {
    if (method.owner.kind !== "interface" || !is(method, "static"))
      addTo(table, normalized(method.name), method);
  }
  return table;
});

/**
 * `bound` is the field's type, or what a subclass or a type argument has bound it to where it is a
 * type variable.
 */
export function fieldCheck(symbol: ClassSymbol, field: Field, bound: Type, flink: Version): Check {
  if (is(field, "public") || symbol.name === ROW || isNativeRecord(symbol, flink)) return undefined;
  if (isMutableProperty(field)) return undefined;
  const type = typeOfMember(field);
  const name = normalized(field.name);
  const named = (...names: string[]): Method[] =>
    names.flatMap((each) => methodsByNormalizedName(symbol).get(each) ?? []);
  const wrapper = type.kind === "primitive" ? BOXES.get(type.name) : undefined;
  // Flink compares with the erased field type too, so `List<Integer> getTags()` will do for a
  // `List<String>`.
  const fits = (other: Type | undefined): boolean =>
    other !== undefined &&
    (sameType(other, bound) ||
      (wrapper ? isClass(other, wrapper) : sameType(erasure(other), erasure(type))));
  const returnsNothingOrSelf = (result: Type): boolean =>
    show(result) === "void" || isClass(erasure(result), symbol.name);

  const getters = named(`get${name}`, `is${name}`, name).filter(
    ({ params }) => params.length === 0,
  );
  const shortSetters = name.startsWith("is") ? named(`set${name.slice(2)}`) : [];
  const setters = [
    ...named(`set${name}`, `${name}$eq`),
    ...(atLeast(flink, "2.0") ? shortSetters : []),
  ].filter(({ params }) => params.length === 1);
  const getter = isProperty(field)
    ? undefined
    : lack(getters, (method) => (fits(typeOfMember(method)) ? undefined : "type"), []);
  const misnamed = [...shortSetters, ...named(name)].filter(({ params }) => params.length === 1);
  const setter = lack(
    setters,
    (method) =>
      !fits(method.params[0])
        ? "type"
        : returnsNothingOrSelf(typeOfMember(method))
          ? undefined
          : "result",
    misnamed,
  );
  if (!getter && !setter) return undefined;

  const seen = [type, ...getters.map(typeOfMember), ...setters.flatMap(({ params }) => params)];
  if (
    [getter, setter].some((each) => each?.nearMiss?.because === "type") &&
    !seen.every((type) => isKnown(erasure(type)))
  )
    return "unknown";
  if (
    setters.some(
      (method) =>
        method.owner.source?.unit.facts.language === "scala" && !isKnown(typeOfMember(method)),
    )
  )
    return "unknown";
  // A syntax error further on does not change that a parameter of a case class is immutable.
  if (
    isCaseClass(field.owner) &&
    field.declaration?.isComponent &&
    !mayHaveScalaSetter(field) &&
    setter &&
    !setter.nearMiss
  )
    return { kind: "accessors", field, getter, setter };
  // In a file that does not parse, what looks like a field may be a local variable of a method that
  // lost its brace.
  if (mayHideMembers(field.owner) && !is(field, "private") && !is(field, "protected"))
    return "unknown";
  const spelled = Array.from(name, escape).join("_*");
  const lacking = [getter && `\\b(get|is)?_*${spelled}\\s*[()]`, setter && `\\bset_*${spelled}`]
    .filter(Boolean)
    .join("|");
  return unlessHidden(ancestryOf(symbol).classes, new RegExp(`${lacking}|@(Data|[GS]etter)`, "i"), {
    kind: "accessors",
    field,
    getter,
    setter,
  });
}

function lack(
  methods: readonly Method[],
  flaw: (method: Method) => "type" | "result" | undefined,
  misnamed: readonly Method[],
): MissingAccessor | undefined {
  if (methods.some((method) => is(method, "public") && !flaw(method))) return undefined;
  const [method] = methods;
  if (method) return { nearMiss: { method, because: flaw(method) ?? "not-public" } };
  return misnamed[0] ? { nearMiss: { method: misnamed[0], because: "name" } } : {};
}

/**
 * Returns the fault, or unknown if a syntax error may hide what seems to be missing. In Java that
 * takes code which matches `pattern`, and in Scala any code may.
 */
function unlessHidden(owners: readonly ClassSymbol[], pattern: RegExp, fault: Fault): Check {
  const mayHide = (unit: Unit): boolean =>
    unit.facts.language === "scala" || pattern.test(quotedSource(unit, EVERYWHERE));
  return owners.some((owner) => owner.source && mayHideMembers(owner) && mayHide(owner.source.unit))
    ? "unknown"
    : fault;
}

function escape(text: string): string {
  return text.replaceAll("$", "\\$");
}

/** A syntax error may hide the setter `name_=`, so its name is looked for among the identifiers. */
function mayHaveScalaSetter({ owner, name }: Field): boolean {
  return owner.source !== undefined && identifiersIn(owner.source.unit).has(`${name}_`);
}
