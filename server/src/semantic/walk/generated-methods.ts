// What the methods do that the compiler or Lombok writes: accessors, constructors and builders.
import { memo } from "../../base/memo";
import { type ClassSymbol, type Field, is, type Method } from "../symbols/symbols";
import { type AbstractValue, type Instance, type Site, unknown } from "./abstract-values";
import { declaredFields, fieldNamed, type Objects } from "./objects";

/** Returns the fields that a constructor without code, or a Scala class's first one, fills. */
export function fieldsFilledBy({ owner, params, declaration }: Method): readonly Field[] {
  const all = declaredFields(owner).filter((field) => !is(field, "static"));
  const components = all.filter(({ stub }) => stub?.isComponent);
  if (declaration) return owner.methods()[0]?.declaration === declaration ? components : [];
  const settable = all.filter((field) => !is(field, "final") || !field.stub?.initializer);
  const required = settable.filter((field) => is(field, "final"));
  return [settable, required].find(({ length }) => length === params.length) ?? [];
}

export const accessedField = memo(({ owner, name }: Method): Field | undefined => {
  const property = name.replace(/^(?:get|set|is)(?=\p{Lu})/u, "");
  const names = [name, property.charAt(0).toLowerCase() + property.slice(1), property];
  return names.map((each) => fieldNamed(owner, each)).find(Boolean);
});

/** Runs a getter or a setter. */
export function runAccessor(
  objects: Objects,
  method: Method,
  self: AbstractValue | undefined,
  [value]: readonly AbstractValue[],
  site: Site,
): AbstractValue {
  const field = accessedField(method);
  if (field && !value) return objects.read(self, field, site);
  if (field && value) objects.write(self, field, value, site);
  return field && self ? self : unknown(site.frame.typeOf(site.expr), site);
}

/** Returns the object that a chain of calls on a Lombok builder ends in. */
export function builtBy(
  objects: Objects,
  symbol: ClassSymbol,
  builder: AbstractValue,
  site: Site,
): Instance {
  const object = objects.create(symbol, site.frame.typeOf(site.expr), site, undefined);
  let link: AbstractValue | undefined = builder;
  for (; link?.kind === "result"; link = link.call.receiver) {
    const [field, value] = [fieldNamed(symbol, link.call.name), link.call.args[0]];
    if (field && value && !object.fields.has(field)) objects.fill(object, field, value);
  }
  return object;
}
