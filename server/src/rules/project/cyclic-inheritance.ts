import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import type { TypeInfo } from "../../engines/flink/types/type-info";
import { judgedIn } from "../../engines/flink/types/verdicts";
import { flinkDependents, dependsOnFlink } from "../../semantic/apis/flink";
import { cycleAbove } from "../../semantic/symbols/hierarchy";
import type { ClassSymbol } from "../../semantic/symbols/symbols";
import { partsOf, symbolOf, type Type } from "../../semantic/symbols/types";
import { writtenSitesIn } from "../../engines/spark/kryo/requirements";
import { parsed } from "../../semantic/classpath/classes";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import { dependsOnSpark, namesSpark, sparkDependents } from "../../semantic/apis/spark";
import type { Rule } from "../rule";

function unknownIn(info: TypeInfo): Type[] {
  return info.kind === "unknown" ? [info.type] : info.parts.flatMap((part) => unknownIn(part.info));
}

/** Returns the cyclic classes above a file's own, and above the types that it gives an engine. */
const cyclicIn = memo((file: SourceFile): ClassSymbol[] => {
  const verdicts = dependsOnFlink(file) ? judgedIn(file).map(({ verdict }) => verdict) : [];
  const types = [
    ...verdicts.flatMap((verdict) => (verdict.kind === "error" ? [] : unknownIn(verdict))),
    ...(dependsOnSpark(file) ? writtenSitesIn(file).map(({ type }) => type) : []),
  ];
  const met = types.flatMap(partsOf).flatMap((type) => symbolOf(type) ?? []);
  const own = dependsOnFlink(file) || namesSpark(file) ? parsed(file).classes : [];
  return [...new Set([...own, ...met])].flatMap(cycleAbove);
});

export const cyclicInheritance: Rule = {
  id: "project/cyclic-inheritance",
  severity: "info",
  docs: {
    summary: "A class is its own superclass, so neither it nor its subclasses are checked.",
    why: "No compiler accepts such a class. Until it is mended, its fields are unknown and draw no other finding.",
    limits: "Only a cycle that a job's classes or types lead to is reported.",
  },
  *check(workspace) {
    const files = [...inFocus(workspace, flinkDependents), ...inFocus(workspace, sparkDependents)];
    for (const { source, simpleName } of new Set(files.flatMap(cyclicIn))) {
      if (!source) continue;
      const at = locate(source.unit.path, source.declaration.nameSpan);
      yield { at, message: `${simpleName} is not checked: it is its own superclass.` };
    }
  },
};
