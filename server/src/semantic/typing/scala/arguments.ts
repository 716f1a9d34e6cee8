// Which parameter each argument of a Scala call is for.
import { is, type Method } from "../../symbols/symbols";
import { type Type, UNKNOWN } from "../../symbols/types";
import type { Arguments } from "../../../syntax/facts";

export interface Match {
  readonly method: Method;
  /**
   * One for each argument that the method takes. The arguments after them are applied to its
   * result.
   */
  readonly params: readonly Type[];
  /** How many of the call's argument lists those are. */
  readonly taken: number;
  /** The first list that the call leaves out, so that it stands for a function. */
  readonly missing?: readonly Type[];
}

/** A class file does not say which parameters are implicit. */
const IMPLICIT =
  /\.(?:ClassTag|Manifest|TypeTags\$TypeTag|Encoder|Ordering|Numeric|TypeInformation)$/;

export function matchArguments(method: Method, call: Arguments): Match | undefined {
  return method.stub?.lists
    ? matchDeclared(method, method.stub.lists, call)
    : matchCompiled(method, call);
}

function matchDeclared(
  method: Method,
  sizes: readonly number[],
  { lists = [], argNames = [] }: Arguments,
): Match | undefined {
  const declared = method.stub?.params ?? [];
  const params: Type[] = [];
  let offset = 0;
  for (const [taken, size] of sizes.entries()) {
    const count = lists[taken];
    const own = declared.slice(offset, offset + size);
    const types = method.params.slice(offset, offset + size);
    if (count === undefined)
      return size === 0 ? { method, params, taken } : { method, params, taken, missing: types };
    const repeated = own.at(-1)?.type?.kind === "array" ? types.at(-1) : undefined;
    const given = Array.from({ length: count }, (_, i) => {
      const name = argNames[params.length + i];
      return name === undefined
        ? repeated
          ? Math.min(i, size - 1)
          : i
        : own.findIndex((param) => param.name === name);
    });
    const lacks = own.some(
      (param, i) => !given.includes(i) && !param.hasDefault && !(repeated && i === size - 1),
    );
    if (lacks || given.some((i) => i < 0 || i >= size)) return undefined;
    params.push(
      ...given.map((i) =>
        repeated?.kind === "array" && i === size - 1 ? repeated.element : (types[i] ?? UNKNOWN),
      ),
    );
    offset += size;
  }
  return { method, params, taken: sizes.length };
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
  let count = 0;
  for (const [i, size] of lists.entries()) {
    count += size;
    if (count >= needed)
      return count <= params.length
        ? { method, params: params.slice(0, count), taken: i + 1 }
        : undefined;
  }
  return undefined;
}

/** The arguments that are left after some lists. */
export function argumentsAfter(
  { args, lists = [], argNames = [] }: Arguments,
  taken: number,
): Required<Arguments> {
  const count = lists.slice(0, taken).reduce((sum, size) => sum + size, 0);
  return { args: args.slice(count), lists: lists.slice(taken), argNames: argNames.slice(count) };
}
