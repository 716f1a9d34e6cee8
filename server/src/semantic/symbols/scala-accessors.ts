// The methods that scalac writes for a class: accessors, and those of a case class.
import { type Declaration, type FieldDecl, hasModifier } from "../../syntax/facts";
import { Access, type ClassSymbol, type Field, type Method } from "./symbols";
import { selfType, type Type, VOID } from "./types";

/** Its signature is that of a field or a constructor, and is resolved only when it is needed. */
class GeneratedMethod implements Method {
  readonly kind = "method";
  readonly typeParams = [];

  constructor(
    readonly owner: ClassSymbol,
    readonly name: string,
    readonly access: number,
    private readonly paramsOf: () => readonly Type[],
    private readonly resultOf: () => Type,
  ) {}

  get params(): readonly Type[] {
    return this.paramsOf();
  }

  get result(): Type {
    return this.resultOf();
  }
}

const INT: Type = { kind: "primitive", name: "int" };
const noParams = (): Type[] => [];

export function accessorsOf(field: Field): Method[] {
  const { owner, name, stub } = field;
  if (!stub || !isMember(stub) || hasModifier(stub, "private[this]")) return [];
  const access = visibility(stub);
  const prefix = beanPrefix(stub);
  const capital = name.charAt(0).toUpperCase() + name.slice(1);
  const getters = prefix ? [name, prefix + capital] : [name];
  const setters = prefix ? [`${name}_$eq`, `set${capital}`] : [`${name}_$eq`];
  return [
    ...getters.map((each) => new GeneratedMethod(owner, each, access, noParams, () => field.type)),
    ...(hasModifier(stub, "var") ? setters : []).map(
      (each) =>
        new GeneratedMethod(
          owner,
          each,
          access,
          () => [field.type],
          () => VOID,
        ),
    ),
  ];
}

export function caseMethodsOf(owner: ClassSymbol, constructor: Method | undefined): Method[] {
  const hashCode = new GeneratedMethod(owner, "hashCode", Access.public, noParams, () => INT);
  if (!constructor) return [hashCode];
  const self = selfType(owner);
  return [
    hashCode,
    new GeneratedMethod(
      owner,
      "copy",
      constructor.access,
      () => constructor.params,
      () => self,
    ),
  ];
}

function beanPrefix(field: FieldDecl): string | undefined {
  if (isAnnotated(field, "BeanProperty")) return "get";
  return isAnnotated(field, "BooleanBeanProperty") ? "is" : undefined;
}

/** Tells a `val` or `var` from a plain parameter of a class. */
export function isMember(field: FieldDecl): boolean {
  return !field.isComponent || hasModifier(field, "val") || hasModifier(field, "var");
}

export function isAnnotated({ annotations }: Declaration, name: string): boolean {
  return annotations.some(({ path }) => path.at(-1) === name);
}

/** The JVM sees `protected` and `private[somePackage]` as public. */
export function visibility(declaration: Declaration): number {
  return hasModifier(declaration, "private") || hasModifier(declaration, "private[this]")
    ? Access.private
    : Access.public;
}
