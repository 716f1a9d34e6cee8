import type { Command } from "commander";
import { formatOption, pathsArgument, versionOption } from "../options";
import type { TypesOptions } from "../types";

export function addTypes(program: Command, root: string): void {
  program
    .command("types")
    .description("list how Flink would serialize each class, and the schema that Spark derives")
    .addArgument(pathsArgument())
    .addOption(formatOption("text", "json"))
    .addOption(versionOption("flink"))
    .addOption(versionOption("spark"))
    .action(async (paths: string[], options: TypesOptions) => {
      const { types } = await import("../types");
      await types(root, paths, options);
    });
}
