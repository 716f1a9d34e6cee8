// The connectors and formats that the project brings itself.
import { filesNaming, stringLiteralsIn } from "../../project/identifiers";
import { declaredNames, mainFiles } from "../../project/outline";
import type { Workspace } from "../../project/workspace";

/**
 * Tells whether a factory of the project's may have this identifier. A subclass often hands it to a
 * base class, so a file counts if it has the identifier's method or declares some factory.
 */
export function mayBeOwnFactory(workspace: Workspace, identifier: string): boolean {
  const answering = filesNaming(workspace, "factoryIdentifier");
  if (answering.length === 0) return false;
  const factories = mainFiles(workspace).filter((file) =>
    declaredNames(file).some((name) => name.includes("Factory")),
  );
  return [...answering, ...factories].some((file) =>
    stringLiteralsIn(file).includes(`"${identifier}"`),
  );
}
