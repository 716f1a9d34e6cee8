// Whether a field of a parent that is not Serializable has another value after Java serialization
// than it had before.
import { normalizedSource } from "../source-text";
import { filesNaming } from "../../project/identifiers";
import { ancestryOf, isSubtype } from "../symbols/hierarchy";
import { lineageOf } from "../symbols/members";
import { type ClassSymbol, type Field, type Method } from "../symbols/symbols";
import { isClass, symbolOf } from "../symbols/types";
import { parsed } from "../classpath/classes";
import type { Workspace } from "../../project/workspace";
import { isField, type Variable } from "../typing/typed-body";
import {
  assignmentTo,
  codeIn,
  constructionOf,
  dispatched,
  isChanged,
  isConstructor,
  isGeneratedAccessor,
  isOnSelf,
  partsOf,
  targetOf,
  withOwnCalls,
} from "../field-access";
import { typedFileOf } from "../typing/typed-file";
import { typeOfMember } from "../typing/scala/typer";
import { constructorWithoutArguments, UNREPEATABLE } from "./unwritten-parents";
import { constantText } from "../constants";
import { bare } from "../symbols/scala-scope";
import { originOf, positionAmong, type Value } from "../values";

/** How `describe` writes zero, `false` and `null`. */
const DEFAULT = "default";
/** Arguments are followed through no more calls than this. */
const MAX_CALLS = 8;
/** The search for a read gives up after this many methods. */
const MAX_METHODS = 200;

/**
 * What one field of a class goes through. `parents` are the class's superclasses that are not
 * Serializable.
 */
export class FieldHistory {
  /** The code that runs when an instance is read. */
  private readonly restoring: readonly Value[];

  constructor(
    private readonly symbol: ClassSymbol,
    private readonly parents: readonly ClassSymbol[],
    private readonly field: Field,
  ) {
    const runsAgain = (member: Field | Method): boolean =>
      !isConstructor(member) || member === constructorWithoutArguments(member.owner);
    this.restoring = withOwnCalls(
      symbol,
      parents.flatMap(constructionOf).filter(runsAgain).flatMap(codeIn),
    );
  }

  /**
   * Whether the class's constructors leave it with a value that its parent's constructor does not
   * set again.
   */
  isSetWhenBuilt(): boolean {
    const written = ancestryOf(this.symbol).classes.filter((each) => !this.parents.includes(each));
    const building = withOwnCalls(this.symbol, written.flatMap(constructionOf).flatMap(codeIn));
    const isUnrepeatable = (value: Value): boolean =>
      partsOf(value).some(({ expr }) => expr.kind === "call" && UNREPEATABLE.test(expr.name));
    const [primary] = this.field.owner.methods();
    const passesArguments = building.some(
      ({ typed, expr }) => primary && typed.calls.get(expr)?.method === primary,
    );
    const initial = passesArguments ? this.initialValue(building) : undefined;
    return (
      this.isSetBy(building) ||
      (initial !== undefined && initial !== this.initialValue(this.restoring)) ||
      [...this.assignedIn(this.restoring), ...this.initializer()].some(isUnrepeatable)
    );
  }

  /** Tells whether code that runs in an instance gives the field a value of its own. */
  isSetBy(code: readonly Value[]): boolean {
    const isRepeated = ({ expr }: Value): boolean =>
      this.restoring.some((each) => each.expr === expr);
    const isChange = (value: Value): boolean =>
      this.isOwnMention(value) && !isRepeated(value) && isChanged(value);
    return (
      code.some(isChange) || this.assignedIn(code).some((value) => !this.isRestored(value, code))
    );
  }

  /**
   * Whether the project sets it on an instance that it has just built. `counts` is given the write
   * and the creation.
   */
  isSetFromOutside(
    workspace: Workspace,
    counts: (write: Value, creation: Value) => boolean,
  ): boolean {
    const { simpleName } = this.symbol;
    const typedFiles = filesNaming(workspace, bare(simpleName)).map((file) =>
      typedFileOf(parsed(file)),
    );
    return typedFiles.some((typed) =>
      typed.bodies().some(({ references, calls }) =>
        [...references.keys(), ...calls.keys()].some((expr) => {
          const target = targetOf(expr);
          const creation = target && originOf(typed, target);
          const built = creation?.typed.calls.get(creation.expr);
          const isFresh =
            creation && built?.name === "<init>" && isSubtype(built.result, this.symbol.name);
          return isFresh && counts({ typed, expr }, creation) && this.isWrite({ typed, expr });
        }),
      ),
    );
  }

  /** Tells whether code, with the methods that it calls, reads the field and never assigns it. */
  isNeededBy(code: readonly Value[]): boolean {
    const all = [...code];
    const seen = new Set<Method>();
    let isRead = false;
    for (const value of all) {
      const call = value.typed.calls.get(value.expr);
      if (call?.name === "<init>" || this.isOnAnotherClass(value)) continue;
      const method = call?.method ?? value.typed.functions.get(value.expr)?.method;
      const isMention = value.typed.references.get(value.expr) === this.field;
      const assignment = isMention ? assignmentTo(value) : undefined;
      const isOverwritten = assignment?.kind === "assign" && assignment.value.kind !== "other";
      if (isOverwritten || isGeneratedAccessor("setter", method, this.field)) return false;
      isRead ||= isMention || isGeneratedAccessor("getter", method, this.field);
      const run =
        call && method && lineageOf(this.symbol).includes(method.owner)
          ? dispatched(this.symbol, call)
          : method;
      if (!run || seen.has(run) || seen.size > MAX_METHODS) continue;
      seen.add(run);
      all.push(...codeIn(run));
    }
    return isRead;
  }

  /** Tells whether the expression is a member of another subclass of the parent. */
  private isOnAnotherClass({ typed, expr }: Value): boolean {
    const receiver = symbolOf(typed.typeOf(targetOf(expr)));
    const relatives = receiver ? lineageOf(receiver) : [];
    const isSibling = relatives.includes(this.field.owner) && !relatives.includes(this.symbol);
    return receiver !== undefined && isSibling && !lineageOf(this.symbol).includes(receiver);
  }

  private isWrite(value: Value): boolean {
    const { typed, expr } = value;
    if (typed.references.get(expr) === this.field) {
      const assigned = valueAssignedTo(value);
      return assigned ? !this.isRestored(assigned, []) : isChanged(value);
    }
    const call = typed.calls.get(expr);
    const method = call && dispatched(this.symbol, call);
    if (!method) return false;
    if (isGeneratedAccessor("setter", method, this.field))
      return call.expr.args.some((arg) => !this.isRestored({ typed, expr: arg }, []));
    // A method that gives something back may only fill a cache, which it fills again wherever it
    // runs.
    const result = typeOfMember(method);
    const isCommand =
      (result.kind === "primitive" && result.name === "void") || isClass(result, method.owner.name);
    return isCommand && this.isSetBy([value, ...withOwnCalls(this.symbol, codeIn(method))]);
  }

  private isRestored(value: Value, code: readonly Value[]): boolean {
    const assigned = this.assignedIn(this.restoring).map((each) => describe(each, this.restoring));
    return (assigned.length > 0 ? assigned : [this.initialValue(this.restoring)]).includes(
      describe(value, code),
    );
  }

  private initializer(): Value[] {
    const { declaration, owner } = this.field;
    return declaration?.initializer && owner.source
      ? [{ typed: typedFileOf(owner.source.unit), expr: declaration.initializer }]
      : [];
  }

  private initialValue(code: readonly Value[]): string {
    const [value = argumentFor(this.field, code)] = this.initializer();
    const isPlaceholder = value?.expr.kind === "other" && value.expr.items.length === 0;
    return value && !isPlaceholder ? describe(value, code) : DEFAULT;
  }

  private assignedIn(code: readonly Value[]): Value[] {
    return code.flatMap((value) =>
      this.isOwnMention(value) ? (valueAssignedTo(value) ?? []) : [],
    );
  }

  private isOwnMention({ typed, expr }: Value): boolean {
    return typed.references.get(expr) === this.field && isOnSelf(expr);
  }
}

function valueAssignedTo(target: Value): Value | undefined {
  const assignment = assignmentTo(target);
  return (
    assignment && {
      typed: target.typed,
      expr: assignment.kind === "assign" ? assignment.value : assignment,
    }
  );
}

/**
 * A text that is the same for two expressions with the same value. The calls in `code` give
 * parameters their values.
 */
function describe(value: Value, code: readonly Value[], depth = 0): string {
  const { typed, expr } = value;
  const ofParameter = (part: Value): string | undefined => {
    const holder = part.typed.references.get(part.expr);
    const argument = holder && depth < MAX_CALLS ? argumentFor(holder, code) : undefined;
    return argument && describe(argument, code, depth + 1);
  };
  const { expr: origin } = originOf(typed, expr);
  const isText = origin.kind !== "literal" || origin.type === "string";
  const constant = origin.kind === "literal" ? origin.value : constantText(typed, expr);
  if (constant !== undefined && isText) return `"${constant}"`;
  if (constant !== undefined)
    return /^(?:null|false|0+(?:\.0*)?[dfl]?)$/i.test(constant)
      ? DEFAULT
      : constant.replace(/l$/i, "");
  const written = normalizedSource(typed.unit, expr);
  return (
    ofParameter(value) ??
    [written, ...partsOf(value).flatMap((part) => ofParameter(part) ?? [])].join(" ")
  );
}

/** What a call in `code` passes for a parameter of a method, or of a Scala class. */
function argumentFor(holder: Variable | Field, code: readonly Value[]): Value | undefined {
  const nameSpan = isField(holder) ? holder.declaration?.nameSpan : holder.nameSpan;
  const owner = isField(holder) ? holder.owner : holder.place.owner;
  for (const { typed, expr } of code) {
    const call = typed.calls.get(expr);
    const params = call?.method?.owner === owner ? call.method.declaration?.params : undefined;
    const argument = call?.expr.args[positionAmong(params ?? [], nameSpan)];
    if (argument) return { typed, expr: argument };
  }
  return undefined;
}
