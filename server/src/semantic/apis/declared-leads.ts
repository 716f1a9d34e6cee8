// The leads that a file adds: its classes and members through which other code can get a value of a
// lead's type without naming that type. The lists may hold too much, never too little.
import type { Span } from "../../base/text";
import type { ClassDecl, FieldDecl, FileFacts, MethodDecl, TypeRef } from "../../syntax/facts";

export interface LeadNames {
  readonly types: readonly string[];
  readonly members: readonly string[];
}

/** The leads that are known so far. */
export interface KnownLeads {
  readonly isType: (name: string) => boolean;
  readonly isLibraryType: (name: string) => boolean;
  /** Tells whether the code in a span has any lead. */
  readonly isIn: (span: Span) => boolean;
}

/** Code calls these without spelling their names, so their class is the lead. */
const UNSPELLED = /^(?:<init>|apply|unapply|unapplySeq)$|[^\p{L}\p{N}_$<>]|^[<>]+$/u;

export function leadsDeclaredIn(facts: FileFacts, known: KnownLeads): LeadNames {
  const [types, members] = [new Set<string>(), new Set<string>()];
  const isLead = (type: TypeRef | undefined): boolean => {
    if (type?.kind === "array") return isLead(type.element);
    if (type?.kind === "wildcard") return isLead(type.upper) || isLead(type.lower);
    return type?.kind === "named" && (type.path.some(known.isType) || type.args.some(isLead));
  };
  // A caller has a lead already if it passes a Dataset, but not if it passes a function of one.
  const mayTypeLambda = (type: TypeRef | undefined): boolean =>
    isLead(type) && !(type?.kind === "named" && known.isLibraryType(type.path.at(-1) ?? ""));

  const isLeadField = ({ type, start, end, initializer }: FieldDecl): boolean =>
    type.kind === "unknown"
      ? known.isIn({ start, end: Math.max(end, initializer?.end ?? 0) })
      : isLead(type);

  const isLeadMethod = (method: MethodDecl): boolean => {
    const { name, result, params, typeParams } = method;
    const isInferred = !result && !name.startsWith("<") && facts.language === "scala";
    return (
      (isInferred ? known.isIn(method) : isLead(result)) ||
      params.some(({ type }) => mayTypeLambda(type)) ||
      typeParams.some(({ bounds }) => bounds.some(isLead))
    );
  };

  const visit = (declaration: ClassDecl): void => {
    const { superclass, interfaces, typeParams, fields, methods, aliases = [] } = declaration;
    const [leadFields, leadMethods] = [fields.filter(isLeadField), methods.filter(isLeadMethod)];
    const [onlyAbstract, ...otherAbstract] = methods.filter(({ body }) => !body);
    const isLeadClass =
      [superclass, ...interfaces, ...typeParams.flatMap(({ bounds }) => bounds)].some(isLead) ||
      leadMethods.some(({ name }) => UNSPELLED.test(name)) ||
      // A pattern takes a case class apart, and a lambda stands for a single abstract method.
      leadFields.some(({ isComponent }) => isComponent) ||
      (otherAbstract.length === 0 && onlyAbstract?.params.some(({ type }) => isLead(type)));
    if (isLeadClass) types.add(declaration.name);
    for (const [name, type] of aliases) if (isLead(type)) types.add(name);
    for (const { name } of leadMethods) if (!UNSPELLED.test(name)) members.add(name);
    // Lombok and `@BeanProperty` write getters.
    for (const { name } of leadFields)
      members.add(name).add(`get${name.charAt(0).toUpperCase()}${name.slice(1)}`);
    declaration.classes.forEach(visit);
  };

  facts.classes.forEach(visit);
  for (const each of facts.imports) {
    const { path, wildcard, alias } = each;
    const name = alias ?? path.at(-1) ?? "_";
    const isNested = path.slice(0, -1).some(known.isLibraryType);
    if (wildcard || name === "_" || (alias === undefined && !isNested)) continue;
    if (path.some(known.isType)) types.add(name);
    else if (known.isIn(each)) members.add(name);
  }
  return { types: [...types], members: [...members] };
}
