import { memo } from "../../base/memo";
import type { SourceFile } from "../../project/workspace";
import { MAX_DEPTH } from "../../syntax/cst";
import { flinkDependents } from "../../semantic/apis/flink";
import { parsed } from "../../semantic/classpath/classes";
import { inFocus } from "../../project/outline";
import { namesSpark, sparkDependents } from "../../semantic/apis/spark";
import type { Report, Rule } from "../rule";

const reportsIn = memo((file: SourceFile): Report[] => {
  const { refusal, facts } = parsed(file);
  const methods = facts.damage.pastLimits().map(({ start, reason }) => ({
    at: { file: file.path, start, end: start + 1 },
    message: `This method is not checked: ${reason}`,
  }));
  const at = { file: file.path, start: 0, end: 0 };
  return refusal ? [{ at, message: `This file is not checked: ${refusal}` }, ...methods] : methods;
});

export const tooDeep: Rule = {
  id: "project/too-deep",
  severity: "warning",
  docs: {
    summary: `A Java or Scala file, or one of its methods, nests its syntax more than ${MAX_DEPTH} levels deep, or takes the parser too many steps, so it is not checked.`,
    why: "Each link of a chain of calls or of `+` is one level. In Scala, what stands inside other code counts twice. The [limits](../../limits.md) keep a generated or damaged file from stopping the check of all others.",
    limits:
      "Only a file that names an engine's API is reported. The classes of any other such file count as unknown.",
  },
  check: (workspace) =>
    [
      ...inFocus(workspace, flinkDependents),
      ...inFocus(workspace, sparkDependents).filter(namesSpark),
    ].flatMap(reportsIn),
};
