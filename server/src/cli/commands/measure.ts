import type { Command } from "commander";
import type { Overrides } from "../../project/workspace";
import { pathsArgument, versionOption } from "../options";

export function addMeasure(program: Command, root: string): void {
  program
    .command("measure")
    .description(
      "generate a test that pins a class as free of Kryo, and a benchmark of POJO against Kryo",
    )
    .argument("<class>", "its name, with as much of the package as tells it apart")
    .addArgument(pathsArgument())
    .addOption(versionOption("flink"))
    .action(async (name: string, paths: string[], options: Overrides) => {
      const { measure } = await import("../measure");
      await measure(root, name, paths, options);
    });
}
