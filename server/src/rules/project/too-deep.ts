import { MAX_DEPTH } from "../../syntax/cst";
import { flinkDependents } from "../../semantic/apis/flink";
import { parsed } from "../../semantic/classpath/classes";
import { inFocus } from "../../project/outline";
import { sparkDependents } from "../../semantic/apis/spark";
import type { Rule } from "../rule";

export const tooDeep: Rule = {
  id: "project/too-deep",
  severity: "warning",
  docs: {
    summary: `A Java or Scala file, or one of its methods, nests its syntax more than ${MAX_DEPTH} levels deep, or takes the parser too many steps, so it is not checked.`,
    why: "Each link of a chain of calls or of `+` is one level. The [limits](../../limits.md) keep a generated or damaged file from stopping the check of all others.",
    limits:
      "Only a file that names an engine's API is reported. The classes of any other such file count as unknown.",
  },
  *check(workspace) {
    for (const file of [
      ...inFocus(workspace, flinkDependents),
      ...inFocus(workspace, sparkDependents),
    ]) {
      const { refusal, facts } = parsed(file);
      if (refusal)
        yield {
          at: { file: file.path, start: 0, end: 0 },
          message: `This file is not checked: ${refusal}`,
        };
      for (const { start, reason } of facts.damage.pastLimits())
        yield {
          at: { file: file.path, start, end: start + 1 },
          message: `This method is not checked: ${reason}`,
        };
    }
  },
};
