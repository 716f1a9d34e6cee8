// The facts of a file as JSON, for declarations that the build parses ahead of any check.
import { extended } from "./cst";
import { Damage } from "./damage";
import type { ClassDecl, Declaration, Expr, FileFacts, TypeRef } from "./facts";

interface TextWithFacts {
  readonly text: string;
  readonly facts: FileFacts;
}

/** Takes a file without errors. A map becomes its entries, and a method's body its code. */
export function storedFacts({ text, facts }: TextWithFacts): string {
  return JSON.stringify({ text, facts: { ...facts, damage: undefined } }, (_, value: unknown) => {
    if (typeof value === "function") return (value as () => Expr)();
    return value instanceof Map ? [...value] : value;
  });
}

export function restoredFacts(json: string): TextWithFacts {
  const { text, facts } = JSON.parse(json) as TextWithFacts;
  facts.classes.forEach(restoreClass);
  const damage = new Damage({ errors: [], isLocal: true }, []);
  return { text, facts: extended(facts, { damage }) };
}

function restoreClass(declaration: ClassDecl): void {
  const { fields, methods, classes, aliases } = declaration;
  extended(declaration, { aliases: new Map<string, TypeRef>(aliases) });
  for (const member of [declaration, ...fields, ...methods]) restoreAnnotations(member);
  for (const method of methods) {
    const code = method.body as unknown as Expr | undefined;
    extended(method, { body: code && (() => code) });
  }
  classes.forEach(restoreClass);
}

function restoreAnnotations({ annotations }: Declaration): void {
  for (const each of annotations) extended(each, { args: new Map(each.args) });
}
