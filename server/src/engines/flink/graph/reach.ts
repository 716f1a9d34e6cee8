// Which programs can build an operator. A tool that only shares Flink's other classes with the
// jobs, such as `Configuration`, need not be walked for its graph.
import { memo, sameItems } from "../../../base/memo";
import { hasMain } from "../../../jobs/entry-points";
import { namesStreams } from "../../../jobs/flink-programs";
import { type CodeGroup, tokensOf } from "../../../project/identifiers";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { callsTo } from "../../../semantic/apis/calls";
import { dependsOnFlink, FLINK } from "../../../semantic/apis/flink";
import { dependentsOf } from "../../../semantic/apis/users";
import { NameSet } from "../../../syntax/tokens";
import { ADDS_SINK, ADDS_SOURCE, ADDS_TRANSFORMATION, GIVES_UID } from "./methods";

const RARE_OPERATORS = new NameSet(
  [...ADDS_SOURCE, ...ADDS_TRANSFORMATION, ...ADDS_SINK].filter(
    (name) => !FLINK.addOperator.identifiers.names.has(name),
  ),
);

function callsOperators(file: SourceFile): boolean {
  return tokensOf(file).mentions(RARE_OPERATORS) || callsTo(file, FLINK.addOperator).length > 0;
}

const UID_METHODS = new NameSet(GIVES_UID);

/** Tells whether a file starts a job, or itself adds an operator or gives one a uid. */
export function shapesGraph(file: SourceFile): boolean {
  return (
    dependsOnFlink(file) &&
    (hasMain(file) || tokensOf(file).mentions(UID_METHODS) || callsOperators(file))
  );
}

/** A file that gets its streams from a library need not name their classes. */
const mayAddOperators = memo(
  (file: SourceFile) => dependsOnFlink(file) && (namesStreams(file) || callsOperators(file)),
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
