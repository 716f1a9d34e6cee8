// The calls that make settings in Python, gathered by the object that they are made on.
import { entry } from "../../../base/memo";
import { type Cst, field, isBroken } from "../../../syntax/cst";
import {
  argumentOf,
  itemsOf,
  type PythonModule,
  withoutParentheses,
} from "../../../syntax/python/module";
import type { Timing } from "../../setting";
import type { EngineObject, Kind, Objects } from "./objects";

export interface Pair {
  readonly call: Cst;
  readonly method: string;
  /** The key's expression, or the key that the method implies. */
  readonly key: Cst | string;
  readonly value: Cst;
  /** Its place in a list or a dictionary. */
  readonly item?: Cst;
  readonly conditional: boolean;
}

export interface Draft {
  readonly object: EngineObject;
  readonly pairs: Pair[];
  /** Every call that makes settings on it. */
  readonly calls: Cst[];
  timing: Timing;
  open: boolean;
  /** The builder that has taken over its pairs. */
  mergedInto?: Draft;
}

const FLINK_SETTER = /^set(?:_(?:string|integer|boolean|float))?$/;
export const SETTERS: Partial<Record<Kind, RegExp>> = {
  SparkConf: /^set(?:IfMissing)?$/,
  Builder: /^config$/,
  RuntimeConfig: /^set$/,
  Configuration: FLINK_SETTER,
  TableConfig: FLINK_SETTER,
};

const IMPLIED: Record<string, string | undefined> = {
  "SparkConf.setMaster": "spark.master",
  "SparkConf.setAppName": "spark.app.name",
  "Builder.master": "spark.master",
  "Builder.appName": "spark.app.name",
};

/** A list or a dictionary written in place, or in a variable that nothing else uses. */
function collectionOf(module: PythonModule, written: Cst | undefined): Cst | undefined {
  const node = withoutParentheses(written);
  const callee = field(node, "function");
  if (module.source(field(callee, "attribute")) === "items")
    return collectionOf(module, field(callee, "object"));
  if (node?.type !== "identifier")
    return node && /^(?:list|tuple|dictionary)$/.test(node.type) ? node : undefined;
  const bindings = module.bindingsOf(node);
  const uses = module.nodes.filter(
    (each) =>
      each.type === "identifier" &&
      each.field !== "name" &&
      module.source(each) === module.source(node) &&
      module.bindingsOf(each) === bindings,
  );
  const value = uses.length === 2 && bindings.length === 1 ? bindings[0]?.value : undefined;
  return value?.type === "identifier" || value?.type === "call"
    ? undefined
    : collectionOf(module, value);
}

class Collector {
  readonly drafts = new Map<Cst, Draft>();
  /** The arguments through which a builder or a context gets a configuration. */
  private readonly handedOver = new Set<Cst | undefined>();
  private readonly sessions: Cst[] = [];
  private readonly module: PythonModule;

  constructor(private readonly objects: Objects) {
    this.module = objects.module;
    for (const node of this.module.nodes) if (node.type === "call") this.call(node);
    for (const node of this.module.nodes) this.use(node);
  }

  private draftOf(object: EngineObject): Draft {
    const timing =
      object.kind === "RuntimeConfig" ? "session" : object.from === "copy" ? "copy" : "start";
    const open = object.from !== "new" || this.objects.uncertain.has(object.origin);
    return entry(this.drafts, object.origin, (): Draft => ({
      object,
      pairs: [],
      calls: [],
      timing,
      open,
    }));
  }

  private call(call: Cst): void {
    const { module } = this;
    const { receiver, name } = this.objects.methodOf(call);
    const argument = (place: number, keyword: string): Cst | undefined =>
      argumentOf(module, call, place, keyword);
    if (this.objects.of(call)?.kind === "SparkContext") this.handedOver.add(argument(-1, "conf"));
    if (!receiver || !SETTERS[receiver.kind]) return;
    const draft = this.draftOf(receiver);
    const conditional =
      name === "setIfMissing" ||
      module.isConditional(
        call,
        receiver.kind === "RuntimeConfig"
          ? (receiver.origin.children.at(-1) ?? call)
          : receiver.origin,
      );
    const add = (key: Cst | string | undefined, value: Cst | undefined, item?: Cst): void => {
      if (key && value && !isBroken(item ?? field(call, "arguments") ?? call))
        draft.pairs.push({ call, method: name, key, value, item, conditional });
      else draft.open = true;
    };
    const implied = IMPLIED[`${receiver.kind}.${name}`];
    if (name === "getOrCreate") this.start(draft, call);
    else if (name === "add_all") draft.open = true;
    if (!implied && name !== "setAll" && !SETTERS[receiver.kind]?.test(name)) return;
    draft.calls.push(call);
    const [many, conf] = [
      name === "setAll" ? argument(0, "pairs") : argument(-1, "map"),
      argument(2, "conf"),
    ];
    if (implied) add(implied, argument(0, ""));
    else if (conf) this.merge(draft, conf, conditional);
    else if (!many) add(argument(0, "key"), argument(1, "value"));
    else {
      const collection = collectionOf(module, many);
      draft.open ||= !collection;
      for (const item of itemsOf(collection)) {
        const [key, value] =
          item.type === "pair"
            ? [field(item, "key"), field(item, "value")]
            : /^(?:tuple|list)$/.test(item.type)
              ? itemsOf(item)
              : [];
        add(key, value, item);
      }
    }
  }

  private merge(builder: Draft, argument: Cst, conditional: boolean): void {
    const object = this.objects.of(argument);
    const conf = object?.kind === "SparkConf" ? this.draftOf(object) : undefined;
    if (!conf || conf.mergedInto || conditional) {
      builder.open = true;
      return;
    }
    this.handedOver.add(argument);
    builder.pairs.push(...conf.pairs.splice(0));
    builder.open ||= conf.open;
    conf.mergedInto = builder;
    conf.open = true;
    conf.timing = "start";
  }

  /**
   * A builder comes second where the same block has started a session, and nothing may have stopped
   * it.
   */
  private start(builder: Draft, call: Cst): void {
    const { module } = this;
    const blockOf = (node: Cst): Cst | undefined =>
      module.ancestors(node).find(({ type }) => type === "block" || type === "module");
    const straight = (first: Cst): boolean =>
      blockOf(first) === blockOf(call) &&
      !module.isConditional(first, call) &&
      !module.ancestors(first).some(({ type }) => type === "with_item");
    const first = this.sessions.findLast(straight);
    const stops = /\bstop\w*\s*\(/.test(module.text.slice(0, call.start));
    if (first && !stops && this.objects.methodOf(first).receiver?.origin !== builder.object.origin)
      builder.timing = "second-builder";
    this.sessions.push(call);
  }

  /**
   * An object that is passed on, stored or returned may get more settings, and a copy may yet start
   * a context.
   */
  private use(node: Cst): void {
    if (
      !/^(?:identifier|call|attribute|parenthesized_expression)$/.test(node.type) ||
      /^(?:object|left|name|attribute)$/.test(node.field ?? "")
    )
      return;
    const object = this.objects.of(node);
    const draft = object && SETTERS[object.kind] ? this.drafts.get(object.origin) : undefined;
    const parent = this.module.parent(node);
    if (
      !draft ||
      !parent ||
      /^(?:expression_statement|parenthesized_expression|module|block)$/.test(parent.type)
    )
      return;
    if (parent.type === "assignment" && field(parent, "left")?.type === "identifier") return;
    if (draft.timing === "copy") draft.timing = "start";
    if (!this.handedOver.has(node)) (draft.mergedInto ?? draft).open = true;
  }
}

export function draftsOf(objects: Objects): Draft[] {
  return [...new Collector(objects).drafts.values()].filter(
    ({ calls, pairs, mergedInto }) => calls.length > 0 && (pairs.length > 0 || !mergedInto),
  );
}
