// The options of Spark's readers and writers in Java, Scala and Python code.
import type { Span } from "../../../base/text";
import { mayMention, tokensOf } from "../../../project/identifiers";
import { isTestSource } from "../../../project/modules";
import type { SourceFile } from "../../../project/workspace";
import { callsIn, mayMentionAs } from "../../../semantic/apis/calls";
import { dependsOnSpark } from "../../../semantic/apis/spark";
import { parsed } from "../../../semantic/classpath/classes";
import { constantOf, constantText } from "../../../semantic/constants";
import { isConditional } from "../../../semantic/control-flow";
import { mayBeCalledOnValueAt, type MentionTest } from "../../../semantic/typing/mentions";
import type { Call } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import type { Expr } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";
import {
  type Change,
  type Group,
  NOTHING,
  type Reading,
  type SchemaId,
  type Setting,
} from "../../setting";
import { sourceSchemaId } from "../../spark-sources/variant";
import { type CodeEditor, contentSpan } from "../code/editor";
import { JvmEditor } from "../code/jvm-edits";
import { isExpr } from "../code/objects";
import { PythonEditor } from "../code/python-edits";
import { isMapShared } from "../code/sharing";
import { replace } from "../files/building";
import { argumentsOf, type OptionArgument } from "./arguments";
import {
  type Chain,
  chainsIn,
  ENDS,
  FORMAT_METHODS,
  isOneExpression,
  USES_BY_CLASS,
} from "./chains";

const STARTS = new NameSet([...[...USES_BY_CLASS].flat(), "using"]);
const SETTERS = ["option", "options", "mode", "outputMode", "jdbc"];
const JVM_SETTERS = new NameSet(SETTERS);
const PYTHON_SETTERS = new NameSet([...SETTERS, ...FORMAT_METHODS, ...ENDS]);
const OF_SPARK = new NameSet(["pyspark", "spark", "sqlContext", "writeStream", "awsglue"]);
const CHAIN_METHODS = new NameSet([
  ...PYTHON_SETTERS.names,
  "format",
  "using",
  "table",
  "insertInto",
]);

/**
 * A chain starts at a name of a class, or at a member that takes no arguments. One that starts at
 * `writeTo` counts only with its `using`.
 */
const mayStartChain: MentionTest = (tokens, index) => {
  const name = tokens.nameAt(index);
  if (name === "using") return mayBeCalledOnValueAt(tokens, index);
  return USES_BY_CLASS.has(name) || !/^\s*\((?!\s*\))/.test(tokens.gapAfter(index));
};
/** Variables named `options` or `table` are common, and their members need no typing. */
const mayHaveArguments: MentionTest = (tokens, index) =>
  mayBeCalledOnValueAt(tokens, index) && !/^\s*(?:\(\s*\)|[.,);=:])/.test(tokens.gapAfter(index));

export function mayUseSparkSql(file: SourceFile): boolean {
  if (file.language !== "python") return isTestSource(file) || dependsOnSpark(file);
  return tokensOf(file).mentions(OF_SPARK);
}

/** Returns the chains of a file that may have options. */
export function chainsOfFile(typed: TypedFile): Chain[] {
  if (typed.unit.facts.language === "python") return chainsIn(typed, callsIn(typed.bodies()));
  const setting = callsIn(typed.bodiesNaming(JVM_SETTERS, mayHaveArguments));
  const chains = chainsIn(typed, setting);
  // Other members may begin or end a chain, through a field or a helper.
  const isEnd = ({ name }: Call): boolean => ENDS.has(name) || FORMAT_METHODS.has(name);
  const isPartial = ({ calls, origin }: Chain): boolean =>
    !calls.some(isEnd) ||
    !isExpr(origin) ||
    !isOneExpression(calls) ||
    !setting.some(({ expr }) => expr === origin);
  return chains.some(isPartial)
    ? chainsIn(typed, callsIn(typed.bodiesNaming(CHAIN_METHODS, mayBeCalledOnValueAt)))
    : chains;
}

export function schemaOf({ format, use, form }: Chain, role: OptionArgument["role"]): SchemaId {
  const forms = { option: form, parameter: "keywords", mode: "modes" } as const;
  // A table may have another sink than a file of the same format has.
  const isGuess = role === "mode" && form === "open";
  return sourceSchemaId({ format: isGuess ? "other" : format, use, form: forms[role] });
}

export function keyOf(typed: TypedFile, { key }: OptionArgument): string | undefined {
  const name = key.kind === "name" ? key.name : constantOf(typed, key.expr);
  return typeof name === "string" ? name : undefined;
}

function isSharedIn(file: SourceFile, { map, isFromAfar }: OptionArgument): boolean {
  return isFromAfar === true || (map !== undefined && isMapShared(file, map));
}

class ChainReader {
  /** A map that several chains use is read for the first, so that a fault is reported once. */
  private readonly readKeys = new Set<Expr>();
  private readonly editor: CodeEditor;

  constructor(
    private readonly file: SourceFile,
    private readonly typed: TypedFile,
  ) {
    const isPython = typed.unit.facts.language === "python";
    this.editor = isPython ? new PythonEditor(file) : new JvmEditor(file, typed);
  }

  groupsOf(chain: Chain): Group[] {
    const all = chain.calls.flatMap((call) => argumentsOf(this.typed, call, chain.use));
    const unread = all.filter(
      ({ key }) =>
        key.kind === "name" || (!this.readKeys.has(key.expr) && this.readKeys.add(key.expr)),
    );
    const schemaFor = (argument: OptionArgument): SchemaId => {
      const { role, call } = argument;
      // Other code may read a map too, so its keys need not all be for this chain.
      if (role === "option" && isSharedIn(this.file, argument))
        return schemaOf({ ...chain, form: "open" }, role);
      return schemaOf(role === "parameter" ? { ...chain, format: call.name } : chain, role);
    };
    const schemas = unread.map(schemaFor);
    return [...new Set(schemas)].map((schema) => {
      const settings: Setting[] = [];
      const group: Group = {
        file: this.file,
        schema,
        medium: "code",
        timing: "start",
        span: { start: chain.calls[0]?.expr.start ?? 0, end: chain.calls.at(-1)?.expr.end ?? 0 },
        settings,
        open: true,
        unguardedEdits: { add: () => undefined },
      };
      const own = unread.filter((_, i) => schemas[i] === schema);
      settings.push(...own.flatMap((each) => this.settingOf(group, chain, each, all) ?? []));
      return group;
    });
  }

  private settingOf(
    group: Group,
    { origin }: Chain,
    argument: OptionArgument,
    all: readonly OptionArgument[],
  ): Setting | undefined {
    const { file, typed, editor } = this;
    const { call, role, key, value, map } = argument;
    const name = keyOf(typed, argument);
    if (name === undefined) return undefined;
    const spanOf = (expr: Span): Span => contentSpan(typed.unit.text, expr);
    const keySpan = key.kind === "name" ? key.span : spanOf(key.expr);
    const isShared = (): boolean => isSharedIn(file, argument);
    const isSet = (other: string): boolean =>
      all.some(
        (each) =>
          each !== argument &&
          each.role !== "mode" &&
          keyOf(typed, each)?.toLowerCase() === other.toLowerCase(),
      );
    const rename = (other: string): Change => {
      if (isShared() || isSet(other)) return undefined;
      if (key.kind === "expression") return editor.rewrite(key.expr, other);
      return /^\w+$/.test(other) ? replace(file, keySpan, other) : undefined;
    };
    const mayNotRun = isConditional(typed, call.expr, isExpr(origin) ? origin : undefined);
    const constant = constantOf(typed, value);
    return {
      group,
      key: name,
      keySpan,
      value: typeof constant === "boolean" ? String(constant) : constantText(typed, value),
      valueSpan: value ? spanOf(value) : keySpan,
      implied: role === "mode",
      // A later mode replaces an earlier one, but Spark has refused a wrong one by then.
      conditional: role === "mode" || argument.conditional === true || mayNotRun,
      unguardedEdits: {
        rename,
        setValue: (text) => (value && !isShared() ? editor.rewrite(value, text) : undefined),
        remove: () =>
          call.name === "option" && !map
            ? editor.removeCall(call, { returnsReceiver: true })
            : undefined,
      },
    };
  }
}

export function readSourceOptions(file: SourceFile): Reading {
  const setters = file.language === "python" ? PYTHON_SETTERS : JVM_SETTERS;
  if (!mayMention(file, STARTS) || !mayMention(file, setters) || !mayUseSparkSql(file))
    return NOTHING;
  if (!mayMentionAs(file, STARTS, mayStartChain) || !mayMentionAs(file, setters, mayHaveArguments))
    return NOTHING;
  const typed = typedFileOf(parsed(file));
  const reader = new ChainReader(file, typed);
  const groups = chainsOfFile(typed).flatMap((chain) => reader.groupsOf(chain));
  return { groups: groups.filter(({ settings }) => settings.length > 0), problems: [] };
}
