// Following a Python import into another file of the project.
import type { ClassSymbol, Field, Unit } from "../../symbols/symbols";
import type { Variable } from "../typed-body";
import { typedFileOf } from "../typed-file";
import { importedName } from "./names";

/** A package that passes on the names of its modules is followed no deeper than this. */
const MAX_REEXPORTS = 5;

/** Returns the module's variable or the class's attribute that an imported, dotted name denotes. */
export function importedHolder(
  from: Unit,
  dotted: string,
  depth = 0,
): Variable | Field | undefined {
  for (const pattern of [/^(.*\.)(\w+)$/, /^(.*\.)(\w+)\.(\w+)$/]) {
    const [, prefix = "", name = "", attribute] = pattern.exec(dotted) ?? [];
    const path = /^\.+$/.test(prefix) ? prefix : prefix.slice(0, -1);
    const module = path ? from.classPath.pythonModule?.(path) : undefined;
    const [body] = module ? typedFileOf(module).bodiesAt(0) : [];
    if (!module || !body) continue;
    const found =
      attribute === undefined
        ? body.variables.findLast((variable) => variable.isGlobal && variable.name === name)
        : body.classes
            .find(({ simpleName }) => simpleName === name)
            ?.fields()
            .find((field) => field.name === attribute);
    const passedOn = depth < MAX_REEXPORTS ? importedName(module.facts.imports, name) : undefined;
    if (found || passedOn === undefined) return found;
    return importedHolder(module, attribute ? `${passedOn}.${attribute}` : passedOn, depth + 1);
  }
  return undefined;
}

/** Returns the class of the project that an imported, dotted name denotes. */
export function importedClass(from: Unit, dotted: string): ClassSymbol | undefined {
  const [, prefix = "", name] = /^(.*\.)(\w+)$/.exec(dotted) ?? [];
  const path = /^\.+$/.test(prefix) ? prefix : prefix.slice(0, -1);
  const module = path ? from.classPath.pythonModule?.(path) : undefined;
  const classes = module ? typedFileOf(module).classesAt(0) : [];
  return classes.find(({ simpleName }) => simpleName === name);
}
