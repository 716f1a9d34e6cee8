// Which of the engines' objects a Python expression stands for.
import { type Cst, field } from "../../../syntax/cst";
import { type PythonModule, withoutParentheses } from "../../../syntax/python/module";

export type Kind =
  | "SparkConf"
  | "Builder"
  | "SparkSession"
  | "SparkContext"
  | "RuntimeConfig"
  | "Configuration"
  | "TableEnvironment"
  | "TableConfig";

export interface EngineObject {
  readonly kind: Kind;
  /** The expression that makes it. For the settings of a session, the scope that uses them. */
  readonly origin: Cst;
  /** `given`: other code has it too. `copy`: a context has handed it out. */
  readonly from: "new" | "given" | "copy";
}

const CLASSES: readonly (readonly [RegExp, Kind])[] = [
  [/^pyspark\.(?:\w+\.)*SparkConf$/, "SparkConf"],
  [/^pyspark\.(?:\w+\.)*SparkSession\.Builder$/, "Builder"],
  [/^pyspark\.(?:\w+\.)*SparkSession$/, "SparkSession"],
  [/^pyspark\.(?:\w+\.)*SparkContext$/, "SparkContext"],
  [/^pyflink\.(?:\w+\.)*Configuration$/, "Configuration"],
  [/^pyflink\.(?:\w+\.)*(?:Stream)?TableEnvironment$/, "TableEnvironment"],
  [/^pyflink\.(?:\w+\.)*TableConfig$/, "TableConfig"],
];

/** The methods that return their receiver. */
const CHAINING: Partial<Record<Kind, RegExp>> = {
  SparkConf: /^set/,
  Builder: /^(?:config|appName|master|remote|enableHiveSupport)$/,
  Configuration: /^(?:set_|add_all$)/,
  TableConfig: /^(?:set|set_(?:string|integer|boolean|float)|get_configuration)$/,
};

const YIELDS: Record<string, Kind | undefined> = {
  "Builder.getOrCreate": "SparkSession",
  "Builder.create": "SparkSession",
  "SparkSession.getActiveSession": "SparkSession",
  "SparkSession.active": "SparkSession",
  "SparkSession.newSession": "SparkSession",
  "SparkContext.getOrCreate": "SparkContext",
  "TableEnvironment.create": "TableEnvironment",
};

export class Objects {
  /** The origins of objects whose variable a branch may bind to another. */
  readonly uncertain = new Set<Cst>();
  private readonly known = new Map<Cst, EngineObject | undefined>();
  private readonly usesSpark: boolean;

  constructor(readonly module: PythonModule) {
    this.usesSpark = /(?:^|\s)(?:from|import)\s+pyspark\b/.test(module.text);
    // In running order, so that a long row of assignments needs no deep recursion.
    for (const node of module.nodes) if (node.type === "call") this.of(node);
  }

  of(written: Cst | undefined): EngineObject | undefined {
    const node = withoutParentheses(written);
    if (!node) return undefined;
    if (!this.known.has(node)) {
      this.known.set(node, undefined);
      this.known.set(node, this.find(node));
    }
    return this.known.get(node);
  }

  /** The receiver and the name of a method call. */
  methodOf(call: Cst): { receiver: EngineObject | undefined; name: string } {
    const callee = field(call, "function");
    return {
      receiver: this.of(field(callee, "object")),
      name: this.module.source(field(callee, "attribute")),
    };
  }

  /**
   * Whether an expression may read settings: it holds an object that has them, or calls a function
   * of the module's own.
   */
  mayReadSettings(node: Cst): boolean {
    const { module } = this;
    let callee = node.type === "call" ? field(node, "function") : undefined;
    while (callee?.type === "attribute") callee = field(callee, "object");
    const isOwnCode =
      callee?.type === "identifier" && module.bindingsOf(callee).some(({ imported }) => !imported);
    return (
      isOwnCode ||
      this.of(node) !== undefined ||
      node.children.some((each) => this.mayReadSettings(each))
    );
  }

  private classOf(node: Cst | undefined): Kind | undefined {
    const name = this.module.importedName(node) ?? "";
    return CLASSES.find(([pattern]) => pattern.test(name))?.[1];
  }

  private find(node: Cst): EngineObject | undefined {
    if (node.type === "identifier") return this.variable(node);
    if (node.type === "attribute") return this.attribute(node);
    return node.type === "call" ? this.result(node) : undefined;
  }

  private variable(node: Cst): EngineObject | undefined {
    const { module } = this;
    const bindings = module.bindingsOf(node);
    const binding =
      bindings.findLast((each) => each.node.end <= node.start) ??
      (bindings.length === 1 ? bindings[0] : undefined);
    const found = this.of(binding?.value);
    if (
      binding &&
      found &&
      module.isConditional(binding.node, node) &&
      module.isConditional(found.origin, node)
    ) {
      for (const each of bindings) this.uncertain.add(this.of(each.value)?.origin ?? found.origin);
    }
    const kind = this.classOf(binding?.annotation?.children[0]);
    return found ?? (binding && kind && { kind, origin: binding.node, from: "given" });
  }

  private attribute(node: Cst): EngineObject | undefined {
    const { module } = this;
    const [owner, name] = [field(node, "object"), module.source(field(node, "attribute"))];
    if (name === "builder" && this.classOf(owner) === "SparkSession")
      return { kind: "Builder", origin: node, from: "new" };
    const kind = this.of(owner)?.kind;
    if (
      kind
        ? kind !== "SparkSession"
        : !this.usesSpark || !/^(?:self\._?)?spark(?:_session)?$/.test(module.source(owner))
    )
      return undefined;
    if (name === "conf")
      return { kind: "RuntimeConfig", origin: module.scopeOf(node), from: "given" };
    return name === "sparkContext"
      ? { kind: "SparkContext", origin: node, from: "given" }
      : undefined;
  }

  private result(node: Cst): EngineObject | undefined {
    const callee = field(node, "function");
    const made = this.classOf(callee);
    if (made)
      return {
        kind: made,
        origin: node,
        from:
          made !== "TableConfig" && field(node, "arguments")?.children.length === 2
            ? "new"
            : "given",
      };
    const { receiver, name } = this.methodOf(node);
    if (receiver && CHAINING[receiver.kind]?.test(name)) return receiver;
    const method = `${receiver?.kind ?? this.classOf(field(callee, "object")) ?? ""}.${name}`;
    if (method === "SparkContext.getConf") return { kind: "SparkConf", origin: node, from: "copy" };
    if (method === "TableEnvironment.get_config")
      return { kind: "TableConfig", origin: receiver?.origin ?? node, from: "given" };
    const kind = YIELDS[method];
    return kind && { kind, origin: node, from: "given" };
  }
}
