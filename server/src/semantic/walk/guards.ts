// Under which conditions a piece of walked code runs.

/** One arm of a branch, or the body of a loop, inside the guards around it. */
export interface Guard {
  readonly parent: Guard | undefined;
  /** The arms of one branch share this object, and at most one of them runs. */
  readonly branch: object;
  /** The code may run any number of times. */
  readonly isLoop: boolean;
}

function chainOf(guard: Guard | undefined): Guard[] {
  const chain: Guard[] = [];
  for (let each = guard; each; each = each.parent) chain.push(each);
  return chain;
}

export function isInLoop(guard: Guard | undefined): boolean {
  return chainOf(guard).some(({ isLoop }) => isLoop);
}

/** Tells whether code under `guard` is sure to run when code under `other` does. */
export function runsWhenever(guard: Guard | undefined, other: Guard | undefined): boolean {
  return guard === undefined || chainOf(other).includes(guard);
}

/** Tells whether two pieces of code lie in different arms of one branch. */
export function areExclusive(a: Guard | undefined, b: Guard | undefined): boolean {
  const others = chainOf(b);
  return chainOf(a).some((own) =>
    others.some((other) => other !== own && other.branch === own.branch),
  );
}
