// Settings in Java, Scala and Python code.
import { engineVersion } from "../../project/engines";
import { mayMention } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import { mayMentionAs } from "../../semantic/apis/calls";
import { parsed } from "../../semantic/classpath/classes";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { LimitError } from "../../syntax/cst";
import { flinkOptionKey } from "../flink/options";
import { NOTHING, type Reading, type Source } from "../setting";
import { completionContextAt } from "./code/completion";
import { draftsOf, SETTER_NAMES, setterMentionIn } from "./code/drafts";
import { canReachSettings, setterNamesFor } from "./code/files";
import { groupOf } from "./code/groups";
import { JvmEditor } from "./code/jvm-edits";
import { PairReader } from "./code/pairs";
import { PythonEditor } from "./code/python-edits";

function read(file: SourceFile): Reading {
  const isPython = file.language === "python";
  // Each of an engine's Python files is parsed, since only this reader reports one that is too deep.
  if (!(isPython || mayMention(file, SETTER_NAMES)) || !canReachSettings(file)) return NOTHING;
  const setters = setterNamesFor(file);
  if (!isPython && !mayMentionAs(file, setters, setterMentionIn(file.language))) return NOTHING;
  const unit = parsed(file);
  if (isPython && unit.refusal) throw new LimitError(unit.refusal);
  if (!mayMention(file, SETTER_NAMES)) return NOTHING;
  const typed = typedFileOf(unit);
  const editor = isPython ? new PythonEditor(file) : new JvmEditor(file, typed);
  const reader = new PairReader(typed, (name) =>
    flinkOptionKey(file.workspace.toolkit, name, engineVersion(file, "flink").version),
  );
  const groups = draftsOf(typed, setters).map((draft) => {
    const pairs = draft.calls.flatMap((call) => reader.pairsOf(call));
    return groupOf({ file, typed, editor }, draft, pairs);
  });
  return {
    // A Spark job's bare set-up is kept, since a fix can add a setting there.
    groups: groups.filter(
      ({ settings, schema, timing }) =>
        settings.length > 0 || (schema === "spark" && timing === "start"),
    ),
    problems: [],
  };
}

export const codeSource: Source = { read, completionContextAt };
