// One fix that does all that a class needs to be a POJO. There is none if any fault cannot be
// repaired.
import { posix } from "node:path";
import {
  type Fault,
  isFieldFault,
  type MissingAccessor,
} from "../../engines/flink/types/type-info";
import { listInWords } from "../../engines/flink/types/wording";
import { isField } from "../../semantic/typing/typed-body";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { ancestryOf } from "../../semantic/symbols/hierarchy";
import { accessorStyle, lombok } from "../../semantic/symbols/lombok";
import { findMethods } from "../../semantic/symbols/members";
import {
  type ClassSource,
  type ClassSymbol,
  type Field,
  is,
  isInner,
  shortName,
} from "../../semantic/symbols/symbols";
import { isKnown, partsOf, symbolOf } from "../../semantic/symbols/types";
import { subclassesOf } from "../../semantic/classpath/classes";
import { filesNaming, tokensOf } from "../../project/identifiers";
import { type SourceFile, type Workspace } from "../../project/workspace";
import type { Edit, Fix } from "../fix";
import { JavaEditors } from "../java-editor";
import { moveToOwnFile } from "../move-class";
import { keepLombokConstructors, usesLombok } from "./lombok-constructors";
import { pojoRisks } from "./risks";
import { declaresThrows } from "./writable";
import { NameSet } from "../../syntax/tokens";

export function makePojo(
  workspace: Workspace,
  symbol: ClassSymbol,
  faults: readonly Fault[],
): Fix | undefined {
  const { source } = symbol;
  if (!source || source.unit.facts.damaged || !source.unit.classes.includes(symbol))
    return undefined;
  if (
    faults.some(
      (fault) => isFieldFault(fault) && fault.field.owner.source?.unit.facts.language === "scala",
    )
  )
    return undefined;
  const plan = new ClassPlan(workspace);
  if (!faults.every((fault) => plan.repair(symbol, source, fault)) || !plan.finish())
    return undefined;
  const edits = plan.editsFor(symbol, source);
  if (!edits) return undefined;
  const steps = listInWords([...plan.steps]);
  return {
    title: `Make ${shortName(symbol.name)} a POJO: ${steps} (${pojoRisks([...plan.exposed])})`,
    steps,
    safe: false,
    edits,
  };
}

/** Collects the changes that let a Java class be built and filled from outside. */
export class ClassPlan {
  readonly editors = new JavaEditors();
  readonly steps = new Set<string>();
  /** The fields that no public member gave away before. */
  readonly exposed = new Set<string>();
  /**
   * For each class that changes: the fields that lose `final`, and whether it gains a constructor.
   */
  private readonly changes = new Map<
    ClassSymbol,
    { unfinal: Set<Field>; gainsConstructor: boolean }
  >();

  constructor(private readonly workspace: Workspace) {}

  repair(symbol: ClassSymbol, source: ClassSource, fault: Fault): boolean {
    const editor = this.editors.of(source.unit);
    switch (fault.kind) {
      case "not-public":
        editor.modify(source.declaration, ["public"]);
        return this.did("make it public");
      case "inner":
        editor.modify(source.declaration, ["static"]);
        return canBeStatic(this.workspace, symbol, source) && this.did("make it static");
      case "constructor":
        return this.constructorOf(symbol);
      case "accessors":
        return this.accessors(fault.field, fault.getter, fault.setter);
      default:
        return false;
    }
  }

  /**
   * Dropping `final` and adding a constructor both change what Lombok generates, so that is settled
   * last.
   */
  finish(): boolean {
    return [...this.changes].every(([symbol, { unfinal, gainsConstructor }]) => {
      const { source } = symbol;
      if (!source || [...unfinal].some(isCaseLabel)) return false;
      const editor = this.editors.of(source.unit);
      for (const { declaration } of unfinal)
        if (declaration) editor.modify(declaration, [], ["final"]);
      if (usesLombok(source))
        return keepLombokConstructors(editor, symbol, source, unfinal, gainsConstructor);
      if (gainsConstructor) editor.addMember(source, [`public ${symbol.simpleName}() {}`]);
      return true;
    });
  }

  /** A top-level class that becomes public moves to a file of its own, which must be free. */
  editsFor(symbol: ClassSymbol, source: ClassSource): (() => Edit[]) | undefined {
    const ownFile = posix.join(posix.dirname(source.unit.path), `${symbol.simpleName}.java`);
    const moves = this.steps.has("make it public") && !symbol.outer && ownFile !== source.unit.path;
    if (!moves) return () => this.editors.edits();
    this.did("move it to a file of its own");
    const isFree = !this.workspace.file(ownFile);
    return isFree ? () => moveToOwnFile(source, ownFile, this.editors.edits()) : undefined;
  }

  did(step: string): true {
    this.steps.add(step);
    return true;
  }

  private changeOf(symbol: ClassSymbol): { unfinal: Set<Field>; gainsConstructor: boolean } {
    const change = this.changes.get(symbol) ?? {
      unfinal: new Set<Field>(),
      gainsConstructor: false,
    };
    this.changes.set(symbol, change);
    return change;
  }

  dropFinal(field: Field): void {
    if (!is(field, "final")) return;
    // Variables that are declared together share their modifiers.
    for (const each of field.owner.fields())
      if (each.declaration?.start === field.declaration?.start)
        this.changeOf(field.owner).unfinal.add(each);
    this.did("drop final");
  }

  private constructorOf(symbol: ClassSymbol): boolean {
    const { source } = symbol;
    if (!source || symbol.kind !== "class") return false;
    const hidden = findMethods(symbol, "<init>").find(({ params }) => params.length === 0);
    if (hidden?.declaration) {
      this.editors.of(source.unit).modify(hidden.declaration, ["public"]);
      return this.did("make its constructor public");
    }
    this.changeOf(symbol).gainsConstructor = true;
    this.did(usesLombok(source) ? "add @NoArgsConstructor" : "add a no-argument constructor");
    for (const field of symbol.fields())
      if (!is(field, "static") && !field.declaration?.initializer) this.dropFinal(field);
    const parent = symbolOf(symbol.superclass());
    const inherited =
      parent && findMethods(parent, "<init>").find(({ params }) => params.length === 0);
    const isVisible =
      inherited &&
      (is(inherited, "public") ||
        is(inherited, "protected") ||
        (!is(inherited, "private") &&
          parent.source?.unit.facts.packageName === source.unit.facts.packageName));
    if (inherited && declaresThrows(inherited)) return false;
    return parent !== undefined && (isVisible === true || this.constructorOf(parent));
  }

  private accessors(
    field: Field,
    getter: MissingAccessor | undefined,
    setter: MissingAccessor | undefined,
  ): boolean {
    const { owner, declaration, name } = field;
    const { source } = owner;
    if (!source || !declaration || declaration.isComponent || source.unit.facts.damaged)
      return false;
    const editor = this.editors.of(source.unit);
    if (lombok(source, declaration, "Getter")?.args.has("lazy")) return false;
    const capital = name.replace(/^./u, (c) => c.toUpperCase());
    const clashes = (missing: MissingAccessor | undefined, ...reasons: string[]): boolean =>
      missing?.nearMiss !== undefined &&
      (reasons.includes(missing.nearMiss.because) ||
        (missing.nearMiss.because === "not-public" && !missing.nearMiss.method.declaration));
    // A subclass's method of the same name would turn into an override, which may not compile.
    const names = [
      ...(getter ? [`get${capital}`, `is${capital}`] : []),
      ...(setter ? [`set${capital}`] : []),
    ];
    for (const missing of [getter, setter])
      if (missing?.nearMiss?.because === "not-public") names.push(missing.nearMiss.method.name);
    if (getter) this.exposed.add(name);
    const taken = subclassesOf(this.workspace, owner).some((each) =>
      each.methods().some((method) => names.includes(method.name)),
    );
    if (taken || clashes(getter, "type") || clashes(setter, "result")) {
      editor.modify(declaration, ["public"]);
      for (const each of owner.fields())
        if (each !== field && each.declaration?.start === declaration.start)
          this.exposed.add(each.name);
      return this.did(`make ${name} public`);
    }
    if (!isKnown(field.type)) return false;
    const type = editor.type(field.type, source.scope);
    const style = accessorStyle(source, field);
    const lombokFits =
      usesLombok(source) &&
      !style.fluent &&
      !style.chain &&
      style.name === name &&
      !(type === "boolean" && /^is\P{Ll}/u.test(name));
    const add = (missing: MissingAccessor, which: "Getter" | "Setter", lines: string[]): void => {
      const miss = missing.nearMiss;
      const home = miss?.method.owner.source;
      const everyField = [which, "Data", "Value"].some((each) =>
        lombok(source, source.declaration, each),
      );
      const own = lombok(source, declaration, which);
      this.did(`add ${which.toLowerCase()}s`);
      if (miss?.because === "not-public" && miss.method.declaration && home)
        this.editors.of(home.unit).modify(miss.method.declaration, ["public"]);
      else if (!lombokFits || miss || own?.args.size || (everyField && !is(field, "final"))) {
        editor.addMember(
          source,
          miss?.method.generatedBy
            ? [`@${editor.name("lombok.experimental.Tolerate")}`, ...lines]
            : lines,
        );
      } else if (!everyField && !own)
        editor.annotate(declaration, `@${editor.name(`lombok.${which}`)}`);
    };
    if (getter)
      add(getter, "Getter", [
        `public ${type} ${type === "boolean" ? "is" : "get"}${capital}() {`,
        `\treturn ${name};`,
        "}",
      ]);
    if (setter)
      add(setter, "Setter", [
        `public void set${capital}(${type} ${name}) {`,
        `\tthis.${name} = ${name};`,
        "}",
      ]);
    if (setter) this.dropFinal(field);
    return true;
  }
}

/**
 * Tells whether a `case` uses a field. A `case` needs a constant, which a field is only while it is
 * final.
 */
function isCaseLabel(field: Field): boolean {
  const unit = field.owner.source?.unit;
  if (!unit || !field.declaration?.initializer) return false;
  const typed = typedFileOf(unit);
  return typed.mentionsOf(field).some((mention) => {
    const parent = typed.parents.get(mention);
    return parent?.kind === "other" && unit.text.startsWith("case", parent.start);
  });
}

/** Tells whether a file makes an instance of an inner class as in `outer.new Inner()`. */
function hasQualifiedNew(file: SourceFile, simpleName: string): boolean {
  const tokens = tokensOf(file);
  return [...tokens.find(new NameSet([simpleName]))].some(
    (at) => at > 1 && tokens.nameAt(at - 1) === "new" && /\.\s*$/.test(tokens.gapAfter(at - 2)),
  );
}

function canBeStatic(workspace: Workspace, symbol: ClassSymbol, source: ClassSource): boolean {
  // Before Java 16, an inner class cannot hold a static one.
  const relatives = [
    ...ancestryOf(symbol).classes.slice(1),
    ...(symbol.outer ? [symbol.outer] : []),
  ];
  const isMadeFromOuter = filesNaming(workspace, symbol.simpleName).some((file) =>
    hasQualifiedNew(file, symbol.simpleName),
  );
  return !relatives.some(isInner) && !isMadeFromOuter && !needsOuter(symbol, source);
}

/** Tells whether the class uses the instance around it. */
function needsOuter(symbol: ClassSymbol, { unit, declaration }: ClassSource): boolean {
  const bodies = typedFileOf(unit).bodies();
  const own = new Set([...ancestryOf(symbol).types.values()].map((type) => type.symbol));
  const inside = ({ start, end }: { start: number; end: number }): boolean =>
    declaration.start <= start && end <= declaration.end;
  const isOuter = (member: { owner: ClassSymbol; access: number }): boolean =>
    !is(member, "static") &&
    !own.has(member.owner) &&
    !(member.owner.source?.unit === unit && inside(member.owner.source.declaration));
  const written = [
    ...symbol.fields().map(({ type }) => type),
    ...symbol.methods().flatMap(({ params, result }) => [...params, result]),
    symbol.superclass(),
  ];
  return (
    bodies
      .flatMap(({ references }) => [...references])
      .some(
        ([expr, holder]) =>
          inside(expr) && expr.kind === "name" && isField(holder) && isOuter(holder),
      ) ||
    bodies
      .flatMap(({ calls }) => [...calls.values()])
      .some(
        ({ expr, method }) =>
          inside(expr) && expr.kind === "call" && !expr.target && (!method || isOuter(method)),
      ) ||
    bodies
      .flatMap(({ types }) => [...types])
      .some(
        ([expr, type]) =>
          inside(expr) &&
          ((expr.kind === "this" && expr.qualifier) ||
            (expr.kind === "new" && !expr.body && isOuterMade(symbolOf(type), symbol))),
      ) ||
    written.some(
      (type) =>
        type &&
        partsOf(type).some(
          (part) => part.kind === "variable" && symbol.outer?.typeParams.includes(part),
        ),
    )
  );
}

function isOuterMade(made: ClassSymbol | undefined, symbol: ClassSymbol): boolean {
  return made !== undefined && made !== symbol && isInner(made) && made.outer !== symbol;
}
