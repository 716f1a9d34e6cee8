// Which entry points and files a command or a manifest names.
import { posix } from "node:path";
import type { Group } from "../options/setting";
import { qualifiedNamesIn } from "../project/outline";
import type { SourceFile } from "../project/workspace";

/** Tells whether a command is given a file, by that file's name. */
export function namesFile({ program }: Group, file: SourceFile): boolean {
  return program?.words.includes(posix.basename(file.path)) ?? false;
}

export function namesFileOfType({ program }: Group, extension: ".jar" | ".py"): boolean {
  return program?.words.some((name) => name.endsWith(extension)) ?? false;
}

/** Tells whether a command leaves open which class it runs. */
export function mayRunAnyClass(command: Group): boolean {
  const runsScript = namesFileOfType(command, ".py") && !namesFileOfType(command, ".jar");
  return command.program?.mainClass === undefined && !runsScript;
}

/** Tells whether a command names a class as the one to run. */
export function runsClass({ program }: Group, binaryName: string): boolean {
  return binaryName.replaceAll("$", "") === program?.mainClass?.replaceAll("$", "");
}

export function runsClassOf(command: Group, main: SourceFile): boolean {
  return qualifiedNamesIn(main).some((name) => runsClass(command, name));
}
