// The collections that Kryo may write and fail to read back, since it rebuilds a collection by
// adding to it. Which of them fail depends on the serializers that an engine adds.
import type { Expr } from "../../syntax/facts";
import { isSubtype } from "../symbols/hierarchy";
import type { Call } from "../typing/typed-body";
import { originOf, type Value } from "../values";

/** The methods that make the JDK's own immutable collections. */
export const SINCE_JAVA_9 =
  /^java\.util\.(?:(?:List|Set|Map)\.(?:of|ofEntries|copyOf)|stream\.Stream\.toList|stream\.Collectors\.toUnmodifiable\w+)$/;
const WRAPPER = /^java\.util\.Collections\.unmodifiable(?:Collection|List|(?:Sorted)?(?:Set|Map))$/;
const GUAVA_CLASS =
  /^com\.google\.common\.collect\.Immutable(?:List|(?:Sorted)?(?:Set|Map)|BiMap|Multiset)$/;
const GUAVA_METHOD = /\.(?:of|copyOf|sortedCopyOf|builder|toImmutable\w+)$/;

export function isGuavaImmutable(className: string): boolean {
  return GUAVA_CLASS.test(className);
}

/** Returns the class of Guava that a method such as `ImmutableList.copyOf` makes an instance of. */
export function guavaClassMadeBy(maker: string): string | undefined {
  const owner = maker.replace(GUAVA_METHOD, "");
  return owner !== maker && isGuavaImmutable(owner) ? owner : undefined;
}

/** Returns the qualified name of the method that makes a value an immutable collection. */
export function immutableMakerOf(value: Value): string | undefined {
  const { typed, expr } = originOf(value.typed, value.expr);
  const call = typed.calls.get(expr);
  const collector =
    call?.name === "collect" && isSubtype(call.receiver, "java.util.stream.Stream")
      ? call.expr.args[0]
      : undefined;
  if (call?.name === "builder") return undefined;
  const source = collector ?? (call?.name === "build" ? builderOf(expr) : expr);
  const name = nameOf(typed.calls.get(source));
  return SINCE_JAVA_9.test(name) || WRAPPER.test(name) || guavaClassMadeBy(name) ? name : undefined;
}

/** Returns the call that starts a chain such as `builder().add(x).build()`. */
function builderOf(expr: Expr): Expr {
  return expr.kind === "call" && expr.target && /^(?:build|(?:add|put)(?:All)?)$/.test(expr.name)
    ? builderOf(expr.target)
    : expr;
}

function nameOf(call: Call | undefined): string {
  return call?.receiver.kind === "class" ? `${call.receiver.name}.${call.name}` : "";
}
