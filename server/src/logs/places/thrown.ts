// Any exception that has no kind of its own.
import { masked } from "../../base/secrets";
import { isSamePlace, type Location } from "../../base/text";
import { fieldLocation } from "../../engines/flink/types/fallbacks";
import type { Workspace } from "../../project/workspace";
import { otherFailure as rule } from "../../rules/log/other-failure";
import { declarationOf } from "../../semantic/symbols/locations";
import { classNamed, fieldNamed } from "../code";
import type { Failure } from "../failure";
import { onFrame, onPlaceOrFrame, type Placement, type Placer } from "../placement";
import { placePredicted } from "../predicted";
import { placeAdvice } from "./advice";
import { placeLostOperator } from "./lost-operator";
import { placeNotSerializable } from "./not-serializable";
import { placeStateLoss } from "./state-loss";

const CULPRIT =
  /(?:NotSerializableException: |not serializable result: |not serializable \(class: |on GenericType<)([\w.$]+)/g;

/** Finds the field or the class of the project that the failure names. */
function culpritOf(workspace: Workspace, { fields, messages = [] }: Failure): Location | undefined {
  const [field] = fields.flatMap((name) => fieldNamed(workspace, name) ?? []);
  const [symbol] = [...messages.join("\n").matchAll(CULPRIT)].flatMap(
    ([, name]) => classNamed(workspace, name) ?? [],
  );
  return (field && fieldLocation(field)) ?? (symbol && declarationOf(symbol));
}

function placeUnknown(workspace: Workspace, failure: Failure): Placement {
  const { reason = "", fields, gravity } = failure;
  const path = fields
    .filter(({ owner }) => !/^(?:java\.lang\.invoke|scala|org\.apache\.spark)\./.test(owner))
    .map(({ owner, name }) => `${owner.replace(/^.*\./, "")}.${name}`)
    .slice(-3);
  const cause = masked(reason, "line").replace(/\s+/g, " ");
  const subject = gravity === "fatal" ? "The job failed" : "The log holds a failure";
  const message = `${subject}${path.length > 0 ? ` while serializing ${path.join(" in ")}` : ""}: ${cause}`;
  const culprit = () => culpritOf(workspace, failure);
  return { rule, message, places: onPlaceOrFrame(workspace, failure, message, culprit) };
}

/** Recognizes the cause of Spark's "Task not serializable", where a log has only that. */
function capturedClass({ messages: [first = ""] = [] }: Failure): string | undefined {
  const isOfFunction = /Serialization stack:[^]*(?:Lambda|\$anonfun)/.test(first);
  return isOfFunction ? /^java\.io\.NotSerializableException: (\S+)\n/.exec(first)?.[1] : undefined;
}

/**
 * A rule may report the call that serializes a class, while the log names the field at fault. The
 * repair is then mostly made at the field, so it gets a finding too.
 */
function withNamedField(
  workspace: Workspace,
  { fields }: Failure,
  placement: Placement | undefined,
): Placement | undefined {
  if (!placement) return undefined;
  const places: Placement["places"] = () => {
    const reports = placement.places();
    const [field] = fields.flatMap((name) => fieldNamed(workspace, name) ?? []);
    const at = field && fieldLocation(field);
    const isShown = reports
      .flatMap((report) => [report, ...(report.related ?? [])])
      .some((each) => at && isSamePlace(each.at, at));
    if (!at || isShown || reports.length === 0) return reports;
    const message = `The job failed while serializing ${field.owner.simpleName}.${field.name}`;
    return [
      ...reports,
      { at, message, related: reports.map(({ at, message }) => ({ at, message })) },
    ];
  };
  return { ...placement, places };
}

export const placeThrown: Placer = (workspace, failure, all) => {
  const { reason = "", messages = [] } = failure;
  if (failure.gravity === "outlived") {
    const message = `The engine logged an exception and went on: ${masked(reason, "line")}`;
    return { rule, message, severity: "info", places: onFrame(workspace, failure, message) };
  }
  const className = capturedClass(failure);
  if (className) return placeNotSerializable(workspace, { ...failure, className }, all);
  const placement =
    placeLostOperator(workspace, failure) ??
    placeStateLoss(workspace, failure) ??
    withNamedField(workspace, failure, placePredicted(workspace, { ...failure, messages })) ??
    placeAdvice(workspace, failure) ??
    placeUnknown(workspace, failure);
  // The log shows the failure that a rule may only have warned of.
  return { ...placement, severity: "error" };
};
