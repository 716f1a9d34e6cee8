// `npm test` runs a sample of the slowest tests, and `npm run test:full` runs all of them.

export const IS_FULL_RUN = process.env.KRYOLENS_FULL !== undefined;

/** `npm run test:quick` checks each fixture once, and not again with comments or without shortcuts. */
export const IS_QUICK_RUN = process.env.KRYOLENS_QUICK !== undefined;

/** Returns all engine versions in a full run, and otherwise only those of the sample. */
export function versionsToRun<const Version extends string>(
  all: readonly Version[],
  ...sample: NoInfer<Version>[]
): readonly Version[] {
  return IS_FULL_RUN ? all : sample;
}
