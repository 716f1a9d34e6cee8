import { listInWords } from "../../engines/flink/types/wording";
import { codeIn } from "../../semantic/field-access";
import { typeOfMember } from "../../semantic/typing/scala/typer";
import { contentsOf, isSerializable, obstacleIn } from "../../semantic/serialization/serializable";
import {
  lacksConstructor,
  stateOf,
  UNREPEATABLE,
  unwrittenParentsOf,
} from "../../semantic/serialization/unwritten-parents";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { lineageOf } from "../../semantic/symbols/members";
import {
  type ClassSource,
  type ClassSymbol,
  type Field,
  is,
  isInner,
  shortName,
} from "../../semantic/symbols/symbols";
import { isClass, selfType, STRING, symbolOf, type Type } from "../../semantic/symbols/types";
import { child, nodesAround, tokensOf } from "../../syntax/cst";
import { subclassesOf } from "../../semantic/classpath/classes";
import { isGenerated } from "../../project/paths";
import type { Workspace } from "../../project/workspace";
import type { Edit, Fix } from "../fix";
import { JavaEditors } from "../java-editor";
import { syntaxTreeOf } from "../syntax-tree";

const SERIALIZABLE = "java.io.Serializable";

/**
 * For a class that Java serialization refuses. It covers the parents and the classes of the fields
 * that must be written too.
 */
export function makeSerializable(workspace: Workspace, symbol: ClassSymbol): Fix[] {
  return isSerializable(symbol) ? [] : new Plan(workspace, symbol).fixes(false);
}

/** For a serializable class that its parents keep from being read back whole. */
export function makeParentsSerializable(
  workspace: Workspace,
  symbol: ClassSymbol,
  { ranBefore }: { ranBefore: boolean },
): Fix[] {
  return new Plan(workspace, symbol).fixes(ranBefore);
}

/** The classes that must become serializable for an instance of one class to arrive whole. */
class Plan {
  private readonly covered = new Set<ClassSymbol>();
  /** Those that are edited. The others inherit from them. */
  private readonly edited = new Set<ClassSymbol>();

  constructor(
    private readonly workspace: Workspace,
    private readonly symbol: ClassSymbol,
  ) {}

  fixes(ranBefore: boolean): Fix[] {
    if (!this.cover(this.symbol)) return [];
    const classes = [...this.covered];
    const fields = classes.flatMap(stateOf);
    const dropped = fields.find((field) => is(field, "transient"));
    const bystander = [...this.edited]
      .flatMap((each) => subclassesOf(this.workspace, each))
      .find((each) => isSerializable(each) && this.isBystander(each));
    // What can be written today must not start to fail, nor lose a transient field that the
    // parent's constructor sets.
    const mayBreak =
      dropped !== undefined || !fields.every((field) => isSurelySerializable(typeOfMember(field)));
    if ((ranBefore || bystander) && mayBreak) return [];
    const effect =
      (ranBefore && "the fields keep their values, so the job's results change") ||
      (bystander && `it changes how ${shortName(bystander.name)} is written`) ||
      (dropped && `the transient field ${dropped.name} arrives empty`);
    const title = `Make ${listInWords(classes.map(({ name }) => shortName(name)))} Serializable`;
    return [
      { title: effect ? `${title} (${effect})` : title, safe: !effect, edits: () => this.edits() },
    ];
  }

  /** A class that is serializable today, and that would be written with more fields. */
  private isBystander(symbol: ClassSymbol): boolean {
    const isTheOneFixed = isSerializable(this.symbol) && lineageOf(symbol).includes(this.symbol);
    const [parent] = unwrittenParentsOf(symbol) ?? [];
    const failsToday = parent !== undefined && lacksConstructor(symbol, parent);
    return (
      !isTheOneFixed &&
      !failsToday &&
      [...this.covered].some((each) => lineageOf(symbol).includes(each) && stateOf(each).length > 0)
    );
  }

  /** False where the class cannot be made to arrive whole. */
  private cover(symbol: ClassSymbol): boolean {
    if (this.covered.has(symbol)) return true;
    const parents = unwrittenParentsOf(symbol);
    if (!parents) return false;
    const chain = isSerializable(symbol) ? parents : [symbol, ...parents];
    const holdsState = (each: ClassSymbol): boolean =>
      !each.source || !stateOf(each).every(isSetAgain);
    const lowest = Math.max(chain.findLastIndex(holdsState), 0);
    const isBuilt = (above: ClassSymbol | undefined): boolean =>
      !above || !lacksConstructor(symbol, above);
    const needed = chain.slice(
      0,
      chain.findIndex((_, i) => i >= lowest && isBuilt(chain[i + 1])) + 1,
    );
    const top = needed.at(-1);
    if (!top || !needed.every(isEditable)) return false;
    for (const each of needed) this.covered.add(each);
    this.edited.add(top);
    return needed.every((each) => this.coverContents(each));
  }

  private coverContents(owner: ClassSymbol): boolean {
    if (owner.outer && isInner(owner) && owner.outer.memberClass(owner.simpleName) === owner) {
      if (obstacleIn(this.workspace, selfType(owner.outer))) return false;
    }
    return stateOf(owner)
      .filter((field) => !is(field, "transient"))
      .every((field) => {
        const [type, expr] = [typeOfMember(field), field.declaration?.initializer];
        const value = expr &&
          field.owner.source && { typed: typedFileOf(field.owner.source.unit), expr };
        const isNull = expr?.kind === "literal";
        const obstacles = contentsOf(type).flatMap(
          (each) =>
            obstacleIn(this.workspace, each, each === type && !isNull ? value : undefined) ?? [],
        );
        return obstacles.every(
          ({ type: { symbol } }) => symbol !== undefined && this.cover(symbol),
        );
      });
  }

  private edits(): Edit[] {
    const java = new JavaEditors();
    const inherits = (symbol: ClassSymbol): boolean =>
      lineageOf(symbol).some((each) => each !== symbol && this.edited.has(each));
    const scala = [...this.edited].flatMap((symbol): Edit[] => {
      const { source } = symbol;
      if (!source || inherits(symbol)) return [];
      const { at, hasCommas } = this.endOfParents(source);
      const hasParents = source.declaration.interfaces.length > 0;
      if (source.unit.facts.language === "java") {
        const editor = java.of(source.unit);
        editor.insert(
          at,
          `${hasParents ? "," : " implements"} ${editor.name(SERIALIZABLE, source.scope)}`,
        );
        return [];
      }
      const name = symbolOf(source.scope.find("Serializable"))?.source
        ? SERIALIZABLE
        : "Serializable";
      const keyword = hasCommas ? "," : hasParents ? " with" : " extends";
      return [{ file: source.unit.path, start: at, end: at, text: `${keyword} ${name}` }];
    });
    return [...java.edits(), ...scala];
  }

  /** Where the parents end, or would. Scala 3 may have commas between them. */
  private endOfParents({ unit, declaration }: ClassSource): { at: number; hasCommas: boolean } {
    const [, node] = nodesAround(syntaxTreeOf(this.workspace, unit), declaration.nameSpan);
    const header =
      node?.children.filter(
        ({ field, type }) => field !== "body" && !/^(?:permits|derives_clause)$/.test(type),
      ) ?? [];
    const at = header.flatMap(tokensOf).at(-1)?.end ?? declaration.nameSpan.end;
    return { at, hasCommas: child(child(node, "extends_clause"), ",") !== undefined };
  }
}

function isEditable({ source, kind }: ClassSymbol): boolean {
  if (!source || kind === "interface") return false;
  return (
    !source.unit.facts.damaged && source.declaration.name !== "" && !isGenerated(source.unit.path)
  );
}

/** A constant or a logger, which the parent's constructor gives the same value again. */
function isSetAgain(field: Field): boolean {
  const type = typeOfMember(field);
  const isLogger = type.kind === "class" && /(?:^|\.)Log(?:ger)?$/.test(type.name);
  const varies = codeIn(field).some(
    ({ typed, expr }) =>
      typed.references.has(expr) ||
      (expr.kind === "call" && (!isLogger || UNREPEATABLE.test(expr.name))),
  );
  const isImmutable = type.kind === "primitive" || isClass(type, STRING) || isLogger;
  return (
    is(field, "final") && field.declaration?.initializer !== undefined && isImmutable && !varies
  );
}

function isSurelySerializable(type: Type): boolean {
  return contentsOf(type).every(
    (each) =>
      each.kind === "primitive" ||
      (each.kind === "class" && each.symbol && isSerializable(each.symbol)),
  );
}
