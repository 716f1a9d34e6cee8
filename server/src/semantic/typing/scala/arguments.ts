// Which parameter each argument of a Scala call is for.
import { is, type Method } from "../../symbols/symbols";
import { type Type, UNKNOWN } from "../../symbols/types";
import type { Arguments } from "../../../syntax/facts";

export interface Match {
  readonly method: Method;
  /**
   * The parameter type for each argument that the method takes. Later arguments are applied to its
   * result.
   */
  readonly params: readonly Type[];
  /** The number of the call's argument lists that the method takes. */
  readonly taken: number;
  /** The first list that the call leaves out, so that it stands for a function. */
  readonly missing?: readonly Type[] | undefined;
}

/** A class file does not say which parameters are implicit. */
const IMPLICIT =
  /\.(?:ClassTag|Manifest|TypeTags\$TypeTag|Encoder|Ordering|Numeric|TypeInformation)$/;

export function matchArguments(method: Method, call: Arguments): Match | undefined {
  return method.stub?.lists
    ? matchDeclared(method, method.stub.lists, call)
    : matchCompiled(method, call);
}

/** The parameter that an argument is for. A repeated one takes values of its element type. */
interface FilledParam {
  readonly index: number;
  readonly isRepeated: boolean;
}

/** Resolving a parameter's type may parse other files, so that waits until the lists fit. */
function matchDeclared(
  method: Method,
  sizes: readonly number[],
  { lists = [], argNames = [] }: Arguments,
): Match | undefined {
  const declared = method.stub?.params ?? [];
  const filled: FilledParam[] = [];
  const typeOf = ({ index, isRepeated }: FilledParam): Type => {
    const type = method.params[index] ?? UNKNOWN;
    return isRepeated && type.kind === "array" ? type.element : type;
  };
  let offset = 0;
  for (const [taken, size] of sizes.entries()) {
    const count = lists[taken];
    if (count === undefined) {
      const missing = size === 0 ? undefined : method.params.slice(offset, offset + size);
      return { method, params: filled.map(typeOf), taken, missing };
    }
    const own = declared.slice(offset, offset + size);
    const repeatedAt = own.at(-1)?.type?.kind === "array" ? size - 1 : undefined;
    const given = Array.from({ length: count }, (_, i) => {
      const name = argNames[filled.length + i];
      if (name !== undefined) return own.findIndex((param) => param.name === name);
      return Math.min(i, repeatedAt ?? i);
    });
    const lacksArgument = own.some(
      (param, i) => !given.includes(i) && !param.hasDefault && i !== repeatedAt,
    );
    if (lacksArgument || given.some((i) => i < 0 || i >= size)) return undefined;
    for (const i of given) filled.push({ index: offset + i, isRepeated: i === repeatedAt });
    offset += size;
  }
  return { method, params: filled.map(typeOf), taken: sizes.length };
}

function matchCompiled(method: Method, { lists = [] }: Arguments): Match | undefined {
  const { params } = method;
  const needed =
    params.findLastIndex((param) => param.kind !== "class" || !IMPLICIT.test(param.name)) + 1;
  const last = params.at(-1);
  const [first] = lists;
  if (first === undefined)
    return needed === 0
      ? { method, params: [], taken: 0 }
      : { method, params: [], taken: 0, missing: params };
  if (is(method, "varargs") && last?.kind === "array" && first >= params.length - 1) {
    return {
      method,
      params: [
        ...params.slice(0, -1),
        ...Array<Type>(first - params.length + 1).fill(last.element),
      ],
      taken: 1,
    };
  }
  // A list of nothing but such parameters, as in `Encoders.tuple`, is given whole or not at all.
  if (needed === 0 && first > 0 && first < params.length) return undefined;
  let count = 0;
  for (const [i, size] of lists.entries()) {
    count += size;
    // The list that follows gives the implicit arguments, and is not applied to the result.
    const areImplicitsNext = count < params.length && count + (lists[i + 1] ?? 0) === params.length;
    if (count >= needed && !areImplicitsNext)
      return count <= params.length
        ? { method, params: params.slice(0, count), taken: i + 1 }
        : undefined;
  }
  return undefined;
}

/** Returns the arguments that follow the first `taken` lists. */
export function argumentsAfter(
  { args, lists = [], argNames = [] }: Arguments,
  taken: number,
): Required<Arguments> {
  const count = lists.slice(0, taken).reduce((sum, size) => sum + size, 0);
  return { args: args.slice(count), lists: lists.slice(taken), argNames: argNames.slice(count) };
}
