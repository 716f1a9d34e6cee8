// Which programs can build an operator. A tool that only shares Flink's other classes with the
// jobs, such as `Configuration`, need not be walked for its graph.
import { memo, sameItems } from "../../../base/memo";
import { namesStreams } from "../../../jobs/flink-programs";
import { type CodeGroup, tokensOf } from "../../../project/identifiers";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { callsTo } from "../../../semantic/apis/calls";
import { dependsOnFlink, FLINK } from "../../../semantic/apis/flink";
import { dependentsOf } from "../../../semantic/apis/users";
import { NameSet } from "../../../syntax/tokens";
import { ADDS_SINK, ADDS_SOURCE, ADDS_TRANSFORMATION } from "./methods";

const RARE_OPERATORS = new NameSet(
  [...ADDS_SOURCE, ...ADDS_TRANSFORMATION, ...ADDS_SINK].filter(
    (name) => !FLINK.addOperator.identifiers.names.has(name),
  ),
);

/** A file that gets its streams from a library need not name their classes. */
const mayAddOperators = memo(
  (file: SourceFile): boolean =>
    dependsOnFlink(file) &&
    (namesStreams(file) ||
      tokensOf(file).mentions(RARE_OPERATORS) ||
      callsTo(file, FLINK.addOperator).length > 0),
);

const filesLeadingToOperators = dependentsOf(
  memo((group: CodeGroup) => group.filter(mayAddOperators), { same: sameItems }),
);

const asSet = memo((workspace: Workspace) => new Set(filesLeadingToOperators(workspace)));

/** A shortcut: tells whether a walk that starts in a file may meet an operator. */
export function mayReachOperators(file: SourceFile): boolean {
  const { workspace } = file;
  return (
    workspace.toolkit.withoutShortcuts ?? (mayAddOperators(file) || asSet(workspace).has(file))
  );
}
