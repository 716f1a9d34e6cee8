import type { LaunchedProgram } from "../setting";

/** Describes what a command or a manifest starts, from its main class and all of its arguments. */
export function programOf(mainClass: string | undefined, args: readonly string[]): LaunchedProgram {
  return {
    mainClass: /^[\p{L}\p{N}_.]+$/u.test(mainClass ?? "") ? mainClass : undefined,
    words: args.flatMap((arg) => arg.match(/[\p{L}\p{N}_.-]+/gu) ?? []),
  };
}
