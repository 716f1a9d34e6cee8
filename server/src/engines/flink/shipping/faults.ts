// What Java serialization surely refuses among the objects that Flink ships.
import { memo } from "../../../base/memo";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { type Capture, capturesOf, valueOfVariable } from "../../../semantic/captures";
import { capturesOfClass, isAnonymousConnectorPart } from "../../../semantic/class-captures";
import { subclassesOf } from "../../../semantic/classpath/classes";
import { isConditional } from "../../../semantic/control-flow";
import { hasBrokenCode } from "../../../semantic/damage";
import { memberHolding } from "../../../semantic/field-access";
import {
  type Obstacle,
  obstacleIn,
  writesItself,
} from "../../../semantic/serialization/serializable";
import { ancestryOf, maybeSubtype } from "../../../semantic/symbols/hierarchy";
import { type ClassSymbol, is, isInner } from "../../../semantic/symbols/symbols";
import { selfType, symbolOf, type Type } from "../../../semantic/symbols/types";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { aliasesOf, argumentOf, originOf, type Value } from "../../../semantic/values";
import { isInside } from "../../../syntax/cst";
import { type ShippedPart, shippedPartsIn } from "./parts";

export type ShippingFault =
  /** A field of the object leads to the obstacle. */
  | { readonly kind: "field"; readonly obstacle: Obstacle }
  /** `path` is the file that the capture is written in. */
  | {
      readonly kind: "capture";
      readonly obstacle: Obstacle;
      readonly capture: Capture;
      readonly maker: Value;
      readonly path: string;
    }
  /** A Java lambda whose interface is not serializable, held by the object that is shipped. */
  | { readonly kind: "lambda"; readonly obstacle: Obstacle; readonly maker: Value };

export interface Unshippable {
  readonly part: ShippedPart;
  readonly fault: ShippingFault;
}

const SERIALIZABLE = "java.io.Serializable";
/** Functions that hold functions are followed no deeper than this. */
const MAX_DEPTH = 4;

export const unshippableIn = memo((file: SourceFile): Unshippable[] =>
  shippedPartsIn(file).flatMap((part) => {
    const fault = faultOfPart(file.workspace, part);
    return fault ? { part, fault } : [];
  }),
);

function faultOfPart(workspace: Workspace, part: ShippedPart): ShippingFault | undefined {
  const { value } = part;
  const type = value.typed.typeOf(value.expr);
  // The parameter's type is serializable, even where its declaration is not at hand.
  const obstacle = value.typed.functions.has(value.expr)
    ? undefined
    : obstacleIn(workspace, type, value, { followsOuter: false, isDeclaredSerializable: true });
  if (obstacle?.path.length) return { kind: "field", obstacle };
  const held = heldFault(workspace, value, 0);
  return held ?? (part.mayBeCleaned ? undefined : unusedOuterFault(workspace, value));
}

/** Looks at what a lambda, a method reference or a new object takes along. */
function heldFault(workspace: Workspace, maker: Value, depth: number): ShippingFault | undefined {
  const { typed, expr } = maker;
  if (depth > MAX_DEPTH) return undefined;
  if (expr.kind === "methodRef" && expr.target.kind !== "this") {
    if (typed.classNames.has(expr.target) || expr.target.kind === "super") return undefined;
    const receiver = { typed, expr: expr.target };
    const obstacle = obstacleInValue(workspace, typed.typeOf(expr.target), receiver);
    const capture: Capture = { kind: "value", at: expr.target };
    return obstacle && { kind: "capture", obstacle, capture, maker, path: typed.unit.path };
  }
  if (typed.functions.has(expr))
    return captureFault(workspace, maker, typed, capturesOf(typed, expr), depth);
  const symbol = expr.kind === "new" ? symbolOf(typed.typeOf(expr)) : undefined;
  if (!symbol?.source || !isWrittenByDefault(symbol)) return undefined;
  const home = typedFileOf(symbol.source.unit);
  return (
    captureFault(workspace, maker, home, capturesOfClass(symbol), depth) ??
    storedArguments(maker, symbol)
      .map((argument) => nestedFault(workspace, argument, depth))
      .find(Boolean)
  );
}

function isWrittenByDefault(symbol: ClassSymbol): boolean {
  return (
    maybeSubtype(selfType(symbol), SERIALIZABLE) && !hasBrokenCode(symbol) && !writesItself(symbol)
  );
}

function captureFault(
  workspace: Workspace,
  maker: Value,
  typed: TypedFile,
  captures: readonly Capture[],
  depth: number,
): ShippingFault | undefined {
  for (const capture of captures) {
    const held = capture.kind === "variable" ? valueOfVariable(typed, capture.variable) : undefined;
    const obstacle =
      capture.kind === "this"
        ? obstacleInOuter(workspace, capture.owner)
        : held && obstacleInValue(workspace, held.type, held.value);
    if (obstacle) return { kind: "capture", obstacle, capture, maker, path: typed.unit.path };
    const nested = held?.value && nestedFault(workspace, held.value, depth);
    if (nested) return nested;
    // The cleaner does not look into a lambda, but another operator may have had the object cleaned.
    const isOnlyInLambda =
      capture.kind === "variable" &&
      maker.typed.functions.has(maker.expr) &&
      typed.mentionsOf(capture.variable).every((mention) => isInside(mention, maker.expr));
    const uncleaned = isOnlyInLambda && held?.value && unusedOuterFault(workspace, held.value);
    if (uncleaned) return uncleaned;
  }
  return undefined;
}

/** Looks into a function that another one holds. */
function nestedFault(workspace: Workspace, held: Value, depth: number): ShippingFault | undefined {
  const maker = originOf(held.typed, held.expr);
  const { typed, expr } = maker;
  const type = typed.typeOf(expr);
  const isJavaLambda = typed.functions.has(expr) && typed.unit.facts.language === "java";
  // A cast may add `& Serializable`.
  const isCast = aliasesOf(held.typed, held.expr).some((each) => each.expr.kind === "cast");
  if (isJavaLambda && !isCast && type.kind === "class" && !maybeSubtype(type, SERIALIZABLE))
    return { kind: "lambda", obstacle: { type, path: [] }, maker };
  return heldFault(workspace, maker, depth + 1);
}

/** Returns the arguments of a `new` that its constructor puts into fields which are written. */
function storedArguments({ typed, expr }: Value, symbol: ClassSymbol): Value[] {
  const call = typed.calls.get(expr);
  const params = call?.method?.owner === symbol ? call.method.declaration?.params : undefined;
  if (!call || !params?.length || !symbol.source) return [];
  const home = typedFileOf(symbol.source.unit);
  const written = symbol.fields().filter((each) => !is(each, "transient") && !is(each, "static"));
  return params.flatMap(({ name, nameSpan }, position) => {
    const argument = argumentOf(call, position, name);
    const origin = argument && originOf(typed, argument);
    const mayCapture = origin?.expr.kind === "new" || origin?.typed.functions.has(origin.expr);
    if (!argument || !mayCapture) return [];
    const parameter = home.variableAt(nameSpan.start);
    if (!parameter || home.isAssigned(parameter)) return [];
    const isStored = home.mentionsOf(parameter).some((mention) => {
      const field = written.find((each) => each === home.holderOf(mention));
      return field !== undefined && !isConditional(home, mention, undefined);
    });
    return isStored ? { typed, expr: argument } : [];
  });
}

/** The cleaner also visits what a function holds, so an inner class there may lose its outer one. */
function obstacleInValue(workspace: Workspace, type: Type, value?: Value): Obstacle | undefined {
  return obstacleIn(workspace, type, value, { followsOuter: false });
}

/** The code of an abstract class runs in its subclasses, and counts if it fails in each of them. */
function obstacleInOuter(workspace: Workspace, owner: ClassSymbol): Obstacle | undefined {
  if (!is(owner, "abstract")) return obstacleInValue(workspace, selfType(owner));
  const obstacles = subclassesOf(workspace, owner)
    .filter((each) => !is(each, "abstract"))
    .map((each) => obstacleInValue(workspace, selfType(each)));
  return obstacles.every(Boolean) ? obstacles[0] : undefined;
}

/** A Java anonymous or inner class holds its outer object, unless the cleaner cuts that off. */
function unusedOuterFault(workspace: Workspace, maker: Value): ShippingFault | undefined {
  const { typed, expr } = maker;
  if (expr.kind !== "new") return undefined;
  const symbol = symbolOf(typed.typeOf(expr));
  const owner = symbol?.outer;
  if (!owner || symbol.source?.unit.facts.language !== "java" || !isInner(symbol)) return undefined;
  const member = memberHolding(maker);
  // In the arguments of `this` and `super`, there is no object yet.
  const hasObject = member !== undefined && !is(member, "static") && member.name !== "<init>";
  const isMember = owner.memberClass(symbol.simpleName) === symbol;
  const holdsOuter = isMember || (expr.body !== undefined && hasObject);
  const isWritten = ancestryOf(symbol).allKnown || isAnonymousConnectorPart(symbol);
  if (!holdsOuter || !isWritten || !isWrittenByDefault(symbol)) return undefined;
  const obstacle = obstacleInOuter(workspace, owner);
  const capture: Capture = { kind: "this", owner, uses: [{ expr }] };
  return obstacle && { kind: "capture", obstacle, capture, maker, path: typed.unit.path };
}
