// The maps that Scala 2.12's `mapValues` and `filterKeys` give. They are views, which Java
// serialization refuses. Those of Scala 2.13 are serializable.
import { locate, type Location } from "../../base/text";
import { filesNaming } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import { isSubtype } from "../../semantic/symbols/hierarchy";
import { findMethods, instanceFields } from "../../semantic/symbols/members";
import { isObject } from "../../semantic/symbols/scala-scope";
import { type ClassSymbol, type Field, is } from "../../semantic/symbols/symbols";
import { symbolOf, type Type } from "../../semantic/symbols/types";
import { typeOfMember } from "../../semantic/typing/scala/typer";
import type { Value } from "../../semantic/values";
import { hasModifier } from "../../syntax/facts";
import { closuresIn, valuesSentWith } from "./closures";
import { type AccessPath, accessPathTo, contentsOf, extended, targetOf } from "./kryo/access-path";
import { restsOnAssumedScala, sparkBuildOf } from "./kryo/builtins";
import { javaSitesIn } from "./kryo/requirements";
import { type TracedOrigin, trace } from "./kryo/trace";

export interface SentView {
  /** The call that makes the view. */
  readonly view: Value;
  /** The operation that sends it, and its place. */
  readonly operation: string;
  readonly at: Location;
  readonly isCaptured: boolean;
  /** Nothing states the Scala version, and 2.12 is only the default of the job's Spark. */
  readonly isScalaAssumed: boolean;
}

const MAKERS = ["mapValues", "filterKeys"];
const MAP = "scala.collection.Map";
const MAX_DEPTH = 6;

/**
 * Returns the view that an origin is. In Scala 2.12 `toMap` gives an immutable map back as it is,
 * but it is also how code for 2.13 ends a view, so it is followed only where the version is stated.
 */
function viewAt(file: SourceFile, { typed, expr, steps }: TracedOrigin): Value | undefined {
  const call = steps.length === 0 ? typed.calls.get(expr) : undefined;
  if (!call || call.method?.owner.source || !isSubtype(call.receiver, MAP)) return undefined;
  if (MAKERS.includes(call.name)) return { typed, expr };
  const isSameMap =
    call.name === "toMap" && isSubtype(call.receiver, "scala.collection.immutable.Map");
  if (!isSameMap || restsOnAssumedScala(file, MAP)) return undefined;
  const [only, second] = trace(file.workspace, accessPathTo(typed, targetOf(call), [])).origins;
  const isEarlier = only?.typed === typed && only.expr.end < expr.end;
  return only && !second && isEarlier ? viewAt(file, only) : undefined;
}

function writtenFieldsOf(symbol: ClassSymbol | undefined): Field[] {
  if (!symbol?.source || isObject(symbol)) return [];
  const hooks = ["writeObject", "writeReplace", "writeExternal"];
  if (hooks.some((name) => findMethods(symbol, name).length > 0)) return [];
  return instanceFields(symbol).filter(
    (field) =>
      !is(field, "transient") && field.declaration && !hasModifier(field.declaration, "lazy"),
  );
}

class Search {
  private readonly seen = new Set<Field>();

  constructor(private readonly file: SourceFile) {}

  viewsIn(type: Type, path: AccessPath, depth = 0): Value[] {
    if (depth > MAX_DEPTH) return [];
    const own = isSubtype(type, MAP) ? this.viewsAt(path) : [];
    const inContents = (contentsOf(type) ?? []).flatMap(({ type: each, steps }) =>
      steps ? this.viewsIn(each, extended(path, ...steps), depth + 1) : [],
    );
    const inFields = writtenFieldsOf(symbolOf(type)).flatMap((field) => {
      if (this.seen.has(field)) return [];
      this.seen.add(field);
      return this.viewsIn(typeOfMember(field), { kind: "field", field, steps: [] }, depth + 1);
    });
    return [...own, ...inContents, ...inFields];
  }

  private viewsAt(path: AccessPath): Value[] {
    const { origins, open } = trace(this.file.workspace, path);
    const views = origins.flatMap((origin) => viewAt(this.file, origin) ?? []);
    // An instance whose field holds a view may never be sent, while the others are.
    const mayStayBehind = path.kind === "field" && (open || views.length < origins.length);
    return mayStayBehind ? [] : views;
  }
}

export function mayMakeViews(file: SourceFile): boolean {
  return MAKERS.some((name) => filesNaming(file.workspace, name).includes(file));
}

/** Returns the views that a file's operations send through Java serialization. */
export function sentViewsIn(file: SourceFile): SentView[] {
  const mayHaveViews = MAKERS.some((name) => filesNaming(file.workspace, name).length > 0);
  if (!mayHaveViews || sparkBuildOf(file).scala !== "2.12") return [];
  const inData = javaSitesIn(file).flatMap(({ serialization, accessPath }) => {
    const { type, operation, at, avoidable } = serialization;
    if (avoidable) return [];
    const views = new Search(file).viewsIn(type, accessPath);
    return views.map((view) => ({ view, operation, at, isCaptured: false }));
  });
  const captured = closuresIn(file).flatMap(({ call, argument, origin }) =>
    valuesSentWith(origin)
      .flatMap(({ type, capture }) => {
        const mention = origin.typed
          .expressionsIn(capture.kind === "this" ? origin.expr : capture.at)
          .find((each) => capture.kind === "variable" && origin.typed.references.has(each));
        return new Search(file).viewsIn(type, accessPathTo(origin.typed, mention, []));
      })
      .map((view) => ({
        view,
        operation: call.name,
        at: locate(file.path, argument),
        isCaptured: true,
      })),
  );
  const isScalaAssumed = restsOnAssumedScala(file, MAP);
  return [...inData, ...captured].map((sent) => ({ ...sent, isScalaAssumed }));
}
