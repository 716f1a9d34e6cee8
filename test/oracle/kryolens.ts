// kryolens's side of each comparison.
import { join } from "node:path";
import { loadToolkit } from "../../server/src/host/toolkit";
import { type Toolkit, Workspace } from "../../server/src/project/workspace";
import type { Sources } from "./flink";

export const SOURCE_ROOT = "/project/src/main/java/";

let toolkit: Promise<Toolkit> | undefined;

export async function workspaceWith(sources: Sources, flink: string) {
  const workspace = new Workspace(await (toolkit ??= loadToolkit(join(__dirname, "..", ".."))));
  workspace.overrides.set({ flink });
  for (const [path, text] of Object.entries(sources)) workspace.setFile(SOURCE_ROOT + path, text);
  return workspace;
}
