import type { Call } from "../../semantic/typing/typed-body";
import { partsOf } from "../../semantic/symbols/types";
import { parsed } from "../../semantic/classpath/classes";
import { isScala } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import type { Fix } from "../fix";
import { JavaEditor } from "../java-editor";
import { isWritable, mayHoldComment } from "./writable";

/** Gives a `new OutputTag` a body, from whose class Flink can read the type. */
export function makeTagAnonymous(file: SourceFile, { expr, result, place }: Call): Fix | undefined {
  const unit = parsed(file);
  const [element] = result.kind === "class" ? result.args : [];
  if (expr.kind !== "new" || expr.type.kind !== "named" || !element) return undefined;
  // Scala compiles a primitive type argument to Object.
  if (!isWritable(element, unit.facts.packageName, unit) || element.kind === "primitive")
    return undefined;
  const title = "Make the OutputTag an anonymous class";
  const body = { file: file.path, start: expr.end, end: expr.end, text: " {}" };
  if (expr.type.args.length > 0) return { title, safe: true, edits: () => [body] };
  const isGuessed = partsOf(element).some(
    (part) => part.kind === "class" && part.name === "java.lang.Object",
  );
  if (isScala(file) || !expr.type.diamond || isGuessed || mayHoldComment(unit, expr.type))
    return undefined;
  // Java 8 has no diamond for an anonymous class.
  const editor = new JavaEditor(unit);
  editor.insert(expr.type.end - 1, editor.type(element, place.owner.source?.scope));
  return { title, safe: true, edits: () => [...editor.edits(), body] };
}
